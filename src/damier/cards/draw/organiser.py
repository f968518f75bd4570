"""The organiser's pages: rules to read out, graded hints, and the solution."""

from collections.abc import Iterator, Sequence
from typing import Any

from damier.cards.draw.art import RADIUS, winged_key
from damier.cards.draw.faces import blank, face, front
from damier.cards.draw.grid import draw_backs, draw_grid
from damier.cards.message import spells_message
from damier.cards.model import Deck, Layout
from damier.cards.options import DrawOptions
from damier.cards.solve import Result, solve
from damier.core.arguments import check_type
from damier.core.errors import InputError
from damier.core.language import Phrase, _, verbatim
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.fonts import fitting_size, text_width, wrap
from damier.picture.outline import circle, rectangle
from damier.picture.pages import MM, PAPERS, Page
from damier.picture.palette import BLACK, INK, SLATE, TEAL, WHITE

_MARGIN = 20 * MM
_BODY = 12.5
_LEADING = 1.35
_INDENT = 30
_EMBLEMS = (71, 831, 366, 350, 472)
_MAX_ROWS_SHARING_A_PAGE = 6


def key_pages(deck: Deck, /, **options: Any) -> list[Page]:
    """Return the rules, on a page that gives nothing away, the hints and the solution.

    The options are those of `DrawOptions`.
    """
    check_type(deck, Deck)
    draw_options = DrawOptions.build(options)
    result = solve(deck)
    if result.layout is None:
        cause = _("there is no solution to print: {reason}", reason=result.reason)
        raise InputError(cause)
    return [
        _rules(deck, result.layout, draw_options),
        _hints(deck, result.layout, draw_options),
        *_solution(deck, result, result.layout, draw_options),
    ]


class _Column:
    """A page that is filled from the top down."""

    def __init__(
        self, title: Phrase, subtitle: Phrase, draw_options: DrawOptions
    ) -> None:
        self.draw_options = draw_options
        self.paper = PAPERS[draw_options.paper]
        self.width = self.paper[0] - 2 * _MARGIN
        self.ink, self.accent = (BLACK, BLACK) if draw_options.plain else (INK, TEAL)
        self.shapes: list[Shape] = []
        self.y = _MARGIN
        self.write(title, 26, bold=True)
        self.write(subtitle)

    @property
    def room(self) -> float:
        """The height that is left."""
        return self.paper[1] - _MARGIN - self.y

    def write(
        self, phrase: Phrase, size: float = _BODY, bold: bool = False, indent: float = 0
    ) -> None:
        """Add a paragraph."""
        text = phrase.render(self.draw_options.lang)
        for line in wrap(text, size, self.width - indent, bold):
            x, y = _MARGIN + indent, self.y + size * _LEADING / 2
            self.shapes.append(Text(line, x, y, size, self.ink, "start", bold))
            self.y += size * _LEADING
        self.y += 6

    def item(self, number: int, phrase: Phrase, size: float = _BODY) -> None:
        """Add a numbered paragraph."""
        self.y += 6
        x, y = _MARGIN + 10, self.y + size * _LEADING / 2
        self.shapes += [
            Path(circle(x, y, 10), self.accent),
            Text(str(number), x, y, 12, WHITE, bold=True),
        ]
        self.write(phrase, size, indent=_INDENT)

    def show(self, drawing: Drawing, height: float, indent: float = 0) -> None:
        """Add a drawing no taller than `height`: centred, or else at an indent."""
        width = self.width - indent
        height = min(height, width * drawing.height / drawing.width)
        if indent:
            width = height * drawing.width / drawing.height
        self.shapes.append(drawing.fitted(_MARGIN + indent, self.y, width, height))
        self.y += height + 10

    def page(self) -> Page:
        """Return what was added."""
        return Page(*self.paper, self.shapes)


def _rules(deck: Deck, layout: Layout, draw_options: DrawOptions) -> Page:
    rows, cols = len(layout), len(layout[0])
    winged = not (deck.has_labels or deck.pictures)
    title = _("The winged keys") if winged else _("Matching cards")
    column = _Column(
        title, _("The rules, to read out or hand to the players."), draw_options
    )
    if winged:
        keys = [
            Group(
                winged_key(key, draw_options.plain),
                60 + 120 * at,
                65,
                angle=12 * at - 24,
            )
            for at, key in enumerate(_EMBLEMS)
        ]
        column.show(Drawing(120 * len(keys), 2 * RADIUS + 20, keys), 110)
    for number, rule in enumerate(_rule_texts(deck, rows, cols), 1):
        column.item(number, rule, 14)
    column.y += 12
    column.write(_("The frame: {rows} × {cols}", rows=rows, cols=cols), 16, bold=True)
    slots = [
        Path(rectangle(col + 0.05, row + 0.05, 0.9, 0.9, 0.08), None, SLATE, 0.02)
        for row in range(rows)
        for col in range(cols)
    ]
    column.show(Drawing(cols, rows, slots), min(column.room, 110 * rows))
    return column.page()


def _rule_texts(deck: Deck, rows: int, cols: int) -> Iterator[Phrase]:
    yield _(
        "Lay the {count} cards face up in a grid, {rows} down and {cols} across.",
        count=len(deck.cards),
        rows=rows,
        cols=cols,
    )
    if deck.has_labels:
        yield _(
            "Where two cards touch along a side, one holds a question and the other"
            " its answer, anywhere on the card. Some texts may match nothing."
        )
    elif deck.pictures:
        yield _(
            "Two cards that touch along a side have exactly one picture in common,"
            " anywhere on the card. Some pictures match nothing."
        )
    else:
        yield _(
            "Two cards that touch along a side have exactly one key in common,"
            " anywhere on the card. Some keys match nothing."
        )
        yield _("Look closely: twin keys have the same wings, head, stem and foot.")
    if deck.has_backs:
        yield _(
            "When the grid is complete, turn each card over where it lies. Each"
            " character stands on a line, and a lone dot is a space."
        )
        if any(card.mark for card in deck.cards):
            yield _(
                "The message starts at the card with one star, and goes on through"
                " the card with two, line after line."
            )
        else:
            yield _("One riddle is left: where does the message start, and which way?")


def _hints(deck: Deck, layout: Layout, draw_options: DrawOptions) -> Page:
    subtitle = _("For the organiser. Give them one at a time, in this order.")
    column = _Column(_("Hints"), subtitle, draw_options)
    for number, (text, drawing) in enumerate(
        _hint_texts(deck, layout, draw_options.plain), 1
    ):
        column.item(number, text)
        if drawing:
            column.show(drawing, 110, _INDENT)
    return column.page()


def _hint_texts(
    deck: Deck, layout: Layout, plain: bool
) -> Iterator[tuple[Phrase, Drawing | None]]:
    """Yield hints that give away more and more, some with the cards they mean."""
    strip = min(len(layout), len(layout[0])) == 1
    line = layout[0] if len(layout[0]) > 1 else [row[0] for row in layout]
    yield _("Take one card, and look for each of its matches on all the others."), None
    if strip:
        yield _("The two ends match one card each. All the others match two."), None
    else:
        text = _(
            "A corner has two neighbours, an edge three, and any other card four."
            " Build squares of four cards."
        )
        yield text, None
    pair = [deck.cards[index] for index in line[:2]]
    (key,) = pair[0].shared(pair[1])
    twins = [
        Group(list(face(deck, card, card.keys.index(key), plain)), 0.25 + at / 2, 0.25)
        for at, card in enumerate(pair)
    ]
    yield _("Find these two: their cards are neighbours."), Drawing(1, 0.5, twins)
    corners = dict.fromkeys(layout[row][col] for row in (0, -1) for col in (0, -1))
    text = (
        _("These cards are the ends.") if strip else _("These cards are the corners.")
    )
    yield text, _in_line(deck, list(corners), plain)
    yield _("The first line starts like this."), _in_line(deck, line[:4], plain)
    if _message(deck, layout):
        text = _(
            "The message starts behind the first of those cards, and follows that"
            " line. Its first character is “{character}”.",
            character=deck.cards[line[0]].back,
        )
        yield text, None


def _message(deck: Deck, layout: Layout) -> str:
    """Return the deck's message, unless its backs were edited and spell another."""
    return deck.message if spells_message(deck, layout) else ""


def _in_line(deck: Deck, cards: Sequence[int], plain: bool) -> Drawing:
    shapes = [
        Group([blank(plain), *front(deck, index, plain)], 1.05 * at)
        for at, index in enumerate(cards)
    ]
    return Drawing(1.05 * len(cards), 1, shapes)


def _solution(
    deck: Deck, result: Result, layout: Layout, draw_options: DrawOptions
) -> Iterator[Page]:
    if result.unique:
        subtitle = _("For the organiser. The players' grid may be turned or mirrored.")
    else:
        subtitle = _("For the organiser. This deck may have other solutions.")
    column = _Column(_("Solution"), subtitle, draw_options)
    one_page = deck.has_backs and len(layout) <= _MAX_ROWS_SHARING_A_PAGE
    share = 0.6 if one_page else 1
    column.show(draw_grid(deck, result, draw_options.plain), column.room * share)
    if deck.has_backs:
        caption = _("Turned over, each card where it lies:")
        if one_page:
            column.write(caption)
        else:
            yield column.page()
            column = _Column(_("The message"), caption, draw_options)
        message = " ".join(_message(deck, layout).split())
        widest = max(message.split(" "), key=lambda word: text_width(word, 1, True))
        size = fitting_size(widest, 20 if len(message) < 45 else 13, column.width, True)
        column.write(verbatim(message), size, bold=True)
        column.show(draw_backs(deck, layout, draw_options.plain), column.room)
    yield column.page()
