"""The four puzzles keep to one interface."""

import json
import pickle
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pdfplumber
import pytest
from PIL import Image

from damier import DamierError, OptionError, dataset
from damier.kinds import KINDS


@pytest.fixture(params=KINDS)
def package(request):
    return import_module(f"damier.{request.param}")


def test_a_puzzle_is_an_immutable_value(package):
    puzzle = package.generate(3, 4, seed=1)
    assert (
        puzzle == package.generate(size="3x4", seed=1) != package.generate(3, 4, seed=2)
    )
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, hash(copy)) == (puzzle, hash(puzzle))
    for value in (*vars(puzzle).values(), *vars(copy).values()):
        assert not (isinstance(value, np.ndarray) and value.flags.writeable)


@pytest.mark.parametrize("suffix", [".json", ".txt"])
def test_a_saved_puzzle_is_solved_and_drawn(package, tmp_path, suffix):
    puzzle, path = package.generate(3, 4, seed=1), tmp_path / f"p{suffix}"
    package.save(puzzle, path)
    loaded = package.load(path)
    assert suffix == ".txt" or loaded == puzzle
    result = package.solve(loaded)
    assert result.status == result.to_json()["status"] == "solved"
    pictures = {loaded._repr_svg_(), package.draw(loaded, result)._repr_svg_()}
    assert [ElementTree.fromstring(svg).tag[-3:] for svg in pictures] == ["svg"] * 2


def test_mistakes_raise_the_librarys_own_errors(package, tmp_path):
    puzzle = package.generate(3, 4, seed=1)
    for call in (package.generate, lambda **options: package.solve(puzzle, **options)):
        with pytest.raises(OptionError, match="no such option"):
            call(colour="red")
    with pytest.raises(DamierError, match="absent"):
        package.load(tmp_path / "absent")


@pytest.mark.parametrize("title", ["# Week 3\n", "// mine\n\n", "Friday's puzzle\r\n"])
def test_a_title_may_stand_above_saved_json(package, tmp_path, title):
    puzzle, path = package.generate(3, 4, seed=1), tmp_path / "p.json"
    package.save(puzzle, path)
    path.write_text(title + path.read_text())
    assert package.load(path) == puzzle
    path.write_text(path.read_text() + "{oops}")
    with pytest.raises(DamierError, match="not valid JSON") as caught:
        package.load(path)
    assert caught.value.line == title.count("\n") + 2


@pytest.mark.parametrize("name", KINDS)
def test_a_piped_solution_has_its_verdict_as_a_message(damier, name):
    made = damier(name, "new", "--size", "3x3", "--seed", 1).out
    run = damier(name, "solve", "-", stdin=made)
    solved = KINDS[name].solve(KINDS[name].generate(size=3, seed=1))
    assert json.loads(run.out)["result"]["status"] == "solved"
    assert run.err == f"{solved.summary}\n"


def test_piped_json_is_ascii_and_a_file_is_not(damier):
    words = "cards", "new", "--message", "Clé", "--seed", 1
    piped = damier(*words).out
    damier(*words, "-o", "d.json")
    saved = Path("d.json").read_text("utf-8")
    assert piped.isascii() and "é" in saved and json.loads(piped) == json.loads(saved)


@pytest.mark.parametrize("name", KINDS)
def test_the_library_saves_a_gif(name, tmp_path):
    KINDS[name].save(KINDS[name].generate(size=2, seed=1), tmp_path / "p.gif")
    with Image.open(tmp_path / "p.gif") as gif:
        assert gif.n_frames > 1


def test_a_fifth_kind_goes_through_every_command(damier, fifth_kind):
    assert "Put lamps out." in damier().out
    outputs = [f"-op.{end}" for end in ("json", "txt", "svg", "png", "pdf")]
    assert damier("lamps", "new", "--difficulty", "hard", *outputs).status == 0
    assert damier("lamps", "show", "p.txt").out == Path("p.json").read_text()
    assert damier("lamps", "solve", "p.json", "-o", "p.gif").out.startswith("solved")
    assert damier("lamps", "solve", "-", stdin="10 00").status == 1
    flips = " ".join(
        str(n) for (n,) in fifth_kind.solve(fifth_kind.load("p.txt")).moves
    )
    Path("right.txt").write_text(flips)
    checked = damier("lamps", "check", "p.json", "right.txt", "-oa.png", "-oa.gif")
    assert (checked.status, checked.out) == (0, "Correct\n")
    checked = damier("lamps", "check", "p.json", "0 9")
    assert (checked.status, checked.out) == (1, "Wrong: move 2 cannot be made\n")
    assert damier("lamps", "stats", "p.txt").out.split()[:2] == ["Difficulty", "Hard"]
    assert "`damier lamps`" in damier("maze", "solve", "p.json").err
    book = "book", "lamps", "--difficulty", "easy..hard", "--count", 3, "-o", "b.pdf"
    assert damier(*book).status == 0
    with pdfplumber.open("b.pdf") as pdf:
        assert "Put every lamp out." in pdf.pages[2].extract_text()
    assert damier("dataset", "lamps", "--count", 20, "-o", "rows").status == 0
    made = dataset.load("rows")
    puzzles = {*made.puzzles("train")}
    assert [fifth_kind.solve(each).status for each in puzzles] == ["solved"] * 20


SEED_1 = {
    "maze": "1 2 1 1 1 1 1\n1 0 0 0 0 0 1\n1 1 1 1 1 0 1\n"
    "1 0 0 0 0 0 1\n1 1 1 1 1 4 1\n",
    "slide": "0 5 4\n3 2 1\n",
    "pipes": "149\nC24\n",
    "cards": "# size: 2x3\n531 336 120 375\n339 795 589 514\n423 336 754 40\n"
    "791 777 40 158\n77 158 339 531\n375 338 234 795\n",
}


@pytest.mark.parametrize("name", KINDS)
def test_a_seed_gives_the_same_puzzle_on_every_platform(name):
    kind = KINDS[name]
    assert (
        kind.formats.to_text([(kind.generate(size="2x3", seed=1), None)])
        == SEED_1[name]
    )
