"""Tables kept in the user's cache folder.

A file is a checksum and then the table. It appears whole or not at all, and is
checked each time that it is read; one that fails is as good as absent.
"""

import logging
import os
import zlib
from pathlib import Path

from damier.core.errors import OutputError
from damier.core.files import replacing
from damier.slide.solve.optimal.pattern_db.breadth_first import Words

log = logging.getLogger(__name__)


def table_path(name: str) -> Path:
    """Return where a table is kept."""
    from platformdirs import user_cache_path

    home = Path(os.environ.get("XDG_CACHE_HOME", ""))
    folder = home / "damier" if home.is_absolute() else user_cache_path("damier", False)
    return folder / f"{name}.table"


def is_cached(name: str) -> bool:
    """Say whether there is a file for a table, sound or not."""
    return os.access(table_path(name), os.R_OK)


def read_table(name: str, table: Words) -> bool:
    """Fill a table from its file, and say whether it is sound."""
    try:
        with table_path(name).open("rb") as file:
            checksum, size = file.read(4), file.readinto(table.data)
    except OSError as error:
        log.info("no table read: %s", error)
        return False
    return size == table.nbytes and checksum == _checksum(name, table)


def write_table(name: str, table: Words) -> None:
    """Keep a table for later runs, if the folder allows it."""
    path = table_path(name)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as scratch, scratch.open("wb") as file:
            file.write(_checksum(name, table))
            file.write(table.data)
    except (OSError, OutputError) as error:
        log.info("no table kept: %s", error)


def _checksum(name: str, table: Words) -> bytes:
    """Cover the name too, so that one table cannot pass for another."""
    return zlib.crc32(table.data, zlib.crc32(name.encode())).to_bytes(4)
