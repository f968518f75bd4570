"""The options that give a theme to a maze, new or read from a file."""

import re
from dataclasses import dataclass

from damier.core.errors import about_option
from damier.core.gallery import Names
from damier.core.language import _
from damier.core.options import Options, option
from damier.core.source import Source
from damier.core.values import PHOTO_SUFFIXES, File, Words
from damier.maze.themes import FAMILIES, PAIRS
from damier.maze.themes.photos import packed
from damier.picture.fonts import check_characters

THEME = Names(
    {name: family.label for name, family in FAMILIES.items()}
    | {name: pair.label for name, pair in PAIRS.items()},
    synonyms={name: [pair.french_name] for name, pair in PAIRS.items()},
)


@dataclass(frozen=True)
class ThemeOptions(Options):
    """What `with_theme` takes."""

    theme: str | None = option(
        None,
        THEME,
        _("Theme"),
        _("Draw a traveller and its goal: from a theme, or one pair by its name."),
    )
    traveller: Source | None = option(
        None, File(PHOTO_SUFFIXES), _("Traveller"), _("Your own picture at the start.")
    )
    goal: Source | None = option(
        None, File(PHOTO_SUFFIXES), _("Goal"), _("Your own picture at the exit.")
    )
    sentence: str | None = option(
        None, Words(120), _("Sentence"), _("Your own instruction, above the maze.")
    )

    def check(self) -> None:
        """Refuse a sentence that could not be printed, or a damaged picture."""
        super().check()
        if self.sentence is not None:
            sentence = re.sub(r"[ \t\r\n]+", " ", self.sentence).strip()
            object.__setattr__(self, "sentence", sentence or None)
            with about_option("sentence"):
                check_characters(sentence)
        for name, source in (("traveller", self.traveller), ("goal", self.goal)):
            if source:
                with about_option(name):
                    packed(source)

    @property
    def themed(self) -> bool:
        """Whether any of these options is given."""
        return bool(self.theme or self.traveller or self.goal or self.sentence)
