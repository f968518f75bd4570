"""Rebuilding a deck's grid from its keys alone."""

import logging
import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from damier.cards.message import reading_order
from damier.cards.model import (
    Deck,
    Frame,
    Layout,
    check_frame,
    is_solution,
    join_count,
    symmetry_count,
)
from damier.cards.options import SolveOptions
from damier.cards.pairs import by_value
from damier.cards.solve.backtracking import layouts
from damier.cards.solve.best_fit import BestFit
from damier.cards.solve.faults import misfits, misprints, rearrangement, unplaced
from damier.cards.solve.links import Links, find_links, link_count
from damier.cards.solve.result import Fault, Result
from damier.core.arguments import check_type
from damier.core.budget import Budget, ExhaustedError
from damier.core.errors import about_option
from damier.core.language import _
from damier.core.progress import task
from damier.core.status import Status

__all__ = ["Fault", "Result", "solve"]

log = logging.getLogger(__name__)


def solve(deck: Deck, /, **options: Any) -> Result:
    """Return a layout and the number of layouts, or else the cards at fault.

    The options are those of `SolveOptions`.
    """
    check_type(deck, Deck)
    wanted = SolveOptions.build(options)
    if wanted.size:
        with about_option("size"):
            check_frame(wanted.size, len(deck.cards))
    frame = wanted.size or deck.frame
    with task(_("Laying out the cards")) as work:
        try:
            budget = Budget(work, wanted.time_limit)
            result = _solve(deck, frame, wanted.count, budget)
            return _count_by_value(deck, result, wanted.count, budget)
        except ExhaustedError:
            reason = _(
                "no layout was found in {seconds:g} s", seconds=wanted.time_limit
            )
            faults = tuple(misprints(deck))
            return Result(Status.GAVE_UP, frame, None, 0, False, faults, reason)


def _solve(deck: Deck, given: Frame | None, limit: int, budget: Budget) -> Result:
    """Try the frames, from the one with most neighbours to the strip.

    A grid with one wrong key still unwinds into a strip, which nobody meant. So
    a frame is not tried once a faulty layout of a squarer one explains a third
    of the matches that this frame would leave unused.
    """
    links = find_links(deck)
    frames = [given] if given else _frames(len(deck.cards))
    failed: list[Frame | None] = [] if given else [None]
    fits, matches = BestFit(links, budget), link_count(links)
    for frame in frames:
        if fits.exceeds((2 * join_count(*frame) + matches) / 3, failed):
            break
        log.info("trying %dx%d", *frame)
        if result := _count(deck, links, frame, limit, budget):
            return result
        failed.append(frame)
    with suppress(ExhaustedError):  # The verdict stands without an explanation.
        fits.exceeds(-math.inf, failed)
    best = fits.best
    rows, cols = best.frame if best else frames[0]
    isolated = (card for card, linked in enumerate(links) if not linked)
    faults = (*misprints(deck), *(misfits(deck, best) if best else unplaced(isolated)))
    reason = _("the cards make no {rows}x{cols} grid", rows=rows, cols=cols)
    if not given:
        reason = _("{reason}, the size that they come closest to", reason=reason)
    return Result(Status.UNSOLVABLE, (rows, cols), faults=faults, reason=reason)


def _count_by_value(deck: Deck, result: Result, limit: int, budget: Budget) -> Result:
    """Count the layouts again if different keys show equal values."""
    if not (result.layout and result.frame and deck.has_labels):
        return result
    if (matched := by_value(deck)).cards == deck.cards:
        return result
    recount = None
    with suppress(ExhaustedError):
        recount = _count(matched, find_links(matched), result.frame, limit, budget)
    if recount and is_solution(matched, result.layout):
        return replace(recount, layout=result.layout)
    cards = tuple(at for at, card in enumerate(deck.cards) if card != matched.cards[at])
    fault = Fault(
        cards, _("different keys show equal values, which players will match")
    )
    count, faults = (recount or result).solutions, (*result.faults, fault)
    return replace(result, solutions=count, exhaustive=False, faults=faults)


def _frames(count: int) -> list[Frame]:
    """Return the frames that so many cards fill, the squarest first."""
    sides = range(math.isqrt(count), 0, -1)
    return [(rows, count // rows) for rows in sides if not count % rows]


def _count(
    deck: Deck, links: Links, frame: Frame, limit: int, budget: Budget
) -> Result | None:
    """Count a frame's layouts; `None` is the proof that it has none."""
    found: list[Layout] = []
    count, exhaustive = 0, True
    try:
        for layout in layouts(deck, links, frame, budget):
            if len(found) < 2:
                found.append(layout)
            count += symmetry_count(*frame)
            if count > limit:
                exhaustive = False
                break
    except ExhaustedError:
        if not found:
            raise
        exhaustive = False
    if not found:
        return None
    faults = (
        *misprints(deck),
        *(rearrangement(found[0], other) for other in found[1:]),
    )
    layout = reading_order(deck, found[0])
    return Result(Status.SOLVED, frame, layout, min(count, limit), exhaustive, faults)
