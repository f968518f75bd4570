"""All that stands beside a game's board: goal, figures, buttons and controls."""

from collections.abc import Sequence
from concurrent.futures import Executor, Future

import pygame
from pygame import Rect, Surface

from damier.core.language import _, verbatim
from damier.picture.drawing import Text
from damier.picture.palette import BLUE, GOLD, INK, MIST, WHITE
from damier.play.animation import Fact
from damier.play.game import Game
from damier.play.session import Report, clock_text
from damier.window.camera import Camera
from damier.window.paint import (
    MUTED,
    RAISED,
    Button,
    paint_rounded_rect,
    paint_text,
    render_text,
)
from damier.window.sprite_cache import to_surface

WIDTH = 340


class Sidebar:
    """A column laid out from the top down. Each part is repainted when it changes."""

    def __init__(
        self, game: Game, rect: Rect, lang: str, render_thread: Executor
    ) -> None:
        self.game, self.rect, self.lang = game, rect, lang
        self._render_thread = render_thread
        self._inset: tuple[Future[Surface], Rect, float] | None = None
        self._shown_view: Rect | None = None
        self.scale = rect.width / WIDTH
        self.buttons: list[Button] = []
        self._inner = rect.inflate(-44 * self.scale, -40 * self.scale)
        self._goal = render_text(
            game.goal.render(lang), 17 * self.scale, MIST, False, self._inner.width
        )
        self._top = self._inner.y + self._goal.height + 62 * self.scale
        self._shown_figures: Sequence[Fact] = ()
        self._shown_buttons: tuple[list[Button], str | None] | None = None

    def paint(self, surface: Surface, report: Report, hovered: str | None) -> bool:
        """Paint what has changed, and say whether anything has."""
        figures = [
            (_("Moves made"), verbatim(str(report.moves))),
            *report.facts,
            (_("Clock"), verbatim(clock_text(report.seconds))),
        ]
        self.buttons = self._buttons(report)
        before = self._shown_figures, self._shown_buttons
        if not self._shown_buttons or len(self._shown_buttons[0]) != len(self.buttons):
            self._shown_figures, self._shown_view = (), None
            self._paint_words(surface)
        if figures != self._shown_figures:
            self._paint_figures(surface, figures)
        if (self.buttons, hovered) != self._shown_buttons:
            for button in self.buttons:
                surface.fill(INK, button.rect)
                button.paint(surface, button.key == hovered)
        self._shown_figures, self._shown_buttons = figures, (self.buttons, hovered)
        return before != (self._shown_figures, self._shown_buttons)

    def paint_inset(self, surface: Surface, camera: Camera) -> bool:
        """Paint the model, or the chart with the camera's view, if that has changed."""
        if not self._inset or not self._inset[0].done():
            return False
        rendered, room, zoom = self._inset
        place = rendered.result().get_rect(center=room.center)
        view = Rect([edge * zoom / camera.zoom for edge in camera.view])
        view = view.move(place.topleft).inflate(4, 4).clip(place)
        if view == self._shown_view:
            return False
        self._shown_view = view
        surface.fill(INK, place)
        surface.blit(rendered.result(), place)
        if self.game.chart and camera.scrolls:
            pygame.draw.rect(surface, BLUE, view, width=3, border_radius=3)
        return True

    def _cell(self, index: int, count: int, top: float, height: float) -> Rect:
        """Return one of `count` boxes that share a row."""
        gap = 8 * self.scale
        stride = (self._inner.width + gap) / count
        return Rect(self._inner.x + index * stride, top, stride - gap, height)

    def _buttons(self, report: Report) -> list[Button]:
        buttons = []
        for index, (key, label, enabled, lit) in enumerate(report.actions):
            top = self._top + (84 + 48 * (index // 2)) * self.scale
            rect = self._cell(index % 2, 2, top, 40 * self.scale)
            text = label.render(self.lang)
            buttons.append(Button(key, text, key.upper(), rect, enabled, lit))
        return buttons

    def _paint_figures(self, surface: Surface, figures: Sequence[Fact]) -> None:
        scale = self.scale
        surface.fill(INK, self._cell(0, 1, self._top, 68 * scale))
        for index, (label, value) in enumerate(figures):
            box = self._cell(index, len(figures), self._top, 68 * scale)
            paint_rounded_rect(surface, box, RAISED, 9 * scale)
            x, room = box.centerx, box.width - 16 * scale
            number = value.render(self.lang)
            paint_text(
                surface,
                Text(number, x, box.y + 26 * scale, 27 * scale, WHITE, bold=True),
                room,
            )
            name = label.render(self.lang)
            paint_text(
                surface, Text(name, x, box.y + 52 * scale, 14 * scale, MUTED), room
            )

    def _paint_words(self, surface: Surface) -> None:
        scale, inner, lang = self.scale, self._inner, self.lang
        surface.fill(INK, self.rect)
        title, y = self.game.title.render(lang), inner.y + 20 * scale
        heading = Text(title, inner.x, y, 32 * scale, GOLD, "start", True)
        paint_text(surface, heading, inner.width)
        surface.blit(self._goal, (inner.x, inner.y + 46 * scale))
        y = self.buttons[-1].rect.bottom + 22 * scale
        surface.fill(RAISED, (inner.x, y, inner.width, max(1, 2 * scale)))
        y += 16 * scale
        column, gap = round(0.38 * inner.width), round(10 * scale)
        zooming = _("Wheel, + −"), _("zoom; drag with the right button to scroll")
        for keys, effect in [*self.game.controls, zooming]:
            left = render_text(keys.render(lang), 15 * scale, WHITE, True, column)
            room = inner.width - column - gap
            right = render_text(effect.render(lang), 15 * scale, MUTED, False, room)
            surface.blit(left, (inner.x, y))
            surface.blit(right, (inner.x + column + gap, y))
            y += max(left.height, right.height) + 7 * scale
        self._inset = None
        rest = Rect(inner.x, y + 8 * scale, inner.width, inner.bottom - y - 8 * scale)
        if (model := self.game.model or self.game.chart) and rest.height > 60:
            zoom = min(rest.width / model.width, rest.height / model.height)
            self._inset = (
                self._render_thread.submit(to_surface, model, zoom),
                rest,
                zoom,
            )
