"""Seeded pictures of mazes: as websites export them, and as phones take them."""

import io
import math

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from damier import maze
from damier.core.errors import DamierError
from damier.core.source import Source
from damier.maze.draw.walls import wall_edges
from damier.picture.fonts import font_file

NEWS = "the mayor said on Friday that work will begin in HILLTOP Lane at 11"
ALGORITHMS = "backtracker", "kruskal", "prim", "wilson", "division", "hunt-and-kill"


def encoded(picture, format="PNG", **settings):
    file = io.BytesIO()
    picture.save(file, format, **settings)
    return file.getvalue()


def walls_of(puzzle):
    """Return the blocks of a square maze, true for wall."""
    return maze.CodedGrid.from_maze(puzzle).codes & maze.WALL > 0


def export(puzzle, cell=(16, 16), line=2, margin=0, ink=(0, 0, 0), route=None):
    """Return a square maze with thin walls, and a route in a colour if one is given."""
    walls = walls_of(puzzle)
    pixels = np.where(walls[..., None], np.uint8(ink), np.uint8(255))
    for axis, side in enumerate(cell):
        widths = np.resize([line, side - line], walls.shape[axis])
        pixels = pixels.repeat(widths, axis)
    pixels = np.pad(pixels, [(margin, margin)] * 2 + [(0, 0)], constant_values=255)
    picture = Image.fromarray(pixels)
    if route:
        points = (maze.solve(puzzle).path + 0.5) * cell + margin + line / 2
        ImageDraw.Draw(picture).line(points[:, ::-1].ravel().tolist(), route, line)
    return picture


def random_maze(rng, largest=50):
    rows = int(rng.integers(5, largest + 1))
    cols = int(np.clip(rows * rng.uniform(0.65, 1.5), 5, largest))
    return maze.generate(
        rows,
        cols,
        algorithm=str(rng.choice(ALGORITHMS)),
        braid=float(rng.choice([0, 0, 0, 0.4])),
        ends=str(rng.choice(["corners", "farthest"])),
        seed=int(rng.integers(1 << 30)),
    )


def printed(puzzle, rng, side=1100):
    """Return a square maze as some publisher might draw it."""
    stretch = rng.choice([1, 1, rng.uniform(0.75, 1.33)])
    cell = side / max(puzzle.rows * stretch, puzzle.cols)
    line = max(2, round(cell * rng.uniform(0.05, 0.24)))
    ink = tuple(rng.integers(0, 50) + rng.integers(0, 12, 3))
    return export(puzzle, (round(cell * stretch), round(cell)), line, ink=ink)


def on_a_page(figure, rng):
    """Return a sheet with a figure, and perhaps a caption and a column of text."""
    side = max(figure.size)
    margin = round(side * rng.uniform(0.22, 0.4))
    page = Image.new("RGB", [each + 2 * margin for each in figure.size], "white")
    page.paste(figure, (margin, margin))
    pen, gap = ImageDraw.Draw(page), side * rng.uniform(0.025, 0.07)
    if rng.random() < 0.7:
        font = ImageFont.truetype(font_file(True), side * rng.uniform(0.03, 0.07))
        pen.text((margin, margin - gap), "Puzzle 14: FIND THE WAY", "black", font, "ld")
    if rng.random() < 0.5:
        font, left = (
            ImageFont.truetype(font_file(), side / 38),
            page.width - margin + gap,
        )
        for top in np.arange(margin / 3, page.height - margin / 3, side / 32):
            pen.text(
                (left + gap / 2, top),
                " ".join(rng.choice(NEWS.split(), 9)),
                "#222",
                font,
            )
        if rng.random() < 0.5:
            pen.line([left, margin / 3, left, page.height - margin / 3], "#222", 2)
    return page


def photographed(figure, rng, size=(1600, 1200), least_side=0):
    """Return a JPEG of a figure on a curled page, on a table, in uneven light."""
    page, (width, height) = np.asarray(on_a_page(figure, rng)), size
    turn = math.radians(rng.uniform(-20, 20))
    cos, sin = abs(math.cos(turn)), abs(math.sin(turn))
    room = min(
        width / (figure.width * cos + figure.height * sin),
        height / (figure.width * sin + figure.height * cos),
    )
    least = min(0.78, max(0.45, least_side / room / max(figure.size)))
    zoom = room * rng.uniform(least, 0.8)
    # For each place in the photo, on a coarse grid: where it is on the page.
    y, x = np.mgrid[: height + 1 : 20, : width + 1 : 20]
    seen = (x - width / 2 + 1j * (y - height / 2)) / min(size)
    tilt = complex(*rng.uniform(-0.22, 0.22, 2))
    place = seen + complex(*rng.uniform(-0.025, 0.025, 2))
    place = place / (1 + (place * tilt).real) * np.exp(1j * turn)
    for axis in (1, 1j):
        wave = np.sin((place / axis).real * rng.uniform(2, 5) + rng.uniform(0, 7))
        place += wave * complex(*rng.uniform(-0.008, 0.008, 2))
    place = place * min(size) / zoom + complex(*page.shape[1::-1]) / 2

    def spread(values):
        return cv2.resize(np.float32(values), size, interpolation=cv2.INTER_LINEAR)

    page = cv2.GaussianBlur(page, (0, 0), 0.4 / zoom)
    sheet = np.dstack([page, np.full(page.shape[:2], 255, np.uint8)])
    sheet = cv2.remap(sheet, spread(place.real), spread(place.imag), cv2.INTER_LINEAR)
    grain = spread(rng.uniform(0.75, 1.1, (150, 6)))[..., None]
    table = grain * np.float32([1, 0.75, 0.55]) * np.float32(rng.uniform(40, 220))
    paper = np.float32(rng.uniform(0.85, 1) * np.array([1, 0.97, rng.uniform(0.8, 1)]))
    scene = sheet[..., :3] * paper + table * (~sheet[..., 3:] / np.float32(255))
    light = 1 - rng.uniform(0, 0.3) * (0.6 + (seen * np.exp(7j * rng.random())).real)
    edge = (seen * np.exp(7j * rng.random())).real + 0.05 * np.sin(9 * seen.imag)
    shadow = np.tanh((edge - rng.uniform(-0.3, 0.5)) / rng.uniform(0.01, 0.15))
    scene *= spread(light * (1 - rng.uniform(0, 0.25) * (1 + shadow)))[..., None]
    scene = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.5, 1.4) * min(size) / 1200)
    scene += rng.standard_normal((height, width, 1), np.float32) * rng.uniform(1, 7)
    picture = Image.fromarray(scene.clip(0, 255).astype(np.uint8))
    return encoded(picture, "JPEG", quality=int(rng.integers(55, 93)))


def photo(seed, size=(1600, 1200), largest=50):
    """Return a random square maze, and a photo of it."""
    rng = np.random.default_rng(seed)
    puzzle = random_maze(rng, largest)
    least_side = 14 * max(puzzle.rows, puzzle.cols)
    return puzzle, photographed(printed(puzzle, rng), rng, size, least_side)


def outcome(puzzle, data):
    """Say how a picture of a square maze is read: exact, refused or wrong."""
    try:
        found = maze.load_all(Source("picture", data))
    except DamierError:
        return "refused"
    same = [
        not each.blocks
        and np.array_equal(walls_of(each), walls_of(puzzle))
        and [each.start_cell, *each.exit_cells]
        == sorted([puzzle.start_cell, *puzzle.exit_cells])
        for each in found
    ]
    return "exact" if same == [True] else "wrong"


def line_drawing(puzzle, cell=16, line=2, wobble=0.0, seed=0, ink="black"):
    """Return a maze of any shape, with no marks. It wobbles by a share of a cell."""
    rng, zoom = np.random.default_rng(seed), 3
    ends = wall_edges(puzzle) @ [1, 1j]
    gates = [
        puzzle.grid.edges(at)[side].mean(axis=0) @ [1, 1j] for at, side in puzzle.gates
    ]
    ends = ends[[min(abs(each.mean() - np.array(gates))) > 0.01 for each in ends]]
    points = ends[:, :1] + np.diff(ends) * np.linspace(0, 1, 6)
    for wave in rng.normal(0, 0.9, (8, 2)) @ [1, 1j]:
        swing = wobble / 2 * np.exp(7j * rng.random())
        points = points + swing * np.sin((points * wave).real + 7 * rng.random())
    points = (points + 1.5 + 1.5j) * cell * zoom
    size = [round((side + 3) * cell) for side in puzzle.grid.extent]
    picture = Image.new("RGB", [side * zoom for side in size], "white")
    pen, radius = ImageDraw.Draw(picture), line * zoom / 2
    for stroke in points:
        pen.line(stroke.view(float).tolist(), ink, line * zoom)
        for tip in stroke:
            pen.circle((tip.real, tip.imag), radius - 0.5, ink)
    return picture.reduce(zoom)
