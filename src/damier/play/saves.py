"""Saved games, in the user's folders.

A file is never rewritten. Saving makes a new one, and only then removes the one
from which the game came, so neither a crash nor a second window on the same puzzle
can lose moves.
"""

import base64
import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from platformdirs import user_state_path

from damier.core.documents import Document, read_documents
from damier.core.errors import InputError, OutputError, located
from damier.core.files import write_durably
from damier.core.language import _
from damier.core.source import Source, read_source
from damier.play.game import Game, file_bytes
from damier.play.session import Session

KEPT_GAMES = 50
"""Of each kind: so many unfinished games, and as many that are won or not begun."""
_IDLE = ".idle.json"


class SavedGame:
    """A session, the options that make another like it, and the file that keeps it."""

    def __init__(self, session: Session, options: dict[str, Any] | None) -> None:
        self.session, self.options = session, options
        self._path: Path | None = None
        self._opened_at = session.position

    @classmethod
    def load(cls, path: Path, game_type: type[Game], **replaced: Any) -> Self:
        """Replay a file, with some of its fields `replaced`."""
        read = next(read_documents(read_source(path)), None)
        if read is None:
            raise InputError(_("expected a JSON object"), str(path))
        saved = Document({**read.fields, **replaced}, read.file)
        packed = saved.get("options", dict, {})
        options = {name: _unpacked(each, saved) for name, each in packed.items()}
        with located(read.file):
            game = cls(Session.from_json(saved, game_type), options or None)
        game._path = path
        return game

    @property
    def played(self) -> bool:
        """Whether any move was made or taken back since the game was opened."""
        return self.session.position != self._opened_at

    def save(self) -> None:
        """Keep the game, as the latest of its kind."""
        session = self.session
        if self._path and not self.played:
            with suppress(OSError):  # Another window may have played on from it.
                os.utime(self._path)
            return
        ending = ".json" if session.unfinished else _IDLE
        unique = f"{time.time_ns():x}{os.urandom(3).hex()}"
        path = _folder() / f"{_puzzle_name(session)}-{unique}{ending}"
        saved = session.to_json() | {"options": _packed(self.options)}
        # Escaped, since a file's name among the options may not be valid Unicode.
        _write(path, json.dumps(saved).encode())
        alike = saved_paths(session.game.kind, unfinished=session.unfinished)
        for old in filter(None, [self._path, *alike[KEPT_GAMES:]]):
            with suppress(OSError):
                old.unlink()
        self._path = path


def saved_paths(of: str | Session, unfinished: bool | None = None) -> list[Path]:
    """Return the files of a kind, or of a session's puzzle, the latest first."""
    prefix = f"{of}-" if isinstance(of, str) else _puzzle_name(of)
    dated = []
    for path in _folder().glob(f"{prefix}*.json"):
        if unfinished is None or unfinished != path.name.endswith(_IDLE):
            with suppress(OSError):  # Another window may just have removed it.
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _time, path in sorted(dated, reverse=True)]


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = _("cannot be written ({reason})", reason=error.strerror)
        raise OutputError(cause, str(path.parent)) from error
    write_durably(path, data)  # The older file goes next.


def _packed(value: object) -> object:
    """Return options as JSON. A file among them is kept whole, since it may go."""
    if isinstance(value, Source):
        return {"name": value.name, "data": base64.b64encode(value.data).decode()}
    if isinstance(value, Mapping):
        return {name: _packed(each) for name, each in value.items()}
    return [*map(_packed, value)] if isinstance(value, list | tuple) else value


def _unpacked(value: object, saved: Document) -> object:
    if isinstance(value, dict):
        file = Document(value, saved.file)
        return Source(file.get("name", str), file_bytes(file, "data"))
    if isinstance(value, list):
        return [_unpacked(each, saved) for each in value]
    return value


def _folder() -> Path:
    return user_state_path("damier", appauthor=False) / "games"


def _puzzle_name(session: Session) -> str:
    puzzle = json.dumps(session.setup["puzzle"], sort_keys=True)
    digest = hashlib.blake2b(puzzle.encode(), digest_size=8).hexdigest()
    return f"{session.game.kind}-{digest}"
