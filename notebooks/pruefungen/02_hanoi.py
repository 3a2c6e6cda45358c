from puzzlelib import Exercise, Hanoi, Question

from .judges import count, frozen, repeated_call, wrong_form


def refereed(attempt):
    """The pegs have judged every move and the final position before a judge is asked."""


def explain_tower(attempt):
    source, helper, target = attempt.after[-3:]
    tower = list(attempt.arguments[0].start[0])
    if attempt.error:
        return None
    if (source, helper, target) == (tower, [], []) and len(attempt.visits) == 1:
        return "keine Scheibe bewegt", "Keine Scheibe hat sich bewegt."
    if (source, helper, target) == ([], tower, []):
        return "Turm auf dem Hilfsstab", "Der ganze Turm ist auf dem Hilfsstab gelandet."
    if (source, helper, target) == ([], tower[1:], tower[:1]):
        return "kleinerer Turm wartet noch", "Der kleinere Turm wartet noch auf dem Hilfsstab."
    return None


def judge_moves(attempt):
    (n, *names), moves = attempt.arguments, frozen(attempt.result)
    if not isinstance(moves, tuple):
        return wrong_form(attempt, "eine Liste von Zügen")
    puzzle = Hanoi(n)
    pegs = dict(zip(names, map(list, puzzle.start), strict=True))
    attempt.show(puzzle, puzzle.start)
    for number, move in enumerate(moves, 1):
        if not (isinstance(move, tuple) and len(move) == 2 and all(p in names for p in move)):
            entry = attempt.text(list(attempt.result)[number - 1])
            text = f"Eintrag {number} ist {entry}; ein Zug ist ein Paar wie {tuple(names[::2])}."
            return "falsche Form", text
        source, target = map(pegs.get, move)
        if not source:
            return "zieht von leerem Stab", f"Zug {number}, {move}: {move[0]!r} ist leer."
        if source is target:
            return "unerlaubter Zug", f"Zug {number}, {move}, bewegt keine Scheibe."
        target.append(source.pop())
        attempt.show(puzzle, list(pegs.values()))
        if target[-1] != min(target):
            text = f"Zug {number}, {move}, legt eine Scheibe auf eine kleinere."
            return "Scheibe auf kleinerer", text
    if len(pegs[names[2]]) < n:
        made = count(len(moves), "Zug", "Zügen")
        text = f"Nach {made} steht der Turm nicht auf {names[2]!r} (im Bild: Ziel)."
        return "Turm nicht auf dem Ziel", text
    return None


def announce(n, source, helper, target, indent):
    print(f"{indent}Aufruf mit n = {n}: von {source} nach {target}")
    if n:
        announce(n - 1, source, target, helper, indent + "    ")
        print(f"{indent}ZUG: D{n} von {source} nach {target}")
        announce(n - 1, helper, source, target, indent + "    ")


def judge_may_move(attempt):
    if attempt.compare() or attempt.after == attempt.arguments:
        return attempt.compare()
    return "verändert das Argument", "Die Antwort stimmt, aber die Stäbe sind danach verändert."


def judge_years(attempt):
    years = attempt.result
    if not isinstance(years, int | float):
        return "falsche Form", "Antworte mit einer Zahl, etwa 5000 oder 10**6."
    if attempt.expected / 10 <= years <= attempt.expected * 10:
        return None
    if years < 100:
        return "schätzt zu kurz", "Es dauert viel länger. Eine Potenz ist in Python **, nicht ^."
    hint = "2**10 ist etwa 1000, und ein Jahr hat gut 3 * 10**7 Sekunden."
    if years < attempt.expected:
        return "schätzt zu kurz", f"Es dauert länger. {hint}"
    return "schätzt zu lang", f"Es dauert nicht so lange. {hint}"


PEGS = [([1], [2]), ([2], [1]), ([3, 1], [2]), ([2], [3, 1]), ([1], []), ([], [1]), ([], [])]
# fmt: off
CHECKS = [
    Exercise("hanoi", map(Hanoi, range(1, 8)), judge=refereed, explain=explain_tower),
    Exercise("hanoi_three", [Hanoi(3)], judge=refereed, explain=explain_tower),
    Exercise("hanoi_announce", [(n, "A", "B", "C", "") for n in range(5)], reference=announce),
    Exercise("hanoi_may_move", PEGS, judge=judge_may_move,
             reference=lambda source, target: bool(source) and min(source + target) in source),
    Exercise("hanoi_moves", [*[(n, "A", "B", "C") for n in range(1, 6)], (3, "C", "A", "B")],
             reference=lambda *_: [], judge=judge_moves),
    Exercise("hanoi_count", [0, 1, 2, 3, 4, 10, 64], reference=lambda n: 2**n - 1,
             explain=repeated_call),
    Exercise("hanoi_disc", [*range(1, 17), 96, 1024, 2**40 + 2**20],
             reference=lambda move: (move & -move).bit_length()),
    Exercise("hanoi_years", [()], reference=lambda: 584_542_046_090, judge=judge_years),
    Question("hanoi_first_move", "Ziel",
             hint='Antworte mit "Ziel" oder "Hilfsstab", in Anführungszeichen.',
             wrong={"Hilfsstab": "Beginne bei der größten Scheibe: Wohin will D5, wohin dann D4?"}),
    Question("hanoi_stack_table",
             [(1, [3, 2, 1]), (2, [3, 2]), (3, [3, 2, 1]), (4, [3]), (5, [3, 2, 1]), (6, [3, 2])],
             hint="Zuerst steht der unterste Aufruf, zuletzt der, der gerade zieht."),
    Question("hanoi_busy_disc", 16,
             hint="D6 zieht einmal, jede kleinere Scheibe doppelt so oft wie die nächstgrößere.",
             wrong={32: "So oft zieht D1.", 63: "So viele Züge sind es insgesamt."}),
    Question("hanoi_positions", 243,
             hint="Ein Graph besteht aus drei Kopien des nächstkleineren. Beginne bei n = 1.",
             wrong={32: "So viele Stellungen liegen allein auf der kürzesten Lösung."}),
    Question("hanoi_wrong_start", 8,
             hint="Zähle die Kanten, nicht die Knoten, und den falschen Zug mit.",
             wrong={9: "Muss D1 wirklich erst zur Quelle zurück?"}),
    # For notebooks of earlier editions:
    Question("hanoi_stack", [3, 2], hint="Oben auf dem Stapel liegt der Aufruf, der gerade zieht.",
             wrong={(2,): "Der erste Aufruf hat gezogen, aber fertig ist er noch nicht.",
                    (2, 3): "Nenne zuerst den untersten Aufruf, der zuerst begonnen hat."}),
]
