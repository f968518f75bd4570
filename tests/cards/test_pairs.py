import contextlib
import io
import tomllib
from fractions import Fraction
from pathlib import Path

import pytest
from cards.decks import brute_count, regular_hands
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from damier import DamierError, cards
from damier.cards.pictures import distinct_pictures
from damier.core.source import Source

ORDINARY = Path(__file__).parents[1] / "ordinary"
CASES = tomllib.loads((ORDINARY / "cases.toml").read_text("utf-8"))["pairs"]
CLEAN = '7 × 8,56\n"1,5 + 1","2,5"\nété,summer\n'.encode()


def listing(count):
    return Source("p", "".join(f"{n} + 100,{n + 100}\n" for n in range(count)).encode())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["run"].split()[-1])
def test_ordinary_lists(case, request):
    file = ORDINARY / case["run"].split()[-1]
    if file.name == "mac.csv":
        reason = "ftfy takes Mac Roman with CRLF line ends for Windows-1252"
        request.applymarker(pytest.mark.xfail(reason=reason, strict=True))
    seeds = range(1 if file.stem == "fractions" else 4)
    decks = [cards.generate(pairs=file, seed=seed) for seed in seeds]
    texts = {text for deck in decks for card in deck.cards for text in card.labels}
    assert texts >= set(case.get("some", ()))
    assert texts.isdisjoint(case.get("never", ()))


@pytest.mark.parametrize("seed", range(2))
def test_matched_by_value_a_deck_has_one_layout(seed):
    deck = cards.generate(pairs=ORDINARY / "fractions.csv", seed=seed)
    hands = [
        [Fraction(text.replace("%", "/100")) for text in card.labels if text]
        for card in deck.cards
    ]
    rows, cols = deck.frame
    assert brute_count(hands, rows, cols) == (8 if rows == cols else 4)


@pytest.mark.parametrize(
    ("equal", "unique"),
    [({}, True), ({0: "1/2", 1: "50 %"}, False), ({3: "6 × 7", 9: "42"}, False)],
)
def test_a_saved_deck_is_unique_only_by_value(equal, unique):
    hands = regular_hands(1, 4)
    labels = [tuple(equal.get(key, f"k{key}") for key in hand) for hand in hands]
    laid = [cards.Card(tuple(a), labels=b) for a, b in zip(hands, labels, strict=True)]
    deck = cards.Deck(tuple(laid), (1, 4))
    result = cards.solve(deck)
    assert result.unique == unique and cards.is_solution(deck, result.layout)


@pytest.mark.parametrize(
    ("count", "message", "frame"),
    [(40, "", (3, 4)), (10, "", (2, 4)), (1, "", (1, 2)), (13, "Bravo Léa!", (2, 5))],
)
def test_the_size_suits_the_list(count, message, frame):
    assert cards.generate(pairs=listing(count), message=message).frame == frame


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a,b\nc,鍵\n", r"line 2: .*U\+9375"), ("a," + "b" * 121, "line 1: .*120 char")],
)
def test_a_text_that_cannot_be_printed_is_named(text, cause):
    with pytest.raises(DamierError, match=cause):
        cards.generate(pairs=Source("p.csv", text.encode()))


@settings(max_examples=50, deadline=None)
@given(st.integers(0, len(CLEAN)), st.integers(0, 4), st.binary(max_size=4))
def test_a_corrupt_file_gives_a_sound_deck_or_an_error(at, lost, added):
    source = Source("p.csv", CLEAN[:at] + added + CLEAN[at + lost :])
    with contextlib.suppress(DamierError):
        assert cards.solve(cards.generate(pairs=source, seed=1)).unique


def saved(picture, kind="PNG", side=None):
    file = io.BytesIO()
    (picture.resize((side, side)) if side else picture).save(file, kind)
    return Source(f"picture.{kind.lower()}", file.getvalue())


def written(text):
    picture = Image.new("RGB", (400, 400), "white")
    ImageDraw.Draw(picture).text((150, 150), text, "navy", font_size=70)
    return picture


def test_a_picture_in_any_format_or_size_is_one_key():
    photo = Image.open(ORDINARY / "photo.jpg").convert("RGB").resize((400, 400))
    pictures = [photo, *map(written, ["6", "8", "cat", "car", "E", "F"])]
    forms = [("PNG", None), ("JPEG", None), ("GIF", 250), ("JPEG", 100), ("WEBP", 500)]
    sources = [saved(picture, *form) for picture in pictures for form in forms]
    assert len(distinct_pictures(sources)) == len(pictures)


@pytest.mark.parametrize("seed", range(3))
def test_a_damaged_picture_is_named_under_every_seed(seed):
    sources = [saved(written(str(number))) for number in range(20)]
    sources.append(Source("cut.png", sources[0].data[:200]))
    with pytest.raises(DamierError, match=r"cut\.png"):
        cards.generate(1, 2, pictures=sources, seed=seed)


def test_plain_greys_pictures(tmp_path):
    deck = cards.generate(pictures=[saved(written(str(n))) for n in range(7)], seed=1)
    cards.save(deck, tmp_path / "deck.png", plain=True)
    pixels = Image.open(tmp_path / "deck.png").convert("HSV")
    shapes = cards.draw_front(deck, 0, plain=True).shapes[2:]
    assert {Image.open(io.BytesIO(x.shapes[0].data)).mode for x in shapes} == {"L"}
    assert pixels.getextrema()[1] == (0, 0)
