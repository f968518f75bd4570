import base64
import sys

import numpy as np
import pytest

from damier import InputError, OptionError, cards, maze, pipes, slide


def left_hand(robot):
    while not robot.at_exit():
        if not robot.wall_left():
            robot.turn_left()
            robot.forward()
        elif not robot.wall_ahead():
            robot.forward()
        else:
            robot.turn_right()


def main_droite(robot):
    while not robot.sur_sortie():
        robot.tourner_droite()
        while robot.mur_devant():
            robot.tourner_gauche()
        robot.avancer()


def explore(robot, depth=1):
    robot.mark(depth)
    robot.show(depth=depth)
    for _side in range(robot.sides):
        if robot.at_exit():
            return
        if not robot.wall_ahead() and not robot.mark_ahead():
            robot.forward()
            robot.turn_around()
            explore(robot, depth + 1)
            robot.forward()
            robot.turn_around()
        robot.turn_left()


SHAPES = [{"shape": s} for s in ("square", "hex", "triangle", "circle")]
SHAPES.append({"weave": 0.8})


@pytest.mark.parametrize("style", SHAPES, ids=str)
@pytest.mark.parametrize("seed", range(4))
def test_a_wall_follower_walks_as_the_built_in_one_on_any_shape(style, seed):
    m = maze.generate(size=6, seed=seed, **style)
    for function, name in (left_hand, "wall-left"), (main_droite, "wall-right"):
        own, ours = maze.compare(m, [function, name])
        assert own.status == "solved" and maze.check(m, own)
        # They may set off differently, but then go round the same wall.
        shared = min(len(own.path), len(ours.path)) * 3 // 4
        assert np.array_equal(own.path[-shared:], ours.path[-shared:])


@pytest.mark.parametrize("style", SHAPES, ids=str)
def test_marks_lead_out_of_a_maze_with_loops(style):
    m = maze.generate(size=6, seed=1, braid=1, **style)
    result = maze.solve(m, method=explore)
    assert result.status == "solved"
    frame = maze.animate(m, result).panels[0].at(1)
    assert [tuple(map(str, fact)) for fact in frame.facts] == [("depth", "2")]


def test_a_fault_has_its_line_and_keeps_the_walk():
    def walk(robot):
        robot.forward()
        robot.turn_around()
        robot.forward()
        robot.forward()

    result = maze.solve(maze.from_passages([((0, 0), (0, 1))], 2, 2), method=walk)
    line = walk.__code__.co_firstlineno + 4
    assert str(result.reason) == f"line {line}: the robot walks into a wall at (0, 0)"
    assert result.status == "failed"
    assert result.path.tolist() == [[0, 0], [0, 1], [0, 0]]


def test_an_endless_walk_gives_up_and_is_never_called_stuck():
    def paces(robot):
        while True:
            try:
                robot.forward()
                robot.turn_around()
            except:  # noqa: E722
                continue

    tracer = sys.gettrace()
    result = maze.solve(maze.generate(5, 5, seed=1), method=paces, max_steps=50)
    assert (result.status, result.length) == ("gave-up", 50)
    assert "on 2 cells" in str(result.reason) and sys.gettrace() is tracer


def test_options_go_only_where_they_count():
    m = maze.generate(4, 4, seed=1)
    assert len(maze.compare(m, [left_hand, "random"], seed=1, heading="left")) == 2
    with pytest.raises(OptionError, match="seed"):
        maze.compare(m, [left_hand], seed=1)


RING = [((0, 0), (0, 1)), ((0, 1), (1, 1)), ((1, 1), (1, 0)), ((1, 0), (0, 0))]


def test_stats_names_a_sealed_cell_or_a_loop():
    def of(passages):
        return maze.stats(maze.to_walls(maze.from_passages(passages, 2, 2)))

    assert of(RING[:3]).perfect
    assert (of(RING[:2]).perfect, of(RING[:2]).sealed) == (False, (1, 0))
    assert of(RING[1:3]).sealed == (0, 0)
    assert sorted(of(RING).loop) == [(0, 0), (0, 1), (1, 0), (1, 1)]
    assert "loop of 4" in str(maze.animate_carving(RING).panels[0].at(9).caption)
    assert "sealed" in str(maze.animate_carving([], 2, 2).panels[0].at(9).caption)


@pytest.mark.parametrize("style", SHAPES, ids=str)
def test_the_loop_named_can_be_walked(style):
    m = maze.generate(size=7, seed=2, braid=0.5, **style)
    loop = maze.stats(m).loop
    assert len({*loop}) == len(loop) > 2
    assert maze.check(m, [*loop, loop[0]], from_=loop[0], to=loop[0])


@pytest.mark.parametrize(
    ("passages", "cause"),
    [
        ([((0, 0), (1, 1))], "not neighbours"),
        ([((0, 0), (-1, 0))], "leaves the grid"),
        ([*RING, ((0, 1), (0, 0))], "passage 5.*open already"),
        ([((0, 0), 1)], "expected a list of passages"),
    ],
)
def test_a_bad_passage_is_named(passages, cause):
    with pytest.raises(InputError, match=cause):
        maze.from_passages(passages)


@pytest.mark.parametrize("kind", [maze, slide, pipes, cards])
def test_a_notebook_shows_an_animation_inline(kind):
    html = kind.animate(kind.generate(2, 2, seed=1))._repr_html_()
    assert base64.b64decode(html.split(",")[1].split('"')[0])[:3] == b"GIF"


def test_a_notebook_shows_one_panel_too():
    panel = maze.animate_carving(RING[:1]).panels[0]
    assert panel._repr_html_().startswith('<img src="data:image/gif')


@pytest.mark.parametrize("moves", [20, 500])
def test_an_endless_walk_is_counted_to_its_last_move(moves):
    def walk(robot):
        while True:
            robot.forward()
            robot.turn_left()
            robot.turn_left()

    corridor = maze.generate(1, 4, seed=1)
    result = maze.solve(corridor, method=walk, max_steps=moves, heading="right")
    (panel,) = maze.animate(corridor, result).panels
    assert panel.steps < 100
    assert f"after {moves} moves" in str(panel.at(panel.steps).caption)
    assert str(panel.progress(panel.steps)) == f"step {moves} of {moves}"
    assert str(panel.progress(3)) == f"step 3 of {moves}"
    assert ("skipping" in str(panel.at(panel.steps - 1).caption)) == (moves > 100)
