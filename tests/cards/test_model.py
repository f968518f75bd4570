import pickle

import pytest
from cards.decks import regular_hands

from damier import DamierError, cards
from damier.cards.model import in_rows, symmetries

DECK = cards.Deck(tuple(cards.Card(tuple(h)) for h in regular_hands(2, 3)), (2, 3))


def test_every_symmetry_is_a_solution():
    layouts = set(symmetries(in_rows(range(6), 3)))
    assert len(layouts) == 8
    assert all(cards.is_solution(DECK, layout) for layout in layouts)


@pytest.mark.parametrize(
    "layout",
    [
        [[1, 0, 2], [3, 4, 5]],
        [[0, 1, 2], [3, 4, None]],
        [[0, 1, 0], [3, 4, 3]],
        [[0, 1, 2, 5, 4, 3]],
        [[None] * 3] * 2,
        [],
    ],
)
def test_other_layouts_are_not(layout):
    assert not cards.is_solution(DECK, layout)


def test_a_deck_is_a_value():
    assert pickle.loads(pickle.dumps(DECK)) == DECK
    assert DECK._repr_svg_().startswith("<svg")


def test_the_cards_must_fill_the_frame():
    with pytest.raises(DamierError, match="6 cards do not make a 2x2"):
        cards.Deck(DECK.cards, (2, 2))
