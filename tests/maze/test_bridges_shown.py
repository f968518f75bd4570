"""What passes under a bridge is seen to: on paper, in a game and in animations."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from damier import LimitError, OutputError, maze
from damier.maze.draw import Layout
from damier.maze.draw.terminal import to_terminal
from damier.maze.game import MazeGame
from damier.maze.options import ALGORITHM
from damier.maze.watch import watch_carving, watch_solving
from damier.picture.legibility import least_scale
from damier.picture.palette import CORAL, CREAM, INK, channels
from damier.play.game import Key, Pointer
from damier.play.session import Session

BRIDGE = 4


@pytest.fixture
def curl():
    return maze.load(Path(__file__).with_name("curl-v2.json"))


def test_the_route_is_drawn_over_a_bridge_and_hidden_under_it(curl, tmp_path):
    layout = Layout(curl)

    def colours(result, *offsets):
        maze.save(curl, tmp_path / "curl.png", result)
        with Image.open(tmp_path / "curl.png") as picture:
            points = (layout.centres(BRIDGE) + offsets) * picture.width / layout.width
            return [bytes(picture.convert("RGB").getpixel((*at,))) for at in points]

    route, edge, road = map(channels, (CORAL, INK, CREAM))
    over, rail, mouth, far_mouth = (0, 0), (0, 0.31), (0, -0.45), (0, 0.45)
    seen = colours(maze.solve(curl), over, rail, mouth, far_mouth, (0, 0.2))
    assert seen[:4] == [route, edge, route, route]
    assert seen[4] != route
    assert route not in colours(maze.solve(curl, from_=(0, 1)), over)
    near, far, clear = colours(None, mouth, (0, -0.6), (0, -0.9))
    assert sum(near) < sum(far) < sum(clear) == sum(road)  # The bridge's shadow.


def test_a_gate_has_a_road_to_the_edge_of_the_silhouette():
    puzzle = maze.generate(20, 20, mask_icon="cat", weave=0.5, seed=1)
    ground, *_others = shapes = Layout(puzzle).floor()
    lowest = max(each.outline.points[:, 1].max() for each in shapes[1:])
    assert lowest == pytest.approx(ground.outline.points[:, 1].max(), abs=0.2)


def test_the_roads_of_the_largest_level_print_wherever_its_walls_would():
    woven, flat = (maze.generate(76, weave=weave, seed=1) for weave in (1, 0))
    scales = [least_scale(maze.draw(each).shapes, 1, 1) for each in (woven, flat)]
    assert scales[0] <= scales[1]


def test_the_terminal_shows_rails(curl, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    assert to_terminal(curl, maze.solve(curl)).splitlines() == [
        "┌───┬───────┐",
        "│   │ ┏━━━┓ │",
        "╵   └═══╴ ┃ │",
        "  S━━━━━━━┛ │",
        "┌────═══────┤",
        "│     E     │",
        "└───╴   ╶───┘",
    ]
    wide = maze.generate(4, 40, weave=1, seed=1)
    with pytest.raises(OutputError, match="too large for the terminal"):
        to_terminal(wide)  # Braille would show its tunnels as dead ends.


@pytest.mark.parametrize(("size", "suffix"), [((9, 900), ".png"), (317, ".svg")])
def test_too_many_roads_are_refused_before_the_work(size, suffix):
    with pytest.raises(LimitError):
        maze.KIND.check_outputs(maze.NewOptions(size=size, weave=1), [suffix])


def test_the_player_passes_beneath_the_bridge_and_walks_on_top_of_it(curl):
    session = Session(MazeGame.start(maze.with_ends(curl, to=(2, 2))))

    def after(*keys):
        for key in keys:
            session.handle(Key(key))
        return {piece.id: piece for piece in session.changes().pieces}

    after("right", "down", "up")
    assert (session.game.rules.state, session.moves) == (BRIDGE, 1)
    pieces = after("right", "up", "left", "down")
    assert (session.game.rules.state, session.moves) == (7, 5)
    assert pieces["player"].layer < pieces[-BRIDGE].layer
    walked_over = pieces[-BRIDGE].sprite
    pieces = after("u", "u", "u", "u")
    assert pieces["player"].layer > pieces[-BRIDGE].layer
    assert len(pieces[-BRIDGE].sprite.shapes) == len(walked_over.shapes) - 1
    assert session.game.recipe()["weave"] > 0


def test_dragging_into_a_tunnel_goes_under_and_not_round(curl):
    session = Session(MazeGame.start(maze.with_ends(curl, (0, 1), (2, 2))))
    x, y = session.game.focus
    for down in np.linspace(0, 2, 11):
        session.handle(Pointer("drag" if down else "press", x, y + down))
    assert session.history == [(1, 7)]


@pytest.mark.parametrize("method", ["wall-left", "tremaux", "dead-end-fill", "random"])
def test_an_animated_walker_is_covered_only_as_it_passes_under(curl, method):
    seed = 1 if method == "random" else None
    animation = watch_solving(curl, maze.solve(curl, method=method, seed=seed))
    frames = [animation.frame(step).pieces for step in range(animation.steps + 1)]
    frames, covered = [pieces for pieces in frames if pieces], 0
    for (before, *_), (walker, *bridges) in pairwise(frames):
        if abs(walker.y - before.y) == pytest.approx(2):
            covered += 1
            assert bridges[0].layer > walker.layer
        if (walker.x, walker.y) == tuple(Layout(curl).centres(BRIDGE)):
            assert not bridges
    assert covered


@pytest.mark.parametrize("algorithm", ALGORITHM.labels)
def test_carving_digs_each_tunnel_and_ends_with_the_maze(algorithm):
    options = maze.NewOptions(size=6, weave=1, braid=0.5, algorithm=algorithm, seed=3)
    animation, puzzle = watch_carving(options), maze.generate(**options.changed())
    frames = [animation.frame(step) for step in range(animation.steps)]
    for word in ("digging", "walling"):
        assert sum(word in str(each.caption) for each in frames) == len(
            puzzle.bridge_cells
        )
    walls = Layout(puzzle).walls()
    for shown, wall in zip(frames[-1].shapes[-len(walls) :], walls, strict=True):
        assert np.array_equal(shown.outline.points, wall.outline.points)
