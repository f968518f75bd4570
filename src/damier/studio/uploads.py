"""The files that the page has sent, kept so that a bookmark finds them again.

They are in memory, and in the user's cache folder. Each place drops those unused
for longest once it is full.
"""

import re
from contextlib import suppress
from hashlib import blake2b

from damier.core.disk_cache import cache_folder, read_cached, write_cached
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.source import Source
from damier.studio.cache import Cache, ExpiredError

ROOM_BYTES = 400_000_000
MAX_FILES_IN_A_FIELD = 500

_MIN_BYTES = 200_000  # Counted for any file, which bounds their number too.
_DIGEST = re.compile("[0-9a-f]{16}")


class Uploads:
    """Files known by a token, `DIGEST:NAME`. Slashes join several into one value."""

    def __init__(self) -> None:
        self._folder = cache_folder() / "uploads"
        self._cache: Cache[Source] = Cache(
            ROOM_BYTES, lambda source: max(len(source.data), _MIN_BYTES)
        )

    def add(self, name: str, data: bytes) -> str:
        """Keep a file, and return its token. Its name is only ever a label."""
        digest, label = blake2b(data, digest_size=8).hexdigest(), _label(name)
        with suppress(OSError):  # It then lasts only until the studio stops.
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            write_cached(self._folder / digest, data)
            self._make_room()
        return self._cache.put(f"{digest}:{label}", Source(label, data))

    def sources(self, value: str) -> tuple[Source, ...]:
        """Return the files that a value names."""
        return tuple(map(self._source, value.split("/")))

    def _source(self, token: str) -> Source:
        with suppress(ExpiredError):
            return self._cache.get(token)
        digest, _colon, name = token.partition(":")
        data = read_cached(self._folder / digest) if _DIGEST.fullmatch(digest) else None
        if data is None:
            raise InputError(_("the studio no longer has this file: choose it again"))
        with suppress(OSError):
            (self._folder / digest).touch()
        self._cache.put(token, source := Source(_label(name), bytes(data)))
        return source

    def _make_room(self) -> None:
        files = {path: path.stat() for path in self._folder.iterdir()}
        used = 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime_ns):
            used += max(files[path].st_size, _MIN_BYTES)
            if used > ROOM_BYTES:
                path.unlink(missing_ok=True)


def _label(name: str) -> str:
    return "".join(filter(str.isprintable, re.split(r"[/\\]", name)[-1]))[-100:]
