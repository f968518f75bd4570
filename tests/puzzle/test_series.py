import pytest

from damier.kinds import KINDS


@pytest.mark.parametrize("name", KINDS)
def test_a_file_holds_different_puzzles_and_begins_with_that_of_the_seed(damier, name):
    for seed in (1, 2):
        words = "--size", "3x4", "--seed", seed, "--count", 4, "-o", f"{seed}.json"
        assert damier(name, "new", *words).status == 0
    one, two = (KINDS[name].load_all(f"{seed}.json") for seed in (1, 2))
    assert len({*one}) == 4
    assert len({*one} & {*two}) <= (name == "maze")
    assert one[0] == KINDS[name].generate(size="3x4", seed=1)


def test_more_puzzles_than_there_are_is_refused(damier):
    run = damier("slide", "new", "--size", "2x2", "--count", 13)
    assert run.status == 2 and "different puzzles" in run.err


def test_an_animation_shows_one(damier):
    assert damier("maze", "new", "--count", 2, "-o", "x.gif").status == 2
