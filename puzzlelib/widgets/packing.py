"""A film as data for the browser. Whatever repeats is stored once and named by its index."""

import json
import zlib
from base64 import b64encode
from collections.abc import Hashable, Iterable
from functools import cache
from typing import Any

from puzzlelib.drawing.calls import Tree
from puzzlelib.drawing.data import Data
from puzzlelib.drawing.picture import OwnPicture, Picture, View, weight_text
from puzzlelib.drawing.scene import came_from
from puzzlelib.drawing.shapes import Group, Shape
from puzzlelib.drawing.svg import element, elements
from puzzlelib.german import shorten
from puzzlelib.replay.film import Film, Step, Trail, state_text
from puzzlelib.replay.nodes import node_text
from puzzlelib.search.protocol import State
from puzzlelib.widgets.page import problem_text

MAX_OWN_PICTURES = 16
_MAX_PLACES, _MAX_ROW = 200, 10
_TREE_ROOM = 520


class Table:
    def __init__(self) -> None:
        self._indices: dict[Hashable, int] = {"": 0}
        self._shape = cache(self._add_shape)

    def __call__(self, entry: Hashable) -> int:
        return self._indices.setdefault(entry, len(self._indices))

    def entries(self) -> list[Any]:
        return list(self._indices)

    def layer(self, shapes: Iterable[Shape]) -> int:
        return self(tuple(map(self._shape, shapes)))

    def _add_shape(self, shape: Shape) -> int:
        if not (isinstance(shape, Group) and shape.name):
            return self(element(shape))
        look, (x, y) = self(elements(shape.shapes)), shape.at
        return self((shape.name, look, x, y, shape.scale, shape.turn, shape.via, shape.grip))


def board_setup(picture: Picture) -> dict[str, Any]:
    return {
        "size": picture.size,
        "background": elements(picture.background()),
        "signs": elements(picture.signs()),
    }


def has_many_own_pictures(film: Film) -> bool:
    has_own = hasattr(film.puzzle, "draw")
    return has_own and len({step.state for step in film.steps}) > MAX_OWN_PICTURES


class _Boards:
    """The board's layers for each step."""

    def __init__(self, film: Film, picture: Picture, table: Table) -> None:
        self.picture, self.table = picture, table
        states = list(dict.fromkeys(step.state for step in film.steps))
        self.left_out = set(states[1:-3] if has_many_own_pictures(film) else [])
        self._links: dict[int, int] = {}
        self._position = cache(self._add_position)
        self._waiting = cache(self._add_waiting)
        self._frontiers: dict[int, int] = {}

    def fields(self, step: Step) -> dict[str, int]:
        before = came_from(step) if self.picture.marks_changes else None
        position, caption = self._position(step.state, before, step.mark, step.tags)
        return {
            "position": position,
            "caption": caption,
            "missing": int(step.state in self.left_out),
            "trail": self._link(step.trail),
            "seen": step.seen,
            "frontier": self._frontier(step.frontier),
            "waiting": len(step.frontier),
        }

    def _add_position(self, state: State, before: State, mark: State, tags: Any) -> tuple[int, int]:
        picture = self.picture
        if state is None:
            return self.table(()), 0
        if isinstance(picture, OwnPicture) and state in self.left_out:
            picture = picture.as_text
        shapes = picture.position(View(state, before, mark, tags=tags))
        return self.table.layer(shapes), self.table(picture.caption(state))

    def _link(self, trail: Trail | None) -> int:
        """Known by identity: hashing a trail would recurse as deep as it is long."""
        unknown = []
        while trail and id(trail) not in self._links:
            unknown.append(trail)
            trail = trail.parent
        index = self._links[id(trail)] if trail else 0
        for link in reversed(unknown):
            states = [link.parent.state, link.state] if link.parent else [link.state]
            if drawn := elements(self.picture.trail(states)):
                index = self.table((index, self.table(drawn)))
            self._links[id(link)] = index
        return index

    def _frontier(self, frontier: tuple[tuple[State, Any], ...]) -> int:
        if id(frontier) not in self._frontiers:
            shown = frontier[: _MAX_PLACES if self.picture.has_places else _MAX_ROW]
            self._frontiers[id(frontier)] = self.table(
                tuple(self._waiting(s, None if p is None else weight_text(p)) for s, p in shown)
            )
        return self._frontiers[id(frontier)]

    def _add_waiting(self, state: State, priority: str | None) -> int:
        if self.picture.has_places:
            return self.table(elements(self.picture.waiting(state, priority)))
        small = self.picture.has_miniatures and self.table.layer(self.picture.miniature(state))
        return self.table((shorten(state_text(state), 40), priority, small))


def _tree_data(film: Film, rows: dict[Any, int], stack_only: list[Any]) -> dict[str, Any]:
    tree, nodes = Tree(film, _TREE_ROOM), film.nodes
    everyone = [*nodes, *stack_only]
    return {
        "titles": [tree.title, film.titles[1]],
        "spacing": tree.spacing,
        "width": tree.width,
        "depth": tree.depth,
        "parent": [rows[node.parent] for node in everyone],
        "label": [node.label for node in everyone],
        "result": [node.result for node in everyone],
        "succeeded": [int(node.succeeded) for node in everyone],
        "closed": [min(node.closed, len(film.steps)) for node in everyone],
        "opened": [node.opened for node in nodes],
        "short": [tree.labels[node] for node in nodes],
        "shortResult": [tree.results[node] for node in nodes],
        "span": [tree.widths[node] for node in nodes],
        "x": [round(tree.places[node][0]) for node in nodes],
        "level": [tree.places[node][1] for node in nodes],
    }


def _variables(film: Film, table: Table, length: int) -> list[int]:
    """For each step, pairs of name and text. Names for one and the same list stand together."""
    values = {id(value): value for step in film.steps for value in step.variables.values()}
    texts = {key: node_text(value, length) for key, value in values.items()}
    columns = []
    for step in film.steps:
        rows: dict[int | str, tuple[str, str]] = {}
        for name, value in step.variables.items():
            key = id(value) if isinstance(value, list | dict | set) else name
            rows[key] = f"{rows[key][0]}, {name}" if key in rows else name, texts[id(value)]
        columns.append(table(tuple(map(table, rows.values()))))
    return columns


def _bands(data: Data, table: Table) -> dict[str, Any]:
    looks = {id(shapes): shapes for band in data.bands for shapes in band}
    layers = {key: table.layer(shapes) for key, shapes in looks.items()}
    bands = [[layers[id(shapes)] for shapes in band] for band in data.bands]
    return {"width": data.width, "heights": data.heights, "bands": bands}


def film_data(film: Film, picture: Picture | None, own: Data | None) -> dict[str, Any]:
    table = Table()
    boards = picture and _Boards(film, picture, table)
    rows: dict[Any, int] = {None: -1} | {node: row for row, node in enumerate(film.nodes)}
    helpers = []  # calls that are on the stack but on no tree
    for step in film.steps:
        node = step.node
        while node and node not in rows:
            rows[node] = len(rows) - 1
            helpers.append(node)
            node = node.parent
    length = 70 if own and not picture else 200  # what is drawn need not be read
    steps = [
        {
            "kind": table(step.kind),
            "status": table(step.status),
            "node": rows[step.node],
            "wrong": int(step.wrong),
            "solution": int(step.solution),
            "row": -1 if step.source_row is None else step.source_row,
            "variables": variables,
            "printed": step.output[1],
            **(boards.fields(step) if boards else {}),
        }
        for step, variables in zip(film.steps, _variables(film, table, length), strict=True)
    ]
    data = {
        # Column by column, neighbours are alike and compress well.
        "steps": {name: [step[name] for step in steps] for name in steps[0]},
        "calls": _tree_data(film, rows, helpers),
        "data": own and _bands(own, table),
        "source": film.source,
        "printed": max((step.output[0] for step in film.steps), key=len),
        "notes": film.notes,
    }
    if picture:
        data["board"] = board_setup(picture) | {"hasPlaces": picture.has_places}
        data["seen"] = [elements(picture.visited([s])) for s in film.seen if picture.has_places]
        data["problem"] = problem_text(picture.error) if picture.error else ""
    return data | {"table": table.entries()}


def packed(data: Any) -> str:
    """Base64 also keeps a learner's `</script>` from meaning anything."""
    return b64encode(zlib.compress(json.dumps(data, separators=(",", ":")).encode())).decode()
