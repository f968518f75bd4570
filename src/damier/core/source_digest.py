"""A digest of all of Damier's source that a file depends on."""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path

PACKAGE = Path(__file__).parent.parent

_IMPORT = re.compile(rb"^from damier([\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)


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
    source, imported = file.read_bytes(), set()
    for module, names in _IMPORT.findall(source):
        place = PACKAGE.joinpath(*module.decode().split("."))
        if place.is_dir():  # Its names may be modules.
            imported |= {place / name for name in re.findall(r"\w+", names.decode())}
        imported.add(place)
    files = (each / "__init__" if each.is_dir() else each for each in imported)
    modules = (each.with_suffix(".py") for each in files)
    return blake2b(source).digest(), {each for each in modules if each.is_file()}
