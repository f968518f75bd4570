"""The studio's answers, timed over HTTP against `damier studio` in its own process.

The section `page` needs Playwright and Chromium.
"""

import json
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import chdir, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, cycle
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import psutil
from features import FEATURES, GIVEN, KEYS, SIDES, Feature, answered
from harness import best_time, main, report

from damier import book
from damier.kinds import KINDS
from damier.picture.svg import to_svg

BROWSER_KEYS = [
    key.title() if key == "space" else f"Arrow{key.title()}" for key in KEYS
]

Jobs = dict[str, Callable[[], object]]


class Studio:
    """A running studio, and one connection to it, kept open as a browser's is."""

    def __init__(self, process: subprocess.Popen, connection: HTTPConnection) -> None:
        self.process, self.connection = psutil.Process(process.pid), connection

    def call(self, name: str, **details: object) -> dict:
        """Return the answer to a call."""
        return self._post(name, json.dumps(details))

    def upload(self, name: str) -> str:
        """Send a file, and return the value that stands for it."""
        return self._post(f"upload?name={name}", Path(name).read_bytes())["token"]

    def values(self, options: dict[str, Any]) -> dict[str, str]:
        """Return options as the page's address holds them."""
        return {
            name: self.upload(value) if name == "pairs" else str(value)
            for name, value in options.items()
        }

    def _post(self, call: str, body: str | bytes) -> dict:
        self.connection.request("POST", f"/api/{call}", body)
        last = json.loads(self.connection.getresponse().read().splitlines()[-1])
        if "answer" not in last:
            raise RuntimeError(f"{call} {body[:200]}: {last}")
        return last["answer"]

    def megabytes(self) -> float:
        """Return the server's resident memory."""
        return self.process.memory_info().rss / 1e6


@contextmanager
def running() -> Iterator[Studio]:
    """Start a studio on a free port, wait until it is warm, and enter a new folder."""
    words = [sys.executable, "-m", "damier", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r":(\d+)/", process.stderr.readline())[1])
            with (
                closing(HTTPConnection("127.0.0.1", port)) as connection,
                tempfile.TemporaryDirectory() as folder,
                chdir(folder),
            ):
                studio = Studio(process, connection)
                while studio.process.cpu_percent(interval=1) > 2:
                    pass
                yield studio
        finally:
            process.terminate()


def latency(work: str, request: Callable[[], object], repeats: int, most=None) -> None:
    """Report the time within which 95% of requests are answered, once warm."""
    times = []
    for _ in range(5 + repeats):
        start = time.perf_counter()
        request()
        times.append(1000 * (time.perf_counter() - start))
    warm = times[5:]
    detail = f"95th percentile of {repeats}; median {statistics.median(warm):.1f} ms"
    slow = statistics.quantiles(warm, n=20)[-1]
    report(work, slow, "ms", at_most=most, detail=detail)


def previewer(studio: Studio, kind: str, **values: str) -> Callable[[], object]:
    """Return a request for a preview that is never the same twice."""
    seeds = count()
    return lambda: studio.call(
        "preview", kind=kind, values=values | {"seed": str(next(seeds))}
    )


def mover(studio: Studio, kind: str, **values: str) -> Callable[[], object]:
    """Return a request that makes a move, or takes it back."""
    game = studio.call("start", kind=kind, values={"seed": "1"} | values)["game"]
    keys = ({"key": key} for key in cycle(KEYS))
    while not studio.call("act", game=game, events=[next(keys)])["moves"]:
        pass
    undo_redo = cycle("uy")
    return lambda: studio.call("act", game=game, events=[{"key": next(undo_redo)}])


def previews() -> None:
    """Time a new puzzle, made and drawn, for each request."""
    with running() as studio:
        for kind in ("maze", "pipes", "slide"):
            request = previewer(studio, kind, size="30x30")
            latency(f"Studio preview, {kind} 30x30", request, 100, most=50)
        request = previewer(studio, "maze", size="30x30", solution="1")
        latency("Studio preview, maze 30x30 solved", request, 100, most=50)
        latency("Studio preview, cards 3x4", previewer(studio, "cards"), 100)
        request = previewer(studio, "maze", size="300x300")
        latency("Studio preview, maze 300x300", request, 20)


def moves() -> None:
    """Time a move in each game."""
    sizes = {"maze": "30x30", "pipes": "30x30", "slide": "30x30", "cards": "3x4"}
    with running() as studio:
        for kind, size in sizes.items():
            request = mover(studio, kind, size=size)
            latency(f"Studio move, {kind} {size}", request, 300, most=16)


def row(
    work: str, jobs_at: Callable[[int, int], Jobs], scales: tuple[int, ...]
) -> None:
    """Time some jobs at each scale, and set the first against the `library`."""
    times: dict[str, list[float]] = {}
    for scale in scales:
        for job in jobs_at(scale, 0).values():  # Compiles what this size needs.
            job()
        for name, job in jobs_at(scale, 7001).items():
            times.setdefault(name, []).append(1000 * best_time(job, repeats=1))
    ratio = next(iter(times.values()))[-1] / times["library"][-1]
    lists = (f"{name} {slashed(each)}" for name, each in times.items())
    report(f"Studio, {work}", ratio, "x the library", detail="; ".join(lists) + " ms")


def slashed(figures: list[float]) -> str:
    """Return a figure for each scale."""
    return " / ".join(f"{each:.1f}" for each in figures)


def made(studio: Studio, feature: Feature, scale: int, seed: int) -> Jobs:
    """Preview a new puzzle, open its game, and move."""
    kind, options = KINDS[feature.kind], feature.at(scale, seed)
    values = studio.values(options)
    call = partial(studio.call, kind=kind.name, values=values)
    return {
        "preview": partial(call, "preview"),
        "library": lambda: to_svg(kind.draw(kind.generate(**options))),
        "game": partial(call, "start"),
        "move": mover(studio, kind.name, **values | {"seed": str(seed + 1)}),
    }


def dropped(studio: Studio, write: Any, options: dict, side: int, seed: int) -> Jobs:
    """Drop a maze's file on the page, and see it solved."""
    kind, name = KINDS["maze"], write(side, seed)
    values = {f"read.{key}": value for key, value in options.items()}

    def drop() -> None:
        chosen = {"file": studio.upload(name), "solution": "1"}
        studio.call("place", kind="maze", files=chosen["file"])
        studio.call("preview", kind="maze", values=values | chosen)

    def library() -> None:
        puzzle = kind.load(name, **options)
        to_svg(kind.draw(puzzle, kind.solve(puzzle)))

    return {"drop": drop, "library": library}


def checked(studio: Studio, name: str, side: int, seed: int) -> Jobs:
    """Check an answer to the puzzle in the preview, and copy its prompt."""
    kind, (puzzle, result) = KINDS[name], answered(name, side, seed)
    answer, values = json.dumps(result.to_json()), {"size": side, "seed": seed}
    call = partial(studio.call, kind=name, values=studio.values(values))
    call("preview")
    return {
        "check": partial(call, "check", answer=answer),
        "library": lambda: to_svg(kind.draw(puzzle, kind.check(puzzle, answer))),
        "prompt": partial(call, "prompt"),
    }


def bound(studio: Studio, puzzles: int, seed: int) -> Jobs:
    """Make a themed book with a cover, turn a page, and download it."""
    own = {"count": puzzles, "bound": True, "title": "Lost"}
    shared = {"theme": "animals", "seed": seed}
    values = {f"book.{name}": value for name, value in own.items()}
    values |= shared | {"level": 1, "book.last_level": 9}
    call = partial(studio.call, kind="maze", values=studio.values(values))
    recipe = book.plan("maze", level="1..9", **own, **shared)
    return {
        "first page": partial(call, "pages"),
        "library": partial(book.make, recipe),
        "next page": partial(call, "pages", whole=5),
        "PDF": partial(call, "print", part="whole"),
        "export": partial(call, "print", part="export"),
    }


def features() -> None:
    """Time each feature's calls at three sizes, beside the library."""
    with running() as studio:
        for feature in FEATURES:
            row(str(feature), partial(made, studio, feature), feature.scales)
        for write, options, sides in GIVEN:
            work = f"{write.__name__.partition('_')[2]} {sides}"
            row(work, partial(dropped, studio, write, options), sides)
        for kind, sides in SIDES.items():
            row(f"{kind} answer {sides}", partial(checked, studio, kind), sides)
        row("book of 3/30/300", partial(bound, studio), (3, 30, 300))
        report("Studio memory after all these", studio.megabytes(), "MB")


def page_costs(tab: Any, address: str) -> tuple[float, float]:
    """Return the browser's processor time, in ms, to open a game and for a move."""
    system = tab.context.browser.new_browser_cdp_session()

    def used() -> float:
        tab.wait_for_timeout(300)  # Until all is painted.
        processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
        return 1000 * sum(each["cpuTime"] for each in processes)

    start = used()
    tab.goto(address)
    tab.wait_for_selector(".workspace:not([aria-busy]) .board")
    opening, keys = used() - start, cycle(BROWSER_KEYS)
    while tab.locator(".figures dd").first.inner_text() == "0":
        tab.keyboard.press(next(keys), delay=50)
    start = used()
    for key in "uy" * 3:
        tab.keyboard.press(key, delay=200)
    return opening, (used() - start) / 6


def page() -> None:
    """Play each feature in Chromium. A move glides for 8 frames."""
    from playwright.sync_api import sync_playwright

    with running() as studio, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page()
        for feature in FEATURES:
            view = f"http://127.0.0.1:{studio.connection.port}/{feature.kind}/play"
            queries = (
                urlencode(studio.values(feature.at(n, 1))) for n in feature.scales
            )
            costs = [page_costs(tab, f"{view}?{query}") for query in queries]
            openings, moves = zip(*costs, strict=True)
            detail = f"move {slashed(moves)}; opening {slashed(openings)} ms"
            report(f"Page, a move in {feature}", moves[-1], "ms", detail=detail)


def memory() -> None:
    """Measure growth over 10,000 requests: previews, new games and moves."""
    seeds = count()

    def new_game() -> None:
        studio.call("start", kind="maze", values={"seed": str(next(seeds))})

    with running() as studio:
        requests = cycle(
            [
                previewer(studio, "maze", size="30x30"),
                previewer(studio, "pipes"),
                previewer(studio, "slide"),
                new_game,
                *[mover(studio, "pipes", size="30x30")] * 4,
            ]
        )
        sizes = []
        for total in (1000, 10_000):
            for _ in range(total):
                next(requests)()
            sizes.append(studio.megabytes())
    warm, last = sizes
    detail = f"{warm:.0f} MB once warm, then {last:.0f} MB"
    growth = 100 * (last / warm - 1)
    report("Studio memory over 10,000 requests", growth, "%", at_most=5, detail=detail)


if __name__ == "__main__":
    main(previews, moves, features, page, memory)
