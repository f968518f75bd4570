"""Gymnasium's two interfaces over `Episodes`: one environment, and a vector of them."""

from collections.abc import Collection
from typing import Any

import numpy as np
from gymnasium import Env
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from damier.core.errors import OptionError, about_option
from damier.core.language import _
from damier.core.values import Choice, Integer
from damier.gym.episodes import Episodes, Rewards
from damier.gym.maze import MazeSimulator
from damier.gym.options import MAX_STEPS
from damier.gym.pipes import PipesSimulator
from damier.gym.simulator import Actions, Flags, Simulator
from damier.gym.slide import SlideSimulator

MAX_ENVS = 1 << 24

Info = dict[str, Any]
Observation = NDArray[Any]

_SIMULATORS: dict[str, type[Simulator]] = {
    each.kind.name: each for each in (MazeSimulator, SlideSimulator, PipesSimulator)
}
_METADATA: Info = {"render_modes": ["rgb_array"], "render_fps": 8}
_MODES = {mode.value.lower(): mode for mode in AutoresetMode}


class PuzzleEnv(Env[Observation, np.int64]):
    """One puzzle an episode. It takes `EnvOptions`, and the options of `new`."""

    metadata = _METADATA

    def __init__(self, kind: str, **options: Any) -> None:
        self._episodes = episodes = Episodes(_SIMULATORS[kind], 1, options)
        self.observation_space = episodes.observation_space
        self.action_space = episodes.action_space
        self.render_mode = episodes.options.render_mode
        self.max_steps = episodes.step_limit

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal the next puzzle, or the first of a seed."""
        _check_reset_options(options, ())
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, seed is not None)
        return self._episodes.observe()[0], {"action_mask": self.action_masks()}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        """Make a move. One that is not legal costs a step, and changes nothing."""
        self._episodes.require_reset(of_ended=True)
        rewards, won, truncated = self._episodes.step([action])
        seen, info = self._episodes.observe()[0], {"action_mask": self.action_masks()}
        return seen, rewards.item(), won.item(), truncated.item(), info

    def render(self) -> Any:
        """Return the picture, if a `render_mode` was given."""
        return self._episodes.render(0) if self.render_mode else None

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each legal action. sb3-contrib calls this by name."""
        return self._episodes.started.action_masks()[0]  # type: ignore[no-any-return]

    def expert_action(self) -> int:
        """Return the next move of a solution from here."""
        return int(self._episodes.started.expert_actions()[0])

    def puzzle(self) -> Any:
        """Return the maze as it was dealt, or the board as it now lies."""
        return self._episodes.started.puzzle(0)


class PuzzleVectorEnv(VectorEnv[Observation, Actions, NDArray[Any]]):
    """Many episodes, stepped by one call of a kernel and fed from one seed."""

    def __init__(
        self,
        kind: str,
        num_envs: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        with about_option("num_envs"):
            self.num_envs = count = Integer(1, MAX_ENVS).convert(num_envs)
        self._mode = _autoreset_mode(autoreset_mode)
        self.metadata = {**_METADATA, "autoreset_mode": self._mode}
        self._episodes = episodes = Episodes(_SIMULATORS[kind], count, options)
        if max_episode_steps is not None:  # As `make` does, with its `TimeLimit`.
            with about_option("max_episode_steps"):
                limit = Integer(1, MAX_STEPS).convert(max_episode_steps)
            episodes.step_limit = min(episodes.step_limit, limit)
        self.single_observation_space = episodes.observation_space
        self.single_action_space = episodes.action_space
        self.observation_space = batch_space(episodes.observation_space, count)
        self.action_space = batch_space(episodes.action_space, count)
        self.render_mode = episodes.options.render_mode
        self.max_steps = episodes.step_limit
        self._all = np.ones(count, np.bool_)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal new puzzles to all, or to those in `options["reset_mask"]`."""
        _check_reset_options(options, ("reset_mask",))
        chosen = (options or {}).get("reset_mask")
        if chosen is not None:
            chosen = np.asarray(chosen)
            if chosen.shape != (self.num_envs,) or chosen.dtype != np.bool_:
                cause = _("expected one boolean for each environment")
                raise OptionError("reset_mask", cause)
        super().reset(seed=seed)
        self._episodes.reset(self.np_random, seed is not None, chosen)
        return self._episodes.observe(), self._info(
            self._all if chosen is None else chosen
        )

    def step(self, actions: Actions) -> tuple[Observation, Rewards, Flags, Flags, Info]:
        """Make a move in each environment, and reset as the `autoreset_mode` says."""
        episodes, final = self._episodes, {}
        episodes.require_reset(of_ended=self._mode is AutoresetMode.DISABLED)
        rewards, won, truncated = episodes.step(actions)
        if episodes.ended_count and self._mode is AutoresetMode.SAME_STEP:
            final = self._final_info()
            episodes.restart(episodes.ended.nonzero()[0])
        info = self._info(self._all) | final
        return episodes.observe(), rewards, won, truncated, info

    def render(self) -> Any:
        """Return each environment's picture, if a `render_mode` was given."""
        if not self.render_mode:
            return None
        return tuple(map(self._episodes.render, range(self.num_envs)))

    def action_masks(self) -> NDArray[np.int8]:
        """Return `[environment, action]`, with 1 for each legal action."""
        return self._episodes.started.action_masks()

    def expert_actions(self) -> Actions:
        """Return the next move of a solution in each environment; 0 once won."""
        return self._episodes.started.expert_actions()

    def puzzles(self) -> list[Any]:
        """Return each maze as it was dealt, or each board as it now lies."""
        return list(map(self._episodes.started.puzzle, range(self.num_envs)))

    def _info(self, present: Flags) -> Info:
        """Return infos as Gymnasium batches them: `_key` says which have `key`."""
        masks = self._episodes.simulator.action_masks()
        if present is not self._all:
            masks[~present] = 0
        return {"action_mask": masks, "_action_mask": present.copy()}

    def _final_info(self) -> Info:
        ended, last = self._episodes.ended, np.full(self.num_envs, None, object)
        seen = self._episodes.observe()[ended]
        for slot, observation in zip(ended.nonzero()[0], seen, strict=True):
            last[slot] = observation
        return {
            "final_obs": last,
            "_final_obs": ended.copy(),
            "final_info": self._info(ended),
            "_final_info": ended.copy(),
        }


def _autoreset_mode(mode: AutoresetMode | str) -> AutoresetMode:
    if isinstance(mode, AutoresetMode):
        return mode
    names = Choice.among(_MODES)
    with about_option("autoreset_mode"):
        return _MODES[names.convert(mode)]


def _check_reset_options(options: Info | None, known: Collection[str]) -> None:
    for name in options or ():
        if name not in known:
            raise OptionError(name, _("reset has no such option"))
