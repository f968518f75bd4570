"""A rectangle on a page or a screen, and its parts."""

from typing import NamedTuple


class Box(NamedTuple):
    """A rectangle."""

    x: float
    y: float
    width: float
    height: float

    @property
    def middle(self) -> float:
        """The `x` of its centre."""
        return self.x + self.width / 2

    def trimmed(self, top: float = 0, bottom: float = 0, sides: float = 0) -> "Box":
        """Return the box less a band at its top, its bottom and each side."""
        width, height = self.width - 2 * sides, self.height - top - bottom
        return Box(self.x + sides, self.y + top, width, height)

    def band(self, top: float, bottom: float) -> "Box":
        """Return the part between two shares of its height."""
        return self.trimmed(top * self.height, (1 - bottom) * self.height)
