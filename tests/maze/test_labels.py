"""Mazes that spell a message, or ask questions."""

import json
import pickle
import statistics
from collections import Counter
from pathlib import Path

import pypdfium2
import pytest

from damier import maze
from damier.core.errors import DamierError
from damier.core.source import Source
from damier.maze.game import MazeGame
from damier.maze.generate import carving
from damier.play.session import Session

TABLES = Path(__file__).parents[2] / "examples" / "times-tables.csv"
CAPITALS = Source(
    "capitals.csv",
    b"Country,Capital\nFrance,Paris\nItaly,Rome\nSpain,Madrid\nPeru,Lima\nCuba,Havana\n",
)
LOOKS = [
    {},
    {"shape": "hex", "theme": "sea"},
    {"shape": "triangle", "ends": "random"},
    {"shape": "circle", "ends": "centre"},
    {"weave": 1},
    {"mask_icon": "cat"},
    {"mask_text": "LE"},
    {"level": 5},
]


def route(made):
    return made.cells_at(maze.solve(made).path).tolist()


def spelt(made):
    letters = dict(made.labels.letters)
    return "".join(letters.get(cell, "") for cell in route(made))


def product(question):
    first, second = question.text.split(" × ")
    return int(first) * int(second)


@pytest.mark.parametrize("looks", LOOKS, ids=str)
def test_the_one_route_spells_the_message_and_takes_the_right_answers(looks, tmp_path):
    made = maze.generate(message="Cœur, été 42", pairs=TABLES, seed=3, **looks)
    assert spelt(made) == "COEURETE42"
    assert maze.stats(made).loops == 0
    assert not {*made.labels.cells()} & {*made.bridge_cells.tolist(), made.start_cell}
    way, met = route(made), 0
    for question in made.labels.questions:
        right = [at for at, text in question.answers if int(text) == product(question)]
        assert right == [question.right]
        if question.cell in way:
            assert way[way.index(question.cell) + 1] == question.right
            met += 1
    assert 0 < met < len(made.labels.questions)
    maze.save(made, tmp_path / "m.json")
    assert json.loads((tmp_path / "m.json").read_text())["version"] == 2
    assert maze.load(tmp_path / "m.json") == made == pickle.loads(pickle.dumps(made))


def test_decoys_are_as_dense_as_the_message_and_do_not_favour_its_letters():
    counts, ratios = Counter(), []
    for seed in range(60):
        made = maze.generate(message="JAZZ BOX", seed=seed)
        length, letters = len(route(made)), made.labels.letters
        counts.update(letter for _cell, letter in letters)
        ratios.append((len(letters) - 7) / (15 * 15 - length) / (7 / length))
    assert statistics.median(ratios) == pytest.approx(1, rel=0.1)
    assert counts["E"] > counts["J"] and counts["Q"] > 0
    assert counts["J"] == 60  # One in each bag, and the message has it.


def test_right_answers_are_not_told_by_their_rank_or_their_side():
    lowest = first = total = 0
    for seed in range(40):
        for question in maze.generate(pairs=TABLES, seed=seed).labels.questions:
            if len(question.answers) == 2:
                numbers = [int(text) for _cell, text in question.answers]
                lowest += min(numbers) == product(question)
                first += question.answers[0][0] == question.right
                total += 1
    assert 0.4 < lowest / total < 0.6
    assert 0.35 < first / total < 0.65


def test_the_route_of_a_usual_quiz_meets_five_questions():
    for seed in range(20):
        made = maze.generate(pairs=TABLES, seed=seed)
        way = route(made)
        assert sum(each.cell in way for each in made.labels.questions) >= 5


def test_the_text_of_a_page_does_not_spell_the_message(tmp_path):
    for seed in range(12):
        maze.save(maze.generate(6, 4, message="KEY", seed=seed), tmp_path / "m.pdf")
        page = pypdfium2.PdfDocument((tmp_path / "m.pdf").read_bytes())[0]
        text = "".join(page.get_textpage().get_text_range().split())
        assert "K" in text and "KEY" not in text


def test_long_answers_are_listed_and_asked_in_the_game(tmp_path):
    made = maze.generate(pairs=CAPITALS, message="Yes", seed=1)
    maze.save(made, tmp_path / "m.svg")
    assert "Madrid" in (tmp_path / "m.svg").read_text()
    game = MazeGame(made)
    session, asked = Session(game), []
    for move in game.planner()().moves:
        assert "Yes" not in str(session.report().message)
        asked += [str(game.message)] * (game.rules.state in game.prompts)
        session._make(move)
    assert asked and all("a)" in text and "b)" in text for text in asked)
    assert str(session.report().message).endswith("The secret: Yes")


def test_an_open_size_grows_for_a_long_message_and_the_animation_follows():
    options = {"message": "abcdefghij" * 8, "seed": 1}
    made = maze.generate(**options)
    assert spelt(made) == "ABCDEFGHIJ" * 8
    assert (carving(**options).maze.cells == made.cells).all()


def test_moved_ends_reveal_only_what_the_new_route_spells():
    made = maze.generate(message="ABCD", seed=1)
    last = {x: at for at, x in made.labels.letters if at in route(made)}["B"]
    assert MazeGame(maze.with_ends(made, to=made.position(last))).secret == "AB"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"message": "Under the sofa", "size": 3}, "too little room"),
        ({"message": "a", "braid": 0.5}, "one route"),
        ({"pairs": TABLES, "islands": True}, "one route"),
        ({"message": "?!"}, "no letter"),
        ({"message": "да"}, "would stand out"),
        ({"message": "a", "size": 5000}, "limit"),
        ({"columns": "1,2"}, "no file of pairs"),
        ({"pairs": Source("two.csv", b"2+2,4\n3+3,6\n")}, "3 different answers"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(DamierError, match=cause):
        maze.generate(**options)


def test_text_would_lose_the_letters(tmp_path):
    with pytest.raises(DamierError, match="text cannot hold"):
        maze.save(maze.generate(message="a"), tmp_path / "m.txt")


@pytest.mark.parametrize(
    "labels",
    [
        {"message": "a"},
        {"message": "a", "letters": [[0, 99, "A"]]},
        {"message": "a", "letters": [[0, 1, "AB"]]},
        {"message": "a", "letters": [[0, 1, "A"], [0, 1, "B"]]},
        {"questions": [{"question": [0, 1, "?"], "answers": [], "right": [0, 2]}]},
        {"questions": [3]},
    ],
)
def test_damaged_labels_are_refused(labels):
    saved = maze.KIND.formats.to_json(maze.generate(5, seed=1)) | {"labels": labels}
    with pytest.raises(DamierError, match='"labels"'):
        maze.load(Source("m.json", json.dumps(saved).encode()))
