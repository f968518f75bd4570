"""An alphabet of pipes. Each character stands over the first column of its glyph.

A glyph has two rows for a capital's accent, five down to the baseline and two below;
those at the top are left out here. Any glyph, alone, has one solution.
"""

from functools import cache

import numpy as np

from damier.pipes.tiles import GLYPHS, Tiles

HEIGHT, CAPITAL_TOP = 9, 2
_SHEETS = """
A   B    C   D    E   F   G   H   I   J   K   L   M     N    O   P   Q   R
╭─╮ ╶┬─╮ ╭─╴ ╶┬─╮ ╭─╴ ╭─╴ ╭─╴ ╷·╷ ╶┬╴ ··╷ ╷·╷ ╷·· ╭─┬─╮ ╭╮·╷ ╭─╮ ╭─╮ ╭─╮ ╭─╮
│·│ ·│·│ │·· ·│·│ │·· │·· │·· │·│ ·│· ··│ │╭╯ │·· │·│·│ ││·│ │·│ │·│ │·│ │·│
├─┤ ·├─┤ │·· ·│·│ ├╴· ├╴· │╶╮ ├─┤ ·│· ··│ ├┤· │·· │·╵·│ │╰╮│ │·│ ├─╯ │·│ ├┬╯
│·│ ·│·│ │·· ·│·│ │·· │·· │·│ │·│ ·│· ╷·│ │╰╮ │·· │···│ │·││ │·│ │·· │╷│ │╰╮
╵·╵ ╶┴─╯ ╰─╴ ╶┴─╯ ╰─╴ ╵·· ╰─╯ ╵·╵ ╶┴╴ ╰─╯ ╵·╵ ╰─╴ ╵···╵ ╵·╰╯ ╰─╯ ╵·· ╰┼╯ ╵·╵
··· ···· ··· ···· ··· ··· ··· ··· ··· ··· ··· ··· ····· ···· ··· ··· ·╰╴ ···

S   T   U   V   W     X    Y   Z   0   1   2   3   4   5   6   7   8   9
╭─╮ ╶┬╴ ╷·╷ ╷·╷ ╷···╷ ╷··╷ ╷·╷ ╶─╮ ╭─╮ ╶╮· ╭─╮ ╶─╮ ╷·· ╭─╴ ╭─╴ ╶─╮ ╭─╮ ╭─╮
│·╵ ·│· │·│ │·│ │···│ ╰╮╭╯ │·│ ·╭╯ │·│ ·│· ╵·│ ··│ │·╷ │·· │·· ··│ │·│ │·│
╰─╮ ·│· │·│ │·│ │·╷·│ ·├┤· ╰┬╯ ╭╯· │·│ ·│· ╭─╯ ·╶┤ ╰─┤ ╰─╮ ├─╮ ·╭╯ ├─┤ ╰─┤
╷·│ ·│· │·│ │╭╯ │·│·│ ╭╯╰╮ ·│· │·· │·│ ·│· │·· ··│ ··│ ··│ │·│ ·│· │·│ ··│
╰─╯ ·╵· ╰─╯ ╰╯· ╰─┴─╯ ╵··╵ ·╵· ╰─╴ ╰─╯ ╶┴╴ ╰─╴ ╶─╯ ··╵ ╶─╯ ╰─╯ ·╵· ╰─╯ ╶─╯

a   b   c   d   e   f   g   h   i ı   j  k   l  m     n   o   p   q   r
··· ╷·· ··· ··╷ ··· ·╭╴ ··· ╷·· ╷ ··· ·╷ ╷·· ╷· ····· ··· ··· ··· ··· ···
··· │·· ··· ··│ ··· ·│· ··· │·· ╵ ··· ·╵ │·· │· ····· ··· ··· ··· ··· ···
╶─╮ ├─╮ ╭─╴ ╭─┤ ╭─╮ ╶┼╴ ╭─╮ ├─╮ ╷ ╶╮· ·╷ │╭╴ │· ╭─┬─╮ ╭─╮ ╭─╮ ╭─╮ ╭─╮ ╭─╴
╭─┤ │·│ │·· │·│ ├─╯ ·│· │·│ │·│ │ ·│· ·│ ├┴╮ │· │·│·│ │·│ │·│ │·│ │·│ │··
╰─╯ ╰─╯ ╰─╴ ╰─╯ ╰─╴ ·╵· ╰─┤ ╵·╵ ╵ ╶┴╴ ·│ ╵·╵ ╰╴ ╵·╵·╵ ╵·╵ ╰─╯ ├─╯ ╰─┤ ╵··
··· ··· ··· ··· ··· ··· ╶─╯ ··· · ··· ╶╯ ··· ·· ····· ··· ··· ╵·· ··╵ ···

s   t   u   v   w     x    y   z   ! ?   .  ,  '  -   +   =   :  ♥
··· ··· ··· ··· ····· ···· ··· ··· ╷ ╭─╮ ·· ·· ╷  ··· ··· ··· ·· ╭─╮╭─╮
··· ·╷· ··· ··· ····· ···· ··· ··· │ ╵╭╯ ·· ·· ╵  ··· ·╷· ╶─╴ ╭╮ │·╰╯·│
╭─╴ ╶┼╴ ╷·╷ ╷·╷ ╷·╷·╷ ╶╮╭╴ ╷·╷ ╶─╮ ╵ ·╵· ·· ·· ·  ╶─╴ ╶┼╴ ··· ╰╯ ╰╮··╭╯
╰─╮ ·│· │·│ │╭╯ │·│·│ ·├┤· │·│ ╭─╯ ╷ ·╷· ╭╮ ·· ·  ··· ·╵· ╶─╴ ╭╮ ·╰╮╭╯·
╶─╯ ·╰╴ ╰─╯ ╰╯· ╰─┴─╯ ╶╯╰╴ ╰─┤ ╰─╴ ╵ ·╵· ╰╯ ·╷ ·  ··· ··· ··· ╰╯ ··╰╯··
··· ··· ··· ··· ····· ···· ╶─╯ ··· · ··· ·· ╶╯ ·  ··· ··· ··· ·· ······
"""
ACCENTS = {
    "\N{COMBINING ACUTE ACCENT}": ("·╭╴", "·╵·"),
    "\N{COMBINING GRAVE ACCENT}": ("╶╮·", "·╵·"),
    "\N{COMBINING CIRCUMFLEX ACCENT}": ("╭─╮", "╵·╵"),
    "\N{COMBINING DIAERESIS}": ("╷·╷", "╵·╵"),
    "\N{COMBINING TILDE}": ("╭╮╷", "╵╰╯"),
    "\N{COMBINING CEDILLA}": ("·╷·", "╶╯·"),
}


def drawn(rows: tuple[str, ...]) -> Tiles:
    """Return the tiles that rows of box-drawing characters show."""
    return np.array([[GLYPHS.index(each) for each in row] for row in rows], np.uint8)


@cache
def alphabet() -> dict[str, Tiles]:
    """Return every glyph, at full height."""
    glyphs = {" ": np.zeros((HEIGHT, 2), np.uint8)}
    for sheet in _SHEETS.strip().split("\n\n"):
        names, *lines = (line.split() for line in sheet.split("\n"))
        margins = (CAPITAL_TOP, HEIGHT - CAPITAL_TOP - len(lines))
        for name, rows in zip(names, zip(*lines, strict=True), strict=True):
            glyphs[name] = np.pad(drawn(rows), (margins, (0, 0)))
    return glyphs
