"""Readers take linear time. At this length, a quadratic one takes many minutes."""

import pytest

from damier import DamierError, cards, maze, pipes, slide
from damier.core.source import Source

LENGTH = 1_000_000


def read(puzzle, text):
    return puzzle.load_all(Source("long.txt", text.encode()))


@pytest.mark.parametrize("puzzle", [maze, slide, pipes, cards])
@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("", "-"),
        ("", "─"),
        ("", ","),
        ("", "1"),
        ("", "z"),
        ("goal: a", " "),
        ("a = [", "["),
        ("a = [", "'"),
        ("", "a:"),
        ("/", " "),
        ("##\n", " "),
        ("2\n2\n1 1\n", " "),
        ("1", " "),
    ],
)
def test_a_long_line_of_nonsense_is_refused(puzzle, start, repeated):
    with pytest.raises(DamierError, match=r"long\.txt"):
        read(puzzle, start + repeated * LENGTH + "?!")


def test_long_rules_and_gaps_round_a_sliding_board():
    rule, gap = "-" * LENGTH, " " * LENGTH
    (board,) = read(slide, f"# goal: blank{gap}first{gap}\n{rule}\n0{gap}1\n2 3")
    assert board == slide.solved_board(2, 2, "blank-first")


def test_many_rows_of_blank_tiles():
    (board,) = read(pipes, "┌┐\n" + "  \n" * (LENGTH // 10) + "└┘")
    assert board.tiles.shape == (LENGTH // 10 + 2, 2)


@pytest.mark.parametrize("repeated", [" ", "-", "1", "U1", "1 "])
def test_a_long_line_that_is_not_moves_is_refused(repeated):
    with pytest.raises(DamierError, match="is not a move"):
        slide.read_moves(slide.solved_board(3, 3), repeated * LENGTH + "?")
