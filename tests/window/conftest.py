import pygame
import pytest

from damier.play import saves
from damier.window.display import Window


@pytest.fixture
def sdl(monkeypatch, tmp_path):
    """Open windows with no screen, and keep their games apart."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(saves, "user_state_path", lambda *_, **__: tmp_path)
    opened, opening = [], Window.__init__

    def tracked(window, lang):
        opening(window, lang)
        opened.append(window)

    monkeypatch.setattr(Window, "__init__", tracked)
    yield
    for window in opened:  # One that outlived SDL would free another's memory.
        Window.close(window)
    pygame.display.quit()
