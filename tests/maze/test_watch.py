"""The animations tell what the algorithms did."""

from dataclasses import replace

import numpy as np
import pytest

from damier import LimitError, maze
from damier.maze.draw import Layout
from damier.maze.options import ALGORITHM
from damier.maze.watch import watch_carving, watch_solving
from damier.picture.drawing import Path, Text
from damier.picture.palette import GOLD, INK

SHAPES = ["square", "hex", "triangle", "circle"]


@pytest.fixture
def island(request):
    return maze.load(request.config.rootpath / "examples/island.txt")


def frames(animation):
    return [animation.frame(step) for step in range(animation.steps + 1)]


def captions(animation):
    return [str(frame.caption) for frame in frames(animation)]


def watched(puzzle, method, **options):
    return watch_solving(puzzle, maze.solve(puzzle, method=method, **options))


def wall_length(shapes):
    lines = [
        s.outline.points for s in shapes if isinstance(s, Path) and s.stroke == INK
    ]
    return np.abs(np.diff(np.concatenate(lines).reshape(-1, 2, 2), axis=1)).sum()


def test_pledge_shows_its_heading_hand_and_counter(island):
    result = maze.solve(island, method="pledge-left")
    shown = frames(watch_solving(island, result))
    centres = Layout(island).centres(result.path @ [island.cols, 1])
    for frame, centre, turned in zip(shown, centres, result.turned, strict=True):
        walker, badge = frame.pieces
        assert (walker.x, walker.y) == tuple(centre)
        assert walker.angle == shown[0].pieces[0].angle - turned
        (number,) = badge.sprite.shapes
        assert isinstance(number, Text)
        assert int(number.text.replace("−", "-")) == turned / 90
        assert str(frame.facts[0][1]) == number.text
    assert len({frame.pieces[0].sprite for frame in shown}) == 2  # Hand out, hand in.
    said = [str(frame.caption) for frame in shown]
    assert "following the wall" in said
    assert "the counter is back to 0: letting go of the wall" in said
    assert said[-1] == f"out in {result.length} steps"


def test_the_last_caption_says_what_went_wrong(island):
    assert captions(watched(island, "wall-left"))[-1] == "stuck: going round in circles"
    assert "giving up" in captions(watched(island, "random", max_steps=3))[-1]
    walled = maze.CodedGrid([[2, 0, 1, 4]]).to_maze()
    for method in maze.METHODS:
        assert captions(watched(walled, method))[-1] == "there is no way out"


def test_tremaux_keeps_a_single_mark_only_on_the_way_back_to_the_start():
    puzzle = maze.generate(6, 6, seed=4)
    animation = watched(puzzle, "tremaux")
    (once,) = (s for s in animation.at(999).shapes if s.stroke == GOLD)
    assert len(once.outline.points) == 2 * maze.solve(puzzle).length
    assert "a dead end: turning back" in captions(animation)


def test_the_search_spreads_one_step_at_a_time():
    floor = maze.CodedGrid.filled(9, 9).to_maze()
    animation = watched(floor, "shortest", from_=(4, 4), to=(4, 8))
    assert [str(frame.facts[0][1]) for frame in frames(animation)][:4] == [
        str(1 + 2 * step * (step + 1)) for step in range(4)
    ]
    assert animation.steps == 4


@pytest.mark.parametrize("size", [1, 5])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_method_can_be_watched_on_every_shape(shape, size):
    puzzle = maze.generate(size, shape=shape, braid=0.3, seed=1)
    for result in maze.compare(puzzle, seed=1, max_steps=60):
        last = frames(watch_solving(puzzle, result))[-1]
        assert str(last.caption).startswith("out in") == (result.status == "solved")


@pytest.mark.parametrize("algorithm", ALGORITHM.labels)
def test_carving_changes_the_walls_step_by_step_into_the_maze(algorithm):
    options = maze.NewOptions(size=(5, 6), algorithm=algorithm, seed=2)
    lengths = [wall_length(frame.shapes) for frame in frames(watch_carving(options))]
    finished = wall_length(Layout(maze.generate(**options.changed())).walls())
    assert lengths[-2:] == pytest.approx([finished, finished])
    if algorithm == "division":
        assert lengths[0] == pytest.approx(2 * (5 + 6) - 2)
        assert np.diff(lengths).min() > -1e-9
    else:
        assert lengths[0] == pytest.approx(finished + 5 * 6 - 1)
        assert set(np.diff(lengths).round()) == {-1, 0}


def test_each_hunt_is_shown_between_two_walks():
    shown = frames(watch_carving(maze.NewOptions(size=(8, 8), seed=1)))
    said = "".join(str(frame.caption)[0] for frame in shown)  # Walk, blocked, found.
    hunts = int(str(shown[-1].facts[0][1])) - 1
    assert said.count("bf") == said.count("f") == hunts > 2


@pytest.mark.parametrize(
    "options",
    [
        *({"shape": shape, "size": size} for shape in SHAPES for size in (1, 4)),
        {"size": 6, "islands": True, "braid": 1, "algorithm": "division"},
        {"size": 6, "braid": 1, "difficulty": "hard"},
        {"size": 12, "mask_text": "Ü"},
        {"level": 3},
        {"size": 9, "difficulty": "hard", "braid": 0.5, "algorithm": "division"},
    ],
    ids=str,
)
def test_every_sort_of_maze_can_be_watched_being_carved(options):
    options = maze.NewOptions(seed=1, **options)
    *_earlier, before, last = frames(watch_carving(options))
    walls = Layout(maze.generate(**options.changed())).walls()[0].outline.points
    for frame in (before, last):
        assert any(np.array_equal(s.outline.points, walls) for s in frame.shapes)


def test_a_huge_maze_is_refused():
    with pytest.raises(LimitError, match="cells to watch"):
        watch_carving(replace(maze.NewOptions(), size=(600, 600)))
