"""Data that a PNG carries, for as long as its pixels are not changed.

It is a private chunk, whose name tells editors not to copy it. Some do all the same,
so it opens with a checksum of the packed pixels.
"""

import zlib

_NAME = b"daMR"
_MAX_BYTES = 100_000_000


def attachment_chunk(packed_pixels: bytes, data: bytes) -> bytes:
    """Return the name and the content of a chunk, which goes after the pixels."""
    return _NAME + zlib.crc32(packed_pixels).to_bytes(4) + zlib.compress(data, 1)


def attachment_of(png: bytes) -> bytes | None:
    """Return what is attached to a PNG, if that is whole and still the picture's."""
    at, checksum = 8 if png.startswith(b"\x89PNG") else len(png), 0
    while at < len(png):
        name, end = png[at + 4 : at + 8], at + 8 + int.from_bytes(png[at : at + 4])
        content, at = png[at + 8 : end], end + 4
        if name == b"IDAT":
            checksum = zlib.crc32(content, checksum)
        elif name == _NAME and content[:4] == checksum.to_bytes(4):
            return _unpacked(content[4:])
    return None


def _unpacked(packed: bytes) -> bytes | None:
    stream = zlib.decompressobj()
    try:
        data = stream.decompress(packed, _MAX_BYTES)
    except zlib.error:
        return None
    return data if stream.eof else None
