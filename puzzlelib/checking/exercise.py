"""An exercise: cases to try a function on, and how to tell right from wrong."""

import ast
import base64
import contextlib
import copy
import io
import keyword
import textwrap
import zlib
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

from puzzlelib.checking import catalogue
from puzzlelib.checking.attempt import Attempt, Finding, Judge, fresh, matches
from puzzlelib.checking.vetting import may_object
from puzzlelib.german import whole_number
from puzzlelib.replay.guard import SECONDS
from puzzlelib.replay.recorder import MAX_PRINTED
from puzzlelib.replay.run import Run
from puzzlelib.replay.stage import stage_for
from puzzlelib.replay.values import value_text
from puzzlelib.search.protocol import is_puzzle

_MOST_SECONDS = 60

# What a function that returns nothing must leave in its arguments, and what it must print.
Effect = tuple[tuple[Any, ...] | None, str | None]


class Exercise:
    """Eine eigene Aufgabe für `check`. Nenne die Fälle vom kleinsten zum größten.

    Exercise("quersumme", cases=[(7, 7), (12, 3)])           zuletzt steht das Ergebnis
    Exercise("quersumme", cases=[7, 12], reference=muster)   das Ergebnis wird berechnet

    Mehrere Argumente stehen in einem Tupel. Gibt `reference` nichts zurück, zählt, wie sie ihre
    Argumente ändert, oder sonst, was sie ausgibt. Gibt es mehr als eine richtige Antwort,
    entscheidet `judge(attempt)`: Es liefert None oder sagt, was falsch ist; die Fälle sind dann
    nur die Argumente. `explain(attempt)` darf zu einer falschen Antwort mehr sagen.
    `recursive=True` verlangt eine Rekursion, `forbid` verbietet Namen. `seconds` ist die Zeit für
    jeden Fall; in den letzten `optional` Fällen darf sie ausgehen. `board(*arguments)` liefert
    das Rätsel, auf dem ein Fall spielt.
    """

    def __init__(
        self,
        name: str,
        cases: Iterable[Any],
        *,
        reference: Callable[..., Any] | None = None,
        judge: Judge | None = None,
        explain: Judge | None = None,
        recursive: bool = False,
        forbid: Iterable[str] = (),
        seconds: float = SECONDS,
        optional: int = 0,
        board: Callable[..., Any] | None = None,
        _sealed: str = "",  # exported sheets have one of these in place of `reference`
        _effects: list[Effect] | None = None,
    ) -> None:
        if isinstance(cases, dict):
            cases = [(*_as_tuple(arguments), result) for arguments, result in cases.items()]
        cases = list(cases)
        forbid = forbid.replace(",", " ").split() if isinstance(forbid, str) else list(forbid)
        self._options = {key: value for key, value in locals().items() if key != "self"}
        if isinstance(seconds, bool) or not (
            isinstance(seconds, int | float) and 0 < seconds <= _MOST_SECONDS
        ):
            raise ValueError(
                f"seconds muss eine Zahl über 0 und bis {_MOST_SECONDS} sein, "
                f"nicht {value_text(seconds)}."
            )
        for word in forbid:
            if not (isinstance(word, str) and word.isidentifier()):
                raise ValueError(
                    f'forbid nimmt Namen als Text, etwa ["sorted"], nicht {value_text(word)}.'
                )
            if keyword.iskeyword(word):
                raise ValueError(
                    f"forbid nimmt Namen als Text, aber {word} ist ein Schlüsselwort; eine "
                    "Rekursion verlangst du mit recursive=True."
                )
        if not cases:
            raise ValueError("Eine Aufgabe braucht mindestens einen Fall in cases.")
        self.name, self._judge, self._explain, self._board = name, judge, explain, board
        self._recursive, self._forbid, self._effects = bool(recursive), forbid, _effects
        self._seconds = seconds
        self._required = len(cases) - whole_number(optional, "optional", 0, len(cases) - 1)
        arguments, results = [_as_tuple(case) for case in cases], []
        if _sealed:
            solved_for, results, self._effects = unsealed(_sealed)
            arguments = solved_for or arguments
        elif reference:
            results = self._solved(arguments, reference)
        pairs = zip_longest(arguments, results) if results or judge else map(_with_result, cases)
        self._cases = list(pairs)
        self._require_a_way_to_fail()

    @staticmethod
    def like(name: str, **changes: Any) -> "Exercise":
        """Eine Kursaufgabe mit anderen Angaben: `Exercise.like("sum_to", cases=[4, 50])`."""
        original = catalogue.named(str(name))
        if type(original) is not Exercise:
            raise ValueError(f'„{name}“ fragt nach einem Wert; nimm Question("{name}", antwort).')
        for unknown in changes.keys() - original._options.keys():
            raise ValueError(f"Eine Aufgabe hat keine Angabe {unknown}; help(Exercise) nennt alle.")
        if "cases" in changes:
            changes.setdefault("optional", 0)
        try:
            changed = Exercise(**original._options | changes)
        except Exception as error:
            if "reference" in changes or not hasattr(error, "__notes__"):
                raise
            model = original._cases[0][0]
            raise ValueError(
                f"{error.__notes__[-1]} Bei „{name}“ ist ein Fall nur die Argumente, etwa "
                f"{value_text(model if model[1:] else model[0])}."
            ) from None
        # Some judges want more than the result of `reference`, and refuse even their own.
        is_comparable = "reference" in changes and original._options["reference"]
        if is_comparable and not original._objection() and (why := changed._objection()):
            raise ValueError(
                f"„{name}“ behält seine Regeln und lehnt das Ergebnis von reference ab "
                f"({why.label}); für andere Regeln gib auch judge an."
            )
        return changed

    def _objection(self) -> Finding | None:
        """Of the judge, to the expected results themselves."""
        for case, (arguments, expected) in enumerate(self._cases if self._judge else ()):
            run = Run(arguments=fresh(arguments), result=copy.deepcopy(expected))
            if mistake := self._mistake(case, Attempt(arguments, expected, run)):
                return mistake
        return None

    def _solved(self, cases: list[tuple[Any, ...]], reference: Callable[..., Any]) -> list[Any]:
        results, afters, outputs = [], [], []
        for arguments in cases:
            afters.append(fresh(arguments))
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                try:
                    result = reference(*afters[-1])
                except Exception as error:
                    error.add_note(f"reference scheitert am Fall {value_text(arguments)}.")
                    raise
                results.append(list(result) if isinstance(result, Iterator) else result)
            outputs.append(printed.getvalue()[:MAX_PRINTED])
        if not self._judge and all(result is None for result in results):
            if not matches(afters, cases):
                self._effects = [(after, None) for after in afters]
            elif any(text.strip() for text in outputs):
                self._effects = [(None, text) for text in outputs]
        return results

    def _require_a_way_to_fail(self) -> None:
        if stage_for(self._cases[0][0]):
            return
        if self._judge and not may_object(self._judge, self._cases):
            raise ValueError(
                f"Bei „{self.name}“ wäre jede Antwort richtig: judge muss für eine falsche "
                "Antwort mit return einen Satz liefern, nicht True oder False."
            )
        if not (self._judge or self._effects) and all(result is None for _, result in self._cases):
            raise ValueError(
                f"Bei „{self.name}“ wäre fast jede Antwort richtig, weil in keinem Fall ein "
                "Ergebnis, eine Änderung oder eine Ausgabe erwartet wird; fehlt ein return?"
            )

    def _seal(self) -> str:
        """For `_sealed=`. Cases drawn by chance would differ on the sheet, so they go in too."""
        arguments, results = zip(*self._cases, strict=True)
        with contextlib.suppress(ValueError):
            return sealed((arguments, results, self._effects))
        return sealed((None, results, self._effects))

    def __repr__(self) -> str:
        cases = [(*arguments, expected) for arguments, expected in self._cases]
        options = {
            "recursive": self._recursive,
            "forbid": self._forbid,
            "seconds": self._seconds != SECONDS and self._seconds,
            "optional": len(cases) - self._required,
            "_effects": self._effects,
        }
        written = "".join(f", {key}={value!r}" for key, value in options.items() if value)
        return f"Exercise({self.name!r}, cases={cases!r}{written})"

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        """What a notebook shows."""
        if self._is_question:
            return printer.text(f"Frage „{self.name}“")
        printer.text(f"Aufgabe „{self.name}“ mit diesen Fällen:")
        for case, (arguments, expected) in enumerate(self._cases):
            after, printed = self._effects[case] if self._effects else (None, None)
            wanted = printed or after or expected
            shown = f" → {value_text(wanted)}" if wanted is not None or not self._judge else ""
            printer.text(f"\n  {', '.join(map(value_text, arguments))}{shown}")
            for puzzle in filter(is_puzzle, arguments):
                if str(puzzle) != repr(puzzle):  # it can draw itself in letters
                    printer.text("\n" + textwrap.indent(str(puzzle)[:1_000], "    "))
        if self._recursive:
            printer.text("\nVerlangt ist eine Rekursion.")
        if self._forbid:
            printer.text(f"\nNicht erlaubt: {', '.join(self._forbid)}")

    @property
    def _is_question(self) -> bool:
        return len(self._cases) == 1 and not self._cases[0][0] and not self._effects

    def _mistake(self, case: int, attempt: Attempt) -> Finding | None:
        """A broken judge raises its own error."""
        if attempt._run.fault or self._judge:
            return Finding.of(attempt._run.fault or self._judge and self._judge(attempt))
        after, printed = self._effects[case] if self._effects else (None, None)
        if printed is not None:
            return _wrong_output(printed, attempt.printed)
        for wanted, got in zip(after or (), attempt.after, strict=False):
            if not matches(got, wanted):
                return Finding.of(
                    f"Erwartet nach dem Aufruf: {value_text(wanted)}\nErhalten: {value_text(got)}"
                )
        return None if after else attempt.compare()


def _wrong_output(*outputs: str) -> Finding | None:
    wanted, got = ([row.rstrip() for row in text.rstrip().splitlines()] for text in outputs)
    for row, pair in enumerate(zip_longest(wanted, got), 1):
        if pair[0] != pair[1]:
            one, other = ("nichts" if text is None else value_text(text) for text in pair)
            text = f"In Zeile {row} der Ausgabe erwartet: {one}\nErhalten: {other}"
            if len({line and line.lstrip() for line in pair}) == 1:
                text += "\nDiese Ausgabezeile ist anders eingerückt."
                return Finding("Ausgabe falsch eingerückt", text)
            return Finding("falsche Ausgabe", text)
    return None


def sealed(value: object) -> str:
    """Unreadable at a glance, no more."""
    try:
        ast.literal_eval(repr(value))
    except (ValueError, SyntaxError):
        raise ValueError(
            "Die erwarteten Werte müssen aus Zahlen, Texten und Listen bestehen."
        ) from None
    return base64.b64encode(zlib.compress(repr(value).encode())).decode()


def unsealed(text: str) -> Any:
    return ast.literal_eval(zlib.decompress(base64.b64decode(text)).decode())


def _as_tuple(case: Any) -> tuple[Any, ...]:
    return case if isinstance(case, tuple) else (case,)


def _with_result(case: Any) -> tuple[tuple[Any, ...], Any]:
    if not (isinstance(case, tuple) and case):
        raise ValueError(
            f"Dem Fall {value_text(case)} fehlt das erwartete Ergebnis; schreibe ihn als "
            "Tupel (Argument, Ergebnis) oder gib reference oder judge an."
        )
    return case[:-1], case[-1]
