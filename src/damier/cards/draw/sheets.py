"""The sheets to print and cut.

A back is always upright behind its front, as the next page of a book is. The
printer turns the sheet about its long or its short edge, so each back goes
where that turn brings it behind its card.
"""

import math

from damier.cards.draw.faces import back, front, min_side
from damier.cards.model import Deck, in_rows
from damier.cards.options import DrawOptions
from damier.core.errors import OptionError
from damier.core.language import Phrase, _
from damier.picture.drawing import Group, Path, Shape
from damier.picture.outline import segments
from damier.picture.pages import MM, PAPERS, Page
from damier.picture.palette import BLACK, SLATE

_MARGIN = 10 * MM
_OVERSHOOT = 4 * MM
_LINE = 0.5
_FLIPS = {"long": "DuplexFlipLongEdge", "short": "DuplexFlipShortEdge"}


def sheets(deck: Deck, draw_options: DrawOptions) -> list[Page]:
    """Return the pages: each sheet of fronts, then its backs if there are any."""
    for name in ("duplex", "offset"):
        if name in draw_options.changed() and not deck.has_backs:
            raise OptionError(name, _("a deck with no message has no backs"))
    sheet = _Sheet(deck, draw_options)
    pages = []
    for cards in in_rows(range(len(deck.cards)), sheet.rows * sheet.cols):
        pages.append(sheet.fronts(cards))
        if deck.has_backs and not sheet.folded:
            pages.append(sheet.backs(cards))
    return pages


def printing_advice(draw_options: DrawOptions) -> Phrase:
    """Return how to set the printer for a deck that has backs."""
    return {
        "long": _("Print at actual size, two-sided, flipped on the long edge."),
        "short": _("Print at actual size, two-sided, flipped on the short edge."),
        "fold": _("Print one-sided. Cut the solid lines, fold the dashed ones, glue."),
    }[draw_options.duplex]


class _Sheet:
    """A grid of slots, centred on the paper. A slot to fold is two cards wide."""

    def __init__(self, deck: Deck, draw_options: DrawOptions) -> None:
        self.deck, self.draw_options = deck, draw_options
        self.width, self.height = PAPERS[draw_options.paper]
        self.side = draw_options.card_size * MM
        self.folded = deck.has_backs and draw_options.duplex == "fold"
        two_sided = deck.has_backs and not self.folded
        self.duplex = _FLIPS[draw_options.duplex] if two_sided else "Simplex"
        self.ink = BLACK if draw_options.plain else SLATE
        self.slot = self.side * (2 if self.folded else 1)
        across, down = self.width - 2 * _MARGIN, self.height - 2 * _MARGIN
        self.cols = int(round(across / self.slot, 6))
        self.rows = int(round(down / self.side, 6))
        if not self.cols:
            cause = _(
                "cards to fold measure {most} mm at most on this paper",
                most=int(round(across / MM / 2, 6)),
            )
            raise OptionError("card_size", cause)
        self.faces = [
            front(deck, at, draw_options.plain) for at in range(len(deck.cards))
        ]
        if (needed := max(map(min_side, self.faces))) > self.side:
            cause = _(
                "the longest text needs cards of {least} mm to be legible",
                least=math.ceil(needed / MM),
            )
            raise OptionError("card_size", cause)
        self.left = (self.width - self.cols * self.slot) / 2
        self.top = (self.height - self.rows * self.side) / 2

    def corner(self, slot: int) -> tuple[float, float]:
        """Return the top left of a slot on the front."""
        row, col = divmod(slot, self.cols)
        return self.left + col * self.slot, self.top + row * self.side

    def fronts(self, cards: tuple[int, ...]) -> Page:
        """Return a page of fronts, with the backs beside them if it is to fold."""
        plain, side = self.draw_options.plain, self.side
        shapes: list[Shape] = [self.cut_lines(len(cards))]
        for slot, index in enumerate(cards):
            x, y = self.corner(slot)
            shapes.append(Group(self.faces[index], x, y, side))
            if self.folded:
                crease = segments([x + side, y, x + side, y + side])
                shapes += [
                    Path(crease, None, self.ink, _LINE, "butt", dash=(4, 4)),
                    Group(back(self.deck.cards[index], plain), x + side, y, side),
                ]
        return Page(self.width, self.height, shapes, duplex=self.duplex)

    def backs(self, cards: tuple[int, ...]) -> Page:
        """Return the other side of a page of fronts. It has no lines to misalign."""
        right, down = (shift * MM for shift in self.draw_options.offset)
        shapes = []
        for slot, index in enumerate(cards):
            x, y = self.corner(slot)
            if self.draw_options.duplex == "long":
                x, angle = self.width - x - self.side, 0
            else:  # Half a turn about its top left brings that corner bottom right.
                x, y, angle = x + self.side, self.height - y, 180
            face = back(self.deck.cards[index], self.draw_options.plain)
            shapes.append(Group(face, x + right, y + down, self.side, angle))
        return Page(self.width, self.height, shapes, duplex=self.duplex)

    def cut_lines(self, count: int) -> Path:
        """Return the lines around the first slots, long enough to lay a ruler on."""
        rows = in_rows(range(count), self.cols)
        ends = []
        for row in range(len(rows) + 1):
            y = self.top + row * self.side
            right = self.left + len(rows[max(0, row - 1)]) * self.slot
            ends.append((self.left - _OVERSHOOT, y, right + _OVERSHOOT, y))
        for col in range(len(rows[0]) + 1):
            x = self.left + col * self.slot
            bottom = self.top + sum(len(row) >= col for row in rows) * self.side
            ends.append((x, self.top - _OVERSHOOT, x, bottom + _OVERSHOOT))
        return Path(segments(ends), None, self.ink, _LINE, "butt")
