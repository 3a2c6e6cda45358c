"""Board, tree and stack of a film in one picture: a frame of `animate`, or a player's still."""

from collections.abc import Sequence
from typing import Any

from puzzlelib.drawing.calls import Tree, stack_shapes
from puzzlelib.drawing.choosing import picture_of
from puzzlelib.drawing.data import data_of, data_of_value
from puzzlelib.drawing.picture import View
from puzzlelib.drawing.shapes import Group, Point, Shape, Text, fitted
from puzzlelib.drawing.svg import image_html
from puzzlelib.german import shorten
from puzzlelib.replay.film import Film, Step
from puzzlelib.replay.values import value_text
from puzzlelib.search.protocol import State

WIDTH = 760
BOARD_ROOM = (420, 320)
_STACK_WIDTH, _HEADING = 170, 26


def view_of(step: Step, seen: Sequence[State] = ()) -> View:
    trail = step.trail.states() if step.trail else []
    seen = seen[: step.seen]
    return View(step.state, came_from(step), step.mark, trail, seen, step.frontier, step.tags)


def came_from(step: Step) -> State:
    return step.trail.parent.state if step.trail and step.trail.parent else None


def board_html(puzzle: Any, step: Step) -> str:
    """One position as an <img>, which shows in an untrusted notebook too."""
    if puzzle is None:
        data = data_of_value(step.state)
        return image_html(data.shapes(0), data.size, value_text(step.state))
    picture = picture_of(puzzle)
    return image_html(picture.shapes(view_of(step)), picture.size, picture.caption(step.state))


class Scene:
    def __init__(self, film: Film) -> None:
        self.film = film
        self.board = None if film.puzzle is None else picture_of(film.puzzle, BOARD_ROOM)
        self.data = None if self.board else data_of(film)
        subject = self.board or self.data
        width, height = self.size = subject.size if subject else (0, 0)
        self.tree = None
        if film.nodes[1:] if self.data else film.nodes:
            is_below = width > BOARD_ROOM[0]
            self.tree_at: Point = (0, height + 6) if is_below else (width and width + 10, 0)
            room = WIDTH - _STACK_WIDTH - 10 - self.tree_at[0]
            self.tree = Tree(film, room)
            stack_height = 27 * (self.tree.height / self.tree.spacing + 1) + 8
            needed = max(self.tree.height, stack_height, height - _HEADING)
            self.tree_size = (room, min(needed, 170 if is_below else 340))
            self.size = (WIDTH, max(height, self.tree_at[1] + self.tree_size[1] + _HEADING))
        elif not subject:
            self.size = (WIDTH, 30)
        self._returning = {node.closed: node for node in film.nodes}

    def shapes(self, index: int) -> list[Shape]:
        step = self.film.steps[index]
        shapes = self.board.shapes(view_of(step, self.film.seen)) if self.board else []
        shapes += self.data.shapes(index) if self.data else []
        if self.tree:
            tree = self.tree.shapes(self.tree_size, index, step.node)
            size = (_STACK_WIDTH, self.size[1] - _HEADING)
            stack = stack_shapes(step.node, self._returning.get(index), size)
            shapes += [
                titled(self.tree.title, tree, self.tree_at, self.tree_size[0]),
                titled(self.film.titles[1], stack, (WIDTH - _STACK_WIDTH, 0), _STACK_WIDTH),
            ]
        return shapes or [fitted(shorten(step.status, 140), (WIDTH / 2, 15), 14, WIDTH)]

    def caption(self, index: int) -> str:
        step = self.film.steps[index]
        subject = self.board.caption(step.state) if self.board else " und ".join(self.film.titles)
        return f"{'Die Daten des Programms' if self.data else subject}. {step.status}"


def titled(title: str, shapes: list[Shape], corner: Point, width: float) -> Group:
    heading = Text(title, (width / 2, -_HEADING / 2 - 3), 13, "muted", bold=True)
    return Group((heading, *shapes), (corner[0], corner[1] + _HEADING))
