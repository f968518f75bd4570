import pytest
from mine_pipe_patterns import is_hard, main

from damier.pipes.generate.hard_patterns import PATTERNS


@pytest.mark.parametrize(("rules", "grade"), PATTERNS)
def test_each_pattern_needs_its_grade(rules, grade):
    texts = PATTERNS[rules, grade].split()
    assert [text for text in texts if not is_hard(text, rules, grade)] == []


@pytest.mark.parametrize(
    ("text", "grade"),
    [
        ("C6/93", "medium"),  # It is easy,
        ("44/11", "medium"),  # has two solutions,
        ("044/493/1C2", "hard"),  # or is only medium.
    ],
)
def test_other_patterns_are_not_hard(text, grade):
    assert not is_hard(text, "loop", grade)


def test_mining_finds_a_listed_pattern_first(monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["mine", "net", "hard", "3x20000"])
    main()
    commonest, _count, is_still_hard = capsys.readouterr().out.split()[:3]
    assert commonest in PATTERNS["net", "hard"].split() and is_still_hard == "True"
