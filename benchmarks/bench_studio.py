"""The studio's answers, timed over HTTP against `damier studio` in its own process."""

import json
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from itertools import count, cycle

import psutil
from harness import main, report

KEYS = ["down", "space", "right", "space", "up", "left"]


class Studio:
    """A running studio, and one connection to it, kept open as a browser's is."""

    def __init__(self, process: subprocess.Popen, connection: HTTPConnection) -> None:
        self.process, self.connection = psutil.Process(process.pid), connection

    def call(self, name: str, **details: object) -> dict:
        """Return the answer to a call."""
        self.connection.request("POST", f"/api/{name}", json.dumps(details))
        last = json.loads(self.connection.getresponse().read().splitlines()[-1])
        if "answer" not in last:
            raise RuntimeError(f"{name} {details}: {last}")
        return last["answer"]

    def megabytes(self) -> float:
        """Return the server's resident memory."""
        return self.process.memory_info().rss / 1e6


@contextmanager
def running() -> Iterator[Studio]:
    """Start a studio on any free port, and wait until it has warmed up."""
    words = [sys.executable, "-m", "damier", "studio", "--port", "0", "--no-browser"]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = int(re.search(r":(\d+)/", process.stderr.readline())[1])
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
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


def mover(studio: Studio, kind: str, size: str) -> Callable[[], object]:
    """Return a request that makes a move, or takes it back."""
    game = studio.call("start", kind=kind, values={"size": size, "seed": "1"})["game"]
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
            request = mover(studio, kind, size)
            latency(f"Studio move, {kind} {size}", request, 300, most=16)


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
                *[mover(studio, "pipes", "30x30")] * 4,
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
    main(previews, moves, memory)
