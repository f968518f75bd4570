"""Themes: a traveller at the start, its goal at the exit, and a sentence about them."""

from dataclasses import dataclass, field
from typing import Literal

from damier.core.language import Phrase, _, verbatim
from damier.maze.themes.animals import ANIMALS
from damier.maze.themes.art import SIDE, painted
from damier.maze.themes.photos import framed
from damier.maze.themes.sea import SEA
from damier.maze.themes.space import SPACE
from damier.maze.themes.tales import TALES
from damier.picture.drawing import Drawing, Group

FAMILIES = {"animals": ANIMALS, "sea": SEA, "space": SPACE, "tales": TALES}
PAIRS = {
    name: pair for family in FAMILIES.values() for name, pair in family.pairs.items()
}

Role = Literal["traveller", "goal"]
ROLES: tuple[Role, Role] = ("traveller", "goal")


@dataclass(frozen=True)
class Theme:
    """What one maze shows: one of the `PAIRS`, and what a user has put in its place."""

    pair: str | None = None
    traveller: bytes | None = field(default=None, repr=False)
    goal: bytes | None = field(default=None, repr=False)
    """With `traveller`, a PNG or a JPEG."""
    sentence: str | None = None

    @property
    def instruction(self) -> Phrase:
        """Its sentence. A pair's would be wrong beside another picture."""
        if self.sentence:
            return verbatim(self.sentence)
        if self.pair and not (self.traveller or self.goal):
            return PAIRS[self.pair].sentence
        return _("Find the way through the maze, without crossing a wall.")

    def picture(
        self, role: Role, plain: bool = False, leftwards: bool = False
    ) -> Drawing | None:
        """Return a square picture with no background, if there is one."""
        if photo := self.traveller if role == "traveller" else self.goal:
            shapes = framed(photo, plain)
        elif self.pair:
            pair = PAIRS[self.pair]
            art = pair.traveller if role == "traveller" else pair.goal
            shapes = painted(art, plain, leftwards)
        else:
            return None
        centred = Group(shapes, SIDE / 2, SIDE / 2, ornament=True)
        return Drawing(SIDE, SIDE, [centred], None, unit_pixels=4)
