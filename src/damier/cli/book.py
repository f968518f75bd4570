"""`damier book`: worksheets and books."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from damier import book
from damier.book import BookOptions, Recipe, SectionOptions, escape
from damier.cli.commands import command, new_app, seeded
from damier.cli.escape import write_game, write_sample
from damier.cli.help import TranslatedGroup, help_text
from damier.core.errors import UnusedOptionError
from damier.core.files import check_replaceable
from damier.core.language import _
from damier.core.options import Options
from damier.core.source import read_source
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind

Output = Annotated[
    Path,
    typer.Option(
        "-o",
        "--output",
        metavar="FILE",
        help=help_text(_("The PDF, or the .html page, to write.")),
    ),
]
Key = Annotated[
    Path | None,
    typer.Option(
        "--key",
        metavar="FILE",
        help=help_text(_("Put the answers in this PDF, not at the back.")),
    ),
]
Cover = Annotated[
    Path | None,
    typer.Option(
        "--cover", metavar="FILE", help=help_text(_("Write the cover to this PDF too."))
    ),
]
Export = Annotated[
    Path | None,
    typer.Option(
        "--export",
        metavar="DIR",
        help=help_text(_("Write each puzzle here too, as JSON and SVG.")),
    ),
]


class _RecipeByDefault(TranslatedGroup):
    """Reads `damier book FILE.toml` as `damier book recipe FILE.toml`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        names_a_file = any(Path(word).suffix == ".toml" for word in args)
        if Path(first).suffix or (first.startswith("-") and names_a_file):
            args = ["recipe", *args]
        return super().parse_args(ctx, args)


def _print(
    recipe: Recipe,
    output: Path,
    key: Path | None,
    cover: Path | None,
    export: Path | None,
) -> None:
    book.check_paths(recipe, output, key, cover, export)
    recipe = replace(recipe, options=seeded(recipe.options))
    made = book.make(recipe, answers_apart=key is not None)
    book.save(made, output, key, cover, export)


def _add_command(app: typer.Typer, kind: AnyKind) -> None:
    def make(
        section: SectionOptions,
        options: BookOptions,
        new: Options,
        draw_options: Options,
        output: Output,
        key: Key = None,
        cover: Cover = None,
        export: Export = None,
    ) -> None:
        values = (
            draw_options.changed()
            | new.changed()
            | section.changed()
            | options.changed()
        )
        _print(book.plan(kind.name, **values), output, key, cover, export)

    summary = _("{title}: make a book of them.", title=kind.title)
    groups = {"new": kind.new_options, "draw_options": kind.draw_options}
    command(app, summary, kind.name, {"plain"}, **groups)(make)


def recipe(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help=help_text(_("A TOML recipe.")))
    ],
    context: typer.Context,
    options: BookOptions,
    output: Annotated[
        Path | None,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help=help_text(_("The PDF; by default, FILE's name.")),
        ),
    ] = None,
    key: Key = None,
    cover: Cover = None,
    export: Export = None,
) -> None:
    """Make the book that a TOML file describes."""
    typed = {name: value for name in vars(options) if (value := context.params[name])}
    if escape.is_escape(source := read_source(file)):
        if cover or export:
            cause = _("this is for a book, not an escape game")
            raise UnusedOptionError("cover" if cover else "export", cause)
        write_game(escape.load_recipe(source, options.lang, **typed), file, output, key)
        return
    plan = book.load_recipe(source, options.lang, **typed)
    if output is None:
        check_replaceable(output := file.with_suffix(".pdf"))
    _print(plan, output, key, cover, export)


def tool_app() -> typer.Typer:
    """Return the commands of `damier book`."""
    app = new_app(
        _("Print worksheets and books, with their answers."), _RecipeByDefault
    )
    for kind in KINDS.values():
        if kind.grading:
            _add_command(app, kind)
    summary = _(
        "Make a book of titled sections from a TOML file."
        " `damier book FILE.toml` does the same."
    )
    command(app, summary)(recipe)
    summary = _("Write the recipe of an escape game: a birthday hunt to adapt.")
    command(app, summary, "escape")(write_sample)
    return app
