"""Reading a file, whether it came from a path, a pipe or an upload."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from damier.core.errors import InputError, unexpected
from damier.core.language import _
from damier.core.limits import MAX_FILE_BYTES, check_limit

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Source:
    """A file's bytes, and the name by which errors call it."""

    name: str
    data: bytes = field(repr=False)
    path: Path | None = None

    @cached_property
    def text(self) -> str:
        """The content as text, with no BOM and with LF line ends."""
        from ftfy import guess_bytes

        try:
            text = guess_bytes(self.data)[0].removeprefix("\ufeff")
        except UnicodeError:  # Marked as UTF-16, and cut short.
            text = "\0"
        if "\0" in text:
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
    except ValueError as error:  # A null, or half a character, in a recipe.
        raise unexpected(_("a file name"), ascii(os.fspath(file))) from error


def is_folder(name: object) -> bool:
    """Tell whether a value names a folder. Unlike `Path.is_dir`, this takes any."""
    return isinstance(name, str | os.PathLike) and os.path.isdir(name)  # noqa: PTH112


def read_stream(stream: BinaryIO, name: str) -> bytes:
    """Read to the end of a stream, which may never end."""
    chunks, size = [], 0
    while chunk := stream.read(1 << 24):
        chunks.append(chunk)
        size += len(chunk)
        check_limit(size, MAX_FILE_BYTES, _("bytes"), name)
    return b"".join(chunks)
