"""Damier's own JSON, which holds any maze whole."""

import string
from dataclasses import replace
from typing import Any

import numpy as np

from damier.core.documents import Document, envelope
from damier.core.errors import OptionError
from damier.core.language import _
from damier.grid.lattice import SOLID
from damier.grid.shapes import CircleGrid, Grid, new_grid
from damier.grid.shapes.woven import bridges_of, woven
from damier.grid.silhouette import Silhouette
from damier.maze.formats.labels import labels_from_json, labels_to_json
from damier.maze.formats.theme import theme_from_json, theme_to_json
from damier.maze.model import Gate, Maze
from damier.maze.options import Style

VERSION = 2
"""It adds optional keys to version 1, in which a maze that has none is written."""

_DIGITS = (
    string.digits + string.ascii_uppercase + string.ascii_lowercase + "+/"
).encode()
_CELLS = bytes([*range(len(_DIGITS)), SOLID])
_SPELLINGS = {False: _DIGITS + b"#", True: b"." * len(_DIGITS) + b"#"}
"""The character for each of `_CELLS`, in a thin-walled maze and in a block grid."""


def to_document(maze: Maze) -> dict[str, Any]:
    """Return a maze's JSON object."""

    def place(cell: int | None) -> list[int] | None:
        return None if cell is None else list(maze.position(cell))

    table = bytes.maketrans(_CELLS, _SPELLINGS[maze.blocks])
    rows = zip(maze.cells.reshape(maze.rows, -1), _lengths(maze.grid), strict=True)
    added: dict[str, Any] = {"theme": theme_to_json(maze.theme)} if maze.theme else {}
    if maze.woven or maze.style.weave:
        added["bridges"] = np.transpose(
            np.divmod(maze.bridge_cells, maze.cols)
        ).tolist()
    if maze.labels:
        added["labels"] = labels_to_json(maze.labels, maze.position)
    return envelope(
        "maze",
        VERSION if added else 1,
        shape=maze.shape,
        blocks=maze.blocks,
        start=place(maze.start_cell),
        exits=[place(cell) for cell in maze.exit_cells],
        gates=[[*maze.position(cell), side] for cell, side in maze.gates],
        walker=place(maze.walker_cell),
        style=maze.style.changed(),
        **_outline_fields(maze.silhouette),
        cells=[
            row[:length].tobytes().translate(table).decode() for row, length in rows
        ],
        **added,
    )


def from_document(document: Document) -> Maze:
    """Return the maze in a JSON object."""
    document.expect("maze", VERSION)
    maze, theme = _unthemed(document), theme_from_json(document)
    if labels := labels_from_json(document, maze):
        maze = replace(maze, labels=labels, trusted=True)
    return replace(maze, theme=theme, trusted=True) if theme else maze


def _unthemed(document: Document) -> Maze:
    rows, blocks = document.get("cells", list), document.get("blocks", bool, False)
    if not rows or not all(isinstance(row, str) and row.isascii() for row in rows):
        raise document.error(_('"{key}" holds the wrong type of value', key="cells"))
    grid = new_grid(document.get("shape", str), len(rows), len(rows[0]))
    if list(map(len, rows)) != _lengths(grid):
        raise document.error(_('the rows of "cells" do not fit the shape'))
    text = "".join(row.ljust(grid.cols, "#") for row in rows).encode()
    if text.translate(None, _SPELLINGS[blocks]):
        raise document.error(_('"cells" holds an unknown character'))
    table = bytes.maketrans(_SPELLINGS[blocks], _CELLS)
    cells = np.frombuffer(text.translate(table), np.uint8)

    def cell_at(key: str, place: Any, length: int = 2) -> int:
        if not isinstance(place, list) or list(map(type, place)) != [int] * length:
            raise document.error(_('"{key}" holds the wrong type of value', key=key))
        row, col = place[:2]
        if not (0 <= row < grid.rows and 0 <= col < grid.cols):
            raise document.error(_("{row},{col} is outside the maze", row=row, col=col))
        return int(row * grid.cols + col)

    start, walker = (
        None if (place := document.fields.get(key)) is None else cell_at(key, place)
        for key in ("start", "walker")
    )
    exits = tuple(cell_at("exits", place) for place in document.get("exits", list, []))
    gates = tuple(
        Gate(cell_at("gates", gate, 3), gate[2])
        for gate in document.get("gates", list, [])
    )
    if bridges := document.get("bridges", list, []):
        grid = woven(grid, cells)
        listed = [cell_at("bridges", place) for place in bridges]
        if len(odd := np.setxor1d(listed, bridges_of(grid))):
            row, col = divmod(int(odd[0]), grid.cols)
            cause = _('"bridges" and "cells" disagree at {row},{col}', row=row, col=col)
            raise document.error(cause)
    if not blocks:
        style, curve = _style(document), _silhouette(document)
        return Maze(
            grid, cells, start, exits, gates, walker, style=style, silhouette=curve
        )
    if grid.shape != "square" or gates:
        raise document.error(_("a block grid is square, and has no gates"))
    return Maze.from_blocks(
        (cells == SOLID).reshape(grid.rows, -1), start, exits, walker
    )


def _style(document: Document) -> Style:
    try:
        return Style.build(document.get("style", dict, {}))
    except OptionError as error:
        cause = _("{place}: {cause}", place='"style"', cause=error.cause)
        raise document.error(cause) from error


def _outline_fields(silhouette: Silhouette | None) -> dict[str, Any]:
    if silhouette is None:
        return {}
    return {"outline": [ring.ravel().tolist() for ring in silhouette.rings]}


def _silhouette(document: Document) -> Silhouette | None:
    def is_ring(ring: Any) -> bool:
        paired = isinstance(ring, list) and len(ring) >= 6 and len(ring) % 2 == 0
        return paired and all(type(x) in (int, float) and abs(x) < 1e9 for x in ring)

    rings = document.get("outline", list, [])
    if not all(map(is_ring, rings)):
        raise document.error(_('"{key}" holds the wrong type of value', key="outline"))
    return Silhouette.from_rings(rings) if rings else None


def _lengths(grid: Grid) -> list[int]:
    if isinstance(grid, CircleGrid):
        return list(map(int, grid.lengths))
    return [grid.cols] * grid.rows
