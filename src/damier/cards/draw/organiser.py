"""The organiser's pages: rules to read out, graded hints, and the solution."""

from collections.abc import Iterator, Sequence
from typing import Any

from damier.cards.draw.art import RADIUS, winged_key
from damier.cards.draw.faces import back, blank, face, front, min_side
from damier.cards.draw.flow import CardFlow
from damier.cards.draw.grid import PITCH, laid_out
from damier.cards.draw.sheets import printing_advice
from damier.cards.message import spells_message
from damier.cards.model import Deck, Layout
from damier.cards.options import DrawOptions
from damier.cards.solve import Result, solve
from damier.core.arguments import check_type
from damier.core.language import Phrase, _, verbatim
from damier.picture.drawing import Drawing, Group, Path, Shape
from damier.picture.flow import INDENT
from damier.picture.fonts import fitting_size, text_width
from damier.picture.outline import rectangle
from damier.picture.pages import Page
from damier.picture.palette import SLATE
from damier.puzzle.secrecy import Handout, no_solution

_HINT_SIDE = 105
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
        raise no_solution(result)
    return [
        *_rules(deck, result.layout, draw_options),
        *_hints(deck, result.layout, draw_options),
        *_solution(deck, result, result.layout, draw_options),
    ]


def handout(deck: Deck, draw_options: DrawOptions) -> Handout:
    """Return the rules that go with a new deck's sheets."""
    assert deck.frame
    materials = _(
        "{advice} Shuffle the cards, and put them with the rules.",
        advice=printing_advice(draw_options),
    )
    return Handout([*_rule_texts(deck, *deck.frame)], _frame(*deck.frame), materials)


def _rules(deck: Deck, layout: Layout, draw_options: DrawOptions) -> list[Page]:
    rows, cols = len(layout), len(layout[0])
    winged = not (deck.has_labels or deck.pictures)
    title = _("The winged keys") if winged else _("Matching cards")
    flow = CardFlow(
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
        flow.show(Drawing(120 * len(keys), 2 * RADIUS + 20, keys), 110)
    for number, rule in enumerate(_rule_texts(deck, rows, cols), 1):
        flow.item(number, rule, 14)
    flow.y += 12
    flow.write(_("The frame: {rows} × {cols}", rows=rows, cols=cols), 16, bold=True)
    flow.show(_frame(rows, cols), min(flow.room, 110 * rows))
    return flow.pages


def _frame(rows: int, cols: int) -> Drawing:
    slots = [
        Path(rectangle(col + 0.05, row + 0.05, 0.9, 0.9, 0.08), None, SLATE, 0.02)
        for row in range(rows)
        for col in range(cols)
    ]
    return Drawing(cols, rows, slots)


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


def _hints(deck: Deck, layout: Layout, draw_options: DrawOptions) -> list[Page]:
    subtitle = _("For the organiser. Give them one at a time, in this order.")
    flow = CardFlow(_("Hints"), subtitle, draw_options)
    hints = _hint_texts(deck, layout, draw_options.plain)
    for number, (text, faces) in enumerate(hints, 1):
        side = max([_HINT_SIDE, *map(min_side, faces)])
        flow.need((side + 50) * bool(faces))
        flow.item(number, text)
        across = max(1, int((flow.width - INDENT) / (PITCH * side)))
        for first in range(0, len(faces), across):
            row = [
                Group(each, PITCH * at)
                for at, each in enumerate(faces[first:][:across])
            ]
            flow.show(Drawing(PITCH * len(row), 1, row), side, INDENT)
    return flow.pages


def _hint_texts(
    deck: Deck, layout: Layout, plain: bool
) -> Iterator[tuple[Phrase, list[list[Shape]]]]:
    """Yield hints that give away more and more, some with the cards they mean."""
    strip = min(len(layout), len(layout[0])) == 1
    line = layout[0] if len(layout[0]) > 1 else [row[0] for row in layout]
    yield _("Take one card, and look for each of its matches on all the others."), []
    if strip:
        yield _("The two ends match one card each. All the others match two."), []
    else:
        text = _(
            "A corner has two neighbours, an edge three, and any other card four."
            " Build squares of four cards."
        )
        yield text, []
    pair = [deck.cards[index] for index in line[:2]]
    (key,) = pair[0].shared(pair[1])
    twins: list[list[Shape]] = [
        [Group(list(face(deck, card, card.keys.index(key), plain)), 0.5, 0.5, 2)]
        for card in pair
    ]
    yield _("Find these two: their cards are neighbours."), twins
    corners = dict.fromkeys(layout[row][col] for row in (0, -1) for col in (0, -1))
    text = (
        _("These cards are the ends.") if strip else _("These cards are the corners.")
    )
    yield text, _fronts(deck, list(corners), plain)
    yield _("The first line starts like this."), _fronts(deck, line[:4], plain)
    if _message(deck, layout):
        text = _(
            "The message starts behind the first of those cards, and follows that"
            " line. Its first character is “{character}”.",
            character=deck.cards[line[0]].back,
        )
        yield text, []


def _message(deck: Deck, layout: Layout) -> str:
    """Return the deck's message, unless its backs were edited and spell another."""
    return deck.message if spells_message(deck, layout) else ""


def _fronts(deck: Deck, cards: Sequence[int], plain: bool) -> list[list[Shape]]:
    return [[blank(plain), *front(deck, index, plain)] for index in cards]


def _solution(
    deck: Deck, result: Result, layout: Layout, draw_options: DrawOptions
) -> Iterator[Page]:
    if result.unique:
        subtitle = _("For the organiser. The players' grid may be turned or mirrored.")
    else:
        subtitle = _("For the organiser. This deck may have other solutions.")
    flow = CardFlow(_("Solution"), subtitle, draw_options)
    one_page = deck.has_backs and len(layout) <= _MAX_ROWS_SHARING_A_PAGE
    share = 0.6 if one_page else 1
    flow.show_grid(*laid_out(deck, result, draw_options.plain), flow.room * share)
    if deck.has_backs:
        caption = _("Turned over, each card where it lies:")
        if one_page and flow.room > 200:
            flow.write(caption)
        else:
            yield from flow.pages
            flow = CardFlow(_("The message"), caption, draw_options)
        message = " ".join(_message(deck, layout).split())
        widest = max(message.split(" "), key=lambda word: text_width(word, 1, True))
        size = fitting_size(widest, 20 if len(message) < 45 else 13, flow.width, True)
        flow.write(verbatim(message), size, bold=True)
        backs = [back(card, draw_options.plain) for card in deck.cards]
        flow.show_grid(layout, backs, flow.room)
    yield from flow.pages
