import time

import pygame
import pytest
from play.walks import RED, crossing
from window.windows import mouse, press, until

from damier import maze
from damier.window.watching import WatchWindow

pytestmark = pytest.mark.usefixtures("sdl")


def red_squares(window):
    until(window, lambda: window.shown_step == window.timeline.step)
    until(window, lambda: not window.tick(time.monotonic()))
    red = pygame.mask.from_threshold(window.surface, RED, (9, 9, 9))
    return sorted(box.center for box in red.get_bounding_rects())


@pytest.fixture
def window():
    window = WatchWindow([crossing(4), crossing(10**9)], "fr")
    yield window
    window.close()


def test_it_plays_pauses_and_steps_both_ways(window):
    until(window, lambda: window.shown_step)
    press(window, "space", "home", "right")
    first = red_squares(window)
    press(window, "right")
    assert len(first) == 2 and red_squares(window) != first
    press(window, "left")
    assert (red_squares(window), window.timeline.step) == (first, 1)


def test_the_slider_reaches_any_step(window):
    press(window, "end")
    last = red_squares(window)
    mouse(window, window.slider.midleft, window.slider.center)
    assert window.timeline.step == pytest.approx(10**9 / 2, rel=0.01)
    assert len({*red_squares(window)} & {*last}) == 1


def test_buttons_and_keys_change_the_speed(window):
    press(window, "up", "up")
    mouse(
        window, next(each for each in window.buttons if each.key == "down").rect.center
    )
    assert window.timeline.speed == 16


def test_a_replay_looks_the_same_however_a_step_is_reached():
    puzzle = maze.generate(4, seed=1)
    verdicts = [maze.check(puzzle, maze.solve(puzzle))]
    pictures = []
    for keys in (["right", "right"], ["end", "right", "right"]):
        window = WatchWindow(maze.KIND.replays(verdicts, maze.DrawOptions()), "en")
        press(window, "space")
        for key in keys:
            press(window, key)
            red_squares(window)
            if key == "end":  # The whole trail was laid, and must now go.
                press(window, "home")
        pictures.append(pygame.image.tobytes(window.surface, "RGB"))
        window.close()
    assert pictures[0] == pictures[1]
