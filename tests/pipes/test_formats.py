import json
import pickle
import random
import subprocess
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pipes_oracle import random_board

from damier import DamierError, pipes
from damier.core.source import Source
from damier.pipes import Board

HERE = Path(__file__).parent
SMALL = Board([[12, 6, 0], [9, 11, 2]])
BARRED = "3x3w:1v2h3456vh789"


def read_all(text, **options):
    data = text if isinstance(text, bytes) else text.encode()
    return pipes.load_all(Source("board.txt", data), **options)


def written(boards, suffix):
    items = [(board, None) for board in boards]
    (data,) = pipes.KIND.files(Path("x" + suffix), items, pipes.DrawOptions()).values()
    return data


@pytest.mark.parametrize(
    "text",
    [
        "C60\n9B2\n",
        "c 6 0\r\n9 b 2",
        "\ufeff\n\n  C60  \n  9B2\n\n",
        "C,6,0\n9,B,2\n,,\n",
        '"C";"6";"0"\n"9";"B";"2"',
        "C\t6\t0\n9\tB\t2",
        "My little board\nC60\n9B2",
        "# a comment\nC60\n9B2".encode("utf-16"),
        "╭╮·\n╰┴╴",
        "┌┐ \n└┴╴",
        "┏ ┓ .\n┗ ┻ ╸",
    ],
)
def test_a_board_reads_the_same_however_it_is_typed(text):
    assert read_all(text) == [SMALL]


def test_spaces_in_a_drawn_board_are_blank_tiles():
    (board,) = read_all("   \n╶╴ \n   \n ╶╴\n")
    assert board.tiles.tolist() == [[0, 0, 0], [8, 2, 0], [0, 0, 0], [0, 8, 2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("C60\n9G2", "line 2, column 2: 'G' is not a hex digit"),
        ("G60\n9B2", "line 1, column 1: 'G' is not a hex digit"),
        (
            "C60\n9B",
            "line 2, column 3: ragged rows: this row has 2 cells, but the first has 3",
        ),
        ("C 6\n9 B 2", "line 2, column 5: ragged rows: this row has 3 cells"),
        ("╭╮╷\n╰╯", "line 2, column 3: ragged rows: this row has 2 cells"),
        ("╭╮\n╰x", "line 2, column 2: 'x' is not a box-drawing tile"),
        ("12 6\n9 11", "line 1: tiles were read as sums"),
        ("C60\n\n9B0", "line 2: blank lines part these rows"),
        ("# rules: nett\n11", "line 1: expected"),
        ("2x2:123", "this ID has 3 tiles, but 2x2 needs 4"),
        ("2x2:12z4", "line 1, column 7: 'z'"),
        ("5x5#12345", "random seed"),
        ("5000x5000:1", "the limit is 16 000 000"),
        ("# nothing", "there is no puzzle"),
        (
            '{"format": "damier-pipes", "version": 1, "rows": ["1", "11"]}',
            "equal length",
        ),
    ],
)
def test_a_mistake_is_named_with_its_place(text, message):
    with pytest.raises(DamierError, match=r"^board\.txt") as caught:
        read_all(text)
    assert message in str(caught.value)


def test_an_id_has_its_own_bits_and_barriers():
    (board,) = read_all("3x2:1v2h4" + "8c0")
    assert (board.rules, board.wrap) == ("net", False)
    assert board.tiles.tolist() == [[8, 1, 2], [4, 6, 0]]
    assert board.barriers.tolist() == [[8, 6, 0], [0, 1, 0]]


def test_headers_hold_until_changed_and_options_override_them():
    text = "# wrap\n11\n11\n\n33\n33\n# Rules: NET\n# wrap: no\n11\n"
    found = [(board.rules, board.wrap) for board in read_all(text)]
    assert found == [("loop", True), ("loop", True), ("net", False)]
    assert {board.rules for board in read_all(text, rules="loop")} == {"loop"}


@pytest.mark.parametrize("suffix", [".txt", ".json"])
def test_any_boards_are_read_back_whole(suffix):
    rng = random.Random(1)
    for _ in range(150):
        boards = [
            random_board(
                rng, rng.choice(["loop", "net"]), rng.random() < 0.5, longest=3
            )
            for _ in range(rng.randint(1, 3))
        ]
        assert read_all(written(boards, suffix)) == boards


def test_the_terminal_drawing_is_read_back():
    board = pipes.generate(6, rules="net", wrap=True, seed=1)
    assert read_all(pipes.KIND.formats.to_terminal(board, None)) == [board]


def test_the_terminal_shows_barriers():
    assert (
        pipes.KIND.formats.to_terminal(*read_all("2x1:4v1"), None).split("\n")[2]
        == " ─╴ █ ╶─"
    )


def test_a_file_of_version_1_opens():
    assert pipes.load_all(HERE / "board-v1.json") == read_all(BARRED)


def test_a_board_is_an_immutable_value():
    (board,) = read_all(BARRED)
    copy = pickle.loads(pickle.dumps(board))
    assert copy == board != SMALL and hash(copy) == hash(board)
    assert not copy.tiles.flags.writeable


@pytest.mark.parametrize("tiles", [[], [[16]], [[-1]], [[1], [1, 1]], [[0.5]], "11"])
def test_only_rows_of_tiles_make_a_board(tiles):
    with pytest.raises(DamierError):
        Board(tiles)


def test_tathams_program_opens_our_id(program, monkeypatch):
    monkeypatch.setenv("PATH", "/usr/games", prepend=":")
    board = pipes.generate(5, 7, rules="net", wrap=True, barriers=0.3, seed=1)
    text = written([board], ".txt").decode()
    words = [program("sgt-net"), "--print", "1x1", "--with-solutions"]
    run = subprocess.run(words, input=text, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (0, "") and run.stdout.startswith("%!PS")


SAMPLES = [
    "# wrap\nC60\n9B2\n\n11\n",
    "╭╮·\n╰┴╴\n",
    BARRED,
    json.dumps(pipes.to_json(*read_all(BARRED))),
]


@given(st.sampled_from(SAMPLES), st.data())
def test_a_damaged_file_is_read_or_refused(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        start = data.draw(st.integers(0, len(text)))
        patch = data.draw(st.text('01Ff9vhxw:#\n ,"[]╭·é-', max_size=3))
        text = text[:start] + patch + text[start + data.draw(st.integers(0, 4)) :]
    try:
        boards = read_all(text)
    except DamierError:
        return
    assert read_all(written(boards, ".txt")) == boards
    assert all(pipes.solve(board).status != "gave-up" for board in boards)


def test_a_coded_maze_is_not_taken_for_a_board():
    maze = "1 2 1\n1 0 1\n1 4 1\n"
    with pytest.raises(DamierError, match="walls, a start and an exit"):
        pipes.load(Source("m.txt", maze.encode()))
    assert pipes.load(Source("m.txt", maze.replace(" ", "").encode())).rows == 3


def test_a_first_row_with_words_after_it_is_not_dropped_as_a_title():
    board = pipes.load(Source("b.txt", b"C6 # the top\n93  # the bottom\n"))
    assert board == Board([[12, 6], [9, 3]])
    with pytest.raises(DamierError, match="line 1, column 4"):
        pipes.load(Source("b.txt", b"C6 top\n93\n"))


@pytest.mark.parametrize(
    "text",
    [
        "A,B,C\nC,E,6\n,,\n9,B,3\n",
        "A,B,C\n\n12,14,6\n9,11,3\n",
        "col1,col2,col3\n12,14,6\n\n9,11,3\n",
        ",A,B,C\n1,12,14,6\n,,,\n2,9,11,3\n",
    ],
)
def test_a_blank_row_in_a_spreadsheet_does_not_part_its_board(text):
    assert read_all(text) == read_all("CE6\n9B3")
