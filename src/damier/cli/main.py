"""The `damier` command. It imports only the subcommand that is run."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from damier import __version__
from damier.cli.console import complain
from damier.cli.help import Command, Group, language_of, usage_error, verb_first
from damier.cli.parameters import CommandFlag
from damier.core.language import _
from damier.kinds import LISTINGS

TOOLS = {
    "book": _("Print worksheets and books, with their answers."),
    "dataset": _("Write many solved puzzles as Parquet."),
    "studio": _("Make, play and print in a browser."),
}


def _overview() -> Group:
    """Return a command that only lists the others."""
    app = Group(
        _("Make, solve, play and print mazes, sliding puzzles, pipes and cards."),
        params=[CommandFlag("--version", about=_("Show the version."))],
        callback=lambda version: print(f"damier {__version__}"),
        invoke_without_command=True,
    )
    puzzles = {name: listing.summary for name, listing in LISTINGS.items()}
    for name, summary in (puzzles | TOOLS).items():
        app.add_command(Command(summary, name))
    return app


def _commands(name: str) -> Command:
    if name in TOOLS:
        app: Command = import_module(f"damier.cli.{name}").tool_app()
        return app
    from damier.cli.puzzle import puzzle_app

    return puzzle_app(name)


def run(words: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    if words and words[0] == "--%":  # It is meant for PowerShell; cmd passes it on.
        words = words[1:]
    lang, words = language_of(words), verb_first(words)
    try:
        if words and words[0] in (*LISTINGS, *TOOLS):
            name, app, words = f"damier {words[0]}", _commands(words[0]), words[1:]
        else:
            name, app = "damier", _overview()
        status = _invoke(app, name, words, lang)
        sys.stdout.flush()
    except click.UsageError as error:
        complain(usage_error(error, lang).render(lang))
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        # Windows reports a pipe that nobody reads any more as an invalid argument.
        closed = error.errno == errno.EINVAL and sys.platform == "win32"
        if isinstance(error, BrokenPipeError) or (closed and not error.filename):
            return 0
        complain(str(error))
        return 2
    return status


def _invoke(app: Command, name: str, words: Sequence[str], lang: str) -> int:
    """Do as Click's `main`, but leave Ctrl-C and closed pipes to the caller."""
    try:
        with app.make_context(name, [*words], obj=lang) as context:
            return app.invoke(context) or 0
    except click.exceptions.Exit:  # It has shown the help.
        return 0


def main() -> None:
    """Run the process's command line, and exit."""
    # Importing Numba makes many objects and no garbage, and we use no BLAS.
    gc.set_threshold(200_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    status = run(sys.argv[1:])
    if status == 130:
        # A thread may still be inside PDFium, which crashes if it is unloaded then.
        sys.stderr.flush()
        os._exit(status)
    # Output that a closed pipe or a full disk refused must not be tried again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    gc.freeze()
    sys.exit(status)
