"""Words, rounded boxes and buttons."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from damier.picture.drawing import Text
from damier.picture.fonts import CAPITAL_HEIGHT, font_file
from damier.picture.palette import GOLD, GREEN, INK, MIST, WHITE, Colour, blend

RAISED = blend(INK, WHITE, 0.1)
MUTED = blend(INK, MIST, 0.82)
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


@lru_cache(maxsize=64)
def _font(size: int, bold: bool) -> pygame.Font:
    return pygame.Font(font_file(bold), size)


@lru_cache(maxsize=512)
def render_text(
    text: str, size: float, colour: Colour, bold: bool = False, width: int = 0
) -> Surface:
    """Return rendered text, wrapped if a width is given."""
    return _font(max(1, round(size)), bold).render(text, True, colour, None, width)


def paint_text(surface: Surface, text: Text, width: float | None = None) -> None:
    """Paint one line, made smaller if it would be wider than `width`."""
    size = max(1, round(text.size))
    image = render_text(text.text, size, text.fill, text.bold)
    if width and image.width > width:
        size = max(1, int(size * width / image.width))
        image = render_text(text.text, size, text.fill, text.bold)
    top = text.y + size * CAPITAL_HEIGHT / 2 - _font(size, text.bold).get_ascent()
    left = text.x - image.width * _ANCHORS[text.anchor]
    surface.blit(image, (round(left), round(top)))


@lru_cache(maxsize=64)
def _disc(radius: int, colour: Colour) -> Surface:
    large = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    large.fill(colour + "00")
    pygame.draw.circle(large, colour, large.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(large, (2 * radius, 2 * radius))


def paint_rounded_rect(
    surface: Surface, rect: Rect, colour: Colour, radius: float
) -> None:
    """Paint a box with smooth corners, which `pygame.draw` lacks."""
    radius = max(1, min(round(radius), rect.width // 2, rect.height // 2))
    disc = _disc(radius, colour)
    for x, left in ((rect.left, 0), (rect.right - radius, radius)):
        for y, top in ((rect.top, 0), (rect.bottom - radius, radius)):
            surface.blit(disc, (x, y), (left, top, radius, radius))
    surface.fill(colour, rect.inflate(-2 * radius, 0))
    surface.fill(colour, rect.inflate(0, -2 * radius))


def paint_message(
    surface: Surface, area: Rect, text: str, scale: float, won: bool
) -> None:
    """Paint a message on a plate in the middle of an area, shrunk until it fits."""
    room, size = area.inflate(-60 * scale, -18 * scale), (25 if won else 20) * scale
    while (
        words := render_text(text, size, WHITE, won, room.width)
    ).height > room.height:
        size *= 0.92
    box = words.get_bounding_rect().move_to(top=0, height=words.height)
    plate = box.inflate(44 * scale, 0).move_to(height=max(box.height + 8, 44 * scale))
    plate.center = area.center
    paint_rounded_rect(surface, plate, GREEN if won else INK, 14 * scale)
    surface.blit(words, box.move_to(center=area.center), box)


class Button(NamedTuple):
    """A button on a dark ground. Clicking it is the same as pressing its key."""

    key: str
    label: str
    shortcut: str
    rect: Rect
    enabled: bool = True
    lit: bool = False

    def paint(self, surface: Surface, hovered: bool) -> None:
        """Paint the label on the left, and the shortcut on the right."""
        rect, size = self.rect, 0.42 * self.rect.height
        fill, ink = (GOLD, INK) if self.lit else (blend(INK, WHITE, 0.17), WHITE)
        if not self.enabled:
            fill, ink = blend(INK, WHITE, 0.06), blend(INK, WHITE, 0.36)
        elif hovered:
            fill = blend(fill, WHITE, 0.16)
        paint_rounded_rect(surface, rect, fill, size / 2)
        left, right, y = rect.left + 0.7 * size, rect.right - 0.7 * size, rect.centery
        faint = blend(fill, ink, 0.6)
        paint_text(surface, Text(self.shortcut, right, y, 0.8 * size, faint, "end"))
        room = right - left - render_text(self.shortcut, 0.8 * size, faint).width
        paint_text(
            surface, Text(self.label, left, y, size, ink, "start", True), room - 4
        )


def button_at(buttons: list[Button], point: tuple[int, int]) -> str | None:
    """Return the key of the enabled button under a point."""
    under = (each for each in buttons if each.enabled and each.rect.collidepoint(point))
    return next((button.key for button in under), None)
