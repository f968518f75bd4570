from itertools import product

import numpy as np
import pytest
from pipes_oracle import ROTATIONS, all_solutions, neighbours

from damier import DamierError, pipes
from damier.pipes import Board
from damier.pipes.generate import generator
from damier.pipes.generate.font import ACCENTS, alphabet
from damier.pipes.generate.lettering import lettered
from damier.pipes.tiles import SHAPES, symmetries

RULES = [*product(["loop", "net"], [False, True])]
GRADES = ["easy", "medium", "hard"]


def solved_by_arc_consistency(board):
    table = neighbours(board)
    left = [ROTATIONS[tile] for tile in board.tiles.ravel().tolist()]
    before = None
    while left != before:
        before = list(left)
        for cell, sides in enumerate(table):
            for side, other, back in sides:
                shown = (
                    {False} if other is None else {t & back > 0 for t in left[other]}
                )
                left[cell] = [tile for tile in left[cell] if (tile & side > 0) in shown]
    return all(len(tiles) == 1 for tiles in left)


@pytest.mark.parametrize(("rules", "wrap"), RULES)
@pytest.mark.parametrize("grade", GRADES)
def test_a_board_has_its_grade_and_one_solution(rules, wrap, grade):
    sizes = [(3, 3), (4, 4), (6, 5)] if wrap else [(4, 5), (5, 4), (7, 8)]
    for size, seed in product(sizes, range(6)):
        board = pipes.generate(
            *size, rules=rules, wrap=wrap, difficulty=grade, seed=seed
        )
        (solution,) = all_solutions(board)
        assert solution != board.tiles.ravel().tolist()
        assert (board.tiles.shape, pipes.stats(board).difficulty) == (size, grade)
        if rules == "loop" or grade == "hard":
            assert solved_by_arc_consistency(board) == (grade != "hard")


@pytest.mark.parametrize("rules", ["loop", "net"])
def test_the_smallest_boards_are_puzzles(rules):
    for size, seed in product([(1, 2), (2, 1), (1, 7), (2, 2), (2, 3)], range(20)):
        board = pipes.generate(*size, rules=rules, seed=seed)
        assert len(all_solutions(board)) == 1 and not pipes.is_solved(board)


@pytest.mark.parametrize(("rules", "wrap"), RULES)
@pytest.mark.parametrize("grade", GRADES)
def test_a_large_board_has_its_grade(rules, wrap, grade):
    board = pipes.generate(90, 70, rules=rules, wrap=wrap, difficulty=grade, seed=1)
    measures = pipes.stats(board)
    assert (measures.difficulty, measures.solutions) == (grade, 1)
    assert pipes.is_solved(pipes.solve(board).solution)
    assert measures.deductions["lookahead"] > 50 or grade != "hard"


@pytest.mark.parametrize("wrap", [False, True])
def test_barriers_leave_one_solution(wrap):
    for share, seed in product([0.3, 1], range(10)):
        board = pipes.generate(5, rules="net", wrap=wrap, barriers=share, seed=seed)
        assert board.barriers is not None and len(all_solutions(board)) == 1


@pytest.mark.parametrize(
    ("rules", "grade", "size"),
    [
        ("loop", "medium", "2x4"),
        ("loop", "medium", "3x3"),
        ("loop", "hard", "4x3"),
        ("net", "medium", "3x5"),
        ("net", "medium", "4x4"),
        ("net", "hard", "4x5"),
        ("net", "hard", "3x6"),
        ("net", "hard", "40x3"),
    ],
)
def test_a_grade_is_made_at_its_smallest_size(rules, grade, size):
    for seed in range(5):
        board = pipes.generate(size=size, rules=rules, difficulty=grade, seed=seed)
        assert pipes.stats(board).difficulty == grade


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 1}, "the smallest board is 1x2"),
        ({"size": "2x9", "wrap": True}, "wraps is 3x3"),
        ({"size": 5000}, "the limit is 16 000 000"),
        ({"size": 3, "difficulty": "hard"}, "3x3 is too small for this grade"),
        ({"size": "1x99", "difficulty": "medium"}, "too narrow.*at least 2"),
        ({"barriers": 0.5}, "--rules net"),
        ({"text": "Hi", "rules": "net"}, "--rules: not with --text"),
        ({"text": "a€"}, "'€' cannot be drawn"),
        ({"text": "  "}, "no letter"),
    ],
)
def test_what_cannot_be_made_is_refused(options, message):
    with pytest.raises(DamierError, match=message):
        pipes.generate(**options)


def test_the_seed_decides_the_board():
    first, again, other = (pipes.generate(9, rules="net", seed=n) for n in (1, 1, 2))
    assert first == again != other


def test_every_character_has_one_solution():
    accented = [letter + mark for letter, mark in product("aceinouyACEINOUY", ACCENTS)]
    for text in [*(alphabet().keys() - {" "}), *accented]:
        try:
            board = pipes.generate(text=text, seed=1)
        except DamierError:
            assert len(text) == 2  # Unicode has no such letter.
            continue
        assert len(all_solutions(board)) == 1, text


@pytest.mark.parametrize("text", ["Amour", "illicit!!", "Joyeux Noël à tous ♥ 2027"])
def test_the_solution_spells_the_text(text):
    board = pipes.generate(text=text, seed=1)
    result = pipes.solve(board, count=2)
    assert result.solutions == 1 and result.solution != board
    assert np.array_equal(result.solution.tiles, lettered(text))


def test_letters_look_like_letters():
    drawn = pipes.KIND.formats.to_terminal(Board(lettered("Ho")), None)
    assert drawn.split() == ["╷·╷···", "│·│···", "├─┤╭─╮", "│·││·│", "╵·╵╰─╯"]


def test_a_fingerprint_ignores_scrambling_turning_and_mirroring():
    board = pipes.generate(4, 6, seed=1)
    views = [*symmetries(pipes.solve(board).solution.tiles)]
    assert all(pipes.is_solved(Board(view)) for view in views)
    assert len({SHAPES[view].tobytes() for view in views}) == 8
    assert {pipes.fingerprint(Board(view)) for view in views} == {
        pipes.fingerprint(board)
    }
    assert len({pipes.fingerprint(pipes.generate(6, seed=n)) for n in range(50)}) == 50


def test_too_many_barriers_for_a_grade_is_an_error_not_a_hang(monkeypatch):
    monkeypatch.setattr(generator, "_WORK", 10_000)
    with pytest.raises(DamierError, match="try fewer barriers"):
        pipes.generate(3, rules="net", wrap=True, barriers=1, difficulty="hard", seed=1)


@pytest.mark.parametrize("grade", GRADES)
def test_a_small_loop_board_looks_full(grade):
    for seed in range(30):
        tiles = pipes.generate(5, difficulty=grade, seed=seed).tiles
        assert (tiles == 0).sum() <= 3
        assert tiles.any(axis=0).all() and tiles.any(axis=1).all()


@pytest.mark.parametrize(
    "options", [{}, {"rules": "net", "wrap": True}, {"rules": "net", "barriers": 0.1}]
)
def test_a_board_keeps_its_score_when_turned_or_mirrored(options):
    board = pipes.generate(9, 12, difficulty="hard", seed=1, **options)
    bars = [None] * 8 if board.barriers is None else symmetries(board.barriers)
    images = [
        pipes.Board(tiles, board.rules, board.wrap, barriers)
        for tiles, barriers in zip(symmetries(board.tiles), bars, strict=True)
    ]
    assert {pipes.stats(each).score for each in images} == {pipes.stats(board).score}
