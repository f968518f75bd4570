import pickle

import numpy as np
import pytest

from damier.core.errors import InputError, LimitError
from damier.grid.lattice import SOLID
from damier.grid.shapes import SHAPES, new_grid

SIZES = [(1, 1), (1, 4), (2, 2), (5, 1), (7, 8), (8, 7), (15, 9)]
GRIDS = [new_grid(shape, *size) for shape in SHAPES for size in SIZES]
every_grid = pytest.mark.parametrize("grid", GRIDS, ids=repr)


def cells_of(grid):
    return np.flatnonzero(grid.links() != SOLID)


@every_grid
def test_neighbours_share_the_side_between_them(grid):
    links = grid.links()
    for side in range(grid.side_count):
        cells = np.flatnonzero(links >> side & 1)
        others, backs = grid.across(cells, side), grid.back(cells, side)
        assert (links[others] >> backs & 1).all()
        assert (grid.across(others, backs) == cells).all()
        theirs = grid.edges(others)[np.arange(len(others)), backs]
        assert np.allclose(grid.edges(cells)[:, side], theirs[:, ::-1])


@every_grid
def test_a_step_over_a_side_lands_in_the_neighbour_or_outside(grid):
    links = grid.links()
    for cell in cells_of(grid).tolist():
        assert grid.cell_at(*grid.centres(cell)) == cell
        for side, angle in enumerate(np.radians(grid.bearings(cell))):
            if np.isnan(angle):
                continue
            step = np.array([-np.sin(angle), -np.cos(angle)]) * 0.3
            found = grid.cell_at(*(grid.edges(cell)[side].mean(axis=0) + step))
            if links[cell] >> side & 1:
                assert found == grid.across(cell, side)
            else:
                assert found is None


@every_grid
def test_the_extent_holds_every_corner(grid):
    corners = grid.corners(cells_of(grid))
    assert (corners > -1e-9).all()
    assert (corners < np.add(grid.extent, 1e-9)).all()


def test_a_square_has_the_bits_of_a_pipe_tile():
    grid = new_grid("square", 2, 2)
    assert grid.links().tolist() == [4 + 8, 2 + 4, 1 + 8, 1 + 2]
    assert grid.bearings(0).tolist() == [0, 90, 180, 270]


def test_a_mask_cuts_links():
    links = new_grid("square", 2, 2).links(np.array([True, False, True, True]))
    assert links.tolist() == [4, SOLID, 1 + 8, 2]


def test_a_pickle_leaves_the_tables_out():
    grid = new_grid("hex", 100, 100)
    assert len(grid.lattice.patterns) == grid.size
    assert len(pickle.dumps(grid)) < 200
    assert pickle.loads(pickle.dumps(grid)) == grid != new_grid("square", 100, 100)


def test_impossible_grids_are_refused():
    with pytest.raises(InputError, match="shape"):
        new_grid("star", 3, 3)
    with pytest.raises(InputError, match="one row"):
        new_grid("square", 0, 3)
    for shape in SHAPES:
        with pytest.raises(LimitError):
            new_grid(shape, 10**7, 11)
