"""Making an escape game's puzzles, and its three files."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from damier.book.escape.pages import booklet, ending_pages, on_own_sheets, stage_pages
from damier.book.escape.recipe import EscapeRecipe
from damier.book.recipe_file import blaming
from damier.core.files import check_outputs, output_format, write_files
from damier.core.language import _
from damier.core.progress import task
from damier.core.seeds import choose_seed, derive_seed
from damier.core.source import PathLike
from damier.picture.drawing import Drawing
from damier.play.offline.page import web_page


@dataclass(frozen=True)
class EscapeGame:
    """A recipe, and the puzzle of each of its stages."""

    recipe: EscapeRecipe
    puzzles: tuple[Any, ...]


def make(recipe: EscapeRecipe) -> EscapeGame:
    """Make the puzzles of a recipe."""
    seed, puzzles = choose_seed(recipe.options.seed), []
    with task(_("Making puzzles"), len(recipe.stages)) as work:
        for number, stage in enumerate(work.track(recipe.stages), 1):
            options = {"seed": derive_seed(seed, number)} | stage.new.changed()
            with blaming(recipe.source, number, stage.secrecy.option):
                puzzles.append(stage.kind.generate(**options))
    return EscapeGame(recipe, tuple(puzzles))


def check_paths(recipe: EscapeRecipe, paths: Sequence[Path], key: Path | None) -> None:
    """Refuse output paths that could not be written."""
    for path in paths:
        output_format(path, (".pdf", ".html"))
    if key:
        output_format(key, (".pdf",))
    check_outputs([*paths, *filter(None, [key])], [*recipe.inputs()])


def files(
    game: EscapeGame, paths: Sequence[Path], key: Path | None = None
) -> dict[Path, bytes]:
    """Return the players' pages or the web page for each path, and the booklet."""
    from damier.picture.pdf import to_pdf

    recipe, printed = game.recipe, [x for x in paths if x.suffix.lower() == ".pdf"]
    made = {path: _web_page(game) for path in paths if path not in printed}
    parts = _players_pages(game) if printed or key else []
    for path in printed:
        made[path] = to_pdf([page for part in parts for page in part], recipe.title)
    if key:
        made[key] = to_pdf(booklet(recipe, game.puzzles, parts), recipe.title)
    return made


def save(game: EscapeGame, *paths: PathLike, key: PathLike | None = None) -> None:
    """Write the files that `files` describes."""
    outputs = [*map(Path, paths)], Path(key) if key else None
    check_paths(game.recipe, *outputs)
    write_files(files(game, *outputs))


def _players_pages(game: EscapeGame) -> list[list[Drawing]]:
    parts = []
    for number, puzzle in enumerate(game.puzzles, 1):
        with blaming(game.recipe.source, number):
            parts.append(stage_pages(game.recipe, number, puzzle))
    return on_own_sheets([*parts, ending_pages(game.recipe)])


def _web_page(game: EscapeGame) -> bytes:
    recipe, options = game.recipe, game.recipe.options
    levels = [
        stage.kind.level(
            puzzle,
            stage.draw_options,
            title=stage.words.title,
            story=stage.words.story,
            secret=stage.words.line,
            locked=True,
        )
        for stage, puzzle in zip(recipe.stages, game.puzzles, strict=True)
    ]
    levels[-1] = replace(levels[-1], epilogue=(options.code, options.ending))
    return web_page(levels, recipe.title, options.lang, options.hints)
