"""The four puzzles keep to one interface."""

import pickle
from importlib import import_module
from xml.etree import ElementTree

import numpy as np
import pytest

from damier import DamierError, OptionError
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
