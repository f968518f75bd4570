"""Making and drawing mazes, beside labmaze and mazelib."""

import random
import runpy
import statistics
import tempfile
from functools import partial
from importlib import import_module
from itertools import product
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from harness import best_time, command_cost, main, numpy_start, process_cost, report

from damier import maze, pipes, slide

SEEDS = 3  # A random walk's time varies widely.
# Each at a size that mazelib finishes in a second or so; several are quadratic.
MAZELIB = {
    "hunt-and-kill": ("HuntAndKill", 200),
    "backtracker": ("BacktrackingGenerator", 200),
    "wilson": ("Wilsons", 200),
    "aldous-broder": ("AldousBroder", 100),
    "kruskal": ("Kruskal", 50),
    "prim": ("Prims", 200),
    "growing-tree": ("GrowingTree", 100),
    "eller": ("Ellers", 50),
    "division": ("Division", 500),
    "sidewinder": ("Sidewinder", 500),
    "binary-tree": ("BinaryTree", 500),
}


def cell_time(size: int, repeats: int = 5, seed: int = 1, **options: str) -> float:
    """Return the nanoseconds that `generate` takes for each cell."""
    work = partial(maze.generate, size=size, seed=seed, **options)
    cells = work().grid.cell_count
    return best_time(work, repeats) / cells * 1e9


def labmaze() -> None:
    """Race labmaze's generator, set to make a perfect maze."""
    from labmaze import RandomMaze

    for side in (1000, 4000):
        peer = partial(
            RandomMaze,
            2 * side + 1,
            2 * side + 1,
            max_rooms=0,
            extra_connection_probability=0,
            simplify=False,
            random_seed=1,
        )
        theirs = best_time(peer, 3 if side == 1000 else 1) / side**2 * 1e9
        for algorithm in ("hunt-and-kill", "backtracker"):
            ours = cell_time(side, algorithm=algorithm)
            detail = f"{ours:.1f} ns a cell against {theirs:.0f}"
            work = f"`{algorithm}`, {side}x{side}"
            report(work, theirs / ours, "x labmaze", at_least=30, detail=detail)


def mazelib() -> None:
    """Race each of mazelib's generators, at the same size."""
    for algorithm, (name, side) in MAZELIB.items():
        module = import_module(f"mazelib.generate.{name}")
        if name == "Ellers":  # Its set numbers overflow past 127, unless widened.
            module.np = SimpleNamespace(empty=np.empty, int8=np.int32)
        ours = theirs = 0.0
        for seed in range(SEEDS):
            random.seed(seed)
            np.random.seed(seed)
            peer = getattr(module, name)(side, side)
            theirs += best_time(peer.generate, 1) / side**2 * 1e9 / SEEDS
            ours += cell_time(side, 3, algorithm=algorithm, seed=seed) / SEEDS
        detail = f"{ours:.1f} ns a cell against {theirs:,.0f}"
        work = f"`{algorithm}`, {side}x{side}"
        report(work, theirs / ours, "x mazelib", at_least=100, detail=detail)


def largest() -> None:
    """Make a maze of 100 million cells."""
    usual, huge = cell_time(1000), cell_time(10_000, repeats=2)
    work = "`hunt-and-kill`, 10,000x10,000"
    detail = f"{huge:.1f} ns a cell against {usual:.1f}"
    report(
        work, huge / usual, "x the time a cell of 1000x1000", at_most=1.5, detail=detail
    )
    script = "from damier import maze; maze.generate(10_000)"
    peak = process_cost(["-c", script], repeats=1).peak_bytes
    detail = f"{peak / 1e6:.0f} MB for the whole process"
    report(work, peak / 1e8, "bytes a cell", at_most=5, detail=detail)


def shapes() -> None:
    """Make about a million cells of each shape, lattice included."""
    square = cell_time(1000)
    for shape, size in (("hex", 1000), ("triangle", 1000), ("circle", 550)):
        ours = cell_time(size, shape=shape)
        detail = f"{ours:.1f} ns a cell against {square:.1f}"
        work = f"`--shape {shape} --size {size}`"
        report(work, ours / square, "x the square's time", at_most=3, detail=detail)


def grading() -> None:
    """Time what a book does for each maze."""
    count = 100
    make = partial(maze.generate, 30, difficulty="hard")
    mazes = [make(seed=seed) for seed in range(count)]
    answers = list(map(maze.solve, mazes))
    for work, job in {
        "`--difficulty hard`": lambda: [make(seed=seed) for seed in range(count)],
        "`stats`": lambda: list(map(maze.stats, mazes)),
        "`fingerprint`": lambda: list(map(maze.fingerprint, mazes)),
        "`draw` with the answer": lambda: list(map(maze.draw, mazes, answers)),
    }.items():
        report(f"{work}, 30x30", best_time(job) / count * 1000, "ms")


def difficulty() -> None:
    """Set hard against easy at 20x20, by the tests' walker, who knows no score."""
    walk = runpy.run_path(str(Path(__file__).parents[1] / "tests/maze_walker.py"))[
        "walk"
    ]
    seeds, make = range(200), partial(maze.generate, 20)
    graded = [
        [make(difficulty=grade, seed=n) for n in seeds] for grade in ("easy", "hard")
    ]
    for end, backwards in (("start", False), ("exit", True)):
        walks = ([walk(each, backwards) for each in mazes] for mazes in graded)
        easy, hard = (map(statistics.median, zip(*some, strict=True)) for some in walks)
        for (name, least), low, high in zip(
            {"route": 2.5, "lures": 5, "steps": 3}.items(), easy, hard, strict=True
        ):
            work, detail = (
                f"Hard 20x20 from the {end}: {name}",
                f"{high:g} against {low:g}",
            )
            report(work, high / low, "x easy", at_least=least, detail=detail)
    for grade in ("easy", "hard"):
        seconds = best_time(lambda g=grade: [make(difficulty=g, seed=n) for n in seeds])
        report(
            f"`--difficulty {grade}`, 20x20",
            1000 * seconds / len(seeds),
            "ms",
            at_most=10,
        )
    for side in (100, 1000):
        report(
            f"`--difficulty hard`, {side}x{side}",
            cell_time(side, difficulty="hard"),
            "ns a cell",
        )
    for cols in (2000, 20_000):
        strip = maze.generate(3, cols, algorithm="wilson", seed=1)
        seconds = best_time(partial(maze.stats, strip))
        report(f"`stats`, 3x{cols} Wilson", 1e9 * seconds / (3 * cols), "ns a cell")


def levels() -> None:
    """Time the lowest, a middle and the highest level of each kind."""
    for kind, level in product((maze, slide, pipes), (1, 5, 10)):
        make = partial(kind.generate, level=level)
        seconds = best_time(lambda make=make: [make(seed=n) for n in range(20)], 2)
        report(f"`{kind.__name__[7:]} new --level {level}`", 1000 * seconds / 20, "ms")


def drawing() -> None:
    """Solve and draw 2001x2001 blocks, as a whole command."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "maze.txt")
        maze.save(maze.generate(1000, seed=1), source)
        for suffix in (".svg", ".pdf", ".png"):
            picture = source.with_suffix(suffix)
            cost = command_cost("maze", "solve", source, "-o", picture, repeats=2)
            detail = (
                f"{picture.stat().st_size / 1e6:.1f} MB file,"
                f" {cost.peak_bytes / 1e6:.0f} MB peak"
            )
            work = f"`maze solve -o x{suffix}`, 2001x2001 blocks"
            report(work, cost.seconds, "s", detail=detail)


def start_up() -> None:
    """Time small commands against the import of NumPy."""
    new = ("maze", "new", "--size", "10x12")
    with tempfile.TemporaryDirectory() as empty:
        first = command_cost(*new, repeats=1, env={"NUMBA_CACHE_DIR": empty})
    for work, cost, most in (
        ("`damier --help`", command_cost("--help", repeats=5), 3),
        ("a small `maze new`, warm", command_cost(*new, repeats=5), 10),
        ("a small `maze new`, the very first run", first, 100),
    ):
        ratio, detail = cost.seconds / numpy_start(), f"{cost.seconds:.2f} s"
        report(work, ratio, "x `import numpy`", at_most=most, detail=detail)


if __name__ == "__main__":
    main(
        labmaze,
        mazelib,
        largest,
        shapes,
        grading,
        difficulty,
        levels,
        drawing,
        start_up,
    )
