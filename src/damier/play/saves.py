"""The games that `--resume` continues: one file a puzzle, in the user's folders."""

import base64
import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from platformdirs import user_state_path

from damier.core.documents import Document, json_lines, read_documents
from damier.core.errors import InputError, OutputError
from damier.core.files import write_file
from damier.core.language import _
from damier.core.source import Source, read_source
from damier.play.game import file_bytes
from damier.play.session import Session

KEPT_GAMES = 50


def save_game(session: Session, options: Mapping[str, object] | None = None) -> None:
    """Keep a game, with the options that make another like it.

    A game that has not begun never takes the place of one that has.
    """
    path = _path(session)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not (session.history or session.undone):
            path.touch()
        else:
            saved = session.to_json() | {"options": _packed(options)}
            write_file(path, json_lines([saved]).encode())
        for old in _saved_paths(session.game.kind)[:-KEPT_GAMES]:
            old.unlink(missing_ok=True)
    except OSError as error:
        cause = _("cannot be written ({reason})", reason=error.strerror)
        raise OutputError(cause, str(path)) from error


def saved_game(kind: str, session: Session | None = None) -> Document:
    """Return the game kept for a session's puzzle, or else the kind's latest."""
    paths = [_path(session)] if session else _saved_paths(kind)
    if not paths or not paths[-1].exists():
        raise InputError(_("there is no saved game to resume"))
    for document in read_documents(read_source(paths[-1])):
        return document
    raise InputError(_("expected a JSON object"), str(paths[-1]))


def saved_options(saved: Document) -> dict[str, Any] | None:
    """Return the options that were kept with a game, if any were."""

    def unpacked(value: object) -> object:
        if isinstance(value, list):
            return [*map(unpacked, value)]
        if isinstance(value, dict):
            file = Document(value, saved.file)
            return Source(file.get("name", str), file_bytes(file, "data"))
        return value

    if saved.fields.get("options") is None:
        return None
    return {name: unpacked(each) for name, each in saved.get("options", dict).items()}


def _packed(value: object) -> object:
    """Return options as JSON. A file among them is kept whole, since it may go."""
    if isinstance(value, Source):
        return {"name": value.name, "data": base64.b64encode(value.data).decode()}
    if isinstance(value, Mapping):
        return {name: _packed(each) for name, each in value.items()}
    return [*map(_packed, value)] if isinstance(value, list | tuple) else value


def _folder() -> Path:
    return user_state_path("damier", appauthor=False) / "games"


def _path(session: Session) -> Path:
    puzzle = json.dumps(session.setup["puzzle"], sort_keys=True)
    digest = hashlib.blake2b(puzzle.encode(), digest_size=8).hexdigest()
    return _folder() / f"{session.game.kind}-{digest}.json"


def _saved_paths(kind: str) -> list[Path]:
    paths = _folder().glob(f"{kind}-*.json")
    return sorted(paths, key=lambda path: path.stat().st_mtime_ns)
