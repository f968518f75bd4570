"""Further processes, for the puzzles whose making holds the GIL.

They are loky's, since those of `multiprocessing` would run the caller's script again.
"""

import multiprocessing
import os
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, contextmanager
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from queue import Empty, SimpleQueue
from threading import Thread, Timer

from damier.core.errors import DamierError
from damier.core.language import _
from damier.dataset.mixture import Maker, Mixture, Timed

_DELAY_SECONDS = 0.3  # A dataset done by then is not worth a process.
_NO_LEAK_WARNING = "ignore:resource_tracker"


@contextmanager
def process_pool(mixture: Mixture, count: int) -> Iterator[Maker]:
    """Give a function that makes a batch in an idle process or, failing one, here."""
    idle: SimpleQueue[Executor] = SimpleQueue()  # The pool, once for each idle process.

    def start() -> None:
        from loky import ProcessPoolExecutor

        # Loky's tracker frees the semaphores after an abrupt end: it need not say so.
        sys.warnoptions.append(_NO_LEAK_WARNING)
        stack.callback(sys.warnoptions.remove, _NO_LEAK_WARNING)
        if sys.platform != "win32":  # The processes inherit this from their start.
            resource_tracker.ensure_running()  # Or it would undo the next line.
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        parent, _kept_open = map(stack.enter_context, multiprocessing.Pipe(False))
        env = {"OPENBLAS_NUM_THREADS": "1"}
        pool = ProcessPoolExecutor(
            count, initializer=_end_with, initargs=[parent], env=env
        )
        stack.callback(pool.shutdown, kill_workers=True)
        for _process in range(count):  # Each loads its kernels before it is needed.
            warmup = pool.submit(mixture.make, range(1))
            warmup.add_done_callback(lambda _job: idle.put(pool))

    def make(draws: range) -> Timed:
        try:
            pool = idle.get_nowait()
        except Empty:
            return mixture.make(draws)
        try:
            return pool.submit(mixture.make, draws).result()
        except BrokenExecutor as error:
            cause = _("a worker process died; the same command resumes")
            raise DamierError(cause) from error
        finally:
            idle.put(pool)

    with ExitStack() as stack:
        (timer := Timer(_DELAY_SECONDS, start)).start()
        try:
            yield make
        finally:
            timer.cancel()
            timer.join()


def _end_with(parent: Connection) -> None:
    """Leave Ctrl-C to the parent, and exit when its pipe closes, however it died."""

    def watch() -> None:
        wait([parent])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=watch, daemon=True).start()
