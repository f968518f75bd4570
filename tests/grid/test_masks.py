import io
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, ImageDraw

from damier.core.errors import DamierError, InputError
from damier.core.notices import collecting_notices
from damier.core.source import Source
from damier.grid.components import bridged, label_components
from damier.grid.masks import cut, picture_stencil, text_stencil, trimmed
from damier.grid.region import Region
from damier.grid.shapes import SHAPES, new_grid


def source(image, sort="PNG"):
    file = io.BytesIO()
    image.save(file, sort)
    return Source("shape.png", file.getvalue())


def ell(ink, paper):
    image = Image.new("RGBA", (8, 8), paper)
    ImageDraw.Draw(image).line([(2, 1), (2, 3), (3, 3)], ink)
    return image


def mask_of(*rows):
    mask = np.array([[mark == "#" for mark in row] for row in rows])
    return new_grid("square", *mask.shape), mask.ravel()


@pytest.mark.parametrize(
    "image",
    [
        ell("black", "white").convert("1"),
        ell("black", "white").convert("P"),
        ell("black", "white").convert("LA"),
        ell("black", (0, 0, 0, 0)),
        ell("yellow", "white"),
        ell("pink", "white"),
        ell("#444", "#bbb"),
    ],
)
def test_ink_of_any_colour_makes_the_same_stencil(image):
    stencil = trimmed(picture_stencil(source(image)))
    assert stencil.tolist() == [[1, 0], [1, 0], [1, 1]]


def test_a_blank_picture_is_refused_and_a_dark_one_is_all_ink():
    with pytest.raises(InputError, match=r"shape\.png: no dark shape"):
        picture_stencil(source(Image.new("L", (5, 5), 255)))
    assert picture_stencil(source(Image.new("L", (5, 5), 0))).all()


def ring(side, width, gap=0):
    image = Image.new("L", (side, side), 255)
    ImageDraw.Draw(image).arc([0, 0, side - 1, side - 1], gap, 360, 0, width)
    return source(image)


@pytest.mark.parametrize("drawn", [(100, 1), (400, 12), (400, 4, 3), (3000, 2)])
def test_a_line_drawing_is_filled_even_with_a_small_gap(drawn):
    with collecting_notices() as notices:
        assert picture_stencil(ring(*drawn)).mean() == pytest.approx(np.pi / 4, 0.03)
    assert [*map(str, notices)] == ["shape.png: read as a line drawing, and filled"]


@pytest.mark.parametrize("drawn", [(400, 40), (60, 1), (400, 4, 90)])
def test_a_thick_ring_pixel_art_and_an_open_line_stay_as_drawn(drawn):
    picture = ring(*drawn)
    ink = np.asarray(Image.open(io.BytesIO(picture.data))) == 0
    assert np.array_equal(picture_stencil(picture), ink)


def test_a_damaged_picture_is_read_or_refused():
    data, random = source(ell("black", "white")).data, np.random.default_rng(1)
    for place in range(len(data)):
        for damaged in (
            data[:place],
            data[:place] + random.bytes(1) + data[place + 1 :],
        ):
            with suppress(DamierError):
                assert picture_stencil(Source("x", damaged)).any()


def test_text_keeps_its_accents_and_its_lines():
    plain, accented, two = (text_stencil(t)[0].shape for t in ("E", "É", "E\nE"))
    assert plain[0] < accented[0] < two[0]
    assert two[1] == plain[1]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_stencil_keeps_its_proportions(shape):
    grid = new_grid(shape, 60, 60)
    mask = cut(grid, np.ones((10, 20), bool))
    width, height = np.ptp(grid.centres(np.flatnonzero(mask)), axis=0)
    assert width / height == pytest.approx(2, rel=0.06)
    assert width > 0.85 * grid.extent[0]


def test_the_bridge_is_the_middle_one_of_the_shortest():
    grid, mask = mask_of("##...#", "###..#", "###..#", "###..#")
    assert np.flatnonzero(bridged(grid, mask) & ~mask).tolist() == [15, 16]


@pytest.mark.parametrize("shape", SHAPES)
def test_scattered_cells_are_bridged_into_one_part(shape):
    grid = new_grid(shape, 20, 20)
    mask = (np.random.default_rng(1).random(grid.size) < 0.1) & (grid.links() < 128)
    joined = bridged(grid, mask)
    assert label_components(grid, grid.links(joined))[1] == 1
    assert joined[mask].all()
    assert joined.sum() < 4 * mask.sum()


def test_the_rim_is_the_outer_wall_and_not_that_of_a_hole():
    region = Region(*mask_of(".####", "#####", "##.##", "#####", "#####"))
    assert region.rim.tolist() == [1, 2, 3, 4, 5, 9, 10, 14, 15, 19, *range(20, 25)]
    assert region.corners == (1, 24)
    assert region.centre in (13, 17)
