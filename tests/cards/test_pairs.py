import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from damier import DamierError, cards
from damier.cards.pairs import Pair, families, read_pairs
from damier.core.source import Source

PAIRS = [("7 × 8", "56"), ("1,5 + 1", "2,5"), ("été", "summer")]
CLEAN = '7 × 8,56\n"1,5 + 1","2,5"\nété,summer\n'
FRENCH = "7 × 8;56\r\n1,5 + 1;2,5\r\nété;summer\r\n"


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        ("Question,Answer\n" + CLEAN).encode(),
        ("Sums, week 2\n\nquestion, answer\n" + CLEAN + ",\n").encode(),
        ("Révisions;\r\nQuestion;Réponse\r\n" + FRENCH).encode("cp1252"),
        ("sep=;\r\n" + FRENCH.replace("\r", ";;\r")).encode(),
        "n;Answer;Question\n1;56;7 × 8\n2;2,5;1,5 + 1\n;summer;été\n".encode(),
        FRENCH.replace(";", "\t").encode("utf-16"),
    ],
)
def test_files_as_people_save_them(data):
    assert read_pairs(Source("p.csv", data)) == PAIRS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\nc\n", "line 2: expected two cells"),
        ("a,b,c\nd,e,f\n", "line 1: .* not 3"),
        ("question,answer\n1,5 + 1,2\n", "line 2: .* not 3"),
        ("a\nb\n", "line 1: .* not 1"),
        ("a,b\nc,鍵\n", r"line 2: .*U\+9375"),
        ("a," + "b" * 121, "line 1: .*120 characters"),
    ],
)
def test_bad_files(text, cause):
    with pytest.raises(DamierError, match=cause):
        read_pairs(Source("p.csv", text.encode()))


WORDS = "".join(f"mot {letter};word {letter}\n" for letter in "bcdef")


@pytest.mark.parametrize(
    ("text", "needed", "count"),
    [
        ("Mot français;Mot anglais\n" + WORDS, 6, 5),
        ("Colonne1;Colonne2\n" + WORDS, 6, 5),
        ("Verbe;Participe passé\n" + WORDS, 5, 5),
        ("chat;cat\n" + WORDS, 6, 6),
        ("7 x 8;56\n" + WORDS, 5, 6),
        ("Opération;Produit\n2 x 2;4\n2 x 3;6\n2 x 4;8\n2 x 5;10\n", 5, 4),
    ],
)
def test_a_first_line_that_may_be_a_heading_is_used_only_if_needed(text, needed, count):
    pairs = read_pairs(Source("p.csv", text.encode()), needed)
    assert [";".join(pair) for pair in pairs] == text.splitlines()[-count:]


@pytest.mark.parametrize(("answer", "count"), [("{}", 6), ("word {}", 7)])
def test_a_total_under_numbers_is_not_a_pair(answer, count):
    lines = [f"thing {n};{answer.format(n)}" for n in range(6)]
    text = "\n".join(["question;answer", *lines, f"Total;{answer.format(15)}"])
    assert len(read_pairs(Source("p.csv", text.encode()))) == count


def test_pairs_that_share_a_text_are_one_family():
    texts = ["2+2 4", "1+3 4", "4 IV", "iv four", "1,5 x", "1.5 y", "a b", "B A"]
    groups = families([Pair(*text.split()) for text in texts])
    assert [len(group) for group in groups] == [4, 2, 1]


@given(st.integers(0, len(CLEAN)), st.integers(0, 4), st.binary(max_size=4))
def test_a_corrupt_file_gives_a_sound_deck_or_an_error(at, lost, added):
    data = CLEAN.encode()[:at] + added + CLEAN.encode()[at + lost :]
    with contextlib.suppress(DamierError):
        deck = cards.generate(1, 3, pairs=Source("p.csv", data), seed=1)
        assert cards.solve(deck).unique
