"""Opening a window, and the loop that every window runs."""

import os
import signal
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pygame

from damier.core.errors import DamierError
from damier.core.language import _
from damier.picture.palette import GOLD, INK
from damier.window.keys import asks_to_close, is_click, key_name
from damier.window.paint import Button, button_at

FRAME_SECONDS = 1 / 60
_IDLE_SECONDS = 1 / 40
_USUAL_SIZE, _MIN_SIZE = (1120, 780), (720, 500)


def require_screen() -> None:
    """Start SDL's video, or raise `DamierError` if it has nowhere to show anything."""
    os.environ.setdefault("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
    if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ:
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # Wayland would only complain.
    missing = DamierError(_("there is no screen on which to open a window"))
    try:
        pygame.display.init()
    except pygame.error as error:
        raise missing from error
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER"):
        pygame.display.quit()
        raise missing
    if driver == "x11":  # Copying a few changed pixels beats uploading a texture.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


class Window(ABC):
    """A resizable window that is repainted only where and when it changes."""

    def __init__(self, lang: str) -> None:
        require_screen()
        pygame.font.init()
        self.lang = lang
        self.open = True
        self.render_thread = ThreadPoolExecutor(1)
        """Renders drawings, which may be large, away from the loop."""
        width, height = pygame.display.get_desktop_sizes()[0]
        size = min(_USUAL_SIZE[0], width - 40), min(_USUAL_SIZE[1], height - 90)
        self.frame = pygame.Window("Damier", size, resizable=True)
        self.frame.minimum_size = _MIN_SIZE
        self.frame.set_icon(_icon())
        self.surface = self.frame.get_surface()
        self.buttons: list[Button] = []
        self.hovered: str | None = None
        """The key of the button under the mouse."""
        self._held_key: int | None = None
        self._size = (0, 0)
        pygame.key.set_repeat(220, 70)

    @property
    def scale(self) -> float:
        """How much larger than usual to draw words and buttons."""
        width, height = self.surface.size
        return min(width / _USUAL_SIZE[0], height / _USUAL_SIZE[1])

    def set_title(self, title: str) -> None:
        """Name what the window shows, in its title bar."""
        self.frame.title = f"{title} - Damier"

    @abstractmethod
    def lay_out(self) -> None:
        """Fit the content to the surface, and have all of it painted again."""

    @abstractmethod
    def press(self, name: str, modifiers: int = 0, repeated: bool = False) -> None:
        """Answer a key, or the button that stands for it."""

    @abstractmethod
    def point(self, event: pygame.Event) -> None:
        """Answer the mouse."""

    @abstractmethod
    def paint(self, now: float) -> bool:
        """Bring the surface up to date, and say whether it changed."""

    def tick(self, now: float) -> bool:
        """Make one frame, and say whether there was anything to show."""
        events = pygame.event.get()
        self.surface = self.frame.get_surface()
        if self.surface.size != self._size:
            self._size = self.surface.size
            self.lay_out()
        exposed = False
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE) or asks_to_close(event):
                self.open = False
            elif event.type == pygame.WINDOWEXPOSED:
                exposed = True
            else:
                self._handle(event)
        if changed := self.paint(now) or exposed:
            self.frame.flip()
        return changed

    def run(self) -> None:
        """Show the window until it is closed."""
        try:
            with _short_switch_interval(), _closing_on_hang_up():
                while self.open:
                    start = time.monotonic()
                    # `pygame.event.wait` would wake a thousand times a second.
                    pause = FRAME_SECONDS if self.tick(start) else _IDLE_SECONDS
                    time.sleep(max(0.001, start + pause - time.monotonic()))
        finally:
            self.close()

    def close(self) -> None:
        """Take the window off the screen."""
        self.frame.destroy()
        self.render_thread.shutdown(cancel_futures=True)

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self.press(key_name(event), event.mod, event.key == self._held_key)
            self._held_key = event.key
        elif event.type == pygame.KEYUP:
            self._held_key = None
        else:
            if hasattr(event, "pos"):
                self.hovered = button_at(self.buttons, event.pos)
            if self.hovered and is_click(event):
                self.press(self.hovered)
            self.point(event)


@contextmanager
def _short_switch_interval() -> Iterator[None]:
    """Let the loop take the GIL back promptly from a solver or the compiler."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0005)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


@contextmanager
def _closing_on_hang_up() -> Iterator[None]:
    """Close in good order when the terminal does, as SDL does on `SIGTERM`."""
    if sys.platform == "win32" or signal.getsignal(signal.SIGHUP) != signal.SIG_DFL:
        yield
        return
    signal.signal(
        signal.SIGHUP, lambda *_: pygame.event.post(pygame.Event(pygame.QUIT))
    )
    try:
        yield
    finally:
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


def _icon() -> pygame.Surface:
    board = pygame.Surface((2, 2))
    board.fill(GOLD)
    board.set_at((0, 1), INK)
    board.set_at((1, 0), INK)
    return pygame.transform.scale(board, (64, 64))
