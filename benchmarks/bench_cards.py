"""Matching cards: printing a deck, and solving large ones."""

import itertools
import tempfile
from pathlib import Path
from random import Random

from harness import best_time, command_cost, main, numpy_start, report

from damier import cards
from damier.cards.model import PLACES, in_rows, joins

MESSAGE = "La clé du coffre est cachée sous le troisième pot de fleurs. " * 3


def printing() -> None:
    """Time the whole command that prints a deck with backs."""
    with tempfile.TemporaryDirectory() as folder:
        pdf = Path(folder, "deck.pdf")
        for side, most_starts, most_megabytes in ((8, 20, 1), (13, None, None)):
            size, message = f"{side}x{side}", MESSAGE[: side * side]
            cost = command_cost(
                "cards", "new", "--size", size, "--message", message, "-o", pdf
            )
            report(
                f"Cards: {size} deck with backs, whole command",
                cost.seconds / numpy_start(),
                "× `import numpy`",
                at_most=most_starts,
                detail=f"{cost.seconds:.2f} s, peak {cost.peak_bytes / 1e6:.0f} MB",
            )
            megabytes = pdf.stat().st_size / 1e6
            report(f"Cards: that {size} PDF", megabytes, "MB", at_most=most_megabytes)


def pictures() -> None:
    """Time the whole command that writes the pages of a large deck as PNG."""
    with tempfile.TemporaryDirectory() as folder:
        words = "cards", "new", "--size", "13x13", "--seed", 1, "-o"
        png, pdf = (command_cost(*words, Path(folder, n)) for n in ("a.png", "a.pdf"))
        pages = len(list(Path(folder).glob("*.png")))
    report(
        "Cards: 13x13 deck as PNG, whole command",
        png.seconds,
        "s",
        at_most=1,
        detail=f"{pages} pages, peak {png.peak_bytes / 1e6:.0f} MB;"
        f" {pdf.seconds:.2f} s as PDF",
    )


def solving() -> None:
    """Compare the time a card, reading included, as shuffled text decks grow."""
    with tempfile.TemporaryDirectory() as folder:
        paths = {side: Path(folder, f"{side}.txt") for side in (32, 100, 316)}
        each = {}
        for side, path in paths.items():
            path.write_text(text_deck(side))
            each[side] = best_time(lambda path=path: solve_file(path)) / side**2
        for small, large in itertools.pairwise(each):
            report(
                f"Cards: time a card, solving {large}x{large} against {small}x{small}",
                each[large] / each[small],
                "×",
                at_most=2 if large == 100 else None,
                detail=f"{each[large] * 1e6:.1f} µs against {each[small] * 1e6:.1f} µs;"
                " 1 is linear, 10 quadratic",
            )
        cost = command_cost("cards", "solve", paths[100], "--json")
        report(
            "Cards: solving 100x100, whole command",
            cost.seconds,
            "s",
            detail=f"peak {cost.peak_bytes / 1e6:.0f} MB",
        )


def solve_file(path: Path) -> None:
    """Solve a square deck, and check the answer."""
    if cards.solve(cards.load(path)).solutions != 8:
        raise RuntimeError(f"{path} should have 8 layouts")


def text_deck(side: int) -> str:
    """Return a regular square deck, with cards, places and key numbers shuffled."""
    random, count = Random(side), side * side
    keys = iter(random.sample(range(PLACES * count), PLACES * count))
    hands: list[list[int]] = [[] for _ in range(count)]
    for (a, b), key in zip(joins(in_rows(range(count), side)), keys, strict=False):
        hands[a].append(key)
        hands[b].append(key)
    for hand in hands:
        hand += itertools.islice(keys, PLACES - len(hand))
        random.shuffle(hand)
    random.shuffle(hands)
    return "".join(" ".join(map(str, hand)) + "\n" for hand in hands)


if __name__ == "__main__":
    main(printing, pictures, solving)
