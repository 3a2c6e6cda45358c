"""Try a function on an exercise's cases, and say what is wrong with the first that fails."""

from collections.abc import Callable
from functools import partial
from traceback import extract_tb
from types import CodeType
from typing import Any

from puzzlelib.checking import catalogue, causes
from puzzlelib.checking.attempt import WRONG, Attempt, Finding, Judge, fresh
from puzzlelib.checking.exercise import Exercise
from puzzlelib.checking.feedback import Feedback
from puzzlelib.checking.fingerprint import checked_code
from puzzlelib.checking.question import has_gap, read_like, wrong_row
from puzzlelib.checking.repair import find_repair
from puzzlelib.errors import own_frames
from puzzlelib.german import count, shorten
from puzzlelib.replay.faults import error_text
from puzzlelib.replay.run import Run, unwrapped
from puzzlelib.replay.stage import record, stage_for
from puzzlelib.replay.values import value_text
from puzzlelib.search.protocol import accepts

BROKEN = "check-broken"
_UNTOUCHED = "Diese Aufgabe ist noch nicht bearbeitet."


def check(exercise: str | Exercise, function: Any) -> Feedback:
    """Prüft deine Funktion und erklärt, was noch nicht stimmt: `check("hanoi", hanoi)`.

    Fragt die Aufgabe nach einem einzelnen Wert, steht er an der Stelle der Funktion.
    """
    if not isinstance(exercise, Exercise):
        exercise = catalogue.named(exercise if isinstance(exercise, str) else value_text(exercise))
    if exercise._is_question and not callable(function):
        feedback = _examine_value(exercise, function)
    elif function is None or function is Ellipsis:
        advice = "Schreibe deinen Code und übergib check den Namen, ohne Klammern dahinter."
        feedback = Feedback("open", f"{_UNTOUCHED}\n{advice}")
    elif not callable(function):
        message = (
            f"check braucht deine Funktion, bekommt aber {value_text(function)}.\n"
            "Übergib nur ihren Namen, ohne Klammern dahinter."
        )
        feedback = Feedback("failed", message, "übergibt keine Funktion")
    else:
        feedback = _examine_function(exercise, function)
    feedback._exercise, feedback._code = str(exercise.name), checked_code(function)
    return feedback


def _examine_value(exercise: Exercise, value: Any) -> Feedback:
    expected = exercise._cases[0][1]
    value = read_like(value, expected)
    if has_gap(value) and not wrong_row(value, expected):
        return Feedback("open", f"{_UNTOUCHED}\nErsetze die drei Punkte durch deine Antwort.")
    attempt = Attempt((), expected, Run(result=value))
    if not (mistake := _ask(partial(exercise._mistake, 0), attempt)):
        return Feedback("passed", f"Richtig! Die Antwort {value_text(value)} stimmt.")
    if mistake.label == BROKEN:
        return Feedback("broken", mistake.text)
    # The usual comparison would give the answer away.
    findings = [mistake if exercise._judge else None, _ask(exercise._explain, attempt)]
    headline = f"{value_text(value)} stimmt noch nicht."
    return Feedback("failed", *_report(headline, findings), attempt._picture)


def _examine_function(exercise: Exercise, function: Callable[..., Any]) -> Feedback:
    praise, ran, recursed = _praise(len(exercise._cases)), set[CodeType](), False
    for case, (arguments, expected) in enumerate(exercise._cases):
        stage = stage_for(arguments)
        arities = stage.ARITIES if stage else [len(arguments)]
        if not any(accepts(function, arity) for arity in arities):
            message = (
                f"Deine Funktion wird mit {count(arities[0], 'Argument', 'Argumenten')} "
                "aufgerufen.\nIhre def-Zeile passt nicht dazu; vergleiche sie mit der Aufgabe."
            )
            return Feedback("failed", message, "def-Zeile passt nicht")
        run = record(function, fresh(arguments), exercise._seconds)
        attempt = Attempt(arguments, expected, run, exercise._board)
        if not run.attempted:
            return Feedback("open", _untouched(run))
        if run.stopped in ("time", "memory") and case >= exercise._required:
            call = _call_text(function, attempt)
            praise = f"{_praise(case)}\nFür {call} braucht dein Weg allerdings zu lange."
            break
        if mistake := _ask(partial(exercise._mistake, case), attempt):
            if mistake.label == BROKEN:
                return Feedback("broken", mistake.text)
            return _failure(exercise, case, attempt, mistake)
        recursed = recursed or bool(run.recursive)
        ran.update(run.counts)
    if breach := causes.breach(exercise, function, ran, recursed):
        return Feedback("failed", *_report("Noch nicht ganz.", [breach]))
    return Feedback("passed", praise)


def _ask(judge: Judge | None, attempt: Attempt) -> Finding | None:
    try:
        return Finding.of(judge and judge(attempt))
    except Exception as error:
        return broken(error, attempt.result)


def broken(error: Exception, result: Any) -> Finding:
    """The error of a judge or an explanation, with the line of whoever wrote that."""
    place = (own_frames(error) or extract_tb(error.__traceback__))[-1]
    return Finding(
        BROKEN,
        "Die Prüfung selbst ist defekt. Zeige diese Meldung deiner Lehrkraft.\n"
        f"Sie bricht beim Ergebnis {value_text(result)} in {place.name} ab, "
        f"Zeile {place.lineno}: {shorten(place.line or '', 100)}\n"
        f"Python meldet: {type(error).__name__}: {error_text(error)}",
    )


def _report(headline: str, findings: list[Finding | None]) -> tuple[str, str]:
    """The message, and the label of its last finding that has one of its own."""
    found = list(filter(None, findings))
    texts = dict.fromkeys(shorten(finding.text, 900) for finding in found if finding.text)
    labels = [WRONG, *(finding.label for finding in found if finding.label != WRONG)]
    return "\n".join([headline, *texts]), BROKEN if BROKEN in labels else labels[-1]


def _failure(exercise: Exercise, case: int, attempt: Attempt, mistake: Finding) -> Feedback:
    run, film = attempt._run, attempt._film
    found = causes.findings(exercise, case, attempt, mistake, _ask(exercise._explain, attempt))
    message, label = _report(f"Noch nicht richtig bei {_call_text(run.function, attempt)}.", found)
    last = None if film.puzzle is None else (film.puzzle, film.steps[-1], "")
    search = partial(find_repair, exercise, run.function, case)
    return Feedback("failed", message, label, attempt._picture or last, run.printed, film, search)


def _untouched(run: Run) -> str:
    """The placeholder may be left over below finished code, or in an earlier exercise."""
    if not (run.error and run.stack):
        return f"{_UNTOUCHED}\nSchreibe deinen Code und führe erst seine Zelle aus, dann diese."
    name, is_own = run.stack[-1].code.co_name, run.stack[-1].code is run.stack[0].code
    headline = _UNTOUCHED if is_own else f"Dein Code braucht {name}, und das ist noch nicht fertig."
    advice = error_text(run.error) or (
        f"In {name} steht noch die Zeile mit raise. Ersetze sie durch deinen Code und führe erst "
        "seine Zelle aus, dann diese."
    )
    return f"{headline}\n{advice}"


def _praise(cases: int) -> str:
    return f"Richtig! Deine Funktion besteht {count(cases, 'Testfall', 'Testfälle')}."


def _call_text(function: Any, attempt: Attempt) -> str:
    if attempt._run.stage and attempt._run.stage.case:
        return attempt._run.stage.case
    name = getattr(unwrapped(function), "__name__", "f").replace("<lambda>", "f")
    return f"{name}({', '.join(value_text(value, 90) for value in attempt.arguments)})"
