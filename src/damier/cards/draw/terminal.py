"""A deck in the terminal, where keys are numbers."""

from collections.abc import Iterator

from damier.cards.draw.grid import unsolved_rows
from damier.cards.model import Card, Deck
from damier.cards.solve import Result
from damier.core.arguments import check_type

_MAX_WORD_LENGTH = 16


def to_terminal(deck: Deck, result: Result | None) -> str:
    """Return the cards as boxes, numbered from 1; solved ones show their backs."""
    check_type(deck, Deck)
    solution = result.layout if result else None
    words = [_words(card) for card in deck.cards]
    width = max(len(str(len(words))), *(len(word) for four in words for word in four))

    def box(index: int) -> Iterator[str]:
        inside = 2 * width + 4
        behind = deck.cards[index].back if solution else ""
        yield f"╭{f'#{index + 1}':─<{inside}}╮"
        for left, right in (words[index][:2], words[index][2:]):
            yield f"│ {left:>{width}}  {right:>{width}} │"
        yield f"╰{f' {behind} ' if behind else '':─^{inside}}╯"

    return "\n".join(
        " ".join(line)
        for row in solution or unsolved_rows(deck)
        for line in zip(*map(box, row), strict=True)
    )


def _words(card: Card) -> list[str]:
    words = card.labels or ["" if key is None else str(key) for key in card.keys]
    return [
        word if len(word) <= _MAX_WORD_LENGTH else word[: _MAX_WORD_LENGTH - 1] + "…"
        for word in words
    ]
