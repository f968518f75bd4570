from fractions import Fraction

import pytest

from damier.core.errors import OptionError
from damier.dataset import DatasetOptions
from damier.dataset.options import Splits


@pytest.mark.parametrize(
    "typed",
    [
        "train=0.9,test=0.1",
        "test=.1,train=.9",
        " Train = 90%, TEST = 10% ",
        "train=0,9;test=0,1",
        "train=0,9,test=0,1",
        "train:9/10,test:1/10",
        {"train": 0.9, "test": 1 - 0.9},
        {"train": 90, "test": 10},
    ],
)
def test_shares_however_typed(typed):
    split = DatasetOptions(split=typed).split
    assert split == (("test", Fraction(1, 10)), ("train", Fraction(9, 10)))


@pytest.mark.parametrize(
    "typed",
    ["a=1/3,b=1/3,c=1/3", "a=0.999999,b=0.000001", "a=100", {"a": 1 / 3, "b": 2 / 3}],
)
def test_shares_survive_spelling(typed):
    split = Splits().convert(typed)
    assert Splits().convert(Splits().spell(split)) == split
    assert sum(dict(split).values()) == 1


@pytest.mark.parametrize(
    "typed",
    [
        *("", "train", "train=0.5", "a=0.5,a=0.5", "a=1,b=0", "a=2,b=-1", "a=1/0"),
        *(
            "../a=1",
            "a/b=1",
            "all=1",
            "é=1",
            "a=nan",
            "a=1,b=0.0000000000001",
            (1, 2),
            1,
        ),
    ],
)
def test_bad_shares(typed):
    with pytest.raises(OptionError, match="--split"):
        DatasetOptions(split=typed)
