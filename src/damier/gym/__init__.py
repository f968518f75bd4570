"""Gymnasium environments. Importing this package registers them."""

import gymnasium

for _kind in ("maze", "slide", "pipes"):
    gymnasium.register(
        f"damier/{_kind.title()}-v0",
        entry_point="damier.gym.envs:PuzzleEnv",
        vector_entry_point="damier.gym.envs:PuzzleVectorEnv",
        kwargs={"kind": _kind},
    )
