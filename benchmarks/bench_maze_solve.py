"""Solving mazes and reading their files, beside pyastar2d and NumPy."""

import tempfile
import time
from functools import cache, partial
from pathlib import Path

import maps
import numpy as np
from harness import DATA, best_time, command_cost, main, report

from damier import maze

SIDE = 2001


@cache
def blocks(algorithm: str, seed: int) -> maze.Maze:
    """Return a maze of SIDE by SIDE blocks."""
    puzzle = maze.generate(SIDE // 2, algorithm=algorithm, seed=seed)
    return maze.CodedGrid.from_maze(puzzle).to_maze()


def floor(obstacles: float) -> maze.Maze:
    """Return a floor with a share of scattered blocks, to cross corner to corner."""
    solid = maps.scattered(SIDE, obstacles)
    solid[:9, :9] = solid[-9:, -9:] = False
    return maze.Maze.from_blocks(solid, 0, [SIDE * SIDE - 1])


def race(work: str, puzzles: list[maze.Maze], at_least: float | None = None) -> None:
    """Report our speed against pyastar2d's, each on mazes already in its own form."""
    from pyastar2d import astar_path

    ours = theirs = 0.0
    for puzzle in puzzles:
        weights = np.where(puzzle.solid, np.float32(np.inf), np.float32(1))
        ends = puzzle.position(puzzle.start_cell), puzzle.position(puzzle.exit_cells[0])
        peer = partial(astar_path, weights, *ends, allow_diagonal=False)
        if len(peer()) - 1 != maze.solve(puzzle).length:
            raise AssertionError(f"{work}: the lengths differ")
        ours += best_time(partial(maze.solve, puzzle), 5) / len(puzzles)
        theirs += best_time(peer, 5) / len(puzzles)
    detail = f"{ours * 1000:.2f} ms against {theirs * 1000:.1f} ms"
    work = f"`shortest`, {SIDE}x{SIDE} blocks, {work}"
    report(work, theirs / ours, "x pyastar2d", at_least=at_least, detail=detail)


def shortest() -> None:
    """Find shortest routes in mazes and across floors."""
    for algorithm in ("hunt-and-kill", "backtracker", "kruskal"):
        race(f"{algorithm} mazes", [blocks(algorithm, seed) for seed in range(3)], 4)
    if (published := DATA / "maze/png/perfect2k.png").exists():
        race("perfect2k.png", [maze.load(published)], 4)
    race("open floor", [floor(0)], 2)
    race("floor with 25% of blocks", [floor(0.25)])


def methods() -> None:
    """Walk one large maze by every other method."""
    puzzle = blocks("hunt-and-kill", 0)
    for method in list(maze.METHODS)[1:]:
        seed = 1 if method in ("random", "bounce") else None
        solve = partial(maze.solve, puzzle, method=method, seed=seed)
        result = solve()
        detail = f"{result.status}, {result.length:,} moves"
        work = f"`{method}`, {SIDE}x{SIDE} blocks"
        report(work, best_time(solve) * 1000, "ms", detail=detail)


def files() -> None:
    """Read and write a coded grid, through the library and the command."""
    puzzle = blocks("hunt-and-kill", 0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "maze.txt")
        writing = best_time(lambda: maze.save(puzzle, path))
        reading = best_time(lambda: maze.load(path))
        peer = best_time(lambda: np.loadtxt(path, np.uint8))
        for verb, ours in (("Reading", reading), ("Writing", writing)):
            report(
                f"{verb} a {SIDE}x{SIDE} coded grid",
                peer / ours,
                "x `numpy.loadtxt`",
                at_least=1,
                detail=f"{ours * 1000:.0f} ms against {peer * 1000:.0f} ms",
            )
        cost = command_cost("maze", "solve", path, "--json")
        detail = f"peak {cost.peak_bytes / 1e6:.0f} MB"
        report("`maze solve --json` on that file", cost.seconds, "s", detail=detail)


def race_queries(
    name: str, puzzle: maze.Maze, ends: np.ndarray, at_least: float | None = None
) -> None:
    """Report our speed against w9-pathfinding's A*, which answers a sample."""
    from w9_pathfinding.envs import DiagonalMovement, Grid
    from w9_pathfinding.pf import AStar

    preparing = best_time(partial(maze.Router, puzzle, True))
    lengths = partial(maze.Router(puzzle, True).lengths, ends[:, :2], ends[:, 2:])
    ours = best_time(lengths, 5) / len(ends)
    started = time.process_time()
    sample = lengths()[::40]
    one_core = (time.process_time() - started) / len(ends)
    grid = Grid(
        np.where(puzzle.solid, -1, 1).tolist(),
        diagonal_movement=DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=2**0.5,
    )
    peer, started = AStar(grid), time.process_time()
    paths = [
        peer.find_path((col, row), (to_col, to_row))
        for row, col, to_row, to_col in ends[::40].tolist()
    ]
    theirs = (time.process_time() - started) / len(paths)
    if not np.allclose(sample, [grid.calculate_cost(path) for path in paths]):
        raise AssertionError(f"{name}: the lengths differ")
    detail = (
        f"{one_core * 1e6:.1f} µs of CPU against {theirs * 1e6:,.0f} µs;"
        f" {ours * 1e6:.1f} µs on all cores; prepared in {preparing:.2f} s"
    )
    work, ratio = f"`Router.lengths` on {name}", theirs / one_core
    report(work, ratio, "x w9-pathfinding", at_least=at_least, detail=detail)


def scenarios() -> None:
    """Answer Moving AI's queries."""
    for name, at_least in (("maze512-32-9", 7000), ("brc202d", 340)):
        path = DATA / f"maze/movingai/{name}.map"
        ends = np.loadtxt(f"{path}.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
        race_queries(f"`{name}`", maze.load(path), ends, at_least)


def families() -> None:
    """Join random cells that have a route, on generated maps."""
    for name, solid in {
        "512x512, 10% of blocks": maps.scattered(512, 0.1),
        "512x512, 25% of blocks": maps.scattered(512, 0.25),
        "512x512, rooms of 8": maps.rooms(512, 8),
        "512x512, corridors of 4": maps.corridors(512, 4),
        "512x512, curved obstacles": maps.caves(512, 56, 0.3),
        "512x512, city": maps.city(512),
        "1024x1024, city": maps.city(1024),
    }.items():
        puzzle, chance = maze.Maze.from_blocks(solid), np.random.default_rng(1)
        starts = chance.choice(np.argwhere(~solid), 5)
        fields = (maze.distances(puzzle, start) for start in starts)
        joined = max((np.argwhere(field < np.inf) for field in fields), key=len)
        race_queries(name, puzzle, chance.choice(joined, (4000, 2)).reshape(-1, 4))


if __name__ == "__main__":
    main(shortest, methods, files, scenarios, families)
