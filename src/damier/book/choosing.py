"""Choosing a section's puzzles: all different, all legible, in rising difficulty."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Any

from damier.book.entries import Entry, make_entry, puzzle_options
from damier.book.layout import Layout
from damier.book.legibility import share_filled
from damier.book.section import PuzzleRequest, Section
from damier.book.sizes import too_fine
from damier.core.errors import OptionError
from damier.core.language import _, plural
from damier.core.options import DIFFICULTY
from damier.core.progress import Task

# The last of n equally likely puzzles escapes 20 n draws twice in a billion times.
_RETRIES_PER_PUZZLE, _MIN_RETRIES = 20, 300
_THEMED_TRIES, _VARIED_TRIES, _TRIES = 3, 4, 20
_GOOD_SHARE, _GOOD_OUTLINE_SHARE = 0.7, 0.6  # Of its place, for a puzzle to fill.


class TooFewError(OptionError):
    """More puzzles were asked for than differ. `found` says how many there were."""

    found = 0


@dataclass(frozen=True)
class Chooser:
    """Makes a section's puzzles, none of them in `seen`, and adds them to it."""

    section: Section
    layout: Layout
    seeds: Iterator[int]
    seen: set[bytes]
    work: Task

    def entries(self) -> list[Entry]:
        """Return them in order. Once a step has no new puzzle, a later one serves."""
        requests, entries = self.section.requests(), list[Entry]()
        steps = list(dict.fromkeys(request.step for request in requests))
        spent = set()
        for request in requests:
            for step in steps[steps.index(request.step) :]:
                asked = request._replace(step=step)
                if step not in spent and (entry := self._legible_entry(asked)):
                    break
                spent.add(step)
            else:
                raise _too_few(self.section, request, entries)
            entries.append(entry)
            self.work.advance()
        return _sorted(self.section, entries)

    def _legible_entry(self, request: PuzzleRequest) -> Entry | None:
        """Give up a theme's outline, then all variety, until the puzzle fits."""
        section, layout = self.section, self.layout
        if _is_themed(section):
            with suppress(OptionError):  # The level may be out of an outline's reach.
                if entry := self._largest_entry(request, outlined=True):
                    return entry
            if entry := self._largest_entry(request, outlined=False):
                return entry
        options = puzzle_options(section, request, layout)
        varied = section.grading.varied(section.new_for(request))
        for attempt in range(_TRIES):
            extra = varied if attempt < _VARIED_TRIES else {}
            entry = self._unseen_entry(request, {**extra, **options})
            if not entry or entry.grid_in(section, layout):
                return entry
        raise too_fine(section, request, layout)

    def _largest_entry(self, request: PuzzleRequest, outlined: bool) -> Entry | None:
        """Return the best of a few: pictures on both sides make a puzzle small."""
        section, layout = self.section, self.layout
        options = puzzle_options(section, request, layout, outlined)
        outlined = outlined and options != puzzle_options(section, request, layout)
        options = {**section.grading.varied(section.new_for(request)), **options}
        room, shares = layout.room(section.grids[0]), list[tuple[float, Entry]]()
        for _attempt in range(_THEMED_TRIES - outlined):  # A wide one never fills it.
            entry = self._unseen_entry(request, options)
            if entry and entry.question.fits(room):
                shares.append((share_filled(entry.question.drawing, room), entry))
                if shares[-1][0] >= (_GOOD_OUTLINE_SHARE if outlined else _GOOD_SHARE):
                    break
        if not shares:
            return None
        best = replace(max(shares, key=itemgetter(0))[1], outlined=outlined)
        return best if best.grid_in(section, layout) else None

    def _unseen_entry(
        self, request: PuzzleRequest, options: dict[str, Any]
    ) -> Entry | None:
        if (puzzle := self._unseen_puzzle(options)) is None:
            return None
        draw_options = self.section.draw_options_for(request.number)
        return make_entry(self.section, puzzle, draw_options, self.layout)

    def _unseen_puzzle(self, options: dict[str, Any]) -> Any:
        repeated: set[bytes] = set()
        misses = 0
        while misses < _MIN_RETRIES + _RETRIES_PER_PUZZLE * len(repeated):
            puzzle = self.section.kind.generate(**options, seed=next(self.seeds))
            fingerprint = self.section.grading.fingerprint(puzzle)
            if fingerprint not in self.seen:
                self.seen.add(fingerprint)
                return puzzle
            repeated.add(fingerprint)
            misses += 1
            self.work.advance(0)
        return None


def _is_themed(section: Section) -> bool:
    theming = section.kind.theming
    return bool(theming and theming.vary(section.new, 1))


def _sorted(section: Section, entries: list[Entry]) -> list[Entry]:
    themed = _is_themed(section)
    if not (themed or section.mix):
        return sorted(entries, key=lambda entry: entry.order)
    # A finer order would bring like outlines together.
    rising = sorted(entries, key=lambda entry: entry.order[0])
    if not themed:
        return rising
    return [
        entry if entry is entries[at] else _themed_as(section, entry, at + 1)
        for at, entry in enumerate(rising)
    ]


def _themed_as(section: Section, entry: Entry, number: int) -> Entry:
    """Give a puzzle that sorting has moved the pictures of its new number."""
    kind, formats = section.kind, section.kind.formats
    assert kind.theming
    new = section.new_for(PuzzleRequest(number))
    values = {**new.changed(), **kind.theming.vary(new, number)}
    theme = formats.options(**{name: values.get(name) for name in kind.theme_options})
    return make_entry(section, formats.adjust(theme, entry.puzzle), entry.draw_options)


def _too_few(
    section: Section, request: PuzzleRequest, entries: list[Entry]
) -> TooFewError:
    grade = request.grade
    found = plural(
        "{count} different puzzle",
        "{count} different puzzles",
        sum(grade in (None, entry.stats.difficulty) for entry in entries),
    )
    if grade:
        found = _("{found} ({grade})", found=found, grade=DIFFICULTY.labels[grade])
    cause = _(
        "this size gave only {found}: ask for fewer, or a larger size", found=found
    )
    if not _can_grow(section):
        cause = _("these options give only {found}: ask for fewer", found=found)
    error = TooFewError("count", cause)
    error.found = len(entries)
    return error


def _can_grow(section: Section) -> bool:
    """Say whether the other options allow a larger size."""
    size = tuple(side + 1 for side in vars(section.new)["size"] or (10, 10))
    try:
        section.new.build(section.new.changed() | {"size": size})
    except OptionError:
        return False
    return True
