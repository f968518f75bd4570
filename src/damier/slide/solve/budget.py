"""How much searching is allowed: seconds, or nodes where answers must repeat."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field

_NODES_A_SECOND = 1e7  # A cautious guess, until the true rate is known.


class ExhaustedError(Exception):
    """The budget is spent."""


@dataclass
class Budget:
    """A bound on time or on work. `pulse` is called often, and may raise."""

    pulse: Callable[[], None]
    seconds: float = math.inf
    most_nodes: float = math.inf
    nodes: int = 0
    _start: float = field(default_factory=time.monotonic)

    @property
    def left(self) -> float:
        """The number of nodes that can still be searched, roughly."""
        elapsed = time.monotonic() - self._start
        rate = (
            self.nodes / elapsed if elapsed > 0.02 and self.nodes else _NODES_A_SECOND
        )
        if self.seconds == math.inf:
            return self.most_nodes - self.nodes
        return (self.seconds - elapsed) * rate

    def spend(self, nodes: int = 0) -> None:
        """Count work done, and raise `ExhaustedError` if no more is allowed."""
        self.nodes += nodes
        self.pulse()
        if self.left <= 0:
            raise ExhaustedError
