"""Small patterns that resist simple deduction, planted to make a board hard.

Chance alone leaves a board easy: one tile placed gives away its neighbours, and
less than one in a thousand needs a lookahead. A pattern is what remained of a random
board when the reasoning of the grade below had stalled, so it resists even once all
around it is known. `tools/mine_pipe_patterns.py` finds them, and checks these.

A pattern is its solved rows in hex, and 0 is a cell left free. `044/493/1C2` is:

    ·╷╷
    ╷╰╯
    ╵╭╴
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier.core.jit import inlined, kernel
from damier.core.rng import Stream, below
from damier.grid.lattice import across
from damier.pipes.solve.propagation import State
from damier.pipes.tiles import CROSS, Tiles, symmetries

PATTERNS = {
    ("loop", "medium"): """
        4444/1931 4492/79E2 4444/193D 444D/1931 4492/19E2 044/493/1C2 044/459/792
        04D/451/192 074/759/192 04D/793/1CE 4C692/71182 44934/19E2D 444C2/19392
        44864/19211 44C64/19311 044/451/192 444/15D/831 044/793/1C2 074/751/192
        044/459/1D2 444/15D/83D 044/459/1DE 444/793/1C2 44492/19382 00B2/7CA6/1D21
        829B/8AA2/E2CE 07D0/715D/1C31 0482/454C/1D3D 004D/B251/869E 0082/7486/796D
        00B2/7DAE/1961 0492/8BEE/E6D0 00BB/83C6/8E31 0492/49A2/1820 08B2/444C/7931
        0082/79A6/1C21 044D/459B/11C2 48B2/9AA2/E2C2 0074/8751/8392 4444/15D3/8392
        0482/4544/1931 0082/48A6/1821 0444/8751/8392
    """,
    ("loop", "hard"): """
        044D/455D/71D0 08B2/8AAE/EEE0 B28B/8AA2/E28E 0444/4551/1110 0744/7551/11DE
        08B2/8AA2/8E20 8282/8AA2/8282 0444/4551/11D2 0444/4551/71D2 0744/4551/71D2
        008B2/49AAE/7CE2D 0074D/82551/86110 008B2/78AA2/78E20 00744/83551/82110
        044D2/45554/11111 074D2/45554/11111 0074/075D/755D/11D0 0082/48A2/78AE/0EE0
        0440/4934/7CAB/0782 0074/445D/155D/E7D0 0082/4DA2/15C2/0110 004D/835D/8251/8610
        00BB/4DA2/75C2/0710 0440/4554/115D/0871 00B2/8BA2/8AAE/0821 0044/4451/1554/0111
        0082/0444/4551/1110 0044/44D3/1554/0111 0444/4551/1592/0182 04C2/45D2/9754/8311
        0082/4CA2/79A2/1820 04C2/45D2/B754/8311 00444/74551/755D0/11D00
        0008B/82DA2/8658E/E3100 00444/445D3/1519E/01C21 0878B/8A3C2/8A61C/82D2D
        0793D/BB249/EA254/0861D 08282/82CA2/8ABA2/82820 00444/045D3/87514/87D61
        08282/48AA2/108A2/82820
    """,
    ("net", "medium"): """
        4D/7D 7D/7D 7CB/7D2 4C2/7DE 4CB/7D2 49B/7CE 78B/78E 8BB/EEE 4C2D/7D2D 496D/7C31
        838B/E68E 8392/E2CE 4CBB/71C2 83DB/E292 786D/7C7D 4934/786D 7492/79EE 879B/E38E
        83D2/E6DE 4C2/3D6/E31 07D/759/192 04D/B31/E20 04D/451/7D0 04D/459/79E
        074/793/1C2 04D/4D3/7D2 074/49B/7C2 74CB2/7D3CE 492/34C/E31 7449B/797C2
        4928B/786CE 0864/BE03/8392 04CB/455C/7971
    """,
    ("net", "hard"): """
        86D2/E39E 86CB/E392 B6CB/E3DE 86C2/E39E 86CB/E79E 497CB/78392 86CBB/E39E2
        86DB2/E39EE 496D2/7839E 0074/B6D3/8392 4C64/9003/869E 4C64/900B/869E
        0074/B6D3/8792 0B74/B6D3/8792 07C2/75D6/1D71 4C6D/900B/869E 07C2/75D6/7D71
        0074/B6D3/E392 0074/7C3D/19E0 007D/B65D/87D0 00B2/87CE/E710 004D/B6DB/839E
        7C6D/9003/868E 4D6D/B003/E3C2 074D/4551/71D0 4D74/900B/E3C2 004D/B7D3/8392
        0074/B6DB/E79E 0B7D/B2D3/869E 007D/7C3D/19E0 007D/7C3D/79E0 004D/B6DB/8392
        007D/B65D/83D0 0074/B65D/E3D0 4C6C2/90006/86971 4C6D2/90006/86971
        078B2/45CAE/7192D 00B6D/86CB3/E318E 00074/B6C3D/879E0 004DB/86DB2/E3920
        07D64/7D00B/196D2 07C64/7D00B/1929E 000B2/86CAE/E3920 004C2/87D06/E3961
        004C2/B7D06/E3961 004C2/B6D06/83961 4C3CB/9000E/83C71 004D/8751/C7DE/1931
        04C2/B3D6/CE31/79E0 07D2/7196/9EE3/8392 4C64/979B/C7CE/1D7D 078B/4D6C/97DB/8392
        0492/7D06/75CB/07DE 004D0/83D74/C0003/19392 86C2/E3DE
    """,
}
MAX_PATTERN_SIDE = 5


class Patterns(NamedTuple):
    """Patterns in all their orientations, padded to one size."""

    tiles: Tiles  # [pattern, row, column]
    sizes: NDArray[np.int64]  # [pattern] is its rows and columns.


def to_pattern(text: str) -> Tiles:
    """Return the tiles of a pattern, written as in `PATTERNS`."""
    rows = [[int(digit, 16) for digit in row] for row in text.split("/")]
    return np.array(rows, np.uint8)


def as_patterns(patterns: Sequence[Tiles]) -> Patterns:
    """Return patterns in the form that `plant` takes."""
    tiles = np.zeros((len(patterns), MAX_PATTERN_SIDE, MAX_PATTERN_SIDE), np.uint8)
    for padded, pattern in zip(tiles, patterns, strict=True):
        padded[: len(pattern), : len(pattern.T)] = pattern
    sizes = np.array([pattern.shape for pattern in patterns], np.int64)
    return Patterns(tiles, sizes.reshape(-1, 2))


@cache
def patterns_for(rules: str, grade: str, rows: int, cols: int) -> Patterns:
    """Return the patterns of a grade that are no larger than a board."""
    patterns = map(to_pattern, PATTERNS[rules, grade].split())
    views = [view for pattern in patterns for view in symmetries(pattern)]
    small = [view for view in views if len(view) <= rows and len(view.T) <= cols]
    return as_patterns(small)


@inlined
def _has_room(
    state: State, pattern: Tiles, corner: int, walls: Tiles, fixed: Tiles
) -> bool:
    """Tell whether a pattern would point at no wall, and stay apart from the others."""
    for row in range(MAX_PATTERN_SIDE):
        for col in range(MAX_PATTERN_SIDE):
            cell, tile = corner + row * state.lattice.cols + col, pattern[row, col]
            if tile and (fixed[cell] or walls[cell] & tile):
                return False
            for side in range(4):
                if tile >> side & 1 and state.tiles[across(state.lattice, cell, side)]:
                    return False
    return True


@kernel
def plant(
    state: State,
    patterns: Patterns,
    walls: Tiles,
    fixed: Tiles,
    tries: int,
    stream: Stream,
) -> None:
    """Put patterns where they touch no other, and mark their edges `fixed`."""
    cols = state.lattice.cols
    rows = len(walls) // cols
    for _ in range(tries if len(patterns.tiles) else 0):
        index = below(stream, len(patterns.tiles))
        pattern, size = patterns.tiles[index], patterns.sizes[index]
        corner = below(stream, rows - size[0] + 1) * cols
        corner += below(stream, cols - size[1] + 1)
        if not _has_room(state, pattern, corner, walls, fixed):
            continue
        for row in range(size[0]):
            for col in range(size[1]):
                cell, tile = corner + row * cols + col, pattern[row, col]
                if not tile:
                    continue
                state.tiles[cell], fixed[cell] = tile, CROSS
                for side in range(4):
                    if not walls[cell] >> side & 1:
                        other = across(state.lattice, cell, side)
                        state.tiles[other] |= (tile >> side & 1) << (side ^ 2)
                        fixed[other] |= 1 << (side ^ 2)
