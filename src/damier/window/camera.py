"""Which part of a board is in view, and how large."""

import math

from pygame import Rect, Vector2

_MARGIN = 0.03
_MAX_UNITS_ACROSS = 400
_MIN_UNITS_ACROSS = 4


class Camera:
    """Maps a board's units to the pixels of a viewport."""

    def __init__(self, size: tuple[float, float], viewport: Rect, least: float) -> None:
        self.size, self.viewport = Vector2(size), viewport
        spare = 2 * _MARGIN * min(viewport.size)
        self.fit = min(
            (viewport.width - spare) / size[0], (viewport.height - spare) / size[1]
        )
        self._wanted_zoom = 3 * least if self.fit < least else self.fit
        self.centre = self.size / 2
        self._target: Vector2 | None = None

    @property
    def zoom(self) -> float:
        """Pixels to a unit: a whole number, so that tiles meet without seams."""
        wanted = self._wanted_zoom
        return math.floor(wanted) if wanted >= 6 else wanted

    @property
    def scrolls(self) -> bool:
        """Whether some of the board may be out of view."""
        return self.zoom > self.fit

    @property
    def view(self) -> Rect:
        """The viewport, in pixels from the board's top left corner."""
        corner = self.centre * self.zoom - Vector2(self.viewport.size) / 2
        return Rect(round(corner.x), round(corner.y), *self.viewport.size)

    def to_board(self, pixel: tuple[int, int]) -> Vector2:
        """Return the point of the board that is under a pixel of the window."""
        return (Vector2(pixel) - self.viewport.topleft + self.view.topleft) / self.zoom

    def pan(self, x: float, y: float) -> None:
        """Drag the board by some pixels."""
        self.centre = self._within_board(self.centre - Vector2(x, y) / self.zoom)
        self._target = None

    def magnify(self, factor: float, about: tuple[int, int]) -> None:
        """Zoom, keeping still what is under a pixel."""
        side, before = min(self.viewport.size), self.to_board(about)
        least = max(self.fit, side / _MAX_UNITS_ACROSS)
        most = max(self.fit, side / _MIN_UNITS_ACROSS)
        self._wanted_zoom = min(max(self._wanted_zoom * factor, least), most)
        self.pan(*((self.to_board(about) - before) * self.zoom))

    def follow(self, point: tuple[float, float]) -> None:
        """Start gliding, if that is needed to keep a point well inside the view."""
        reach = Vector2(self.viewport.size) / (5 * self.zoom)
        x = min(max(self.centre.x, point[0] - reach.x), point[0] + reach.x)
        y = min(max(self.centre.y, point[1] - reach.y), point[1] + reach.y)
        self._target = self._within_board(Vector2(x, y))

    def glide(self, seconds: float) -> None:
        """Move towards what is being followed."""
        if self._target is not None:
            self.centre = self.centre.lerp(self._target, 1 - 0.0002**seconds)
            if self.centre.distance_to(self._target) * self.zoom < 0.5:
                self.centre, self._target = self._target, None

    def _within_board(self, centre: Vector2) -> Vector2:
        half = Vector2(self.viewport.size) * (0.5 - _MARGIN) / self.zoom
        slack = self.size / 2 - half
        x, y = (
            middle + min(max(wanted - middle, -room), room) if room > 0 else middle
            for wanted, middle, room in zip(centre, self.size / 2, slack, strict=True)
        )
        return Vector2(x, y)
