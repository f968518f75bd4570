"""A program's text, and that of the modules beside it which it imports."""

import re
from pathlib import Path
from typing import Any

from damier.core.errors import DamierError
from damier.core.source import PathLike, read_source

_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t].*", re.MULTILINE)


def read_program(file: PathLike) -> dict[str, Any]:
    """Return the part of a job that is a program's own.

    Files are decoded here, since Python refuses one that an editor saved as
    Windows-1252.
    """
    path = Path(file).absolute()
    texts, helpers = [read_source(file).text], {}
    for text in texts:
        for name in re.findall(r"\w{1,100}", " ".join(_IMPORT.findall(text))):
            beside = path.with_name(f"{name}.py")
            if name not in helpers and beside.is_file():
                try:
                    texts.append(read_source(beside).text)
                except DamierError:  # If it is really imported, Python will say why.
                    continue
                helpers[name] = str(beside), texts[-1]
    folder = str(path.parent)
    return {"file": str(path), "text": texts[0], "folder": folder, "helpers": helpers}
