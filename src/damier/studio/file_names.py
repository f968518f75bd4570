"""What downloads are called, in the page's language."""

from pathlib import Path

from damier.core.language import Phrase, _, verbatim
from damier.puzzle.kind import AnyKind

_PARTS = {
    "solution": _("{puzzle}-solution", puzzle="{puzzle}"),
    "tiles": _("{puzzle}-tiles", puzzle="{puzzle}"),
    "sheets": _("{puzzle}-sheets", puzzle="{puzzle}"),
    "key": _("{puzzle}-key", puzzle="{puzzle}"),
    "cover": _("{puzzle}-cover", puzzle="{puzzle}"),
    "export": _("{puzzle}-files", puzzle="{puzzle}"),
    "whole": _("{puzzle}-book", puzzle="{puzzle}"),
}


def file_name(
    kind: AnyKind,
    lang: str,
    part: str | None = None,
    suffix: str = ".pdf",
    seed: int | None = None,
) -> Path:
    """Return a name such as `maze-7-solution.pdf`."""
    name: Phrase = kind.form.file_name or verbatim(kind.name)
    stem = name.render(lang) + ("" if seed is None else f"-{seed}")
    return Path(
        (_PARTS[part].render(lang).format(puzzle=stem) if part else stem) + suffix
    )
