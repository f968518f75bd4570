"""Naming the key or the button that was pressed."""

import pygame

_NAMED = {
    pygame.K_UP: "up",
    pygame.K_DOWN: "down",
    pygame.K_LEFT: "left",
    pygame.K_RIGHT: "right",
    pygame.K_SPACE: "space",
    pygame.K_RETURN: "enter",
    pygame.K_KP_ENTER: "enter",
    pygame.K_ESCAPE: "escape",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_HOME: "home",
    pygame.K_END: "end",
    pygame.K_EQUALS: "+",
}
CONTROL = pygame.KMOD_CTRL | pygame.KMOD_META


def key_name(event: pygame.Event) -> str:
    """Return a key's name or else its character, whatever the keyboard's layout."""
    if event.key in _NAMED:
        return _NAMED[event.key]
    if event.unicode and event.unicode.isprintable():
        return str(event.unicode.lower())
    return pygame.key.name(event.key).strip("[]")  # The keypad's 7 is "[7]".


def is_click(event: pygame.Event) -> bool:
    """Say whether an event is a press of the left button."""
    return event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT


def asks_to_close(event: pygame.Event) -> bool:
    """Say whether an event is Ctrl+Q or Ctrl+W."""
    chord = event.type == pygame.KEYDOWN and bool(event.mod & CONTROL)
    return chord and key_name(event) in ("q", "w")
