"""Timing, peak memory, and the table of ratios that every benchmark prints."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from os import environ
from pathlib import Path
from typing import NamedTuple

DATA = Path(environ.get("DAMIER_DATA", Path(__file__).parents[2] / "shared" / "data"))

# Linux counts a parent's memory in its child's peak, so a small parent measures.
_MEASURER = """
import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL).returncode
seconds = time.perf_counter() - start
print(seconds, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(status)
"""


class Cost(NamedTuple):
    """What a whole process took."""

    seconds: float
    peak_bytes: int


def best_time(work: Callable[[], object], repeats: int = 3) -> float:
    """Return the shortest of several runs, so that compilation is left out."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def process_cost(
    words: Sequence[object], repeats: int = 3, env: Mapping[str, str] | None = None
) -> Cost:
    """Return the cost of the quickest of several runs of `python WORDS`."""
    costs = []
    for _ in range(repeats):
        run = subprocess.run(
            [sys.executable, "-c", _MEASURER, sys.executable, *map(str, words)],
            env={**environ, **(env or {})},
            capture_output=True,
            text=True,
        )
        if run.returncode:
            raise RuntimeError(f"{words} failed: {run.stderr}")
        seconds, peak = run.stdout.split()
        unit = 1 if sys.platform == "darwin" else 1024
        costs.append(Cost(float(seconds), int(peak) * unit))
    return min(costs)


def command_cost(
    *words: object, repeats: int = 3, env: Mapping[str, str] | None = None
) -> Cost:
    """Return the cost of a whole `damier` command."""
    return process_cost(["-m", "damier", *words], repeats, env)


@cache
def numpy_start() -> float:
    """Return the time of `python -c "import numpy"`, the yardstick for start-up."""
    return process_cost(["-c", "import numpy"], repeats=7).seconds


def report(
    work: str,
    figure: float,
    unit: str,
    *,
    at_least: float | None = None,
    at_most: float | None = None,
    detail: str = "",
) -> None:
    """Print a row of a Markdown table: the figure, its target, and what lies behind."""
    target = ""
    if at_least is not None:
        target = f"≥ {at_least:,g}" + ("" if figure >= at_least else " **missed**")
    if at_most is not None:
        target = f"≤ {at_most:,g}" + ("" if figure <= at_most else " **missed**")
    number = f"{figure:,.0f}" if figure >= 1000 else f"{figure:.4g}"
    print(f"| {work} | {number} {unit} | {target} | {detail} |", flush=True)


def main(*sections: Callable[[], None]) -> None:
    """Run the sections named on the command line, or else all of them."""
    by_name = {section.__name__: section for section in sections}
    if not by_name.keys() >= set(sys.argv[1:]):
        sys.exit(f"sections: {' '.join(by_name)}")
    print("| Work | Measured | Target | Detail |\n|---|---|---|---|")
    for name in sys.argv[1:] or by_name:
        by_name[name]()
