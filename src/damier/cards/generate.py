"""Making a deck, and proving that it has one solution."""

import itertools
import logging
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

from damier.cards.keys import KEY_COUNT, choose_keys
from damier.cards.message import backs_for
from damier.cards.model import (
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
from damier.cards.pairs import families, read_pairs
from damier.cards.repeats import place_keys
from damier.cards.solve import solve
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.options import with_size
from damier.core.progress import task
from damier.core.seeds import choose_seed
from damier.core.source import Source

log = logging.getLogger(__name__)

_PICTURE_PIXELS = 600


class _Face(NamedTuple):
    """What fills one place on a card."""

    key: int | None
    label: str = ""


class _Supply(NamedTuple):
    """Two faces for each pair of neighbours, and faces that match nothing."""

    matches: dict[Join, tuple[_Face, _Face]]
    decoys: Iterable[_Face]


def generate(rows: int | None = None, cols: int | None = None, **options: Any) -> Deck:
    """Return a shuffled deck whose layout is unique up to symmetry.

    The options are those of `NewOptions`.
    """
    wanted = NewOptions.build(with_size(rows, cols, options))
    random, frame = Random(choose_seed(wanted.seed)), wanted.frame
    pictures: tuple[Picture, ...] = ()
    if wanted.pairs:
        supply = _supply_of_pairs(wanted.pairs, wanted, random)
    elif wanted.pictures is None:
        supply = _supply_of_keys(_winged_keys(wanted, random), frame)
    else:
        pictures = _choose_pictures(wanted.pictures, frame, random)
        keys = random.sample(range(len(pictures)), len(pictures))
        supply = _supply_of_keys(keys, frame)
    cards = _shuffled(_deal(supply, wanted, random), frame, random)
    deck = Deck(cards, frame, wanted.message, pictures)
    result = solve(deck)
    if not result.unique or result.faults:
        raise RuntimeError(f"a new deck failed its check: {result.summary}")
    log.info("verified: %d layouts", result.solutions)
    return deck


def _deal(supply: _Supply, wanted: NewOptions, random: Random) -> list[Card]:
    """Return the cards in solved order."""
    cells = range(math.prod(wanted.frame))
    hands: list[list[_Face]] = [[] for _cell in cells]
    for neighbours, match in supply.matches.items():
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
    while True:
        random.shuffle(cards)
        solved = all(cards[a].shared(cards[b]) for a, b in frame_joins(*frame))
        alike = all(a.shared(b) for a, b in itertools.combinations(cards, 2))
        if alike or not solved:
            return tuple(cards)


def _supply_of_keys(keys: list[int], frame: Frame) -> _Supply:
    faces = map(_Face, keys)
    shared = zip(frame_joins(*frame), faces, strict=False)
    return _Supply({join: (face, face) for join, face in shared}, faces)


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


def _supply_of_pairs(source: Source, wanted: NewOptions, random: Random) -> _Supply:
    """Choose pairs, with as few repeated answers as the file allows."""
    rows, cols = wanted.frame
    needed = join_count(rows, cols)
    groups = families(read_pairs(source, needed))
    random.shuffle(groups)  # A family's place is its key, which must tell nothing.
    if (count := sum(map(len, groups))) < needed:
        cause = _(
            "a {rows}x{cols} deck needs {needed} different pairs, not {count}",
            rows=rows,
            cols=cols,
            needed=needed,
            count=count,
        )
        raise OptionError("pairs", cause)
    # One pair of each family, then a second one of each, and so on.
    order = random.sample(range(len(groups)), len(groups))
    turns = sorted(
        (turn, rank)
        for rank, key in enumerate(order)
        for turn in range(len(groups[key]))
    )
    counts = Counter(order[rank] for _turn, rank in turns[:needed])
    keys, uses = zip(*counts.most_common(), strict=True)
    places = place_keys(uses, wanted.frame, random)
    if places is None:
        cause = _(
            "only {count} answers differ, and no deal with one solution was found:"
            " use a smaller size, or add answers ({needed} are always enough)",
            count=len(groups),
            needed=needed,
        )
        raise OptionError("pairs", cause)
    matches = {
        join: (_Face(key, pair.question), _Face(key, pair.answer))
        for key, joins in zip(keys, places, strict=True)
        for join, pair in zip(
            joins, random.sample(groups[key], len(joins)), strict=True
        )
    }
    decoys = (
        _Face(key, random.choice(random.choice(groups[key])))
        for key in order[len(keys) :]
    )
    return _Supply(matches, () if wanted.difficulty == "easy" else decoys)
