from pathlib import Path
from random import Random

import pytest
from cards.decks import brute_count, neighbours, regular_hands, shuffled

from damier import DamierError, cards
from damier.core.progress import listening

EXAMPLE = Path(__file__).parents[2] / "examples" / "deck-8x8.txt"


def test_the_published_deck_has_eight_layouts():
    deck, _ = shuffled([card.keys for card in cards.load(EXAMPLE).cards])
    result = cards.solve(deck)
    assert (result.frame, result.solutions, result.unique) == ((8, 8), 8, True)
    assert cards.is_solution(deck, result.layout)


@pytest.mark.parametrize("frame", [(1, 6), (2, 2), (2, 3), (3, 2), (2, 4), (3, 3)])
def test_counts_agree_with_brute_force(frame):
    random, verdicts = Random(1), set()
    for _ in range(120):
        hands = regular_hands(*frame)
        for _ in range(random.randrange(3 * len(hands))):
            key = random.choice(random.choice(hands))
            random.choice(hands)[random.choice([0, 2, 3, 3, 3, 3])] = key
        deck, _ = shuffled(hands, frame, random.random())
        result = cards.solve(deck, count=10**6)
        assert result.solutions == brute_count(hands, *frame)
        assert bool(result.layout) == (result.status == "solved")
        if result.layout:
            assert (len(result.layout), len(result.layout[0])) == frame
            assert cards.is_solution(deck, result.layout)
        verdicts.add(result.status)
    assert verdicts == {"solved", "unsolvable"}


@pytest.mark.parametrize("frame", [(1, 7), (1, 12), (2, 6), (3, 4), (2, 50), (30, 40)])
def test_the_frame_is_found(frame):
    result = cards.solve(shuffled(regular_hands(*frame))[0])
    assert (result.frame, result.unique, result.faults) == (frame, True, ())


def test_a_grid_also_forms_strips():
    hands = regular_hands(3, 4)
    deck, _ = shuffled(hands)
    every = cards.solve(deck, size="1x12", count=1000)
    assert every.solutions == brute_count(hands, 1, 12)
    assert every.exhaustive
    assert not every.unique
    capped = cards.solve(deck, size="1x12")
    assert (capped.solutions, capped.exhaustive) == (100, False)
    with pytest.raises(DamierError, match="12 cards do not make a 3x3"):
        cards.solve(deck, size="3x3")


def test_cards_that_can_be_swapped_are_named():
    hands = regular_hands(3, 4)
    # Two opposite corners each match the other's neighbours too.
    hands[0][2:] = hands[7][3], hands[10][3]
    hands[11][2:] = hands[1][3], hands[4][3]
    deck, index = shuffled(hands, (3, 4))
    result = cards.solve(deck)
    assert (result.solutions, result.unique) == (8, False)
    assert set(result.at_fault) == {index[0], index[11]}


@pytest.mark.parametrize("frame", [(3, 4), (8, 8)])
def test_a_mistyped_key_is_found_wherever_it_is(frame):
    for a, b in neighbours(*frame):
        hands = regular_hands(*frame)
        (key,) = set(hands[a]) & set(hands[b])
        hands[a][hands[a].index(key)] = 999
        deck, index = shuffled(hands, seed=a)
        result = cards.solve(deck)
        assert (result.status, result.frame) == ("unsolvable", frame)
        assert len(result.at_fault) == 2
        if frame == (8, 8):  # In a small grid, another mistake can look the same.
            assert set(result.at_fault) == {index[a], index[b]}


@pytest.mark.parametrize(
    ("spoil", "culprits", "cause"),
    [
        (lambda hands: hands.__setitem__(14, [900, 901, 902, 903]), {14}, "likely"),
        (lambda hands: hands.append(hands[14]), {14, 36}, "the same keys"),
        (lambda hands: hands[0].__setitem__(3, hands[1][3]), {0, 1}, "several keys"),
        (lambda hands: hands.pop(), {29, 34}, "missing"),
    ],
)
def test_other_mistakes(spoil, culprits, cause):
    hands = regular_hands(6, 6)
    spoil(hands)
    deck, index = shuffled(hands)
    result = cards.solve(deck)
    assert (result.status, result.frame) == ("unsolvable", (6, 6))
    assert set(result.at_fault) == {index[hand] for hand in culprits}
    assert cause in str(result.faults[0].cause)


def test_a_key_twice_on_a_card_is_reported_though_the_deck_solves():
    hands = regular_hands(2, 2)
    hands[1][3] = hands[1][2]
    deck, index = shuffled(hands)
    result = cards.solve(deck)
    assert (result.status, result.at_fault) == ("solved", [index[1]])


def test_a_deck_made_from_too_few_keys_is_solved_in_little_work():
    random, joins = Random(0), neighbours(8, 8)
    hands = regular_hands(8, 8)
    for key in sorted({key for hand in hands for key in hand}):
        near = {
            card
            for join in joins
            for card in join
            if any(key in hands[at] for at in join)
        }
        unused = set(range(1000, 1140)).difference(*(hands[card] for card in near))
        new = random.choice(sorted(unused))
        hands = [[new if each == key else each for each in hand] for hand in hands]
    deck, _ = shuffled(hands, (8, 8))
    pulses = []
    with listening(pulses.append):
        result = cards.solve(deck, count=1)
    assert cards.is_solution(deck, result.layout)
    assert len(pulses) < 500


def test_the_time_limit_is_never_a_verdict():
    random = Random(3)
    deck, _ = shuffled([random.sample(range(130), 4) for _ in range(64)])
    result = cards.solve(deck, time_limit=0)
    assert (result.status, result.layout, result.exhaustive) == ("gave-up", None, False)


def test_work_is_linear_in_the_cards():
    def pulses(side):
        calls = []
        with listening(calls.append):
            assert cards.solve(shuffled(regular_hands(side, side))[0]).solutions == 8
        return len(calls)

    assert pulses(100) <= 4 * pulses(50)


def test_a_key_on_thousands_of_cards_is_refused():
    deck, _ = shuffled([[0, at + 1, None, None] for at in range(3000)])
    with pytest.raises(DamierError, match="matches between cards"):
        cards.solve(deck)
