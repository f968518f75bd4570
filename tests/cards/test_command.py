import json
import subprocess
import sys
from pathlib import Path

import pytest
from cards.decks import regular_hands


def names():
    return sorted(path.name for path in Path().iterdir())


def test_one_command_prints_a_puzzle_and_its_file_reprints_it(damier):
    outputs = ("-o", "a.pdf", "-o", "a.json", "--key", "a-key.pdf")
    made = damier("cards", "new", "--message", "Sous le tapis", *outputs)
    assert (made.status, made.out) == (0, "")
    assert "seed" in made.err
    assert "long edge" in made.err
    again = damier("cards", "show", "a.json", "-o", "b.pdf", "--key", "b-key.pdf")
    assert again.status == 0
    for name in ("{}.pdf", "{}-key.pdf"):
        assert (
            Path(name.format("a")).read_bytes() == Path(name.format("b")).read_bytes()
        )


def test_a_pipe_carries_the_deck(damier):
    made = damier("cards", "new", "--message", "Clé")
    solved = damier("cards", "solve", "-", "--json", stdin=made.out)
    deck, result = json.loads(made.out), json.loads(solved.out)
    assert (solved.status, result["status"], result["solutions"]) == (0, "solved", 8)
    backs = [deck["cards"][index]["back"] for row in result["layout"] for index in row]
    assert "".join(backs) == "Clé·"


def test_the_terminal_shows_backs_only_once_solved(damier):
    words = ("cards", "new", "--message", "WXYZ")
    shown = damier(*words, terminal=True).out
    assert "#4" in shown
    assert "W" not in shown
    assert (
        "W"
        in damier("cards", "solve", "-", stdin=damier(*words).out, terminal=True).out
    )


def test_pictures_are_numbered_by_sheet_and_a_solution_is_one(damier):
    damier("cards", "new", "-o", "d.svg", "-o", "d.txt")
    damier("cards", "solve", "d.txt", "-o", "s.png", "-o", "s.txt")
    assert names() == ["d-1.svg", "d-2.svg", "d.txt", "s.png", "s.txt"]
    lines = Path("s.txt").read_text().splitlines()
    assert len(set(lines[1].split()) & set(lines[5].split())) == 1


def test_a_faulty_deck_exits_with_1_and_names_the_cards(damier):
    hands = regular_hands(4, 4)
    hands[5][0] = 99
    text = "\n".join(" ".join(map(str, hand)) for hand in hands)
    run = damier("cards", "solve", "-", "--lang", "fr", stdin=text)
    assert run.status == 1
    assert "les cartes 5 et 6" in run.err
    result = json.loads(damier("cards", "solve", "-", "--json", stdin=text).out)
    assert (result["layout"], result["faults"][0]["cards"]) == (None, [4, 5])
    assert damier("cards", "show", "-", "--key", "k.pdf", stdin=text).status == 2


@pytest.mark.parametrize(
    "words",
    [
        ["--key", "deck.pdf"],
        ["--key", "key.json"],
        ["--key", "nowhere/key.pdf"],
        ["-o", "a.svg", "--key", "a-1.svg", "-o", "a-1-1.svg", "--size", "2x2"],
        ["--message", "abc", "-o", "deck.txt"],
        ["--message", "abc", "--size", "1x2"],
        ["--offset", "1,2,3"],
        ["--pairs", "none.csv"],
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(damier, words):
    run = damier("cards", "new", "--seed", 1, "-o", "deck.pdf", *words)
    assert (run.status, run.err.count("\n"), names()) == (2, 1, [])


def test_an_input_is_not_overwritten(damier):
    Path("pairs.txt").write_text("a,b\n")
    run = damier("cards", "new", "--pairs", "pairs.txt", "-o", "pairs.txt")
    assert (run.status, Path("pairs.txt").read_text()) == (2, "a,b\n")


def test_making_and_solving_import_nothing_heavy():
    code = (
        "import sys; from damier import cards; cards.solve(cards.generate());"
        "print({'numba', 'reportlab', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b"set()"


def test_a_saved_deck_is_reprinted_with_the_printing_advice(damier):
    assert damier("cards", "new", "--message", "Ici", "-o", "d.json").status == 0
    run = damier("cards", "show", "d.json", "--duplex", "short", "-o", "d.pdf")
    assert "short edge" in run.err


@pytest.mark.parametrize(("offset", "said"), [("1,5", True), ("1.5,2", False)])
def test_an_offset_that_could_be_one_decimal_says_how_it_was_read(damier, offset, said):
    ran = damier("cards", "new", "--message", "Oui", "--offset", offset, "-o", "a.pdf")
    assert ran.status == 0 and ("1 mm right and 5 mm down" in ran.err) == said
