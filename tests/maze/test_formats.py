"""Every reader and writer: clean files, files as people save them, and broken ones."""

import io
import json
import pickle
from dataclasses import replace
from textwrap import indent

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from damier import DamierError, InputError, LimitError, maze
from damier.core.errors import OutputError
from damier.core.source import Source

CODED = "1 1 1 1 1\n10 0 0 0 1\n1 1 1 0 1\n1 0 0 0 4\n1 1 1 1 1\n"
CHARACTERS = "#####\nS   #\n### #\n#   E\n#####\n"
POSTS = "+---+---+\n        |\n+---+   +\n|\n+---+---+\n"
MOUSE = "o---o---o---o\n| G   G |   |\no   o---o   o\n| S         |\no---o---o---o\n"
WALLS = "[[[1,0,1,1],\n[0,1,1,0]],\n[[1,0,1,1],\n[1,1,0,0]]]"
MAP = "type octile\nheight 2\nwidth 3\nmap\n.T.\nG.S\n"
SAVED_VERSION_1 = """
{"format": "damier-maze", "version": 1, "shape": "circle", "blocks": false,
 "start": [1, 0], "exits": [[0, 0]], "gates": [[1, 0, 0]], "walker": [1, 2],
 "style": {"algorithm": "wilson"}, "cells": ["1", "8AAAA6"]}
{"format": "damier-maze", "version": 1, "shape": "square", "blocks": true,
 "start": [0, 0], "exits": [[0, 2]], "gates": [], "walker": null,
 "cells": [".#.", "..."]}
"""


def separated(text, floor, between):
    rows = ([sign.replace(" ", floor) for sign in line] for line in text.splitlines())
    return "\n".join(map(between.join, rows))


def source(content):
    return Source("m", content.encode() if isinstance(content, str) else content)


def load(content):
    return maze.load(source(content))


def ends(puzzle):
    start = None if puzzle.start_cell is None else puzzle.position(puzzle.start_cell)
    return start, [puzzle.position(cell) for cell in puzzle.exit_cells]


def picture(puzzle, mode="L", block=1, margin=0):
    pixels = np.where(puzzle.solid, 0, 255).astype(np.uint8)
    image = Image.fromarray(pixels.repeat(block, 0).repeat(block, 1))
    image = ImageOps.expand(image, margin, 255)
    if mode == "I;16":
        image = Image.fromarray(np.asarray(image).astype(np.uint16) * 257)
    elif mode == "clear":
        image = Image.merge("LA", [Image.new("L", image.size), ImageOps.invert(image)])
    else:
        image = image.convert(mode)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def test_a_coded_grid():
    puzzle = load(CODED)
    assert ends(puzzle) == ((1, 0), [(3, 4)])
    assert puzzle.position(puzzle.walker_cell) == (1, 0)
    assert str(maze.CodedGrid.from_maze(puzzle)) == CODED.strip()


@pytest.mark.parametrize(
    "content",
    [
        "\ufeff" + CODED.replace("\n", "\r\n"),
        CODED.encode("utf-16"),
        "# Léa's maze\n\n" + CODED.replace("\n", " # a row\n\n"),
        "2024 contest maze\n" + CODED,
        "Title;;;;\n;;;;\n" + CODED.replace(" ", ";"),
        CODED.replace(" ", ", "),
        CODED.replace(" ", "\t").replace("\n", "\t\n"),
        CODED.replace(" ", ".0E+00   "),
        str(np.loadtxt(io.StringIO(CODED), int)),
        json.dumps(np.loadtxt(io.StringIO(CODED), int).tolist()),
        json.dumps(np.loadtxt(io.StringIO(CODED), int).tolist(), indent=1),
    ],
)
def test_a_coded_grid_as_people_save_it(content):
    assert load(content) == load(CODED)


@pytest.mark.parametrize(
    "content",
    [
        CHARACTERS,
        CHARACTERS.lower().replace(" ", "."),
        CHARACTERS.translate(str.maketrans("#SE", "%PG")),
        CHARACTERS.translate(str.maketrans("SE", "AB")),
        "# My maze\n\n  " + CHARACTERS.replace("\n", "   \n\n  "),
        "#####\n    #\n### #\n#\n#####",
        "11111\n20001\n11101\n10004\n11111",
        "11111\nS0001\n11101\n1000E\n11111",
        CODED.replace("10", "s").replace("4", "e"),
        "My maze\n=======\n```\n" + CHARACTERS + "```\n",
        indent(CHARACTERS, "\t\t"),
        *(separated(CHARACTERS, ".", between) for between in " ,"),
        *(separated(CHARACTERS, "", between) for between in ";\t"),
    ],
)
def test_character_mazes(content):
    assert load(content) == replace(load(CODED), walker_cell=None)


def test_without_an_outer_wall_a_blank_line_is_floor():
    assert maze.solve(load("A#B\n\n ##")).length == 4


@pytest.mark.parametrize(
    "content",
    [
        POSTS,
        POSTS.replace("+", "o"),
        "My maze\n  " + POSTS.replace("\n", "\n\n  "),
        "+-+-+\nS   |\n+-+ +\n|   E\n+-+-+",
        "+--+--+\n S    |\n+--+  +\n|    G\n+--+--+",
    ],
)
def test_posts_and_dashes(content):
    puzzle = load(content)
    assert maze.solve(puzzle).path.tolist() == [[0, 0], [0, 1], [1, 1]]
    assert maze.to_walls(puzzle) == [
        [[1, 0, 1, 0], [0, 1, 1, 0]],
        [[1, 0, 1, 1], [1, 0, 0, 0]],
    ]


def test_a_row_of_cells_that_an_editor_emptied():
    assert maze.solve(load("+--+--+\n\n+--+--+")).length == 1


def test_micromouse_has_several_goals():
    assert ends(load(MOUSE)) == ((1, 0), [(0, 0), (0, 1)])


def test_a_moving_ai_map_has_no_marks():
    puzzle = load(MAP)
    assert ends(puzzle) == (None, [])
    assert maze.solve(puzzle, from_=(0, 0), to=(0, 2)).length == 4


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA", "I;16", "clear"])
@pytest.mark.parametrize(("block", "margin"), [(1, 0), (3, 0), (4, 7)])
def test_pictures(mode, block, margin):
    puzzle = load(CHARACTERS)
    assert load(picture(puzzle, mode, block, margin)) == puzzle


def test_a_photo_is_not_a_maze():
    file = io.BytesIO()
    Image.linear_gradient("L").save(file, "PNG")
    with pytest.raises(InputError, match="no maze was found"):
        load(file.getvalue())


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("### #\n    #\n#####", ((0, 3), [(1, 0)])),
        ("#  ##\n#   #\n##  #", ((0, 1), [(2, 2), (2, 3)])),
        ("# ###\n#   #\n#####", (None, [])),
        ("# # #\n#   #\n### #", (None, [])),
        ("# ###\n# S #\n### #", ((1, 2), [])),
    ],
)
def test_just_two_gaps_are_start_and_exit(content, expected):
    assert ends(load(content)) == expected


def test_closed_wall_lists_run_corner_to_corner():
    puzzle = load(WALLS)
    assert ends(puzzle) == ((0, 0), [(1, 1)])
    assert maze.to_walls(puzzle) == json.loads(WALLS)
    assert load("# saved by hand\n" + WALLS) == puzzle


@given(st.integers(1, 6), st.integers(1, 6), st.integers(0, 999))
def test_a_square_maze_survives_wall_lists_and_blocks(tmp_path, rows, cols, seed):
    puzzle = maze.generate(rows, cols, seed=seed)
    assert maze.from_walls(maze.to_walls(puzzle)) == puzzle
    maze.save(puzzle, tmp_path / "m.txt", maze.solve(puzzle))
    blocks = maze.load(tmp_path / "m.txt")
    assert (blocks.rows, blocks.cols) == (2 * rows + 1, 2 * cols + 1)
    assert maze.to_walls(blocks) == maze.to_walls(puzzle)
    walk = " ".join(f"{row},{col}" for row, col in maze.solve(blocks).path)
    assert (tmp_path / "m.txt").read_text().endswith(f"# path: {walk}\n")


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle"])
@pytest.mark.parametrize(
    "options",
    [
        {"size": 1},
        {"size": 7, "braid": 1, "ends": "centre"},
        {"size": 8, "islands": True},
        {"size": 30, "mask_text": "LÉA", "ends": "farthest"},
    ],
    ids=str,
)
def test_json_is_lossless(tmp_path, shape, options):
    puzzle = maze.generate(shape=shape, seed=1, **options)
    maze.save(puzzle, tmp_path / "m.json", maze.solve(puzzle))
    loaded = maze.load(tmp_path / "m.json")
    assert (loaded, loaded.style) == (puzzle, puzzle.style)


@pytest.mark.parametrize("content", [CODED, MOUSE, MAP, WALLS])
def test_json_keeps_what_other_formats_hold(tmp_path, content):
    maze.save(load(content), tmp_path / "m.json")
    assert maze.load(tmp_path / "m.json") == load(content)


def test_a_masked_maze_keeps_its_route_as_blocks():
    puzzle = maze.generate(30, mask_text="Oh", ends="farthest", seed=1)
    blocks = maze.CodedGrid.from_maze(puzzle).to_maze()
    assert 0 <= maze.solve(blocks).length - 2 * maze.solve(puzzle).length <= 2


def test_version_1_still_opens():
    circle, blocks = maze.load_all(source(SAVED_VERSION_1))
    assert [maze.solve(each).length for each in (circle, blocks)] == [6, 4]
    assert (circle.position(circle.walker_cell), len(circle.gates)) == ((1, 2), 1)
    with pytest.raises(InputError, match="2 puzzles"):
        load(SAVED_VERSION_1)


def test_what_could_not_be_read_back_is_not_written(tmp_path):
    with pytest.raises(OutputError, match="only a square maze"):
        maze.save(maze.generate(3, shape="hex"), tmp_path / "m.txt")
    with pytest.raises(OutputError, match="do not line up"):
        maze.to_walls(load(MAP))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("# note\n1 1 1\n\n1 1\n", 4, "ragged rows"),
        ("1 1 1\n1 16 1\n", 2, 'unknown code "16"'),
        ("1 1 1\n1 x 1\n", 2, 'unknown code "x"'),
        ("1 x 1\n1 1 1\n", 1, 'unknown code "x"'),
        ("1 1 1\n1 1 wall\n", 2, 'unknown code "wall"'),
        ("NaN 1 1\n1 1 1\n", 1, 'unknown code "NaN"'),
        ("#REF!,1,1\n1,1,1\n", 1, 'unknown code "#REF!"'),
        ("1 1 1\n1,,1\n", 2, "cell is blank"),
        ("2 0 4\n\n0 10 0\n", 3, "two starts"),
        ("1 1 1\n1 3 4\n", 2, "start is inside a wall"),
        ("2 5\n", 1, "exit is inside a wall"),
        ("[[2, 0],\n [0, 17]]", 2, 'unknown code "17"'),
        ("#####\n#S E#\n# S #\n#####", 3, "two starts"),
        ("#####\n#S?E#\n#####", 2, "unknown character '?'"),
        ("#####\n#S\tE#\n#####", 2, "unknown character '\\t'"),
        ("+--+--+\n|   |  |\n+--+--+", 2, "out of line"),
        ("+--+--+\n|  |  |", 2, "line of posts"),
        (MOUSE.replace("G", "S"), 2, "two starts"),
        (
            WALLS.replace("[1,1,0,0]", "[1,1,1,0]"),
            2,
            "at 0,1: this cell and the one below",
        ),
        (WALLS.replace("[1,1,0,0]", "[1,1,0,1]"), 3, "at 1,0: this cell and the next"),
        (WALLS.replace("[1,1,0,0]", "[2,1,0,0]"), 4, "0 or 1"),
        (WALLS.replace("[1,1,0,0]", "[1,1,0]"), 1, "four walls"),
        (MAP.replace("G.S", "G."), 6, "header promises"),
        (SAVED_VERSION_1.replace("8AAAA6", "8AAA26"), 2, "disagree"),
        (SAVED_VERSION_1.replace("[[0, 2]]", "[[0, 1]]"), 5, "inside a wall"),
        (SAVED_VERSION_1.replace('"version": 1', '"version": 3'), 2, "upgrade"),
        ("\n\nJust words\n", None, "no maze"),
    ],
)
def test_errors_name_line_and_cause(content, line, cause):
    with pytest.raises(InputError) as caught:
        maze.load_all(source(content))
    assert (caught.value.file, caught.value.line) == ("m", line)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    "content",
    [MAP.replace("height 2", "height 99999999"), "#" * 20_000 + "\n#" * 20_000],
    ids=["map", "characters"],
)
def test_a_maze_past_the_limit_is_refused(content):
    with pytest.raises(LimitError):
        load(content)


@settings(max_examples=1200)
@given(
    st.sampled_from(
        [CODED, CHARACTERS, POSTS, MOUSE, WALLS, MAP, SAVED_VERSION_1, None]
    ),
    st.lists(
        st.tuples(
            st.floats(0, 1),
            st.integers(0, 4),
            st.binary(max_size=2)
            | st.text('012489 \n#+o-|SE[]{},."A²é', max_size=3).map(str.encode),
        ),
        min_size=1,
        max_size=3,
    ),
)
def test_a_corrupt_file_is_a_sound_maze_or_an_error(content, edits):
    data = content.encode() if content else picture(load(CODED))
    for share, removed, added in edits:
        at = int(share * len(data))
        data = data[:at] + added + data[at + removed :]
    try:
        for puzzle in maze.load_all(source(data)):
            assert replace(puzzle) == puzzle  # Which checks every cell.
            maze.solve(puzzle)
    except DamierError as error:
        assert "\n" not in error.render("fr")


def test_a_student_builds_a_grid():
    empty = maze.CodedGrid.filled(2, 3)
    grid = (
        empty.with_cell(0, 0, maze.START + maze.WALKER)
        .with_cell(0, 1, maze.WALL)
        .with_cell(0, 2, maze.EXIT)
    )
    assert (str(empty), str(grid)) == ("0 0 0\n0 0 0", "10 1 4\n0 0 0")
    questions = grid.is_empty, grid.is_wall, grid.is_start, grid.is_exit, grid.is_walker
    places = [(0, 0), (0, 1), (0, 2), (1, 0), (-1, 0)]
    assert [[place for place in places if ask(*place)] for ask in questions] == [
        [(1, 0)],
        [(0, 1), (-1, 0)],
        [(0, 0)],
        [(0, 2)],
        [(0, 0)],
    ]
    assert grid == pickle.loads(pickle.dumps(grid)) != empty
    assert maze.solve(grid.to_maze()).length == 4


@pytest.mark.parametrize("change", [(2, 0, 1), (-1, 0, 1), (0, 0, 16), (0, 0, 0.5)])
def test_a_grid_refuses_a_bad_change(change):
    with pytest.raises(InputError):
        maze.CodedGrid.filled(2, 3).with_cell(*change)


PYAMAZE = '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n'


@pytest.mark.parametrize(
    "text",
    [
        'cell,E,W,N,S,note\n"(1, 1)",1,0,0,0,"a, 1"\n"(1, 2)",0,1,0,0,\n',
        ',cell,E,W,N,S\n0,"(1, 1)",1,0,0,0\n1,"(1, 2)",0,1,0,0\n',
        "cell;seen;E;W;N;S;\n(1, 1);1;1;0;0;0;\n(1, 2);;0;1;0;0;\n",
    ],
)
def test_columns_added_to_a_pyamaze_file_are_left_aside(text):
    assert load(text) == load(PYAMAZE)


def test_a_value_under_no_heading_is_pointed_at():
    with pytest.raises(InputError, match="line 3, column 18: expected nothing after"):
        load(PYAMAZE.rstrip() + ",7")
