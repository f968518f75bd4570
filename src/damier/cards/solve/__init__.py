"""Rebuilding a deck's grid from its keys alone."""

import itertools
import logging
import math
import time
from typing import Any

from damier.cards.message import reading_order
from damier.cards.model import (
    Deck,
    Frame,
    Layout,
    check_frame,
    join_count,
    symmetry_count,
)
from damier.cards.options import SolveOptions
from damier.cards.solve.faults import misfits, misprints
from damier.cards.solve.links import Links, find_links, link_count
from damier.cards.solve.repair import Attempt, best_attempt
from damier.cards.solve.result import Fault, Result
from damier.cards.solve.search import Pulse, layouts
from damier.core.errors import InputError, OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.core.status import Status

__all__ = ["Fault", "Result", "has_one_solution", "solve"]

log = logging.getLogger(__name__)

_PULSES_TO_VERIFY = 10


class _ExhaustedError(Exception):
    """The time or the work allowed is spent."""


def solve(deck: Deck, /, **options: Any) -> Result:
    """Return a layout and the number of layouts, or else the cards at fault.

    The options are those of `SolveOptions`.
    """
    wanted = SolveOptions.build(options)
    if wanted.size:
        try:
            check_frame(wanted.size, len(deck.cards))
        except InputError as error:
            raise OptionError("size", error.cause) from error
    frame = wanted.size or deck.frame
    deadline = time.monotonic() + wanted.time_limit
    with task(_("Laying out the cards")) as work:

        def pulse() -> None:
            work.advance()
            if time.monotonic() > deadline:
                raise _ExhaustedError

        try:
            return _solve(deck, frame, wanted.count, pulse)
        except _ExhaustedError:
            reason = _(
                "no layout was found in {seconds:g} s", seconds=wanted.time_limit
            )
            faults = tuple(misprints(deck))
            return Result(Status.GAVE_UP, frame, None, 0, False, faults, reason)


def has_one_solution(deck: Deck, frame: Frame) -> bool:
    """Say whether a fixed amount of work proves a deck faultless and unambiguous."""
    links, clashes = find_links(deck)
    if clashes or any(misprints(deck)):
        return False
    pulses = itertools.count()

    def pulse() -> None:
        if next(pulses) > _PULSES_TO_VERIFY:
            raise _ExhaustedError

    try:
        return len(list(itertools.islice(layouts(links, frame, pulse), 2))) == 1
    except _ExhaustedError:
        return False


def _solve(deck: Deck, given: Frame | None, most: int, pulse: Pulse) -> Result:
    """Try the frames, from the one with most neighbours to the strip.

    A grid with one wrong key still unwinds into a strip, which nobody meant. So
    a frame is not tried once a faulty layout of a squarer one scores higher.
    """
    links, _clashes = find_links(deck)
    best: Attempt | None = None
    for frame in [given] if given else _frames(len(deck.cards)):
        if best and best.score > join_count(*frame):
            break
        log.info("trying %dx%d", *frame)
        if result := _count(deck, links, frame, most, pulse):
            return result
        if best and link_count(links) * 2 - join_count(*frame) <= best.score:
            continue
        try:
            attempts = [best or best_attempt(links, frame, pulse)]
            if best or not given:
                attempts.append(best_attempt(links, frame if best else None, pulse))
        except _ExhaustedError:
            if not given:
                raise
            return _unsolvable(deck, frame, None)
        best = max(attempts, key=lambda attempt: attempt.score)
    assert best
    return _unsolvable(deck, best.frame, best)


def _frames(count: int) -> list[Frame]:
    """Return the frames that so many cards fill, the squarest first."""
    sides = range(math.isqrt(count), 0, -1)
    return [(rows, count // rows) for rows in sides if not count % rows]


def _count(
    deck: Deck, links: Links, frame: Frame, most: int, pulse: Pulse
) -> Result | None:
    """Count a frame's layouts; `None` is the proof that it has none."""
    first: Layout | None = None
    count, exhaustive = 0, True
    try:
        for layout in layouts(links, frame, pulse):
            first = first or reading_order(deck, layout)
            count += symmetry_count(*frame)
            if count >= most:
                exhaustive = False
                break
    except _ExhaustedError:
        if not first:
            raise
        exhaustive = False
    if not first:
        return None
    faults = tuple(misprints(deck))
    return Result(Status.SOLVED, frame, first, min(count, most), exhaustive, faults)


def _unsolvable(deck: Deck, frame: Frame, attempt: Attempt | None) -> Result:
    faults = (*misprints(deck), *(misfits(deck, attempt) if attempt else ()))
    reason = _("the cards make no {rows}x{cols} grid", rows=frame[0], cols=frame[1])
    return Result(Status.UNSOLVABLE, frame, faults=faults, reason=reason)
