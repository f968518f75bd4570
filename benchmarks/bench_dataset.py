"""Whole `damier dataset` commands, beside maze-dataset and reasoning-gym."""

import io
import os
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from harness import Cost, best_time, command_cost, main, report

from damier import dataset

MILLION = 1_000_000
PEER_MAZES = 1000


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep this process and its children on some cores, where the system can."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def cost(
    kind: str, size: str, count: int, jobs: int, repeats: int = 3, more: str = ""
) -> Cost:
    """Return the cost of the quickest of some runs, each in a new folder."""
    dataset_words = ["dataset", kind, "--size", size, "--split", "train=0.9,test=0.1"]
    dataset_words += more.split()
    costs = []
    for rows in (2, *[count] * repeats):  # The first compiles the kernels.
        with tempfile.TemporaryDirectory() as folder, on_cores(jobs):
            words = "--count", rows, "--jobs", jobs, "--seed", 1, "-o", folder
            costs.append(command_cost(*dataset_words, *words, repeats=1))
            if len(dataset.load(folder)) != rows:
                raise AssertionError(f"{kind}: the count is wrong")
    return min(costs[1:])


@cache
def peer_seconds(side: int, count: int) -> float:
    """Return maze-dataset's time for a solved maze, without start-up or files."""
    from maze_dataset import MazeDataset, MazeDatasetConfig

    with warnings.catch_warnings(action="ignore"):
        config = MazeDatasetConfig(name="bench", grid_n=side, n_mazes=count)
        return best_time(lambda: MazeDataset.generate(config)) / count


def megabytes(run: Cost) -> str:
    """Spell a peak of memory."""
    return f"{run.peak_bytes / 1e6:.0f} MB"


def mazes() -> None:
    """Time a million solved 10x10 mazes, on one core and on two."""
    theirs = peer_seconds(10, PEER_MAZES)
    one, two = (cost("maze", "10x10", MILLION, jobs) for jobs in (1, 2))
    report(
        "A million solved 10x10 mazes, one core",
        theirs * MILLION / one.seconds,
        "× maze-dataset",
        at_least=300,
        detail=f"{one.seconds:.2f} s, {megabytes(one)}; its {theirs * 1e3:.2f} ms each",
    )
    report(
        "The same on two cores",
        one.seconds / two.seconds,
        "× one core",
        at_least=1.7,
        detail=f"{two.seconds:.2f} s, {megabytes(two)}",
    )


def prompts() -> None:
    """Time 10x10 mazes with prompts and answers."""
    import reasoning_gym

    sides = dict.fromkeys(["min_rows", "max_rows", "min_cols", "max_cols"], 10)
    items = reasoning_gym.create_dataset("shortest_path", size=5000, seed=1, **sides)
    theirs = best_time(lambda: list(items)) / len(items)
    for count, target in ((MILLION, 4), (100_000, None)):
        run = cost("maze", "10x10", count, jobs=1, more="--prompts --ends random")
        report(
            f"{count:,} 10x10 mazes with prompts, one core",
            theirs * count / run.seconds,
            "× reasoning-gym",
            at_least=target,
            detail=f"{run.seconds:.2f} s, {megabytes(run)}; its {theirs * 1e6:.0f} µs",
        )


def pictures() -> None:
    """Time solved 10x10 mazes, each with two PNGs of 224 pixels."""
    from maze_dataset import MazeDataset, MazeDatasetConfig
    from PIL import Image

    def make() -> None:
        config = MazeDatasetConfig(name="bench", grid_n=10, n_mazes=200)
        for maze in MazeDataset.generate(config).mazes:
            for solved in (False, True):
                image = Image.fromarray(maze.as_pixels(show_solution=solved))
                image = image.resize((224, 224), Image.Resampling.NEAREST)
                image.save(io.BytesIO(), "PNG", compress_level=2)

    with warnings.catch_warnings(action="ignore"):
        theirs, count = best_time(make) / 200, 10_000
    run = cost("maze", "10x10", count, jobs=1, more="--images 224 --ends random")
    report(
        f"{count:,} 10x10 mazes with two pictures, one core",
        theirs * count / run.seconds,
        "× maze-dataset",
        at_least=2,
        detail=f"{run.seconds:.2f} s, {megabytes(run)}; its {theirs * 1e3:.2f} ms each",
    )


def memory() -> None:
    """Measure ten million rows."""
    run = cost("maze", "10x10", 10 * MILLION, jobs=2, repeats=1)
    report(
        "Peak memory for ten million 10x10 mazes",
        run.peak_bytes / 1e6,
        "MB",
        at_most=500 + 24 * 10,
        detail=f"{run.seconds:.1f} s on two cores",
    )


def sizes() -> None:
    """Time a small dataset, which is mostly start-up, and larger mazes."""
    for side, count, sample in ((10, 10_000, PEER_MAZES), (50, 20_000, 10)):
        run = cost("maze", f"{side}x{side}", count, jobs=1)
        report(
            f"{count:,} solved {side}x{side} mazes, one core",
            peer_seconds(side, sample) * count / run.seconds,
            "× maze-dataset",
            at_least=2,
            detail=f"{run.seconds:.2f} s, {megabytes(run)}",
        )


def boards() -> None:
    """Time the puzzles that have no peer, beside as many of our own mazes."""
    for kind, size, count, target in (
        ("slide", "3x3", 100_000, 1 / 3),  # There are only 181,439.
        ("pipes", "7x7", MILLION, 1 / 3),
        ("slide", "4x4", 1000, None),
    ):
        one, two = (cost(kind, size, count, jobs, repeats=1) for jobs in (1, 2))
        report(
            f"{count:,} solved {size} {kind} boards, one core",
            cost("maze", "7x7", count, 1, repeats=1).seconds / one.seconds,
            "× the rate of 7x7 mazes",
            at_least=target,
            detail=f"{count / one.seconds:,.0f} rows/s;"
            f" {one.seconds / two.seconds:.2f}× on two; {megabytes(one)}",
        )


def reading() -> None:
    """Time reading mazes back as NumPy batches."""
    with tempfile.TemporaryDirectory() as folder:
        made = dataset.make("maze", folder, size=10, count=MILLION, seed=1)
        seconds = best_time(lambda: sum(1 for _batch in made.batches("train")))
    report("Reading 10x10 mazes as NumPy batches", MILLION / seconds, "rows/s")


if __name__ == "__main__":
    main(mazes, prompts, pictures, memory, sizes, boards, reading)
