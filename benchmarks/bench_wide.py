"""Every feature, as a library call and as a command, at three sizes.

Each timing includes reading and writing the files, and is of a puzzle that the
process has not seen. The largest size has about ten times the cells, or puzzles, of
the usual one.
"""

import contextlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from features import FEATURES, GIVEN, SIDES, Feature, answered, write_pairs
from harness import best_time, command_cost, main, numpy_start, report

from damier import book, dataset, marking, maze
from damier.book import escape
from damier.core.errors import flag
from damier.kinds import KINDS

SEEDS = range(7001, 7004)
COUNTS = (3, 30, 300)
EXAMPLES = Path(__file__).parents[1] / "examples"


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


def featured(feature: Feature, output: str, scale: int, seed: int) -> Job:
    """Make a puzzle, and write it or, for `--key`, its sheet and its key."""
    package, options = KINDS[feature.kind], feature.at(scale, seed)
    path, key = ("new.pdf", "key.pdf") if output == "--key" else (f"new{output}", None)

    def call() -> None:
        package.save(puzzle := package.generate(**options), path)
        if key:
            package.save_key(puzzle, key)

    outputs = ["-o", path, *(["--key", key] if key else [])]
    return Job(call, [feature.kind, "new", *flags(options), *outputs])


def series(kind: str, count: int, seed: int) -> Job:
    """Make several puzzles and their keys. The library writes two files for each."""
    one = partial(featured, Feature(kind, {}, ()), "--key", SIDES[kind][0] + 1)
    return Job(
        lambda: [one(seed * count + number).call() for number in range(count)],
        [*one(seed).words, "--count", count],
    )


def trace(
    write: Callable[[int, int], str], side: int, seed: int, **options: Any
) -> Job:
    """Read a maze from a photo or from symbols, and draw its solution."""
    path = write(side, seed)

    def call() -> None:
        puzzle = maze.load(path, **options)
        maze.save(puzzle, "answer.png", maze.solve(puzzle))

    return Job(call, ["maze", "solve", path, *flags(options), "-o", "answer.png"])


def quiz(kind: str, lines: int, seed: int) -> Job:
    """Make a puzzle of the usual size from a long list of pairs."""
    write_pairs(lines, seed)
    path = Path("pairs.csv").replace("given.csv").name
    return new(kind, ".pdf", SIDES[kind][1], seed, pairs=path)


def check(kind: str, suffix: str, side: int, seed: int) -> Job:
    """Check a right answer, and draw it if there is a suffix."""
    package, (puzzle, result) = KINDS[kind], answered(kind, side, seed)
    package.save(puzzle, "given.json")
    Path("answer.json").write_text(json.dumps(result.to_json()))

    def call() -> None:
        puzzle = package.load("given.json")
        verdict = package.check(puzzle, Path("answer.json"))
        if suffix:
            package.save(puzzle, f"verdict{suffix}", verdict)

    output = ["-o", f"verdict{suffix}"] if suffix else ["--json"]
    return Job(call, [kind, "check", "given.json", "answer.json", *output])


def run(kind: str, program: str, side: int, seed: int) -> Job:
    """Mark one of the worked answers."""
    package = KINDS[kind]
    package.save(package.generate(size=side, seed=seed), "given.json")
    shutil.copy(EXAMPLES / "classroom" / "answers" / program, program)
    return Job(
        lambda: marking.mark([package.load("given.json")], [program]),
        [kind, "check", "given.json", program, "--run"],
    )


def prompt(kind: str, side: int, seed: int, **options: Any) -> Job:
    """Put a file's puzzle into words."""
    package = KINDS[kind]
    package.save(package.generate(size=side, seed=seed, **options), "given.json")
    return Job(
        lambda: package.prompt(package.load("given.json")),
        [kind, "prompt", "given.json"],
    )


def bind(
    kind: str, outputs: dict[str, str], count: int, seed: int, **options: Any
) -> Job:
    """Make a book."""
    options |= {"count": count, "seed": seed}
    shutil.rmtree("export", ignore_errors=True)
    return Job(
        lambda: book.save(book.make(book.plan(kind, **options)), "book.pdf", **outputs),
        ["book", kind, *flags(options | outputs), "-o", "book.pdf"],
    )


def hunt(sections: int, seed: int) -> Job:
    """Make an escape game, in which the kinds take turns."""
    kinds = [*KINDS] * sections
    stages = (f'[[section]]\nkind = "{kind}"\nmessage = "Oven"\n' for kind in kinds)
    text = f'title = "Hunt"\nseed = {seed}\n' + "".join([*stages][:sections])
    Path("given.toml").write_text(text)

    def call() -> None:
        game = escape.make(escape.load_recipe("given.toml"))
        escape.save(game, "hunt.pdf", "hunt.html", key="key.pdf")

    outputs = ["-o", "hunt.pdf", "-o", "hunt.html", "--key", "key.pdf"]
    return Job(call, ["book", "given.toml", *outputs])


def draws(kind: str, count: int, seed: int, **options: Any) -> Job:
    """Make a dataset, on one core."""
    options |= {"count": count, "jobs": 1, "seed": seed}
    shutil.rmtree("rows", ignore_errors=True)
    return Job(
        lambda: dataset.make(kind, "rows", **options),
        ["dataset", kind, *flags(options), "-o", "rows"],
    )


def score(kind: str, count: int, seed: int) -> Job:
    """Score a right reply to each row of a dataset."""
    side = {"maze": 10, "slide": 3, "pipes": 7}[kind]
    rows = draws(kind, count, seed, size=side, prompts=True).call().rows("train")
    with Path("given.jsonl").open("w") as file:
        for each in rows:
            reply = f"Let me think. <answer>{each['answer']}</answer>"
            print(json.dumps({"id": each["id"], "reply": reply}), file=file)
    return Job(
        lambda: dataset.score("rows", "given.jsonl"),
        ["dataset", "score", "rows", "given.jsonl"],
    )


def row(
    job_at: Callable[[int, int], Job], scales: tuple[int, ...], of: str = ""
) -> None:
    """Time one feature at each scale, and print how it grows. `of` names its input."""
    library, commands = [], []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for scale in scales:
            job_at(scale, 0).call()  # Compiles what this size needs.
            times = []
            for seed in SEEDS:
                job = job_at(scale, seed)
                times.append(best_time(job.call, repeats=1))
            library.append(median(times))
            commands.append(command_cost(*job_at(scale, seed).words, repeats=1))
    name = " ".join(map(str, shown_words(job.words, scales)))
    report(
        f"`{name}` {of}".strip(),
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
    return [
        f"({all_scales})"
        if str(word).startswith("given.")
        else all_scales
        if word == scales[-1]
        else word
        for word in kept
    ]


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


def features() -> None:
    """Make each sort of puzzle as a web page, and as a sheet with its key."""
    for feature in FEATURES:
        for output in (".html", "--key"):
            row(partial(featured, feature, output), feature.scales)
    for kind in KINDS:
        row(partial(series, kind), (2, 10, 100))


def reading() -> None:
    """Read photos, symbols and long lists of pairs."""
    for write, options, sides in GIVEN:
        row(partial(trace, write, **options), sides, write.__name__.partition("_")[2])
    for kind in ("maze", "cards"):
        row(partial(quiz, kind), (100, 1000, 10_000))


def checking() -> None:
    """Check answers and programs, and write prompts."""
    for kind, sides in SIDES.items():
        for suffix in ("", ".png"):
            row(partial(check, kind, suffix), sides)
        row(partial(prompt, kind), sides)
    row(partial(prompt, "maze", shape="hex"), SIDES["maze"], "hexagons")
    row(partial(check, "maze", ".gif"), (8, 15, 47))
    for program in ("pledge.py", "hunt_and_kill.py"):
        row(partial(run, "maze", program), (8, 15, 47))


def books() -> None:
    """Make books and escape games."""
    for kind in ("maze", "pipes", "slide"):
        row(partial(bind, kind, {}, difficulty="easy..hard"), COUNTS)
        row(partial(bind, kind, {"export": "export"}, level="3..8"), COUNTS)
    bound = {"level": "1..9", "theme": "animals", "bound": True, "title": "Lost"}
    row(partial(bind, "maze", {"cover": "cover.pdf"}, **bound), COUNTS)
    row(hunt, (1, 4, 40))


def datasets() -> None:
    """Make datasets for models, and score their replies."""
    for kind in ("maze", "pipes", "slide"):
        row(partial(draws, kind, level=4, prompts=True), (10, 300, 3000))
        row(partial(draws, kind, level=4, images=224), COUNTS)
        row(partial(score, kind), (10, 300, 3000), kind)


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
    main(
        files, making, solving, features, reading, checking, books, datasets, first_runs
    )
