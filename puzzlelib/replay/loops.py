"""What the source of a function says about its loops. Without a source, nothing is known."""

import ast
import linecache
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from types import CodeType

_Loop = ast.For | ast.While
_Comprehension = ast.ListComp | ast.SetComp | ast.DictComp
_Plain = _Loop | ast.If | ast.Assign | ast.AugAssign | ast.Continue | ast.Pass


class Loops:
    def __init__(self, code: CodeType) -> None:
        lines, nodes = {line for *_, line in code.co_lines() if line}, []
        with suppress(SyntaxError):
            tree = ast.parse("".join(linecache.getlines(code.co_filename)))
            nodes = [node for node in ast.walk(tree) if getattr(node, "lineno", 0) in lines]
        assigned = {n.lineno: _names(n.targets) for n in nodes if isinstance(n, ast.Assign)}
        self.counters = _names(node.target for node in nodes if isinstance(node, ast.AugAssign))
        self.peeks: dict[str, list[str]] = {}  # `queue[0]` or `queue[i]`, used under no other name
        loops = [node for node in nodes if isinstance(node, _Loop)]
        assignments = [node for node in nodes if isinstance(node, ast.Assign)]
        named = {part for n in [*assignments, *filter(_is_scan, loops)] for part in ast.walk(n)}
        for node in (node for node in nodes if isinstance(node, ast.Subscript)):
            if ast.unparse(node.slice) in {"0", *self.counters} and node not in named:
                self.peeks.setdefault(ast.unparse(node.value), []).append(ast.unparse(node))
        self.targets: dict[str, int] = {}  # the variables that a `for` assigns, and its line
        self.asides: dict[str, set[int]] = {}  # the lines where a variable serves another purpose
        # From Python 3.12 on, a comprehension's variable takes the place of its namesake meanwhile.
        for inline in (node for node in nodes if isinstance(node, _Comprehension)):
            for name in _names(part.target for part in inline.generators):
                self._set_aside(name, inline.lineno, _lines(inline)[-1])
        repeated = {line for loop in loops for line in _lines(loop)}
        for loop in loops:
            first = loop.lineno
            if _is_scan(loop):  # with the first guess before it
                above = sorted((line for line in lines if line < first), reverse=True)
                top = min(takewhile(assigned.__contains__, above), default=first)
                for name in _names([loop]):
                    self._set_aside(name, top, _lines(loop)[-1])
            if not isinstance(loop, ast.For):
                continue
            source = ast.unparse(loop.iter)
            is_flat = sum(isinstance(part, _Loop) for part in ast.walk(loop)) == 1
            only_counts = is_flat or source.startswith(("range(", "enumerate("))
            is_renewed = any(source in assigned.get(line, ()) for line in repeated if line > first)
            is_queue = is_renewed or f"{source}.append(" in ast.unparse(loop)
            for name in _names([loop.target]):
                others = {line for line in assigned if name in assigned[line]}
                later = [line for line in others if line > first]
                # The variable does its real work elsewhere, and only goes through a table here.
                if _is_scan(loop) or (only_counts and (later or others & repeated)):
                    self._set_aside(name, first, min(later, default=max(lines)))
                elif not is_queue:
                    self.targets[name] = first

    def _set_aside(self, name: str, first: int, last: int) -> None:
        self.asides.setdefault(name, set()).update(range(first, last + 1))


loops_of = lru_cache(maxsize=64)(Loops)


def _lines(loop: ast.stmt | ast.expr) -> range:
    return range(loop.lineno, (loop.end_lineno or loop.lineno) + 1)


def _names(trees: Iterable[ast.AST]) -> set[str]:
    """Those that are assigned there."""
    names = (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _is_scan(loop: ast.stmt) -> bool:
    """Whether it does nothing but keep the best so far, as in `if d[new] < d[best]: best = new`."""
    for part in ast.walk(loop):
        writes = isinstance(getattr(part, "ctx", None), ast.Store)
        is_change = writes and isinstance(part, ast.Subscript | ast.Attribute)
        acts = isinstance(part, ast.stmt) and not isinstance(part, _Plain)
        if is_change or (acts and not ast.unparse(part).startswith("print(")):
            return False
    for branch in (part for part in ast.walk(loop) if isinstance(part, ast.If)):
        kept = [line for line in branch.body if isinstance(line, ast.Assign)]
        is_compared = any(getattr(n, "id", "") in _names(kept) for n in ast.walk(branch.test))
        if is_compared and any(isinstance(line.value, ast.Name | ast.Tuple) for line in kept):
            return True
    return False
