import io
from collections import Counter
from pathlib import Path

import pytest
from cards.decks import brute_count, neighbours
from PIL import Image

from damier import DamierError, cards
from damier.cards.model import in_rows, joins
from damier.core.source import Source

TABLES = Path(__file__).parents[2] / "examples" / "times-tables.csv"


def picture(number):
    file = io.BytesIO()
    Image.new("RGB", (20 + number, 30), (number % 4 * 80, number // 4 * 60, 0)).save(
        file, "PNG"
    )
    return Source(f"{number}.png", file.getvalue())


def laid(deck):
    return [deck.cards[index] for row in cards.solve(deck).layout for index in row]


@pytest.mark.parametrize(
    ("rows", "cols", "layouts"),
    [(1, 2, 2), (5, 1, 2), (2, 2, 8), (3, 4, 4), (4, 3, 4), (8, 8, 8), (20, 20, 8)],
)
def test_only_neighbours_share_a_key(rows, cols, layouts):
    deck = cards.generate(rows, cols, seed=rows, difficulty="hard")
    uses = Counter(key for card in deck.cards for key in card.keys)
    assert len(uses) == 2 * rows * cols + rows + cols
    assert Counter(uses.values())[2] == len(neighbours(rows, cols))
    grid = laid(deck)
    assert all(len(grid[a].shared(grid[b])) == 1 for a, b in neighbours(rows, cols))
    assert cards.solve(deck).solutions == layouts


def test_a_seed_fixes_the_deck():
    assert cards.generate(seed=4) == cards.generate(3, 4, seed=4)
    assert cards.generate(seed=4) != cards.generate(seed=5)


@pytest.mark.parametrize("frame", [(1, 3), (2, 2)])
def test_the_print_order_is_never_a_solution(frame):
    for seed in range(40):
        deck = cards.generate(*frame, seed=seed)
        assert not cards.is_solution(deck, in_rows(range(len(deck.cards)), frame[1]))


def test_a_keys_place_says_nothing_of_its_neighbour():
    places = Counter()
    for seed in range(20):
        grid = laid(cards.generate(message="abcdefghijkl", seed=seed))
        for at in (0, 1, 2, 4, 5, 6):
            places[grid[at].keys.index(*grid[at].shared(grid[at + 1]))] += 1
    assert min(places[place] for place in range(4)) > 15


@pytest.mark.parametrize(
    ("message", "frame", "backs"),
    [
        ("Sous le tapis", (4, 4), "Sous·le·tapis···"),
        (" E\u0301te\u0301\u00a0! ", (2, 3), "Été·!·"),
        ("A", (1, 2), "A·"),
        ("0123456789ab", (3, 4), "0123456789ab"),
    ],
)
def test_the_solved_backs_spell_the_message(message, frame, backs):
    for seed in range(5):
        deck = cards.generate(message=message, seed=seed)
        assert deck.frame == frame
        assert "".join(card.back for card in laid(deck)) == backs


def test_the_start_can_be_marked():
    deck = cards.generate(message="aaaa", mark_start=True, seed=1)
    assert [card.mark for card in laid(deck)] == [1, 2, 0, 0]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"message": "Sous le tapis", "size": "3x4"}, "13 characters .* 4x4"),
        ({"message": "a🔑"}, r"U\+1F511"),
        ({"message": "x\u0301y"}, r"U\+0301"),
        ({"message": "a\u00adb"}, r"U\+00AD"),
        ({"mark_start": True}, "no message"),
        ({"size": "1x1"}, "from 2 to 400"),
        ({"size": "21x21"}, "from 2 to 400"),
        ({"size": "1x300"}, "needs 901 different keys"),
        ({"pictures": [picture(1)] * 40}, "needs 7 different pictures, not 1"),
        ({"pictures": []}, "needs 7 different pictures, not 0"),
        ({"pairs": Source("p", b"a,b\nA,B\n"), "size": 2}, "needs 4 .* not 1"),
        ({"pairs": TABLES, "difficulty": "hard"}, "--difficulty"),
        ({"pictures": [], "difficulty": "easy"}, "--difficulty"),
        ({"columns": "1,2"}, "--columns: there is no file"),
        ({"sheet": "1"}, "--sheet: there is no file"),
        ({"pairs": TABLES, "pictures": []}, "not both"),
    ],
)
def test_refusals(options, cause):
    with pytest.raises(DamierError, match=cause):
        cards.generate(**options)


def test_pictures_travel_with_the_deck(tmp_path):
    deck = cards.generate(2, 2, pictures=[picture(n) for n in range(15)], seed=1)
    assert len(set(deck.pictures)) == 12
    cards.save(deck, tmp_path / "deck.json")
    cards.save(deck, tmp_path / "first.pdf")
    cards.save(cards.load(tmp_path / "deck.json"), tmp_path / "again.pdf")
    first, again = (tmp_path / name for name in ("first.pdf", "again.pdf"))
    assert first.read_bytes() == again.read_bytes()


def values(card):
    """Return what a pupil makes of a card of products."""
    factors = [label.partition("×") for label in card.labels if label]
    return [int(a) * int(b or 1) for a, _, b in factors]


@pytest.mark.parametrize("difficulty", ["easy", "medium"])
def test_neighbours_hold_a_question_and_its_answer(difficulty):
    deck = cards.generate(pairs=TABLES, difficulty=difficulty, seed=2)
    for a, b in joins(cards.solve(deck).layout):
        first, second = deck.cards[a], deck.cards[b]
        (key,) = first.shared(second)
        labels = [card.labels[card.keys.index(key)] for card in (first, second)]
        assert sum("×" in label for label in labels) == 1
        assert len(set(values(first)) & set(values(second))) == 1
    empty = sum(card.keys.count(None) for card in deck.cards)
    assert empty == (14 if difficulty == "easy" else 0)


def test_a_key_number_does_not_tell_a_decoy():
    deck = cards.generate(pairs=TABLES, seed=1)
    keys = [key for card in deck.cards for key in card.keys]
    decoys = [key for key in keys if keys.count(key) == 1]
    assert min(decoys) < max(set(keys) - set(decoys))


def test_a_message_that_the_backs_do_not_spell_is_not_printed():
    def words(deck):
        return [getattr(each, "text", "") for each in cards.key_pages(deck)[-1].shapes]

    deck = cards.generate(message="Four", seed=1)
    assert "Four" in words(deck)
    assert "Cave" not in words(cards.Deck(deck.cards, deck.frame, "Cave"))


def test_repeated_answers_make_no_second_solution():
    sums = [(n, 1) for n in range(2, 17)] + [(2, 2), (3, 4)]
    pairs = Source("p", "".join(f"{a} × {b};{a * b}\n" for a, b in sums).encode())
    for seed in range(15):
        deck = cards.generate(pairs=pairs, seed=seed)
        assert brute_count([values(card) for card in deck.cards], 3, 4) == 4


@pytest.mark.parametrize(
    ("frame", "needed", "repeats"), [((3, 4), 17, 3), ((4, 4), 24, 5)]
)
def test_a_rare_deal_with_one_solution_is_found(frame, needed, repeats):
    sums = [(n, 1) for n in range(2, 2 + needed - repeats)]
    sums += [(2, n) for n in range(2, 2 + repeats)]
    pairs = Source("p", "".join(f"{a} × {b};{a * b}\n" for a, b in sums).encode())
    deck = cards.generate(*frame, pairs=pairs, seed=1)
    assert brute_count([values(card) for card in deck.cards], *frame) == (
        8 if frame == (4, 4) else 4
    )


def test_answers_that_repeat_too_often_are_refused():
    pairs = Source(
        "p", "".join(f"is {n} odd?,{n % 2 == 1}\n" for n in range(30)).encode()
    )
    with pytest.raises(DamierError, match="only 2 answers differ"):
        cards.generate(3, 4, pairs=pairs, seed=1)


@pytest.mark.parametrize(
    ("message", "marked"),
    [("4729", True), ("XKQZ", True), ("Box 12", True), ("Oven", False), ("Été", False)],
)
def test_a_message_that_is_not_words_has_its_start_marked(message, marked):
    deck = cards.generate(message=message, seed=1)
    assert sorted(card.mark for card in deck.cards)[-2:] == (
        [1, 2] if marked else [0, 0]
    )


def test_repeated_characters_never_leave_the_deck_spelling_its_message():
    for seed in range(30):
        deck = cards.generate(message="1121", seed=seed)
        assert "".join(card.back for card in deck.cards) != "1121"
