import json
import pickle
import subprocess
import sys
import tomllib
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
import pytest
from maze_photos import (
    encoded,
    export,
    line_drawing,
    outcome,
    photo,
    photographed,
    walls_of,
)
from PIL import Image, ImageDraw, ImageOps

from damier import maze, pipes
from damier.core.errors import InputError, OptionError
from damier.core.notices import collecting_notices
from damier.core.source import Source
from damier.picture.attachment import attachment_of
from damier.picture.png import rasterise

ORDINARY = Path(__file__).parents[1] / "ordinary"
CASES = tomllib.loads((ORDINARY / "cases.toml").read_text("utf-8"))["pictures"]
SMALL = maze.generate(7, 9, seed=2)


def load(picture, **options):
    data = picture if isinstance(picture, bytes) else encoded(picture)
    return maze.load(Source("picture", data), **options)


def scaled(picture, zoom, method=Image.Resampling.LANCZOS):
    return picture.resize([round(side * zoom) for side in picture.size], method)


def blocks(puzzle):
    return Image.fromarray(~walls_of(puzzle)).convert("L")


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"])
def test_ordinary_pictures(case, damier, monkeypatch):
    monkeypatch.chdir(ORDINARY)
    run = damier(*case["run"].split())
    assert run.status == 0, run.err
    assert json.loads(run.out).items() >= case["expect"].items()


def test_random_photos_are_read_exactly_or_refused():
    outcomes = [outcome(*photo(seed, (1000, 760), 32)) for seed in range(5000, 5020)]
    assert "wrong" not in outcomes
    assert outcomes.count("exact") >= 19


@pytest.mark.parametrize(
    "picture",
    [
        export(SMALL),
        export(SMALL, route="red"),
        export(SMALL, (9, 13), line=1, margin=5),
        scaled(export(SMALL, ink=(20, 40, 200), margin=9), 1.3),
        ImageOps.invert(scaled(export(SMALL, margin=9), 1.7)),
    ],
    ids=["website", "solved", "oblong cells", "blue", "white on black"],
)
def test_exports(picture):
    assert load(picture) == SMALL


@pytest.mark.parametrize("format", ["JPEG", "GIF", "BMP", "WEBP", "TIFF"])
def test_any_format(format):
    assert load(encoded(export(SMALL, margin=8), format)) == SMALL


@pytest.mark.parametrize(("sharp", "zoom"), [(1, 6.4), (8, 0.9), (8, 2.3)])
def test_rescaled_blocks(sharp, zoom):
    method = Image.Resampling.BICUBIC if sharp > 1 else Image.Resampling.NEAREST
    picture = scaled(scaled(blocks(SMALL), sharp, 0), zoom, method)
    assert load(ImageOps.expand(picture, 11, 255)) == load(blocks(SMALL))


@pytest.mark.parametrize(
    ("options", "plain", "solved"),
    [
        ({"size": 5}, True, True),
        ({"size": "12x18", "ends": "farthest"}, False, True),
        ({"size": 11, "ends": "centre"}, True, False),
        ({"size": 12, "islands": True}, False, False),
    ],
)
@pytest.mark.parametrize("suffix", [".png", ".pdf"])
def test_damiers_own_pictures(options, plain, solved, suffix, tmp_path):
    puzzle, path = maze.generate(seed=3, **options), tmp_path / f"maze{suffix}"
    maze.save(puzzle, path, maze.solve(puzzle) if solved else None, plain=plain)
    if suffix == ".png":
        assert maze.load(path) == load(Image.open(path)) == puzzle
        return
    with pypdfium2.PdfDocument(path) as document:
        assert load(document[0].render(1.3).to_pil()) == puzzle


@pytest.mark.parametrize(
    "options",
    [
        {"mask_icon": "heart", "size": 12},
        {"mask_text": "I"},
        {"weave": 1, "size": 5},
        {"size": "2x9"},
        {"theme": "space", "ends": "centre", "size": 5},
    ],
    ids=lambda options: next(iter(options)),
)
def test_damiers_own_png_carries_what_cannot_be_seen_in_it(options, tmp_path):
    puzzle, path = maze.generate(seed=1, **options), tmp_path / "maze.png"
    maze.save(puzzle, path)
    assert maze.load(path) == puzzle


def test_the_players_png_carries_no_secret(tmp_path):
    puzzle, path = maze.generate(message="Cat", size=8, seed=3), tmp_path / "maze.png"
    maze.save(puzzle, path)
    assert not attachment_of(path.read_bytes())
    seen = maze.load(path)
    assert not seen.labels
    assert maze.solve(seen).path.tolist() == maze.solve(puzzle).path.tolist()


def test_marks_in_the_walls_own_ink_are_not_lost(tmp_path):
    puzzle, path = maze.CodedGrid.from_maze(SMALL).to_maze(), tmp_path / "maze.png"
    maze.save(puzzle, path, plain=True)
    assert maze.load(path) == puzzle


def test_a_png_carries_the_ends_that_it_shows(tmp_path):
    puzzle, path = maze.with_theme(SMALL, "sea"), tmp_path / "maze.png"
    maze.save(puzzle, path, maze.solve(puzzle, from_=(1, 1), to=(2, 3)))
    assert (maze.load(path).start, maze.load(path).exits) == ((1, 1), ((2, 3),))


def test_a_png_with_other_pixels_is_read_for_what_it_shows(tmp_path):
    maze.save(maze.generate(4, theme="sea", seed=1), path := tmp_path / "maze.png")
    ours = path.read_bytes()
    carried = ours[ours.rindex(b"daMR") - 4 :]
    assert load(encoded(export(SMALL))[:-12] + carried) == SMALL
    assert load(ours[:-20] + b"damaged!" + ours[-12:]).theme is None


def screenshot(puzzle, plain):
    return rasterise(maze.draw(puzzle, plain=plain), 50)


@pytest.mark.parametrize(
    ("options", "plain"),
    [
        ({"size": 7, "theme": "tales", "seed": 3}, False),
        ({"size": 9, "message": "HELLO", "seed": 1}, True),
        ({"size": 9, "theme": "animals", "message": "4729", "seed": 1}, True),
    ],
)
def test_arrows_count_before_pictures_and_letters(options, plain):
    puzzle = maze.generate(ends="random", **options)
    found = load(screenshot(puzzle, plain))
    assert puzzle.start > puzzle.exits[0]  # Not in reading order.
    assert (found.start, found.exits) == (puzzle.start, puzzle.exits)


@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("in_blocks", [False, True])
@pytest.mark.parametrize("wall", ["black", "red", "orange", "green", "blue"])
@pytest.mark.parametrize("solved", [False, True])
def test_colours_tell_the_ends_whatever_the_walls(backwards, in_blocks, wall, solved):
    puzzle = maze.generate(10, 12, seed=1)
    if backwards:
        puzzle = maze.with_ends(puzzle, puzzle.exits[0], puzzle.start)
    if in_blocks:
        puzzle = maze.CodedGrid.from_maze(puzzle).to_maze()
    drawing = maze.draw(
        puzzle, maze.solve(puzzle) if solved else None, wall_colour=wall
    )
    found = load(rasterise(drawing, 50))
    assert (found.start, found.exits) == (puzzle.start, puzzle.exits)


@pytest.mark.parametrize("green", ["lime", "teal"])
@pytest.mark.parametrize(("ground", "ink"), [("black", "white"), ("white", "black")])
@pytest.mark.parametrize("ends", [((5, 7), (1, 2)), ((1, 2), (5, 7))])
def test_green_starts_on_any_ground(green, ground, ink, ends):
    picture = Image.new("RGB", (9 * 60 + 80, 7 * 60 + 80), ground)
    pen = ImageDraw.Draw(picture)
    for row, col in np.argwhere(walls_of(SMALL)).tolist():
        left, right = (40 + 60 * (n // 2) for n in (col, col + 1))
        top, bottom = (40 + 60 * (n // 2) for n in (row, row + 1))
        pen.rectangle((left - 2, top - 2, right + 2, bottom + 2), ink)
    for (row, col), colour in zip(ends, (green, "red"), strict=True):
        pen.circle((70 + 60 * col, 70 + 60 * row), 14, colour)
    found = load(scaled(picture, 1.1))
    assert (found.start, *found.exits) == ends


@pytest.mark.parametrize(
    ("options", "plain"),
    [
        ({"size": 9, "theme": "space", "seed": 1}, False),
        ({"size": 9, "message": "CAT", "seed": 3}, True),
        ({"size": 5, "shape": "circle", "theme": "sea", "seed": 0}, True),
    ],
)
def test_no_picture_or_letter_is_taken_for_an_end(options, plain):
    found = load(screenshot(maze.generate(ends="centre", **options), plain))
    with pytest.raises(InputError, match="no exit is marked"):
        maze.solve(found)


@pytest.mark.parametrize(
    ("squares", "inks", "frame", "margin"),
    [
        (8, ("black", "white"), 0, 0),
        (8, ("black", "white"), 0, 13),
        (8, ("#b58863", "#f0d9b5"), 0, 0),
        (30, ("black", "white"), 4, 20),
    ],
)
def test_a_chessboard_is_no_maze(squares, inks, frame, margin):
    board = Image.fromarray(np.indices((squares, squares)).sum(axis=0) % 2 == 0)
    board = ImageOps.colorize(scaled(board, 300 // squares, 0).convert("L"), *inks)
    with pytest.raises(InputError, match=r"no maze|do not join up"):
        load(ImageOps.expand(ImageOps.expand(board, frame), margin, "white"))


def test_letters_near_both_gates_are_no_arrows():
    assert outcome(*photo(10_112)) == "exact"


def test_a_pipe_is_no_maze():
    with pytest.raises(InputError, match="no maze"):
        load(rasterise(pipes.draw(pipes.generate(7, seed=1)), 48))


def test_an_outline_of_squares():
    mask = Image.new("1", (12, 12))
    ImageDraw.Draw(mask).rectangle((6, 0, 11, 4), 1)
    puzzle = maze.generate(mask=Source("mask.png", encoded(mask)), seed=1)
    assert puzzle.mask is not None
    assert outcome(puzzle, encoded(line_drawing(puzzle))) == "exact"


def test_each_maze_on_a_sheet():
    puzzles = [maze.generate(6, seed=seed) for seed in range(4)]
    sheet = Image.new("RGB", (400, 400), "white")
    for number, puzzle in enumerate(puzzles):
        sheet.paste(export(puzzle), (50 + number % 2 * 200, 50 + number // 2 * 200))
    assert maze.load_all(Source("sheet", encoded(sheet))) == puzzles


def test_how_it_was_read_is_said():
    with collecting_notices() as notices:
        load(export(SMALL))
    assert [each.render("en") for each in notices] == [
        "the picture is read as a maze of 7x9 cells"
    ]


def test_a_half_erased_wall_is_refused_and_placed():
    picture = export(SMALL, (40, 40), 4, margin=20)
    ImageDraw.Draw(picture).rectangle((158, 15, 166, 28), "white")
    with pytest.raises(
        InputError, match=r"wall 16\d pixels from the left and 2\d from"
    ):
        load(encoded(picture.rotate(0.1, 3, fillcolor="white"), "JPEG"))


def test_a_maze_under_a_coin_is_refused():
    picture = export(maze.generate(20, seed=1), (40, 40), 4)
    ImageDraw.Draw(picture).circle((400, 400), 50, (30, 30, 30))
    assert outcome(SMALL, photographed(picture, np.random.default_rng(2))) == "refused"


def test_a_curved_outline_is_solved_round_its_dark_holes():
    puzzle = maze.generate(mask_text="B", ends="farthest", seed=56)
    picture = rasterise(maze.draw(puzzle), 40).convert("RGB")
    result = maze.solve(found := load(picture))
    assert result.unit == "pixels"
    assert np.asarray(picture.convert("L"))[*result.path[9:-9].T].min() > 128
    router, ends = maze.Router(found), result.path[[0, -1]]
    assert len(router.path(*ends)) - 1 == router.lengths(*ends)


def test_a_maze_that_is_cut_off_is_refused():
    picture = scaled(export(maze.generate(20, seed=1), margin=20), 1.9)
    with pytest.raises(InputError, match="cut off"):
        load(picture.crop((0, 0, 500, picture.height)))


def test_text_a_table_and_clouds_are_no_mazes():
    rng = np.random.default_rng(1)
    table = Image.fromarray((np.indices((301, 301)) % 30).min(axis=0) > 1)
    clouds = scaled(Image.fromarray(rng.integers(0, 256, (30, 40, 3), np.uint8)), 15)
    for picture in (Image.new("RGB", (900, 900), "white"), table, clouds):
        with pytest.raises(InputError):
            load(photographed(picture.convert("RGB"), rng, (800, 600)))


def test_the_route_is_drawn_on_the_photo_and_show_is_clean(damier):
    path = ORDINARY / "photo.jpg"
    assert damier("maze", "solve", path, "-o", "way.png").status == 0
    assert damier("maze", "show", path, "-o", "clean.png").status == 0
    before, after = (np.asarray(Image.open(each), int) for each in (path, "way.png"))
    changed = abs(before - after).max(axis=2) > 40
    assert 0.002 < changed.mean() < 0.06
    assert (before[changed].max(axis=1) < 80).mean() < 0.02  # It covers no wall.
    seen = [load(Image.open(each)) for each in ("way.png", "clean.png")]
    assert seen == [maze.load(path)] * 2
    assert Image.open("clean.png").getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("shape", "size", "wobble"),
    [("circle", 6, 0), ("hex", 8, 0), ("triangle", "7x13", 0), ("hex", 7, 0.15)],
)
def test_other_shapes_are_solved_on_the_pixels(shape, size, wobble):
    puzzle, cell = maze.generate(size=size, shape=shape, seed=4), 30
    picture = line_drawing(puzzle, cell, wobble=wobble)
    found = load(picture)
    result = maze.solve(found)
    assert (result.unit, found.rows, found.cols) == ("pixels", *picture.size[::-1])
    assert abs(np.diff(result.path, axis=0)).max() == 1
    paper = np.uint8(np.asarray(picture.convert("L")) > 128)
    room = cv2.distanceTransform(paper, cv2.DIST_L2, 5)[*result.path.T]
    assert room.min() > 0.2 * cell and np.median(room) > 0.33 * cell
    route = puzzle.cells_at(maze.solve(puzzle).path)
    middles = (puzzle.grid.centres(route) + 1.5) @ [cell, cell * 1j]
    distances = abs(middles[:, None] - result.path @ [1j, 1])
    assert distances.min(axis=1).max() < 0.7 * cell  # Through every cell of the route,
    assert distances.min(axis=0).max() < cell  # and nowhere else.
    measured = maze.stats(found).to_json()
    assert {key: value for key, value in measured.items() if value is not None} == {
        "solution_length": result.length,
        "unit": "pixels",
    }


def test_ends_are_given_in_the_pictures_own_pixels():
    picture = line_drawing(
        maze.generate(5, shape="circle", ends="centre", seed=1), 90, 6
    )
    found, middle = load(picture), picture.width // 2
    with pytest.raises(InputError, match="no exit is marked"):
        maze.solve(found)
    result = maze.solve(found, to=(middle, middle))
    assert result.path[-1].tolist() == [middle, middle]
    assert result.summary.render("en") == f"Solved in {result.length} pixels"
    assert maze.solve(pickle.loads(pickle.dumps(found)), to=(middle, middle)) == result
    assert rasterise(maze.draw(found, result), 1).size == picture.size
    with pytest.raises(OptionError, match="outside the maze"):
        maze.solve(found, to=(0, 0))
    with pytest.raises(OptionError, match="not of pixels"):
        maze.solve(found, to=(middle, middle), method="tremaux")
    with pytest.raises(InputError, match="not of pixels"):
        maze.check(maze.with_ends(found, to=(middle, middle)), "R")


def test_an_svg_of_curves_is_refused_by_name():
    with pytest.raises(InputError, match="SVG"):
        load(maze.draw(SMALL)._repr_svg_().encode())


def test_exact_blocks_need_no_opencv():
    script = "import sys; from damier import maze; maze.load(sys.argv[1])"
    script += "; sys.exit('cv2' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, ORDINARY / "blocks.bmp"], check=True)
