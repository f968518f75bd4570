"""A book whose puzzles are made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from damier.book.entries import Entry
from damier.book.recipe import Recipe
from damier.book.section import Section
from damier.core.language import Phrase, _, plural
from damier.picture.drawing import Drawing


@dataclass(frozen=True)
class Book:
    """A recipe, and the puzzles of each of its sections."""

    recipe: Recipe
    chapters: tuple[Sequence[Entry], ...]

    def __iter__(self) -> Iterator[tuple[Section, Entry]]:
        for section, entries in zip(self.recipe.sections, self.chapters, strict=True):
            yield from ((section, entry) for entry in entries)

    @property
    def count(self) -> int:
        """How many puzzles it holds."""
        return sum(map(len, self.chapters))

    @property
    def summary(self) -> Phrase:
        """What it holds, in a few words."""
        return plural(
            "{count} puzzle with its answer", "{count} puzzles with answers", self.count
        )

    @property
    def levels(self) -> Phrase | None:
        """Its range of levels, unless they are hidden."""
        levels = {entry.stats.level for _section, entry in self} - {None}
        if self.recipe.options.no_level or not levels:
            return None
        least, most = min(filter(None, levels)), max(filter(None, levels))
        if least == most:
            return _("Level {level}", level=least)
        return _("Levels {least} to {most}", least=least, most=most)

    def characters(self, most: int, plain: bool) -> list[Sequence[Drawing]]:
        """Return the theme's pictures of its first puzzles, a different set each."""
        found: dict[str, Sequence[Drawing]] = {}
        for section, entry in self:
            theming, key = section.kind.theming, entry.instruction.render("en")
            if theming and key not in found and len(found) < most:
                found[key] = theming.pictures(entry.puzzle, plain)
        return [pictures for pictures in found.values() if pictures]
