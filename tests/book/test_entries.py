import re
from pathlib import Path

import pytest

from damier import InputError, OptionError, book
from damier.core.progress import listening
from damier.core.source import Source


@pytest.mark.parametrize(("kind", "size"), [("maze", 8), ("pipes", 6), ("slide", 3)])
def test_puzzles_differ_and_rise_in_difficulty(kind, size):
    recipe = book.plan(kind, size=size, count=9, difficulty="easy..hard", seed=1)
    (entries,) = book.make(recipe).chapters
    assert [entry.stars for entry in entries] == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    scores = [entry.stats.score for entry in entries]
    assert scores == sorted(scores)
    fingerprint = recipe.sections[0].grading.fingerprint
    assert len({fingerprint(entry.puzzle) for entry in entries}) == 9


def test_two_puzzles_take_the_ends_of_a_range():
    (section,) = book.plan("maze", count=2, difficulty="easy..hard").sections
    assert [each.grade for each in section.requests()] == ["easy", "hard"]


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


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("slide", {"size": 14, "count": 12}),  # Answers differ in length.
        ("maze", {"size": 200, "count": 76, "bound": True}),  # They widen the gutter.
    ],
)
def test_the_size_that_is_named_can_be_printed(kind, options):
    options |= {"paper": "a5", "seed": 1}
    with pytest.raises(OptionError, match="largest size") as caught:
        book.make(book.plan(kind, **options))
    named = options | {"size": str(caught.value).split()[-1]}
    assert book.files(book.make(book.plan(kind, **named)), Path("b.pdf"))


def test_a_later_section_that_cannot_be_made_is_refused_first():
    text = '[[section]]\nkind = "maze"\n[[section]]\nkind = "maze"\nsize = 2\n'
    recipe = book.load_recipe(Source("r", f'{text}difficulty = "hard"'.encode()))
    labels = set()
    with (
        listening(lambda task: labels.add(str(task.label))),
        pytest.raises(InputError, match='section 2, key "difficulty"'),
    ):
        book.make(recipe)
    assert "Making puzzles" not in labels
