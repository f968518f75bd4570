"""`damier maze`, as it is typed."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from damier import maze

EXAMPLES = Path(__file__).parents[2] / "examples"
ROOM, ISLAND = EXAMPLES / "room-vertical.txt", EXAMPLES / "island.txt"


def objects(run):
    return [json.loads(line) for line in run.out.splitlines()]


def test_a_new_maze_is_piped_to_solve(damier):
    made = damier("maze", "new", "--size", "4x6", "--shape", "hex")
    seed = int(made.err.removeprefix("seed "))
    solved = damier("maze", "solve", "-", "--json", stdin=made.out)
    assert objects(solved) == [
        maze.solve(maze.generate(4, 6, shape="hex", seed=seed)).to_json()
    ]
    assert solved.status == 0


def test_new_draws_its_solution_in_a_terminal(damier):
    words = "maze", "new", "--size", "3x3", "--seed", 1
    assert "━" not in damier(*words, terminal=True).out
    assert "━" in damier(*words, "--solve", terminal=True).out


def test_every_format_is_written(damier):
    names = [f"m.{end}" for end in ("txt", "json", "svg", "png", "pdf", "gif")]
    outputs = [word for name in names for word in ("-o", name)]
    assert damier("maze", "new", "--size", "2x3", "--seed", 1, *outputs) == (0, "", "")
    assert sorted(path.name for path in Path().iterdir()) == sorted(names)
    assert maze.load("m.json") == maze.generate(2, 3, seed=1)
    assert damier("maze", "show", "m.json", "-o", "again.txt").status == 0
    assert Path("again.txt").read_text() == Path("m.txt").read_text()


def test_solve_says_how_it_ended(damier):
    run = damier("maze", "solve", ROOM, terminal=True)
    assert "█" in run.out and run.out.endswith("Solved in 8 moves\n")
    run = damier(
        "maze", "solve", ROOM, "--method", "bounce", "--seed", 1, "-o", "w.svg"
    )
    assert run.status == 1 and run.out.startswith("Stuck after 5 moves: no straight")
    run = damier("maze", "solve", ISLAND, "--method", "wall-left", "--lang", "fr")
    assert objects(run)[0]["result"]["status"] == "stuck"
    assert "tourne en rond" in run.err


def test_a_maze_too_wide_for_the_terminal_is_still_solved(damier):
    maze.save(maze.generate(1, 999), "m.json")
    run = damier("maze", "solve", "m.json", terminal=True)
    assert run.out == "Solved in 998 moves\n" and "use -o FILE" in run.err


def test_a_long_walk_is_printed_whole(damier):
    long = maze.generate(1, 250_000)
    maze.save(long, "m.json")
    run = damier("maze", "solve", "m.json", "--method", "dead-end-fill")
    expected = maze.KIND.formats.to_json(long)
    expected["result"] = maze.solve(long, method="dead-end-fill").to_json()
    assert json.loads(run.out) == expected
    assert run.err == "Solved in 249999 moves\n"


def test_pictures_that_compare_methods_say_which_is_which(damier):
    methods = "--method", "wall-left", "--method", "pledge-left"
    damier("maze", "solve", ISLAND, *methods, "--lang", "fr", "-o", "w.svg")
    first, second = (Path(f"w-{n}.svg").read_text("utf-8") for n in (1, 2))
    assert "Main gauche" in first and "Pledge" in second and "Pledge" not in first


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--size 6000 -o m.svg", "cells to draw"),
        ("--size 6000 --turtle", "cells to draw"),
        ("--size 5000 -o m.txt", "blocks are too many"),
        ("--size 2000 --shape hex -o m.txt", "only a square maze"),
        ("--size 2000", "too large for the terminal"),
    ],
)
def test_an_output_is_refused_before_carving(damier, monkeypatch, words, cause):
    monkeypatch.setitem(vars(maze.KIND), "generate", None)
    run = damier("maze", "new", *words.split(), terminal=True)
    assert run.status == 2 and cause in run.err


def test_all_methods_are_compared(damier):
    words = "maze", "solve", ISLAND, "--method", "all", "--seed", 1, "--max-steps", 5
    rows = [line.split()[:2] for line in damier(*words).out.splitlines()[1:]]
    assert [method for method, _status in rows] == list(maze.METHODS)
    assert ["wall-right", "stuck"] in rows and ["pledge-right", "solved"] in rows
    run = damier(*words, "--json")
    assert (run.status, objects(run)[1]["status"]) == (0, "gave-up")


def test_methods_are_filmed_side_by_side(damier):
    methods = "--method", "shortest", "--method", "wall-left"
    assert damier("maze", "solve", ROOM, *methods, "-o", "race.gif").status == 0
    with Image.open("race.gif") as film:
        assert film.n_frames > 8 and film.width > 1.5 * film.height


def test_from_and_to_are_kept_in_what_is_written(damier):
    ends = "--from", "1,1", "--to", "3,3"
    run = damier("maze", "solve", ROOM, *ends, "--diagonal", "-o", "w.json")
    assert run.out == "Solved at a cost of 2.828427\n"
    assert maze.solve(maze.load("w.json")).length == 4
    assert (
        objects(damier("maze", "stats", ROOM, *ends, "--json"))[0]["solution_length"]
        == 4
    )


def test_each_maze_of_a_file_gets_a_line(damier):
    mazes = "".join(damier("maze", "new", "--size", f"1x{n}").out for n in (3, 5))
    run = damier("maze", "solve", "-", "--json", stdin=mazes)
    assert [result["length"] for result in objects(run)] == [2, 4]
    run = damier("maze", "stats", "-", "--json", stdin=mazes)
    assert [stats["cells"] for stats in objects(run)] == [3, 5]
    assert damier("maze", "show", "-", "-o", "both.txt", stdin=mazes).status == 2


def test_stats_keeps_the_grade_asked_for(damier):
    for grade in ("easy", "hard"):
        made = damier(
            "maze", "new", "--size", 9, "--algorithm", "prim", "--difficulty", grade
        )
        lines = damier("maze", "stats", "-", stdin=made.out).out.splitlines()
        assert lines[0].split() == ["Cells", "81"]
        assert lines[-1].split() == ["Difficulty", grade.title()]


def test_an_unmarked_maze_is_shown_and_measured_but_not_solved(damier):
    Path("m.txt").write_text("###\n# #\n###\n")
    assert damier("maze", "show", "m.txt", "-o", "m.svg").status == 0
    assert damier("maze", "stats", "m.txt").out.endswith(" -\n")
    assert "m.txt: no start or exit" in damier("maze", "solve", "m.txt").err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve m.txt --method fly", "--method: expected one of"),
        ("solve m.txt --max-steps 5", "--max-steps: this is only for"),
        ("solve m.txt --from 0,0", "--from: 0,0 is inside a wall"),
        ("solve m.txt -o m.txt", "this is an input"),
        ("solve absent.txt", "cannot be read"),
        ("show m.txt -o m.gif", "must end in"),
        ("new --shape hex --seed 1 -o a.svg -o b.txt", "only a square maze"),
        ("new --size 4000 -o a.png", "a blur in a PNG"),
        ("new --plain -o a.json -o b.gif", "--plain: this needs an output"),
        ("new --solve -o a.gif", "--solve: this animation"),
        ("new --size 300 --seed 1 -o a.json -o b.gif", "blur in an animation"),
    ],
)
def test_bad_input_is_one_line_and_changes_no_file(damier, words, cause):
    Path("m.txt").write_text(ROOM.read_text())
    run = damier("maze", *words.split())
    assert (run.status, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
    assert [path.read_text() for path in Path().iterdir()] == [ROOM.read_text()]


def test_showing_a_file_starts_nothing_heavy():
    code = (
        "import sys; from damier.cli.main import run;"
        f"run(['maze', 'show', {str(ROOM)!r}]);"
        "print({'numba', 'PIL', 'reportlab', 'pygame'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert output.endswith("set()\n")
