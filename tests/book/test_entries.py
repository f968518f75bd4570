import re

import pytest

from damier import OptionError, book
from damier.book import SectionOptions


@pytest.mark.parametrize(("kind", "size"), [("maze", 8), ("pipes", 6), ("slide", 3)])
def test_puzzles_differ_and_rise_in_difficulty(kind, size):
    recipe = book.plan(kind, size=size, count=9, difficulty="easy..hard", seed=1)
    (entries,) = book.make(recipe).chapters
    assert [entry.stars for entry in entries] == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    scores = [entry.stats.score for entry in entries]
    assert scores == sorted(scores)
    fingerprint = recipe.sections[0].package.fingerprint
    assert len({fingerprint(entry.puzzle) for entry in entries}) == 9


def test_two_puzzles_take_the_ends_of_a_range():
    assert SectionOptions(2, "easy..hard").grades() == ["easy", "hard"]


# A 2x2 maze is one shape turned four ways; a 2x2 board has 11 unsolved states.
@pytest.mark.parametrize(("kind", "all_there_are"), [("maze", 1), ("slide", 11)])
def test_a_size_with_too_few_puzzles_is_an_error(kind, all_there_are):
    full = book.make(book.plan(kind, size=2, count=all_there_are, seed=1))
    assert len(full.chapters[0]) == all_there_are
    with pytest.raises(OptionError, match=f"only {all_there_are} different"):
        book.make(book.plan(kind, size=2, count=all_there_are + 1, seed=1))


@pytest.mark.parametrize(("kind", "size"), [("maze", 5000), ("pipes", 40)])
def test_too_fine_a_puzzle_names_the_largest_size(kind, size):
    options = {"count": 1, "per_page": 4, "paper": "a5", "seed": 1}
    with pytest.raises(OptionError, match="largest size") as caught:
        book.make(book.plan(kind, size=size, **options))
    side = int(re.search(r"(\d+)$", str(caught.value))[1])
    assert book.pages(book.make(book.plan(kind, size=side, **options)), answers=True)
    with pytest.raises(OptionError, match=f"{side}x{side}$"):
        book.make(book.plan(kind, size=side + 1, **options))
