"""Which step of an animation is showing, and how fast the steps go by."""

from collections.abc import Sequence

from damier.play.animation import Animation

_COMFORTABLE_SECONDS = 60


def natural_speed(panels: Sequence[Animation]) -> int:
    """Return steps a second: the panels' pace, unless all would then take too long.

    Beside a method that ends soon, a long random walk does not set the speed.
    """
    quickest = min(panel.steps for panel in panels)
    pace = min(panel.pace for panel in panels)
    return round(max(1, pace, quickest / _COMFORTABLE_SECONDS))


class Timeline:
    """A position among the steps of panels that run side by side."""

    def __init__(self, panels: Sequence[Animation]) -> None:
        self.steps = max(panel.steps for panel in panels)
        self.speed = natural_speed(panels)
        self.playing = self.steps > 0
        self._fastest = max(4 * self.speed, self.steps)
        self._position = 0.0

    @property
    def step(self) -> int:
        """The step to show."""
        return int(self._position)

    def run(self, seconds: float) -> None:
        """Let time pass."""
        if self.playing:
            self._position = min(self._position + seconds * self.speed, self.steps)
            self.playing = self._position < self.steps

    def toggle(self) -> None:
        """Pause or play; at the end, play again from the start."""
        if self.step == self.steps:
            self._position = 0
        self.playing = not self.playing

    def seek(self, step: int) -> None:
        """Pause at a step, or at the nearest that there is."""
        self._position, self.playing = min(max(step, 0), self.steps), False

    def scale_speed(self, factor: float) -> None:
        """Multiply the speed."""
        self.speed = min(max(1, round(self.speed * factor)), self._fastest)
