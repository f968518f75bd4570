"""Spelling the command that does what the page is doing."""

import os
import re
import shlex
from collections.abc import Iterable

from damier.core.options import Options
from damier.studio.requests import Origin


def spell(*words: str | Options) -> str:
    """Return a `damier` command line, quoted for this machine's shell."""
    flat = ["damier"]
    for word in words:
        flat += [word] if isinstance(word, str) else word.words()
    return join_for_windows(flat) if os.name == "nt" else shlex.join(flat)


def join_for_windows(words: list[str]) -> str:
    """Return a line that cmd and PowerShell both read as these words."""
    # PowerShell reads these its own way, even in quotes. After `--%`, which the
    # command skips, it reads as cmd does.
    if any(re.search(r'[$`"“”„]|%.*%|\\$|^$', word) for word in words):
        words = [words[0], "--%", *words[1:]]
    return " ".join(map(_quote_for_windows, words))


def _quote_for_windows(word: str) -> str:
    if re.fullmatch(r"--%|-[\w-]*|[\w.][\w./\\:-]*", word):
        return word
    # Quotes around each % keep %NAME% from naming a variable.
    parts = word.split("%") if word.count("%") > 1 else [word]
    escaped = (re.sub(r'(\\+)(?="|$)', r"\1\1", part) for part in parts)
    return "%".join('"' + part.replace('"', '""') + '"' for part in escaped)


def command_for(origin: Origin, verb: str, words: Iterable[str | Options]) -> str:
    """Return the command that shows, solves or plays a puzzle."""
    name = origin.kind.name
    if origin.source:
        file = origin.source.name
        file = f"./{file}" if file.startswith("-") else file
        return spell(name, verb, file, origin.options, *words)
    if verb == "solve":
        return (
            f"{spell(name, 'new', origin.options)} | {spell(name, verb, '-', *words)}"
        )
    return spell(name, "new" if verb == "show" else verb, origin.options, *words)
