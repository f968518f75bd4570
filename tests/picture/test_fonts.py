import re

import pytest

from damier.picture.fonts import text_width, wrap


@pytest.mark.parametrize(
    "text",
    [
        "Wrong: move 12 goes through the wall below of row 3, column 14",
        "Faux\u00a0: le pas 12 traverse le mur de la case en ligne 3, colonne 14",
        "Wrong: line 7: the robot walks into a wall at (3, 14)",
    ],
)
def test_a_line_never_ends_between_a_word_and_its_number(text):
    for width in range(60, 320, 3):
        lines = wrap(text, 10, width)
        assert " ".join(lines) == text
        assert not any(re.match(r"\d", line) for line in lines)
        assert all(text_width(line, 10) <= width for line in lines)


def test_a_word_leaves_its_number_where_both_do_not_fit():
    assert wrap("column  14", 10, text_width("column", 10)) == ["column", "14"]
