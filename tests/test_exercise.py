"""A teacher's own exercise."""

import copy

import numpy
import pytest
from IPython.lib.pretty import pretty
from solutions import run

from puzzlelib import Exercise, Graph, Maze, Question, check
from puzzlelib.checking.vetting import misspelling

LISTS = [([2, 1],), ([3, 1, 2],)]


def countdown(n):
    for number in range(n, 0, -1):
        print(number)


@pytest.mark.parametrize("written_out", [False, True])
def test_references_that_work_in_place_or_print(written_out):
    sorting = Exercise("sort", LISTS, reference=list.sort)
    printing = Exercise("countdown", [1, 3], reference=countdown)
    if written_out:
        sorting, printing = eval(repr(sorting)), eval(repr(printing))
    assert check(sorting, lambda items: items.sort())
    assert "Erhalten: [2, 1]" in check(sorting, lambda items: len(items)).message
    assert "ihr Argument ändert" in check(sorting, lambda items: sorted(items)).message
    assert check(printing, lambda n: print(*range(n, 0, -1), sep=" \n"))
    assert "In Zeile 2" in check(printing, lambda n: print(n)).message


def silent_judge(attempt):
    if attempt.result != 1:
        print("falsch")


@pytest.mark.parametrize(
    "options",
    [
        {"reference": lambda n: None},
        {"judge": lambda attempt: None},
        {"judge": lambda attempt: attempt.result == 1},
        {"judge": silent_judge},
    ],
)
def test_an_exercise_that_nothing_fails_is_refused(options):
    with pytest.raises(ValueError, match="jede Antwort"):
        Exercise("leer", [1, 2], **options)


def test_a_lenient_judge_is_not_refused():
    exercise = Exercise("no_13", [1], judge=lambda attempt: attempt.result == 13 and "Nicht 13.")
    assert check(exercise, lambda n: 12) and not check(exercise, lambda n: 13)


def test_recursion_can_be_demanded():
    exercise, memo = Exercise("sum", [(0, 0), (3, 6)], recursive=True), {0: 0}

    def total(n):
        if n not in memo:
            memo[n] = n + total(n - 1)
        return memo[n]

    assert check(exercise, total) and check(exercise, total)
    assert "Rekursion" in check(exercise, lambda n: sum(range(n + 1))).message


def test_seconds_bound_each_case():
    def slow(n):
        for _ in range(500_000):
            n = +n
        return n

    assert check(Exercise("slow", [(1, 1)], seconds=20), slow)
    assert "angehalten" in check(Exercise("slow", [(1, 1)], seconds=0.005), slow).message
    with pytest.raises(ValueError, match="seconds"):
        Exercise("slow", [(1, 1)], seconds=0)


def test_a_single_value_is_checked_without_giving_it_away():
    question = Exercise("calls", [(177,)])
    assert check(question, 177) and check(question, " 177 ")
    assert "noch nicht bearbeitet" in check(question, ...).message
    assert check(Exercise("many", [(3520,)]), "3 520")
    assert check(Exercise("row", [([7, "A"],)]), "7 a")
    assert "177" not in check(question, 89).message


def test_leftovers_are_blamed_only_if_they_are_the_cause():
    exercise = Exercise("numbers", [(1, [0]), (2, [0, 1])])

    def collecting(n, found=[]):  # noqa: B006
        found.extend(range(n))
        return list(found)

    def constant(n, steps=[1, 2]):  # noqa: B006
        return [0] * len(steps)

    assert "In found stehen noch Reste" in check(exercise, collecting).message
    assert collecting.__defaults__ == ([0, 0, 1],)
    assert "Reste" not in check(exercise, constant).message


def test_a_parameter_is_called_unused_only_if_the_source_shows_it():
    exercise = Exercise("e", [(1, 2)])
    assert "Parameters n" in check(exercise, run("def f(n): return 1")[0]["f"]).message
    assert "Parameters n" not in check(exercise, eval("lambda n: n")).message


def test_a_failure_shows_bounded_output():
    def chatty(n):
        print(*range(50_000), sep="\n")
        return ["x" * 10_000] * 10_000

    message = check(Exercise("quiet", [(1, 1)]), chatty).message
    assert "Deine Ausgabe:\n0\n1\n" in message
    assert len(message) < 1_000


def test_a_learner_may_copy_a_peg():
    def hanoi(n, source, helper, target):
        if n:
            assert type(copy.deepcopy(source)) is list
            hanoi(n - 1, source, target, helper)
            target.append(source.pop())
            hanoi(n - 1, helper, source, target)

    assert check("hanoi", hanoi)


TABLE = [(0, 9, "a"), (0, 3, "b"), (2, -1, "c")]


@pytest.mark.parametrize(
    "answer, given, verdict",
    [
        (-1, "−1", "✔"),
        ([3, -1], "3 −1", "✔"),
        ([3, -1], "[3, −1]", "✔"),
        ([3, -1], (3, "–1"), "✔"),
        (2.5, "2,5", "✔"),
        (1000, "1,000", "✘"),
        (False, " Nein ", "✔"),
        (["B", "C"], "[b, c]", "✔"),
        (None, None, "✔"),
        (numpy.arange(2), range(2), "✔"),
        (7, "{[", "✘"),
        (7, "{[]: 1}", "✘"),
        (7, ..., "✎"),
        ([1, 2], [..., ...], "✎"),
        ([1, 2], [1, ...], "✎"),
        ({"a": 1}, {"a": ...}, "✎"),
        (TABLE, "0 9 a\n0 3 b\n2 −1 c", "✔"),
        (TABLE, [list(row) for row in TABLE], "✔"),
        (TABLE, [TABLE[0], (0, ..., ...), ...], "✎"),
        (TABLE, [TABLE[0], (0, 4, "b"), ...], "✘ 2. Eintrag deiner Liste: (0, 4, 'b')"),
        (TABLE, [TABLE[0], TABLE[2], TABLE[1]], "✘ 2. Eintrag"),
        (TABLE, TABLE[:2], "✘ 3. Eintrag fehlt"),
        (TABLE, [*TABLE, TABLE[0]], "✘ zu lang"),
    ],
)
def test_a_question_reads_answers_as_people_type_them(answer, given, verdict):
    question = Question("q", answer)
    for asked in question, Question("q", _sealed=question._seal()):
        feedback = repr(check(asked, given))
        assert feedback[0] == verdict[0] and verdict[2:] in feedback


def test_a_question_names_a_typical_mistake_and_never_its_answer():
    question = Question("q", [4711, 3], hint="Zähle nach.", wrong={(3, 4711): "Andersherum."})
    assert check(question, [3, 4711]).message.endswith("\nAndersherum.")
    assert check(question, "3 4711")._diagnosis == check(question, [3, 4711])._diagnosis
    shown = [repr(question), pretty(question), question._seal(), check(question, lambda: 1).message]
    shown += check(question, [1, 3])._repr_mimebundle_().values()
    assert "Zähle nach." in shown[-1] and not any("4711" in text for text in shown)
    assert check(Question("q", 4, wrong={2 + 2: "Addiert statt multipliziert."}), 4)


def test_like_keeps_judge_and_board_and_leaves_the_original_alone():
    maze = Maze.parse(["S..", ".#.", "..Z"])
    other = Exercise.like("find_way", cases=[maze])
    for way in [(0, 1), (0, 2), (1, 2)], [(1, 0), (2, 0), (2, 1)]:
        assert check(other, lambda maze, way=way: [maze.start, *way, maze.goal])
    assert "Wand" in check(other, lambda maze: [(0, 0), (0, 1), (1, 1)]).message

    def squares(n):
        return sum(k * k for k in range(n + 1))

    changed = Exercise.like("sum_to", reference=squares)
    assert check(changed, squares) and not check("sum_to", squares)
    assert check(Exercise.like("sum_to", _sealed=changed._seal()), squares)
    assert check(Exercise.like("all_queens", cases=[1]), lambda n: [[0]])


@pytest.mark.parametrize(
    "make, words",
    [
        (lambda: Exercise.like("sum_too"), '"sum_to"'),
        (lambda: Exercise.like("echo"), "Question"),
        (lambda: Exercise.like("sum_to", case=[1]), "keine Angabe case"),
        (lambda: Exercise("e", [(1, 1)], forbid=[sorted]), "Namen als Text"),
        (lambda: Exercise("e", [(1, 1)], forbid=["max", "for"]), "for ist .*recursive=True"),
        (lambda: Exercise.like("double_factorial", cases=[(4, 8)]), r"Fall \(4, 8\).*etwa 0"),
        (lambda: Exercise.like("distances", cases=[["S.Z"]]), "nur die Argumente, etwa Maze"),
        (lambda: Exercise.like("shortest_way", reference=lambda m: [m.goal, m.start]), "rückwärts"),
        (lambda: check("largest", max), "als Variable"),
        (lambda: Exercise("e", [(1, 1)], optional=1), "optional"),
        (lambda: Question("q"), "der richtige Wert"),
        (lambda: Question("q", 1, wrong=[2, 3]), "wrong"),
        (lambda: Question("q", object())._seal(), "Zahlen"),
        (lambda: check(len, "sum_to"), "zuerst steht ihr Name"),
    ],
)
def test_bad_input_is_refused_in_one_sentence(make, words):
    with pytest.raises(ValueError, match=words):
        make()


def test_a_sealed_exercise_keeps_the_cases_that_it_was_solved_for():
    options = {"judge": lambda attempt: attempt.compare(any_order=True)}
    seal = Exercise("e", [3], reference=lambda n: list(range(n)), **options)._seal()
    sheet = Exercise("e", [5], _sealed=seal, **options)
    assert check(sheet, lambda n: set(range(n))) and not check(sheet, lambda n: [n])


@pytest.mark.parametrize(
    "source, words",
    [
        ("def f(xs): return sorted(xs)", "in f, Zeile 1"),
        ("def f(xs):\n xs.sort()\n return xs", "sort ist in dieser Aufgabe nicht erlaubt"),
        ("def g(xs): return [sorted(x) for x in [xs]][0]\ndef f(xs): return g(xs)", "Zeile 1"),
        ("class A:\n def m(self, xs): return sorted(xs)\ndef f(xs): return A().m(xs)", "in m,"),
        ("f = sorted", "sorted"),
        ("def sort(xs): return [min(xs), max(xs)]\ndef f(xs): return sort(xs)", "Richtig"),
        ("def f(xs):\n sorted = [min(xs), max(xs)]  # sort\n return sorted", "Richtig"),
    ],
)
def test_forbidden_names(source, words):
    exercise = Exercise("e", [([2, 1], [1, 2])], forbid=["sorted", "sort"])
    feedback = check(exercise, run(source)[0]["f"])
    assert words in feedback.message and feedback.passed == (words == "Richtig")


def test_a_displayed_exercise_shows_its_cases():
    assert "\n  100 → 5050" in pretty(Exercise.like("sum_to"))
    assert "[2, 1] → ([1, 2],)" in pretty(Exercise("sort", LISTS, reference=list.sort))
    assert "\n    S.Z" in pretty(Exercise.like("distances"))
    assert pretty(Exercise.like("merge_sort")).endswith("Rekursion.\nNicht erlaubt: sorted, sort")
    assert "177" not in pretty(Exercise("calls", [(177,)]))


@pytest.mark.parametrize("role", ["judge", "explain"])
def test_a_crashing_judge_is_a_broken_check(role):
    judge = run("def mine(attempt):\n    return attempt.reslut and 'Nein.'")[0]["mine"]
    exercise = Exercise("e", [1], reference=abs, **{role: judge})
    feedback = check(exercise, lambda n: 2)
    assert not feedback and "Zeile 2: return attempt.reslut" in feedback.message
    assert 'data-diagnosis="check-broken"' in feedback._repr_mimebundle_()["text/html"]
    assert "reslut" in str(misspelling(exercise._cases, judge))
    assert misspelling(exercise._cases, lambda a: a.result < 1 and "Zu klein.") is None


def test_labels_are_given_or_general_and_never_made_from_the_sentence():
    def label(verdict):
        exercise = Exercise("e", [1], judge=lambda attempt: verdict)
        return check(exercise, lambda n: [n, "x"] * 9)._repr_mimebundle_()["text/html"]

    assert 'data-diagnosis="kein Teiler"' in label(("kein Teiler", "7 teilt 9 nicht."))
    assert 'data-diagnosis="falsches Ergebnis"' in label("7 teilt 9 nicht.")


def test_a_judge_sees_the_calls_the_visits_and_the_error():
    def walk(graph, node):
        for other in graph.neighbours(node):
            walk(graph, other)
        return 1 / (node - 2)

    seen = []
    graph = Graph([[1, 2], [], []], 0, 2)
    check(Exercise("e", [(graph, 0, 1)], explain=seen.append), walk)
    assert [(call.arguments["node"], call.depth) for call in seen[0].trace] == [
        (0, 1),
        (1, 2),
        (2, 2),
    ]
    assert seen[0].visits == [0, 1, 2] and isinstance(seen[0].error, ZeroDivisionError)


NODE = "class Node:\n def __init__(self, value, next=None): self.value, self.next = value, next\n"


@pytest.mark.parametrize(
    "body, passes",
    [
        ("last.next = Node(3); return head", True),
        ("return Node(1, Node(2, Node(3)))", True),
        ("last.next = head; return head", False),
        ("head.next = Node(3); return head", False),
    ],
)
def test_linked_cases_are_fresh_and_count_by_their_data(body, passes):
    Node = run(NODE)[0]["Node"]
    head = Node(1, Node(2))
    exercise = Exercise("append", [(head, head.next, Node(1, Node(2, Node(3))))])
    function = run(f"{NODE}def f(head, last): {body}")[0]["f"]
    assert [check(exercise, function).passed for _ in range(2)] == [passes, passes]
    assert head.next.next is None
    assert passes or "bei f(Node(1, Node(2)), Node(2))" in check(exercise, function).message


def test_a_wrong_indent_in_the_output_is_named_and_can_be_seen():
    exercise = Exercise("e", ["a"], reference=lambda text: print("   " + text))
    feedback = check(exercise, lambda text: print(text))
    shown = feedback._repr_mimebundle_()["text/html"]
    assert "anders eingerückt" in feedback.message and "&#x27; &nbsp; a&#x27;" in shown
