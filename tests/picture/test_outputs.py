import io
import pathlib
from xml.etree import ElementTree

import numpy as np
import pdfplumber
import PIL.Image
import pytest

from damier import InputError, LimitError
from damier.core.source import Source
from damier.picture.drawing import Drawing, Group, Image, Path, Text
from damier.picture.export import picture_files
from damier.picture.fonts import fitting_size, text_width, wrap
from damier.picture.outline import arc, circle, polyline, rectangle, segments, trace
from damier.picture.pages import on_paper
from damier.picture.palette import BLACK, WHITE, blend
from damier.picture.pdf import to_pdf
from damier.picture.photos import open_photo, pack_photo
from damier.picture.png import rasterise, to_png
from damier.picture.svg import to_svg

AWKWARD = '<b>&"Léa") Tj \\'


def ink(shape):
    """Return how dark each pixel of a 10x10 drawing is, at 20 pixels a unit."""
    return 1 - np.asarray(rasterise(Drawing(10, 10, [shape]), 20).convert("L")) / 255


@pytest.mark.parametrize(
    ("outline", "area"),
    [
        (circle(5, 5, 4), 16 * np.pi),
        (arc(5, 5, 4, 90, -90), 8 * np.pi),
        (rectangle(1, 1, 8, 6, 2), 48 - 16 + 4 * np.pi),
        (trace("M1 1L9 1L1 9Z"), 32),
        (polyline([(0, 0), (2, 0), (2, 2), (0, 2)]).repeated([(1, 1), (6, 6)]), 8),
    ],
)
def test_an_outline_encloses_its_area(outline, area):
    assert ink(Path(outline, BLACK)).sum() / 400 == pytest.approx(area, rel=0.02)


def test_angles_turn_clockwise_in_groups_and_outlines():
    line = segments([0, 0, 4, 0])
    by_group = ink(Group([Path(line, stroke=BLACK)], 5, 5, angle=90))
    by_outline = ink(Path(line.turned(90).moved(5, 5), stroke=BLACK))
    assert by_group[170, 100] == by_outline[170, 100] == 1


def test_a_users_text_stays_text():
    drawing = Drawing(300, 50, [Text(AWKWARD, 150, 25, 12)])
    assert "".join(ElementTree.fromstring(to_svg(drawing)).itertext()) == AWKWARD
    with pdfplumber.open(io.BytesIO(to_pdf([drawing]))) as pdf:
        assert pdf.pages[0].extract_text() == AWKWARD


@pytest.mark.parametrize("write", [to_svg, lambda drawing: to_pdf([drawing])])
def test_a_missing_glyph_is_an_error(write):
    with pytest.raises(InputError, match=r"U\+732B"):
        write(Drawing(9, 9, [Text("猫", 1, 1, 1)]))


def test_a_pdf_is_repeatable_and_names_no_outside_font():
    page = on_paper(Drawing(9, 3, [Text("x", 1, 1, 1)]), "letter")
    assert (page.width, page.height) == (792, 612)
    assert to_pdf([page]) == to_pdf([page])
    assert b"Helvetica" not in to_pdf([page])


def test_an_image_is_upright_and_stored_once():
    data = pack_photo(PIL.Image.linear_gradient("L"))
    darkness = ink(Image(data, 0, 0, 10, 10))
    assert darkness[5, 100] > 0.9 > 0.1 > darkness[195, 100]
    twice = Drawing(9, 9, [Image(data, 0, 0, 1, 1), Image(data, 2, 2, 1, 1)])
    assert to_svg(twice).count("base64") == 1
    assert to_pdf([twice]).count(b"/Subtype /Image") == 1


def saved(picture, sort, **settings):
    file = io.BytesIO()
    picture.save(file, sort, **settings)
    return Source("photo", file.getvalue())


def test_a_photo_is_turned_upright_and_loses_its_metadata():
    exif = PIL.Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "private"
    photo = open_photo(saved(PIL.Image.new("RGB", (40, 20)), "JPEG", exif=exif))
    assert photo.size == (20, 40)
    assert b"private" not in pack_photo(photo)


@pytest.mark.parametrize(
    ("mode", "colour", "grey"), [("RGBA", 0, 255), ("I;16", 257 * 100, 100)]
)
def test_any_colour_mode_reads_as_it_looks(mode, colour, grey):
    photo = open_photo(saved(PIL.Image.new(mode, (2, 2), colour), "PNG"))
    assert photo.getpixel((0, 0)) == (grey,) * 3


def test_a_cut_off_photo_is_an_error():
    whole = saved(PIL.Image.linear_gradient("L"), "PNG").data
    with pytest.raises(InputError, match="damaged"):
        open_photo(Source("cut", whole[:100]))


def test_several_drawings_give_numbered_files_or_one_pdf():
    drawings = [Drawing(1, 1, [])] * 2
    names = [path.name for path in picture_files(pathlib.Path("a.png"), drawings)]
    assert names == ["a-1.png", "a-2.png"]
    assert len(picture_files(pathlib.Path("a.pdf"), drawings)) == 1


@pytest.mark.parametrize(
    ("shapes", "legible", "blurred"),
    [
        ([], 4000, 4500),
        ([Group([Text("7", 1, 1, 1)], scale=0.5)], 500, 600),
        ([Path(polyline([(0, 0), (9, 1)]), stroke=BLACK, width=0.1)], 1500, 1700),
    ],
)
def test_a_png_is_shrunk_only_while_it_can_be_read(shapes, legible, blurred):
    assert PIL.Image.open(io.BytesIO(to_png(Drawing(legible, 2, shapes)))).width == 8000
    with pytest.raises(LimitError, match="blur"):
        to_png(Drawing(blurred, 2, shapes))


@pytest.mark.parametrize("background", [WHITE, "#336699", None])
@pytest.mark.parametrize("photo", [False, True])
def test_a_png_holds_the_rasterised_pixels(background, photo, monkeypatch):
    monkeypatch.setattr("damier.picture.png._BAND_BYTES", 50_000)  # Several bands.
    shapes = [Path(polyline([(0, 0), (7, 3), (2, 4)]), BLACK)]
    if photo:
        noise = PIL.Image.effect_noise((50, 30), 60).convert("RGB")
        shapes = [Image(saved(noise, "PNG").data, 0, 0, 7, 4), *shapes]
    drawing = Drawing(7.3, 5, shapes, background)
    data, expected = to_png(drawing), rasterise(drawing, drawing.unit_pixels)
    PIL.Image.open(io.BytesIO(data)).verify()
    picture = PIL.Image.open(io.BytesIO(data))
    assert picture.mode == ("RGB" if background else "RGBA")
    assert picture.info["dpi"] == pytest.approx((96, 96), abs=0.02)
    assert np.array_equal(picture, expected)


def test_pngs_made_in_threads_keep_their_order():
    drawings = [Drawing(1, 1, [Text(str(n), 0.5, 0.5, 1)]) for n in range(9)]
    files = picture_files(pathlib.Path("a.png"), drawings)
    for data, drawing in zip(files.values(), drawings, strict=True):
        assert np.array_equal(PIL.Image.open(io.BytesIO(data)), rasterise(drawing, 48))


def test_text_wraps_and_shrinks_to_a_width():
    assert wrap("one two three", 10, text_width("one two", 10)) == ["one two", "three"]
    assert text_width("wide", fitting_size("wide", 99, 20)) == pytest.approx(20)


def test_colours_blend():
    assert blend(BLACK, WHITE, 0.2) == "#333333"
