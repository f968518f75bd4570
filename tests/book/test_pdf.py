"""Books, read back from their PDFs."""

import io
import re
from pathlib import Path

import numpy as np
import pdfplumber
import pypdfium2
import pytest

from damier import book
from damier.book.printers import gutter_for

EXAMPLE = Path(__file__).parents[2] / "examples" / "holidays.toml"


def pdf_of(recipe):
    return book.files(book.make(recipe), Path("b.pdf"))[Path("b.pdf")]


def pages_of(data):
    return pdfplumber.open(io.BytesIO(data)).pages


def strokes(page):
    return [each for each in page.lines + page.curves + page.rects if each["stroke"]]


def badges(page):
    """Return each puzzle's number, which alone is white, and where it stands."""
    white = page.filter(lambda each: each.get("non_stroking_color") == (1, 1, 1))
    return {int(word["text"]): word for word in white.extract_words()}


def walls_under(page, badge):
    """Return the strokes of the maze below a number, scaled to a unit square."""
    others = badges(page).values()
    right = min([b["x0"] for b in others if b["x0"] > badge["x0"] + 50] + [1e9]) - 20
    bottom = min([b["top"] for b in others if b["top"] > badge["top"] + 50] + [1e9])
    points = np.array(
        [
            point
            for line in page.lines
            if line["stroking_color"] in ((0, 0, 0), (0.6, 0.6, 0.6))
            and badge["x0"] - 20 < line["x0"] < right
            and badge["bottom"] < line["top"] < bottom
            for point in line["pts"]
        ]
    )
    points -= points.min(0)
    return frozenset(map(bytes, np.rint(points / points.max(0) * 7).reshape(-1, 4)))


def test_each_answer_has_the_walls_of_its_puzzle(damier):
    words = "book maze --size 7x7 --count 9 --difficulty easy..hard --per-page 2"
    assert damier(*words.split(), "-o", "q.pdf", "--key", "a.pdf").status == 0
    questions, answers = (
        {
            number: walls_under(page, badge)
            for page in pages_of(Path(name).read_bytes())
            for number, badge in badges(page).items()
        }
        for name in ("q.pdf", "a.pdf")
    )
    assert list(questions) == list(range(1, 10))
    assert len(set(questions.values())) == 9
    assert answers == questions


def test_a_printed_sliding_answer_solves_its_printed_board():
    from damier import slide

    data = pdf_of(book.plan("slide", size=3, count=1, seed=4))
    question, answer = pages_of(data)
    tiles = [char for char in question.chars if char["size"] > 40]
    lefts = sorted({round(char["x0"]) for char in tiles})
    tops = sorted({round(char["top"]) for char in tiles})
    rows = np.zeros((3, 3), int)
    for char in tiles:
        rows[tops.index(round(char["top"])), lefts.index(round(char["x0"]))] = char[
            "text"
        ]
    arrows = "".join(re.findall("[↑↓←→]", answer.extract_text()))
    assert (
        slide.Board(rows).apply(arrows.translate(str.maketrans("↑↓←→", "UDLR"))).solved
    )


@pytest.mark.parametrize("paper", ["6x9", "a5", "8.5x11"])
def test_a_bound_book_keeps_to_a_printers_rules(paper):
    data = pdf_of(book.load_recipe(EXAMPLE, bound=True, paper=paper))
    assert not re.search(rb"/Annots|/SMask|/ca |/CA |/Subtype /Image|Helvetica", data)
    assert data.count(b"/FontFile2") == data.count(b"/BaseFont") > 0
    for page in pages_of(data):
        assert all(char["size"] >= 7 for char in page.chars)
        assert all(each["linewidth"] >= 0.75 for each in strokes(page))
    pages = pypdfium2.PdfDocument(data)
    assert len(pages) >= 24 and len(pages) % 2 == 0
    for number, page in enumerate(pages, 1):
        ink = np.asarray(page.render(scale=1).to_pil().convert("L")) < 250
        if ink.any():
            down, across = np.nonzero(ink if number % 2 else ink[:, ::-1])
            assert across.min() >= 0.7 * 72
            assert ink.shape[1] - across.max() > 36
            assert down.min() >= 36 < ink.shape[0] - down.max()


def test_the_contents_point_to_the_sections():
    pages = pages_of(pdf_of(book.load_recipe(EXAMPLE, bound=True)))
    heading, *lines = pages[4].extract_text().splitlines()[:-1]
    assert (heading, len(lines), len(pages) % 2) == ("Contents", 5, 0)
    for title, number in (line.rsplit(" ", 1) for line in lines):
        before, first = (pages[int(number) - back].extract_text() for back in (2, 1))
        assert title in first
        assert title not in before


@pytest.mark.parametrize("title", ["W" * 120, "Les labyrinthes de l'été " * 4])
def test_a_long_title_stays_whole_and_within_the_margins(title):
    recipe = book.plan("maze", count=1, title=title, paper="a5", bound=True)
    for page in pages_of(pdf_of(recipe))[:7]:
        if page.page_number != 3:  # That one is for the owner's name.
            printed = "".join(char["text"] for char in page.chars)
            assert title.replace(" ", "") in printed.replace(" ", "")
        for char in page.chars:
            assert 32 < char["x0"] < char["x1"] < page.width - 32
            assert char["top"] > 30
            assert char["size"] >= 7


def test_puzzles_with_different_rules_on_a_page_each_get_theirs():
    def entries(**options):
        recipe = book.plan("pipes", count=1, per_page=2, seed=1, **options)
        return recipe, book.make(recipe).chapters[0]

    (recipe, flat), (_, wrapped) = entries(), entries(wrap=True)
    mixed = book.Book(recipe, ([*flat, *wrapped],))
    page = pages_of(book.files(mixed, Path("b.pdf"))[Path("b.pdf")])[0]
    first, second = " ".join(page.extract_text().split()).split("(2)")
    assert "(1)" in first
    assert ("borders" in first, "borders" in second) == (False, True)


def test_the_gutter_grows_with_the_pages():
    counts = [150, 151, 300, 301, 500, 501, 700, 701]
    inches = [0.375, 0.5, 0.5, 0.625, 0.625, 0.75, 0.75, 0.875]
    assert [gutter_for(count) for count in counts] == inches
    thin, thick = (
        pages_of(pdf_of(book.plan("maze", size=5, count=count, bound=True, seed=1)))
        for count in (126, 127)
    )
    assert (len(thin), len(thick)) == (150, 152)
    assert thick[2].chars[0]["x0"] - thin[2].chars[0]["x0"] == pytest.approx(9)


def test_the_same_seed_gives_the_same_bytes():
    first, again, other = (pdf_of(book.load_recipe(EXAMPLE, seed=n)) for n in (1, 1, 2))
    assert first == again != other


def test_a_french_worksheet_keeps_its_title_as_text():
    title = "Élèves <b>&(CE2)"
    recipe = book.plan("pipes", count=1, title=title, name_line=True, lang="fr")
    question, answer = (page.extract_text() for page in pages_of(pdf_of(recipe)))
    assert question.startswith(f"{title}\nNom")
    assert "Solutions" in answer
    assert (question[-1], answer[-1]) == ("1", "2")
