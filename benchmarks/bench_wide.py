"""Every feature, as a library call and as a command, at three sizes.

Each timing includes reading and writing the files, and is of a puzzle that the
process has not seen. The largest size has about ten times the cells, or puzzles, of
the usual one.
"""

import contextlib
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from statistics import median
from typing import Any, NamedTuple

from harness import best_time, command_cost, main, numpy_start, report

from damier import book
from damier.core.errors import flag
from damier.kinds import KINDS

SEEDS = range(7001, 7004)
SIDES = {
    "maze": (8, 40, 126),
    "slide": (3, 4, 13),
    "pipes": (4, 12, 38),
    "cards": (2, 4, 13),
}
COUNTS = (3, 30, 300)


class Job(NamedTuple):
    """The same work, asked for in both ways."""

    call: Callable[[], object]
    words: list[object]


def flags(options: dict[str, Any]) -> Iterator[object]:
    """Yield options as they are typed."""
    for name, value in options.items():
        yield from [flag(name)] if value is True else [flag(name), value]


def new(kind: str, suffix: str, side: int, seed: int, **options: Any) -> Job:
    """Make a puzzle and write it."""
    package, path = KINDS[kind], f"new{suffix}"
    options |= {"size": side, "seed": seed}
    return Job(
        lambda: package.save(package.generate(**options), path),
        [kind, "new", *flags(options), "-o", path],
    )


def read(
    kind: str, verb: str, suffix: str, side: int, seed: int, **options: Any
) -> Job:
    """Read a text file, then solve or measure its puzzle."""
    package: Any = import_module(f"damier.{kind}")
    package.save(package.generate(size=side, seed=seed), "given.txt")

    def call() -> None:
        puzzle = package.load("given.txt")
        result = getattr(package, verb)(puzzle, **options)
        if suffix:
            package.save(puzzle, f"answer{suffix}", result)

    output = ["-o", f"answer{suffix}"] if suffix else ["--json"]
    return Job(call, [kind, verb, "given.txt", *flags(options), *output])


def bind(kind: str, count: int, seed: int, **options: Any) -> Job:
    """Make a graded book."""
    options |= {"count": count, "difficulty": "easy..hard", "seed": seed}
    return Job(
        lambda: book.save(book.make(book.plan(kind, **options)), "book.pdf"),
        ["book", kind, *flags(options), "-o", "book.pdf"],
    )


def row(job_at: Callable[[int, int], Job], scales: tuple[int, ...]) -> None:
    """Time one feature at each scale, and print how it grows."""
    library, commands = [], []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for scale in scales:
            job_at(scale, 0).call()  # Compiles what this size needs.
            times = []
            for seed in SEEDS:
                job = job_at(scale, seed)
                times.append(best_time(job.call, repeats=1))
            library.append(median(times))
            commands.append(command_cost(*job.words, repeats=1))
    name = " ".join(map(str, shown_words(job.words, scales)))
    report(
        f"`{name}`",
        library[2] / library[1],
        "x at tenfold",
        detail=f"library {' / '.join(f'{1000 * each:.1f}' for each in library)} ms;"
        f" command {' / '.join(f'{each.seconds:.2f}' for each in commands)} s,"
        f" {commands[2].peak_bytes / 1e6:.0f} MB",
    )


def shown_words(words: list[object], scales: tuple[int, ...]) -> list[object]:
    """Return a command's words, without its seed and with all three scales."""
    all_scales = "/".join(map(str, scales))
    kept = [word for word in words if word not in ("--seed", *SEEDS)]
    if "given.txt" in kept:
        return [f"({all_scales})" if word == "given.txt" else word for word in kept]
    return [all_scales if word == scales[-1] else word for word in kept]


def files() -> None:
    """Make each puzzle in each format."""
    for kind, sides in SIDES.items():
        for suffix in (".json", ".svg", ".png", ".pdf"):
            row(partial(new, kind, suffix), sides)


def making() -> None:
    """Make puzzles with the options that change the work."""
    for kind, options in [
        ("maze", {"algorithm": "wilson"}),
        ("maze", {"shape": "hex", "braid": 0.5}),
        ("maze", {"shape": "triangle", "ends": "farthest"}),
        ("maze", {"shape": "circle"}),
        ("maze", {"mask_text": "O"}),
        ("maze", {"islands": True}),
        ("maze", {"difficulty": "hard"}),
        ("slide", {"difficulty": "medium"}),
        ("pipes", {"difficulty": "medium"}),
        ("pipes", {"rules": "net", "wrap": True, "difficulty": "hard"}),
        ("cards", {"message": "Clé"}),
    ]:
        row(partial(new, kind, ".pdf", **options), SIDES[kind])


def solving() -> None:
    """Solve and measure files."""
    for kind, verb, suffix, options in [
        ("maze", "solve", ".svg", {}),
        ("maze", "solve", "", {"method": "pledge-left"}),
        ("maze", "solve", "", {"method": "tremaux"}),
        ("maze", "solve", "", {"method": "dead-end-fill"}),
        ("maze", "stats", "", {}),
        ("slide", "solve", "", {"effort": 1}),
        ("pipes", "solve", ".svg", {"count": 2}),
        ("pipes", "solve", "", {"explain": True}),
        ("pipes", "stats", "", {}),
        ("cards", "solve", ".svg", {}),
    ]:
        row(partial(read, kind, verb, suffix, **options), SIDES[kind])


def books() -> None:
    """Make books."""
    for kind in ("maze", "pipes", "slide"):
        row(partial(bind, kind), COUNTS)


def first_runs() -> None:
    """Time everyday commands with nothing compiled yet."""
    for line in [
        "maze new --solve -o a.pdf",
        "slide new -o a.pdf",
        "pipes new -o a.pdf",
        "cards new --message Bravo -o a.pdf",
        "book maze --count 30 --difficulty easy..hard -o a.pdf",
    ]:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            caches = {"NUMBA_CACHE_DIR": folder, "XDG_CACHE_HOME": folder}
            seconds = command_cost(*line.split(), repeats=1, env=caches).seconds
        ratio = seconds / numpy_start()
        report(
            f"`{line}`, first run", ratio, "x NumPy's import", detail=f"{seconds:.1f} s"
        )


if __name__ == "__main__":
    main(files, making, solving, books, first_runs)
