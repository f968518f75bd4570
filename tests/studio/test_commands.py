"""The command that the studio shows, as Windows reads it."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from damier.studio.commands import join_for_windows


@pytest.mark.parametrize(
    ("word", "line"),
    [
        ("easy..hard", "easy..hard"),
        ("--size", "--size"),
        (r"C:\Léa\a.txt", r"C:\Léa\a.txt"),
        ("Tom&Léa", '"Tom&Léa"'),
        ("l'été;(1,2)", '"l\'été;(1,2)"'),
        ("-0.5", '"-0.5"'),
        ("50 %", '"50 %"'),
        ("$HOME", '--% "$HOME"'),
        ('a "b&c"', '--% "a ""b&c"""'),
        ("a%PATH%b", '--% "a"%"PATH"%"b"'),
        ("my tiles\\", '--% "my tiles\\\\"'),
    ],
)
def test_what_a_shell_would_act_on_is_quoted(word, line):
    assert join_for_windows(["damier", word]) == f"damier {line}"


def arguments(line):
    """Split a line by the rules of Microsoft's C runtime."""
    words, quoted = [""], False
    while line:
        slashes, char = re.match(r"(\\*)(.?)", line).groups()
        line = line[len(slashes + char) :]
        words[-1] += slashes[: len(slashes) // 2] if char == '"' else slashes
        if char == " " and not quoted:
            words.append("")
        elif char != '"' or len(slashes) % 2:
            words[-1] += char
        elif quoted and line.startswith('"'):
            words[-1], line = words[-1] + '"', line[1:]
        else:
            quoted = not quoted
    return words


@given(st.lists(st.text('aé &|^<"%$`\\,', max_size=8), max_size=4))
def test_any_words_arrive_whole(words):
    line = join_for_windows(["damier", *words])
    assert [word for word in arguments(line)[1:] if word != "--%"] == words
    assert not re.search("[&|^<]", "".join(line.split('"')[::2]))
