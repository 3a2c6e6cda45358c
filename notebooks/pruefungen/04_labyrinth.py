from itertools import groupby, product

import networkx as nx

from puzzlelib import Exercise, Ladybird, Maze, Question, game_graph, solve, watch

from .judges import (
    count,
    explain_search,
    frozen,
    in_any_order,
    judge_path,
    repeated_visit,
    shortest_path,
)

HEADINGS = ["Norden", "Osten", "Süden", "Westen"]
TURNS = {1: "nach rechts", 0: "geradeaus", -1: "nach links", 2: "zurück"}  # in the rule's order
# Without a lasting memory, a search tries each of the millions of paths through this hall.
HALL = "S......#Z" + "/.......##" * 6


def drawn(*drawings):
    return [Maze.parse(drawing.replace("/", "\n")) for drawing in drawings]


def maze_around(grid, cell):
    free = [(r, c) for r, line in enumerate(grid) for c, sign in enumerate(line) if sign == "."]
    return Maze.parse(grid, start=cell, goal=max(set(free) - {cell}))


def explain_neighbours(attempt):
    maze, cells = maze_around(*attempt.arguments), attempt.result
    attempt.show(maze, maze.start)
    for cell in map(frozen, cells if isinstance(cells, list | tuple | set) else ()):
        if cell not in (maze.start, *attempt.expected):
            return attempt.walk(maze, [maze.start, cell])
    return None


def distances(maze):
    return nx.single_source_shortest_path_length(game_graph(maze), maze.start)


def judge_distances(attempt):
    (maze,), result, expected = attempt.arguments, attempt.result, attempt.expected
    if not isinstance(result, dict):
        return attempt.compare()
    for cell in {**expected, **result}:
        attempt.show(maze, cell if cell in expected else maze.start)
        if cell not in expected:
            return "zu viel im Ergebnis", f"{attempt.text(cell)} ist kein erreichbares Feld."
        if cell not in result:
            return "im Ergebnis fehlt etwas", f"Das Feld {cell} fehlt, obwohl es erreichbar ist."
        if frozen(result[cell]) != expected[cell]:
            steps, got = count(expected[cell], "Schritt", "Schritte"), attempt.text(result[cell])
            return f"Das Feld {cell} ist {steps} vom Start entfernt, erhalten: {got}."
    return None


def judge_shortest(attempt):
    path, best = attempt.result, attempt.expected
    if (flaw := judge_path(attempt)) or len(path) == len(best):
        return flaw
    attempt.walk(attempt.arguments[0], best)
    return "Umweg", f"Dein Weg hat {len(path) - 1} Schritte; der im Bild hat nur {len(best) - 1}."


def judge_detour(attempt):
    if not isinstance(attempt.result, Maze):
        return "falsche Form", "check braucht hier das Labyrinth, das Maze.parse zurückgibt."
    deep, broad = (len(solve(attempt.result, method).path) - 1 for method in ("dfs", "bfs"))
    if broad < 0:
        return "kein Weg zum Ziel", "In diesem Labyrinth führt kein Weg zum Ziel."
    if deep >= 3 * broad:
        return None
    steps = f"Der Weg der Tiefensuche hat {count(deep, 'Schritt', 'Schritte')}"
    return "Umweg zu kurz", f"{steps}, der kürzeste {broad}. Das ist noch nicht dreimal so lang."


def is_dead_end(maze, cell):
    return len(maze.neighbours(cell)) == 1 and cell not in (maze.start, maze.goal)


def explain_dead_end(attempt):
    maze, cell = attempt.arguments
    attempt.show(maze, cell)
    return cell in (maze.start, maze.goal) and "Start und Ziel sind keine Sackgassen."


def beside(cell, heading):
    down, right = [(-1, 0), (0, 1), (1, 0), (0, -1)][heading % 4]
    return cell[0] + down, cell[1] + right


def explain_right_of(attempt):
    cell, heading = attempt.arguments
    maze = Maze.parse(["." * 5] * 4, start=cell, goal=attempt.expected)
    beetle, given = Ladybird(maze, heading), frozen(attempt.result)
    pose = watch(lambda beetle: beetle.at_goal(), beetle).steps[0].state
    attempt.show(beetle, pose, mark=given if given in product(range(4), range(5)) else None)
    return str(pose)


def wrong_turn(attempt):
    """The first step that breaks the right-hand rule. How the ladybird turns is up to it."""
    beetle = attempt.arguments[0]
    arrivals = [next(poses) for _, poses in groupby(attempt.visits, key=lambda pose: pose[0])]
    cells = [cell for cell, _ in arrivals]
    for steps, (pose, taken) in enumerate(zip(arrivals, [*cells[1:], None], strict=False), 1):
        cell, heading = pose
        if beetle.maze.is_goal(cell):
            return taken and ("läuft über das Ziel hinaus", "Der Käfer war schon im Ziel.")
        turn = next(turn for turn in TURNS if beetle.maze.is_free(beside(cell, heading + turn)))
        if taken != (wanted := beside(cell, heading + turn)) and (taken or attempt.error):
            attempt.show(beetle, pose, mark=taken, trail=cells[:steps])
            instead = f"deiner geht auf {taken}" if taken else "deiner kommt dort nicht an"
            text = f"Hier beginnt der Fehler: {pose}\nDie Regel führt {TURNS[turn]} auf {wanted}"
            return "verlässt die Regel", f"{text}, {instead}."
    return None


# Square grids come first: there a swap gives a wrong cell to show, not just an IndexError.
GRIDS = [(["###", "#..", "###"], (1, 1)), (["#.#", "...", "#.#"], (1, 1))]
GRIDS += [(["###", "...", "###"], (1, 0)), (["#.#", "#.#", "#.#"], (0, 1)), (["..", ".."], (1, 1))]
GRIDS += [(["#####", "#....", "###.#"], (1, 3)), (["#.", "#.", "..", "#."], (2, 1))]
GRIDS += [([".#."], (0, 0))]
WAYS = drawn("#####/S...Z/#####", "S../.##/..Z", "###/Z.S/###", "S#Z", "S/#/Z", "Z#./..S")
WAYS += [Maze.random(7, 9, seed=17), Maze.random(15, 11, seed=3, loops=6), *drawn(HALL)]
FLOODS = drawn("S.Z", "SZ.", "S.#Z", "S../.#./..Z")
FLOODS += [Maze.random(11, 15, seed=1, loops=6), *drawn("S" + "." * 1198 + "Z")]
LOOPS = drawn("S.Z", "S../.##/..Z", "S#Z", "S.Z/.#./...", "S../.#./Z..", "Z../.#./..S/...")
LOOPS += [*(Maze.random(11, 15, seed=seed, loops=6) for seed in range(3)), *drawn(HALL)]
(BRANCHES,) = drawn("##.##/S...Z/#.###/#.###")
WALLS = drawn("####/S..Z/####", "####/S..#/##.#/##Z#", "##Z#/S..#/####", "#####/S...Z/##.##/#####")
WALLS += drawn("##S##/Z...#/#####", "#####/#...S/#.#.#/#Z###")
# The way goes on behind this goal, so two steps in one round of the loop overshoot it.
WALLS += drawn("#####/S...#/#Z#.#/#.#.#/#####")
WALLS += [Maze.random(9, 11, seed=2), Maze.random(15, 15, seed=3, loops=5)]
BEETLES = map(Ladybird, WALLS, [*4 * ["Osten"], "Süden", "Westen", *3 * ["Osten"]])
# fmt: off
CHECKS = [
    Exercise("free_neighbours", GRIDS, judge=in_any_order, explain=explain_neighbours,
             reference=lambda grid, cell: maze_around(grid, cell).neighbours(cell)),
    Exercise("find_way", WAYS, reference=shortest_path, judge=judge_path, explain=explain_search),
    Exercise("distances", FLOODS, reference=distances, judge=judge_distances,
             explain=repeated_visit),
    Exercise("shortest_way", LOOPS, reference=shortest_path, judge=judge_shortest,
             explain=explain_search),
    Exercise("is_dead_end",
             [(BRANCHES, cell) for cell in [(3, 1), (2, 1), (1, 1), (0, 2), (1, 0), (1, 4)]],
             reference=is_dead_end, explain=explain_dead_end),
    Exercise("long_detour", [()], judge=judge_detour),
    Exercise("right_of", [(cell, heading) for cell in [(1, 2), (2, 3)] for heading in HEADINGS],
             reference=lambda cell, heading: beside(cell, HEADINGS.index(heading) + 1),
             explain=explain_right_of),
    Exercise("follow_wall", BEETLES, judge=wrong_turn, explain=wrong_turn),
    Question("maze_shuttle", [(2, 1), (3, 1), (2, 1)],
             hint="Schreibe jedes Feld als (row, column). Welche Nachbarn hat (3, 1)?",
             wrong={((2, 1), (1, 1), (1, 2)): "Von (2, 1) aus wird unten vor oben probiert."}),
    Question("first_wrong_turn", (1, 1),
             hint="Gefragt ist die Abzweigung selbst, als (row, column). Der Eingang ist (1, 0)."),
    Question("queue_table", [("A", ["B", "C"]), ("B", ["C", "D", "E"]), ("C", ["D", "E", "F"]),
                             ("D", ["E", "F", "G"])],
             hint="Vorn geht einer, hinten kommen seine Kinder dazu."),
    Question("flood_by_hand", 2,
             hint="S selbst ist 0 Schritte entfernt. Verfolge die Flut nach rechts und unten."),
    Question("pillar_walk", (2, 1),
             hint="Zähle nur Schritte, keine Drehungen. Welche Wand liegt rechts vom Käfer?",
             wrong={(3, 4): "Kurz vor dem Ziel ist auch rechts frei, und rechts hat Vorrang."}),
    # For notebooks of earlier editions:
    Question("queue_by_hand", ["D", "E", "F"],
             hint='Vorn geht einer, hinten kommen neue dazu. Schreibe die Liste so: ["B", "C"].',
             wrong={("C", "D", "E"): "So sieht die Schlange nach dem zweiten Durchlauf aus."}),
]
