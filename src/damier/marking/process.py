"""Starting, hearing and ending the process of one program, on any system."""

import json
import marshal
import os
import signal
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from threading import Event, Thread
from typing import Any

_CHILD = Path(__file__).with_name("child.py")
# Run as a script, it would be compiled again for every program.
_RUN_CACHED = (
    "import sys; from importlib.machinery import SourceFileLoader as Loader;"
    "Loader('__main__', sys.argv[1]).exec_module(sys.modules['__main__'])"
)
_MAX_REPLY_BYTES = 64 << 20
_POLL_SECONDS = 0.1
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",  # Sets come in the same order at every marking.
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MPLBACKEND": "Agg",
    "SDL_VIDEODRIVER": "dummy",
}


class Child:
    """A running `child.py`."""

    def __init__(self, process: "subprocess.Popen[bytes]", cancelled: Event) -> None:
        self.process, self.cancelled = process, cancelled
        self.lines: SimpleQueue[bytes] = SimpleQueue()

    def reply(self, seconds: float) -> Any:
        """Return its next JSON. `EOFError` if it has died, `TimeoutError` if silent."""
        deadline = time.monotonic() + seconds
        while not self.cancelled.is_set() and time.monotonic() < deadline:
            try:
                line = self.lines.get(timeout=_POLL_SECONDS)
            except Empty:
                if self.process.poll() is not None:
                    _kill_tree(self.process)  # What it left may hold the pipe open.
                continue
            if not line:
                raise EOFError
            return json.loads(line)
        raise TimeoutError

    def talk(self, job: Mapping[str, Any]) -> None:
        """Send the job, and queue replies: in a thread, as a pipe has no timeout."""
        orders, replies = self.process.stdin, self.process.stdout
        assert orders and replies
        with suppress(OSError, ValueError), replies:
            data = marshal.dumps(dict(job))
            orders.write(b"%d\n%b" % (len(data), data))
            orders.flush()
            for _reply in range(len(job["puzzles"]) + 1):
                self.lines.put(replies.readline(_MAX_REPLY_BYTES))
        self.lines.put(b"")


@contextmanager
def started(job: Mapping[str, Any], cancelled: Event) -> Iterator[Child]:
    """Run a job in a scratch folder; on leaving, end it and all that it started."""
    with TemporaryDirectory(prefix="damier-", ignore_cleanup_errors=True) as folder:
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _RUN_CACHED, str(_CHILD)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | _ENVIRONMENT,
            start_new_session=True,
        )
        try:
            child = Child(process, cancelled)
            Thread(target=child.talk, args=[job], daemon=True).start()
            yield child
        finally:
            _kill_tree(process)


def _kill_tree(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            words = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
            subprocess.run(words, capture_output=True, check=False)
    process.kill()
    process.wait()
    with suppress(OSError):
        assert process.stdin
        process.stdin.close()
