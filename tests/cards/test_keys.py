import itertools
from random import Random

import numpy as np
import pytest

from damier.cards.draw.art import RADIUS, winged_key
from damier.cards.draw.parts import BITS, BOWS, SHAFTS, WINGS
from damier.cards.keys import KEY_COUNT, VARIANTS, choose_keys, parts_of
from damier.picture.drawing import Drawing, Group
from damier.picture.png import rasterise

NUMBERS = {parts_of(key): key for key in range(KEY_COUNT)}


def ink(key, side=140):
    """Return a key in black and white, at 100 dpi on a default card."""
    key = Group(winged_key(key, plain=True), 70, 70, 1.2)
    return np.array(rasterise(Drawing(side, side, [key]), 1).convert("L")) < 128


def test_every_number_has_its_own_parts():
    assert len(NUMBERS) == KEY_COUNT >= 400
    assert tuple(map(len, (WINGS, BOWS, SHAFTS, BITS))) == VARIANTS


def test_saved_numbers_keep_their_meaning():
    assert [parts_of(key) for key in (1, 500)] == [(1, 1, 1, 1), (1, 3, 3, 2)]


@pytest.mark.parametrize("part", range(4))
def test_keys_that_differ_in_one_part_differ_in_black_and_white(part):
    for base in range(6):
        parts = [base % count for count in VARIANTS]
        pictures = [
            ink(NUMBERS[(*parts[:part], variant, *parts[part + 1 :])])
            for variant in range(VARIANTS[part])
        ]
        for first, second in itertools.combinations(pictures, 2):
            assert (first != second).sum() > 80


def test_keys_stay_within_their_radius():
    rows, cols = np.mgrid[:140, :140]
    outside = np.hypot(rows - 69.5, cols - 69.5) > 1.2 * RADIUS + 3
    for base in range(6):
        assert not ink(NUMBERS[base, base, base % 4, base])[outside].any()


@pytest.mark.parametrize("count", [31, 144, 364])
def test_harder_keys_are_more_alike(count):
    def near_twins(difficulty):
        keys = choose_keys(count, difficulty, Random(1))
        assert len(set(keys)) == count
        parts = np.array([parts_of(key) for key in keys])
        return ((parts[:, None] != parts).sum(2) == 1).sum()

    assert near_twins("easy") < near_twins("medium") < near_twins("hard")
