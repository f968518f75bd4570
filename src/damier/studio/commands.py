"""Spelling the command that does what the page is doing."""

import os
import shlex
import subprocess
from collections.abc import Iterable

from damier.core.options import Options
from damier.studio.requests import Origin


def spell(*words: str | Options) -> str:
    """Return a `damier` command line, quoted for this machine's shell."""
    flat = ["damier"]
    for word in words:
        flat += [word] if isinstance(word, str) else word.words()
    return subprocess.list2cmdline(flat) if os.name == "nt" else shlex.join(flat)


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
