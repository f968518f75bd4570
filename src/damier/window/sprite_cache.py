"""Drawings and sprites as pygame surfaces."""

import math
from collections.abc import Iterable

import pygame
from pygame import Surface

from damier.picture.drawing import Drawing, Group
from damier.picture.png import rasterise
from damier.play.pieces import Piece, Sprite

_ATLAS_SIDE = 1024


def to_surface(drawing: Drawing, zoom: float, samples: int = 1) -> Surface:
    """Render a drawing, in any thread; it is clear where it has no background.

    No line is drawn thinner than a pixel, so fine art needs several `samples` to
    a pixel's side.
    """
    pixels = rasterise(drawing, zoom * samples).reduce(samples).convert("RGBA")
    image = pygame.image.frombytes(pixels.tobytes("raw", "BGRA"), pixels.size, "BGRA")
    if not drawing.background:
        return image
    opaque = Surface(image.size, depth=32)
    opaque.blit(image)
    return opaque


class SpriteCache:
    """Sprites at one zoom, each rendered only once."""

    def __init__(self, zoom: float) -> None:
        self.zoom = zoom
        self._upright: dict[Sprite, Surface] = {}
        self._turned: dict[tuple[Sprite, float], Surface] = {}

    def prepare(self, sprites: Iterable[Sprite | None]) -> None:
        """Render many sprites on a few atlases, which is far quicker than singly."""
        wanted = [each for each in set(sprites) if each and each not in self._upright]
        places: dict[Sprite, pygame.Rect] = {}
        x = y = bottom = 0
        for sprite in sorted(wanted, key=lambda sprite: sprite.height):
            size = self._pixels(sprite.width), self._pixels(sprite.height)
            if x and x + size[0] > _ATLAS_SIDE:
                x, y = 0, bottom
            if y > _ATLAS_SIDE:
                self._render(places)
                places, y, bottom = {}, 0, 0
            place = places[sprite] = pygame.Rect((x, y), size)
            x, bottom = place.right, max(bottom, place.bottom)
        if places:
            self._render(places)

    def locate(
        self, piece: Piece, x: float, y: float, squeeze: float = 1
    ) -> tuple[Surface, pygame.Rect]:
        """Return a piece's image and its place, given the pixel of the origin."""
        sprite, angle = piece.sprite, piece.angle % 360
        assert sprite
        image = self._turned.get((sprite, angle)) or self._turn(sprite, angle)
        if squeeze != 1:
            size = max(1, round(image.width * squeeze)), image.height
            image = pygame.transform.smoothscale(image, size)
        width, height = image.size
        # Rounding every half down keeps the tiles of a row equally far apart.
        left = (x + piece.x * self.zoom - width / 2 + 0.499) // 1
        top = (y + piece.y * self.zoom - height / 2 + 0.499) // 1
        return image, pygame.Rect(left, top, width, height)

    def _turn(self, sprite: Sprite, angle: float) -> Surface:
        if sprite not in self._upright:
            self.prepare([sprite])
        if angle % 90:
            return pygame.transform.rotozoom(self._upright[sprite], -angle, 1)
        image = pygame.transform.rotate(self._upright[sprite], -angle)
        self._turned[sprite, angle] = image
        return image

    def _pixels(self, units: float) -> int:
        """Return a length with a clear border, and as odd or even as a cell."""
        pixels = math.ceil(units * self.zoom) + 2
        return pixels + (pixels - round(self.zoom)) % 2

    def _render(self, places: dict[Sprite, pygame.Rect]) -> None:
        shapes = [
            Group(sprite.shapes, *pygame.FRect(place).center, self.zoom)
            for sprite, place in places.items()
        ]
        bounds = pygame.Rect().unionall([*places.values()])
        samples = 3 if self.zoom < 60 else 2 if self.zoom < 160 else 1
        atlas = to_surface(Drawing(*bounds.size, shapes, None), 1, samples)
        for sprite, place in places.items():
            self._upright[sprite] = atlas.subsurface(place).copy()
