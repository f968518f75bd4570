"""Driving a window frame by frame."""

import time

import pygame

from damier.kinds import KINDS
from damier.window.game_factory import GameFactory
from damier.window.playing import GameWindow


def until(window, condition):
    """Make frames until something holds; a hang fails rather than blocks."""
    give_up = time.monotonic() + 300
    window.tick(time.monotonic())
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)
        window.tick(time.monotonic())


def settle(window):
    until(window, lambda: window.view and window.view.board.settled)


def open_game(name, puzzle=None, lang="en", resume=False, **new):
    kind = KINDS[name]
    options = kind.new_options(**new), kind.draw_options()
    window = GameWindow(GameFactory(kind, *options, puzzle, resume), lang)
    settle(window)
    return window


def press(window, *names, mod=0):
    for name in names:
        key = pygame.key.key_code(name)
        for phase in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(phase, key=key, mod=mod, unicode=""))
    window.tick(time.monotonic())


def mouse(window, start, end=None, button=1):
    end = end or start
    rel = end[0] - start[0], end[1] - start[1]
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=button))
    pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=end, rel=rel))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONUP, pos=end, button=button))
    window.tick(time.monotonic())


def pixel_of(window, x, y):
    camera = window.view.board.camera
    return round(x * camera.zoom - camera.view.x), round(
        y * camera.zoom - camera.view.y
    )
