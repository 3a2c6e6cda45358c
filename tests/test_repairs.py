"""The search for the line of a slip: what it finds, and that its trials leave no trace."""

import json
import random
import sys
import tracemalloc
from copy import deepcopy

import pytest
from solutions import run

from puzzlelib import Exercise, check
from puzzlelib.checking import repair as search
from puzzlelib.checking.fingerprint import code_fingerprint

TOTAL = Exercise("total", [[], [5], [3, 4], [2, 7, 1]], reference=sum)
SUBSETS = Exercise("subsets", [([], [[]]), ([1], [[], [1]]), ([1, 2], [[], [2], [1], [1, 2]])])
LOOP = "def f(xs):\n total = 0\n for x in xs:\n  total += x\n return total"
RECURSION = "def f(xs):\n if not xs:\n  return 0\n return xs[0] + f(xs[1:])"
BACKTRACKING = """def f(xs):
 found, chosen = [], []
 def go(i):
  if i == len(xs):
   found.append(list(chosen))
   return
  go(i + 1)
  chosen.append(xs[i])
  go(i + 1)
  chosen.pop()
 go(0)
 return found"""
HALVES = """def f(xs):
 if len(xs) < 2:
  return xs[0] if xs else 0
 front = f(xs[:1])
 back = f(xs[1:])
 return front + back"""
WRONG = LOOP.replace("total += x", "total -= x")


def cells(*sources):
    """Each runs in a cell of its own, and all share their names."""
    names = run("")[0]
    for source in sources:
        run(source, names)
    return names


@pytest.fixture
def briefly(monkeypatch):
    monkeypatch.setattr(search, "_SECONDS", 0.4)


@pytest.fixture(autouse=True)
def however_slow_the_machine(monkeypatch):
    monkeypatch.setattr(search, "_SECONDS", 30)


@pytest.mark.parametrize(
    "exercise, source, right, wrong, lines, label",
    [
        (TOTAL, LOOP, "+=", "-=", [4], "Rechnung"),
        (TOTAL, LOOP, "= 0", "= 1", [2], "falscher Wert"),
        (TOTAL, LOOP, "+= x", "= x", [4], "Zuweisung"),
        (TOTAL, LOOP, " return", "  return", [5], "return fehlt"),
        (TOTAL, LOOP, "in xs:", "in xs[1:]:  # Größe", [3], "falscher Wert"),
        (TOTAL, LOOP, "= 0\n for x in xs:\n  total +", "= 1\n for x in xs:\n  total -", [2, 4], ""),
        (TOTAL, RECURSION, "return xs[0]", "xs[0]", [4], "return fehlt"),
        (TOTAL, RECURSION, " if not xs:\n  return 0\n", "", [2], "Index außerhalb"),
        (TOTAL, HALVES, "f(xs[:1])\n back = f(xs[1:])", "xs[:1]\n back = xs[1:]", [4, 5], ""),
        (SUBSETS, BACKTRACKING, "list(chosen)", "chosen", [5], "speichert dieselbe Liste"),
        (SUBSETS, BACKTRACKING, "  chosen.pop()\n", "", [9], "Zurücknehmen fehlt"),
    ],
)
def test_the_line_is_found_and_the_repair_passes(exercise, source, right, wrong, lines, label):
    feedback = check(exercise, cells(source.replace(right, wrong))["f"])
    assert feedback.repair.lines == lines
    assert check(exercise, cells(feedback.repair.source)["f"])
    assert f'data-diagnosis="{label}' in feedback._repr_mimebundle_()["text/html"]


def test_the_folds_show_the_line_as_text_and_never_the_change():
    source = LOOP.replace("total += x", "total -= x  # <b>")
    html = check(TOTAL, cells(source)["f"])._bundle(check(TOTAL, cells(source)["f"]).repair)
    shown, hidden = html["text/html"].split("<details", 1)
    assert "total" not in shown.partition("style=")[2]
    assert "Zeile 4" in hidden and "total -= x  # &lt;b&gt;" in hidden and "+=" not in hidden


def test_without_a_repair_there_is_no_fold(briefly):
    feedback = check(Exercise("e", [(1, "eins"), (2, "zwei")]), cells("def f(n): return 7")["f"])
    assert feedback.repair is None and "Wo steckt" not in feedback._repr_mimebundle_()["text/html"]


def test_a_repair_keeps_to_the_rules_and_to_the_optional_cases(briefly):
    source = "def f(n):\n return n - 1"
    assert check(Exercise("e", [(1, 2)]), cells(source)["f"]).repair
    assert not check(Exercise("e", [(1, 2)], recursive=True), cells(source)["f"]).repair
    assert not check(Exercise("e", [(1, 2), (2, "x")], optional=1), cells(source)["f"]).repair


def test_nobody_waits_for_the_search_who_only_wants_the_verdict(monkeypatch):
    monkeypatch.setattr(search, "_Search", None)
    feedback = check(TOTAL, cells(WRONG)["f"])
    assert not feedback and "Erwartet: 5" in repr(feedback)


HELPER = "def add(a, b):\n return a - b"
CALLER = LOOP.replace("total += x", "total = add(total, x)")
NODE = "class Node:\n made = 0\n def __init__(self, x, rest): self.x, self.rest = x, rest\n"


@pytest.mark.parametrize(
    "helper",
    [
        HELPER,
        f"from functools import cache\n@cache\n{HELPER}",
        f"def logged(g):\n return lambda *both: g(*both)\n@logged\n{HELPER}",
        "class A:\n def add(self, a, b):\n  return a - b\nadd = A().add",
        "class A:\n @staticmethod\n def m(a, b):\n  return a - b\ndef add(a, b): return A.m(a, b)",
        "from typing import NamedTuple\nclass P(NamedTuple):\n a: int\n"
        "def add(a, b):\n return P(a).a - b",
        "import dataclasses\n@dataclasses.dataclass\nclass P:\n a: int\n"
        "def add(a, b):\n return P(a).a - b",
        "from dataclasses import dataclass\n@dataclass(frozen=True, order=True)\nclass P:\n"
        " a: int\ndef add(a, b):\n return min({P(a)}).a - b",
        "import itertools, math, time\ndef add(a, b):\n time.sleep(0.01)\n"
        " return math.floor(a) - next(itertools.count(b))",
    ],
)
def test_a_helper_in_another_cell_is_searched(helper):
    names = cells(helper, CALLER)
    *_, line = (n for n, row in enumerate(helper.split("\n"), 1) if " - " in row)
    feedback = check(TOTAL, names["f"])
    assert line in feedback.repair.lines and names["f"]([1]) == -1


@pytest.mark.parametrize("is_supplied", [False, True])
def test_a_supplied_helper_is_never_changed_or_blamed(is_supplied, tmp_path, monkeypatch, briefly):
    helper = "def word(n):\n return {1: 'eins', 2: 'zwei'}[n + 5]"
    stamp = {"puzzlelib": {"code": code_fingerprint(helper if is_supplied else "")}}
    (tmp_path / "blatt.ipynb").write_text(json.dumps({"metadata": stamp}))
    monkeypatch.chdir(tmp_path)
    names = cells(helper, "\n\ndef f(n):\n return word(n)")
    feedback = check(Exercise("e", [(1, "eins"), (2, "zwei")]), names["f"])
    assert ("Zeile 4: return word(n)" in feedback.message) == is_supplied
    assert (feedback.repair and feedback.repair.lines) == (None if is_supplied else [2])


def test_trials_leave_no_trace(capsys):
    names = cells(
        "import random, functools\ncalls, log, x = 0, [], ['not the loop variable']",
        "push = log.append",
        "@functools.cache\ndef same(n): return n",
        "def counter():\n seen = []\n def note(): seen.append(1)\n return note, seen\n"
        f"note, seen = counter()\n{NODE}chain = Node([1], None)",
        "def judge(attempt):\n log.append(0)\n return attempt.compare()",
        "def f(xs, kept=[]):\n global calls\n calls += 1\n f.last = xs\n Node.made += 1\n"
        " kept.append(push(note()))\n chain.x.append(random.random())\n print('hallo')\n"
        " return 1 + sum([same(x) for x in xs])",
    )
    cases = [[], [5], [3, 4]]
    feedback = check(Exercise("e", cases, reference=sum, judge=names["judge"]), names["f"])

    def state():
        data = [names[name] for name in ("calls", "log", "x", "seen")] + [vars(names["chain"])]
        data += [cases, vars(names["f"]), names["f"].__defaults__, names["same"].cache_info()]
        members = dict(vars(names["Node"]))
        members.pop("__slotnames__", None)  # Python's own note, from the first copy it makes
        return deepcopy(data), dict(names), members, random.getstate(), sys.gettrace(), sys.stdout

    before = state()
    assert feedback.repair.lines == [9]
    assert state() == before and capsys.readouterr() == ("", "")


def test_a_memo_full_of_wrong_results_does_not_hide_the_slip():
    source = (
        "memo = {0: 1}\ndef f(n):\n if n not in memo:\n  memo[n] = n + f(n - 1)\n return memo[n]"
    )
    names = cells(source, "f(9)")
    assert check(Exercise("e", [(1, 1), (3, 6), (4, 24)]), names["f"]).repair.lines == [4]


@pytest.mark.parametrize(
    "setup, line",
    [
        ("", "open(FILE, 'w')"),
        ("import os", "os.remove(FILE)"),
        ("from pathlib import Path\npath = Path(FILE)", "path.touch()"),
        ("", "import subprocess"),
        ("from urllib.request import urlopen", "urlopen"),
        ("def save(): open(FILE, 'w')\nsteps = {'save': [save]}", "steps"),
        ("class Log:\n def save(self): open(FILE, 'w')\nlog = Log()", "log"),
        ("import numpy", "numpy.save(FILE, [])"),
        ("", "Maze.read(FILE)"),
        ("", "eval('1')"),
        ("import io\nwrite = io.StringIO().write", "write('x')"),
    ],
)
def test_code_that_could_reach_out_is_not_tried(setup, line, tmp_path):
    """The line never runs, but one edit to its condition would change that."""
    file = f"FILE = {str(tmp_path / 'made')!r}"
    for never in "xs is None", *(["False"] if "import" not in line else []):
        names = cells(file, setup, WRONG.replace(" total = 0", f" if {never}: {line}\n total = 0"))
        assert check(TOTAL, names["f"]).repair is None and not any(tmp_path.iterdir())


def test_an_import_in_a_dead_line_stays_out_of_reach(tmp_path):
    line = f"import os; os.mkdir({str(tmp_path / 'made')!r})"
    names = cells(WRONG.replace(" total = 0", f" if False: {line}\n total = 0"))
    assert check(TOTAL, names["f"]).repair.lines == [5] and not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    "body",
    [
        "while n < 0:\n  try:\n   while True: pass\n  except: pass",
        "while n < 0:\n  n *= n",
        "s = 'ab'\n while n < 0:\n  s += s",
        "s = [[0]]\n while n < 0:\n  s[0] += s[0]",
        "if n < 0:\n  return n ** n ** n",
        "if n < 0:\n  return [0] * 10 ** n",
        "if n < 0:\n  return sum(range(10 ** n))",
        "import math\n if n < 0:\n  return math.factorial(10 ** n)",
        "from itertools import permutations\n if n < 0:\n  return list(permutations(range(n + 9)))",
        "import time\n if n < 0:\n  time.sleep(999)",
        "import queue\n if n < 0:\n  queue.Queue().get()",
        "if n < 0:\n  return f(n)",
    ],
)
def test_no_candidate_hangs_or_fills_the_memory(body, monkeypatch):
    """Turning the comparison round is among the first edits, and lets the danger loose."""
    monkeypatch.setattr(search, "_SECONDS", 5)
    feedback = check(Exercise("e", [(9, 10)]), cells(f"def f(n):\n {body}\n return n + 2")["f"])
    tracemalloc.start()
    try:
        assert feedback.repair.lines[-1] == body.count("\n") + 3
        assert tracemalloc.get_traced_memory()[1] < 200 * 2**20
    finally:
        tracemalloc.stop()
