import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from damier import DamierError, cards
from damier.core.source import Source

SAVED = Path(__file__).with_name("deck-v1.json")
TEXT = "1 2 3 4\n1 5 6 7\n2 8 9 10\n5 8 11 12\n"


def read(text):
    return cards.load(Source("deck", text.encode()))


def test_version_1_opens_whole():
    pairs, pictures = cards.load_all(SAVED)
    assert (pairs.frame, pairs.message, len(pictures.pictures)) == ((1, 3), "Été", 7)
    row = [pairs.cards[index] for index in cards.solve(pairs).layout[0]]
    assert [(card.back, card.mark) for card in row] == [("É", 1), ("t", 2), ("é", 0)]
    saved = [json.loads(line) for line in SAVED.read_text("utf-8").splitlines()]
    assert [cards.to_json(deck) for deck in (pairs, pictures)] == saved


@pytest.mark.parametrize("name", ["deck.json", "deck.txt"])
def test_a_deck_reads_back(tmp_path, name):
    deck = cards.generate(4, 3, seed=1)
    cards.save(deck, tmp_path / name)
    assert cards.load(tmp_path / name) == deck


def test_text_does_not_drop_a_message(tmp_path):
    with pytest.raises(DamierError, match=r"use \.json"):
        cards.save(cards.generate(message="abc"), tmp_path / "deck.txt")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT.replace("\n", "\r\n\r\n"),
        "My deck, 2027\nkey1;key2;key3;key4\n" + TEXT.replace(" ", ";") + ";;;\n",
        "Key 1,Key 2,Key 3,Key 4\n" + TEXT.replace(" ", ", "),
        TEXT.replace(" ", "\t").replace("\n", " # a card\n"),
        json.dumps({"cards": [{"keys": card.keys} for card in read(TEXT).cards]}),
    ],
)
def test_files_as_people_type_them(text):
    assert read(text) == read(TEXT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least two cards"),
        ("1 2 3 x\n" + TEXT, 'line 1: "x" is not a key number'),
        ("1 2 x y\n" + TEXT, 'line 1: "x" is not a key number'),
        (TEXT + "1 2 3\n", "line 5: expected four key numbers, not 3"),
        (TEXT + "1 2 3 -4\n", 'line 5: "-4"'),
        ("# size: 3x3\n" + TEXT, "4 cards do not make a 3x3"),
        ('{"cards": [{"keys": [1, 2, 3, true]}]}', 'card 1: "keys"'),
        ('{"cards": [{"keys": [1, 2, 3, 4], "back": "ab"}]}', 'card 1: "back"'),
        ('{"cards": [], "pictures": ["AAAA"]}', "PNG or JPEG"),
        ('{"format": "damier-cards", "version": 2, "cards": []}', "upgrade"),
        ('{"format": "damier-maze", "version": 1}', "damier-maze"),
    ],
)
def test_bad_files(text, cause):
    with pytest.raises(DamierError, match=cause):
        read(text)


def survives(data):
    try:
        decks = cards.load_all(Source("deck", data))
    except DamierError:
        return
    for deck in decks:
        result = cards.solve(deck)
        assert result.layout is None or cards.is_solution(deck, result.layout)
        assert cards.draw(deck, result)._repr_svg_()


@given(st.booleans(), st.floats(0, 1), st.integers(0, 3), st.binary(max_size=3))
def test_corrupt_bytes(is_text, share, lost, added):
    data = TEXT.encode() if is_text else SAVED.read_bytes()
    at = int(share * len(data))
    survives(data[:at] + added + data[at + lost :])


@settings(max_examples=200)
@given(st.data())
def test_corrupt_json_values(data):
    line = data.draw(st.sampled_from(SAVED.read_text("utf-8").splitlines()))
    parent = document = json.loads(line)
    while True:
        names = list(parent) if isinstance(parent, dict) else range(len(parent))
        name = data.draw(st.sampled_from(names))
        if (
            not isinstance(parent[name], list | dict)
            or data.draw(st.integers(0, 4)) == 4
        ):
            break
        parent = parent[name]
    odd = [None, -1, 0, 7, 10**30, 1.5, True, "", "\n", "\ud800", "鍵", [], [[]], {}]
    parent[name] = data.draw(st.sampled_from(odd))
    survives(json.dumps(document).encode())
