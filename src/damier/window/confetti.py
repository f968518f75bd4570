"""The shower of paper that greets a win."""

import math
import random

import pygame
from pygame import Rect, Surface, Vector2

from damier.picture.palette import SERIES

SECONDS = 2.4
_FLAKES = 140


def paint_confetti(surface: Surface, area: Rect, age: float) -> None:
    """Paint the flakes as they are `age` seconds after the two lower corners fire."""
    chance = random.Random(0)
    size = min(area.size) / 75
    surface.set_clip(area)
    for index in range(_FLAKES):
        side = index % 2
        launch = Vector2(chance.uniform(0.3, 1.35), 0).rotate(-chance.uniform(45, 88))
        flight = launch * (1 - math.exp(-4 * age))  # The air slows it; then it falls.
        x = abs(side - flight.x) * area.width
        y = (1 + flight.y + 0.26 * age**2) * area.height
        spin = chance.uniform(0, 360) + chance.uniform(-400, 400) * age
        along = Vector2(size, 0).rotate(spin)
        across = along.rotate(90) * 0.6 * math.cos(chance.uniform(5, 11) * age)
        centre = Vector2(area.topleft) + Vector2(x, y)
        corners = [along + across, along - across, -along - across, across - along]
        colour = chance.choice(SERIES)
        pygame.draw.polygon(surface, colour, [centre + each for each in corners])
    surface.set_clip(None)
