"""Mazes as text."""

import pytest

from damier import maze
from damier.core.errors import OutputError
from damier.maze.draw.terminal import to_terminal

WALLS = [[[1, 0, 0, 1], [0, 1, 1, 0]], [[1, 0, 1, 1], [0, 1, 0, 0]]]


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")


def test_thin_walls_and_a_route():
    puzzle = maze.from_walls(WALLS)
    assert to_terminal(puzzle, maze.solve(puzzle)).split("\n") == [
        "╷   ╶───┐",
        "│ S━━━┓ │",
        "├───╴ ┃ │",
        "│     E │",
        "└───╴   ╵",
    ]


def test_blocks_and_filled_dead_ends():
    puzzle = maze.CodedGrid([[2, 0, 4], [1, 0, 1]]).to_maze()
    result = maze.solve(puzzle, method="dead-end-fill")
    assert to_terminal(puzzle, result) == "S━━━E\n██░ ██"


def test_diagonal_steps_are_dots():
    puzzle = maze.CodedGrid([[2, 0, 0], [0, 0, 0], [0, 0, 4]]).to_maze()
    assert to_terminal(puzzle, maze.solve(puzzle, diagonal=True)) == "S\n  •\n    E"


@pytest.mark.parametrize(
    ("shape", "size"), [("hex", 8), ("triangle", 8), ("circle", 5)]
)
def test_other_mazes_are_braille_within_the_width(shape, size):
    puzzle = maze.generate(size, shape=shape, seed=1)
    result = maze.solve(puzzle)
    text = to_terminal(puzzle, result)
    assert max(map(len, text.split("\n"))) <= 80
    assert [text.count(mark) for mark in "SE•"] == [1, 1, result.length - 1]
    assert any("⠁" <= character <= "⣿" for character in text)


@pytest.mark.parametrize("cols", [19, 20, 39, 40, 78])
def test_square_mazes_shrink_to_the_width(cols):
    thin = maze.generate(6, cols, seed=1)
    for puzzle in (thin, maze.CodedGrid.from_maze(thin).to_maze()):
        text = to_terminal(puzzle, maze.solve(puzzle))
        assert 40 < max(map(len, text.split("\n"))) <= 80
        assert "S" in text and "E" in text


def test_colour_unless_refused(monkeypatch):
    monkeypatch.delenv("NO_COLOR")
    assert "\x1b[1;32mS\x1b[0m" in to_terminal(maze.from_walls(WALLS))


def test_a_maze_too_wide_is_not_folded():
    with pytest.raises(OutputError, match="too large for the terminal"):
        to_terminal(maze.generate(5, 100))
