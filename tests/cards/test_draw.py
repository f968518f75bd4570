"""The printed pages, read back from the PDF and handled as paper would be."""

import io
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest
from cards.decks import regular_hands, shuffled
from pdfminer.pdftypes import resolve1

from damier import DamierError, cards
from damier.cards import Card, Deck
from damier.cards.draw import to_drawings
from damier.core.source import Source
from damier.picture.drawing import Group, Text
from damier.picture.pages import MM
from damier.picture.pdf import to_pdf

MESSAGE = "Nous6Zé9kWxyQ"
PAIRS = Source("pairs.csv", "".join(f"q{n},a{n}\n" for n in range(60)).encode())


def pages_of(deck, **draw_options):
    draw_options = cards.DrawOptions(**draw_options)
    (data,) = cards.KIND.files(Path("deck.pdf"), [(deck, None)], draw_options).values()
    return pdfplumber.open(io.BytesIO(data)).pages


def cut_cards(page):
    """Return the boxes between the cut lines, row by row, with their words."""
    lines = [line for line in page.lines if line["width"] + line["height"] > 100]
    xs = sorted({round(line["x0"], 2) for line in lines if line["width"] < 1})
    ys = sorted({round(line["top"], 2) for line in lines if line["height"] < 1})
    return [
        ((left, top, right, bottom), page.crop((left, top, right, bottom)))
        for top, bottom in pairwise(ys)
        for left, right in pairwise(xs)
    ]


def words(area):
    return sorted(word["text"] for word in area.extract_words())


@pytest.mark.parametrize("duplex", ["long", "short", "fold"])
@pytest.mark.parametrize(("paper", "size"), [("a4", 80), ("letter", 80), ("a4", 47)])
def test_each_letter_lands_behind_its_card(duplex, paper, size):
    deck = cards.generate(5, 5, pairs=PAIRS, message=MESSAGE, seed=3)
    pages = pages_of(deck, duplex=duplex, paper=paper, card_size=size)
    assert len(pages) > 2
    found = []
    for number in range(0, len(pages), 1 if duplex == "fold" else 2):
        front = pages[number]
        for (left, top, right, bottom), area in cut_cards(front):
            if len(words(area)) < 2:
                continue
            assert right - left == pytest.approx(size * MM, abs=0.02)
            if duplex == "fold":
                back, box = front, (right, top, 2 * right - left, bottom)
            elif duplex == "long":
                back = pages[number + 1]
                box = (front.width - right, top, front.width - left, bottom)
            else:
                back = pages[number + 1]
                box = (left, front.height - bottom, right, front.height - top)
            (letter,) = back.crop(box).chars
            middle = (letter["x0"] + letter["x1"]) / 2
            assert middle == pytest.approx((box[0] + box[2]) / 2, abs=0.05)
            upright = letter["matrix"][0] > 0, letter["matrix"][3] > 0
            assert upright == (duplex != "short",) * 2
            found.append((words(area), letter["text"]))
    assert found == [(sorted(card.labels), card.back) for card in deck.cards]
    layout = cards.solve(deck).layout
    read = "".join(found[index][1] for row in layout for index in row)
    assert read == MESSAGE.ljust(25, "·")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_sheet_is_three_rows_of_two_in_the_middle(paper):
    pages = pages_of(cards.generate(seed=1), paper=paper)
    boxes = [box for box, _ in cut_cards(pages[0])]
    assert (len(pages), len(boxes), boxes[1][1]) == (2, 6, boxes[0][1])
    assert boxes[0][0] + boxes[-1][2] == pytest.approx(pages[0].width, abs=0.02)
    assert boxes[0][1] + boxes[-1][3] == pytest.approx(pages[0].height, abs=0.02)
    assert not pages[0].chars


@pytest.mark.parametrize("duplex", ["long", "short"])
@pytest.mark.parametrize("offset", ["1.5,-2", "1,5;-2", (1.5, -2)])
def test_an_offset_moves_the_backs_alone(duplex, offset):
    deck = cards.generate(message="ab", seed=1)
    before, after = (pages_of(deck, duplex=duplex, offset=by) for by in (0, offset))
    assert cut_cards(before[0])[0][0] == cut_cards(after[0])[0][0]
    old, new = before[1].chars[0], after[1].chars[0]
    moved = (new["x0"] - old["x0"]) / MM, (new["top"] - old["top"]) / MM
    assert moved == pytest.approx((1.5, -2), abs=0.01)


def test_characters_are_underlined_but_not_dots():
    backs = pages_of(cards.generate(message="N 6", seed=1))[1]
    assert (len(backs.chars), len(backs.lines)) == (4, 2)


def test_cards_too_wide_to_fold_are_refused():
    with pytest.raises(DamierError, match="95 mm at most"):
        pages_of(cards.generate(message="ab"), duplex="fold", card_size=96)


@pytest.mark.parametrize(
    "text", ["W" * 120, "Où est donc passée la clé ? " * 4, "<b>&"]
)
def test_text_stays_in_its_place(text):
    card = Card((1, None, None, None), labels=(text.strip(), "", "", ""))
    (left, top, right, bottom), area = cut_cards(
        pages_of(Deck((card, card)), card_size=90)[0]
    )[0]
    quarter = area.within_bbox((left, top, (left + right) / 2, (top + bottom) / 2))
    shown = "".join(character["text"] for character in quarter.chars)
    assert shown.replace(" ", "") == text.replace(" ", "")


def test_any_key_numbers_get_different_pictures():
    hands = [[key * 864 for key in hand] for hand in regular_hands(1, 2)]
    fronts = [cards.draw_front(shuffled(hands)[0], index) for index in (0, 1)]
    keys = [group.shapes[0] for front in fronts for group in front.shapes[-4:]]
    assert len({id(key.shapes) for key in keys}) == 7


@pytest.mark.parametrize(("lang", "word"), [("en", "Hints"), ("fr", "Indices")])
@pytest.mark.parametrize("frame", [(3, 5), (1, 14), (14, 1), (7, 7)])
def test_the_organisers_pages(frame, lang, word):
    deck = cards.generate(*frame, message="Sous le tapis", seed=1)
    pages = cards.key_pages(deck, lang=lang, paper="letter")
    texts = [
        [shape for shape in page.shapes if hasattr(shape, "text")] for page in pages
    ]
    assert all(text.y < 760 for page in texts for text in page)
    rules, hints, *_, last = (" ".join(text.text for text in page) for page in texts)
    assert f"{frame[0]} × {frame[1]}" in rules
    assert word in hints
    assert "Sous le tapis" in last
    assert "tapis" not in rules + hints
    assert to_pdf(pages[:1]).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("message", "duplex", "asked"),
    [
        ("Ici", "long", "DuplexFlipLongEdge"),
        ("Ici", "short", "DuplexFlipShortEdge"),
        ("Ici", "fold", "Simplex"),
        ("", "long", "Simplex"),
    ],
)
def test_the_viewer_is_asked_for_actual_size_and_sides(message, duplex, asked):
    page = pages_of(cards.generate(2, 2, message=message, seed=1), duplex=duplex)[0]
    wishes = resolve1(page.pdf.doc.catalog["ViewerPreferences"])
    assert (wishes["PrintScaling"].name, wishes["Duplex"].name) == ("None", asked)


LONG = "Which river, the longest of South America, flows into the Atlantic Ocean in"
LONG_PAIRS = "".join(f"{LONG} year {n}?;{'Schifffahrt' * 4}{n}\n" for n in range(20))


@pytest.mark.parametrize(
    "options",
    [
        {"pairs": Source("p", LONG_PAIRS.encode()), "message": "Sous le lit"},
        {"pairs": PAIRS, "size": 5},
        {"size": "1x40", "message": "W" * 40},
    ],
)
def test_no_text_is_under_seven_points(options):
    def sizes(shapes, scale=1):
        for shape in shapes:
            if isinstance(shape, Group):
                yield from sizes(shape.shapes, scale * shape.scale)
            elif isinstance(shape, Text):
                yield scale * shape.size

    deck = cards.generate(seed=1, **options)
    pages = cards.key_pages(deck)
    for result in (None, cards.solve(deck)):
        pages += to_drawings(deck, result, cards.DrawOptions(), ".pdf")
    assert min(size for page in pages for size in sizes(page.shapes)) >= 7


@pytest.mark.parametrize(
    ("draw_options", "cause"),
    [
        ({"card_size": 40}, r"needs cards of \d\d mm"),
        ({"duplex": "fold", "offset": 1}, "--offset: cards to fold"),
        ({"duplex": "short"}, "--duplex: .* no backs"),
        ({"offset": 1}, "--offset: .* no backs"),
    ],
)
def test_printing_that_would_not_work_is_refused(draw_options, cause):
    deck = cards.generate(pairs=Source("p", LONG_PAIRS.encode()), seed=1)
    with pytest.raises(DamierError, match=cause):
        pages_of(deck, **draw_options)
