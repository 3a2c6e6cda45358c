"""A film: the steps of a run, and the tree of calls or visits that grows along with them."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from types import CodeType
from typing import Any, Literal

from puzzlelib.german import shorten
from puzzlelib.replay.faults import Fault
from puzzlelib.replay.grids import change_text
from puzzlelib.replay.readings import Reading
from puzzlelib.replay.run import Call, Link, Run
from puzzlelib.replay.values import value_text
from puzzlelib.search.protocol import State

UNTOUCHED = "Noch nicht bearbeitet. Schreibe deinen Code und führe seine Zelle aus, dann diese."
THINNED = "Der Lauf ist lang, deshalb siehst du nur eine Auswahl seiner Schritte."
_NEEDED, _SOLUTION, _MOVE, _CALL, _LINE, _HELPER = range(6)


@dataclass(eq=False, repr=False)
class Node(Link):
    """A call of the learner's function, or a visit of the library's search."""

    label: str  # on the stack
    short_label: str  # in the tree
    parent: "Node | None"
    opened: int  # index of the step; -1 for a call that is on the stack only
    state: State = None
    closed: float = inf
    result: str = ""
    succeeded: bool = False  # it returned something other than False or None


@dataclass(eq=False, repr=False, slots=True)
class Trail(Link):
    """The way to a state."""

    state: State
    parent: "Trail | None" = None

    @classmethod
    def of(cls, states: Iterable[State]) -> "Trail | None":
        trail = None
        for state in states:
            trail = cls(state, trail)
        return trail

    def states(self) -> list[State]:
        return [link.state for link in self.chain()]


@dataclass(eq=False, repr=False, slots=True)
class Step:
    """Ein Schritt im Player: `line`, `variables`, `printed`, `state` und `wrong`."""

    state: State = None
    status: str = ""
    node: Node | None = None  # top of the stack; a helper's call is on no tree
    wrong: bool = False
    mark: State = None  # where a look or a step off the board's ways led
    kind: Literal["call", "line", "return", "move", "end"] = "move"
    line: str = ""
    source_row: int | None = None  # index into the film's source
    # Copies. An unchanged value stays the same object, and so do two names for one list.
    variables: dict[str, Any] = field(default_factory=dict)
    output: tuple[str, int] = ("", 0)  # all that the run prints, and how much of it so far
    solution: bool = False
    trail: Trail | None = None
    seen: int = 0  # how many of the film's `seen` have been reached
    frontier: tuple[tuple[State, Any], ...] = ()  # waiting states; each has a priority or None
    tags: tuple[tuple[State, int, float | None], ...] = ()  # node, its turn or 0, its distance

    @property
    def printed(self) -> str:
        return self.output[0][: self.output[1]]


@dataclass
class Track:
    """Where a run is seen on the board: the part of each step that concerns it."""

    note: str
    sightings: dict[int, Step] = field(default_factory=dict)  # by index of the moment
    afterwards: list[Step] = field(default_factory=list)  # moves that are only returned
    calls: dict[Call, State] = field(default_factory=dict)
    reached: dict[State, None] = field(default_factory=dict)  # by the rules, in order
    legal: set[State] = field(default_factory=set)  # moves from the start were seen to lead there
    strays: dict[State, int] = field(default_factory=dict)  # with the moment of first sight
    fault: tuple[int, Fault] | None = None
    code: CodeType | None = None  # the function whose variables are read
    frontier: Reading | None = None  # gives a step's `frontier`
    distances: Reading | None = None  # gives pairs of a node and its distance

    def arrivals(self) -> dict[State, int]:
        """The moment at which each state is first seen, in that order."""
        firsts: dict[State, int] = {}
        for index, sighting in self.sightings.items():
            firsts.setdefault(sighting.state, index)
        return firsts


@dataclass
class Film:
    puzzle: Any = None  # None if there is no board to show
    steps: list[Step] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)  # the tree, in the order of opening
    titles: tuple[str, str] = ("Aufrufbaum", "Aufrufstapel")
    source: list[tuple[int, str]] = field(default_factory=list)  # line number and text
    seen: list[State] = field(default_factory=list)  # in the order of first arrival
    notes: list[str] = field(default_factory=list)  # what is followed, that it is thinned, …
    result: Any = None
    attempted: bool = True
    fault: Any = None  # the Fault that the last step shows
    run: Run | None = None  # the recording, if it is the film of a function

    def open(self, label: str, short_label: str, parent: Node | None, state: State = None) -> Node:
        self.nodes.append(Node(label, short_label, parent, len(self.steps), state))
        return self.nodes[-1]

    def end(self, status: str, wrong: bool = False) -> None:
        """Add a closing step that repeats the last picture."""
        last = self.steps[-1] if self.steps else Step(getattr(self.puzzle, "start", None))
        self.steps.append(replace(last, status=status, wrong=wrong, kind="end", solution=False))

    def outline(self) -> "Film":
        """Without the single lines: the tree's calls and returns, the moves and the end."""
        return self.keeping([index for index, rank in enumerate(self._ranks()) if rank <= _CALL])

    def thinned(self, most: int) -> "Film":
        """At most `most` steps, the least telling ones left out; a note says so."""
        if len(self.steps) <= most:
            return self
        ranks, kept = self._ranks(), list[int]()
        # The beginning stays whole, since that is where a learner reads line by line.
        ranks[: most // 10] = [_NEEDED] * (most // 10)
        for rank in range(_HELPER + 1):
            indices, room = [i for i, own in enumerate(ranks) if own == rank], most - len(kept)
            if len(indices) > room:
                if rank <= _CALL:  # a sprinkling of single lines would only confuse
                    kept += (indices[(i + 1) * len(indices) // room - 1] for i in range(room))
                break
            kept += indices
        film = self.keeping(sorted(kept))
        film.notes = list(dict.fromkeys([*self.notes, THINNED]))
        return film

    def _ranks(self) -> list[int]:
        """How easily each step can be left out."""
        tree, ranks = set(self.nodes), []
        turns = {index for node in tree for index in (node.opened, node.closed)}
        for index, (before, step) in enumerate(pairwise([self.steps[0], *self.steps])):
            if index == 0 or step.kind == "end" or step.wrong:
                ranks.append(_NEEDED)
            elif step.solution:
                ranks.append(_SOLUTION)
            elif step.kind == "move" or step.state != before.state:
                ranks.append(_MOVE)
            else:
                ranks.append(_CALL if index in turns else _LINE if step.node in tree else _HELPER)
        return ranks

    def keeping(self, indices: list[int]) -> "Film":
        """A film of these steps, with the part of the tree that they stand on."""
        wanted, copies = set(indices), dict[Node, Node]()
        closing = [node for node in self.nodes if node.closed in wanted]
        for node in [self.steps[index].node for index in indices] + closing:
            while node and node not in copies:
                closed = node.closed if node.closed == inf else bisect_left(indices, node.closed)
                opened = min(node.opened, bisect_left(indices, node.opened))
                copies[node] = replace(node, opened=opened, closed=closed)
                node = node.parent
        for copy in copies.values():
            copy.parent = copy.parent and copies[copy.parent]
        steps = [
            replace(step, node=step.node and copies[step.node])
            for step in map(self.steps.__getitem__, indices)
        ]
        return replace(self, steps=steps, nodes=[copies[n] for n in self.nodes if n in copies])


def state_text(state: State) -> str:
    return shorten(state) if isinstance(state, str) else value_text(state, 70)


def move_text(puzzle: Any, before: State, after: State) -> str:
    if hasattr(puzzle, "describe"):
        return str(puzzle.describe(before, after))
    return change_text(before, after) or f"{state_text(before)} → {state_text(after)}"
