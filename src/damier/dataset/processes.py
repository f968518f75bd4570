"""Further processes, for the puzzles whose making holds the GIL.

Unlike those of `multiprocessing`, they never import the caller's script, and they
end with their parent however it dies, since their input then closes.
"""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any, Self, cast

from damier.dataset.draws import Batch, Series, make_batch

_PATIENCE_SECONDS = 0.3  # A dataset done by then is not worth a process.
_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; import {__name__} as m; m.serve()"
_GONE = (OSError, EOFError, ValueError, pickle.UnpicklingError)

Process = subprocess.Popen[bytes]


class Processes:
    """Lends each batch an idle process or, if none is ready, makes it here."""

    def __init__(self, series: Series, count: int) -> None:
        self._series = series
        self._started: list[Process] = []
        self._idle: SimpleQueue[Process] = SimpleQueue()
        self._closed, self._lock = Event(), Lock()
        self._starters = [Thread(target=self._start) for _ in range(count)]

    def __enter__(self) -> Self:
        for starter in self._starters:
            starter.start()
        return self

    def __exit__(self, *_error: object) -> None:
        with self._lock:
            self._closed.set()
        for process in self._started:
            process.kill()
        for starter in self._starters:
            starter.join()
        for process in self._started:
            with suppress(OSError), process:
                process.wait()

    def make(self, draws: range) -> Batch:
        """Return the rows of some draws, even if the process that had them dies."""
        with suppress(Empty, *_GONE):
            return self._ask(self._idle.get_nowait(), draws)
        return make_batch(self._series, draws)

    def _start(self) -> None:
        self._closed.wait(_PATIENCE_SECONDS)
        with suppress(*_GONE):
            with self._lock:
                if self._closed.is_set():
                    return
                process = subprocess.Popen(
                    [sys.executable, "-c", _PROGRAM, *sys.path],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL,  # Its errors recur here, and show then.
                    env={"OPENBLAS_NUM_THREADS": "1", **os.environ},
                )
                self._started.append(process)
            self._ask(process, range(1))  # It loads its kernels before it is needed.

    def _ask(self, process: Process, draws: range) -> Batch:
        _send((self._series, draws), process.stdin)
        batch: Batch = pickle.load(cast(IO[bytes], process.stdout))
        self._idle.put(process)
        return batch


def _send(message: object, stream: Any) -> None:
    pickle.dump(message, stream)
    stream.flush()


def serve() -> None:
    """Answer the parent's requests until there are no more."""
    with suppress(EOFError):
        while True:
            _send(make_batch(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
