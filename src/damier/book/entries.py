"""Choosing a section's puzzles: all different, and in rising difficulty."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from damier.book.recipe import Section
from damier.core.errors import OptionError
from damier.core.language import _, plural
from damier.core.options import DIFFICULTY
from damier.core.progress import Task
from damier.core.seeds import derive_seed
from damier.picture.drawing import Drawing
from damier.puzzle.parts import Stats

Size = tuple[int, ...]

# The last of n equally likely puzzles escapes 20 n draws twice in a billion times.
_RETRIES_PER_PUZZLE, _MIN_RETRIES = 20, 300


class TooFewError(OptionError):
    """More puzzles were asked for than differ. `found` says how many there were."""

    found = 0


@dataclass(frozen=True)
class Entry:
    """A puzzle of a book, with its measures and both its drawings."""

    puzzle: Any
    stats: Stats
    question: Drawing
    answer: Drawing

    @property
    def stars(self) -> int:
        """Its grade, from 1 for easy to 3 for hard."""
        return list(DIFFICULTY.labels).index(self.stats.difficulty) + 1

    @property
    def order(self) -> tuple[int, int, Any]:
        """Where it stands in its section: levels never fall."""
        return self.stats.level or 0, self.stars, self.stats.score


def make_entry(section: Section, puzzle: Any) -> Entry:
    """Measure, solve and draw a puzzle."""
    kind, draw_options = section.kind, section.draw_options.changed()
    stats = section.grading.stats(puzzle)
    result = section.grading.result_in(stats) or kind.solve(puzzle)
    question = kind.draw(puzzle, **draw_options)
    return Entry(puzzle, stats, question, kind.draw(puzzle, result, **draw_options))


def choose_entries(
    section: Section,
    sizes: Sequence[Size | None],
    seed: int,
    seen: set[bytes],
    work: Task,
) -> list[Entry]:
    """Return a section's puzzles, none of them in `seen`, and add them to it.

    Each takes its place's size or, once those are used up, a later one.
    """
    seeds = (derive_seed(seed, attempt) for attempt in count())
    entries: list[Entry] = []
    theming, options = section.kind.theming, section.options
    vary = theming.vary if theming and theming.vary(section.new, 1) else None
    usable = list(dict.fromkeys(sizes))
    for number, grade in enumerate(options.grades(), 1):
        puzzle, size = None, sizes[number - 1]
        while puzzle is None and usable:
            size = size if size in usable else usable[0]
            new = section.new.build(section.new.changed() | {"size": size})
            own = {
                "difficulty": grade,
                "size": size,
                **(vary(new, number) if vary else {}),
            }
            if (puzzle := _unseen_puzzle(section, own, seeds, seen, work)) is None:
                del usable[: usable.index(size) + 1]
        if puzzle is None:
            raise _too_few(section, grade, entries)
        entries.append(make_entry(section, puzzle))
        work.advance()
    if vary:  # A finer order would bring like outlines together.
        rising = sorted(entries, key=lambda entry: entry.order[0])
        return [
            entry if entry is entries[at] else _themed_as(section, entry, at + 1)
            for at, entry in enumerate(rising)
        ]
    return sorted(entries, key=lambda entry: entry.order)


def _themed_as(section: Section, entry: Entry, number: int) -> Entry:
    """Give a puzzle that sorting has moved the pictures of its new number."""
    kind, formats = section.kind, section.kind.formats
    assert kind.theming
    values = {**section.new.changed(), **kind.theming.vary(section.new, number)}
    theme = formats.options(**{name: values.get(name) for name in kind.theme_options})
    return make_entry(section, formats.adjust(theme, entry.puzzle))


def _unseen_puzzle(
    section: Section,
    own: dict[str, Any],
    seeds: Iterator[int],
    seen: set[bytes],
    work: Task,
) -> Any:
    options = {**section.new.changed(), **section.grading.varied(section.new), **own}
    repeated: set[bytes] = set()
    misses = 0
    while misses < _MIN_RETRIES + _RETRIES_PER_PUZZLE * len(repeated):
        puzzle = section.kind.generate(**options, seed=next(seeds))
        fingerprint = section.grading.fingerprint(puzzle)
        if fingerprint not in seen:
            seen.add(fingerprint)
            return puzzle
        repeated.add(fingerprint)
        misses += 1
        work.advance(0)
    return None


def _too_few(section: Section, grade: str | None, entries: list[Entry]) -> TooFewError:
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
