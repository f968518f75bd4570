"""Students' mazes: other symbols, other wrappings, and other programs' formats."""

import io
import random
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from damier import DamierError, OptionError, maze
from damier.core.notices import collecting_notices
from damier.core.source import Source

PLAIN = """\
#########
#S#     #
# # ### #
# # #   #
# # # ###
#   #  E#
#########
"""
ROWS = PLAIN.splitlines()
ORDINARY = Path(__file__).parents[1] / "ordinary"


def load(content, name="m", **options):
    data = content.encode() if isinstance(content, str) else content
    return maze.load(Source(name, data), **options)


def noticed(content, **options):
    with collecting_notices() as notices:
        return load(content, **options), " ".join(map(str, notices))


def spelled(symbols, between=""):
    table = dict(zip("# SE", symbols, strict=True))
    return "".join(between.join(map(table.get, row)) + "\n" for row in ROWS)


def numbers(symbols=(1, 0, 2, 4)):
    table = dict(zip("# SE", symbols, strict=True))
    return [[table[sign] for sign in row] for row in ROWS]


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


MAZE = load(PLAIN)


@pytest.mark.parametrize("between", ["", " ", ",", ";", "\t", ", "])
@pytest.mark.parametrize(
    "symbols",
    [
        *("X.SE", "x_sf", "*0SE", "#.DA", "#.DS", "#-SF", "#=SG", "#.BE", "#.EX"),
        *("1023", "10SF", "10DA", "8123", "10if", "10re", "1029", "0123", "01SE"),
        *("WPSE", "mcDA", "XOSE", "@.S$", "■□SE", "🧱.🐭🧀", "#012", "B.SE", "4023"),
    ],
)
def test_a_legend_is_worked_out_and_stated(symbols, between):
    puzzle, notice = noticed(spelled(symbols, between))
    assert puzzle == MAZE
    legend = shlex.split(notice.partition("--legend ")[2])[0]
    assert noticed(spelled(symbols, between), legend=legend) == (MAZE, "")


@pytest.mark.parametrize("symbols", ["X SE", "* DA", "1 SE", "+ SF", "o 12"])
@pytest.mark.parametrize("between", ["", ";"])
def test_floor_may_be_left_blank(symbols, between):
    assert load(spelled(symbols, between)) == MAZE


def test_the_documented_symbols_need_no_notice():
    assert noticed(PLAIN) == noticed(spelled("1024", " ")) == (MAZE, "")


@pytest.mark.parametrize(
    "content",
    [
        "7 9\n" + PLAIN,
        "9x7\n\n" + PLAIN,
        "7\n9\n" + spelled("X.SE"),
        "Niveau 1\n7 9\n" + spelled("1024"),
        "7,9\n" + spelled("1024", ","),
        "9 7\n1 1\n7 5\n" + spelled("1000", " "),
        "7 9\n" + spelled("1000", " ") + "1 1\n5 7\n",
        "7 9 1 1 5 7\n" + spelled("#..."),
        "// mine\n" + PLAIN.replace("\n", "  // a row\n", 1),
        "// mine\n" + spelled("1024", " ").replace("\n", " // a row\n"),
        "My maze\n" + spelled("XOSE") + "Good luck\n",
        spelled("1024").replace("1", "1 ", 9),
        ",0,1,2,3,4,5,6,7,8\n"
        + "".join(f"{n},{row}\n" for n, row in enumerate(spelled("1024", ",").split())),
        "A;B;C;D;E;F;G;H;I\n" + spelled("1024", ";"),
        f"laby = {numbers()}",
        f"laby = {numbers((1, 0, 'S', 'E'))}",
        f"laby = {numbers('# SE')}",
        "\n".join(map(str, numbers("# SE"))),
        f"laby = {ROWS}",
        "laby = [\n" + "".join(f'    list("{row}"),  # a row\n' for row in ROWS) + "]",
        f'"""My work."""\nLABY = """\\\n{PLAIN}"""\nprint(LABY)\n',
        f"import os\nMOVES = [(0, 1), (1, 0), (0, -1)]\nm = {numbers()}\nx = m[0][1]\n",
        "m = " + str(numbers()).replace("], ", "], \\\n  "),
        "int m[7][9] = " + str(numbers()).replace("[", "{").replace("]", "}") + ";",
        "char *m[] = {\n" + "".join(f'"{row}",\n' for row in ROWS) + "};",
        "m = np." + repr(np.array(numbers(), np.int8)),
        str(np.array(numbers(), float)),
        str(numbers((-1, 0, 1, 2))),
        npy(np.array(numbers())),
        npy(np.asfortranarray(numbers((-1.0, 0, 2, 3)))),
        npy(np.array(numbers("# SE"))),
        "E : entrée, S : sortie\n" + spelled("# ES"),
        "Start = E; exit = S\n" + spelled("# ES"),
        spelled("1032", " ") + "3 is the start, and 2 is the exit\n",
        "WALL = 0\nm = " + str(numbers((0, 1, 2, 3))),
    ],
)
def test_what_stands_round_the_grid_is_left_aside(content):
    assert load(content) == MAZE


@pytest.mark.parametrize("sign", "*+ox>")
def test_a_drawn_route_is_floor(sign):
    solved = "#######\n#S+++ #\n#  #+ #\n#  #+E#\n#######\n"
    assert load(solved.replace("+", sign)) == load(solved.replace("+", " "))


def test_posts_may_have_other_marks():
    posts = "+---+---+\n| S   * |\n+---+ * +\n| E   * |\n+---+---+\n"
    plain = load(posts.replace("*", " "))
    assert load("2 2\n" + posts.replace("S", "D").replace("E", "A")) == plain
    assert load("E : entrée, S : sortie\n" + posts).start_cell == plain.exit_cells[0]


@pytest.mark.parametrize(
    "content",
    [
        "#######\n#S ~~ #\n#    E#\n#######",  # Water may be wall or floor.
        "#######\n#D K Q#\n#     #\n#######",
        " _____\n|  _| |\n|_____|",
        "ccccc\ncmcmc\nccccc\ncmmcc\nccccc",
        "Dcccc\nmmmcc\nccccc\ncmmmA",
        "S.X..\n..X..\n..X.E",  # Unsolvable, if X is wall.
        "#####\n#k#q#\n# # #\n#####",
    ],
)
def test_a_doubt_shows_a_legend_to_copy(content):
    with pytest.raises(DamierError, match=r"the symbols are .* \(\d+\)") as caught:
        load(content)
    legend = shlex.split(str(caught.value).partition("--legend ")[2])[0]
    assert load(content, legend=legend).rows == content.count("\n") + 1


def test_a_sure_reading_may_be_unsolvable():
    assert maze.solve(load("XXXXX\nXDXAX\nX X X\nXXXXX")).status == "unsolvable"


@pytest.mark.parametrize("symbols", ["#-SE", "X-SE", "1023", "X0DA", "XOSE"])
def test_an_open_fields_floor_is_not_its_wall(symbols):
    field = "S    \n ##  \n   # \n #   \n    E"
    table = str.maketrans("# SE", symbols)
    assert load(field.translate(table)) == load(field)


def test_a_field_bordered_by_zeros_stays_a_field():
    field = np.pad(numbers(), 1)
    puzzle, notice = noticed(str(field))
    assert (puzzle.solid == (field == 1)).all() and "--legend wall=0" in notice


@pytest.mark.parametrize(
    "legend", ["wall=0", "mur=0, sol=1", {"wall": 0, "start": 2}, "floor=1"]
)
def test_ways_of_giving_a_legend(legend):
    assert load(spelled("0124", " "), legend=legend) == MAZE


@pytest.mark.parametrize(
    ("content", "legend", "cause"),
    [
        (PLAIN, "wall", "expected roles"),
        (PLAIN, "lava=X", "expected roles"),
        (PLAIN, "wall=X", 'there is no "X"'),
        (PLAIN, "wall=# floor=#", "two meanings"),
        ("[[[1,1,1,1]]]", "wall=1", "only to a grid of symbols"),
        ('{"format": "damier-maze"}', "wall=1", "only to a grid of symbols"),
    ],
)
def test_a_bad_legend_is_refused(content, legend, cause):
    with pytest.raises(OptionError, match=cause):
        load(content, legend=legend)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("5 9\n" + PLAIN, "line 1: this is not the size"),
        ("m = [[1, 1, 1],\n     [1, 0],\n     [1, 1, 1]]", "line 2, column 11: ragged"),
        ("[[1, 1, 1], [1, 0, 1]]\n1, 1]", "ragged"),
        (npy(np.array([{}], object)), "NumPy array"),
        (npy(np.zeros((9, 9)))[:-9], "NumPy array"),
        (
            "93\nC7\n\n0,0\n1,1",
            "line 1, column 2: this cell and the one below|disagree",
        ),
        ("93\nC6\n\n0,0\n5,1", "line 4: .*outside"),
        ('cell,E,W,N,S\n"(1, 1)",0,0,0,0\n"(2, 2)",0,0,0,0', "do not fill"),
    ],
)
def test_faults_are_named(content, cause):
    with pytest.raises(DamierError, match=cause):
        load(content)


def test_a_maze_ing_may_put_the_row_first():
    text = (ORDINARY / "a-maze-ing.txt").read_text()
    assert load(text.replace("5,3", "(3, 5)")) == load(text.lower()) == load(text)


def test_pacman_has_no_exit_where_there_is_much_food():
    layout = "%%%%%%\n%P..o%\n% G. %\n%%%%%%"
    assert (load(layout).start_cell, load(layout).exit_cells) == (7, ())
    assert load("%%%%\n%PG%\n%%%%", "a.lay").exit_cells == ()


@pytest.mark.parametrize("ends", ["corners", "centre"])
def test_a_maze_is_written_as_characters(tmp_path, ends):
    path, puzzle = tmp_path / "m.maze", maze.generate(4, 5, seed=1, ends=ends)
    blocks = maze.CodedGrid.from_maze(puzzle).to_maze()
    maze.save(puzzle, path)
    assert {*path.read_text()} == {*"# SE\n"} and maze.load(path) == blocks
    maze.save(puzzle, path, maze.solve(puzzle))
    assert path.read_text().count(".") == maze.solve(blocks).length - 1
    assert maze.load(path) == blocks


def test_an_open_field_is_written_with_dots(tmp_path):
    field = load("2 0 0 0\n0 0 0 0\n0 1 4 0")
    maze.save(field, tmp_path / "m.maze", maze.solve(field))
    assert maze.load(tmp_path / "m.maze") == field


def test_a_damaged_file_is_a_sound_maze_or_one_line_of_error():
    names = "a-maze-ing.txt grid.npy mouse.maz mouse.num pyamaze.csv pacman-ghost.lay"
    names += " named-list.py first-row-lost.py entree-sortie.txt size-line.txt"
    samples = [(ORDINARY / name).read_bytes() for name in names.split()]
    samples += [spelled("X.DA").encode(), f"9 7\n1 1\n7 5\n{spelled('1000')}".encode()]
    rng = random.Random(1)
    for _ in range(2000):
        data = rng.choice(samples)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data) + 1)
            added = "".join(
                rng.choices("019FXS \n#,\"'[](/=²\x03", k=rng.randint(0, 2))
            )
            data = data[:at] + added.encode() + data[at + rng.choice([0, 1, 2, 40]) :]
        try:
            for puzzle in maze.load_all(Source("m", data)):
                assert replace(puzzle) == puzzle  # Which checks every cell.
        except DamierError as error:
            assert not re.search("\n", error.render("fr"))
