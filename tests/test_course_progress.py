"""`puzzlelib progress` on folders as teachers get them, and `progress()` for learners."""

import csv
import errno
import linecache
import re
import shutil
import zipfile
from contextlib import redirect_stdout
from itertools import compress
from pathlib import Path
from unittest.mock import Mock

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell as code
from nbformat.v4 import new_markdown_cell as text
from nbformat.v4 import new_output
from sheets import contents, page, save

from puzzlelib import Exercise, check, progress
from puzzlelib.checking.feedback import Feedback
from puzzlelib.course import submissions
from puzzlelib.course.cli import main
from puzzlelib.course.editions import derive
from puzzlelib.course.masters import read_master
from puzzlelib.course.overwriting import stamp
from puzzlelib.course.results import CHECK, ENDS_TASK, results, sections

MASTERS = Path(__file__).parents[1] / "notebooks" / "loesungen"
PASSED, OPEN = "✔ Richtig!", "✎ Diese Aufgabe ist noch nicht bearbeitet."
FAILED = Feedback("failed", "Noch nicht richtig bei n = 2.", "Turm steht falsch")


def checked(name, result, **cell):
    data = {"text/plain": result} if isinstance(result, str) else result._repr_mimebundle_()
    return code(f'check("{name}", f)', outputs=[new_output("display_data", data)], **cell)


def chapter(path, result, heading="2.2: Turm", name="hanoi"):
    return save(path, text(f"### Aufgabe {heading}"), checked(name, result))


def table(folder, tmp_path):
    target = tmp_path / "stand.csv"
    assert main(["progress", str(folder), "--csv", str(target)]) == 0
    assert target.read_bytes().startswith(b"\xef\xbb\xbf")
    with target.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=";"))
    target.unlink()
    return {name: states for name, *states in rows}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    "place",
    [
        "{name}/02_hanoi (1).ipynb",
        "Abgaben/{name}/mein_kurs/x.ipynb",
        "{name}_{number}_assignsubmission_file/02_hanoi.ipynb",
        "{name}_{number}_assignsubmission_file_02_hanoi.ipynb",
        "{name}.ipynb",
    ],
)
def test_each_layout_gives_the_same_table(tmp_path, capsys, place, packed):
    folder = tmp_path / "klasse"
    results = {"Zoë": PASSED, "Özlem Ak": FAILED, "Ben": FAILED, "Pia": OPEN}
    for number, (name, result) in enumerate(results.items()):
        path = chapter(folder / place.format(name=name, number=number), result)
        chapter(path.parent / ".ipynb_checkpoints" / path.name, PASSED)
        chapter(path.parent / "loesungen" / path.name, PASSED)
    source = shutil.make_archive(folder, "zip", folder) if packed else folder
    assert list(table(source, tmp_path).items()) == [
        ("Name", ["Aufgabe 2.2 Turm"]),
        ("Ben", ["nicht bestanden"]),
        ("Özlem Ak", ["nicht bestanden"]),
        ("Pia", ["nicht bearbeitet"]),
        ("Zoë", ["bestanden"]),
    ]
    shown = capsys.readouterr().out
    assert "2× Turm steht falsch" in shown and "keine Grundlage für Noten" in shown


def test_real_feedback_is_read_and_no_code_is_run(tmp_path, capsys):
    def endless(n):
        return n + endless(n - 1)

    for name, function in ("A", endless), ("B", endless), ("C", lambda n: ...), ("D", None):
        cell = checked("sum_to", check("sum_to", function))
        save(tmp_path / f"k/{name}/1.ipynb", code(f"open({str(tmp_path / 'ran')!r}, 'w')"), cell)
    rows = table(tmp_path / "k", tmp_path)
    assert rows["A"] == rows["B"] == ["nicht bestanden"] and rows["D"] == ["nicht bearbeitet"]
    assert "2× " in capsys.readouterr().out and not (tmp_path / "ran").exists()


def test_one_number_in_two_editions_is_two_exercises(tmp_path):
    chapter(tmp_path / "k/Alt/2.ipynb", PASSED)
    chapter(tmp_path / "k/Neu/2.ipynb", FAILED, "2.2: Zwei Scheiben", "two")
    chapter(tmp_path / "k/Neu/10.ipynb", PASSED, "10.1: Sudoku", "sudoku")
    assert table(tmp_path / "k", tmp_path) == {
        "Name": ["Aufgabe 2.2 Turm", "Aufgabe 2.2* Zwei Scheiben", "Aufgabe 10.1 Sudoku"],
        "Alt": ["bestanden", "nicht abgegeben", "nicht abgegeben"],
        "Neu": ["nicht abgegeben", "nicht bestanden", "bestanden"],
    }


def test_a_learners_own_folder_with_copies_and_moved_checks(tmp_path):
    cells = [text("### Aufgabe 1.1: A"), checked("a", FAILED, id="zelle-2")]
    cells += [text("### Aufgabe 1.2: B"), checked("b", PASSED), checked("c", OPEN)]
    save(tmp_path / "mein_kurs/01.ipynb", *cells)
    save(tmp_path / "mein_kurs/01-Copy1.ipynb", *cells, checked("a", PASSED))
    chapter(tmp_path / "mein_kurs/02.ipynb", OPEN)
    chapter(tmp_path / "mein_kurs/02_neu.ipynb", PASSED)
    rows = table(tmp_path / "mein_kurs", tmp_path)
    assert list(rows) == ["Name", "mein_kurs"]
    assert rows["mein_kurs"] == ["bestanden", "teilweise bearbeitet", "bestanden"]


def test_faulty_starting_code_is_no_attempt(tmp_path):
    cells = [text("### Aufgabe 1.3: Fehler"), code("f = 1"), checked("a", FAILED)]
    stamp(notebook := nbformat.v4.new_notebook(cells=cells))
    save(tmp_path / "k/A/1.ipynb", *cells, **notebook.metadata)
    save(tmp_path / "k/B/1.ipynb", cells[0], code("f = 2"), cells[2], **notebook.metadata)
    rows = table(tmp_path / "k", tmp_path)
    assert (rows["A"], rows["B"]) == (["nicht bearbeitet"], ["nicht bestanden"])


def test_code_that_was_never_checked_is_begun(tmp_path):
    cells = [text("### Aufgabe 1: A"), code("f = ..."), checked("a", OPEN)]
    stamp(notebook := nbformat.v4.new_notebook(cells=cells))
    save(tmp_path / "k/A/1.ipynb", *cells, **notebook.metadata)
    save(tmp_path / "k/B/1.ipynb", cells[0], code("f = 2"), cells[2], **notebook.metadata)
    rows = table(tmp_path / "k", tmp_path)
    assert (rows["A"], rows["B"]) == (["nicht bearbeitet"], ["teilweise bearbeitet"])


def test_bold_headings_and_exercises_written_into_the_check_stay_apart(tmp_path):
    inline = [checked("", PASSED), checked("", FAILED)]
    for name, cell in zip("cd", inline, strict=True):
        cell.source = f"check(Exercise('{name}', [(1, 2)]), f)"
    first = text("## Aufgabe 4a) Eins"), checked("a", PASSED)
    second = text("**Aufgabe 4b: Zwei** Schreibe b."), checked("b", FAILED)
    save(tmp_path / "k/A/1.ipynb", *first, *second, text("### Zusatz"), *inline)
    assert table(tmp_path / "k", tmp_path) == {
        "Name": ["Aufgabe 4a Eins", "Aufgabe 4b Zwei", "Aufgabe c", "Aufgabe d"],
        "A": ["bestanden", "nicht bestanden"] * 2,
    }


def test_namesakes_and_classes_stay_apart(tmp_path):
    for place in "10a/Ben", "10a/Pia", "10b/Ben", "10b/Jo":
        chapter(tmp_path / f"k/{place}/2.ipynb", PASSED)
    with zipfile.ZipFile(tmp_path / "k/moodle.zip", "w") as archive:
        for number in 1, 2:
            packed = shutil.make_archive(tmp_path / "ben", "zip", tmp_path / "k/10a/Ben")
            archive.write(packed, f"Al_{number}_assignsubmission_file/kurs.zip")
    names = ["'10a/Ben", "'10a/Pia", "'10b/Ben", "'10b/Jo", "Al (1)", "Al (2)"]
    assert list(table(tmp_path / "k", tmp_path))[1:] == names


def test_a_learner_who_hands_in_something_else_keeps_a_row(tmp_path, capsys):
    chapter(tmp_path / "k/Al_1_assignsubmission_file/2.ipynb", PASSED)
    (tmp_path / "k/Bo_2_assignsubmission_file_blatt.docx").touch()
    assert table(tmp_path / "k", tmp_path)["Bo"] == ["nicht abgegeben"]
    assert "blatt.docx“ ist kein Notebook" in capsys.readouterr().out


def test_bad_files_are_named_and_skipped(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_MEGABYTES", 1)
    chapter(tmp_path / "k/A/gut.ipynb", PASSED)
    bad = {"leer.ipynb": "", "liste.ipynb": "[1]", "tief.ipynb": "[" * 99_999, "a.zip": "PK"}
    bad |= {"gross.ipynb": '{"cells": []}' + " " * 10**6, "zelle.ipynb": '{"cells": [1]}'}
    (tmp_path / "k/B").mkdir()
    for name, content in bad.items():
        (tmp_path / "k/B" / name).write_text(content)
    rows, shown = table(tmp_path / "k", tmp_path), capsys.readouterr().out
    assert (rows["A"], rows["B"]) == (["bestanden"], ["nicht abgegeben"])
    assert all(f"Nicht abgegeben (B): „B/{name}“" in shown for name in bad)


def test_names_stay_text_and_nothing_is_overwritten(tmp_path, capsys):
    for name in "=1+1", "A; & B":
        chapter(
            tmp_path / f"k/{name}/2.ipynb", Feedback("failed", "", "<i>x</i>"), "2.2: <i>Turm</i>"
        )
    assert list(table(tmp_path / "k", tmp_path))[1:] == ["'=1+1", "A; & B"]
    arguments = ["progress", str(tmp_path / "k"), "--html", str(tmp_path / "stand.html")]
    assert main(arguments) == 0
    html = page(tmp_path / "stand.html")
    assert [name.string for name in html.select("th[scope]")] == ["=1+1", "A; & B"]
    assert not html.i and "2× <i>x</i>" in html.get_text()
    before = contents(tmp_path)
    assert main([*arguments, "--csv", str(tmp_path / "neu.csv")]) == 1
    assert "gibt es schon" in capsys.readouterr().err and contents(tmp_path) == before


ILIAS = "Blatt {}/Abgaben/{}".format
# Files ("path=task", or a path for anything else), then the rows with their passed tasks, then
# what the notes must say.
LAYOUTS = {
    "ILIAS": (
        [ILIAS(1, "A/x=1"), ILIAS(1, "B/x=1"), ILIAS(2, "A/y=2"), ILIAS(2, "C/"), "Blatt 1/1.xlsx"],
        {"A": "12", "B": "1", "C": ""},
        ["1.xlsx“ ist kein Notebook", "Nicht abgegeben (C)", "Als Person zählt jeder Ordner"],
    ),
    "ILIAS, one chapter twice": (
        [ILIAS(1, "A/x=1"), ILIAS(1, "B/x=1"), ILIAS(2, "A/x=1")],
        {"A": "1", "B": "1"},
        ["(A) zähle ich „Blatt 1/Abgaben/A/x.ipynb“, „Blatt 2/Abgaben/A/x.ipynb“"],
    ),
    "a folder a sheet": (
        ["W1/A/x=1", "W1/B/x=1", "W1/C/x.pdf", "W2/A/x=2", "W2/C/x=3"],
        {"W1/A": "1", "W1/B": "1", "W1/C": "", "W2": "23"},
        ["Als eine Person (W2) zähle ich „W2/A/x.ipynb“, „W2/C/x.ipynb“"],
    ),
    "a folder beside a file": (["Anna/x=1", "ben=2"], {"Anna": "1", "ben": "2"}, []),
    "own folders called as in ILIAS": (
        ["A/Abgaben/x=1", "B/Abgaben/x=1"],
        {"A": "1", "B": "1"},
        [],
    ),
    "a file of nobody's": (
        ["A/x=1", "B/x.pdf", "02_hanoi=1"],
        {"A": "1", "B": "", "k": "1"},
        ["Als eine Person (k) zähle ich „02_hanoi.ipynb“"],
    ),
    "latecomers": (
        ["A/x=1", "spät/ben=1", "spät/pia=1"],
        {"A": "1", "spät": "1"},
        ["(spät) zähle ich „spät/ben.ipynb“, „spät/pia.ipynb“"],
    ),
    "two downloads": (
        ["02_hanoi=1", "02_hanoi (1)=1"],
        {"k": "1"},
        ["„02_hanoi (1).ipynb“, „02_hanoi.ipynb“. Stimmt das nicht, gib jeder Person"],
    ),
    "loose and different": (["anna=1", "ben=2"], {"k": "12"}, ["„anna.ipynb“, „ben.ipynb“"]),
    "versions": (
        ["A/02_x=1", "A/abgabe=1", "B/kurs/x=1", "B/kurs_alt/x=1"],
        {"A": "1", "B/kurs": "1", "B/kurs_alt": "1"},
        ["Als eine Person (A)"],
    ),
    "no notebook": (
        ["A/x=1", "A/bild.png", "B/x.pdf", "C/x.7z", "D/", "E/loesungen/x=1", "f.docx"],
        {"A": "1", "B": "", "C": "", "D": "", "E": ""},
        ["(B): „B/x.pdf“ ist kein", "7z“ musst du erst", "„D/“ ist leer", "benenne ihn um"]
        + ["„A/bild.png“", "„f.docx“"],
    ),
    "own solutions": (["A/meine_loesungen/x=1", "B/x=2"], {"A": "1", "B": "2"}, []),
    "Moodle's default team": (
        ["Standardgruppe_assignsubmission_file/x=1", "Rot_7_assignsubmission_file/x=1"],
        {"Rot": "1", "Standardgruppe": "1"},
        [],
    ),
}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(("files", "rows", "said"), LAYOUTS.values(), ids=LAYOUTS)
def test_every_hand_in_is_accounted_for(tmp_path, capsys, files, rows, said, packed):
    folder = tmp_path / "k"
    for place, _, task in (file.partition("=") for file in files):
        (folder / (place + "x")).parent.mkdir(parents=True, exist_ok=True)
        if task:
            chapter(folder / f"{place}.ipynb", PASSED, task)
        else:
            (folder / place).touch()
    found = table(shutil.make_archive(folder, "zip", folder) if packed else folder, tmp_path)
    tasks = [heading[-1] for heading in found.pop("Name")]
    passed = {name: compress(tasks, map("bestanden".__eq__, row)) for name, row in found.items()}
    assert {name: "".join(own) for name, own in passed.items()} == rows
    shown = capsys.readouterr().out
    assert [words for words in said if words not in shown] == []
    assert ("Person" in shown) == any("Person" in words or ".ipynb“" in words for words in said)


@pytest.mark.parametrize("master", sorted(MASTERS.glob("[0-9]*.ipynb")), ids=lambda path: path.stem)
def test_checks_belong_to_the_same_tasks_in_every_edition(master):
    def tasks(cells):
        return [(h, c.id) for h, c in sections(cells) if c.cell_type == "code" and h.number]

    course, worksheet = (derive(read_master(master), kind) for kind in ("course", "worksheet"))
    for cell in worksheet.cells:  # as earlier releases exported it
        cell.metadata.pop(ENDS_TASK, None)
    checks = {cell.id for cell in course.cells if CHECK.search(cell.source)}
    assert [t for t in tasks(course.cells) if t[1] in checks] == [
        t for t in tasks(worksheet.cells) if t[1] in checks
    ]
    assert not any("\\" in heading.title for heading, _ in tasks(course.cells))


HELPER, DOUBLE = "def two():\n    return 2", "def double(n):\n    return two() * n"
CHECKS = 'check("double", double)', 'answer = 5\ncheck(Exercise("five", [(5,)]), answer)'


@pytest.mark.parametrize(
    ("old", "new", "statuses"),
    [
        ("* n", "* n  # zweimal\n\n", "passed passed"),
        ("(n):", '( n ):\n    """Verdoppelt."""', "passed passed"),
        ("* n", "* n\n%time double(3)", "passed passed"),
        ("* n", "+ n", "changed passed"),
        ("* n", "* (n", "changed passed"),
        ("return 2", "return 3", "changed passed"),
        ("answer = 5\nc", "answer = 6\nc", "passed changed"),
    ],
)
def test_code_that_changed_after_its_check_is_marked(old, new, statuses):
    cells, names = [], {"__name__": "__main__", "check": check, "Exercise": Exercise}
    for number, source in enumerate([HELPER, DOUBLE, "answer = 5", *CHECKS]):
        linecache.cache[f"<{number}>"] = 0, None, source.splitlines(keepends=True), ""
        program = re.sub("(?m)^check", "shown = check", source)
        exec(compile(program, f"<{number}>", "exec"), names)
        cells.append(code(source.replace(old, new)))
        if source in CHECKS:
            cells[-1].outputs = checked("", names["shown"]).outputs
    assert [verdict.status for verdict in results({"cells": cells}).values()] == statuses.split()


def test_learners_see_their_standing_and_where_to_go_on(tmp_path, monkeypatch):
    cells = [text("# 7 · <Suche>"), text("### Aufgabe 7.1: Eins"), checked("a", PASSED)]
    cells += [text("<details><summary>Tipp 1</summary></details>"), checked("guess", FAILED)]
    cells += [text("### Aufgabe 7.2: Dein A\\*", id="hier"), checked("b", FAILED)]
    save(tmp_path / "07 #1.ipynb", *cells, text("### Aufgabe 7.3: Drei"), checked("c", OPEN))
    save(tmp_path / "glossar.ipynb", text("# Glossar"))
    (tmp_path / "kaputt.ipynb").write_text("{")
    monkeypatch.chdir(tmp_path)
    html = BeautifulSoup(progress()._repr_html_(), "html.parser")
    shown = " ".join(html.get_text(" ").split())
    assert "7 · <Suche> 1 von 3 bestanden Weiter mit Aufgabe 7.2 Dein A* ✔ 7.1 ✘ 7.2 7.3" in shown
    assert html.a["href"] == "07%20%231.ipynb#cell-id=hier"
    assert "„kaputt.ipynb“" in shown and "gespeichert" in shown and "Glossar" not in shown


@pytest.mark.parametrize(
    ("number", "message"), [(errno.EPIPE, ""), (errno.ENOSPC, "Fehler: Das Laufwerk ist voll.\n")]
)
def test_output_that_cannot_be_written_blames_no_file(tmp_path, capsys, number, message):
    chapter(tmp_path / "k/A/2.ipynb", PASSED)
    with redirect_stdout(Mock(["write", "flush"], write=Mock(side_effect=OSError(number, "")))):
        assert main(["progress", str(tmp_path / "k"), "--csv", str(tmp_path / "a.csv")]) == 1
    assert capsys.readouterr().err == message and (tmp_path / "a.csv").exists()
