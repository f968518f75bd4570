"""Sliding boards, pipes and decks as other programs and other people write them."""

import io
import json
import random
from pathlib import Path

import numpy as np
import pytest

from damier import DamierError, cards, pipes, slide
from damier.core.notices import collecting_notices
from damier.core.source import Source

ORDINARY = Path(__file__).with_name("ordinary")
SITE = "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/"
BOARD = slide.Board([[1, 2, 3], [4, 0, 6], [7, 5, 8]])
LOOP = pipes.Board([[12, 6, 0], [9, 11, 2]])
NET = "8cc496c395ab2aa9"


def read(package, content, **options):
    data = content.encode() if isinstance(content, str) else content
    return package.load_all(Source("f", data), **options)


def npy(rows):
    file = io.BytesIO()
    np.save(file, np.array(rows))
    return file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"1 2 3\n4 {blank} 6\n7 5 8"
            for blank in ["x", "X", "*", "-", "b", "-1", "9"]
        ),
        "1,2,3\n4,,6\n7,5,8",
        "123\n406\n758",
        "123\n4 0 6\n758",
        "123 406 758",
        "1234x6758",
        "// mine\n3 # the size\n1 2 3 //top\n4 0 6\n7 5 8",
        "1 2 3 // 4 0 6 // 7 5 8",
        ",0,1,2\n0,1,2,3\n1,4,0,6\n2,7,5,8",
        "0,1,2\n1,2,3\n4,0,6\n7,5,8",
        ",A,B,C\n1,1,2,3\n2,4,0,6\n3,7,5,8",
        "12: 1 2 3 4 0 6 7 5 8",
        "12 1 2 3 4 0 6 7 5 8 2",
        "start = [['1', '2', '3'], ['4', '_', '6'], ['7', '5', '8']]",
        "3:1,2,3,4,0,6,7,5,8",
        SITE + "fifteen.html#3x3:1%2C2%2C3%2C4%2C0%2C6%2C7%2C5%2C8",
        "# This puzzle is solvable\n3\n1 2 3\n4 0 6\n7 5 8",  # But not as a snail.
        npy(BOARD.tiles),
    ],
)
def test_sliding_boards(content):
    assert read(slide, content) == [BOARD]


def test_the_42_schools_goal_is_the_snail():
    text = "# This puzzle is unsolvable\n3\n1 2 3\n4 0 6\n7 5 8"
    with collecting_notices() as notices:
        assert read(slide, text) == [slide.Board(BOARD.tiles, "snail")]
    assert "snail" in str(notices[0])
    assert read(slide, text, goal="blank-last") == [BOARD]


@pytest.mark.parametrize("goal", ["blank-last", "snail"])
def test_a_sliding_verdict_names_its_goal(damier, goal):
    words = "slide", "solve", "3:1,2,3,4,0,6,7,5,8", "--goal", goal
    assert f"(goal: {goal})" in damier(*words).err
    assert json.loads(damier(*words, "--json").out)["goal"] == goal
    assert f"the goal {goal}" in damier("slide", "check", *words[2:], "UL").err


@pytest.mark.parametrize(
    "content",
    [
        "2 3\nC60\n9B2",
        "2 3\n\nC 6 0\n9 B 2",
        "12 6 0\n9 11 2",
        "C6 0\n9B2",
        "C,6,0\n,,\n9,B,2",
        ",0,1,2\n0,C,6,0\n1,9,B,2",
        "Week 3\nMy board\nC60 // top\n9B2",
        'board = ["C60", "9B2"]',
        "board = [[12, 6, 0], [9, 11, 2]]",
        "2\n3\n5 1\n5 2\n0 0\n5 0\n3 0\n1 3\n",
        "3\n2\n5 1\n5 2\n0 0\n5 0\n3 0\n1 3\n",
        npy(LOOP.tiles),
    ],
)
def test_loop_boards(content):
    assert read(pipes, content) == [LOOP]


@pytest.mark.parametrize(
    "head", ["4w:", "4x4aw:", "4x4b0.5wa:", "net:4x4w:", SITE + "net.html#4x4w%3A"]
)
def test_every_spelling_of_an_id_is_an_argument(damier, head):
    assert damier("pipes", "show", head + NET, "-o", "b.txt").status == 0
    assert Path("b.txt").read_text() == f"4x4w:{NET}\n"


@pytest.mark.parametrize(
    ("package", "content", "cause"),
    [
        (pipes, SITE + f"netslide.html#4x4:{NET}", "Netslide, not of Net"),
        (pipes, f"4x4q:{NET}", "not a flag"),
        (pipes, SITE + "net.html#5x5%23123", "random seed"),
        (pipes, (ORDINARY / "fifteen.sav").read_text(), "Fifteen, not of Net"),
        (pipes, "2\n2\n5 1\n5 2\n5 0\n", "has 3 tiles, but its size needs 4"),
        (pipes, "2\n2\n5 1\n7 2\n5 0\n5 3", "line 4: expected a shape"),
        (pipes, '{"width": 1, "height": 1, "tiles": [0]}', "square boards"),
        (
            pipes,
            "A,B,C\nC,6,0\n9,B,0",
            "column headings, but then there is no solution",
        ),
        (pipes, "C60 9B2", "digits that touch"),
        (slide, SITE + "sixteen.html#2x2:1,2,3,4", "Sixteen, not of Fifteen"),
        (slide, "1 2 3\n4 x 6\n7 x 8", "repeated"),
    ],
)
def test_what_is_not_read_is_named(package, content, cause):
    with pytest.raises(DamierError, match=cause):
        read(package, content)


def test_two_boards_stay_two_though_one_is_unsolvable():
    assert len(read(pipes, "C60\n9B2\n\nC60\n9B0")) == 2


@pytest.mark.parametrize(
    "content",
    [
        "deck = [[1, 2, 3, 4], [1, 5, 6, 7]]",
        ",a,b,c,d\n0,1,2,3,4\n1,1,5,6,7",
        "// mine\n1 2 3 4 // first\n1 5 6 7",
        npy([[1.0, 2, 3, 4], [1, 5, 6, 7]]),
    ],
)
def test_decks(content):
    assert read(cards, content) == read(cards, "1 2 3 4\n1 5 6 7")


@pytest.mark.parametrize(
    ("package", "names"),
    [
        (slide, "fifteen.sav npuzzle42.txt numbered-boards.txt other-blank.txt"),
        (pipes, "net.sav hexapipes.json decimal-tiles.txt pipes-empty-row.csv"),
        (pipes, "phineloops.dat pipes-column-heads.csv named-list.py grid.npy"),
        (cards, "named-list.py nsi-2-3.txt"),
    ],
)
def test_a_damaged_file_is_read_or_refused(package, names):
    samples, rng = (
        [(ORDINARY / n).read_bytes() for n in names.split()],
        random.Random(1),
    )
    for _ in range(600):
        data = rng.choice(samples)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            added = "".join(rng.choices('019Fx \n#,:"[]/=²-', k=rng.randint(0, 2)))
            data = data[:at] + added.encode() + data[at + rng.choice([0, 1, 2, 40]) :]
        try:
            assert read(package, data)
        except DamierError as error:
            assert "\n" not in error.render("fr")
