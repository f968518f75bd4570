import numpy as np
import pytest

from damier import maze, pipes
from damier.core.errors import DamierError, LimitError
from damier.maze.outputs import check_outputs as check_maze
from damier.pipes.draw import check_output as check_pipes


@pytest.mark.parametrize(
    ("check", "options", "refused"),
    [
        (check_maze, maze.NewOptions(size=200), ""),
        (check_maze, maze.NewOptions(size=2000), ".gif"),
        (check_maze, maze.NewOptions(size=4000), ".gif .png"),
        (check_maze, maze.NewOptions(size="2x20000"), ".gif .png .pdf"),
        (check_maze, maze.NewOptions(size=6000), ".gif .png .pdf .svg .txt"),
        (check_maze, maze.NewOptions(size=700, shape="circle"), ".gif .png .txt"),
        (check_maze, maze.Maze.from_blocks(np.zeros((3, 4001))), ".gif"),
        (check_pipes, pipes.NewOptions(size=100), ""),
        (check_pipes, pipes.NewOptions(size="3x2000"), ".gif .png"),
        (check_pipes, pipes.NewOptions(size=4000), ".gif .png .pdf .svg"),
    ],
)
def test_what_a_file_cannot_hold_is_known_before_the_work(check, options, refused):
    for suffix in (".gif", ".png", ".pdf", ".svg", ".txt", ".json"):
        if suffix in refused:
            with pytest.raises(DamierError):
                check(options, [suffix])
        else:
            check(options, [suffix])


def test_saving_refuses_a_blur(tmp_path):
    with pytest.raises(LimitError, match="a blur in a PNG"):
        maze.save(maze.generate(1, 2001), tmp_path / "a.png")


def test_a_worksheet_needs_larger_cells(tmp_path):
    board = pipes.Board(np.ones((1, 401), int))
    with pytest.raises(LimitError, match=r"401 cells across .* limit is 400"):
        pipes.save(board, tmp_path / "a.png", layout="worksheet")
