"""`damier book`: worksheets and books."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import click

from damier import book
from damier.book import BookOptions, Recipe, SectionOptions, escape
from damier.cli.commands import command, seeded
from damier.cli.escape import write_game, write_sample
from damier.cli.help import Group
from damier.cli.parameters import Argument, CommandFlag, output_flag
from damier.core.errors import UnusedOptionError
from damier.core.files import check_replaceable
from damier.core.language import _
from damier.core.options import Options
from damier.core.source import read_source
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind

Output = Annotated[
    Sequence[Path],
    output_flag(
        "FILE",
        _("The PDF, or the .html page, to write. May repeat."),
        required=True,
        multiple=True,
    ),
]
Key = Annotated[
    Path | None,
    CommandFlag(
        "--key",
        metavar="FILE",
        about=_("Put the answers in this PDF, not at the back."),
        type=Path,
    ),
]
Cover = Annotated[
    Path | None,
    CommandFlag(
        "--cover",
        metavar="FILE",
        about=_("Write the cover to this PDF too."),
        type=Path,
    ),
]
Export = Annotated[
    Path | None,
    CommandFlag(
        "--export",
        metavar="DIR",
        about=_("Write each puzzle here too, as JSON and SVG."),
        type=Path,
    ),
]


class _RecipeByDefault(Group):
    """Reads `damier book FILE.toml` as `damier book recipe FILE.toml`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        first = args[0] if args else ""
        names_a_file = any(Path(word).suffix == ".toml" for word in args)
        if Path(first).suffix or (first.startswith("-") and names_a_file):
            args = ["recipe", *args]
        return super().parse_args(ctx, args)


class _Overrides(BookOptions):
    """Options typed beside a recipe, whose keys may hold what these need."""

    def check(self) -> None:
        with suppress(UnusedOptionError):
            super().check()


def _print(
    recipe: Recipe,
    outputs: Sequence[Path],
    key: Path | None,
    cover: Path | None,
    export: Path | None,
) -> None:
    book.check_paths(recipe, [*outputs], key, cover, export)
    recipe = replace(recipe, options=seeded(recipe.options))
    made = book.make(recipe, answers_apart=key is not None)
    book.save(made, [*outputs], key, cover, export)


def _add_command(app: Group, kind: AnyKind) -> None:
    def make(
        section: SectionOptions,
        options: BookOptions,
        new: Options,
        draw_options: Options,
        outputs: Output,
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
        _print(book.plan(kind.name, **values), outputs, key, cover, export)

    summary = _("{title}: make a book of them.", title=kind.title)
    groups = {"new": kind.new_options, "draw_options": kind.draw_options}
    command(app, summary, kind.name, {"plain"}, **groups)(make)


def recipe(
    file: Annotated[Path, Argument("FILE", _("A TOML recipe."), type=Path)],
    options: _Overrides,
    outputs: Annotated[
        Sequence[Path],
        output_flag(
            "FILE",
            _("The PDF, or the .html page; by default, FILE's name. May repeat."),
            multiple=True,
        ),
    ] = (),
    key: Key = None,
    cover: Cover = None,
    export: Export = None,
) -> None:
    """Make the book that a TOML file describes."""
    given = click.get_current_context().params
    typed = {name: given[name] for name in vars(options) if given[name]}
    if escape.is_escape(source := read_source(file)):
        if cover or export:
            cause = _("this is for a book, not an escape game")
            raise UnusedOptionError("cover" if cover else "export", cause)
        write_game(
            escape.load_recipe(source, options.lang, **typed), file, outputs, key
        )
        return
    plan = book.load_recipe(source, options.lang, **typed)
    if not outputs:
        outputs = [file.with_suffix(".pdf")]
        check_replaceable(outputs[0])
    _print(plan, outputs, key, cover, export)


def tool_app() -> Group:
    """Return the commands of `damier book`."""
    app = _RecipeByDefault(_("Print worksheets and books, with their answers."))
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
