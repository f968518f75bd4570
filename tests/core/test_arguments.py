"""What a program may pass to any of the four puzzles."""

import numpy as np
import pytest

from damier import DamierError, InputError, cards, maze, pipes, slide

ROWS = [[1, 2], [3, 0]]
every_puzzle = pytest.mark.parametrize("package", [maze, slide, pipes, cards])


@pytest.mark.parametrize("narrow", [np.uint8, np.int16, np.uint16, np.uint64])
def test_narrow_integers_do_not_overflow(narrow):
    floor = maze.Maze.from_blocks(np.zeros((300, 300), bool))
    place = np.array([220, 5], narrow)
    assert maze.with_ends(floor, place, (0, 0)).start_cell == 66_005
    assert floor.cells_at(place[None]).tolist() == [66_005]
    assert maze.CodedGrid.filled(place[0], place[0]).codes.shape == (220, 220)
    assert slide.solved_board(narrow(20), narrow(20)).tiles.max() == 399
    deck = cards.Deck((cards.Card((1, 2, 3, 4)),) * 256, (narrow(16), narrow(16)))
    assert deck.frame == (16, 16)


@every_puzzle
def test_sizes_and_seeds_are_whole_numbers_of_any_type(package):
    narrow = package.generate(np.int8(12), np.int8(12), seed=np.uint8(200))
    assert narrow == package.generate(12, 12, seed=200)
    for options in ({"size": (3, 2.5)}, {"seed": 1.5}):
        with pytest.raises(DamierError):
            package.generate(**options)


@pytest.mark.parametrize(
    "function",
    [
        *(maze.solve, maze.compare, maze.draw, maze.stats, maze.fingerprint),
        *(maze.instructions, maze.to_walls, maze.with_ends),
        *(slide.solve, slide.draw, slide.stats, slide.fingerprint, slide.instructions),
        *(pipes.solve, pipes.draw, pipes.stats, pipes.fingerprint, pipes.instructions),
        *(pipes.hint, pipes.is_solved, cards.solve, cards.draw, cards.key_pages),
    ],
)
def test_a_list_is_not_a_puzzle(function):
    with pytest.raises(InputError, match=r"expected \w+\.(Maze|Board|Deck), not list"):
        function(ROWS)


def test_saving_refuses_an_option_that_the_file_would_not_show(tmp_path):
    with pytest.raises(DamierError, match="--paper: this needs an output"):
        maze.save(maze.generate(3), tmp_path / "a.svg", paper="a5")


def test_the_two_boards_are_told_apart():
    with pytest.raises(InputError, match=r"expected pipes\.Board, not slide\.Board"):
        pipes.solve(slide.Board(ROWS))


@pytest.mark.parametrize(
    "build", [maze.Maze.from_blocks, maze.CodedGrid, slide.Board, pipes.Board]
)
@pytest.mark.parametrize("rows", [[[1, 2], [0]], [ROWS, ROWS], [1, 0], [[0.5, 1]] * 2])
def test_a_grid_is_even_rows_of_whole_numbers(build, rows):
    with pytest.raises(InputError):
        build(rows)


@pytest.mark.parametrize(
    "call",
    [
        lambda: maze.with_ends(maze.generate(3), (1.5, 2)),
        lambda: maze.with_ends(maze.generate(3), (1, 2, 0)),
        lambda: maze.Maze.from_blocks([[0, 0]], start_cell=0.5),
        lambda: maze.CodedGrid(ROWS).is_wall(0.5, 1),
        lambda: slide.solved_board(2.5, 2),
        lambda: slide.read_moves(slide.Board(ROWS), [1.5]),
        lambda: pipes.hint(pipes.generate(3), ROWS),
        lambda: cards.is_solution(cards.generate(2), [[0.5, 1], [2, 3]]),
        lambda: cards.is_solution(cards.generate(2), np.zeros((2, 2, 2), int)),
        lambda: cards.draw_front(cards.generate(2), 4),
    ],
)
def test_fractions_and_wrong_shapes_are_refused(call):
    with pytest.raises(DamierError):
        call()


@every_puzzle
def test_a_result_of_another_size_is_not_drawn(package):
    small, large = package.generate(2, seed=1), package.generate(3, seed=1)
    for result in (package.solve(large), ROWS):
        with pytest.raises(InputError):
            package.draw(small, result)
