from dataclasses import replace

import numpy as np
import pytest

from damier.core.errors import LimitError
from damier.grid.lattice import SOLID
from damier.grid.shapes import SHAPES, new_grid
from damier.maze import draw, generate, solve
from damier.maze.draw import Layout, instructions
from damier.maze.draw.walk import without_loops
from damier.maze.draw.walls import wall_strokes
from damier.maze.model import Maze
from damier.picture import palette
from damier.picture.png import rasterise

ZOOM = 30
every_shape = pytest.mark.parametrize("shape", SHAPES)


def painted(drawing, colour):
    """Return a test of whether points have a colour."""
    pixels = np.asarray(rasterise(drawing, ZOOM)).astype(int)
    matches = abs(pixels - list(palette.channels(colour))).sum(axis=2) < 12
    return lambda points: matches[*(np.asarray(points) * ZOOM).astype(int).T[::-1]]


@every_shape
@pytest.mark.parametrize(
    "options", [{"size": 1}, {"size": 6}, {"size": 16, "mask_text": "Ö"}]
)
def test_ink_lies_on_every_wall_and_on_no_passage(shape, options):
    maze = replace(generate(shape=shape, seed=1, **options), silhouette=None)
    grid, layout = maze.grid, Layout(maze)
    floor = palette.CREAM if maze.mask is None else palette.SAND
    inked, floored = (painted(draw(maze), c) for c in (palette.INK, floor))
    shift = layout.centres(0) - grid.centres(0)
    cells = np.flatnonzero(maze.cells != SOLID)
    for cell in cells.tolist():
        for side in np.flatnonzero(~np.isnan(grid.bearings(cell))).tolist():
            ends = grid.edges(cell)[side] - np.divide(grid.extent, 2)
            middle = ends.mean(axis=0)
            if shape == "circle":
                middle *= np.hypot(*ends.T).mean() / np.hypot(*middle)
            is_open = maze.cells[cell] >> side & 1 or (cell, side) in maze.gates
            assert inked(middle + np.divide(grid.extent, 2) + shift) != bool(is_open)
    assert floored(layout.centres(cells)).all()
    assert [layout.cell_at(*point) for point in layout.centres(cells)] == cells.tolist()


@pytest.mark.parametrize("density", [0, 0.2, 0.5, 0.9, 1])
def test_blocks_are_inked_where_they_are_solid(density):
    solid = np.random.default_rng(1).random((12, 17)) < density
    maze = Maze.from_blocks(solid)
    inked, centres = (
        painted(draw(maze), palette.INK),
        Layout(maze).centres(range(12 * 17)),
    )
    for corner in (-0.4, 0.4):
        assert np.array_equal(inked(centres + corner), solid.ravel())


@pytest.mark.parametrize(
    ("shape", "strokes"), [("square", 7 + 7), ("triangle", 7 + 12), ("hex", 7 + 6 * 7)]
)
def test_walls_are_merged_into_long_strokes(shape, strokes):
    closed = Maze(new_grid(shape, 6, 6), np.zeros(36, int))
    assert sum(part.verbs.count("M") for part in wall_strokes(closed)) == strokes


@every_shape
def test_a_maze_with_no_cells_is_blank(shape):
    grid = new_grid(shape, 2, 2)
    pixels = rasterise(draw(Maze(grid, np.full(grid.size, SOLID))), ZOOM)
    assert np.asarray(pixels).min() == 255


@every_shape
def test_the_answer_goes_through_its_own_doors_and_no_other(shape):
    maze = generate(7, shape=shape, seed=1)
    result, layout, grid = solve(maze), Layout(maze), maze.grid
    red = painted(draw(maze, result), palette.CORAL)
    shift, walk = layout.centres(0) - grid.centres(0), result.path @ [maze.cols, 1]
    assert red(grid.crossings(walk[:-1], walk[1:])[0] + shift).all()
    rest = np.setdiff1d(np.flatnonzero(maze.cells != SOLID), walk)
    assert not red(layout.centres(rest)).any()


def test_a_walk_that_doubles_back_has_two_lanes():
    maze = Maze(new_grid("square", 1, 4), np.array([8, 10, 10, 2]))
    layout = Layout(maze)
    red = painted(
        layout.drawing(layout.walk(np.array([0, 1, 2, 3, 2, 1, 0]))), palette.CORAL
    )
    x, y = layout.centres(1)
    assert red([(x, y - 0.15), (x, y), (x, y + 0.15)]).tolist() == [True, False, True]


def test_a_long_walk_draws_each_crossing_once():
    layout = Layout(generate(5, seed=1))
    walk = np.tile(solve(layout.maze).path[[0, 1]] @ [5, 1], 100_000)
    assert sum(len(shape.outline.verbs) for shape in layout.walk(walk, False)) < 30


def test_loops_are_erased_from_a_route():
    assert without_loops(np.array([1, 2, 3, 2, 4, 5, 6, 4, 7])).tolist() == [1, 2, 4, 7]


@pytest.mark.parametrize("method", ["shortest", "wall-left", "dead-end-fill", "random"])
def test_a_plain_drawing_is_all_grey_and_has_no_hairline(method):
    maze = generate(8, islands=True, seed=1)
    drawing = draw(
        maze,
        solve(maze, method=method, seed=1 if method in ("random", "bounce") else None),
        plain=True,
    )
    assert not np.ptp(np.asarray(rasterise(drawing, 10)), axis=2).any()
    assert min(shape.width for shape in drawing.shapes if shape.stroke) >= 0.04


def test_a_maze_too_large_to_draw_is_refused():
    with pytest.raises(LimitError, match="cells to draw"):
        draw(Maze.from_blocks(np.ones((5001, 5000), bool)))


def test_a_walk_between_other_cells_has_its_own_ends_marked():
    maze = generate(6, seed=1)
    drawing = draw(maze, solve(maze, from_=(2, 2), to=(3, 4)))
    centres = Layout(maze).centres([14, 22])
    assert painted(drawing, palette.TEAL)(centres).tolist() == [True, False]
    assert painted(drawing, palette.CORAL)(centres).tolist() == [False, True]


def test_a_stuck_walk_ends_in_a_cross():
    maze = generate(8, islands=True, seed=1)
    result = solve(maze, method="wall-left")
    last = Layout(maze).centres(maze.cell(result.path[-1]))
    assert painted(draw(maze, result), palette.PLUM)(last)


@pytest.mark.parametrize(
    ("maze", "words"),
    [
        (lambda: generate(), "one arrow to the other"),
        (lambda: generate(islands=True), "the dot to the arrow"),
        (lambda: generate(ends="centre"), "the arrow to the star"),
        (lambda: Maze.from_blocks([[0, 0]], 0, [1]), "the dot to the star"),
    ],
)
def test_the_instructions_name_the_marks_drawn(maze, words):
    assert words in str(instructions(maze()))
