"""Throwaway copies of a learner's program, so that trials change nothing of theirs.

Data is pickled once, and unpickled for each trial. Functions, classes and modules go by reference,
which shows all the code that the program can reach. The learner's functions are then built anew.
"""

import builtins
import contextlib
import dis
import operator
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache, lru_cache
from io import BytesIO
from pickle import Pickler, Unpickler
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from puzzlelib.checking.limits import LONGEST, STAND_INS, TAME_BUILTINS
from puzzlelib.replay.leftovers import defaults_of
from puzzlelib.replay.run import names_used, nested_code
from puzzlelib.replay.values import HEAP_TYPE, attributes, is_own_module

_HARMLESS_MODULES = re.compile(
    r"_?(bisect|builtins|collections|copy|dataclasses|functools|heapq|itertools|math|numbers"
    r"|operator|queue|random|re|string|time|types|typing|networkx\.classes"
    r"|puzzlelib\.(puzzles|search|checking\.catalogue))\b"
)
_WAYS_OUT = re.compile(
    "eval|exec|globals|input|breakpoint|read|__(?!init|name|class|build|setattr|delattr).+__"
)
_NAMING = [dis.opname[operation] for operation in dis.hasname]
_CACHE: Any = type(cache(int))
_WRAPPERS: dict[type, list[str]] = dict.fromkeys([staticmethod, classmethod], ["__func__"])
_WRAPPERS |= {MethodType: ["__func__", "__self__"], property: ["fget", "fset", "fdel"]}


class Unsafe(Exception):
    """The code might reach files, the network or other programs, or its data is too large."""


def _require_harmless(modules: Iterable[str], names: Iterable[str] = ()) -> None:
    if not all(map(_HARMLESS_MODULES.match, modules)) or any(map(_WAYS_OUT.fullmatch, names)):
        raise Unsafe


def _import(name: str, *arguments: Any) -> Any:
    _require_harmless([name])
    return STAND_INS.get(id(module := __import__(name, *arguments)), module)


# An edit can turn a variable called `open` into the function, so the copies know no such function.
_BUILTINS = {
    name: value
    for name, value in vars(builtins).items()
    if getattr(value, "__module__", "") == "builtins" and not _WAYS_OUT.fullmatch(name)
} | {"__import__": _import, **TAME_BUILTINS}


class Sandbox(Pickler):
    def __init__(self, function: object, judge: object, cases: Iterable[object]) -> None:
        super().__init__(stream := BytesIO())
        self._stream, self._objects, self._references = stream, 0, dict[int, Any]()
        self.own: list[Any] = []  # the functions and classes that are no library's
        self.fields: set[str] = set()  # of the objects of those classes
        self._pack(function)
        self.learners = [one for one in self.own if type(one) is FunctionType]
        self._cases = [self._pack(case, with_code=False) for case in cases]
        self._program = self._pack((function, judge))

    def _pack(self, value: object, with_code: bool = True) -> bytes:
        self.clear_memo()
        self._stream.truncate(self._stream.seek(0))
        self.dump(value)
        for owner in self.own if with_code else ():  # the list grows meanwhile
            self.dump(_contents(owner))
        return self._stream.getvalue()

    def persistent_id(self, value: Any) -> int | None:
        self._objects += 1
        if self._objects > 2 * LONGEST:
            raise Unsafe
        is_built_in = isinstance(value, BuiltinFunctionType) and value.__module__
        if not (is_built_in or isinstance(value, FunctionType | type | ModuleType)):
            return None
        if isinstance(value, ModuleType):
            _require_harmless([value.__name__])
        elif is_built_in or not _is_own(value):
            _require_harmless([value.__module__], [value.__name__])
        elif id(value) not in self._references:
            self.own.append(value)
        self._references[id(value)] = value
        return id(value)

    def reducer_override(self, value: Any) -> Any:
        """What is wrapped around a function will be wrapped around its copy."""
        self.fields.update(attributes(value) or ())
        if type(value) is _CACHE:
            return operator.call, (lru_cache(**value.cache_parameters()), value.__wrapped__)
        parts = _WRAPPERS.get(type(value))
        return (type(value), tuple(getattr(value, n) for n in parts)) if parts else NotImplemented

    @contextlib.contextmanager
    def copy(self, codes: dict[CodeType, CodeType], reset: dict[str, Any]) -> Iterator[Any]:
        """Function, judge and a maker of cases; with other `codes`, and with some data `reset`."""
        copies, cells = self._references | STAND_INS, defaultdict[int, CellType](CellType)
        spaces: Any = defaultdict(lambda: {"__name__": "__main__", "__builtins__": _BUILTINS})
        for old in (one for one in self.own if type(one) is FunctionType):
            code = codes.get(old.__code__, old.__code__)
            closure = tuple(cells[id(_cells(old)[name])] for name in code.co_freevars)
            copies[id(old)] = FunctionType(code, spaces[id(old.__globals__)], None, None, closure)
        loader = _Loader(self._program, copies)
        function, judge = loader.load()
        fresh = deepcopy(reset)
        with contextlib.ExitStack() as undo:
            for old in self.own:
                new, (_, *groups) = copies[id(old)], loader.load()
                groups = [{name: fresh.get(name, v) for name, v in one.items()} for one in groups]
                if old is new:  # a class must stay the one that cases and judge know
                    undo.callback(_set_members, old, _members(old))
                    _set_members(old, *groups)
                    continue
                named, defaults, enclosed, new.__kwdefaults__, new.__dict__ = groups
                new.__globals__.update(named)
                new.__defaults__ = tuple(defaults.values())
                for name, cell in _cells(old).items():
                    cells[id(cell)].cell_contents = enclosed[name]
            yield function, judge, lambda case: _Loader(self._cases[case], copies).load()


class _Loader(Unpickler):
    def __init__(self, packed: bytes, copies: dict[int, Any]) -> None:
        super().__init__(BytesIO(packed))
        self._copies = copies

    def persistent_load(self, key: int) -> Any:
        return self._copies[key]


def _contents(owner: Any) -> tuple[Any, ...]:
    """The code that it relies on, and then groups of named values."""
    if isinstance(owner, type):
        return owner.__bases__, _members(owner)
    code, space = owner.__code__, owner.__globals__
    # Python drops lines that can never run, but an edit may bring them to life.
    dead = {name for part in nested_code(code) for name in part.co_names}
    dead -= names_used(code, *_NAMING).keys()
    words = names_used(code, "LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM")
    _require_harmless(names_used(code, "IMPORT_NAME"), [*words, *dead])
    names = [*names_used(code, "LOAD_GLOBAL", "STORE_GLOBAL"), *dead]
    # An edit may call the function itself, or turn a list into a heap.
    names += [n for n in (owner.__name__, "heappush", "heappop") if callable(space.get(n))]
    built_in = [getattr(builtins, name, None) for name in names if name not in space]
    named = {name: space[name] for name in names if name in space}
    enclosed = {name: cell.cell_contents for name, cell in _cells(owner).items()}
    return built_in, named, defaults_of(owner), enclosed, owner.__kwdefaults__ or {}, vars(owner)


def _cells(function: FunctionType) -> dict[str, CellType]:
    return dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))


def _is_own(value: Any) -> bool:
    if isinstance(value, FunctionType):
        return is_own_module(value.__globals__.get("__name__"))
    return is_own_module(value.__module__) and bool(value.__flags__ & HEAP_TYPE)


def _members(kind: type) -> dict[str, Any]:
    """What the learner wrote into a class, without what Python added."""
    members = ((k, v) for k, v in vars(kind).items() if k != "__annotate_func__")  # since 3.14
    return {k: v for k, v in members if k[:2] != "__" or (type(v) is FunctionType and _is_own(v))}


def _set_members(kind: type, members: dict[str, Any]) -> None:
    for name in _members(kind).keys() - members.keys():
        delattr(kind, name)
    for name, value in members.items():
        setattr(kind, name, value)
