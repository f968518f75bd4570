"""`damier book escape`, and recipes that are escape games."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from damier.book import escape
from damier.cli.commands import seeded
from damier.cli.parameters import output_flag
from damier.core.files import check_replaceable, output_format, write_files
from damier.core.language import _

RecipeFile = Annotated[
    Path | None, output_flag("FILE", _("The recipe to write: escape.toml unless told."))
]


def write_sample(lang: str, output: RecipeFile = None) -> None:
    """Write the recipe of the birthday hunt."""
    if output is None:
        check_replaceable(output := Path("escape.toml"))
    output_format(output, (".toml",))
    write_files({output: escape.sample(lang).encode()})
    advice = _("Change its messages, then run: damier book {file}", file=output)
    print(advice.render(lang))


def write_game(
    recipe: escape.EscapeRecipe, file: Path, outputs: Sequence[Path], key: Path | None
) -> None:
    """Write the files named. With no `-o`, write all three, under the recipe's name."""
    paths = [*outputs] or [file.with_suffix(x) for x in (".pdf", ".html")]
    if not outputs:
        unnamed = (
            paths if key else [*paths, key := file.with_name(f"{file.stem}-key.pdf")]
        )
        for path in unnamed:
            check_replaceable(path)
    escape.check_paths(recipe, paths, key)
    recipe = replace(recipe, options=seeded(recipe.options))
    escape.save(escape.make(recipe), *paths, key=key)
    if not outputs:
        written = _(
            "{pages} is for the players, {page} for a tablet, and {key} for you.",
            pages=paths[0],
            page=paths[1],
            key=key,
        )
        print(written.render(recipe.options.lang))
