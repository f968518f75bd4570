"""The turtle, on a virtual screen."""

import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from damier import maze
from damier.picture.palette import CORAL, INK, channels
from damier.picture.png import rasterise

EXAMPLES = Path(__file__).parents[2] / "examples"


class Window:
    def __init__(self, screen, xdotool):
        self.screen, self.xdotool = screen, xdotool
        self.id = self.ask(
            "search", "--sync", "--onlyvisible", "--name", "^Damier$"
        ).strip()

    def ask(self, *words):
        words = [self.xdotool, *map(str, words)]
        return subprocess.check_output(words, env=self.screen, text=True, timeout=90)

    def pixels(self):
        lines = self.ask("getwindowgeometry", "--shell", self.id).split()
        box = {name: int(value) for name, value in (line.split("=") for line in lines)}
        edges = box["X"], box["Y"], box["X"] + box["WIDTH"], box["Y"] + box["HEIGHT"]
        return np.asarray(ImageGrab.grab(edges, xdisplay=self.screen["DISPLAY"]))

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition(self.pixels()):
            assert time.monotonic() < deadline, "the window never showed it"
            time.sleep(0.3)

    def escape(self):
        self.ask("mousemove", "--window", self.id, 5, 5, "key", "Escape")


@pytest.fixture
def launch(screen, program):
    processes = []

    def start(*words, typed=b""):
        words = [sys.executable, *map(str, words)]
        process = subprocess.Popen(
            words, env=screen, stdin=subprocess.PIPE, stderr=subprocess.PIPE
        )
        processes.append(process)
        process.stdin.write(typed)
        process.stdin.flush()
        return process, Window(screen, program("xdotool"))

    yield start
    for process in processes:
        process.kill()
        process.communicate()


def painted(pixels, colour):
    return (abs(pixels[..., :3] - np.array([*channels(colour)])) < 40).all(axis=2)


def matches(drawing):
    def check(pixels):
        height, width = pixels.shape[:2]
        page = type(drawing)(width, height, [drawing.fitted(0, 0, width, height)])
        wanted = np.asarray(rasterise(page, 1))
        pairs = [(painted(pixels, ink), painted(wanted, ink)) for ink in (INK, CORAL)]
        return all(
            (ours & theirs).sum() > 0.75 * (ours | theirs).sum()
            for ours, theirs in pairs
        )

    return check


def test_the_turtle_draws_a_solution_to_fit_its_window(launch):
    words = [
        "maze",
        "new",
        "--shape",
        "circle",
        "--size",
        "4",
        "--seed",
        "1",
        "--solve",
        "--turtle",
    ]
    process, window = launch("-m", "damier", *words)
    puzzle = maze.generate(4, shape="circle", seed=1)
    drawn = matches(maze.draw(puzzle, maze.solve(puzzle)))
    window.wait_for(drawn)
    window.ask("windowsize", "--sync", window.id, 900, 500)
    window.wait_for(drawn)
    window.escape()
    assert process.wait(30) == 0


def test_the_example_asks_for_a_size_and_may_be_closed_early(launch):
    process, window = launch(EXAMPLES / "turtle_maze.py", typed=b"4\n12\n")
    window.wait_for(lambda pixels: painted(pixels, INK).any())
    height, width = window.pixels().shape[:2]
    assert width > 2 * height
    window.escape()
    assert (process.wait(30), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(
    sys.platform != "linux", reason="other systems always have a screen"
)
def test_without_a_screen_it_says_so():
    words = [sys.executable, "-m", "damier", "maze", "show", "island.txt", "--turtle"]
    env = {**os.environ, "DISPLAY": ""}
    run = subprocess.run(words, env=env, cwd=EXAMPLES, capture_output=True, text=True)
    assert run.returncode == 2
    assert run.stderr == "damier: the turtle needs a screen: use -o FILE\n"
