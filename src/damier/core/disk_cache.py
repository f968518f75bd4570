"""Bytes that are slow to compute, kept in the user's cache folder.

A file is a checksum and then the data. It appears whole or not at all, and is
checked each time that it is read; one that fails is as good as absent.
"""

import logging
import os
import zlib
from pathlib import Path

from damier.core.errors import OutputError
from damier.core.files import replacing

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """Return Damier's own folder, which may be deleted at any time."""
    from platformdirs import user_cache_path

    home = Path(os.environ.get("XDG_CACHE_HOME", ""))
    return home / "damier" if home.is_absolute() else user_cache_path("damier", False)


def read_cached(path: Path, into: memoryview | None = None) -> memoryview | None:
    """Return a file's data if it is sound; a large one is read `into` its place."""
    try:
        with path.open("rb") as file:
            checksum = file.read(4)
            if into is None:
                into = memoryview(file.read())
            elif file.readinto(into) != into.nbytes or file.read(1):
                return None
    except OSError as error:
        log.info("not in the cache: %s", error)
        return None
    return into if checksum == _checksum(path, into) else None


def write_cached(path: Path, data: bytes | memoryview) -> None:
    """Keep data. Where that fails, it is only computed again next time."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as file:
            file.write(_checksum(path, data))
            file.write(data)
    except (OSError, OutputError) as error:
        log.info("not kept in the cache: %s", error)


def _checksum(path: Path, data: bytes | memoryview) -> bytes:
    """Cover the name too, so that one file cannot pass for another."""
    return zlib.crc32(data, zlib.crc32(path.stem.encode())).to_bytes(4)
