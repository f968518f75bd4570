"""The colours that all puzzles share. There is no transparency: use `blend`."""

Colour = str
"""A colour written `#rrggbb`."""

WHITE = "#ffffff"
BLACK = "#000000"
INK = "#1e2a3a"
SLATE = "#5b6878"
MIST = "#c9cfd6"
CREAM = "#faf6ee"
SAND = "#efe6d4"
TEAL = "#14857c"
CORAL = "#e2563b"
GOLD = "#f2b134"
BLUE = "#2f6fbd"
GREEN = "#3d9a50"
PLUM = "#8a4f9e"
SERIES = (CORAL, BLUE, TEAL, GOLD, PLUM, GREEN)


def channels(colour: Colour) -> bytes:
    """Return red, green and blue, from 0 to 255."""
    return bytes.fromhex(colour[1:])


def blend(first: Colour, second: Colour, share: float) -> Colour:
    """Return the colour that lies a share of the way from one to another."""
    pairs = zip(channels(first), channels(second), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
