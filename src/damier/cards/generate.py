"""Making a deck, and proving that it has one solution."""

import itertools
import logging
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from damier.cards.keys import KEY_COUNT, choose_keys
from damier.cards.message import backs_for, is_words
from damier.cards.model import (
    DOT,
    PLACES,
    Card,
    Deck,
    Frame,
    Join,
    Picture,
    frame_joins,
    join_count,
    key_count,
)
from damier.cards.options import NewOptions
from damier.cards.pairs import check_label
from damier.cards.pictures import as_key, distinct_pictures
from damier.cards.repeats import place_keys
from damier.cards.solve import solve
from damier.core.errors import InputError, OptionError
from damier.core.language import _
from damier.core.options import with_size
from damier.core.pairs.reading import Pair, families, read_pairs
from damier.core.progress import task
from damier.core.seeds import choose_seed
from damier.core.source import Source

log = logging.getLogger(__name__)


class _Face(NamedTuple):
    """What fills one place on a card."""

    key: int | None
    label: str = ""


class _Assignment(NamedTuple):
    """Two faces for each pair of neighbours, and faces that match nothing."""

    frame: Frame
    matches: dict[Join, tuple[_Face, _Face]]
    decoys: Iterable[_Face]
    pictures: tuple[Picture, ...] = ()


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Deck:
    """Return a shuffled deck whose layout is unique up to symmetry.

    The options are those of `NewOptions`.
    """
    wanted = NewOptions.build(with_size(rows, cols, options))
    random = Random(choose_seed(wanted.seed))
    if wanted.pairs:
        keys = _from_pairs(wanted.pairs, wanted, random)
    elif wanted.pictures is None:
        keys = _assign(_winged_keys(wanted, random), wanted.frames[0])
    else:
        keys = _from_pictures(wanted.pictures, wanted, random)
    cards = _shuffled(_solved_cards(keys, wanted, random), keys.frame, random)
    deck = Deck(cards, keys.frame, wanted.message, keys.pictures)
    result = solve(deck)
    if not result.unique or result.faults:
        raise RuntimeError(f"a new deck failed its check: {result.summary}")
    log.info("verified: %d layouts", result.solutions)
    return deck


def _solved_cards(
    assigned: _Assignment, wanted: NewOptions, random: Random
) -> list[Card]:
    """Return the cards in solved order."""
    cells = range(math.prod(assigned.frame))
    hands: list[list[_Face]] = [[] for _cell in cells]
    for neighbours, match in assigned.matches.items():
        for cell, face in zip(neighbours, random.sample(match, 2), strict=True):
            hands[cell].append(face)
    spare = [cell for cell in cells for _place in range(PLACES - len(hands[cell]))]
    random.shuffle(spare)
    decoys = iter(assigned.decoys)
    for cell in spare:
        hands[cell].append(next(decoys, _Face(None)))
    backs = backs_for(wanted.message, len(cells))
    marked = wanted.mark_start or (wanted.message and not is_words(wanted.message))
    cards = []
    for cell, hand in enumerate(hands):
        keys, labels = zip(*random.sample(hand, PLACES), strict=True)
        back = backs[cell] if wanted.message else ""
        mark = cell + 1 if marked and cell < 2 else 0
        cards.append(Card(keys, back, mark, labels if wanted.pairs else ()))
    return cards


def _shuffled(cards: list[Card], frame: Frame, random: Random) -> tuple[Card, ...]:
    """Shuffle until the order is no solution, and the backs do not spell the message.

    Two cards are always a solution, and repeated characters can spell without one.
    """
    message = "".join(card.back for card in cards).rstrip(DOT)
    hidden = len(cards) > 3 and len({*message}) > 1
    while True:
        random.shuffle(cards)
        solved = all(cards[a].shared(cards[b]) for a, b in frame_joins(*frame))
        alike = all(a.shared(b) for a, b in itertools.combinations(cards, 2))
        spelt = hidden and message in "".join(card.back for card in cards)
        if (alike or not solved) and not spelt:
            return tuple(cards)


def _assign(keys: list[int], frame: Frame) -> _Assignment:
    faces = map(_Face, keys)
    shared = zip(frame_joins(*frame), faces, strict=False)
    return _Assignment(frame, {join: (face, face) for join, face in shared}, faces)


def _winged_keys(wanted: NewOptions, random: Random) -> list[int]:
    needed = key_count(*wanted.frames[0])
    if needed > KEY_COUNT:
        cause = _(
            "this size needs {needed} different keys, and there are {count}",
            needed=needed,
            count=KEY_COUNT,
        )
        raise OptionError("size", cause)
    return choose_keys(needed, wanted.difficulty, random)


def _from_pictures(
    sources: Sequence[Source], wanted: NewOptions, random: Random
) -> _Assignment:
    distinct = distinct_pictures(sources)
    for rows, cols in wanted.frames:
        if (needed := key_count(rows, cols)) <= len(distinct):
            with task(_("Reading pictures"), needed) as work:
                pictures = tuple(
                    map(as_key, work.track(random.sample(distinct, needed)))
                )
            keys = random.sample(range(needed), needed)
            return _assign(keys, (rows, cols))._replace(pictures=pictures)
    rows, cols = min(wanted.frames, key=lambda frame: key_count(*frame))
    cause = _(
        "a {rows}x{cols} deck needs {needed} different pictures, not {count}",
        rows=rows,
        cols=cols,
        needed=key_count(rows, cols),
        count=len(distinct),
    )
    raise OptionError("pictures", cause)


def _from_pairs(source: Source, wanted: NewOptions, random: Random) -> _Assignment:
    pairs = read_pairs(source, wanted.columns, wanted.sheet)
    for pair in pairs:
        try:
            check_label(pair.question)
            check_label(pair.answer)
        except InputError as error:
            raise InputError(error.cause, source.name, pair.line) from error
    groups = families(pairs)
    random.shuffle(groups)  # A family's place is its key, which must tell nothing.
    frames = [frame for frame in wanted.frames if join_count(*frame) <= len(pairs)]
    for frame in frames:
        if assigned := _assign_pairs(groups, frame, random):
            easy = wanted.difficulty == "easy"
            return assigned._replace(decoys=()) if easy else assigned
    rows, cols = wanted.frames[-1]
    if frames:
        cause = _(
            "only {count} answers differ, and no deal with one solution was found:"
            " use a smaller size, or add answers ({needed} are always enough)",
            count=len(groups),
            needed=join_count(rows, cols),
        )
    else:
        cause = _(
            "a {rows}x{cols} deck needs {needed} different pairs, not {count}",
            rows=rows,
            cols=cols,
            needed=join_count(rows, cols),
            count=len(pairs),
        )
    raise OptionError("pairs", cause)


def _assign_pairs(
    groups: list[list[Pair]], frame: Frame, random: Random
) -> _Assignment | None:
    """Choose pairs, with as few repeated answers as the list allows."""
    # One pair of each family, then a second one of each, and so on.
    order = random.sample(range(len(groups)), len(groups))
    turns = sorted(
        (turn, rank)
        for rank, key in enumerate(order)
        for turn in range(len(groups[key]))
    )
    counts = Counter(order[rank] for _turn, rank in turns[: join_count(*frame)])
    keys, uses = zip(*counts.most_common(), strict=True)
    if (places := place_keys(uses, frame, random)) is None:
        return None
    matches = {
        join: (_Face(key, pair.question), _Face(key, pair.answer))
        for key, joins in zip(keys, places, strict=True)
        for join, pair in zip(
            joins, random.sample(groups[key], len(joins)), strict=True
        )
    }
    decoys = (
        _Face(key, random.choice(random.choice(groups[key])[:2]))
        for key in order[len(keys) :]
    )
    return _Assignment(frame, matches, decoys)
