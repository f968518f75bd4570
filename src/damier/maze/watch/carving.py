"""A maze being made: passages being opened, or walls being built."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.core.language import Phrase, _, verbatim
from damier.core.options import LANGUAGE
from damier.grid.lattice import BOTTOM, LEFT, RIGHT, SOLID, TOP
from damier.grid.shapes.base import Cells
from damier.grid.shapes.woven import bridges_over
from damier.maze.draw import Layout
from damier.maze.formats.passages import from_passages, read_passages
from damier.maze.generate import Carving, carving, grid_for
from damier.maze.options import ALGORITHM, NewOptions
from damier.maze.stats.flaws import find_flaw
from damier.maze.watch.overlays import check_watchable, tint
from damier.maze.watch.walker import walker_size
from damier.picture.drawing import Path, Shape
from damier.picture.outline import circle
from damier.picture.palette import (
    BLUE,
    CORAL,
    GOLD,
    GREEN,
    INK,
    MIST,
    PLUM,
    TEAL,
    WHITE,
    blend,
)
from damier.play.animation import Animation, Frame
from damier.play.movie import Movie
from damier.play.pieces import Piece, Sprite

_WALK_COLOURS = [blend(hue, WHITE, 0.55) for hue in (CORAL, BLUE, GREEN, PLUM, TEAL)]
_CARVED = blend(TEAL, WHITE, 0.72)
_SCANNED = blend(GOLD, WHITE, 0.15)
_WALKING = ("hunt-and-kill", "backtracker", "wilson")
_CAPTIONS = {
    "hunt-and-kill": _("walking at random into cells not yet reached"),
    "backtracker": _("walking at random into cells not yet reached"),
    "wilson": _("carving a random walk, its loops erased, up to the maze"),
    "aldous-broder": _("wandering, and carving on first entering a cell"),
    "kruskal": _("opening a random wall between two separate parts"),
    "prim": _("growing from a cell on the maze's edge"),
    "growing-tree": _("growing from a cell on the maze's edge"),
    "binary-tree": _("opening one of two walls in each cell"),
}
_CHANGES = {
    "tunnels": _("digging a tunnel under a straight passage"),
    "opened": _("opening a wall, to change the difficulty"),
    "closed": _("walling up a passage, to leave a single route"),
    "loops": _("opening a loop"),
}
_SCAN_STEPS_A_ROW = 6
_PACE = 10
_NEVER = np.iinfo(np.int32).max


def watch_carving(options: NewOptions) -> Animation:
    """Return the making of the maze that `generate` gives for the same options."""
    check_watchable(grid_for(options))
    made, algorithm = carving(**options.changed()), options.algorithm
    special = {"hunt-and-kill": _Hunting, "division": _Dividing}
    show = special.get(algorithm, _Carving)(made, algorithm)
    background = show.layout.drawing(show.layout.floor(roads=False))
    title = ALGORITHM.labels[algorithm]
    return Animation(title, background, show.steps, show.frame, _PACE, show.legend)


def watch_passages(
    passages: ArrayLike, rows: int | None = None, cols: int | None = None
) -> Animation:
    """Return the making of a square maze, from its passages in the order opened."""
    maze = from_passages(passages, rows, cols)
    check_watchable(maze.grid)
    show = _Listed(Carving(maze, read_passages(passages) @ np.array([maze.cols, 1])))
    background = show.layout.drawing(show.layout.floor(roads=False))
    title = _("Your generator")
    return Animation(title, background, show.steps, show.frame, _PACE, show.legend)


def animate_carving(
    passages: ArrayLike,
    rows: int | None = None,
    cols: int | None = None,
    lang: str = "en",
) -> Movie:
    """Return pairs of positions being opened, then whether the maze is perfect."""
    return Movie([watch_passages(passages, rows, cols)], LANGUAGE.convert(lang))


def _stages(made: Carving, tree: int) -> dict[str, Cells]:
    """Return the algorithm's passages, then those that turn its tree into the maze."""
    maze, grid = made.maze, made.maze.grid
    pairs = []
    for side in range(grid.side_count):
        cells = np.flatnonzero(maze.cells >> side & 1)
        pairs.append(np.stack([cells, grid.across(cells, side)], axis=1))
    carved, loops = made.passages[:tree], made.passages[tree:]
    before, after, later = (
        np.sort(part) @ [grid.size, 1]
        for part in (carved, np.concatenate(pairs), loops)
    )
    after = np.setdiff1d(after, later)
    opened, closed = (
        np.stack(np.divmod(np.setdiff1d(*keys), grid.size), axis=1)
        for keys in ((after, before), (before, after))
    )
    under = bridges_over(grid, opened) >= 0
    changes = opened[under], opened[~under], closed, loops
    return {"tree": carved, **dict(zip(_CHANGES, changes, strict=True))}


class _Carving:
    """One step for each passage opened or walled up, then the finished maze."""

    def __init__(self, made: Carving, algorithm: str, tree: int | None = None) -> None:
        self.maze = maze = made.maze
        self.algorithm, self.layout = algorithm, Layout(maze)
        self.present = np.flatnonzero(maze.cells != SOLID)
        # The passages after these change the tree.
        self.tree = len(self.present) - 1 if tree is None else tree
        stages = _stages(made, self.tree)
        self.passages = passages = np.concatenate([*stages.values()])
        self.stages, self.ends = [*stages], np.cumsum([*map(len, stages.values())])
        self.steps = len(passages) + 1
        self.legend = [(MIST, _("not yet reached"))]
        counts = np.arange(1, len(passages) + 1)
        grid, links = maze.grid, maze.grid.links()
        self.faces = passages * grid.side_count  # Each passage's two open sides.
        for side in range(grid.side_count):
            linked = links[passages] >> side & 1 > 0
            match = linked & (grid.across(passages, side) == passages[:, ::-1])
            self.faces[match] = passages[match] * grid.side_count + side
        self.reached_at = np.full(grid.size, _NEVER, np.int64)
        np.minimum.at(self.reached_at, passages, counts[:, None])
        self.jumps = np.zeros(len(passages), np.bool_)
        self.jumps[1:] = self.find_jumps()
        self.walks = np.cumsum(self.jumps)
        size = walker_size(self.layout)
        dot = Path(circle(0, 0, 0.2 * size), INK, WHITE, 0.07 * size)
        self.dot = Sprite([dot], size, size)

    def find_jumps(self) -> NDArray[np.bool_]:
        """Say of each passage but the first whether it begins a new walk."""
        return np.asarray(self.passages[1:, 0] != self.heads()[:-1])

    def heads(self) -> Cells:
        """Return where the carver stands after each passage."""
        return self.passages[:, 1]

    def newer_ends(self) -> Cells:
        """Return the cell that each passage adds to the maze."""
        origins, targets = self.passages.T
        counts = np.arange(1, len(origins) + 1)
        ends: Cells = np.where(self.reached_at[targets] < counts, origins, targets)
        return ends

    def frame(self, step: int) -> Frame:
        if step != self.steps:
            return self.after(step)
        count = len(self.passages)
        shapes = self.ground(self.layout, count) if self.algorithm in _WALKING else []
        if self.layout.roads:
            shapes = self.layout.roads.surfaces()
        shapes += [*self.layout.walls(), *self.layout.ends()]
        return Frame(_("the maze is finished"), shapes, (), self.facts(count))

    def after(self, count: int) -> Frame:
        """Return the frame that shows a number of passages."""
        layout = self.layout_after(count)
        shapes, pieces = self.floor(layout, count), []
        if count and self.algorithm in _WALKING and count <= self.tree:
            x, y = self.layout.centres(self.heads()[count - 1])
            jumped = bool(self.jumps[count - 1])
            pieces = [Piece("carver", self.dot, x, y, instant=jumped)]
        elif count:
            shapes += tint(layout, self.passages[count - 1], GOLD)
        shapes += layout.walls()
        return Frame(self.caption(count), shapes, pieces, self.facts(count))

    def caption(self, count: int) -> Phrase:
        if not count:
            return _("every wall is standing")
        if count > self.tree:
            return _CHANGES[self.stages[np.searchsorted(self.ends, count)]]
        if self.algorithm == "backtracker" and self.jumps[count - 1]:
            return _("blocked: backing up to the last cell with an unreached neighbour")
        return _CAPTIONS.get(self.algorithm, _("joining cells row by row"))

    def facts(self, count: int) -> list[tuple[Phrase, Phrase]]:
        if self.algorithm not in _WALKING or not count:
            return []
        return [(_("walks"), verbatim(str(self.walks[min(count, self.tree) - 1] + 1)))]

    def floor(self, layout: Layout, count: int) -> list[Shape]:
        if not layout.roads:
            return self.ground(layout, count)
        tints = self.ground(layout, count) if count <= self.tree else []
        return [*layout.roads.surfaces(), *tints]

    def ground(self, layout: Layout, count: int) -> list[Shape]:
        """Return the cells unreached, and those reached: a colour for each walk."""
        reached = self.reached_at[self.present] <= count
        shapes: list[Shape] = [*tint(layout, self.present[~reached], MIST)]
        cells = self.present[reached]
        if self.algorithm not in _WALKING:
            return [*shapes, *tint(layout, cells, _CARVED)]
        hues = self.walks[self.reached_at[cells] - 1] % len(_WALK_COLOURS)
        for hue, colour in enumerate(_WALK_COLOURS):
            shapes += tint(layout, cells[hues == hue], colour)
        return shapes

    def open_sides(self, count: int) -> NDArray[np.bool_]:
        grid = self.maze.grid
        places = grid.size * grid.side_count
        changes = np.bincount(self.faces[:count].ravel(), minlength=places)
        return (changes % 2).astype(np.bool_).reshape(grid.size, -1)

    def layout_after(self, count: int) -> Layout:
        sides = np.packbits(self.open_sides(count), axis=1, bitorder="little")[:, 0]
        return self.layout.with_cells(sides | self.maze.cells & np.uint8(SOLID))


class _Hunting(_Carving):
    """Between two walks, the hunt reads on from where it last stopped."""

    def __init__(self, made: Carving, algorithm: str) -> None:
        super().__init__(made, algorithm)
        self.legend.append((_SCANNED, _("the hunt")))
        # For each step: the passages carved, and the cells that a hunt is reading.
        self.script = [(0, range(0))]
        cursor, stride = int(self.present[0]), 1 + self.maze.cols // _SCAN_STEPS_A_ROW
        for count, found in enumerate(self.heads().tolist()):
            if self.jumps[count] and count < self.tree:
                first = min(cursor, found)
                stops = range(found + 1, first, -stride)[::-1]
                self.script += [(count, range(first, stop)) for stop in stops]
                cursor = found
            self.script.append((count + 1, range(0)))
        self.steps = len(self.script)

    def heads(self) -> Cells:
        # A hunt's passage leads from the cell found, where the walk goes on.
        return self.newer_ends()

    def after(self, step: int) -> Frame:
        count, read = self.script[step]
        if not read:
            frame = super().after(count)
            if 0 < count <= self.tree and self.jumps[count - 1]:
                caption = _("found: joining it to the maze, and walking on")
                return replace(frame, caption=caption)
            return frame
        cells, layout = np.array(read), self.layout_after(count)
        scan = tint(layout, cells[self.maze.cells[cells] != SOLID], _SCANNED)
        caption = _("blocked: hunting for the first unreached cell beside the maze")
        shapes = [*self.floor(layout, count), *scan, *layout.walls()]
        return Frame(caption, shapes, (), self.facts(count))


class _Listed(_Carving):
    """Somebody's own passages, which may be given from either end, and be wrong."""

    def __init__(self, made: Carving) -> None:
        super().__init__(made, "backtracker", len(made.passages))

    def heads(self) -> Cells:
        return self.newer_ends()

    def find_jumps(self) -> NDArray[np.bool_]:
        return np.asarray((self.passages[1:] != self.heads()[:-1, None]).all(axis=1))

    def caption(self, count: int) -> Phrase:
        if not count:
            return super().caption(count)
        one, other = map(self.maze.position, self.passages[count - 1])
        return _("opening from {one} to {other}", one=one, other=other)

    def frame(self, step: int) -> Frame:
        frame = super().frame(step)
        if step < self.steps:
            return frame
        flaw = find_flaw(self.maze)
        if flaw.words is None:
            return replace(frame, caption=_("the maze is perfect"))
        cells = self.maze.cells_at(np.array(flaw.loop or [flaw.sealed]))
        shapes = [*tint(self.layout, cells, CORAL), *self.layout.walls()]
        return Frame(flaw.words, shapes)


class _Dividing(_Carving):
    """Each passage is the gap in a wall, which runs until it meets two others."""

    def __init__(self, made: Carving, algorithm: str) -> None:
        super().__init__(made, algorithm)
        self.legend = [(GOLD, _("the new door"))]
        rows, cols = self.maze.rows, self.maze.cols
        posts = np.ones((rows + 1, cols + 1), np.bool_)
        posts[1:-1, 1:-1] = False
        built = np.zeros((rows, cols, 4), np.int32)
        doors = np.sort(self.passages[: self.tree]).tolist()
        for count, passage in enumerate(doors, 1):
            (row, col), (next_row, _col) = map(self.maze.position, passage)
            if next_row > row:
                span = _between_posts(posts[row + 1], col)
                built[row, span, BOTTOM] = built[row + 1, span, TOP] = count
            else:
                span = _between_posts(posts[:, col + 1], row)
                built[span, col, RIGHT] = built[span, col + 1, LEFT] = count
        self.built_at = built.reshape(-1, 4)

    def caption(self, count: int) -> Phrase:
        if count > self.tree:
            return super().caption(count)
        if not count:
            return _("one empty room")
        return _("dividing a room by a wall with one door")

    def ground(self, layout: Layout, count: int) -> list[Shape]:
        return []

    def open_sides(self, count: int) -> NDArray[np.bool_]:
        return super().open_sides(count) | (self.built_at > count)


def _between_posts(posts: NDArray[np.bool_], passage: int) -> slice:
    """Return the cells that a wall runs along, and mark the posts that it passes."""
    first = passage - int(posts[passage::-1].argmax())
    last = passage + 1 + int(posts[passage + 1 :].argmax())
    posts[first:last] = True
    return slice(first, last)
