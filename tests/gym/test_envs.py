"""The environments, as Gymnasium sees them."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from damier.core.errors import DamierError

pytestmark = pytest.mark.filterwarnings("error")

SMALL = {
    "Maze": {"size": "3x4", "braid": 0.5},
    "Slide": {"size": "2x3", "scramble": 3},
    "Pipes": {"size": "2x2", "rules": "net"},
}


def make(name, **options):
    return gymnasium.make(f"damier.gym:damier/{name}-v0", **options).unwrapped


def make_vec(name, count, **options):
    return gymnasium.make_vec(f"damier.gym:damier/{name}-v0", count, **options)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("Maze", {}),
        ("Maze", {"shape": "hex", "size": 5, "view": 2, "planes": True}),
        ("Maze", {"shape": "circle", "size": 3, "shaping": 0.1, "split": "test"}),
        ("Maze", {"size": 6, "theme": "mouse", "render_mode": "rgb_array"}),
        ("Maze", {"size": "1x2"}),
        ("Slide", {}),
        ("Slide", {"size": "2x3", "scramble": 1, "planes": True}),
        ("Pipes", {}),
        ("Pipes", {"size": 4, "rules": "net", "barriers": 0.4, "planes": True}),
    ],
    ids=str,
)
def test_check_env_passes_with_no_warning(name, options):
    check_env(make(name, **options))


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("name", SMALL)
def test_autoreset_is_that_of_gymnasium(name, mode):
    options = {**SMALL[name], "max_steps": 6, "shaping": 0.1}
    ours = make_vec(name, 1, autoreset_mode=mode, **options)
    sync = {"vectorization_mode": "sync", "vector_kwargs": {"autoreset_mode": mode}}
    theirs = make_vec(name, 1, **sync, **options)
    assert type(ours).__name__ == "PuzzleVectorEnv"
    assert ours.observation_space == theirs.observation_space
    assert data_equivalence(ours.reset(seed=3), theirs.reset(seed=3), exact=True)
    ours.action_space.seed(1)
    wins = timeouts = 0
    for step in range(80):
        actions = ours.expert_actions() if step < 30 else ours.action_space.sample()
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        won, truncated = result[2:4]
        wins, timeouts = wins + won.sum(), timeouts + truncated.sum()
        if mode is AutoresetMode.DISABLED and (ended := won | truncated).any():
            pair = [env.reset(options={"reset_mask": ended}) for env in (ours, theirs)]
            assert data_equivalence(*pair, exact=True)
    assert wins and timeouts


def test_an_ended_episode_restarts_alone():
    envs = make_vec("Maze", 16, size=4, autoreset_mode="SameStep")
    before, _info = envs.reset(seed=1)
    ended = np.zeros(16, bool)
    while not ended.any():
        seen, _rewards, ended, _truncated, info = envs.step(envs.expert_actions())
    assert not ended.all()
    assert ((seen & 15 == before & 15).all(axis=(1, 2)) == ~ended).all()
    assert (info["_final_obs"] == ended).all()
    for last, first in zip(info["final_obs"][ended], before[ended], strict=True):
        assert (last & 15 == first & 15).all() and last[-1, -1] >= 64 + 128
    again, info = envs.reset(options={"reset_mask": ~ended})
    assert ((again == seen).all(axis=(1, 2)) == ended).all()


def test_wrappers_count_whole_episodes():
    envs = RecordEpisodeStatistics(make_vec("Slide", 8, size=3, moves=4))
    envs.reset(seed=1)
    for _episode in range(2):
        for _step in range(4):
            *_rest, info = envs.step(envs.unwrapped.expert_actions())
        assert info["episode"]["l"].tolist() == [4] * 8
        assert info["episode"]["r"].tolist() == [1] * 8
        envs.step(np.zeros(8, int))


@pytest.mark.parametrize("name", SMALL)
def test_returned_arrays_are_fresh(name):
    envs = make_vec(name, 4, **SMALL[name])
    twin = make_vec(name, 4, **SMALL[name])
    envs.reset(seed=1), twin.reset(seed=1)
    kept = []
    for _step in range(12):
        actions = envs.expert_actions()
        *spoiled, info = twin.step(actions)
        kept.append((envs.step(actions), copy.deepcopy((*spoiled, info))))
        for array in (*spoiled, *info.values()):
            array.fill(0)
    assert all(data_equivalence(*pair, exact=True) for pair in kept)


@pytest.mark.parametrize("name", SMALL)
def test_a_copy_plays_on_by_itself(name):
    env = make(name, **SMALL[name])
    env.reset(seed=2)
    copies = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
    played = env.step(env.expert_action()), env.reset()
    for other in copies:
        replayed = other.step(other.expert_action()), other.reset()
        assert data_equivalence(played, replayed, exact=True)


def test_the_step_limit_truncates():
    for envs in (
        make_vec("Maze", 2, size=9, max_steps=3),
        make_vec("Maze", 2, size=9, max_episode_steps=3),
    ):
        envs.reset()
        flags = [envs.step([0, 0])[3].all() for _step in range(8)]
        assert flags == [False, False, True, False] * 2


@pytest.mark.parametrize("name", SMALL)
def test_frames_show_the_state(name):
    env = make(name, render_mode="rgb_array", **SMALL[name])
    env.reset(seed=1)
    first = env.render()
    assert np.array_equal(first, env.render())
    env.step(env.expert_action())
    assert env.render().shape == first.shape
    assert not np.array_equal(first, env.render())


def test_frames_keep_one_size():
    envs = make_vec("Maze", 6, size=4, ends="random", render_mode="rgb_array")
    envs.reset(seed=1)
    assert len({frame.shape for frame in envs.render()}) == 1


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("Maze", {"size": 1}, "starts at its exit"),
        ("Maze", {"shape": "circle", "view": 1}, "needs rows"),
        ("Maze", {"shape": "hex", "weave": 0.5}, "bridges need square"),
        ("Maze", {"theme": "mouse"}, "nothing without render_mode"),
        ("Maze", {"seed": 1}, "give the seed to reset"),
        ("Maze", {"shapping": 1}, "no such option.*size.*shaping"),
        ("Maze", {"split": "valid"}, "one of test, train"),
        ("Maze", {"shares": "a=0.5,b=0.5"}, "nothing without split"),
        ("Maze", {"gamma": 0.9}, "nothing without shaping"),
        ("Maze", {"autoreset_mode": "never"}, "one of nextstep"),
        ("Maze", {"message": "hello"}, "no message"),
        ("Slide", {"message": "hello"}, "no message"),
        ("Slide", {"view": 1}, "only a maze"),
        ("Slide", {"size": 2, "scramble": 12}, "every 12 moves"),
        ("Slide", {"size": 100, "planes": True}, "observed values"),
        ("Pipes", {"size": 3000}, "limit is 250"),
        ("Pipes", {"max_steps": 0}, "whole number"),
    ],
    ids=str,
)
def test_bad_options_are_refused(name, options, words):
    with pytest.raises(DamierError, match=words):
        make_vec(name, 2, **options)


@pytest.mark.parametrize("actions", [[0, 4], [-1, 0], [0], [0.0, 1.0], [[0, 1]], None])
def test_bad_actions_are_refused(actions):
    envs = make_vec("Maze", 2, size=3)
    envs.reset()
    with pytest.raises(DamierError, match="from 0 to 3"):
        envs.step(actions)


def test_no_step_is_taken_outside_an_episode():
    env = make("Maze", size=5, max_steps=1)
    for call in (lambda: env.step(0), env.expert_action, env.action_masks):
        with pytest.raises(ResetNeeded):
            call()
    env.reset()
    env.step(0)
    with pytest.raises(ResetNeeded):
        env.step(0)
