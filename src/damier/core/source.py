"""Reading a file, whether it came from a path, a pipe or an upload."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import MAX_FILE_BYTES, check_limit

PathLike = str | os.PathLike[str]
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True)
class Source:
    """A file's bytes, and the name by which errors call it."""

    name: str
    data: bytes = field(repr=False)
    path: Path | None = None

    @cached_property
    def text(self) -> str:
        """The content as text, with no BOM and with LF line ends."""
        from charset_normalizer import from_bytes

        matches = from_bytes(self.data, cp_isolation=_ENCODINGS, threshold=1.0)
        # Not `best()`, which can prefer "Ã—" in cp1252 to "×" in UTF-8.
        match = min(matches, key=lambda m: _ENCODINGS.index(m.encoding), default=None)
        if match is None or "\0" in (text := str(match)):
            raise InputError(_("this is not a text file"), self.name)
        return text.replace("\r\n", "\n").replace("\r", "\n")


def read_source(file: PathLike | Source) -> Source:
    """Read the file at a path. A `Source` is returned as it is."""
    if isinstance(file, Source):
        return file
    path = Path(file)
    try:
        check_limit(path.stat().st_size, MAX_FILE_BYTES, _("bytes"), str(path))
        with path.open("rb") as stream:
            return Source(str(path), read_stream(stream, str(path)), path)
    except OSError as error:
        cause = _("cannot be read ({reason})", reason=error.strerror)
        raise InputError(cause, str(path)) from error


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Read to the end of a stream, which may never end."""
    chunks, size = [], 0
    while chunk := stream.read(1 << 24):
        chunks.append(chunk)
        size += len(chunk)
        check_limit(size, MAX_FILE_BYTES, _("bytes"), name)
    return b"".join(chunks)
