import io

import numpy as np
import pytest
from PIL import Image, ImageSequence
from play.walks import RED, crossing

from damier.play import gif


@pytest.fixture(autouse=True)
def short_gifs(monkeypatch):
    monkeypatch.setattr(gif, "MAX_FRAMES", 20)


def red_centres(data):
    for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data))):
        red = abs(np.array(frame.convert("RGB"), int) - RED).max(axis=2) < 12
        yield red.nonzero()[1].mean()


@pytest.mark.parametrize(("steps", "frames"), [(0, 1), (1, 4), (5, 16), (10**9, 20)])
def test_a_gif_has_bounded_frames_from_the_first_step_to_the_last(steps, frames):
    asked = []
    centres = [*red_centres(gif.animation_gif([crossing(steps, asked)]))]
    assert len(centres) == frames
    assert (np.diff(centres) > 0).all()
    assert (min(asked), max(asked)) == (0, steps)


def test_an_intricate_board_gets_fewer_frames(monkeypatch):
    monkeypatch.setattr(gif, "_MIN_FRAMES", 4)
    monkeypatch.setattr(gif, "_MAX_POINTS", 10)
    assert len([*red_centres(gif.animation_gif([crossing(1000)]))]) == 4


def test_a_short_walk_is_seen_beside_a_long_one():
    asked = []
    gif.animation_gif([crossing(8, asked), crossing(10**6)], "fr")
    assert {*asked} == {*range(9)}
