"""Decks for tests, built without the generator."""

import itertools
from random import Random

from damier.cards import Card, Deck


def regular_hands(rows, cols):
    """Return each card's keys, in solved order."""
    numbers = itertools.count()
    hands = [[] for _ in range(rows * cols)]
    for a, b in neighbours(rows, cols):
        key = next(numbers)
        hands[a].append(key)
        hands[b].append(key)
    return [hand + [next(numbers) for _ in range(4 - len(hand))] for hand in hands]


def neighbours(rows, cols):
    across = [(at, at + 1) for at in range(rows * cols) if (at + 1) % cols]
    return across + [(at, at + cols) for at in range((rows - 1) * cols)]


def shuffled(hands, frame=None, seed=0):
    """Return a deck, and where each hand went."""
    order = Random(seed).sample(range(len(hands)), len(hands))
    deck = Deck(tuple(Card(tuple(hands[at])) for at in order), frame)
    return deck, {hand: index for index, hand in enumerate(order)}


def brute_count(hands, rows, cols):
    """Count the layouts in which neighbours share exactly one key."""
    sets = [set(hand) - {None} for hand in hands]

    def extend(laid):
        at = len(laid)
        if at == len(sets):
            return 1
        beside = laid[-1:] * bool(at % cols) + laid[-cols:][:1] * (at >= cols)
        return sum(
            extend([*laid, card])
            for card in range(len(sets))
            if card not in laid and all(len(sets[card] & sets[b]) == 1 for b in beside)
        )

    return extend([])
