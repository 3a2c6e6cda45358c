"""What the recorder hands on: a run, its calls and its moments. Plain data."""

import dis
import inspect
import re
from collections.abc import Callable, Container
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, Literal, NamedTuple, Self

from puzzlelib.replay.guard import Reason
from puzzlelib.replay.nodes import node_text
from puzzlelib.replay.values import ATOMS, value_text


class Link:
    """Knows only what came before it, so that many chains share their common beginning."""

    __slots__ = ()
    parent: Any

    def chain(self) -> list[Self]:
        """From the first link to this one."""
        links = [self]
        while links[-1].parent:
            links.append(links[-1].parent)
        return links[::-1]


@dataclass(eq=False, repr=False, slots=True)
class Call(Link):
    code: CodeType
    arguments: dict[str, Any]
    parent: "Call | None"
    depth: int
    found: dict[str, Any] = field(default_factory=dict)  # the variables at its beginning
    returned: bool = False
    result: Any = None

    def __str__(self) -> str:
        return self.text(show=value_text)  # in a sentence, Node(4) would mean a single node

    def text(self, by_name: Container[str] = (), show: Callable[..., str] = node_text) -> str:
        """On the stack, the role that a stage gave an argument says more than its contents."""
        if self.code.co_name == "<module>":
            return "Zelle"
        texts = []
        for name, value in self.arguments.items():
            if isinstance(value, list) and hasattr(value, "role"):
                texts.append(value.role)
            elif name != "self":
                texts.append(name if name in by_name else show(_rounded(value), 40))
        return f"{self.code.co_name.replace('<lambda>', 'f')}({', '.join(texts)})"


def _rounded(value: Any) -> Any:
    """A label says 0.0 for 6.1e-17."""
    if type(value) is tuple and float in map(type, value):
        return tuple(round(part, 3) + 0.0 if type(part) is float else part for part in value)
    return round(value, 3) + 0.0 if type(value) is float else value


class Moment(NamedTuple):
    """The running call, just before `line` runs. After a return, that is the caller again."""

    kind: Literal["call", "line", "return", "move"]
    call: Call
    line: int
    variables: dict[str, Any]
    printed: int  # length of the output so far
    subject: Any = None  # the call that returned, or the state that a move led to
    copied: int = 0  # how many of the run's `copies` had been made


@dataclass(repr=False)
class Run:
    function: Any = None
    arguments: tuple[Any, ...] = ()  # as the function left them
    moments: list[Moment] = field(default_factory=list)
    gapless: int | None = None  # the moments from this index on are samples
    skips_helpers: bool = False
    calls: list[Call] = field(default_factory=list)  # those before the samples begin
    counts: dict[CodeType, int] = field(default_factory=dict)  # of all calls, on record or not
    recursive: set[CodeType] = field(default_factory=set)
    origins: dict[int, int] = field(default_factory=dict)  # see Copier
    copies: list[Any] = field(default_factory=list)
    result: Any = None
    printed: str = ""
    error: BaseException | None = None
    stopped: Reason | None = None
    stage: Any = None
    fault: Any = None  # a Fault, if it is certain that something went wrong

    @property
    def call_count(self) -> int:
        return sum(self.counts.values()) - self.is_script

    @property
    def is_script(self) -> bool:
        return getattr(self.function, "__name__", "") == "<module>"

    @property
    def stack(self) -> list[Call]:
        """The calls that were open at the end."""
        return self.moments[-1].call.chain() if self.moments else []

    @property
    def attempted(self) -> bool:
        """False if the placeholder is still there, or the body is `pass`, `...` or a docstring."""
        if isinstance(self.error, NotImplementedError):
            return False
        code = getattr(unwrapped(self.function), "__code__", None)
        return code is None or not all(
            step.opname in ("RESUME", "NOP", "RETURN_VALUE")
            or ("_CONST" in step.opname and (step.argval is None or step.argrepr == "None"))
            for step in dis.get_instructions(code)
        )

    def handed_on(self) -> dict[CodeType, set[str]]:
        """The parameters by which a recursion passes down one and the same object."""
        names: dict[CodeType, set[str]] = {}
        for call in self.calls:
            if (parent := call.parent) and parent.code is call.code:
                names[call.code] = {
                    name
                    for name in names.get(call.code, call.arguments)
                    if type(value := call.arguments[name]) not in ATOMS
                    and self.origin(value) == self.origin(parent.arguments[name])
                }
        return names

    def origin(self, copy: Any) -> int:
        return self.origins.get(id(copy), id(copy))

    def helpers(self) -> set[CodeType]:
        """Functions that are called again and again, yet neither recurse nor lead to recursion."""
        once, again, leading = set[CodeType](), set[CodeType](), set(self.recursive)
        for call in self.calls:
            (again if call.code in once else once).add(call.code)
            if call.parent and call.code in self.recursive:
                leading.add(call.parent.code)
        return again - leading


def unwrapped(function: Any) -> Any:
    """The plain function behind a cache or a partial."""
    return inspect.unwrap(getattr(function, "func", function))


def nested_code(code: CodeType) -> list[CodeType]:
    """The code itself, and that of the functions and comprehensions in it."""
    found = [code]
    for outer in found:
        found += (constant for constant in outer.co_consts if isinstance(constant, CodeType))
    return found


def names_used(code: CodeType, *operations: str) -> dict[str, None]:
    """The names that these operations act on, in order."""
    names: dict[str, None] = {}
    for step in (step for part in nested_code(code) for step in dis.get_instructions(part)):
        if step.opname in operations:
            names[step.argval] = None
        elif step.opname.count("_FAST") == 2:  # since Python 3.13, two operations can be one
            both = zip(re.findall(r"[A-Z]+_FAST", step.opname), step.argval, strict=True)
            names |= {name: None for operation, name in both if operation in operations}
    return names
