"""The files of `examples/classroom`."""

from functools import partial
from pathlib import Path

import pytest

from damier import marking, maze, pipes, slide

LESSON = Path(__file__).parents[2] / "examples" / "classroom"
PLEDGE_MAZES = maze.load_all(LESSON / "pledge-mazes.json")


def made(kind, size):
    return [kind.generate(size=size, seed=seed) for seed in range(3)]


@pytest.mark.parametrize(
    ("name", "puzzles"),
    [
        ("wall_follower", lambda: made(maze, "8x9")),
        ("pledge", lambda: PLEDGE_MAZES),
        ("hunt_and_kill", lambda: made(maze, "5x7")),
        ("taquin", lambda: [*made(slide, "2x3"), slide.parse("2 1/3 0")]),
        ("pipes", lambda: made(pipes, "5x6")),
    ],
)
def test_the_answer_is_right_and_the_starter_runs(name, puzzles):
    files = (LESSON / folder / f"{name}.py" for folder in ("answers", "starters"))
    answer, starter = marking.mark(puzzles(), files, time_limit=30)
    assert answer.first_fault is None
    assert starter.solved < answer.solved and "Error" not in str(starter.first_fault)
    if name == "taquin":
        assert answer.moves == answer.shortest


def pledge(robot, hand, slip):
    wall, towards, away = robot.wall_left, robot.turn_left, robot.turn_right
    if hand == "right":
        wall, towards, away = robot.wall_right, away, towards
    counter = 0
    while not robot.at_exit():
        if counter and not wall():
            towards()
            counter += 1
            robot.forward()
        elif robot.wall_ahead():
            away()
            counter -= 1
        else:
            robot.forward()
        counter = slip(counter)


@pytest.mark.parametrize("hand", ["left", "right"])
def test_the_mazes_tell_pledge_from_what_is_nearly_pledge(hand):
    def solves_all(slip):
        walk = partial(pledge, hand=hand, slip=slip)
        results = (maze.solve(m, method=walk, max_steps=999) for m in PLEDGE_MAZES)
        return all(result.status == "solved" for result in results)

    assert solves_all(lambda counter: counter)
    assert not solves_all(lambda counter: counter % 4)
    assert not solves_all(lambda counter: max(counter, -4))
    assert not solves_all(lambda counter: counter and -9)  # It never lets go.
