import re

import pytest

from damier import book
from damier.core.errors import InputError, OptionError
from damier.core.levels import LEVEL, LEVELS
from damier.core.options import DIFFICULTY
from damier.core.values import Range, Size, Span
from damier.kinds import KINDS
from damier.picture.drawing import Group, Text

NAMES = ["maze", "slide", "pipes"]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        *((name, {}) for name in NAMES),
        *(("maze", {"shape": shape}) for shape in ("hex", "triangle", "circle")),
        ("maze", {"ends": "random", "weave": 0.5}),
        ("maze", {"ends": "farthest", "algorithm": "prim"}),
        ("maze", {"mask_icon": "heart"}),
        ("pipes", {"rules": "net", "barriers": 0.3}),
        ("pipes", {"rules": "net", "wrap": True}),
    ],
    ids=str,
)
def test_each_level_is_made_and_both_score_and_size_rise(name, options):
    kind = KINDS[name]
    puzzles = [kind.generate(level=level, seed=level, **options) for level in LEVELS]
    measures = [*map(kind.grading.stats, puzzles)]
    assert [each.level for each in measures] == [*LEVELS]
    for rising in ([each.score for each in measures], [*map(kind.size, puzzles)]):
        assert rising == sorted(rising)
        assert rising[0] < rising[4] < rising[9]


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("maze", {"size": 12}),
        ("maze", {"size": 7, "islands": True}),
        ("maze", {"size": 12, "braid": 1}),
        ("maze", {"mask_text": "LEO"}),
        ("slide", {"size": 2}),
        ("slide", {"size": 3}),
        ("pipes", {"size": 6}),
        ("pipes", {"size": "2x9", "rules": "net"}),
    ],
    ids=str,
)
def test_a_refusal_names_just_the_levels_that_can_be_made(name, options):
    kind = KINDS[name]
    with pytest.raises(OptionError, match=r"--level: .* allows? are") as refusal:
        kind.generate(level=10, **options)
    allowed = [*map(int, re.findall(r"\d+", str(refusal.value)))]
    for level in LEVELS:
        for seed in range(4):
            if level in allowed:
                made = kind.generate(level=level, seed=seed, **options)
                assert kind.grading.stats(made).level == level
            else:
                with pytest.raises(OptionError, match=str(refusal.value)):
                    kind.generate(level=level, seed=seed, **options)


@pytest.mark.parametrize("icon", ["spider", "worm", "sailboat", "anchor"])
def test_a_thin_outline_grows_until_it_reaches_its_level(icon):
    kind = KINDS["maze"]
    assert kind.grading.stats(kind.generate(level=3, mask_icon=icon)).level == 3


@pytest.mark.parametrize("name", NAMES)
def test_a_level_and_a_grade_are_refused_together(name):
    with pytest.raises(OptionError, match="--level: choose this or --difficulty"):
        KINDS[name].generate(level=3, difficulty="hard")


@pytest.mark.parametrize("name", ["maze", "pipes"])
def test_a_level_takes_a_page_s_proportions(name):
    kind = KINDS[name]
    for level in LEVELS[2:]:
        rows, cols = kind.grading.level_size(kind.new_options(level=level), 1.3)
        assert rows / cols == pytest.approx(1.3, abs=0.2)
        made = kind.generate(rows, cols, level=level, seed=1)
        assert kind.grading.stats(made).level == level


def words(made):
    def within(shapes):
        for shape in shapes:
            if isinstance(shape, Text):
                yield shape.text
            elif isinstance(shape, Group):
                yield from within(shape.shapes)

    return [word for page in book.pages(made, False) for word in within(page.shapes)]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("paper", ["a4", "8.5x11"])
def test_the_highest_level_prints_and_says_so(name, paper):
    options = {"level": 10, "count": 1, "paper": paper, "name_line": True, "seed": 1}
    assert "Level 10" in words(book.make(book.plan(name, **options)))


def test_a_page_can_leave_the_level_out():
    made = book.make(book.plan("maze", count=1, no_level=True))
    assert not any("Level" in word for word in words(made))


@pytest.mark.parametrize("name", NAMES)
def test_a_range_of_grades_grows_in_size_unless_one_is_given(name):
    def sizes(**options):
        plan = book.plan(name, count=6, difficulty="easy..hard", seed=1, **options)
        return [KINDS[name].size(each.puzzle) for each in book.make(plan).chapters[0]]

    grown = sizes()
    assert grown == sorted(grown)
    assert len(set(grown)) >= 4
    assert set(sizes(size="4x5")) == {(4, 5)}


def test_a_book_varies_its_gates_unless_told():
    def starts(**options):
        made = book.make(book.plan("maze", count=8, size=8, seed=1, **options))
        return {entry.puzzle.start_cell for entry in made.chapters[0]}

    assert len(starts()) > 4
    assert starts(ends="corners") == {0}


@pytest.mark.parametrize(
    ("of", "typed", "steps"),
    [
        (LEVEL, "2..5", [2, 3, 4, 5]),
        (LEVEL, " 2 - 3 ", [2, 3]),
        (LEVEL, 7, [7]),
        (DIFFICULTY, "Easy..HARD", ["easy", "medium", "hard"]),
        (Size(), "4..5x7", [(4, 4), (4, 5), (5, 6), (5, 7)]),
        (Size(), (4, 6), [(4, 6)]),
    ],
)
def test_a_range_lists_its_values_and_reads_back(of, typed, steps):
    values = Range(of)
    span = values.convert(typed)
    assert values.steps(span) == steps
    assert values.convert(values.spell(span)) == values.convert(span) == span


def test_a_range_is_spread_in_equal_shares_or_from_end_to_end():
    assert Range(LEVEL).spread(Span(1, 3), 6) == [1, 1, 2, 2, 3, 3]
    assert Range(LEVEL).spread(Span(1, 9), 3) == [1, 5, 9]


@pytest.mark.parametrize("typed", ["5..2", "0..3", "3..", "1..2..3", "-1"])
def test_a_faulty_range_is_refused(typed):
    with pytest.raises(InputError, match="expected"):
        Range(LEVEL).convert(typed)
