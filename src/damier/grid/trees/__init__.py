"""Random spanning trees of any lattice: one file for each algorithm."""

from collections.abc import Callable

import numpy as np

from damier.core.jit import kernel
from damier.core.rng import new_stream
from damier.grid.lattice import SOLID, Lattice, Sides
from damier.grid.trees.aldous_broder import aldous_broder
from damier.grid.trees.backtracker import backtracker
from damier.grid.trees.binary_tree import binary_tree
from damier.grid.trees.division import division
from damier.grid.trees.eller import eller
from damier.grid.trees.growing_tree import growing_tree
from damier.grid.trees.hunt_and_kill import hunt_and_kill
from damier.grid.trees.kruskal import join_parts, kruskal
from damier.grid.trees.prim import prim
from damier.grid.trees.sidewinder import sidewinder
from damier.grid.trees.site import CARVED, WANTED, Site, unfinished
from damier.grid.trees.wilson import wilson

ALGORITHMS: dict[str, Callable[[Site], None]] = {
    "hunt-and-kill": hunt_and_kill,
    "backtracker": backtracker,
    "wilson": wilson,
    "aldous-broder": aldous_broder,
    "kruskal": kruskal,
    "prim": prim,
    "growing-tree": growing_tree,
    "eller": eller,
    "division": division,
    "sidewinder": sidewinder,
    "binary-tree": binary_tree,
}
"""The last four need rows of squares, and leave a mask in parts for Kruskal's."""


def new_site(
    lattice: Lattice, links: Sides, seed: int, traced: bool = False, lean: bool = False
) -> Site:
    """Return a site on links that join all their cells. It can be carved many times.

    A `lean` one has no scratch, and serves only Hunt-and-Kill on a whole rectangle.
    """
    size = len(links)
    # Room for Kruskal's parts and walls. Pages never touched take no memory.
    scratch = 0 if lean else size * (1 + lattice.steps.shape[1] // 2) + 8
    return Site(
        lattice,
        links,
        np.empty(size, np.uint8),
        new_stream(seed),
        np.empty(scratch, np.int32),
        np.empty(2 * size if traced else 0, np.int32),
        np.array([0, size - np.count_nonzero(links == SOLID) - 1], np.int64),
    )


def span(site: Site, algorithm: str) -> None:
    """Carve a spanning tree in `site.cells`, compiling only the algorithm named."""
    ALGORITHMS[algorithm](site)
    if site.tally[CARVED] < site.tally[WANTED]:
        join_parts(site)


@kernel
def grow(number: int, site: Site) -> None:
    """Do as `span` from within a kernel, given a place in `ALGORITHMS`.

    A kernel cannot read that table and still be cached. Building this chain from it
    works, but takes six times as long to compile; a test keeps the two in step.
    """
    if number == 0:
        hunt_and_kill(site)
    elif number == 1:
        backtracker(site)
    elif number == 2:
        wilson(site)
    elif number == 3:
        aldous_broder(site)
    elif number == 4:
        kruskal(site)
    elif number == 5:
        prim(site)
    elif number == 6:
        growing_tree(site)
    elif number == 7:
        eller(site)
    elif number == 8:
        division(site)
    elif number == 9:
        sidewinder(site)
    else:
        binary_tree(site)
    if unfinished(site):
        join_parts(site)
