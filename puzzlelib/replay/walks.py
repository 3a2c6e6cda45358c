"""Follow one reading through a run, and see how well it keeps to the rules."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import itemgetter
from types import CodeType

from puzzlelib.replay.board import Board
from puzzlelib.replay.diagnosis import is_success
from puzzlelib.replay.film import Step, Track, Trail
from puzzlelib.replay.frontier import distances_of, frontier_of
from puzzlelib.replay.loops import loops_of
from puzzlelib.replay.readings import Reading
from puzzlelib.replay.run import Call, Moment, Run
from puzzlelib.search.protocol import State


class Walk(Track):
    code: CodeType

    def __init__(self, board: Board, run: Run, reading: Reading, code: CodeType, first: State):
        super().__init__(f"Das Brett folgt {reading}.", code=code)
        self.board, self.run, self.reading, self.first = board, run, reading, first
        self.loops, self.name = loops_of(code), reading.variables[0]
        self.legal = {board.puzzle.start, *board.neighbours(board.puzzle.start)}
        self.reachable, self.recurses = {first, *self.legal}, code in run.recursive
        self.is_looped = self.name in self.loops.targets
        self.trail: Trail | None = None
        self.on_trail: dict[State, Trail] = {}
        self.trails: dict[Call, Trail | None] = {}  # the latest of each
        self.astray: dict[Call, tuple[int, State, State]] = {}  # moment, state before, stray
        self.position: State = None
        self.is_unbroken = True
        self.jumps = False  # it goes on from a state that the rules do not lead to

    def along(self, moments: list[Moment]) -> "Walk":
        gapless = self.run.gapless or len(moments)
        for index, call, state in self._states(moments):
            if state in self.reachable or self._needs_no_move(call, state, index >= gapless):
                self.reached[state] = None
                self.reachable.update(self.board.neighbours(state), [state])
                if state in self.legal or (index >= gapless and not self.board.is_free):
                    self.legal.update(self.board.neighbours(state), [state])
                self._arrive(index, call, state)
            elif not self.board.is_free:
                self._stray(index, call, state)
            elif self.board.is_place(state):
                self.strays.setdefault(state, index)
                self._arrive(index, call, state)
            if call.parent in self.astray and state != self.astray[call.parent][2]:
                self.blame(*self.astray[call.parent])
            if self.fault:
                break
        if self.sightings and not (self.recurses or self.board.is_free or self.fault):
            self._drop_aftermath(moments)
        return self

    def finds_books(self, moments: list[Moment]) -> bool:
        """Look for the frontier and the distances, which show that this is the search itself."""
        self.frontier = frontier_of(self.board, moments, self)
        self.distances = distances_of(self.board, moments, self)
        return bool(self.frontier or self.distances)

    def leaps_back(self) -> int:
        """How often it gets to a state where it has been before, and not by a step."""
        firsts, near = self.arrivals(), self.board.is_move
        steps = pairwise((index, seen.state) for index, seen in self.sightings.items())
        again = [(a, b) for (_, a), (index, b) in steps if a != b and firsts[b] < index]
        return sum(not (near(a, b) or near(b, a)) for a, b in again)

    def _drop_aftermath(self, moments: list[Moment]) -> None:
        """Lines that first set the state when nothing new is left to see only rebuild the way."""
        start = self.board.puzzle.start
        last = max((i for state, i in self.arrivals().items() if state != start), default=0)
        searching = {moments[index - 1].line for index in self.sightings if index <= last}
        kept = (i for i in self.sightings if moments[i - 1].line in searching)
        self.sightings = {index: self.sightings[index] for index in kept}

    def _needs_no_move(self, call: Call, state: State, is_sample: bool) -> bool:
        board = self.board
        if not board.is_place(state):
            return False
        if self.recurses:  # someone else may start it anew, anywhere
            is_outermost = not any(other.code is self.code for other in call.chain()[:-1])
            is_fresh = is_outermost and call not in self.calls and board.is_built_in
        else:  # a loop may search from the goal as well
            is_fresh = board.is_built_in and board.is_goal(state) and not self.strays
        return is_sample or (board.is_sound(state) if board.is_free else is_fresh)

    def _states(self, moments: list[Moment]) -> Iterator[tuple[int, Call, State]]:
        """Each change of the state or of the call, but no pair that is only half assigned."""
        aside = self.loops.asides.get(self.name, ())
        is_pair = len(self.reading.places) == 2 and not self.board.is_free
        seen = (
            (index, moment.call, state)
            for index, moment in enumerate(moments)
            if moment.call.code is self.code and moment.line not in aside
            if (state := self.reading.state(moment.variables)) is not None
        )
        changes = [next(alike) for _, alike in groupby(seen, key=itemgetter(1, 2))]
        moves = {(index, call) for index, call, _ in changes}
        for index, call, state in changes:
            is_brief = (index + 1, call) in moves and moments[index].kind == "line"
            if not (is_pair and is_brief) or state in self.reached:
                yield index, call, state

    def _arrive(self, index: int, call: Call, state: State) -> None:
        # Back in a call, its own way counts, though an inner one has looked at a state on it.
        if (link := self.trails.get(call)) and link.state == state and state not in self.on_trail:
            self.trail = link
            while link and self.on_trail.get(link.state) is not link:
                self.on_trail[link.state], link = link, link.parent
        # The trail leads back to where the run last stood next to this state.
        while self.trail and self.trail.state != state:
            is_next = self.board.is_free or self.board.is_move(self.trail.state, state)
            if is_next and state not in self.on_trail:
                break
            del self.on_trail[self.trail.state]
            self.trail = self.trail.parent
            # A loop that leaps to another branch may have come there by any way.
            self.is_unbroken &= self.trail is not None and (self.recurses or state in self.on_trail)
        if state not in self.on_trail:
            self.trail = self.on_trail[state] = Trail(state, self.trail)
        self.position, self.trails[call] = state, self.trail
        self.astray.pop(call, None)
        self.calls.setdefault(call, state)
        self.sightings[index] = Step(state, trail=self.trail)

    def _stray(self, index: int, call: Call, state: State) -> None:
        """To look at a wall and turn back is no fault; to walk on from it is."""
        board = self.board
        is_new = state not in self.strays
        self.strays.setdefault(state, index)
        if self.position is not None and board.can_mark(state):
            self.sightings[index] = Step(self.position, mark=state, trail=self.trail)
        if self.recurses and call not in self.calls:
            self.astray.setdefault(call, (index, self.position, state))
            if board.is_goal(state) and is_success(call.result):
                self.blame(index, self.position, state)
        elif board.is_built_in and board.is_place(state):
            self.jumps = True
            self._arrive(index, call, state)
            if is_new and not self.is_looped:  # a for loop may merely scan the board
                walls = (wall for wall in reversed(self.strays) if not board.is_place(wall))
                if wall := next((w for w in walls if board.is_move(w, state)), None):
                    self.blame(self.strays[wall], None, wall)

    def blame(self, index: int, before: State, after: State) -> None:
        """For a stray that the run goes on from. Only the first counts."""
        self.jumps = True
        if self.fault or not self.reached:
            return
        board, seen = self.board, self.sightings.get(index)
        self.fault = index, board.offence(before, after)
        if not board.is_built_in and board.is_place(after):
            shown = after if hasattr(board.puzzle, "draw") else before  # which knows no marks
            self.sightings[index] = Step(shown, mark=after, trail=seen.trail if seen else None)
