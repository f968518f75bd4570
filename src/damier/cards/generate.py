"""Making a deck, and proving that it has one solution."""

import itertools
import logging
from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from damier.cards.keys import KEY_COUNT, choose_keys
from damier.cards.message import backs_for
from damier.cards.model import (
    PLACES,
    Card,
    Deck,
    Frame,
    Picture,
    in_rows,
    join_count,
    joins,
    key_count,
    symmetry_count,
)
from damier.cards.options import NewOptions
from damier.cards.pairs import Pair, families, read_pairs
from damier.cards.solve import has_one_solution
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import with_size
from damier.core.progress import task
from damier.core.seeds import choose_seed
from damier.core.source import Source

log = logging.getLogger(__name__)

_CARDS_DEALT = 40_000
"""The work spent on finding a deal in which repeated answers do no harm."""
_PICTURE_PIXELS = 600


class _Face(NamedTuple):
    """What fills one place on a card."""

    key: int | None
    label: str = ""


class _Supply(NamedTuple):
    """Two faces for each pair of neighbours, and faces that match nothing."""

    matches: list[tuple[_Face, _Face]]
    decoys: list[_Face]


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Deck:
    """Return a shuffled deck whose layout is unique up to symmetry.

    The options are those of `NewOptions`.
    """
    wanted = NewOptions.build(with_size(rows, cols, options))
    random, frame = Random(choose_seed(wanted.seed)), wanted.frame
    pictures: tuple[Picture, ...] = ()
    if wanted.pairs:
        supplies = _pair_supplies(wanted.pairs, wanted, random)
    else:
        if wanted.pictures is None:
            keys = _winged_keys(wanted, random)
        else:
            pictures = _choose_pictures(wanted.pictures, frame, random)
            keys = random.sample(range(len(pictures)), len(pictures))
        faces, shared = [_Face(key) for key in keys], join_count(*frame)
        supply = _Supply([(face, face) for face in faces[:shared]], faces[shared:])
        supplies = itertools.repeat(supply)
    deals = _CARDS_DEALT // (frame[0] * frame[1])
    with task(_("Checking the deck"), deals) as work:
        for supply in work.track(itertools.islice(supplies, deals)):
            cards = _shuffled(_deal(supply, wanted, random), frame, random)
            deck = Deck(cards, frame, wanted.message, pictures)
            if has_one_solution(deck, frame):
                log.info("verified: %d layouts", symmetry_count(*frame))
                return deck
    cause = _(
        "answers repeat too often for the solution to be unique:"
        " give {needed} pairs with different answers, or a smaller size",
        needed=join_count(*frame),
    )
    raise OptionError("pairs", cause)


def _deal(supply: _Supply, wanted: NewOptions, random: Random) -> list[Card]:
    """Return the cards in solved order."""
    rows, cols = wanted.frame
    cells = range(rows * cols)
    hands: list[list[_Face]] = [[] for _cell in cells]
    for neighbours, match in zip(
        joins(in_rows(cells, cols)), supply.matches, strict=True
    ):
        for cell, face in zip(neighbours, random.sample(match, 2), strict=True):
            hands[cell].append(face)
    spare = [cell for cell in cells for _place in range(PLACES - len(hands[cell]))]
    random.shuffle(spare)
    decoys = iter(supply.decoys)
    for cell in spare:
        hands[cell].append(next(decoys, _Face(None)))
    backs = backs_for(wanted.message, len(cells))
    cards = []
    for cell, hand in enumerate(hands):
        keys, labels = zip(*random.sample(hand, PLACES), strict=True)
        back = backs[cell] if wanted.message else ""
        mark = cell + 1 if wanted.mark_start and cell < 2 else 0
        cards.append(Card(keys, back, mark, labels if wanted.pairs else ()))
    return cards


def _shuffled(cards: list[Card], frame: Frame, random: Random) -> tuple[Card, ...]:
    """Shuffle until the order is not itself a solution, which two cards always are."""
    cells = in_rows(range(len(cards)), frame[1])
    while True:
        random.shuffle(cards)
        solved = all(cards[a].shared(cards[b]) for a, b in joins(cells))
        alike = all(a.shared(b) for a, b in itertools.combinations(cards, 2))
        if alike or not solved:
            return tuple(cards)


def _winged_keys(wanted: NewOptions, random: Random) -> list[int]:
    needed = key_count(*wanted.frame)
    if needed > KEY_COUNT:
        cause = _(
            "this size needs {needed} different keys, and there are {count}",
            needed=needed,
            count=KEY_COUNT,
        )
        raise OptionError("size", cause)
    return choose_keys(needed, wanted.difficulty, random)


def _choose_pictures(
    sources: Sequence[Source], frame: Frame, random: Random
) -> tuple[Picture, ...]:
    """Return enough different pictures, shrunk to what a card can show."""
    from damier.picture.photos import open_photo, pack_photo

    needed = key_count(*frame)
    pictures: dict[bytes, Picture] = {}
    with task(_("Reading pictures"), needed) as work:
        for source in work.track(random.sample(sources, len(sources))):
            photo = open_photo(source, _PICTURE_PIXELS)
            data = pack_photo(photo)
            pictures[data] = Picture(data, *photo.size)
            if len(pictures) == needed:
                return tuple(pictures.values())
    cause = _(
        "a {rows}x{cols} deck needs {needed} different pictures, not {count}",
        rows=frame[0],
        cols=frame[1],
        needed=needed,
        count=len(pictures),
    )
    raise OptionError("pictures", cause)


def _pair_supplies(
    source: Source, wanted: NewOptions, random: Random
) -> Iterator[_Supply]:
    """Yield choices of pairs, with as few repeated answers as the file allows."""
    rows, cols = wanted.frame
    groups, needed = families(read_pairs(source)), join_count(rows, cols)
    if (count := sum(map(len, groups))) < needed:
        cause = _(
            "a {rows}x{cols} deck needs {needed} different pairs, not {count}",
            rows=rows,
            cols=cols,
            needed=needed,
            count=count,
        )
        raise OptionError("pairs", cause)
    while True:
        random.shuffle(groups)
        ranked: list[tuple[int, int, Pair]] = sorted(
            (repeat, key, pair)
            for key, group in enumerate(groups)
            for repeat, pair in enumerate(random.sample(group, len(group)))
        )
        matches = [
            (_Face(key, pair.question), _Face(key, pair.answer))
            for _repeat, key, pair in ranked[:needed]
        ]
        random.shuffle(matches)
        decoys = [
            _Face(key, random.choice(pair))
            for repeat, key, pair in ranked[needed:]
            if not repeat and wanted.difficulty != "easy"
        ]
        yield _Supply(matches, decoys)
