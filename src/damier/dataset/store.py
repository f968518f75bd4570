"""A dataset's folder while it is written.

Every file appears whole or not at all, and a shard counts only once the manifest
lists it. So whenever a run is killed, the manifest describes a start of the
dataset, and the shards past it are written again with the same bytes.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
from filelock import FileLock, Timeout
from numpy.typing import NDArray

from damier.core.errors import OutputError, flag
from damier.core.files import write_durably
from damier.core.language import _
from damier.core.options import Options
from damier.dataset import card, tables
from damier.dataset.deduplicator import Cursor
from damier.dataset.manifest import NAME, Manifest, Shard
from damier.dataset.splits import split_ranks

_LOCK = ".damier-lock"
_PENDING = ".damier-pending"
_SCRATCH = ".damier-*.part"
_LEFTOVERS = (_LOCK, _PENDING, _SCRATCH)
_SYSTEM_FILE = re.compile(
    r"\.DS_Store|\._.*|\.localized|Icon\r|\.Spotlight-V100|\.fseventsd|\.TemporaryItems"
    r"|(eh)?Thumbs\.db|desktop\.ini|\$RECYCLE\.BIN|System Volume Information"
    r"|\.directory|\.Trash(es|-\d+)|lost\+found",
    re.IGNORECASE,
)
"""What macOS, Windows and Linux put by themselves in a folder, or on a new disk."""


def manifest_in(folder: Path) -> Manifest | None:
    """Return the manifest in a folder, or `None` if it is free; refuse all others."""
    if (folder / NAME).is_file():
        return Manifest.read(folder)
    if folder.is_dir():
        if all(any(map(path.match, _LEFTOVERS)) for path in _contents(folder)):
            return None
        cause = _("this folder holds something else: choose a new or empty one")
        raise OutputError(cause, str(folder))
    if folder.exists():
        raise OutputError(_("this is a file, not a folder"), str(folder))
    return None


def check_same(folder: Path, held: Manifest, asked: Manifest) -> None:
    """Refuse to go on with a dataset other than the one asked for."""
    old, new = held.request(), asked.request()
    others = [flag(name) for name in new if old.get(name) != new[name]]
    if held.kind != asked.kind:
        cause = _("this folder holds another dataset, of {kind}", kind=held.kind)
    elif held.release != asked.release:
        cause = _(
            "this folder holds a dataset of Damier {release}", release=held.release
        )
    elif others:
        cause = _(
            "this folder holds another dataset, which differs in {options}",
            options=", ".join(others),
        )
    else:
        return
    raise OutputError(cause, str(folder))


class Store:
    """Writes in a folder that no other run is using."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self.names = [name for name, _share in manifest.split]
        self.discarded = False

    @classmethod
    @contextmanager
    def opened(cls, folder: Path, asked: Manifest) -> Iterator["Store"]:
        """Lock a folder, and begin a dataset there unless it is begun."""
        existed, lock = folder.exists(), FileLock(folder / _LOCK, timeout=0)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except Timeout as error:
            raise OutputError(_("another run is writing here"), str(folder)) from error
        except OSError as error:
            cause = _("cannot be written ({reason})", reason=error.strerror)
            raise OutputError(cause, str(folder)) from error
        store = cls(folder, asked)
        try:
            store._begin()
            yield store
        finally:
            lock.release()
            if store.discarded or store.manifest.cursor is None:
                (folder / _LOCK).unlink(missing_ok=True)
            if store.discarded and not existed:
                _remove_if_empty(folder)

    def _begin(self) -> None:
        held = manifest_in(self.folder)  # Again, now that nobody can change it.
        if held:
            check_same(self.folder, held, self.manifest)
        else:
            (self.folder / _PENDING).unlink(missing_ok=True)
        self._record(held or self.manifest)
        for place in (self.folder, *(self.folder / name for name in self.names)):
            place.mkdir(exist_ok=True)
            for scratch in place.glob(_SCRATCH):
                scratch.unlink()

    def write_shards(self, number: int, table: pa.Table) -> list[Shard]:
        """Write each split's part of some rows. Any thread may call this."""
        places = split_ranks(self.manifest.split, tables.fingerprints(table))
        return [
            self._write_shard(name, number, table, places == place)
            for place, name in enumerate(self.names)
            if place in places
        ]

    def commit(self, shards: list[Shard], cursor: Cursor) -> None:
        """List written shards, which hold every new puzzle before a cursor."""
        listed = (*self.manifest.shards, *shards)
        self._record(replace(self.manifest, shards=listed, cursor=cursor))

    def save_pending(self, table: pa.Table, cursor: Cursor) -> None:
        """Keep the rows that follow the listed shards, but do not yet fill one."""
        noted = table.replace_schema_metadata({"cursor": json.dumps(cursor)})
        self._write(_PENDING, tables.encode(noted, np.ones(len(table), np.bool_)))

    def pending(self) -> tuple[pa.Table, Cursor] | None:
        """Return what `save_pending` kept; if that is lost, it is only made again."""
        with suppress(OSError, pa.ArrowException):
            table = tables.decode((self.folder / _PENDING).read_bytes())
            cursor = Cursor(*json.loads(table.schema.metadata[b"cursor"]))
            return table.replace_schema_metadata(), cursor
        return None

    def finish(self, schema: pa.Schema, options: Options) -> None:
        """Give each empty split a file with the columns, and mark the dataset whole."""
        empty = [
            self._write_shard(name, 0, schema.empty_table(), np.empty(0, np.bool_))
            for name, rows in self.manifest.counts.items()
            if not rows
        ]
        whole = replace(
            self.manifest, shards=(*self.manifest.shards, *empty), cursor=None
        )
        self._write(card.NAME, card.card(whole, options, schema).encode())
        (self.folder / _PENDING).unlink(missing_ok=True)
        self._record(whole)

    def discard(self) -> None:
        """Remove what was written of a dataset that can never be finished."""
        shards = self.manifest.shards
        (self.folder / _PENDING).unlink(missing_ok=True)
        self._record(replace(self.manifest, shards=(), cursor=Cursor()))
        for shard in shards:
            (self.folder / shard.path).unlink()
        for name in self.names:
            _remove_if_empty(self.folder / name)
        (self.folder / NAME).unlink()
        self.discarded = True

    def _write_shard(
        self, split: str, number: int, table: pa.Table, wanted: NDArray[np.bool_]
    ) -> Shard:
        path, data = f"{split}/part-{number:06}.parquet", tables.encode(table, wanted)
        self._write(path, data)
        return Shard(path, int(wanted.sum()), hashlib.sha256(data).hexdigest())

    def _record(self, manifest: Manifest) -> None:
        self._write(NAME, manifest.to_bytes())
        self.manifest = manifest

    def _write(self, path: str, data: bytes) -> None:
        write_durably(self.folder / path, data)


def _contents(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if not _SYSTEM_FILE.fullmatch(path.name)]


def _remove_if_empty(folder: Path) -> None:
    """Remove a folder of our own making, with the system's notes about it."""
    with suppress(OSError):
        for path in [] if _contents(folder) else folder.iterdir():
            path.unlink()
        folder.rmdir()
