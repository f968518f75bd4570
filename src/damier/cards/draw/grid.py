"""Cards side by side, as they lie on the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from damier.cards.draw.faces import CARD_PIXELS, blank, front
from damier.cards.model import Deck, Layout, in_rows, joins
from damier.cards.options import DrawOptions
from damier.cards.solve import Result
from damier.core.arguments import check_type, foreign_result
from damier.picture.drawing import Drawing, Group, Path, Shape, Text
from damier.picture.outline import circle, rectangle
from damier.picture.palette import BLACK, CORAL, CREAM, INK, WHITE
from damier.puzzle.replay import fault_mark
from damier.puzzle.verdict import Verdict

GAP = 0.05
PITCH = 1 + GAP


def draw(
    deck: Deck, result: Result | Verdict | None = None, /, **options: Any
) -> Drawing:
    """Draw the cards in the deck's order or, given a result, solved.

    A solution has its shared keys lit and each card's back at its centre. Cards
    at fault are framed. Given a verdict, its answer is laid as far as the fault.
    The options are those of `DrawOptions`.
    """
    check_type(deck, Deck)
    if isinstance(result, Verdict):
        check_type(result.puzzle, Deck)
        return _draw_verdict(result, DrawOptions.build(options).plain)
    return draw_grid(deck, result, DrawOptions.build(options).plain)


def _draw_verdict(verdict: Verdict, plain: bool) -> Drawing:
    deck, count = verdict.puzzle, len(verdict.puzzle.cards)
    if verdict.length is None:
        return draw_grid(deck, None, plain)
    laid, cols = [origin - count for origin, _slot in verdict.moves], deck.frame[1]
    if verdict.correct:
        layout = in_rows(laid, cols)
        return side_by_side(layout, _solved(deck, layout, plain), plain)
    faces = [front(deck, card, plain) for card in laid] + [[]] * (count - len(laid))
    table = side_by_side(in_rows(range(count), cols), faces, plain)
    places = [divmod(verdict.fault[at], cols) for at in (0, -1)]
    y, x = (GAP + 0.5 + PITCH * sum(two) / 2 for two in zip(*places, strict=True))
    return replace(table, shapes=[*table.shapes, *fault_mark(x, y, 0.55, plain)])


def draw_grid(deck: Deck, result: Result | None, plain: bool) -> Drawing:
    """Do the work of `draw`."""
    return side_by_side(*laid_out(deck, result, plain), plain)


def laid_out(
    deck: Deck, result: Result | None, plain: bool
) -> tuple[Layout, list[list[Shape]]]:
    """Return where the cards lie, and the front of each."""
    if result is not None:
        check_type(result, Result)
    if result and result.layout:
        if sum(map(len, result.layout)) != len(deck.cards):
            raise foreign_result()
        return result.layout, _solved(deck, result.layout, plain)
    faces = [front(deck, index, plain) for index in range(len(deck.cards))]
    for index in result.at_fault if result else ():
        frame = rectangle(0.01, 0.01, 0.98, 0.98, 0.06)
        faces[index].append(Path(frame, None, BLACK if plain else CORAL, 0.035))
    return unsolved_rows(deck), faces


def unsolved_rows(deck: Deck) -> Layout:
    """Return the deck's order, cut to its frame or else to a near square."""
    count = len(deck.cards)
    cols = deck.frame[1] if deck.frame else math.ceil(math.sqrt(count))
    return in_rows(range(count), cols)


def _solved(deck: Deck, layout: Layout, plain: bool) -> list[list[Shape]]:
    shared: list[set[int]] = [set() for _ in deck.cards]
    for first, second in joins(layout):
        keys = deck.cards[first].shared(deck.cards[second])
        shared[first] |= keys
        shared[second] |= keys
    faces = [front(deck, index, plain, keys) for index, keys in enumerate(shared)]
    for shapes, card in zip(faces, deck.cards, strict=True):
        if card.back:
            shapes += [
                Path(circle(0.5, 0.5, 0.085), BLACK if plain else INK),
                Text(card.back, 0.5, 0.495, 0.125, WHITE, bold=True),
            ]
    return faces


def side_by_side(
    layout: Layout, faces: Sequence[Sequence[Shape]], plain: bool
) -> Drawing:
    """Draw faces in a layout, each one unit square."""
    card = blank(plain)
    shapes = [
        Group([card, *faces[index]], GAP + col * PITCH, GAP + row * PITCH)
        for row, cards in enumerate(layout)
        for col, index in enumerate(cards)
    ]
    width, height = GAP + len(layout[0]) * PITCH, GAP + len(layout) * PITCH
    return Drawing(width, height, shapes, WHITE if plain else CREAM, CARD_PIXELS)
