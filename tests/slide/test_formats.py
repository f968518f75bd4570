import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damier import DamierError, slide
from damier.core.source import Source
from damier.slide.model import GOALS

ROWS = [[1, 2, 3], [4, 5, 6], [7, 0, 8]]
BOARD, OTHER = slide.Board(ROWS), slide.Board([[0, 1, 2], [3, 4, 5], [6, 8, 7]])
VERSION_1 = (
    '{"format": "damier-slide", "version": 1, "goal": "snail",'
    ' "tiles": [[1, 0, 3], [8, 2, 4], [7, 6, 5]], "scramble": "D"}\n'
)


def read(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return slide.load_all(Source("b.txt", data), **options)


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 5 6\n7 0 8",
        "\ufeff1,2,3\r\n4,5,6\r\n7,_,8\r\n",
        "1;2;3;\n4;5;6;\n7;.;8;\n;;;\n",
        "1\t2\t3\n\n4\t5\t6\n\n7\t0\t8\n",
        '"1","2","3"\n"4","5","6"\n"7","0","8"',
        "Puzzle 12\n\n1 2 3\n4 5 6\n7 0 8",
        "a,b,c\n1,2,3\n4,5,6\n7,0,8",
        "# made by hand\n3\n1 2 3 # top\n# middle\n4 5 6\n7 0 8",
        "3 3\n1 2 3\n4 5 6\n7 0 8",
        "3 3\n\n1 2 3\n4 5 6\n7 0 8",
        "123456708",
        "123/456/7_8",
        "{{1, 2, 3},\n {4, 5, 6},\n {7, 0, 8}};",
        "3x3\n\n1 2 3 4 5 6 7 0 8",
        "1 2 3/4 5 6/7 0 8",
        "[1 2 3; 4 5 6; 7 0 8]",
        "1 2 3 4 5 6 7 0 8",
        "3x3:1,2,3,4,5,6,7,0,8",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n| 4 | 5 | 6 |\n| 7 | _ | 8 |",
        f"board = {ROWS}",
        str(tuple(map(tuple, ROWS))),
        json.dumps(ROWS, indent=1),
        str(np.array(ROWS)),
        str(np.array(ROWS, float)),
        repr(np.array(ROWS, np.int8)),
        slide.KIND.formats.to_terminal(BOARD, None),
        "Taquin numéro 1\n1 2 3\n4 5 6\n7 0 8".encode("cp1252"),
        "1 2 3\n4 5 6\n7 0 8".encode("utf-16"),
    ],
)
def test_ways_of_writing_a_board(text):
    assert read(text) == [BOARD]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 5 6\n7 0 8\n\n0 1 2\n3 4 5\n6 8 7",
        "1 2 3\n\n4 5 6\n\n7 0 8\n\n0 1 2\n\n3 4 5\n\n6 8 7",
        "Easy\n1 2 3\n4 5 6\n7 0 8\nHard\n0 1 2\n3 4 5\n6 8 7",
        "3\n1 2 3\n4 5 6\n7 0 8\n3\n0 1 2\n3 4 5\n6 8 7",
        "3 3\n\n1 2 3\n4 5 6\n7 0 8\n\n3 3\n\n0 1 2\n3 4 5\n6 8 7",
        "123456708\n012345687",
        "1 2 3 4 5 6 7 0 8\n0 1 2 3 4 5 6 8 7",
        "1 2 3/4 5 6/7 0 8\n0 1 2/3 4 5/6 8 7",
        "3x3:1,2,3,4,5,6,7,0,8\n3x3:0,1,2,3,4,5,6,8,7",
        str(np.array([BOARD.tiles, OTHER.tiles])),
        str([BOARD.tiles.tolist(), OTHER.tiles.tolist()]),
        str([BOARD.tiles.ravel().tolist(), OTHER.tiles.ravel().tolist()]),
    ],
)
def test_many_boards(text):
    assert read(text) == [BOARD, OTHER]


def test_rectangles():
    wide, tall = slide.parse("1 2 3/4 0 5"), slide.parse("1 2/3 4/0 5")
    assert read("3x2:1,2,3,4,0,5") == read("2 3\n1 2 3\n4 0 5") == [wide]
    assert read("1 2 3 4 0 5\n1 2 3 4 0 5", size="3x2") == [tall, tall]
    assert read("3 2\n1 2\n3 4\n0 5") == [tall]
    assert read("0 1 2 3\n4 5 6 7")[0].rows == 2


def test_numpy_saves_whole_numbers_with_exponents(tmp_path):
    board = slide.generate(11, seed=1)
    np.savetxt(tmp_path / "b.txt", board.tiles)
    assert slide.load(tmp_path / "b.txt") == board
    with pytest.raises(DamierError, match="is not a tile"):
        read("1.5e+00 2/3 0")


def test_numpy_wraps_long_rows():
    board = slide.generate(30, seed=1)
    assert read(str(board.tiles)) == read(repr(board.tiles.ravel())) == [board]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 3\n4 5 6\n7 0 5", "line 3: tile 5 is repeated, and tile 8 is missing"),
        (
            "1 2 3\n4 5\n7 0 8",
            "line 2: ragged rows: this row has 2 cells.*tile 6 is missing",
        ),
        ("1 2 3\n4 x 6\n7 0 8", 'line 2: "x" is not a tile'),
        ("1 2 3 0\n1 2 2 0", "line 2: tile 2 is repeated"),
        (
            "1 2 3\n4 5\n6 7 8",
            "line 2: ragged rows: this row.*write 0, _ or . for the blank",
        ),
        ("1 2 3 4 0 5", "give --size"),
        ("4\n1 2 3\n4 5 6\n7 0 8", "the size is 4x4, but the tiles are 3x3"),
        ("# goal: zigzag\n1 2/3 0", 'line 1: the goal "zigzag"'),
        ("4x4#123", "random seed of Fifteen"),
        ("4x4", "no tiles follow"),
        ("# nothing", "no puzzle"),
        (VERSION_1.replace('"D"', '"U"'), "the scramble does not lead"),
        (VERSION_1.replace('n": 1', 'n": 3'), "version 3"),
    ],
)
def test_mistakes_are_named(text, message):
    with pytest.raises(DamierError, match=f"^b.txt.*{message}"):
        read(text)


def test_version_1_reads_and_writes_the_same():
    [board] = read(VERSION_1)
    assert (board.goal, board.scramble) == ("snail", "D")
    assert slide.KIND.formats.to_json(board) == json.loads(VERSION_1)
    assert read(VERSION_1, goal="blank-first") == [
        slide.Board(board.tiles, "blank-first")
    ]


boards = st.builds(
    slide.generate,
    st.integers(2, 5),
    st.integers(2, 5),
    goal=st.sampled_from([*GOALS]),
    seed=st.integers(0, 999),
)


@given(st.lists(boards, min_size=1, max_size=4))
def test_text_reads_back(batch):
    assert read(slide.KIND.formats.to_text([(board, None) for board in batch])) == batch


@pytest.mark.parametrize("suffix", [".txt", ".json"])
def test_a_file_with_its_answer_reads_back(tmp_path, suffix):
    path = tmp_path / f"board{suffix}"
    slide.save(BOARD, path, slide.solve(BOARD))
    assert slide.load(path) == BOARD


@settings(max_examples=400)
@given(
    st.sampled_from(
        [VERSION_1, str(np.array(ROWS)), "3\n1 2 3\n4 5 6\n7 0 8", "2x2:1,2,3,0"]
    ),
    st.lists(
        st.tuples(
            st.integers(0, 120),
            st.integers(0, 3),
            st.text('019 \n[](){}",;|/x:._-#e²', max_size=3),
        ),
        min_size=1,
        max_size=4,
    ),
)
def test_corrupt_files_give_a_board_or_an_error(text, edits):
    for place, cut, new in edits:
        place %= len(text) + 1
        text = text[:place] + new + text[place + cut :]
    try:
        found = read(text)
    except DamierError:
        return
    assert found
    for board in found:
        assert sorted(board.tiles.flat) == list(range(board.tiles.size))
