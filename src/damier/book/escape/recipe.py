"""An escape game's TOML file, read and checked before any work."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, cast

from damier.book.escape.options import EscapeOptions, StageOptions
from damier.book.recipe_file import beside, blaming, named, read_keys, section_tables
from damier.core.errors import about_option, unknown_option
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.notices import notify
from damier.core.options import Options
from damier.core.secrets import capitals
from damier.core.source import PathLike, Source, read_source
from damier.core.values import Choice
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind
from damier.puzzle.secrecy import Secrecy

MAX_STAGES = 40

_SET_BY_THE_GAME = "paper", "plain", "lang"
_MIN_TELLING = 3  # A shorter message is in any story, by chance.


@dataclass(frozen=True)
class Stage:
    """One puzzle of the game, not made yet."""

    kind: AnyKind
    words: StageOptions
    new: Options
    draw_options: Options

    @property
    def secrecy(self) -> Secrecy:
        """How its kind hides a message."""
        return cast(Secrecy, self.kind.secrecy)


@dataclass(frozen=True)
class EscapeRecipe:
    """An escape game that is not made yet."""

    options: EscapeOptions
    stages: tuple[Stage, ...]
    source: Source

    @property
    def title(self) -> str:
        """The game's name."""
        return self.options.title or _("Escape game").render(self.options.lang)

    @property
    def code(self) -> str:
        """What the players must find in the end."""
        return self.options.code or self.stages[-1].words.message

    def inputs(self) -> Iterator[Path]:
        """Yield the files that it was read from."""
        yield from filter(None, [self.source.path])
        for stage in self.stages:
            yield from (*stage.new.inputs(), *stage.draw_options.inputs())


def is_escape(source: Source) -> bool:
    """Say whether a recipe has a story, or else messages and no count of puzzles."""
    keys = read_keys(source)
    tables = keys.get("section")
    tables = tables if isinstance(tables, list) else []
    names = {name for each in tables if isinstance(each, dict) for name in named(each)}
    return "story" in names or ("message" in names and "count" not in {*names, *keys})


def load_recipe(
    file: PathLike | Source, usual_lang: str = "en", /, **overrides: Any
) -> EscapeRecipe:
    """Read a recipe. `overrides` replace the keys at the top of the file."""
    source = read_source(file)
    keys = read_keys(source)
    tables = keys.pop("section", None)
    with blaming(source):
        options = EscapeOptions.build({"lang": usual_lang} | keys | overrides)
        tables = section_tables(tables)
    check_limit(len(tables), MAX_STAGES, _("puzzles in an escape game"), source.name)
    stages = [
        _stage(table, options, source, number) for number, table in enumerate(tables, 1)
    ]
    recipe = EscapeRecipe(options, tuple(stages), source)
    _notify_giveaways(recipe)
    return recipe


def _stage(
    keys: dict[str, Any], game: EscapeOptions, source: Source, number: int
) -> Stage:
    kinds = Choice.among(name for name in KINDS if KINDS[name].secrecy)
    with blaming(source, number), about_option("kind"):
        kind = KINDS[kinds.convert(keys.pop("kind", ""))]
    assert kind.secrecy
    groups = StageOptions, kind.new_options, kind.draw_options
    declared = {name: x for group in groups for name, x in group.declared().items()}
    hidden = {*_SET_BY_THE_GAME, kind.secrecy.option} - {"message"}
    known = [name for name in declared if name not in hidden]
    with blaming(source, number):
        for name in keys:
            if name not in known:
                raise unknown_option(name, known)
        keys = beside(source, keys, declared)
    with blaming(source, number, kind.secrecy.option):
        words = StageOptions.build({x: keys.get(x) for x in StageOptions.declared()})
        values = {**kind.secrecy.defaults, **keys, kind.secrecy.option: words.message}
        values |= {name: vars(game)[name] for name in _SET_BY_THE_GAME}
        new, draw_options = (
            group(**{name: values.get(name) for name in group.declared()})
            for group in groups[1:]
        )
    return Stage(kind, words, new, draw_options)


def _notify_giveaways(recipe: EscapeRecipe) -> None:
    """Tell of a message that the players would read before they have found it."""
    read = recipe.title
    for number, stage in enumerate(recipe.stages, 1):
        read, message = (
            f"{read} {stage.words.title} {stage.words.story}",
            stage.words.message,
        )
        told = re.search(rf"\b{re.escape(capitals(message))}\b", capitals(read))
        if told and len(message) >= _MIN_TELLING:
            notify(
                _(
                    "the message of section {number} is in a title or a story"
                    " that the players read first",
                    number=number,
                )
            )
