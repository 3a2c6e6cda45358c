"""Programs in many styles, right and wrong, each with what `watch` must make of it."""

import heapq
from collections import deque
from dataclasses import dataclass, field
from itertools import count, groupby, permutations, product
from queue import PriorityQueue, Queue
from types import SimpleNamespace

import numpy as np
from grid_puzzles import KnightsTour, Sudoku

from puzzlelib import Graph, Hanoi, Maze, Queens, SlidingPuzzle, solve

PLAN = ["S..#...", ".#.#.#.", ".#...#.", ".####..", "......Z"]
MAZE = Maze.parse("\n".join(PLAN))
WALLS = [[int(sign == "#") for sign in row] for row in PLAN]
TILES = SlidingPuzzle("1 5 2/4 8 3/7 0 6")
ROADS = {"A": {"B": 4, "C": 1}, "B": {"E": 1}, "C": {"B": 1, "D": 7}, "D": {}, "E": {"D": 1}}
FOUR = (1, 3, 0, 2), (2, 0, 3, 1)
AROUND = (0, 1), (1, 0), (0, -1), (-1, 0)
CASES = {}


def case(holds, *arguments, **options):
    def register(function):
        CASES[function.__name__] = function, arguments, options, holds
        return function

    return register


def states(steps):
    return [state for state, _ in groupby(s.state for s in steps if s.state is not None)]


def unblamed(steps):
    return not any(step.wrong for step in steps)


def tower(steps):
    return unblamed(steps) and states(steps) == solve(Hanoi(3)).path


def reaches(puzzle, at_least, waiting=False):
    def holds(steps):
        seen = states(steps)
        real = puzzle is not MAZE or all(map(MAZE.is_free, seen))
        enough = len(set(seen)) >= at_least and any(step.frontier for step in steps) == waiting
        return unblamed(steps) and real and enough and puzzle.is_goal(seen[-1])

    return holds


def places(*solutions):
    return lambda steps: unblamed(steps) and set(solutions) <= set(states(steps))


def blamed(words):
    return lambda steps: steps[-1].wrong and words in steps[-1].status


def inside(row, column):
    return 0 <= row < 5 and 0 <= column < 7


@case(tower, 3, 1, 3, on=Hanoi(3))
def numbered_pegs(n, start, end):
    if n:
        numbered_pegs(n - 1, start, 6 - start - end)
        print(f"Move disk {n} from peg {start} to peg {end}")
        numbered_pegs(n - 1, 6 - start - end, end)


@case(tower, 3, on=Hanoi(3))
def default_names(n, a="links", b="Mitte", c="rechts"):
    if n == 1:
        print(a + " --> " + c)
    else:
        default_names(n - 1, a, c, b)
        default_names(1, a, b, c)
        default_names(n - 1, b, a, c)


@case(tower, 3, "X", "Y", "Z", on=Hanoi(3))
def yielded_dicts(n, a, b, c):
    if n:
        yield from yielded_dicts(n - 1, a, c, b)
        yield {"disc": n, "from": a, "to": c}
        yield from yielded_dicts(n - 1, b, a, c)


class Towers:
    def __init__(self, n):
        self.rods = [list(range(1, n + 1)), [], []]

    def shift(self, i, j):
        disc = self.rods[i].pop(0)
        self.rods[j].insert(0, disc)

    def run(self, n, i, j, k):
        if n:
            self.run(n - 1, i, k, j)
            self.shift(i, k)
            self.run(n - 1, j, i, k)


@case(tower, 3, on=Hanoi(3))
def object_with_top_first(n):
    Towers(n).run(n, 0, 1, 2)


@case(tower, 3, on=Hanoi(3))
def binary_counting(n):
    for m in range(1, 2**n):
        print((m & m - 1) % 3, "->", ((m | m - 1) + 1) % 3)


@case(blamed("kleineren"), 3, "A", "B", "C", on=Hanoi(3))
def prints_unswapped(n, a, b, c):
    if n:
        prints_unswapped(n - 1, a, b, c)
        print(a, "nach", c)
        prints_unswapped(n - 1, b, a, c)


@case(reaches(MAZE, 12, waiting=True), WALLS, on=MAZE)
def queue_of_paths(walls):
    todo, done = Queue(), set()
    todo.put([(0, 0)])
    while not todo.empty():
        way = todo.get()
        r, c = way[-1]
        if (r, c) == (4, 6):
            return way
        for dr, dc in AROUND:
            if (
                inside(r + dr, c + dc)
                and not walls[r + dr][c + dc]
                and (r + dr, c + dc) not in done
            ):
                done.add((r + dr, c + dc))
                todo.put(way + [(r + dr, c + dc)])


@case(reaches(MAZE, 8, waiting=True), np.array(WALLS), on=MAZE)
def stack_checked_after_pop(walls):
    stack, marks = [(0, 0)], np.zeros_like(walls)
    while stack:
        x, y = stack.pop()
        if not inside(y, x) or walls[y, x] or marks[y, x]:
            continue
        marks[y, x] = 1
        if (x, y) == (6, 4):
            return True
        stack += [(x + dx, y + dy) for dx, dy in AROUND]


@dataclass(order=True)
class Entry:
    f: int
    row: int = field(compare=False)
    column: int = field(compare=False)
    parent: object = field(compare=False, default=None)


@case(reaches(MAZE, 8, waiting=True), MAZE)
def heap_of_objects(maze):
    heap, closed = [Entry(0, *maze.start)], set()
    while heap:
        best = heapq.heappop(heap)
        closed.add((best.row, best.column))
        if maze.is_goal((best.row, best.column)):
            return best
        for cell in maze.neighbours((best.row, best.column)):
            if cell not in closed:
                heapq.heappush(heap, Entry(maze.heuristic(cell), *cell, best))


@case(reaches(MAZE, 12, waiting=True), MAZE)
def stops_beside_the_goal(maze):
    queue, steps = deque([maze.start]), {maze.start: 0}
    while queue:
        here = queue.popleft()
        for there in maze.neighbours(here):
            if maze.is_goal(there):
                return steps[here] + 1
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)


@case(reaches(MAZE, 12), MAZE)
def layer_by_layer(maze):
    layer, known = [maze.start], {maze.start}
    for distance in count():
        for cell in layer:
            if maze.is_goal(cell):
                return distance
        layer = [n for cell in layer for n in maze.neighbours(cell) if n not in known]
        known.update(layer)


@case(reaches(MAZE, 12, waiting=True), MAZE, [MAZE.start], {MAZE.start})
def recursive_breadth_first(maze, queue, known):
    cell = queue.pop(0)
    if maze.is_goal(cell):
        return True
    fresh = [other for other in maze.neighbours(cell) if other not in known]
    return recursive_breadth_first(maze, queue + fresh, known | set(fresh))


@case(reaches(MAZE, 10), on=MAZE)
def hand_on_the_wall():
    x = y = 0
    heading = 0
    while (y, x) != (4, 6):
        for turn in 1, 0, 3, 2:
            dy, dx = AROUND[(heading + turn) % 4]
            if inside(y + dy, x + dx) and not WALLS[y + dy][x + dx]:
                heading = (heading + turn) % 4
                x += dx
                y += dy
                break
    return "draußen"


@case(unblamed, WALLS, on=MAZE)
def only_counts_walls(walls):
    total = 0
    for row in range(5):
        for column in range(7):
            total += walls[row][column]
    return total


@case(blamed("verlässt das Labyrinth"), 0, 0, set(), on=MAZE)
def wraps_round(row, column, seen):
    if row > 4 or column > 6 or WALLS[row][column] or (row, column) in seen:
        return False
    seen.add((row, column))
    if (row % 5, column % 7) == (4, 6):
        return True
    return any(wraps_round(row - dr, column - dc, seen) for dr, dc in AROUND)


@case(blamed("im Kreis"), MAZE, MAZE.start)
def forgets_where_it_was(maze, cell):
    for other in maze.neighbours(cell)[::-1]:
        if forgets_where_it_was(maze, other):
            return True


@case(reaches(TILES, 5, waiting=True), [[1, 5, 2], [4, 8, 3], [7, None, 6]], on=TILES)
def tiles_in_rows(rows):
    def estimate(board):
        return sum(tile not in (None, i + 1) for i, tile in enumerate(sum(board, [])))

    waiting, ticket = PriorityQueue(), count()
    waiting.put((estimate(rows), next(ticket), 0, rows))
    while True:
        _, _, moves, board = waiting.get()
        if estimate(board) == 0:
            return moves
        r, c = divmod(sum(board, []).index(None), 3)
        for dr, dc in AROUND:
            if 0 <= r + dr < 3 and 0 <= c + dc < 3:
                after = [row[:] for row in board]
                after[r][c], after[r + dr][c + dc] = after[r + dr][c + dc], None
                waiting.put((moves + 1 + estimate(after), next(ticket), moves + 1, after))


@case(reaches(Graph(ROADS, "A", "D"), 5, waiting=True), ROADS, on=Graph(ROADS, "A", "D"))
def cheapest_by_min(roads):
    price, unsettled = {"A": 0}, {"A"}
    while unsettled:
        town = min(unsettled, key=price.get)
        unsettled.remove(town)
        for other, toll in roads[town].items():
            if price[town] + toll < price.get(other, 99):
                price[other] = price[town] + toll
                unsettled.add(other)
    return price


@case(places(*FOUR), [], on=Queens(4))
def pairs_from_one(queens):
    row = len(queens) + 1
    if row == 5:
        print(queens)
    for column in range(1, 5):
        if all(c != column and abs(c - column) != row - r for r, c in queens):
            pairs_from_one([*queens, (row, column)])


@case(places((2, 0, 3, 1)), [["."] * 4 for _ in range(4)], 0, on=Queens(4))
def column_by_column(board, column):
    if column == 4:
        return True
    for row in range(4):
        others = [(r, c) for r in range(4) for c in range(4) if board[r][c] == "Q"]
        if all(r != row and abs(r - row) != column - c for r, c in others):
            board[row][column] = "Q"
            if column_by_column(board, column + 1):
                return True
            board[row][column] = "."
    return False


@case(places(*FOUR), 4, on=Queens(4))
def queens_without_recursion(n):
    x, k, found = [-1] * n, 0, []
    while k >= 0:
        x[k] += 1
        if x[k] == n:
            k -= 1
        elif all(x[i] != x[k] and abs(x[i] - x[k]) != k - i for i in range(k)):
            if k == n - 1:
                found.append(tuple(x))
            else:
                k += 1
                x[k] = -1
    return found


@case(places(*FOUR), 4, on=Queens(4))
def all_permutations(n):
    found = []
    for columns in permutations(range(n)):
        if (
            len({c + r for r, c in enumerate(columns)})
            == len({c - r for r, c in enumerate(columns)})
            == n
        ):
            found.append(columns)
    return found


@case(blamed("bedrohen sich"), [], 5, on=Queens(5))
def one_diagonal_only(queens, n):
    if len(queens) == n:
        return queens
    for column in range(n):
        if all(c != column and c + r != column + len(queens) for r, c in enumerate(queens)):
            return one_diagonal_only(queens + [column], n)


def latin_moves(state):
    cells = [(r, c) for r in range(3) for c in range(3) if not state[r][c]]
    return [
        tuple(tuple(digit if (i, j) == (r, c) else state[i][j] for j in range(3)) for i in range(3))
        for r, c in cells[:1]
        for digit in {1, 2, 3} - {*state[r], *(row[c] for row in state)}
    ]


LATIN = SimpleNamespace(
    start=((1, 0, 0), (0, 0, 1), (0, 0, 0)),
    neighbours=latin_moves,
    is_goal=lambda state: all(map(all, state)),
)


@case(reaches(LATIN, 7), [list(row) for row in LATIN.start], on=LATIN)
def fills_a_grid_backwards(grid):
    for r, c in reversed([(r, c) for r in range(3) for c in range(3)]):
        if not grid[r][c]:
            for digit in {1, 2, 3} - {*grid[r], *(row[c] for row in grid)}:
                grid[r][c] = digit
                if fills_a_grid_backwards(grid):
                    return True
                grid[r][c] = 0
            return False
    return True


# Neither a candidate nor the way back is a visit.

TOLLS = Graph(ROADS, "A", "D")


def visits(order):
    return lambda steps: unblamed(steps) and states(steps)[: len(order) + 1] == list(order)


@case(visits("ACBED"), ROADS, on=TOLLS)
def scan_then_way_back(roads):
    price, source, unsettled = {}, {}, sorted(roads)
    for town in roads:
        price[town] = 0 if town == "A" else 10**6
    while unsettled:
        town = unsettled[0]
        for rival in unsettled:
            if price[rival] < price[town]:
                town = rival
        unsettled.remove(town)
        for other, toll in roads[town].items():
            if price[town] + toll < price[other]:
                price[other], source[other] = price[town] + toll, town
    while town in source:
        town = source[town]


@case(visits("ACBED"), ROADS, on=TOLLS)
def begins_beyond_the_start(roads):
    price, settled = dict(roads["A"]), []
    while len(settled) < 4:
        town = min(price.keys() - settled, key=price.get)
        onward = roads[town]
        for other in onward:
            price[other] = min(price.get(other, 99), price[town] + onward[other])
        settled.append(town)


MATRIX = [[0, 9, 1, 0], [0, 0, 0, 1], [0, 2, 0, 8], [0, 0, 0, 0]]


@case(visits([0, 2, 1, 3]), MATRIX, on=Graph.from_matrix(MATRIX, 0, 3))
def counters_everywhere(matrix):
    far, done, turn = [0, 99, 99, 99], [False] * 4, 0
    while turn < 4:
        least = 100
        for k in range(4):
            if not done[k] and far[k] < least:
                least, near = far[k], k
        done[near] = True
        for k in range(4):
            if matrix[near][k]:
                far[k] = min(far[k], least + matrix[near][k])
        turn += 1


@case(reaches(MAZE, 15), MAZE)
def list_read_by_index(maze):
    cells, head = [maze.start], 0
    while not maze.is_goal(cells[head]):
        cells += [cell for cell in maze.neighbours(cells[head]) if cell not in cells]
        head += 1


@case(reaches(MAZE, 15, waiting=True), MAZE)
def records_as_lists(maze):
    queue, known = [[0, 0, 0]], {(0, 0)}
    while queue:
        entry = queue.pop(0)
        for cell in set(maze.neighbours((entry[0], entry[1]))) - known:
            known.add(cell)
            queue.append([*cell, entry[2] + 1])


@case(lambda steps: not states(steps), "a", 0, on=Graph([[1, 2], [3, 4], [], [], []], 0, 4))
def only_the_depth_is_a_number(node, depth):
    for child in {"a": "bc", "b": "de"}.get(node, ""):
        only_the_depth_is_a_number(child, depth + 1)


# Only what legal moves reach is praised.


def praised(steps):
    return unblamed(steps) and any(step.solution for step in steps)


def refused(words):
    return lambda steps: blamed(words)(steps) and not any(step.solution for step in steps)


def tour(board, row, column, blank, undo):
    for r, c in product((2, 1, 0), range(4)):
        if abs((r - row) * (c - column)) == 2 and board[r][c] == blank:
            board[r][c] = board[row][column] + 1
            if tour(board, r, c, blank, undo):
                return True
            board[r][c] = undo(board[r][c])
    return all(blank not in line for line in board)


@case(praised, on=KnightsTour())
def knight_counts_from_zero():
    return tour([[0, -1, -1, -1], [-1] * 4, [-1] * 4], 0, 0, -1, lambda number: -1)


@case(refused("kein erlaubter Zug"), on=KnightsTour())
def knight_without_undo():
    return tour([list(row) for row in KnightsTour.start], 0, 0, 0, lambda number: number)


def fill(grid, blank, undone, kind=int):
    for r, c in product(range(4), repeat=2):
        if grid[r][c] == blank:
            for digit in map(kind, (4, 3, 2, 1)):
                if digit not in Sudoku().used(grid, r, c):
                    grid[r][c] = digit
                    if fill(grid, blank, undone, kind):
                        return True
                    grid[r][c] = undone
            return False
    return True


@case(praised, on=Sudoku())
def sudoku_as_text():
    return fill([list(row) for row in ("1...", "..1.", "....", "...4")], ".", ".", str)


class NoZeros(Sudoku):
    def is_goal(self, state):
        return all(0 not in row for row in state)


@case(refused("None auf"), on=NoZeros())
def sudoku_undone_with_none():
    return fill([list(row) for row in Sudoku.start], 0, None)


SHEET = SimpleNamespace(start=Sudoku.start, neighbours=lambda _: [], is_goal=Sudoku().is_goal)


@case(reaches(SHEET, 13), on=SHEET)
def sheet_without_rules():
    return fill([list(row) for row in Sudoku.start], 0, 0)


# Ways to keep a state that scripts favour.


def floods(steps):
    return visits(FLOOD[: FLOOD.index(MAZE.goal) + 1])(steps)


def no_board(steps):
    return not states(steps)


FLOOD = [MAZE.start]
for known in FLOOD:
    FLOOD += [cell for cell in MAZE.neighbours(known) if cell not in FLOOD]


@case(floods, on=MAZE)
def same_names_scan_and_search():
    for r in range(5):
        for c in range(7):
            if PLAN[r][c] == "S":
                queue, known = [(r, c)], {(r, c)}
    while (r, c) != (4, 6) or len(known) == 1:
        r, c = queue.pop(0)
        queue += [cell for cell in MAZE.neighbours((r, c)) if cell not in known]
        known.update(queue)


@case(floods, on=MAZE)
def looks_at_the_front():
    queue, known = [MAZE.start], {MAZE.start}
    while not MAZE.is_goal(queue[0]):
        queue += [cell for cell in MAZE.neighbours(queue[0]) if cell not in known]
        known.update(queue)
        del queue[0]


@case(floods, on=MAZE)
def nodes_are_dictionaries():
    todo, known = [{"cell": MAZE.start, "parent": None}], {MAZE.start}
    while not MAZE.is_goal((node := todo.pop(0))["cell"]):
        for scratch in (node["cell"], *MAZE.neighbours(node["cell"])):
            if scratch not in known:
                known.add(scratch)
                todo.append({"cell": scratch, "parent": node})


@case(no_board, on=MAZE)
def only_the_end_of_a_queue_is_in_sight():
    queue, known = [MAZE.start], set()
    while queue:
        known.update(queue)
        queue += set(MAZE.neighbours(queue.pop(0))) - known


BRANCHES = [[1, 2], [3], [4], [], []]


@case(visits(range(5)), on=Graph(BRANCHES, 0, 4))
def loops_over_a_growing_list():
    found = [0]
    for node in found:
        for child in BRANCHES[node]:
            found.append(child)


@case(places(*FOUR), {"queens": dict.fromkeys(range(4), -1)}, 0, on=Queens(4))
def queens_in_a_record(board, row):
    for column in range(4 * (row < 4)):
        if all(abs(board["queens"][r] - column) not in (0, row - r) for r in range(row)):
            board["queens"][row] = column
            queens_in_a_record(board, row + 1)
            board["queens"][row] = -1


@case(praised, on=KnightsTour())
def knight_is_put_on_an_empty_board():
    board = [[0] * 4 for _ in range(3)]
    board[0][0] = 1
    return tour(board, 0, 0, 0, lambda number: 0)


@case(tower, 3, "L", "M", "R", [], on=Hanoi(3))
def collects_its_moves(n, a, b, c, moves):
    if n:
        collects_its_moves(n - 1, a, c, b, moves)
        moves.append((a, c))
        collects_its_moves(n - 1, b, a, c, moves)


# Much that keeps to the rules is no search.


@case(visits("ACBED"), ROADS, on=TOLLS)
def fills_its_table_in_a_legal_order(roads):
    price, unsettled = {}, set(roads)
    for name in "ABCDE":
        price[name] = 0 if name == "A" else 10**6
    while unsettled:
        town = None
        for rival in unsettled:
            print("vergleiche", rival)
            if town is None or price[rival] < price[town]:
                town = rival
        for other, toll in roads[town].items():
            price[other] = min(price[other], price[town] + toll)
        unsettled.remove(town)


DETOUR = {"A": {"B": 1, "C": 2}, "B": {"C": 9, "D": 2}, "C": {"D": 9}, "D": {}}


@case(lambda steps: states(steps) and not steps[-1].trail, on=Graph(DETOUR, "A", "D"))
def returns_its_visits():
    heap, order = [(0, "A")], []
    while "D" not in order:
        price, town = heapq.heappop(heap)
        order.append(town)
        for other, toll in DETOUR[town].items():
            heapq.heappush(heap, (price + toll, other))
    return order


@case(no_board, 0, [0] * 5, [0] * 9, [0] * 9, on=Queens(5))
def queens_are_only_flags(row, columns, up, down):
    total = row // 5
    for c in range(5):
        if row < 5 and not (columns[c] or up[row + c] or down[row - c]):
            columns[c] = up[row + c] = down[row - c] = 1
            total += queens_are_only_flags(row + 1, columns, up, down)
            columns[c] = up[row + c] = down[row - c] = 0
    return total


ISLANDS = [[1], [0], [3], [2]]


@case(lambda steps: unblamed(steps) and set(states(steps)) == {0, 1, 2, 3}, on=Graph(ISLANDS, 0))
def one_search_for_each_island():
    def search(node):
        seen.add(node)
        for other in set(ISLANDS[node]) - seen:
            search(other)

    seen = set()
    for first in 0, 2:
        search(first)


@case(tower, on=Hanoi(3))
def largest_disc_is_number_one():
    pegs = [1, 2, 3], [], []
    for m in range(1, 8):
        pegs[((m | m - 1) + 1) % 3].append(pegs[(m & m - 1) % 3].pop())


@case(places(*FOUR), [None] * 4, 0, on=Queens(4))
def stops_in_the_last_row(queens, row):
    for column in range(4):
        if all(abs(queens[r] - column) not in (0, row - r) for r in range(row)):
            queens[row] = column
            if row < 3:
                stops_in_the_last_row(queens, row + 1)


@case(reaches(Hanoi(2), 5, waiting=True), Hanoi(2))
def states_of_a_tower_are_no_moves(tower):
    queue, known = [tower.start], {tower.start}
    while not tower.is_goal(pegs := queue.pop(0)):
        for other in set(tower.neighbours(pegs)) - known:
            known.add(other)
            queue.append(other)


@case(blamed("nicht auf ein Nachbarfeld"), MAZE)
def queues_a_leap(maze):
    queue, known = deque([maze.start]), {maze.start}
    while queue:
        row, column = queue.popleft()
        for cell in (row, column + 1), (row + 1, column), (row + 2, column + 2):
            if maze.is_free(cell) and cell not in known:
                known.add(cell)
                queue.append(cell)
