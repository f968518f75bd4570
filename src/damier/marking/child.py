"""The process in which one program runs. It is a script, and imports no Damier.

It reads a job from standard input, and writes a line of JSON once it is ready, then
one for each puzzle. What the program prints goes nowhere. The program runs in a
thread, so that this one can say where it was when its time ran out.
"""

from __future__ import annotations

import io
import json
import marshal
import os
import random
import sys
import threading
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import FunctionType, ModuleType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_MODULE = "__program__"
_MAX_MEMORY = 1280 << 20
_MAX_FILE = 64 << 20
_STACK = 250 << 20  # Windows allows just under 256 MiB.
_MAX_DEPTH = 100_000


class NoKeyboardError(BaseException):
    """Raised by `input()`. It is no `Exception`, or a program would ask again."""


class _NoKeyboard(io.StringIO):
    def read(self, *_size: Any) -> NoReturn:
        raise NoKeyboardError

    readline = readlines = __next__ = read


class _Helpers:
    """Imports what lies beside the program, once Python has found nothing else.

    So a classmate's `random.py` hides nothing.
    """

    def __init__(self, folder: str, texts: dict[str, tuple[str, str]]) -> None:
        self.folder, self.texts, self.found = folder, texts, {_MODULE}

    def find_spec(self, name: str, path: Any, _target: Any = None) -> ModuleSpec | None:
        if name in self.texts:
            spec: ModuleSpec | None = ModuleSpec(name, self)  # type: ignore[arg-type]
        else:
            spec = None if path else PathFinder.find_spec(name, [self.folder])
        if spec:
            self.found.add(name)
        return spec

    def create_module(self, _spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        module.__file__, text = self.texts[module.__name__]
        exec(compile(text, module.__file__, "exec", dont_inherit=True), vars(module))

    def forget(self) -> None:
        for name in [*sys.modules]:
            if name.partition(".")[0] in self.found:
                del sys.modules[name]


class _Call:
    """The program loaded afresh, so that it keeps no state, and called on a puzzle."""

    def __init__(self, job: dict[str, Any], inputs: list[bytes | None]) -> None:
        self.job, self.inputs = job, inputs
        self.reply: dict[str, Any] = {}
        self.function: Any = None
        self.driver: Any = None

    def run(self) -> tuple[dict[str, Any], bool]:
        """Return the reply, and whether the program has ended."""
        ended = self.within(self.load, self.job["load_seconds"])
        if ended and self.function:
            # A trial at the foot of a file may fail, and the function still be right.
            self.reply["load_fault"] = self.reply.pop("fault", None)
            if self.inputs[self.reply["exercise"]]:
                ended = self.within(self.call, self.job["seconds"])
        if self.driver:
            self.reply["record"] = self.driver.record(self.job["detailed"])
            if self.driver.stopped:
                self.reply["fault"] = self.job["describe"](self.driver.stopped)
        return self.reply.copy(), ended

    def within(self, work: Callable[[], None], seconds: float) -> bool:
        def guarded() -> None:
            threading.stack_size(0)  # The program's own threads need no such room.
            try:
                work()
            except BaseException as error:
                self.reply["fault"] = self.job["describe"](error)

        threading.stack_size(_STACK)
        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        thread.join(seconds)
        if frame := thread.is_alive() and sys._current_frames().get(thread.ident or 0):
            late = {"type": "time limit", "message": f"{seconds:g}"}
            self.reply["fault"] = late | self.job["running_at"](frame)
        return not frame

    def load(self) -> None:
        job = self.job
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = job["file"]
        if "code" not in job:
            job["code"] = compile(job["text"], job["file"], "exec", dont_inherit=True)
        try:
            exec(job["code"], vars(module))
        finally:
            self.choose(vars(module))

    def choose(self, names: dict[str, Any]) -> None:
        """Find the function to call: not a helper that happens to be named `walk`."""
        exercises = self.job["exercises"]
        choices: list[tuple[tuple[int, ...], int, str]] = []
        for name in (name for each in exercises for name in each["names"]):
            function = names.get(name)
            if not callable(function):
                continue
            taken, required = _parameters(function)
            for at, each in enumerate(exercises):
                wanted = each["parameters"]
                # Whatever its name, `resoudre(robot)` wants a robot.
                exact = bool(each["driver"]) and taken == wanted
                if exact or name in each["names"]:
                    extra = {*taken[len(wanted) : required]} - {*each["extras"]}
                    fits = len(taken) >= len(wanted) and not extra
                    rank = not fits, not exact, bool(each["driver"]), len(choices)
                    choices.append((rank, at, name))
        if not choices:
            self.reply["fault"] = _no_function(names, exercises)
            return
        (unfit, *_rank), at, name = min(choices)
        if unfit:
            message = f"def {_signature(name, exercises[at])}:"
            self.reply["fault"] = {"type": "parameters", "message": message}
        else:
            self.function, self.reply["exercise"] = names[name], at

    def call(self) -> None:
        at = self.reply["exercise"]
        exercise, inputs = self.job["exercises"][at], marshal.loads(self.inputs[at])
        arguments = [inputs.pop(name) for name in exercise["parameters"]]
        if exercise["driver"]:
            self.driver = exercise["driver"].Driver(*arguments)
            arguments = [self.driver.subject]
        further = _parameters(self.function)[0][len(arguments) :]
        value = self.function(
            *arguments, **{k: inputs[k] for k in further if k in inputs}
        )
        if isinstance(value, str) or not self.driver:
            self.reply["value"] = json.dumps(value, default=_plain)


def _parameters(function: Any) -> tuple[tuple[str, ...], int]:
    """Return the names of a function's parameters, and how many have no default."""
    while hasattr(function, "__wrapped__"):
        function = function.__wrapped__
    if not isinstance(function, FunctionType) or function.__code__.co_flags & 4:
        return ("", ""), 0  # It is an object, or takes *args: let it try.
    code = function.__code__
    required = code.co_argcount - len(function.__defaults__ or ())
    return code.co_varnames[: code.co_argcount], required


def _no_function(names: dict[str, Any], exercises: Any) -> dict[str, str]:
    """Return the fault of a file that lacks the function, or has it in capitals."""
    for name, value in names.items():
        if callable(value) and any(str(name).lower() in e["names"] for e in exercises):
            return {"type": "capitals", "message": name}
    signatures = (_signature("/".join(each["names"][:2]), each) for each in exercises)
    return {"type": "no function", "message": ", ".join(signatures)}


def _signature(name: str, exercise: dict[str, Any]) -> str:
    return f"{name}({', '.join(exercise['parameters'])})"


def _plain(value: Any) -> object:
    """Turn an array, a result, a deque or an iterator into what JSON holds."""
    for method in ("tolist", "to_json"):
        if hasattr(value, method):
            return getattr(value, method)()
    if isinstance(value, set | frozenset):
        raise TypeError("a set has no order: return a list")
    return list(value)


def _load(path: str) -> ModuleType:
    module = ModuleType("marking")
    module.__file__ = path
    SourceFileLoader("marking", path).exec_module(module)
    return module


def _limit_resources() -> None:
    if sys.platform != "win32":
        import resource

        for limit, most in (
            (resource.RLIMIT_DATA, _MAX_MEMORY),
            (resource.RLIMIT_FSIZE, _MAX_FILE),
            (resource.RLIMIT_CORE, 0),
        ):
            try:
                resource.setrlimit(limit, (most, most))
            except (ValueError, OSError):  # It is lower already, or macOS refuses it.
                continue


def main() -> None:
    """Run the job, then wait to be ended along with whatever the program started."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    # Opened again, since Windows remembers what sort of file a stream began as.
    sys.stdout = os.fdopen(nowhere, "w", encoding="utf-8", errors="replace")
    sys.stdin, encode = _NoKeyboard(), json.JSONEncoder(separators=(",", ":")).encode

    def send(reply: dict[str, Any]) -> None:
        replies.write(encode(reply).encode() + b"\n")
        replies.flush()

    job = marshal.loads(orders.read(int(orders.readline())))
    tracebacks = _load(job["tracebacks"])
    job |= {"describe": tracebacks.describe, "running_at": tracebacks.running_at}
    for exercise in job["exercises"]:
        exercise["driver"] = exercise["driver"] and _load(exercise["driver"])
    helpers = _Helpers(job["folder"], job["helpers"])
    sys.meta_path.append(helpers)
    sys.argv, sys.dont_write_bytecode = [job["file"]], True
    _limit_resources()
    try:
        send({})
        for inputs in job["puzzles"]:
            helpers.forget()
            random.seed(0)  # The same copy gets the same marks.
            sys.setrecursionlimit(_MAX_DEPTH)
            reply, ended = _Call(job, inputs).run()
            send(reply | {"last": not ended})
            if not ended:
                break
        orders.read()
    finally:
        if sys.platform != "win32":  # The marker has gone, so nobody else will.
            os.killpg(os.getpid(), 9)
        os._exit(1)


if __name__ == "__main__":
    main()
