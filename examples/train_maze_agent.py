"""Train a small agent on mazes, and test it on mazes that it has never seen.

It takes about a minute on one core, after `pip install ".[gym]" sb3-contrib`.
"""

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

MAZE = "damier.gym:damier/Maze-v0"
OPTIONS = {"size": "5x5", "view": 2, "planes": True, "max_steps": 25}
STEPS, TEST_MAZES = 200_000, 2000


def solved_share(choose) -> float:
    """Return the share of test mazes that a policy gets out of, within the limit."""
    envs = gymnasium.make_vec(MAZE, TEST_MAZES, split="test", **OPTIONS)
    seen, info = envs.reset(seed=0)
    solved = False
    for _ in range(envs.max_steps):
        seen, _, won, _, info = envs.step(choose(seen, info["action_mask"]))
        solved |= won
    return solved.mean()


def main() -> None:
    """Print the agent's success before and after it learns."""
    torch.set_num_threads(1)
    training = {"split": "train", "shaping": 1, **OPTIONS}
    envs = make_vec_env(lambda: gymnasium.make(MAZE, **training), n_envs=32)
    agent = MaskablePPO(
        "MlpPolicy",
        envs,
        n_steps=64,
        batch_size=512,
        n_epochs=4,
        learning_rate=2e-3,
        gamma=0.5,  # Shaping rewards each move at once, so a short horizon will do.
        seed=1,
    )

    def choose(seen, masks):
        return agent.predict(seen, action_masks=masks)[0]

    print(f"Before training: {solved_share(choose):.1%} of the test mazes solved")
    agent.learn(STEPS)
    print(f"After {STEPS:,} steps: {solved_share(choose):.1%}")


if __name__ == "__main__":
    main()
