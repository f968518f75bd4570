"""An algorithm's trace, as pictures that can be asked for in any order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from damier.core.language import Phrase, _
from damier.picture.drawing import Drawing, Shape
from damier.picture.palette import Colour
from damier.play.pieces import Piece

Fact = tuple[Phrase, Phrase]
"""A label and its value, such as a counter."""


@dataclass(frozen=True)
class Frame:
    """All that one step shows above the background."""

    caption: Phrase
    shapes: Sequence[Shape] = ()
    """What is redrawn at each step, such as a trail: a few paths, in bulk."""
    pieces: Sequence[Piece] = ()
    """What glides from step to step, above the shapes."""
    facts: Sequence[Fact] = ()


@dataclass(frozen=True)
class Animation:
    """One panel. Panels shown side by side share a step, and wait at their last."""

    title: Phrase
    background: Drawing
    steps: int
    frame: Callable[[int], Frame]
    """Takes 0 to `steps` inclusive, in a time that does not grow with the step."""
    pace: float = 8
    """Steps a second at which it is easy to follow."""
    legend: Sequence[tuple[Colour, Phrase]] = ()
    last_number: int | None = None
    """What the last step is called, where some before it are left out."""

    def progress(self, step: int) -> Phrase:
        """Return the words that number a step."""
        total = self.steps if self.last_number is None else self.last_number
        number = step if step < self.steps else total
        return _("step {step} of {steps}", step=number, steps=total)

    def at(self, step: int) -> Frame:
        """Return the frame of a step, or the last one for a step past the end."""
        return self.frame(min(step, self.steps))


def shared_legend(
    animations: Sequence[Animation], lang: str
) -> list[tuple[Colour, str]]:
    """Return the colours and labels of panels side by side, each only once."""
    entries = (entry for animation in animations for entry in animation.legend)
    return [*dict.fromkeys((colour, label.render(lang)) for colour, label in entries)]
