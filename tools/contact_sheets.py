"""Draw the manual's contact sheets: `python tools/contact_sheets.py [NAME...]`."""

import sys
from pathlib import Path

from damier.maze.themes import FAMILIES, ROLES, Theme
from damier.picture.drawing import Drawing, Shape, Text
from damier.picture.palette import SLATE
from damier.picture.png import rasterise

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def themes() -> Drawing:
    """Return every pair, in colour and as line art, under its name and sentence."""
    shapes: list[Shape] = []
    across, width, height, top = 4, 370, 145, 10
    for title, family in FAMILIES.items():
        shapes.append(Text(title, 15, top + 14, 24, anchor="start", bold=True))
        for at, (name, pair) in enumerate(family.pairs.items()):
            x, y = 15 + at % across * width, top + 36 + at // across * height
            looks = [(role, plain) for plain in (False, True) for role in ROLES]
            for place, look in enumerate(looks):
                picture = Theme(name).picture(*look)
                assert picture
                shapes.append(picture.fitted(x + 86 * place, y, 82, 82))
            shapes.append(Text(name, x + 170, y + 99, 17, bold=True))
            shapes.append(Text(str(pair.sentence), x + 170, y + 119, 15, SLATE))
        top = y + height
    return Drawing(across * width, top, shapes, unit_pixels=1.1)


SHEETS = {"themes": themes}

if __name__ == "__main__":
    for name in sys.argv[1:] or SHEETS:
        sheet = SHEETS[name]()
        pixels = rasterise(sheet, sheet.unit_pixels)
        pixels.quantize(128, method=2).save(IMAGES / f"{name}.png", optimize=True)
