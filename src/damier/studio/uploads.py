"""The files that the page has sent. They stay in memory, and never touch the disk."""

import re
from hashlib import blake2b

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.source import Source
from damier.studio.cache import Cache, ExpiredError

_ROOM_BYTES = 400_000_000
_MIN_BYTES = 200_000  # Counted for any file, which bounds their number too.


class Uploads:
    """Files known by a token, `DIGEST:NAME`. Slashes join several into one value."""

    def __init__(self) -> None:
        self._cache: Cache[Source] = Cache(
            _ROOM_BYTES, lambda source: max(len(source.data), _MIN_BYTES)
        )

    def add(self, name: str, data: bytes) -> str:
        """Keep a file, and return its token. Its name is only ever a label."""
        label = "".join(filter(str.isprintable, re.split(r"[/\\]", name)[-1]))[-100:]
        token = f"{blake2b(data, digest_size=6).hexdigest()}:{label}"
        return self._cache.put(token, Source(label, data))

    def sources(self, value: str) -> tuple[Source, ...]:
        """Return the files that a value names."""
        try:
            return tuple(self._cache.get(token) for token in value.split("/"))
        except ExpiredError as error:
            cause = _("the studio no longer has this file: choose it again")
            raise InputError(cause) from error
