"""Where somebody's program went wrong, as plain data.

A marked program's process loads this file by its path: import nothing of Damier.
"""

import os
from types import FrameType

Details = dict[str, object]
"""The fields of a `puzzle.faults.ProgramFault`."""

# Not pathlib, which takes longer to import than most programs take to run.
_LIBRARIES = tuple(
    os.path.dirname(path) + os.sep  # noqa: PTH120
    for path in (os.__file__, os.path.dirname(__file__))  # noqa: PTH120
)
_MAX_MESSAGE_LENGTH = 120


def describe(error: BaseException) -> Details:
    """Return an exception's type and text, and the author's line that led to it."""
    details: Details = {"type": type(error).__name__}
    try:
        details["message"] = str(error)[:_MAX_MESSAGE_LENGTH]
    except Exception:  # Its class may be the author's own.
        details["message"] = ""
    trace = error.__traceback__
    while trace:
        details |= _place(trace.tb_frame, trace.tb_lineno)
        trace = trace.tb_next
    if isinstance(error, SyntaxError):
        details |= {"message": error.msg, "file": error.filename, "line": error.lineno}
    if isinstance(error, NameError | AttributeError | ImportError) and error.name:
        details["name"] = error.name
        if isinstance(error, AttributeError) and not hasattr(error.obj, error.name):
            from difflib import get_close_matches

            names = [name for name in dir(error.obj) if not name.startswith("_")]
            details["likely"] = "".join(get_close_matches(error.name, names, 1))
    return details


def running_at(frame: FrameType | None) -> Details:
    """Return the author's innermost line in a stack that is still running."""
    while frame and not _place(frame, frame.f_lineno):
        frame = frame.f_back
    return _place(frame, frame.f_lineno or frame.f_code.co_firstlineno) if frame else {}


def _place(frame: FrameType, line: int) -> Details:
    file = frame.f_code.co_filename
    borrowed = file.startswith((*_LIBRARIES, "<frozen")) or "-packages" + os.sep in file
    return {} if borrowed else {"file": file, "line": line}
