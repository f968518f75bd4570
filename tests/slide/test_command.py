import json
from pathlib import Path

import pytest
from PIL import Image

from damier import slide

BOARD = "1 2 3/4 5 6/0 7 8"


def test_new_pipes_into_solve_and_the_answer_replays(damier):
    made = damier("slide", "new", "--size", "3x4", "--goal", "snail")
    assert made.err.startswith("seed ")
    answer = json.loads(damier("slide", "solve", "-", "--json", stdin=made.out).out)
    assert [*answer] == [
        "status",
        "moves",
        "length",
        "optimal",
        "lower_bound",
        "nodes",
        "goal",
    ]
    shown = damier("slide", "show", "-", "--apply", answer["moves"], stdin=made.out)
    assert slide.parse(shown.out) == slide.solved_board(3, 4, "snail")
    assert shown.err == "solved (goal: snail)\n"


@pytest.mark.parametrize(
    ("notation", "moves"), [("letters", "LL"), ("blank", "RR"), ("tiles", "7 8")]
)
def test_notations(damier, notation, moves):
    run = damier("slide", "solve", BOARD, "--notation", notation, terminal=True)
    assert run.out.endswith(
        f"\n{moves}\n2 moves, the fewest possible (goal: blank-last)\n"
    )
    run = damier("slide", "show", BOARD, "--notation", notation, "--apply", moves)
    assert run.err == "solved (goal: blank-last)\n"


def test_a_board_typed_without_quotes(damier):
    run = damier("slide", "solve", *"12304", 5, "--size", "2x3", "--json")
    assert json.loads(run.out)["moves"] == "LL"


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 0 5",
        "2x3\n1 2 3 4 0 5",
        "2 3\n1 2 3\n4 0 5",
        '{"format": "damier-slide", "version": 1, "tiles": [[1, 2, 3], [4, 0, 5]]}',
    ],
)
def test_a_size_must_agree_with_the_file(damier, text):
    Path("b.txt").write_text(text)
    assert damier("slide", "solve", "b.txt", "--size", "2x3").status == 0
    run = damier("slide", "solve", "b.txt", "--size", "3x2")
    assert (run.status, run.out) == (2, "")
    assert "2x3" in run.err


def test_a_batch_with_an_unsolvable_board(damier):
    Path("b.txt").write_text(f"{BOARD}\n1 2 3/8 0 4/7 6 5\n1 2/3 0\n")
    run = damier("slide", "solve", "b.txt", "--json")
    assert [json.loads(line)["length"] for line in run.out.splitlines()] == [2, None, 0]
    assert run.status == 1
    run = damier("slide", "solve", "b.txt", "-o", "answers.pdf", "--lang", "fr")
    assert run.out.startswith("jeu 1")
    assert "--goal snail" in run.out


def test_stats_grades_each_board_and_names_the_unsolvable(damier):
    Path("b.txt").write_text("1 2 3/8 0 4/7 6 5\n8 6 7/2 5 4/3 0 1\n")
    run = damier("slide", "stats", "b.txt", "--json")
    stuck, furthest = map(json.loads, run.out.splitlines())
    assert (stuck["difficulty"], stuck["score"]) == ("unsolvable", None)
    assert furthest == {
        "difficulty": "hard",
        "score": 31,
        "optimal": True,
        "manhattan": 21,
        "level": 5,
    }
    table = damier("slide", "stats", "b.txt").out
    assert "--goal snail" in table
    assert "Score               31 moves, the fewest possible\n" in table


def test_a_typed_board_is_not_sent_to_another_puzzle(damier):
    assert damier("slide", "solve", "1 2 3 4 0 5").err.endswith("give --size\n")


def test_files_and_a_gif(damier):
    Image.effect_noise((90, 60), 50).save("photo.jpg")
    names = ["a.gif", "a.svg", "a.png", "a.pdf", "a.txt", "a.json"]
    words = [word for name in names for word in ("-o", name)]
    assert damier("slide", "solve", BOARD, "--picture", "photo.jpg", *words).status == 0
    assert all(Path(name).stat().st_size for name in names)
    with Image.open("a.gif") as film:
        assert film.n_frames > 2


def test_cut(damier):
    Image.effect_noise((90, 60), 50).save("photo.png")
    assert damier("slide", "cut", "photo.png", "-o", "tiles/", "--numbers").status == 0
    assert len([*Path("tiles").iterdir()]) == 16
    assert damier("slide", "cut", "photo.png", "-o", "tiles.pdf").status == 0
    assert Path("tiles.pdf").read_bytes().startswith(b"%PDF")
    assert (
        "this is an input" in damier("slide", "cut", "photo.png", "-o", "photo.png").err
    )


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["solve", "1 2/2 0"], "tile 2 is repeated"),
        (["solve", "missing.txt"], "cannot be read"),
        (["solve", "a.txt", "b.txt"], "one file"),
        (["solve", BOARD, "--effort", 1, "--time-limit", 1], "not both"),
        (["show", BOARD, "--apply", "L3", "-o", "a.txt"], "--apply: move 3 (L)"),
        (["new", "--seed", 1, "--picture", __file__, "-o", "a.png"], "not a picture"),
        (["solve", "3x2:1,2,3,4,0,5", "--size", "3x2"], "--size: "),
        (["new", "--numbers", "-o", "a.png"], "--numbers: there is no picture"),
        (["show", BOARD, "--notation", "blank"], "--notation: there are no moves"),
        (["cut", __file__, "-o", "tiles"], "not a picture"),
    ],
)
def test_bad_input_gets_one_line(damier, words, message):
    run = damier("slide", *words)
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err
    assert not [*Path().iterdir()]
