import io
import subprocess
import sys

import pdfplumber
import pytest
from PIL import Image

from damier import slide
from damier.core.source import Source
from damier.picture.png import rasterise
from damier.picture.svg import to_svg
from damier.slide.tiles import MARGIN
from damier.slide.watch import watch_solving

COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]


@pytest.fixture
def photo():
    """Four coloured squares between black bands, saved on its side with EXIF."""
    upright = Image.new("RGB", (160, 80))
    for index, colour in enumerate(COLOURS):
        left, top = 40 + index % 2 * 40, index // 2 * 40
        upright.paste(colour, (left, top, left + 40, top + 40))
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    upright.rotate(90, expand=True).save(file, "PNG", exif=exif)
    return Source("photo.png", file.getvalue())


def test_tiles_carry_their_piece_of_the_picture(photo):
    pixels = rasterise(slide.draw(slide.parse("0 3/2 1"), picture=photo), 50)
    for (row, col), tile in {(0, 1): 3, (1, 0): 2, (1, 1): 1}.items():
        for inset in 0.1, 0.9:
            place = (MARGIN + col + inset) * 50, (MARGIN + row + inset) * 50
            assert pixels.getpixel(place) == COLOURS[tile - 1]


def test_numbers_go_on_a_picture_if_wished(photo):
    board = slide.parse("0 3/2 1")
    assert "</text>" not in to_svg(slide.draw(board, picture=photo))
    assert to_svg(slide.draw(board, picture=photo, numbers=True)).count("</text>") == 3


def test_cut_writes_named_pieces(photo, tmp_path):
    board = slide.solved_board(2, 2)
    paths = slide.cut(board, tmp_path / "new" / "tiles", picture=photo)
    assert [path.name for path in paths] == [f"tile-{n}.png" for n in (1, 2, 3, 0)]
    for path, colour in zip(paths, COLOURS, strict=True):
        with Image.open(path) as piece:
            assert (piece.size, piece.getcolors()) == ((40, 40), [(1600, colour)])
            assert not piece.getexif()


def test_a_pdf_has_the_tiles_then_the_start_and_the_goal(tmp_path):
    slide.save(slide.parse("0 3/2 1"), tmp_path / "b.pdf")
    with pdfplumber.open(tmp_path / "b.pdf") as pdf:
        letters = [letter["text"] for letter in pdf.pages[0].chars]
    assert [letter for letter in letters if letter.isdigit()] == [*"321321123"]


def test_a_printed_answer_is_whole_and_grey():
    board = slide.generate(7, seed=1)
    result = slide.solve(board, effort=0)
    svg = to_svg(slide.draw(board, result, plain=True))
    assert sum(map(svg.count, "↑↓←→")) == result.length > 600
    red, green, blue = rasterise(slide.draw(board, plain=True), 20).split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()


def test_watching_shows_each_move():
    board = slide.generate(7, seed=1)
    result = slide.solve(board, effort=0)
    animation = watch_solving(result)
    assert animation.steps == result.length
    for step in 0, 1, 333, animation.steps:
        tiles = board.apply(result.moves[:step]).tiles
        pieces = animation.at(step).pieces
        assert len(pieces) == 48
        assert all(tiles[int(p.y - MARGIN), int(p.x - MARGIN)] == p.id for p in pieces)
    assert str(animation.at(animation.steps).caption).startswith("Solved")


def test_making_a_board_loads_nothing_heavy():
    code = (
        "import sys; from damier import slide; slide.generate();"
        "sys.exit(bool({'numba', 'PIL', 'reportlab'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
