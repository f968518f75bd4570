"""Hiding data until a puzzle is solved: SHA-256 in counter mode, as in `seal.js`."""

from base64 import b64encode
from hashlib import sha256


def digest(text: str) -> str:
    """Return the SHA-256 of a text, in hexadecimal."""
    return sha256(text.encode()).hexdigest()


def seal(text: str, key: str) -> str:
    """Return a text encrypted, in base 64. A key is for one text only."""
    data, seed = text.encode(), digest(key)[:40]
    blocks = range(len(data) // 32 + 1)
    stream = b"".join(sha256(f"{seed}{block}".encode()).digest() for block in blocks)
    mixed = int.from_bytes(data) ^ int.from_bytes(stream[: len(data)])
    return b64encode(mixed.to_bytes(len(data))).decode()
