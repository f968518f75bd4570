"""The `damier` command. It imports only the subcommand that is run."""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from damier import __version__
from damier.cli.console import complain
from damier.cli.help import (
    TranslatedGroup,
    help_text,
    language_of,
    usage_error,
    verb_first,
)
from damier.core.language import _
from damier.kinds import LISTINGS

TOOLS = {
    "book": _("Print worksheets and books, with their answers."),
    "dataset": _("Write many solved puzzles as Parquet."),
    "studio": _("Make, play and print in a browser."),
}
Version = Annotated[
    bool, typer.Option("--version", help=help_text(_("Show the version.")))
]


def _overview() -> typer.Typer:
    """Return a command that only lists the others."""
    app = typer.Typer(cls=TranslatedGroup, add_completion=False, rich_markup_mode=None)

    about = _("Make, solve, play and print mazes, sliding puzzles, pipes and cards.")

    @app.callback(invoke_without_command=True, help=help_text(about))
    def damier(
        context: typer.Context,
        version: Version = False,
    ) -> None:
        print(f"damier {__version__}" if version else context.get_help())

    puzzles = {name: listing.summary for name, listing in LISTINGS.items()}
    for name, summary in (puzzles | TOOLS).items():
        app.command(name, help=help_text(summary))(lambda: None)
    return app


def _commands(name: str) -> typer.Typer:
    if name in TOOLS:
        app: typer.Typer = import_module(f"damier.cli.{name}").tool_app()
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
            if not words and len(app.registered_commands) > 1:
                words = ["--help"]
        else:
            name, app = "damier", _overview()
        status = app(words, prog_name=name, standalone_mode=False, obj=lang)
        sys.stdout.flush()
    except typer.TyperException as error:
        complain(usage_error(error.format_message(), lang))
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
    return status or 0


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
