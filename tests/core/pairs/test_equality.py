import itertools

import pytest

from damier.core.pairs.equality import equal_groups, values

EQUAL = [
    "1/2|0,5|0.50|.5|50 %|50%|2/4|½|1 ÷ 2|1 : 2|2⁻¹|25% + 25%",
    "6 × 7|42|6x7|7*6|6 · 7|042|42,0|50 − 8|6 × 7 =|6 × 7 = ?|2(20 + 1)|50 % de 84",
    "1 1/2|1½|3/2|1,5|150 %",
    "√16|2²|2^2|4|√(9 + 7)|+4",
    "√8|2√2",
    "0,1 + 0,2|0.3|3/10",
    "-3|−3|(-1) × 3|2 - 5",
    "0|-0|0,1 + 0,2 - 0,3",
    "12 500|12500|12,500|1,25 × 10⁴|1.25E+04",
    "2,50 €|€2.50|2€50|1€ + 1,5€|2,5 euros",
    "£2.50|250p",
    "1,2 m|120 cm|1 m 20 cm|1200mm",
    "1,2 kg|1200 g",
    "1 L|1 dm³|100 cL",
    "1 h 30|90 min|1,5 h",
    "π/2|0,5π",
    "L’eau|l'eau|l' eau.",
    "1914-1918",
    "1939-1943",
    "1/3",
    "0,33",
    "ou",
    "où",
    "2x",
    "3/0",
]


def test_texts_are_equal_within_a_line_and_only_there():
    texts = [text for line in EQUAL for text in line.split("|")]
    numbered = zip(equal_groups([[text] for text in texts]), texts, strict=True)
    groups = itertools.groupby(sorted(numbered, key=lambda x: x[0]), lambda x: x[0])
    assert ["|".join(text for _, text in group) for _, group in groups] == EQUAL


@pytest.mark.parametrize(
    "text", ["9^9^9^9", "1e999", "(" * 100 + "1", "1if 1", "3 # 4", "2e", "√-1", "1\0"]
)
@pytest.mark.filterwarnings("error")
def test_what_is_no_sum_has_no_value(text):
    assert not values(text)


def test_items_are_linked_through_any_of_their_texts():
    items = [("2+2", "IV"), ("a", "b"), ("four", "quatre"), ("iv", "four"), ("4", "d")]
    assert equal_groups(items) == [0, 1, 0, 0, 0]
