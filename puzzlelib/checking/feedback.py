"""What `check` answers, and how it looks."""

from collections.abc import Callable
from functools import cached_property
from html import escape
from typing import Any, Literal

from puzzlelib.checking.attempt import WRONG, Illustration
from puzzlelib.checking.repair import Repair
from puzzlelib.german import shorten
from puzzlelib.replay.film import Film

_STYLES = {
    "passed": ("✔", "#009e73"),
    "failed": ("✘", "#d55e00"),
    "open": ("✎", "#56b4e9"),
    "broken": ("⚠", "#e69f00"),  # the check itself, not the learner's code
}
_MOST_STEPS, _MOST_ROWS = 1_000, 12
_CODE = "margin: 2px 0 0 1em; background: none; white-space: pre-wrap"


class Feedback:
    """Die Antwort von `check`: `passed` sagt, ob alles stimmt, `message` erklärt es."""

    def __init__(
        self,
        kind: Literal["passed", "failed", "open", "broken"],
        message: str,
        diagnosis: str = "",
        picture: Illustration | None = None,
        printed: str = "",
        film: Film | None = None,
        search: Callable[[], Repair | None] | None = None,
    ) -> None:
        rows = [shorten(row, 100) for row in printed.rstrip().split("\n")]
        printed = "\n".join(rows if len(rows) <= _MOST_ROWS else [*rows[: _MOST_ROWS - 1], "…"])
        self.passed = kind == "passed"
        self.message = f"{message}\nDeine Ausgabe:\n{printed}" if printed else message
        self._kind, self._text, self._printed = kind, message, printed
        self._exercise, self._diagnosis, self._picture, self._film = "", diagnosis, picture, film
        self._search, self._code = search, ""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{_STYLES[self._kind][0]} {self.message}"

    @cached_property
    def repair(self) -> Repair | None:
        """Wo eine kleine Änderung alle Fälle bestehen lässt, oder None."""
        return self._search() if self._search else None

    def _ipython_display_(self) -> None:
        """The verdict need not wait for the search."""
        if not self._search or "repair" in vars(self):
            raise NotImplementedError  # IPython then takes the bundle
        from IPython.display import display

        output = display(self._bundle(None), raw=True, display_id=True)
        output.update(self._repr_mimebundle_(), raw=True)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        bundle = self._bundle(self.repair)
        return bundle | {"text/html": bundle["text/html"] + self._player()}

    def _bundle(self, repair: Repair | None) -> dict[str, str]:
        sign, colour = _STYLES[self._kind]
        headline, *details = escape(self._text).replace("  ", " &nbsp;").split("\n")
        body = "<br>".join([f"<b>{sign} {headline}</b>", *details])
        if self._printed:
            body += f'<br>Deine Ausgabe:<pre style="{_CODE}">{escape(self._printed)}</pre>'
        body += self._board() + (_tips(repair) if repair else "")
        style = (
            f"border-left: 4px solid {colour}; background-color: {colour}1f; padding: 8px 12px; "
            "max-width: 750px; line-height: 1.5; overflow-wrap: anywhere"
        )
        # The first two classes keep MathJax away from dollar signs in the learner's values.
        classes = f"tex2jax_ignore mathjax_ignore check-{self._kind}"
        data = f'data-exercise="{escape(self._exercise)}"'
        if self._code:
            data += f' data-code="{escape(self._code)}"'
        if self._kind in ("failed", "broken"):
            data += f' data-diagnosis="{escape(self._label(repair))}"'
        html = f'<div class="{classes}" {data} style="{style}">{body}</div>'
        return {"text/html": html, "text/plain": repr(self)}

    def _label(self, repair: Repair | None) -> str:
        """The same for all who made this mistake, so that a class overview can count them."""
        if self._kind == "broken":
            return "check-broken"
        if self._diagnosis not in ("", WRONG):
            return self._diagnosis
        return repair._edits[0].kind.label if repair and not repair._is_choice else WRONG

    def _board(self) -> str:
        if not self._picture:
            return ""
        from puzzlelib.drawing.scene import board_html

        puzzle, step, title = self._picture
        heading = title and f"{escape(str(title))}<br>"
        return f'<div style="margin-top: 8px">{heading}{board_html(puzzle, step)}</div>'

    def _player(self) -> str:
        if not (self._film and self._film.source):
            return ""
        from puzzlelib.widgets.player import Player

        player = Player(self._film.thinned(_MOST_STEPS))._html()
        return _fold("Diesen Lauf Schritt für Schritt ansehen", player)


def _fold(title: str, body: str) -> str:
    summary = f'<summary style="cursor: pointer">{title}</summary>'
    return f'<details style="margin-top: 6px">{summary}{body}</details>'


def _tips(repair: Repair) -> str:
    """The change itself stays hidden: finding it is the learner's part."""
    edits = repair._edits
    if repair._is_choice:
        body = "Mit einer kleinen Änderung bei einer dieser Zeilen"
    elif len(edits) > 1:
        body = "Mit kleinen Änderungen bei diesen Zeilen"
    else:
        body = "Mit einer kleinen Änderung bei dieser Zeile"
    body += " besteht dein Code alle Testfälle:"
    for edit in edits:
        code = escape(edit.unit.source.split("\n")[edit.line - 1].strip())
        body += f'<pre style="{_CODE}">Zeile {edit.line} in {edit.function}:  <b>{code}</b></pre>'
    if not repair._is_choice:
        kinds = (f"Zeile {edit.line}: Es hilft, {edit.kind.template}." for edit in edits)
        body += _fold("Was für eine Änderung?", "<br>".join(kinds))
    return _fold("Wo steckt der Fehler?", f'<div style="margin-left: 1em">{body}</div>')
