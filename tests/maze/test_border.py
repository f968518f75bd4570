"""The drawn maze against the model, by flood fills of its pixels."""

import io
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from damier.core.documents import Document
from damier.core.errors import InputError
from damier.core.source import Source
from damier.grid.lattice import SOLID
from damier.grid.shapes import SHAPES
from damier.maze import draw, generate, solve
from damier.maze.draw import Layout
from damier.maze.draw.border import border_of
from damier.maze.formats.document import from_document, to_document
from damier.maze.options import DrawOptions
from damier.maze.watch.overlays import tint
from damier.picture import palette
from damier.picture.drawing import Path
from damier.picture.icons import ICONS
from damier.picture.png import rasterise

ZOOM = 20
PENCIL = 7  # Pixels: a square of 0.35 must pass wherever the model has a way.
every_shape = pytest.mark.parametrize("shape", SHAPES)


def areas(free):
    """Label the connected pixels from 1, by joining the runs of each row."""
    starts = free & ~np.pad(free, ((0, 0), (1, 0)))[:, :-1]
    runs = starts.cumsum().reshape(free.shape) * free
    parents = list(range(runs.max() + 1))

    def root(run):
        while parents[run] != run:
            parents[run] = run = parents[parents[run]]
        return run

    touching = free[1:] & free[:-1] & (starts[1:] | starts[:-1])
    for upper, lower in zip(runs[:-1][touching], runs[1:][touching], strict=True):
        parents[root(upper)] = root(lower)
    return np.array([root(run) for run in range(len(parents))])[runs]


def pixels(layout, shapes):
    return np.asarray(rasterise(layout.drawing(shapes), ZOOM).convert("L"))


def without_pinches(free):
    blurred = (
        Image.fromarray(free).convert("L").filter(ImageFilter.BoxBlur(PENCIL // 2))
    )
    return np.asarray(blurred) > 235  # Its corners may graze a wall.


def at(image, points):
    return image[*(np.asarray(points) * ZOOM).astype(int).T[::-1]]


def model_parts(maze):
    """Label each cell with the least cell that it can reach."""
    labels = {}
    for first in np.flatnonzero(maze.cells != SOLID).tolist():
        stack = [first]
        while stack:
            if (cell := stack.pop()) not in labels:
                labels[cell] = first
                sides = [side for side in range(6) if maze.cells[cell] >> side & 1]
                stack += [int(maze.grid.across(cell, side)) for side in sides]
    return labels


def assert_same_ways(maze):
    """Cells, and the outside, are joined on paper exactly as in the model."""
    layout, parts = Layout(maze, DrawOptions(plain=True)), model_parts(maze)
    free = pixels(layout, [*layout.floor(), *layout.walls()]) > 230
    centres, gated = layout.centres(list(parts)), {parts[g.cell] for g in maze.gates}
    expected = ["outside" if part in gated else part for part in parts.values()]
    wide = areas(without_pinches(free))
    for found in (thin := areas(free)), wide:
        labels = at(found, centres).tolist()
        assert 0 not in labels
        pairs = {*zip(labels, expected, strict=True), (found[0, 0], "outside")}
        assert len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
    # No room is sealed off: wherever a pencil fits, it gets to a cell.
    assert {*np.unique(thin[wide > 0])} <= {*at(thin, centres), thin[0, 0]}


def assert_drawn_as_modelled(maze):
    assert border_of(maze)
    present = maze.cells != SOLID
    shut = replace(maze, cells=maze.cells & SOLID)
    for variant in maze, replace(maze, gates=()), shut:
        assert_same_ways(variant)
    # With each other passage shut, a false opening or a loop cannot hide.
    cells = maze.cells.copy()
    for cell in np.flatnonzero(present)[::3]:
        for side in range(6):
            if cells[cell] >> side & 1:
                cells[maze.grid.across(cell, side)] ^= 1 << maze.grid.back(cell, side)
                cells[cell] ^= 1 << side
    assert_same_ways(replace(maze, cells=cells))
    layout = Layout(maze, DrawOptions(plain=True))
    walk = maze.cells_at(solve(maze).path)
    line = [replace(path, width=0.1) for path in layout.walk(walk)]
    assert not (
        (pixels(layout, line) < 200) & (pixels(layout, layout.walls()) < 128)
    ).any()


def blots(seed):
    """Return a picture of random blots, with thin necks, specks and holes."""
    noise = np.random.default_rng(seed).integers(0, 256, (9, 12), np.uint8)
    greys = Image.fromarray(noise).resize((400, 300), Image.Resampling.BICUBIC)
    return picture(greys.point(lambda grey: 255 * (grey > 145)))


def picture(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return Source("shape.png", file.getvalue())


@every_shape
@pytest.mark.parametrize(
    "options",
    [
        {"mask_icon": "heart", "size": 6},
        {"mask_icon": "cat", "size": 13, "braid": 0.5},
        {"mask_icon": "snowman", "size": 10, "ends": "farthest"},
        {"mask_text": "g&", "size": 14, "ends": "centre"},
        {"mask_text": "LÉA", "size": 12},
        {"mask": blots(492), "size": 12},
        {"mask": blots(554), "size": 8, "ends": "farthest"},
    ],
)
def test_the_drawn_maze_has_exactly_the_ways_of_the_model(shape, options):
    assert_drawn_as_modelled(generate(shape=shape, seed=1, **options))


def test_no_gate_opens_into_a_bay_and_a_closed_bay_is_shaded():
    assert_drawn_as_modelled(generate(22, mask=blots(410), ends="farthest", seed=1))


@pytest.mark.parametrize("name", ICONS)
def test_every_icon_makes_a_curved_maze_of_a_good_size(name):
    maze = generate(mask_icon=name, seed=1)
    assert 350 < np.count_nonzero(maze.mask) < 550
    assert max(maze.rows, maze.cols) <= 45
    assert len(border_of(maze).fringe.gaps) > 30


@pytest.mark.parametrize("width", [0.05, 0.3])
def test_the_ways_stay_with_other_widths_of_wall(width):
    maze = generate(14, mask_icon="horse", seed=1)
    layout = Layout(replace(maze, gates=()), DrawOptions(plain=True, wall_width=width))
    found = areas(pixels(layout, layout.walls()) > 230)
    (inside,) = {*at(found, layout.centres(np.flatnonzero(maze.mask)))}
    assert inside not in (0, found[0, 0])


@every_shape
@pytest.mark.parametrize("size", [7, 40])
def test_the_outer_wall_of_a_disc_is_round(shape, size):
    image = Image.new("L", (300, 360), "white")
    ImageDraw.Draw(image).ellipse((0, 0, 299, 299), "black")
    image.putpixel((150, 359), 0)  # A speck, which keeps the disc off the middle.
    (edge,) = generate(size, shape=shape, mask=picture(image)).silhouette.rings
    radii = np.hypot(*(edge - (edge.min(axis=0) + edge.max(axis=0)) / 2).T)
    assert np.ptp(radii) < 0.02 * radii.mean()


def test_lines_one_pixel_wide_are_not_smoothed_away():
    comb = np.zeros((70, 70), bool)
    comb[0] = comb[:, ::10] = True
    maze = generate(70, mask=picture(Image.fromarray(~comb)))
    assert np.array_equal(maze.mask, comb.ravel())


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("curved", [False, True])
def test_a_hole_looks_like_neither_floor_nor_paper(plain, curved):
    maze = generate(21, mask_text="O", seed=1)
    maze = maze if curved else replace(maze, silhouette=None)
    grey = np.asarray(rasterise(draw(maze, plain=plain), ZOOM).convert("L"))
    hole, floor = at(grey, Layout(maze).centres([21 * 21 // 2, maze.start_cell]))
    assert hole < floor - 40


@every_shape
def test_the_floor_is_shared_out_among_the_cells(shape):
    maze = generate(9, shape=shape, mask_icon="ghost", seed=1)
    layout, cells = Layout(maze), np.flatnonzero(maze.mask)
    floor = pixels(layout, [Path(layout.floor()[0].outline, palette.BLACK)]) == 0
    tinted = pixels(layout, tint(layout, cells, palette.BLACK)) < 128
    assert tinted[floor].all()
    assert tinted.sum() < 1.06 * floor.sum()
    for cell in cells[::5].tolist():
        own = pixels(layout, [Path(layout.outline([cell]), palette.BLACK)]) == 0
        points = (np.argwhere(without_pinches(own))[::23, ::-1] + 0.5) / ZOOM
        assert {layout.cell_at(x, y) for x, y in points} == {cell}


@every_shape
def test_a_saved_maze_keeps_its_curve(shape):
    maze = generate(12, shape=shape, mask_icon="fish", seed=1)
    saved = from_document(Document(json.loads(json.dumps(to_document(maze)))))
    for copy in saved, pickle.loads(pickle.dumps(maze)):
        assert copy.silhouette == maze.silhouette
        assert draw(copy)._repr_svg_() == draw(maze)._repr_svg_()


@pytest.mark.parametrize(
    "outline",
    [
        None,
        [[0, 0, 3, 0, 3, 3]],
        [[0, 0, 12, 12, 12, 0, 0, 12]],
        [[1, 1, 1, 1, 1, 1]],
        [[-1e8, -1e8, 1e8, -1e8, 0, 1e8]],
    ],
)
def test_without_an_outline_that_fits_the_cells_have_their_own_edges(outline):
    fields = to_document(generate(12, mask_icon="fish", seed=1)) | {"outline": outline}
    maze = from_document(Document(fields))
    assert not border_of(maze)
    assert_same_ways(maze)


@pytest.mark.parametrize(
    "outline",
    ["fish", [1], [[0, 0, 1, 1]], [[0] * 7], [["0"] * 6], [[float("nan")] * 6]],
)
def test_a_damaged_outline_is_refused(outline):
    fields = to_document(generate(12, mask_icon="fish", seed=1)) | {"outline": outline}
    with pytest.raises(InputError, match='"outline" holds the wrong type'):
        from_document(Document(fields))
