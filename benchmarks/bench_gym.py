"""Environments stepped from Python with random actions, beside Jumanji."""

import time
from collections.abc import Callable

import gymnasium
import numpy as np
from harness import main, report

COUNT = 1024
STEPS = 2000
"""Several episodes of each environment, so that resets weigh what they do in use."""
MAZE_LIMIT, SLIDE_LIMIT = 100, 500
"""Jumanji's step limits."""


def rate(run: Callable[[], object], steps: int, repeats: int = 3) -> float:
    """Return the best steps a second of CPU time, which counts all threads."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        run()
        times.append(time.process_time() - start)
    return COUNT * steps / min(times)


def our_rate(name: str, steps: int = STEPS, **options: object) -> float:
    """Return the steps a second, leaving out those that only reset an episode."""
    envs = gymnasium.make_vec(f"damier.gym:damier/{name}-v0", COUNT, **options)
    chance = np.random.default_rng(1)
    actions = chance.integers(envs.single_action_space.n, size=(steps, COUNT))
    envs.reset(seed=1)
    ends = 0
    for batch in actions:
        _seen, _rewards, won, truncated, _info = envs.step(batch)
        ends += np.count_nonzero(won | truncated)
    if ends < COUNT:
        raise AssertionError(f"{name}: the run is too short to include resets")

    def run() -> None:
        for batch in actions:
            envs.step(batch)

    return rate(run, steps) * (1 - ends / actions.size)


def jumanji_rates(name: str) -> tuple[float, float]:
    """Return its steps a second, with resets and without.

    The whole batch is reset at once, at the step limit. That spares it the episodes
    that end sooner, and its autoreset wrappers, which are far slower on a CPU.
    """
    import jax
    import jumanji

    env = jumanji.make(name)
    reset, step = jax.jit(jax.vmap(env.reset)), jax.jit(jax.vmap(env.step))
    keys = jax.random.split(jax.random.PRNGKey(1), COUNT)
    drawn = np.random.default_rng(1).integers(4, size=(env.time_limit, COUNT))
    actions = [jax.numpy.asarray(batch, "int32") for batch in drawn]

    def play(state: object) -> None:
        for batch in actions:
            state, seen = step(state, batch)
        jax.block_until_ready((state, seen))

    first, _seen = reset(keys)
    play(first)
    with_resets = rate(lambda: play(reset(keys)[0]), len(actions))
    return with_resets, rate(lambda: play(first), len(actions))


def compare(work: str, ours: float, peer: str) -> None:
    """Report a rate over Jumanji's."""
    theirs, no_resets = jumanji_rates(peer)
    detail = (
        f"{ours / 1e6:.1f} M steps/s; Jumanji {theirs / 1e6:.1f} M,"
        f" or {no_resets / 1e6:.1f} M with no resets"
    )
    report(work, ours / theirs, "× Jumanji", at_least=4, detail=detail)


def mazes() -> None:
    """Jumanji's maze is 10x10 blocks, walls included; ours is 10x10 cells."""
    ours = our_rate("Maze", size=10, max_steps=MAZE_LIMIT)
    compare("1,024 mazes of 10x10, resets included", ours, "Maze-v0")


def sliding() -> None:
    """Both shuffle with 200 random moves."""
    ours = our_rate("Slide", size=5, scramble=200, max_steps=SLIDE_LIMIT)
    work = "1,024 sliding boards of 5x5, resets included"
    compare(work, ours, "SlidingTilePuzzle-v0")


def variants() -> None:
    """Time the other options."""
    maze = {"size": 10, "max_steps": MAZE_LIMIT}
    for work, name, options in (
        ("The mazes, shaped", "Maze", {**maze, "shaping": 0.1}),
        ("The mazes, as planes", "Maze", {**maze, "planes": True}),
        ("The mazes, in a 5x5 view", "Maze", {**maze, "view": 2}),
        ("The mazes, from the test split", "Maze", {**maze, "split": "test"}),
        ("Mazes of 50x50", "Maze", {"size": 50, "max_steps": 400}),
        ("Pipes of 7x7", "Pipes", {}),
    ):
        report(work, our_rate(name, 500, **options) / 1e6, "M steps/s")


if __name__ == "__main__":
    main(mazes, sliding, variants)
