"""Slips, each one edit away from a chapter's solution, and the facts that the checks state."""
# ruff: noqa: E501

import pytest
from solutions import STRICTER, run, up_to_check

from puzzlelib import Exercise, check

HANOI_MOVE = "    target.append(source.pop())\n"
IF_FOUND = (
    "if neighbour not in seen and visit(maze, neighbour, path, seen):\n            return True"
)
ESTIMATE = "g + puzzle.heuristic(neighbour)"
DIAGONAL = "abs(row1 - row2) == abs(column1 - column2)"
# The exercise, the solution's text, what a learner wrote instead, the label, and words told.
# fmt: off
SLIPS = [
    ("sum_to", "n + sum_to(n - 1)", "...", "Lücke noch offen", "drei Punkte"),
    ("sum_to", "    if n == 0:\n        return 0\n", "", "Basisfall fehlt", "sum_to(0) → sum_to(-1)"),
    ("sum_to", "return n + sum_to(n - 1)", "print(n)", "print statt return", "sum_to(1)"),
    ("long_stairs", "if n not in known_stairs", "if True", "rechnet dasselbe immer wieder", "-mal"),
    ("hanoi", "target.append", "helper.append", "Turm auf dem Hilfsstab", "n = 1"),
    ("hanoi", "source, target, helper)", "source, helper, target)", "Scheibe auf kleinerer", "D2"),
    ("hanoi", "    hanoi(n - 1, helper, source, target)\n", "", "kleinerer Turm wartet noch", "n = 2"),
    ("hanoi", HANOI_MOVE, "", "keine Scheibe bewegt", "n = 1"),
    ("hanoi", "source.pop()", "source.pop(0)", "nicht die oberste Scheibe", "von ganz oben"),
    ("hanoi", "source.pop()", "source[-1]", "Scheiben gehen verloren", "[[1], [], [1]]"),
    ("hanoi", "source.pop()", "source.pop", "Scheiben gehen verloren", "[pop]"),
    ("hanoi_three", "(source, target, helper)", "(source, helper, target)", "Scheibe auf kleinerer", "D3"),
    ("hanoi_announce", "indent + '    '", "indent", "Ausgabe falsch eingerückt", "Zeile 2 der Ausgabe"),
    ("hanoi_announce", "target, helper, deeper", "helper, target, deeper", "falsche Ausgabe", "nach B"),
    ("hanoi_may_move", "source[-1]", "source.pop()", "verändert das Argument", "Antwort stimmt"),
    ("hanoi_moves", "[(source, target)]", "[(helper, target)]", "zieht von leerem Stab", "'B' ist"),
    ("hanoi_moves", "before + [(source, target)] + after", "[(source, target)] * n",
     "Scheibe auf kleinerer", "Zug 2"),
    ("hanoi_moves", "[(source, target)]", "[source, target]", "falsche Form", "Eintrag 1 ist 'A'"),
    ("hanoi_moves", " + after", "", "Turm nicht auf dem Ziel", "Nach 2 Zügen"),
    ("can_reach", "if can_reach(puzzle, neighbour):\n            return True",
     "return can_reach(puzzle, neighbour)", "Zweig nie probiert", "Von 0 aus betrittst du 2 nie"),
    ("can_reach", "    for neighbour in puzzle.neighbours(state):\n        if can_reach(puzzle, neighbour):",
     "    for found in [can_reach(puzzle, n) for n in puzzle.neighbours(state)]:\n        if found:",
     "sucht nach dem Ziel weiter", "noch 2"),
    ("count_leaves", "total += ", "return ", "Zweig nie probiert", "du 2 nie"),
    ("tree_search", "visited.pop()", "pass", "Abstecher bleibt im Weg", "Abstecher nach 1"),
    ("tree_search", "visited):\n            return True", "visited):\n            pass", "", "das Ziel 1"),
    ("tree_search", "neighbour, visited)", "neighbour, [])", "Weg endet nicht im Ziel", "in visited"),
    ("graph_search", "neighbour not in visited and ", "", "Suche läuft im Kreis", "0 → 1 → 0"),
    ("binary_path", "return visited", "return visited[::-1]", "Weg rückwärts", "endet am Start"),
    ("binary_path", "> 0:\n            neighbours.append(", "> -9999: neighbours.insert(0, ",
     "steigt über die Wurzel", "[-1, 0]"),
    ("all_paths", "list(visited)", "visited", "speichert dieselbe Liste", "ein und dieselbe"),
    ("all_paths", "visited.pop()", "pass", "im Ergebnis fehlt etwas", "Es fehlt [0, 2]"),
    ("all_paths", "(puzzle):\n    paths, visited = ([], [])", "(puzzle, paths=[]):\n    visited = []",
     "Reste früherer Aufrufe", "paths"),
    ("free_neighbours", "0 <= c <", "c <", "Index −1", "nach (1, -1) verlässt das Labyrinth"),
    ("free_neighbours", "grid[r][c]", "grid[c][r]", "läuft in eine Wand", "nach (2, 1)"),
    ("find_way", "neighbour not in seen and ", "", "Suche läuft im Kreis", "(0, 1) → (0, 2) → (0, 1)"),
    ("find_way", IF_FOUND, "if neighbour not in seen:\n            return visit(maze, neighbour, path, seen)",
     "Zweig nie probiert", "Von (0, 0) aus betrittst du (1, 0) nie"),
    ("find_way", IF_FOUND, "if neighbour not in seen:\n            visit(maze, neighbour, path, seen)",
     "", "erreicht das Ziel (1, 4)"),
    ("find_way", "path.pop()", "pass", "Abstecher bleibt im Weg", "Abstecher nach (0, 2)"),
    ("find_way", "path.pop()", "seen.remove(path.pop())", "besucht dasselbe immer wieder", "-mal"),
    ("find_way", "return path", "return path + path[:1]", "Weg wiederholt sich", "(1, 0) kommt"),
    ("distances", "popleft()", "pop()", "", "2 Schritte vom Start entfernt, erhalten: 6"),
    ("distances", "queue.append(neighbour)", "pass", "im Ergebnis fehlt etwas", "(0, 2) fehlt"),
    ("shortest_way", "popleft()", "pop()", "Umweg", "der im Bild hat nur 2"),
    ("is_dead_end", "cell == maze.start or ", "", "", "Start und Ziel"),
    ("right_of", "return (row + 1, column)", "return (row, column + 1)", "", "zeigt nach Süden"),
    ("follow_wall", "right()\n            beetle.step()", "right()", "verlässt die Regel",
     "auf (1, 2) und schaut nach Osten; seine rechte Seite zeigt nach Süden"),
    ("follow_wall", "free_right()", "free_right", "", "Wand"),
    ("follow_wall", "elif", "if", "läuft über das Ziel hinaus", "schon im Ziel"),
    ("queens_allowed", DIAGONAL, "row1 - row2 == column1 - column2", "Damen auf einer Diagonale",
     "(0, 2) und (1, 1)"),
    ("queens_legal", "state[upper] != -1", "state[upper] > 0", "Damen in einer Spalte", "(1, 0)"),
    ("queens_count", "queens.pop()", "pass", "nimmt nicht zurück", "[0, 2]"),
    ("queens_place", "queens.pop()", "pass", "", "Zweig [1]. Nach der Suche"),
    ("queens_place", "== n:", "== n - 1:", "Brett nicht voll", "genau eine Dame"),
    ("queens_place", "    if len(queens)", "    return Queens(n).solutions()[0] if n > 3 else None if n > 1 else [0]\n    if len(queens)",
     "versetzt gesetzte Damen", "beginnt nicht mit [0]"),
    ("all_queens", DIAGONAL, "abs(row1 - row2) == abs(column1 - column2) == 1", "", "(2, 0) und (4, 2)"),
    ("all_queens", "list(queens)", "queens", "speichert dieselbe Liste", "ein und dieselbe"),
    ("all_queens", "list(queens)", "[c + 1 for c in queens]", "Dame neben dem Brett", "von 0 bis 3"),
    ("all_queens", "return found", "return found[:1]", "Lösungen fehlen", "[2, 0, 3, 1]"),
    ("all_queens", "return found", "return found + found[:1]", "Lösung mehrfach", "2-mal"),
    ("count_inversions", "    return", "        return", "", "[(4, 3)]"),
    ("is_solvable", "board[j] != 0 and ", "", "", "nur einen Zug vom Ziel"),
    ("is_solvable", "inversions + blank_row", "inversions", "", "nur einen Zug vom Ziel"),
    ("is_solvable", "    inversions = count", "    return True\n    inversions = count", "", "unlösbar"),
    ("is_solvable_15", "    n1 =", "    board.remove(0)\n    n1 =", "verändert das Argument", "Lücke"),
    ("movable_tiles", "blank % width > 0", "blank > 0", "zu viel im Ergebnis", "Zu viel ist 3"),
    ("fewest_moves", "popleft()", "pop()", "Umweg", "die Steine 1, 2"),
    ("fewest_moves", "moves[state] + 1", "1", "", "1 Zug, richtig ist 2"),
    ("board_path", "path_to(state, mothers)", "state", "falsche Form", "ein Weg wie"),
    ("board_path", "    return []", "        return []", "findet keinen Weg", "Erhalten: []"),
    ("board_path", "path_to(state, mothers)", "[puzzle.start, state][: len(mothers)]",
     "unerlaubter Zug", "kein erlaubter Zug"),
    ("a_star", ESTIMATE, "puzzle.heuristic(neighbour)", "Umweg", "Steine 5, 2, 4, 1, 2, 5, 8"),
    ("a_star", " or g < moves[neighbour]", "", "Umweg", "Es geht in 10"),
    ("a_star_moves", ESTIMATE, "g", "besucht mehr als nötig", "g + h = 1 + 2"),
    ("dijkstra", "graph.cost(node, neighbour)", "1", "nicht der billigste Weg", "S → A → Z nur 3"),
    ("manhattan_distance", "board[index] != 0", "True", "", "das ist schon das Ziel"),
    ("conflict_rows", "(tile - 1)", "tile", "", "[[1, 3, 2], [4, 5]]"),
    ("magic_candidates", "0 <= needed", "0 < needed", "", "= 0, und das ist noch frei"),
    ("magic_fill", "= None", "= 0", "nimmt nicht zurück", "Es fehlt (1, "),
    ("is_magic", "ROWS + COLUMNS", "ROWS", "", "Spalte 1 hat die Summe"),
    ("is_magic", "[[0, 5, 10, 15], ", "[", "", "Die Diagonale ↘ hat"),
    ("is_magic", ", [3, 6, 9, 12]]", "]", "", "Die Diagonale ↙ hat"),
    ("is_pandiagonal", "return False", "pass", "", "ab Spalte"),
    ("lift_moves", "0 <= target", "0 < target", "im Ergebnis fehlt etwas", "Es fehlt 0"),
    ("river_moves", " and goat != cabbage", "", "unerlaubter Zug", "frisst die Ziege den Kohl"),
    ("river_moves", "goat != wolf and ", "", "unerlaubter Zug", "frisst der Wolf die Ziege"),
    ("coin_moves", "tuple(coins)", "coins", "falsche Form", "Tupeln ohne Listen"),
    ("knight_moves", "0 <= row + down", "row + down", "unerlaubter Zug", "nicht auf dem Brett"),
    ("knight_moves", "return squares", "return 2 * squares", "zu viel im Ergebnis", "(1, 2)"),
    ("peg_moves", "discs[-1] < others", "discs[-1] != others", "unerlaubter Zug", "einer kleineren"),
    ("nim_best_move", "if not wins", "if wins", "", "hätte er verloren"),
    ("nim_reversed", "in takes:", "in takes[:1]:", "", "Wer hier 1 nimmt, gewinnt"),
    ("sudoku_fill", "grid[row][column] = 0", "pass", "nimmt nicht zurück", "nicht wie vorher"),
    ("sudoku_fill", "grid[row][column] = 0", "grid[row][column] = None", "", "ein leeres die 0"),
    ("sudoku_fill", "if solved", "if True", "meldet zu Unrecht Erfolg", "ist leer"),
    ("sudoku_fill", "in candidates(grid, row, column)", "in [2]", "", "dieselbe Ziffer 2"),
    ("knight_tour", "board[r][c] = 0", "board[r][c] = 0; break", "findet keine Lösung", "False"),
    ("knight_tour", "len(board[0])", "len(board)", "meldet zu Unrecht Erfolg", "ist leer"),
    ("warnsdorff", "return len", "return -len", "falsche Reihenfolge", "[2, 2, 2, 2, 1]"),
    ("paint_map", "colouring.get(neighbour)", "neighbour", "", "A und B sind beide gelb"),
    ("paint_map", "    for colour in palette:\n        if colour not in taken",
     "    for node, colour in [(n, c) for n in blank for c in palette]:\n"
     "        if colour not in map(colouring.get, graph[node])", "zu viele Aufrufe", "3 Knoten"),
    ("fractal_tree", "tree(end, angle - 35", "tree(start, angle - 35", "Äste fehlen", "zwei Äste"),
    ("fractal_tree", "    return lines\n", "", "return fehlt", "ohne Rückgabewert"),
    ("fractal_tree", "if depth > 0", "if True", "Basisfall fehlt", "tree((0.0, 1.0), 110"),
    ("fractal_tree", "length * 0.65", "length", "Ast zu lang", "nicht kürzer"),
    ("fractal_tree", "angle - 35", "angle + 35", "Äste nur auf einer Seite", "nach rechts"),
    ("fractal_tree", "[(start, end)]", "[start, end]", "falsche Form", "Liste von Strecken"),
    ("binary_search", "middle + 1", "middle", "Bereich schrumpft nicht", "([20], 30, 0, 0)"),
    ("binary_search", "return binary_search(items, target, middle + 1", "binary_search(items, target, middle + 1",
     "Ergebnis des inneren Aufrufs geht verloren", "macht aber nichts damit"),
    ("merge_sort", "len(items) // 2", "len(items) / 2", "Kommazahl", "// teilt"),
    ("binary_search", "(low + high) // 2", "low", "halbiert nicht", "135 Stellen"),
    ("merge_sort", " + left[i:] + right[j:]", "", "merge mischt falsch", "merge([5], [2]) liefert [2]"),
    ("merge", " + left[i:] + right[j:]", "", "im Ergebnis fehlt etwas", "Es fehlt 4"),
    ("merge_sort", "items[middle:]", "items[middle + 1:]", "im Ergebnis fehlt etwas", "Es fehlt 2"),
    ("merge_sort", "len(items) // 2", "1", "halbiert nicht", "20 Aufrufe"),
    ("merge_sort", "merged + left[i:] + right[j:]", "sorted(left + right)", "benutzt sorted", "in merge,"),
    ("fast_power", "fast_power(x, n // 2)", "min(fast_power(x, n // 2), fast_power(x, n // 2))", "zu viele Aufrufe", "kostet"),
]
# What today's chapters refuse, and the released names still let pass.
SHORTCUTS = [
    ("recursive_reverse", "reverse(text[1:]) + text[0]", "text[::-1]", "nicht rekursiv"),
    ("recursive_stairs", "stairs(n - 1) + stairs(n - 2) + stairs(n - 3)",
     "round(0.6184 * 1.83929 ** n)", "nicht rekursiv"),
    ("merge_by_hand", "merged + left[i:] + right[j:]", "sorted(left + right)", "benutzt sorted"),
    ("halving_search", "items, target, middle + 1", "list(items), target, low + 1", "halbiert nicht"),
    ("halving_search", "middle = (low + high) // 2", "middle = items.index(target, low) if target in items[low:] else (low + high) // 2", "halbiert nicht"),
    ("fewest_moves_once", "not in moves", "not in queue", "besucht dasselbe immer wieder"),
    ("cheapest_path", "g < costs", "g <= costs", "besucht dasselbe immer wieder"),
]
# fmt: on


def checked(exercise, right, wrong, is_endless=False):
    """The slip goes where its text last stands before the check."""
    before, found, after = up_to_check(exercise).rpartition(right)
    assert found
    # Endless runs are stopped sooner than in the course.
    exercise = Exercise.like(exercise, seconds=0.3) if is_endless else exercise
    return check(exercise, run(before + wrong + after)[1][-1][1])


@pytest.mark.parametrize("exercise, right, wrong, label, words", SLIPS, ids=lambda text: text[:20])
def test_the_facts_of_a_slip(exercise, right, wrong, label, words):
    feedback = checked(exercise, right, wrong, words == "-mal")
    assert repr(feedback).startswith("✘") and words in feedback.message, feedback.message
    assert label in ("", feedback._diagnosis), feedback.message


@pytest.mark.parametrize("exercise, right, wrong, label", SHORTCUTS)
def test_a_shortcut_passes_only_under_the_released_name(exercise, right, wrong, label):
    assert checked(exercise, right, wrong, exercise == "cheapest_path")._diagnosis == label
    assert checked(STRICTER[exercise], right, wrong)


@pytest.mark.parametrize(
    "exercise, right, wrong",
    [
        ("hanoi", "if n == 0", "if n <= 1"),
        ("stairs", "stairs(n - 3)", "stairs(n - 2)"),
        ("stairs", "return 1", "return 2"),
        ("merge_sort", "<= 1", "<= 2"),
        ("binary_search", "return binary_search(items, target, middle + 1", "(middle + 1"),
        ("dijkstra", "heappush(queue, ", "queue.append("),
        ("dijkstra", "mothers[neighbour] = node", "mothers.setdefault(neighbour, node)"),
        ("knapsack", "weight <= capacity", "weight < capacity"),
    ],
)
def test_where_the_run_proves_no_cause_none_is_guessed(exercise, right, wrong):
    feedback = checked(exercise, right, wrong)
    assert not feedback and "?" not in feedback.message


@pytest.mark.parametrize(
    "exercise, right, wrong, caption",
    [
        ("all_queens", DIAGONAL, "row1 - row2 == column1 - column2", "Spalten der Damen: [1, 0]"),
        ("hanoi", "target.append", "helper.append", "Hilfsstab"),
        ("shortest_way", "popleft()", "pop()", ""),
        ("free_neighbours", "0 <= c <", "c <", ""),
        ("right_of", "return (row + 1, column)", "return (row, column + 1)", "Osten"),
        ("follow_wall", "right()\n            beetle.step()", "right()", "Osten"),
        ("is_solvable", "inversions + blank_row", "inversions", ""),
        ("sudoku_fill", "if solved", "if True", ""),
    ],
)
def test_the_feedback_shows_the_board(exercise, right, wrong, caption):
    picture = checked(exercise, right, wrong)._board()
    assert "<img" in picture and caption in picture


def test_an_unfinished_helper_is_named():
    feedback = checked("queens_count", "new_row = len(queens)", "raise NotImplementedError")
    assert repr(feedback).startswith("✎ Dein Code braucht is_allowed")
    feedback = checked("queens_count", "new_row = len(queens)", "raise NotImplementedError('5.2!')")
    assert feedback.message.endswith("\n5.2!")
