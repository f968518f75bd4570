"""A book for sale: its length, its front matter, its cover and its printer's rules."""

import io
import json
import re
from itertools import pairwise
from pathlib import Path

import numpy as np
import PIL.Image
import pypdfium2
import pytest

from damier import DamierError, OptionError, book, maze
from damier.book.pagination import book_pages
from damier.core.notices import collecting_notices
from damier.core.source import Source

BOUND = {"bound": True, "title": "Lost", "seed": 1}
INSIDE, COVER = Path("b.pdf"), Path("c.pdf")


def made(kind="maze", **options):
    return book.make(book.plan(kind, **options))


def read(data):
    return pypdfium2.PdfDocument(data)


def texts(data):
    return [page.get_textpage().get_text_range() for page in read(data)]


def texts_of(kind="maze", **options):
    return texts(book.files(made(kind, **options), INSIDE)[INSIDE])


def photo(width, height):
    file = io.BytesIO()
    PIL.Image.linear_gradient("L").resize((width, height)).save(file, "JPEG")
    return Source("photo.jpg", file.getvalue())


def test_one_command_makes_the_book_its_cover_and_its_files(damier):
    words = "book maze --level 1..4 --theme sea --pages 24 --paper 8.5x11 --bound"
    names = "--title", "Lost", "--author", "Zoé", "--isbn", "ISBN 978-0-306-40615-7"
    outputs = "--cover", COVER, "-o", INSIDE, "--export", "out"
    assert damier(*words.split(), *names, "--year", 2031, *outputs).status == 0
    pages = texts(INSIDE.read_bytes())
    assert len(pages) == 24
    assert "© 2031 Zoé" in pages[1] and "ISBN 978-0-306-40615-7" in pages[1]
    assert "belongs to" in pages[2] and "How to play" in pages[3]
    metadata = read(INSIDE.read_bytes()).get_metadata_dict()
    assert (metadata["Title"], metadata["Author"]) == ("Lost", "Zoé")
    printed = [int(n) for page in pages for n in re.findall(r"Level (\d+)", page)]
    saved = sorted(Path("out").glob("*.json"))
    assert [maze.stats(maze.load(file)).level for file in saved] == printed
    assert printed == sorted(printed) and {*printed} == {1, 2, 3, 4}
    assert len([*Path("out").glob("*.svg")]) == 2 * len(saved) == 34
    assert "result" not in json.loads(saved[0].read_text())
    again = damier("book", "maze", "-o", "other.pdf", "--export", "out")
    assert again.status == 2 and not Path("other.pdf").exists()


@pytest.mark.parametrize(
    "options",
    [
        {"pages": 7, "size": 5},
        {"pages": 9, "size": 5, "per_page": 4, "answers_per_page": 12},
        {"pages": 14, "size": "10..50", "paper": "a5"},  # Large answers take more room.
    ],
    ids=str,
)
@pytest.mark.parametrize("apart", [False, True])
def test_the_pages_asked_are_filled_with_puzzles(options, apart):
    filled = book.make(book.plan("maze", seed=1, **options), answers_apart=apart)
    pages = book_pages(filled, answers=not apart)
    assert len(pages) == options["pages"]
    assert pages.added <= 1


def test_sizes_grow_and_puzzles_take_the_proportions_of_their_place():
    grown = made(size="4x6..8x12", count=3, seed=1).chapters[0]
    assert sorted(entry.puzzle.cols for entry in grown) == [6, 9, 12]
    for options in ({}, {"level": 5}):
        tall, wide = (
            made(count=1, per_page=n, paper="6x9", **options).chapters[0][0].puzzle
            for n in (1, 2)
        )
        assert tall.rows > 1.2 * tall.cols and wide.cols > 1.2 * wide.rows


@pytest.mark.parametrize(("printer", "least"), [("kdp", 24), ("lulu", 32)])
def test_a_short_book_is_padded_with_pages_to_use(printer, least):
    with collecting_notices() as notices:
        pages = texts_of(size=5, count=4, printer=printer, **BOUND)
    assert len(pages) == least and all(pages)
    assert "My progress" in pages[9] and "Well done" in pages[-1]
    assert f"--pages {least}" in str(notices[0])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"pages": 700, "paper": "8.5x11"}, "ask for 590"),
        ({"pages": 800, "cream": True, "paper": "6x9"}, "ask for 776"),
        ({"pages": 12}, "ask for 24"),
        ({"pages": 121}, "ask for 122"),
        ({"count": 600, "paper": "8.5x11"}, "704 pages.*--pages 590"),
        ({"count": 6, "pages": 30}, "not both"),
        ({"isbn": "978-0-306-40615-8"}, "ISBN"),
        ({"wall_colour": "navy"}, "needs --colour"),
        ({"bound": False, "cream": True}, "needs --bound"),
        ({"level": "8..10", "paper": "a5", "theme": "sea"}, "highest level that fits"),
    ],
    ids=str,
)
def test_what_cannot_be_printed_is_refused_with_a_figure_that_would_do(options, cause):
    with pytest.raises(OptionError, match=cause):
        made(**BOUND | options)


def test_an_outline_that_would_not_fit_small_paper_is_left_out():
    options = {"level": 8, "paper": "6x9", "theme": "animals", "count": 3}
    assert [e.stats.level for e in made(**BOUND | options).chapters[0]] == [8] * 3


@pytest.mark.parametrize(
    ("kind", "name"),
    [("slide", "picture"), ("maze", "traveller"), ("maze", "cover_picture")],
)
def test_a_coarse_picture_is_refused_and_the_size_named_is_taken(kind, name):
    def files(picture):
        options = {"size": 3, "count": 1, "paper": "6x9", name: picture}
        return book.files(made(kind, **BOUND | options), INSIDE, cover=COVER)

    with pytest.raises(OptionError, match="dpi") as caught:
        files(photo(150, 100))
    assert caught.value.option == name
    width, height = map(int, re.findall(r"(\d+) x (\d+)", str(caught.value))[0])
    for data in files(photo(width, height)).values():
        for page in read(data):
            for image in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
                matrix = image.get_matrix().multiply(image.container.get_matrix())
                inches = np.hypot(matrix.a, matrix.b) / 72
                assert image.get_px_size()[0] / inches >= 299


@pytest.mark.parametrize(
    ("options", "spine"),
    [
        ({"pages": 100}, 0.2252),
        ({"pages": 100, "cream": True}, 0.25),
        ({"pages": 100, "printer": "lulu"}, 100 / 444 + 0.06),
        ({"count": 2}, 24 * 0.002252),
    ],
    ids=str,
)
def test_the_cover_is_sized_from_the_pages_and_keeps_the_barcode_clear(options, spine):
    from damier.book.cover import draw_cover
    from damier.picture.pdf import to_pdf

    words = {"author": "Zoé", "back_text": "Un <b>mot</b>", "size": 4, "paper": "6x9"}
    thick = made(**BOUND | words | options)
    data = to_pdf([draw_cover(thick, len(book_pages(thick)))])
    page, (text,) = read(data)[0], texts(data)
    assert page.get_size() == pytest.approx((72 * (12.25 + spine), 666), abs=0.01)
    assert ("Lost" in text) == (spine > 0.1)  # Elsewhere, the title is drawn.
    assert "Un <b>mot</b>" in text
    pixels = np.asarray(page.render(scale=1).to_pil().convert("L"))
    assert pixels[554:638, 280:422].min() == 255
    assert pixels[[0, -2]].max() < 250 > pixels[:, [0, -2]].max()


def test_each_opening_page_can_be_left_out_and_own_pages_put_in():
    text = "\ufeff# Hello\r\nA line that was\r\nwrapped.\r\n\r\n# Thanks\r\n"
    own = Source("own.txt", (text + "Word. " * 900).encode())
    options = {"author": "Z", "title": "T", "size": 4, "count": 1, "preface": own}
    pages = texts_of(**options, without="title,copyright,belongs-to,how-to-play")
    assert pages[0].startswith("Hello\r\nA line that was wrapped.")
    assert pages[1].startswith("Thanks") and "Level" in pages[-2]
    assert "".join(pages).count("Word.") == 900
    assert len(texts_of(**options)) == len(pages) + 4
    with pytest.raises(DamierError, match=r"own.txt.*no character"):
        made(afterword=Source("own.txt", "Fine\n猫".encode()))
    with pytest.raises(DamierError, match="no text"):
        made(preface=Source("own.txt", b"\n"))


def test_lists_and_folders_take_turns_and_answers_run_on(tmp_path):
    (tmp_path / "masks").mkdir()
    for name, size in (("a.png", (40, 20)), ("b.png", (20, 40))):
        PIL.Image.new("L", size).save(tmp_path / "masks" / name)
    (tmp_path / "r.toml").write_text(
        'level = 3\ncount = 4\nanswers-per-page = 9\n[[section]]\nkind = "maze"\n'
        'shape = ["hex", "circle"]\n[[section]]\nkind = "maze"\nmask = "masks"\n'
        '[[section]]\nkind = "pipes"\nsize = [5, 6]\ndifficulty = "easy"\ncount = 1'
    )
    mixed = book.make(book.load_recipe(tmp_path / "r.toml", seed=1))
    shapes, masked, pipes = ([e.puzzle for e in each] for each in mixed.chapters)
    assert [each.shape for each in shapes] == ["hex", "circle"] * 2
    assert [each.cols > each.rows for each in masked] == [True, False] * 2
    assert pipes[0].tiles.shape == (5, 6)
    assert len(book.pages(mixed, answers=True)) == 1
    assert {"a.png", "b.png"} < {path.name for path in mixed.recipe.inputs()}


def test_pictures_take_turns_in_a_web_page_too(tmp_path, monkeypatch):
    for colour in ("blue", "red"):
        PIL.Image.new("RGB", (90, 90), colour).save(tmp_path / f"{colour}.png")
    pictured = made("slide", size=3, count=2, picture=tmp_path)
    monkeypatch.setattr("damier.book.web.web_page", lambda levels, *_rest: levels)
    [levels] = book.files(pictured, tmp_path / "book.html").values()
    names = {level.start().draw_options.picture.path.stem for level in levels}
    assert names == {"blue", "red"}


@pytest.mark.parametrize("kind", ["maze", "pipes", "slide"])
@pytest.mark.parametrize("colour", [False, True])
def test_ink_is_grey_unless_colour_is_asked(kind, colour):
    theme = {"theme": "sea"} if kind == "maze" else {}
    short = made(kind, level=2, count=1, author="Z", colour=colour, **theme)
    for page in [*read(book.files(short, INSIDE)[INSIDE])][-3:]:
        pixels = np.asarray(page.render(scale=0.5).to_pil().convert("RGB"), int)
        assert (np.ptp(pixels, axis=2).max() > 60) == colour


def test_the_route_is_the_only_black_line_of_a_large_answer():
    from damier.picture.drawing import Path as Line

    (entry,) = made(size=45, count=1, seed=1).chapters[0]
    lines = [s for s in entry.answer.drawing.shapes if isinstance(s, Line) and s.stroke]
    widths = sorted((line.width, line.stroke) for line in lines if line.fill is None)
    assert widths[-1][1] == "#000000" and widths[-1][0] > 3 * widths[-2][0]
    assert all(a[1] == "#999999" for a, _next in pairwise(widths))


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("maze new --level 3", "Find the way.*Level 3"),
        ("maze new --level 3 --solve", "Find the way.*Level 3"),
        ("pipes new --level 2 --solve", "Draw each.*Level 2"),
        ("pipes new --size 4 --lang fr", "Dessinez chaque"),
        ("pipes new --size 4 --layout tiles", "Cut out the tiles"),
        ("book pipes --count 1 --layout tiles", "Cut out the tiles"),
        ("book slide --count 1 --size 3", "Write down each tile.*Goal"),
        ("book slide --count 1 --size 6", "Cut out the tiles"),
    ],
)
def test_a_sheet_says_what_to_do_with_its_layout(damier, words, expected):
    assert damier(*words.split(), "--seed", 1, "-o", INSIDE).status == 0
    assert re.search(expected, texts(INSIDE.read_bytes())[0], re.S)


@pytest.mark.parametrize("size", ["3x3", "3x4", "5x5"])
def test_a_sliding_puzzle_fills_a_page_of_its_own(damier, size):
    words = f"book slide --size {size} --count 1 --per-page 1 --seed 1"
    assert damier(*words.split(), "-o", INSIDE).status == 0
    page = read(INSIDE.read_bytes())[0].render(scale=0.3, grayscale=True).to_numpy()
    above_footer = page[: int(0.92 * len(page))]
    assert np.flatnonzero((above_footer < 250).any(axis=1))[-1] > 0.84 * len(page)
