"""A digest of all of Damier's source that a file depends on."""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

PACKAGE = Path(__file__).parent.parent

_IMPORT = re.compile(rb"\nfrom damier([\w.]*) import (\([^)]*\)|.*)")
_NAME = re.compile(rb"\w+")


@cache
def source_digest(file: Path) -> str:
    """Return a digest of a file, and of the modules that it imports at any depth."""
    found, waiting = {file}, [file]
    while waiting:
        fresh = _read(waiting.pop())[1] - found
        found |= fresh
        waiting += fresh
    digests = sorted(_read(each)[0] for each in found)
    return blake2b(b"".join(digests), digest_size=16).hexdigest()


@cache
def _read(file: Path) -> tuple[bytes, set[Path]]:
    """Return a file's own digest, and the files that its top level imports."""
    source, imported = file.read_bytes(), []
    for module, names in _IMPORT.findall(b"\n" + source):
        imported.append(found := _file_of(module))
        if found and found.name == "__init__.py":  # Its names may be modules.
            imported += (_file_of(module + b"." + n) for n in _NAME.findall(names))
    return blake2b(source).digest(), {each for each in imported if each}


@cache
def _file_of(module: bytes) -> Path | None:
    place = PACKAGE.joinpath(*module.decode().split("."))
    files = place.with_suffix(".py"), place / "__init__.py"
    return next((file for file in files if file.is_file()), None)
