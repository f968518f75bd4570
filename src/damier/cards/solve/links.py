"""Which cards may be neighbours."""

from collections import Counter, defaultdict

from damier.cards.model import Deck
from damier.core.language import _
from damier.core.limits import check_limit

MAX_LINKS = 4_000_000

Links = list[set[int]]
"""For each card, the cards with which it shares exactly one key."""


def find_links(deck: Deck) -> Links:
    """Return the graph of links, in time linear in the matches between cards."""
    holders: dict[int | None, list[int]] = defaultdict(list)
    for index, card in enumerate(deck.cards):
        for key in set(card.keys):
            holders[key].append(index)
    holders.pop(None, None)
    total = sum(len(cards) * (len(cards) - 1) for cards in holders.values()) // 2
    check_limit(total, MAX_LINKS, _("matches between cards"))
    links: Links = [set() for _card in deck.cards]
    clashes = set()
    for cards in holders.values():
        for at, first in enumerate(cards, 1):
            for second in cards[at:]:
                if second in links[first]:
                    clashes.add((first, second))
                links[first].add(second)
                links[second].add(first)
    for first, second in clashes:
        links[first].remove(second)
        links[second].remove(first)
    return links


def reuses_keys(deck: Deck) -> bool:
    """Say whether some key shows more than twice."""
    counts = Counter(key for card in deck.cards for key in card.keys)
    return any(count > 2 for key, count in counts.items() if key is not None)


def link_count(links: Links) -> int:
    """Return how many pairs of cards are linked."""
    return sum(map(len, links)) // 2
