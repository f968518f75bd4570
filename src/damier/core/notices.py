"""Things that a user should be told although all went well: how a file was read.

The library only gives notice. The command prints it, and the studio shows it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from damier.core.language import Phrase

_notices: ContextVar[list[Phrase] | None] = ContextVar("notices", default=None)


def notify(notice: Phrase) -> None:
    """Tell whoever is collecting, once."""
    notices = _notices.get()
    if notices is not None and notice not in notices:
        notices.append(notice)


@contextmanager
def collecting_notices() -> Iterator[list[Phrase]]:
    """Give a list that receives the notices of a block, in place of any outer one."""
    notices: list[Phrase] = []
    token = _notices.set(notices)
    try:
        yield notices
    finally:
        _notices.reset(token)
