import pytest
from mine_pipe_patterns import find_knots, is_knot

from damier.pipes.generate.hard_patterns import KNOTS


@pytest.mark.parametrize(("rules", "grade"), KNOTS)
def test_each_knot_needs_its_grade(rules, grade):
    texts = KNOTS[rules, grade].split()
    assert [text for text in texts if not is_knot(text, rules, grade)] == []


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("C6/93", "medium"),  # It is easy,
        ("44/11", "medium"),  # has two solutions,
        ("044/493/1C2", "hard"),  # or is only medium.
    ],
)
def test_other_patterns_are_not_knots(text, grade):
    assert not is_knot(text, "loop", grade)


def test_mining_finds_a_listed_knot_first():
    ((commonest, _count),) = find_knots("net", "hard", (3, 20_000), 20).most_common(1)
    assert commonest in KNOTS["net", "hard"].split()
