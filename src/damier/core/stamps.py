"""Telling the files that Damier named from those of the user.

A numbered file holds a checksum of its name and content. Once edited or renamed it
is the user's, and is neither replaced nor removed.
"""

import re
import zlib
from collections.abc import Mapping
from pathlib import Path

STAMPED_SUFFIXES = (".svg", ".png")
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"


def numbered_files(path: Path, contents: Mapping[int, bytes]) -> dict[Path, bytes]:
    """Return stamped SVGs or PNGs: `a.svg` stands for `a-01.svg` and the rest."""
    digits = len(str(max(contents, default=0)))
    paths = [path.with_stem(f"{path.stem}-{number:0{digits}}") for number in contents]
    return {
        each: _stamped(each, data)
        for each, data in zip(paths, contents.values(), strict=True)
    }


def series_name(path: Path) -> str:
    """Return the name that a numbered file comes from: `a.svg` for `a-01.svg`."""
    return re.sub(r"-\d+$", "", path.stem) + path.suffix


def is_stamped(path: Path, data: bytes) -> bool:
    """Tell whether content is just as `numbered_files` made it for this path."""
    if path.suffix.lower() not in STAMPED_SUFFIXES:
        return False
    end = _PNG_END if data.endswith(_PNG_END) else b""
    return data == _stamped(path, data[: -len(_stamped(path, end))] + end)


def is_ours(path: Path) -> bool:
    """Tell whether Damier made a file, and nobody has changed it since."""
    data = path.read_bytes() if path.is_file() else b""
    if path.suffix.lower() == ".pdf":  # Annotating a PDF appends a second ending.
        return b"/Producer (Damier)" in data and data.count(b"%%EOF") == 1
    if path.suffix.lower() == ".html":  # Its content is packed, and nobody edits that.
        return b'<meta name="generator" content="Damier">' in data
    return is_stamped(path, data)


def _stamped(path: Path, data: bytes) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(ascii(path.name.lower()).encode()))
    if not data.endswith(_PNG_END):
        return data + b"<!-- Damier %08x -->" % checksum
    chunk = b"tEXtSoftware\0Damier %08x" % checksum
    chunk = (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    return data.removesuffix(_PNG_END) + chunk + _PNG_END
