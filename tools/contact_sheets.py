"""Draw the manual's contact sheets: `python tools/contact_sheets.py [NAME...]`."""

import sys
from pathlib import Path

from damier import book, maze, pipes, slide
from damier.book import cover, pagination
from damier.maze.themes import FAMILIES, ROLES, Theme
from damier.picture.drawing import Drawing, Shape, Text
from damier.picture.drawing import Path as Outlined
from damier.picture.icons import ICONS
from damier.picture.outline import rectangle
from damier.picture.palette import (
    BLUE,
    CORAL,
    GOLD,
    GREEN,
    MIST,
    PLUM,
    SERIES,
    SLATE,
    TEAL,
    WHITE,
    blend,
)
from damier.picture.png import rasterise

IMAGES = Path(__file__).parents[1] / "docs" / "images"
NATURAL_HUES = {
    CORAL: "pig worm goldfish flame rocket apple carrot pepper heart ice-cream car",
    GOLD: "horse dog kiwi egg sun moon star lightning crown key lemon pizza cookie"
    " smiley bell trophy bulb",
    GREEN: "frog dragon tree leaf clover tractor",
    BLUE: "fish dove cloud snowman ship anchor",
    TEAL: "droplet beetle",
    PLUM: "hippo spider cake skull feather",
}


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


def outlines() -> Drawing:
    """Return a maze in every silhouette, over its English and French names."""
    shapes: list[Shape] = []
    across, width, height = 12, 160, 190
    for at, (name, icon) in enumerate(ICONS.items()):
        row, col = divmod(at, across)
        x, y = 10 + col * width, 10 + row * height
        natural = (hue for hue, names in NATURAL_HUES.items() if name in names.split())
        floor = blend(next(natural, SERIES[(2 * row + col) % len(SERIES)]), WHITE, 0.66)
        made = maze.generate(20, mask_icon=name, seed=at)
        shapes.append(maze.draw(made, floor_colour=floor).fitted(x, y, width, 150))
        shapes.append(Text(name, x + width / 2, y + 158, 16, bold=True))
        french = icon.label.render("fr").lower()
        shapes.append(Text(french, x + width / 2, y + 176, 15, SLATE))
    return Drawing(across * width + 20, y + height + 10, shapes, unit_pixels=1)


def bridges() -> Drawing:
    """Return a woven maze with its answer, and a plain one in an outline."""
    whole = maze.generate(8, 10, weave=1, seed=2)
    heart = maze.generate(13, 13, mask_icon="heart", weave=1, seed=2)
    shapes = [
        maze.draw(whole, maze.solve(whole)).fitted(0, 0, 600, 500),
        maze.draw(heart, plain=True).fitted(600, 0, 500, 500),
    ]
    return Drawing(1100, 500, shapes, unit_pixels=1.1)


def levels() -> Drawing:
    """Return a maze, a pipes board and a sliding board of each level."""
    shapes: list[Shape] = []
    top, width = 0.0, 1500
    for row in ((1, 2, 3, 4, 5, 6), (7, 8, 9, 10)):
        side = width / len(row) - 24
        for place, level in enumerate(row):
            x, half = 12 + place * (side + 24), side / 2
            made = maze.generate(level=level, seed=level)
            floor = blend(SERIES[level % len(SERIES)], WHITE, 0.85)
            picture = maze.draw(made, floor_colour=floor)
            shapes.append(Text(f"Level {level}", x + half, top + 28, 24, bold=True))
            shapes.append(picture.fitted(x, top + 44, side, side))
            for left, kind in ((x, pipes), (x + half, slide)):
                board = kind.draw(kind.generate(level=level, seed=level))
                shapes.append(
                    board.fitted(left + 4, top + 48 + side, half - 8, half - 8)
                )
        top += 56 + 1.5 * side
    return Drawing(width, top, shapes, unit_pixels=1)


def book_pages() -> Drawing:
    """Return a book's cover, and some of its pages."""
    options = {"level": "1..9", "theme": "animals", "pages": 120, "paper": "8.5x11"}
    names = {"title": "Lost and Found", "author": "Your Name"}
    made = book.make(book.plan("maze", **options, **names, bound=True, seed=1))
    inside = pagination.book_pages(made)
    front = cover.draw_cover(made, len(inside))
    shapes: list[Shape] = [front.fitted(8, 8, 1000, 642)]
    for at, number in enumerate((3, 4, 7, 49, 77, 116)):
        x, y = 1016 + 253 * (at % 3), 8 + 325 * (at // 3)
        shapes.append(Outlined(rectangle(x, y, 245, 317), WHITE))
        shapes.append(inside[number - 1].fitted(x, y, 245, 317))
    return Drawing(1775, 658, shapes, MIST, unit_pixels=1)


def mazes() -> Drawing:
    """Return hexagons with their answer, a circle, a walk, and a name."""
    hexagons = maze.generate(11, 10, shape="hex", difficulty="hard", seed=1)
    walked = maze.generate(9, 9, seed=4)
    return side_by_side(
        maze.draw(hexagons, maze.solve(hexagons)),
        maze.draw(maze.generate(8, shape="circle", ends="centre", seed=1)),
        maze.draw(walked, maze.solve(walked, method="wall-left")),
        maze.draw(maze.generate(mask_text="LÉA", seed=1)),
    )


def pipe_boards() -> Drawing:
    """Return a net, its solution, and a wrapping board as a worksheet."""
    net = pipes.generate(6, 6, rules="net", seed=5)
    wrapping = pipes.generate(5, 5, wrap=True, seed=1)
    return side_by_side(
        pipes.draw(net),
        pipes.draw(net, pipes.solve(net)),
        pipes.draw(wrapping, layout="worksheet"),
    )


def side_by_side(*drawings: Drawing) -> Drawing:
    """Return drawings in a row, all of one height."""
    shapes, x, height, gap = [], 0.0, 330, 12
    for each in drawings:
        width = height * each.width / each.height
        shapes.append(each.fitted(x + gap, gap, width, height))
        x += width + gap
    return Drawing(x + gap, height + 2 * gap, shapes, unit_pixels=1)


SHEETS = {
    "book": book_pages,
    "bridges": bridges,
    "levels": levels,
    "mazes": mazes,
    "outlines": outlines,
    "pipes": pipe_boards,
    "themes": themes,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or SHEETS:
        sheet = SHEETS[name]()
        pixels = rasterise(sheet, sheet.unit_pixels)
        pixels.quantize(128, method=2).save(IMAGES / f"{name}.png", optimize=True)
