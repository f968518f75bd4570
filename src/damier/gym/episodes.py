"""Episodes played side by side: what the single and the vector environment share."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from numpy.typing import ArrayLike, NDArray

from damier.core.errors import InputError, OptionError, unknown_option
from damier.core.jit import kernel
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.seeds import MAX_SEED
from damier.gym.options import EnvOptions, needs
from damier.gym.simulator import Actions, Flags, Simulator
from damier.gym.supply import Supply

MAX_CELLS = 250_000
MAX_VALUES = 100_000_000
"""Over all episodes: the most cells in play, and the most values in an observation."""

Rewards = NDArray[np.float64]


class Episodes:
    """A simulator, with its supply of puzzles, its step limit and its rewards."""

    def __init__(
        self, simulator: type[Simulator], count: int, values: Mapping[str, Any]
    ) -> None:
        self.options, new = _read_options(simulator, values)
        options, self.count = self.options, count
        if new.size:  # Before making one.
            check_limit(math.prod(new.size), MAX_CELLS, _("cells"))
        sample = simulator.kind.generate(**new.changed(), seed=0)
        self.simulator = sim = simulator(new, sample)
        if options.view:
            sim.limit_view(options.view)
        self._planes = sim.planes() if options.planes else None
        shape: tuple[int, ...] = sim.shape
        highest, dtype = sim.code_count - 1, sim.code_type
        if self._planes:
            shape, highest, dtype = (len(self._planes.masks), *shape), 1, np.uint8
        check_limit(count * sim.cell_count, MAX_VALUES, _("cells"))
        check_limit(count * math.prod(shape), MAX_VALUES, _("observed values"))
        self.observation_space = Box(0, highest, shape, dtype)
        self.action_space = Discrete(sim.action_count)
        self.step_limit = options.max_steps or sim.step_limit
        self.ended = np.zeros(count, np.bool_)
        self.ended_count = 0
        self._steps = np.zeros(count, np.int64)
        self._supply: Supply | None = None
        self._frame_size: tuple[int, int] | None = None

    def reset(
        self, chance: np.random.Generator, reseed: bool, chosen: Flags | None = None
    ) -> None:
        """Begin all episodes, or the chosen ones, perhaps on a new series."""
        if chosen is not None:
            self.require_reset()
        if self._supply is None or reseed:
            split = self.options.shares, self.options.split
            supply = Supply(self.simulator, *split, int(chance.integers(MAX_SEED)))
            if self._supply is None:
                self.simulator.state = supply.empty_state(self.count)
            self._supply = supply
        self.restart(np.arange(self.count) if chosen is None else chosen.nonzero()[0])

    def restart(self, slots: NDArray[np.intp]) -> None:
        """Begin the next episodes in some slots."""
        assert self._supply
        self._supply.fill(self.simulator.state, slots)
        self._steps[slots], self.ended[slots] = 0, False
        self.ended_count = int(np.count_nonzero(self.ended))

    def step(self, given: ArrayLike) -> tuple[Rewards, Flags, Flags]:
        """Return rewards, wins and truncations. An episode that had ended restarts."""
        self.require_reset()
        actions, sim, options = self._checked(given), self.simulator, self.options
        waiting = self.ended.nonzero()[0] if self.ended_count else None
        rewards = np.empty(self.count)
        won, truncated = np.empty(self.count, np.bool_), np.empty(self.count, np.bool_)
        before = sim.distances() if options.shaping else None
        sim.advance(actions, won)
        self.ended_count = _tally(
            self._steps, self.step_limit, self.ended, won, truncated, rewards
        )
        if before is not None:  # The potential is minus the distance.
            rewards += options.shaping * (before - options.gamma * sim.distances())
        if waiting is not None:
            rewards[waiting] = 0
            self.restart(waiting)
        return rewards, won, truncated

    def observe(self) -> NDArray[Any]:
        """Return a new array of observations."""
        codes = self.simulator.observe()
        return codes if self._planes is None else self._planes.encode(codes)

    def render(self, slot: int) -> NDArray[np.uint8]:
        """Return the picture of one episode."""
        from damier.gym.frames import frame, frame_size  # PDFium is slow to import.

        game = self.started.game(slot)
        self._frame_size = self._frame_size or frame_size(game.background)
        return frame(game, self._frame_size)

    @property
    def started(self) -> Simulator:
        """The simulator, which must have puzzles by now."""
        self.require_reset()
        return self.simulator

    def require_reset(self, of_ended: bool = False) -> None:
        """Refuse to go on before the first reset and, if told, after any end."""
        if self._supply is None or (of_ended and self.ended_count):
            raise ResetNeeded(_("no episode is under way: call reset first").render())

    def _checked(self, given: ArrayLike) -> Actions:
        actions, bound = np.asarray(given), self.simulator.action_count
        if actions.shape == (self.count,) and actions.dtype.kind in "iu":
            actions = np.ascontiguousarray(actions, np.int64)
            if _all_below(actions, bound):
                return actions
        cause = _(
            "expected one action for each environment, a whole number from 0 to {most}",
            most=bound - 1,
        )
        raise InputError(cause)


def _read_options(
    simulator: type[Simulator], values: Mapping[str, Any]
) -> tuple[EnvOptions, Any]:
    """Return an environment's own options, and those of its puzzles."""
    kind = simulator.kind
    secrets = kind.secrecy.labels if kind.secrecy else ()
    refusals = {"seed": _("give the seed to reset")}
    refusals |= dict.fromkeys(secrets, _("an environment holds no message or quiz"))
    names = [*kind.new_options.declared(), *EnvOptions.declared()]
    for name in values:
        if name in refusals:
            raise OptionError(name, refusals[name])
        if name not in names:
            raise unknown_option(name, (each for each in names if each not in refusals))
    own = EnvOptions.declared().keys() & values.keys()
    options = EnvOptions.build({name: values[name] for name in own})
    new = kind.new_options.build({name: values[name] for name in values.keys() - own})
    for name in kind.secrecy.labels if kind.secrecy else ():
        if name in new.changed():
            raise OptionError(name, _("an environment holds no message or quiz"))
    if not options.render_mode:
        for name in sorted(new.changed().keys() & kind.theme_options):
            raise needs(name, "render_mode")
    return options, new


@kernel
def _all_below(actions: Actions, bound: int) -> bool:
    valid = True
    for slot in range(len(actions)):
        valid &= (actions[slot] >= 0) & (actions[slot] < bound)
    return valid


@kernel
def _tally(
    steps: NDArray[np.int64],
    limit: int,
    ended: Flags,
    won: Flags,
    truncated: Flags,
    rewards: Rewards,
) -> int:
    """Count a step of each episode that is under way; return how many it ends."""
    count = 0
    for slot in range(len(steps)):
        playing = not ended[slot]
        steps[slot] += 1
        wins = playing & won[slot]
        ends = wins | playing & (steps[slot] >= limit)
        won[slot], truncated[slot], ended[slot] = wins, ends ^ wins, ends
        rewards[slot] = wins
        count += ends
    return count
