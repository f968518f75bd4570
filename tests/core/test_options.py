import pickle
from dataclasses import dataclass

import numpy as np
import pytest

from damier import OptionError
from damier.core.language import verbatim
from damier.core.options import DIFFICULTY, Options, option, seed_option, with_size
from damier.core.values import File, Flag, Folder, Number, Position, Size, Words


def declare(default, value_type):
    return option(default, value_type, verbatim("label"), verbatim("help"))


@dataclass(frozen=True)
class Sample(Options):
    size: tuple = declare((3, 4), Size(2, 50))
    seed: int | None = seed_option()
    time_limit: float = declare(1.0, Number(0, 10))
    wrap: bool = declare(False, Flag())
    difficulty: str | None = declare(None, DIFFICULTY)
    from_: tuple | None = declare(None, Position())
    title: str = declare("", Words(5))
    mask: object = declare(None, File())
    pictures: object = declare(None, Folder((".png",)))


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("size", "10 X 12", (10, 12)),
        ("size", "5×6", (5, 6)),
        ("size", 7, (7, 7)),
        ("size", np.array([2, 3]), (2, 3)),
        ("size", None, (3, 4)),
        ("seed", np.int64(4), 4),
        ("time_limit", "0,5", 0.5),
        ("wrap", "True", True),
        ("difficulty", "HARD", "hard"),
        ("from_", "3, 4", (3, 4)),
        ("title", "Le\u0301a", "Léa"),
    ],
)
def test_values_take_one_form(name, typed, value):
    assert getattr(Sample(**{name: typed}), name) == value


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("size", "1x9"),
        ("size", "3x4x5"),
        ("size", (2.5, 3)),
        ("seed", -1),
        ("seed", True),
        ("seed", 1.5),
        ("seed", "9" * 5000),
        ("time_limit", "nan"),
        ("wrap", "maybe"),
        ("difficulty", "evil"),
        ("from_", "-1,0"),
        ("title", "too long"),
        ("title", "\udce9"),
        ("mask", "absent.png"),
        ("pictures", "absent"),
    ],
)
def test_a_bad_value_names_its_option(name, typed):
    with pytest.raises(OptionError) as caught:
        Sample(**{name: typed})
    assert caught.value.option == name
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_words_rebuild_the_options():
    options = Sample.build({"size": 5, "from": (1, 2), "time-limit": 2, "wrap": True})
    assert " ".join(options.words()) == "--size 5x5 --time-limit 2.0 --wrap --from 1,2"
    assert Sample(**options.changed()) == options


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(OptionError, match=r"--sise: no such option.*size, seed"):
        Sample.build({"sise": 3})


def test_a_folder_gives_its_pictures_in_order(tmp_path):
    for name in ("b.PNG", "a.png", "._a.png", "notes.txt"):
        (tmp_path / name).write_bytes(b"x")
    options = Sample(pictures=tmp_path)
    assert [path.name for path in options.inputs()] == ["a.png", "b.PNG"]


def test_rows_and_columns_become_the_size():
    assert with_size(3, 4, {}) == {"size": (3, 4)}
    assert Size().convert(with_size("3x4", None, {})["size"]) == (3, 4)
    assert with_size(None, None, {"size": 2}) == {"size": 2}
    with pytest.raises(OptionError, match="not both"):
        with_size(3, 4, {"size": 2})
