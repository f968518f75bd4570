"""Seeds and splits."""

import gymnasium
import pytest

from damier import dataset, maze, pipes, slide
from damier.core.errors import OptionError

KINDS = {"maze": maze, "slide": slide, "pipes": pipes}
SHARES = "train=0.5,valid=0.2,test=0.3"


def dealt(kind, count, seed, **options):
    name = f"damier.gym:damier/{kind.title()}-v0"
    envs = gymnasium.make_vec(name, count, **options)
    envs.reset(seed=seed)
    return list(map(KINDS[kind].fingerprint, envs.puzzles()))


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("maze", {"size": "3x4"}),
        ("slide", {"size": "2x3"}),
        ("slide", {"size": 3, "moves": 6}),
        ("pipes", {"size": "3x3", "rules": "net"}),
    ],
    ids=str,
)
def test_splits_are_those_of_a_dataset(kind, options, tmp_path):
    made = dataset.make(
        kind, tmp_path / "set", count=20, split=SHARES, seed=1, jobs=1, **options
    )
    names = list(made.counts)
    played = {
        name: set(dealt(kind, 60, 2, split=name, shares=SHARES, **options))
        for name in names
    }
    assert sum(map(len, played.values())) == len(set.union(*played.values()))
    for name in names:
        saved = set(map(KINDS[kind].fingerprint, made.puzzles(name)))
        assert [other for other in names if saved & played[other]] == [name]


@pytest.mark.parametrize("kind", KINDS)
def test_neighbouring_seeds_share_no_puzzle(kind):
    first, second = (dealt(kind, 100, seed, size=6) for seed in (1, 2))
    assert len({*first, *second}) == 200


@pytest.mark.parametrize("kind", KINDS)
def test_a_seed_gives_one_series_however_it_is_taken(kind):
    options = {"size": 4, "split": "train"}
    env = gymnasium.make(f"damier.gym:damier/{kind.title()}-v0", **options).unwrapped
    env.reset(seed=99)
    one_by_one = []
    for seed in [7, *[None] * 19]:
        env.reset(seed=seed)
        one_by_one.append(KINDS[kind].fingerprint(env.puzzle()))
    assert one_by_one == dealt(kind, 20, 7, **options)


def test_a_split_with_no_puzzle_is_an_error():
    with pytest.raises(OptionError, match="no puzzle to play"):
        for split in ("train", "test"):  # The only maze is in one of them.
            dealt("maze", 1, 1, size="1x5", split=split)
