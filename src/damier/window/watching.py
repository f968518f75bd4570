"""The window in which algorithms are watched, step by step."""

from collections.abc import Sequence
from concurrent.futures import Future

import pygame
from pygame import Rect

from damier.core.language import _
from damier.picture.drawing import Text
from damier.picture.palette import GOLD, INK, SAND, WHITE, blend
from damier.play.animation import Animation
from damier.play.panels import lay_out
from damier.play.timeline import Timeline
from damier.window.display import Window
from damier.window.keys import is_click
from damier.window.paint import Button, paint_rounded_rect, paint_text
from damier.window.panel_view import PanelView, RenderedStep
from damier.window.sprite_cache import to_surface

_MAX_GLIDE_SECONDS = 0.25


def watch(animations: Sequence[Animation], lang: str = "en") -> None:
    """Show animations side by side, until the window is closed."""
    WatchWindow(animations, lang).run()


class WatchWindow(Window):
    """Panels above a slider and a row of buttons. It skips steps to keep time."""

    def __init__(self, animations: Sequence[Animation], lang: str) -> None:
        super().__init__(lang)
        self.set_title(", ".join(each.title.render(lang) for each in animations))
        self.animations = animations
        self.timeline = Timeline(animations)
        self.shown_step: int | None = None
        self._rendering: tuple[int, Future[list[RenderedStep]]] | None = None
        self._painted: object = None
        self._painted_at = 0.0
        self._scrubbing = False

    def lay_out(self) -> None:
        """Share what the controls leave among the panels."""
        (width, height), scale = self.surface.size, self.scale
        self._bar = Rect(0, height - round(96 * scale), width, round(96 * scale))
        self.slider = Rect(0, self._bar.y + 10 * scale, width, 24 * scale)
        self.slider.inflate_ip(-56 * scale, 0)
        room = width, self._bar.y
        panels, backdrop = lay_out(self.animations, *room, 22 * scale, self.lang)
        self._views = [PanelView(panel, self.lang) for panel in panels]
        self._backdrop = self.render_thread.submit(to_surface, backdrop, 1)
        self.shown_step = self._rendering = self._painted = None

    def point(self, event: pygame.Event) -> None:
        """Answer the slider."""
        if is_click(event):
            self._scrubbing = self.slider.inflate(24, 0).collidepoint(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP:
            self._scrubbing = False
        if self._scrubbing and hasattr(event, "pos"):
            share = (event.pos[0] - self.slider.x) / self.slider.width
            self.timeline.seek(round(share * self.timeline.steps))

    def press(self, name: str, modifiers: int = 0, repeated: bool = False) -> None:
        """Answer a key, or the button that stands for it."""
        timeline, stride = self.timeline, 10 if modifiers & pygame.KMOD_SHIFT else 1
        match name:
            case "space" | "enter":
                timeline.toggle()
            case "left":
                timeline.seek(timeline.step - stride)
            case "right":
                timeline.seek(timeline.step + stride)
            case "home":
                timeline.seek(0)
            case "end":
                timeline.seek(timeline.steps)
            case "up" | "+":
                timeline.scale_speed(2)
            case "down" | "-":
                timeline.scale_speed(0.5)
            case "escape":
                self.open = False

    def paint(self, now: float) -> bool:
        """Show the newest step that is rendered, and order the one that is due."""
        timeline = self.timeline
        if self.shown_step is not None:
            timeline.run(now - self._painted_at)
        self._painted_at = now
        self._swap_in_rendered(now)
        state = self.shown_step, timeline.step, timeline.playing, timeline.speed
        moving = any(view.tweens.moving for view in self._views)
        if (state, self.hovered) == self._painted and not moving:
            return self._rendering is not None
        self._painted = state, self.hovered
        if self.shown_step is None:
            self.surface.fill(SAND)
        else:  # The render thread does its work in order, so the backdrop is ready.
            self.surface.blit(self._backdrop.result())
        for view in self._views:
            view.paint(self.surface, now)
        self._paint_controls()
        return True

    def _swap_in_rendered(self, now: float) -> None:
        if self._rendering and self._rendering[1].done():
            (self.shown_step, steps), self._rendering = self._rendering, None
            seconds = min(1 / self.timeline.speed, _MAX_GLIDE_SECONDS)
            for view, rendered in zip(self._views, steps.result(), strict=True):
                view.show(rendered, now, seconds)
        step, views = self.timeline.step, self._views
        if not self._rendering and step != self.shown_step:
            work = self.render_thread.submit(
                lambda: [view.render(step) for view in views]
            )
            self._rendering = step, work

    def _paint_controls(self) -> None:
        surface, scale, timeline = self.surface, self.scale, self.timeline
        surface.fill(INK, self._bar)
        track = self.slider.inflate(0, -18 * scale)
        paint_rounded_rect(surface, track, blend(INK, WHITE, 0.22), track.height)
        track.width = round(track.width * timeline.step / (timeline.steps or 1))
        knob = Rect(0, 0, 18 * scale, 18 * scale).move_to(center=track.midright)
        paint_rounded_rect(surface, track.inflate(track.height, 0), GOLD, track.height)
        paint_rounded_rect(surface, knob, WHITE, knob.width)
        self.buttons = self._buttons()
        for button in self.buttons:
            button.paint(surface, button.key == self.hovered)
        words = _("speed: {steps}/s", steps=timeline.speed).render(self.lang)
        slower, faster = self.buttons[-2].rect, self.buttons[-1].rect
        x, room = (slower.right + faster.left) / 2, faster.left - slower.right - 12
        paint_text(surface, Text(words, x, slower.centery, 17 * scale, WHITE), room)

    def _buttons(self) -> list[Button]:
        timeline, scale = self.timeline, self.scale
        begun, unfinished = timeline.step > 0, timeline.step < timeline.steps
        toggle = _("Pause") if timeline.playing else _("Run")
        entries = [
            ("home", _("To the start"), "", begun, 110),
            ("left", _("Step back"), "←", begun, 126),
            ("space", toggle, _("Space bar").render(self.lang), True, 150),
            ("right", _("Step on"), "→", unfinished, 126),
            ("end", _("To the end"), "", unfinished, 110),
            ("down", _("Slower"), "↓", True, 120),
            ("up", _("Faster"), "↑", True, 120),
        ]
        x, y, buttons = float(self.slider.x), self._bar.y + 42 * scale, []
        for key, label, shortcut, enabled, width in entries:
            if key == "down":
                x = self.slider.right - 380 * scale
            elif key == "up":
                x = self.slider.right - width * scale
            rect, text = Rect(x, y, width * scale, 40 * scale), label.render(self.lang)
            buttons.append(Button(key, text, shortcut, rect, enabled, key == "space"))
            x += (width + 8) * scale
        return buttons
