"""The sliding puzzle, beside PyPI's `slidingpuzzle` and published answers.

The peer is installed with `pip install --no-deps slidingpuzzle`. Targets follow
its time for Korf's board 12. The section `deepcubea` takes five minutes.
"""

import logging
import os
import runpy
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import mean

import numpy as np
from harness import DATA, best_time, command_cost, main, process_cost, report

from damier import slide
from damier.core.budget import Budget
from damier.core.waiting import cores
from damier.slide.solve import optimal
from damier.slide.solve.optimal.move_pruning import pruning_automaton
from damier.slide.solve.optimal.pattern_db.abstraction import zones_of
from damier.slide.solve.optimal.pattern_db.cache import DatabaseCache
from damier.slide.solve.optimal.pattern_db.partitions import partitions

Cases = list[tuple[slide.Board, int]]

_BUILD = """
from damier.core.budget import Budget
from damier.slide.solve.optimal.pattern_db import breadth_first, database, partitions
breadth_first.cores = lambda: 1
database.load_database(partitions.partitions(4, 4, 0)[-1], Budget())
"""


def published(name: str, side: int) -> Cases:
    """Return a set's boards, with their published lengths."""
    lines = np.loadtxt(DATA / "slide" / f"{name}-blank-last.txt", int)
    return [(slide.Board(line[1:-1].reshape(side, side)), line[-1]) for line in lines]


def solved(cases: Cases, **options: object) -> list[slide.Result]:
    """Solve boards, and check each answer."""
    results = [*slide.solve_all([board for board, _length in cases], **options)]
    for (board, length), result in zip(cases, results, strict=True):
        assert board.apply(result.moves).solved
        assert result.lower_bound <= length
        assert result.length == length or not result.optimal
    return results


@cache
def peer_time() -> float:
    """Return the peer's time for Korf's board 12."""
    import slidingpuzzle

    logging.disable(logging.INFO)  # The peer turns logging on for everyone.

    board, length = published("korf100", 4)[11]
    start = time.perf_counter()
    found = slidingpuzzle.search(slidingpuzzle.from_rows(*board.tiles.tolist()))
    seconds = time.perf_counter() - start
    assert len(found.solution) == length
    return seconds


def against_peer(work: str, seconds: float, at_most: float) -> None:
    """Report a time, whose target is a share of the peer's for one board."""
    report(work, seconds, "s", at_most=round(at_most * peer_time(), 2))


def korf() -> None:
    """Solve Korf's 100 with each size of table, and the 17 hardest boards."""
    cases = published("korf100", 4)
    slide.solve(slide.generate(3, seed=1))

    def from_nothing(first: int = 0, end: int = 100) -> None:
        optimal.DATABASES = DatabaseCache()
        zones_of.cache_clear()
        pruning_automaton.cache_clear()
        solved(cases[first:end], jobs=1)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder
        seconds = best_time(lambda: from_nothing(11, 12))
        report(
            "Korf's board 12, one core, tables and their build",
            peer_time() / seconds,
            "x slidingpuzzle",
            at_least=2,
            detail=f"{seconds:.2f} s against {peer_time():.2f} s",
        )
        seconds = best_time(from_nothing)
        optimal.DATABASES = DatabaseCache()
        with_small_tables = solved(cases)
        assert not os.listdir(folder)  # noqa: PTH208
        against_peer(
            "Korf's 100, one core, small tables and their build", seconds, 1 / 3
        )

        build = process_cost(["-c", _BUILD], repeats=1)
        on_disk = sum(path.stat().st_size for path in Path(folder).rglob("*.table"))
        against_peer("Building the large tables, one core", build.seconds, 2)
        report("Their build's peak memory", build.peak_bytes / 1e6, "MB", at_most=1000)
        report("Their size on disk", on_disk / 1e6, "MB", at_most=250)

        seconds = best_time(
            lambda: optimal.DATABASES.fetch(partitions(4, 4, 0)[-1], Budget()), 1
        )
        report("Reading and checking them", seconds, "s")
        seconds = best_time(lambda: solved(cases, jobs=1))
        against_peer("Korf's 100, one core, large tables at hand", seconds, 1 / 20)
        results = solved(cases)
        assert results == with_small_tables
        nodes = mean(result.nodes for result in results)
        report("Nodes generated a board", nodes, "", at_most=18_000)

        hardest = published("hardest80", 4)
        seconds = best_time(lambda: solved(hardest), 1)
        report("The 17 hardest boards, 80 moves each, all cores", seconds, "s")
        thousand = [slide.generate(seed=seed) for seed in range(1000)]
        seconds = best_time(lambda: [*slide.solve_all(thousand)], 1)
        report("1,000 random 4x4, all cores, large tables at hand", seconds, "s")


def every_3x3() -> None:
    """Solve every 3x3 board, and check it against the tests' breadth-first search."""
    oracle = Path(__file__).parents[1] / "tests/slide_oracle.py"
    known = runpy.run_path(str(oracle))["distances"](3, 3)
    boards = [*map(slide.Board, np.reshape([*known], (-1, 3, 3)))]
    start = time.perf_counter()
    results = [*slide.solve_all(boards)]
    seconds = time.perf_counter() - start
    for result, length in zip(results, known.values(), strict=True):
        assert result.length == result.lower_bound == length
        assert result.board.apply(result.moves).solved
    report(f"All {len(boards):,} 3x3 boards, each checked shortest", seconds, "s")


def command() -> None:
    """Solve one random 4x4 as a whole command."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "board.txt")
        slide.save(slide.generate(seed=1), path)
        empty = {"XDG_CACHE_HOME": folder, "NUMBA_CACHE_DIR": folder}
        first = command_cost("slide", "solve", path, repeats=1, env=empty)
        against_peer("One 4x4, whole command, very first run", first.seconds, 1.5)
        warm = command_cost("slide", "solve", path, env=empty)
        against_peer("One 4x4, whole command, warm", warm.seconds, 1 / 5)
        report("Its peak memory", warm.peak_bytes / 1e6, "MB")


def large() -> None:
    """Solve boards of 5x5 and more, in a second or two."""
    cases = published("korf50-24", 5)
    length = mean(result.length for result in solved(cases, time_limit=1))
    detail = f"optimal: {np.mean([best for _board, best in cases]):.2f}"
    report("The 50 5x5 boards, 1 s each", length, "moves", at_most=104, detail=detail)
    for side, limit, count, most in (
        (10, 1, 10, 1300),
        (30, 1, 2, None),
        (100, 2, 2, 2.4e6),
    ):
        boards = [slide.generate(side, seed=seed) for seed in range(count)]
        start = time.perf_counter()
        results = [slide.solve(board, time_limit=limit) for board in boards]
        seconds = (time.perf_counter() - start) / count
        assert all(each.board.apply(each.moves).solved for each in results)
        bound = mean(result.lower_bound for result in results)
        report(
            f"Uniform {side}x{side}, {limit} s each, the longest of {count}",
            max(result.length for result in results),
            "moves",
            at_most=most,
            detail=f"{seconds:.2f} s each; lower bound {bound:,.0f}",
        )


def hard() -> None:
    """Prove hard boards one at a time, on one core and on all."""
    five = published("korf50-24", 5)
    for name, cases, at_most in (
        ("5x5 boards 38, 40, 25 and 44", [five[n - 1] for n in (38, 40, 25, 44)], 6.7),
        ("The first four 80-move 4x4", published("hardest80", 4)[:4], None),
    ):
        side = cases[0][0].rows
        optimal.DATABASES.fetch(partitions(side, side, 0)[-1], Budget())
        slide.solve(cases[0][0], optimal=True, effort=20)
        answers, seconds = [], []
        for jobs in 1, cores():
            start = time.perf_counter()
            answers.append([solved([case], jobs=jobs, optimal=True) for case in cases])
            seconds.append(time.perf_counter() - start)
        assert answers[0] == answers[1]
        assert all(result.optimal for [result] in answers[0])
        report(
            f"{name}, proved one at a time on {cores()} cores, tables at hand",
            seconds[1],
            "s",
            at_most=at_most,
            detail=f"{seconds[0]:.2f} s on one core, with the same answers",
        )


def deepcubea() -> None:
    """Solve DeepCubeA's 6x6 and 7x7 boards 31 to 60, one at a time on all cores."""
    for name, side in ("deepcubea35", 6), ("deepcubea48", 7):
        cases = published(name, side)[30:60]
        ours = np.array([solved([case], time_limit=5)[0].length for case in cases])
        theirs = np.array([length for _board, length in cases])
        report(
            f"DeepCubeA's {side}x{side} boards 31 to 60, 5 s each on {cores()} cores",
            ours.mean(),
            "moves",
            at_most=round(theirs.mean(), 2),
            detail=f"the target is DeepCubeA's mean; {sum(ours < theirs)} are shorter,"
            f" and {sum(ours > theirs)} longer",
        )


if __name__ == "__main__":
    main(korf, every_3x3, command, large, hard, deepcubea)
