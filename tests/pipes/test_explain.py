"""Explanations, and what is drawn from them: hints, grades and animations."""

import random

import numpy as np
import pytest
from pipes_oracle import all_solutions, random_board

from damier import pipes
from damier.pipes import Board
from damier.pipes.tiles import turned
from damier.pipes.watch import watch_solving


@pytest.mark.parametrize("rules", ["loop", "net"])
def test_every_deduction_holds_in_every_solution(rules):
    rng = random.Random(rules)
    for _ in range(400):
        board = random_board(rng, rules, rng.random() < 0.5)
        result, expected = pipes.solve(board, explain=True), all_solutions(board)
        placed = {}
        for step in result.explanation:
            assert step.words.render("en") != step.words.render("fr")
            cell = step.position[0] * board.cols + step.position[1]
            if step.kind == "guess":
                expected = [each for each in expected if each[cell] == step.tile]
            if step.tile is not None:
                assert all(each[cell] == step.tile for each in expected)
                placed[cell] = step.tile
        if result.solution:
            assert [[placed[cell] for cell in range(board.tiles.size)]] == expected
        assert pipes.stats(board).solutions == min(2, len(all_solutions(board)))


def test_the_words_say_why_and_where():
    steps = pipes.solve(Board([[3, 1], [1, 0]]), explain=True).explanation
    assert [str(step.words) for step in steps[:2]] == [
        "Only one rotation keeps clear of the border:"
        " the corner at row 1, column 1 points downwards and to the right.",
        "Only one rotation fits its neighbours:"
        " the end at row 1, column 2 points to the left.",
    ]


@pytest.mark.parametrize("rules", ["loop", "net"])
def test_following_hints_solves_a_board(rules):
    board = pipes.generate(7, rules=rules, difficulty="hard", seed=1)
    tiles, told = board.tiles.copy(), []
    while hint := pipes.hint(board, tiles):
        assert tiles[hint.position] != hint.tile
        tiles[hint.position] = hint.tile
        told.append(hint.position)
    assert pipes.is_solved(board.with_tiles(tiles)) and len(set(told)) == len(told)
    tiles[told[3]] = turned(tiles[told[3]])
    assert pipes.hint(board, tiles).position == told[3]


def test_an_unsolvable_board_has_no_hint():
    assert pipes.hint(Board([[1, 1, 1]])) is None


def test_stats_grade_any_board():
    several, none = pipes.stats(Board([[1, 1], [1, 1]])), pipes.stats(Board([[1, 3]]))
    assert (several.difficulty, several.solutions, several.undecided) == (
        "guesswork",
        2,
        4,
    )
    assert (none.difficulty, none.solutions) == ("unsolvable", 0)


def test_scores_rise_with_the_grade():
    means = [
        np.mean(
            [
                pipes.stats(pipes.generate(10, difficulty=grade, seed=n)).score
                for n in range(10)
            ]
        )
        for grade in ("easy", "medium", "hard")
    ]
    assert means[0] < means[1] < means[2]


def test_the_animation_turns_the_tiles_into_the_solution():
    result = pipes.solve(pipes.generate(6, rules="net", difficulty="hard", seed=3))
    animation = watch_solving(result)
    frames = [animation.frame(step) for step in range(animation.steps + 1)]
    assert {piece.angle for piece in frames[0].pieces} == {0}
    turns = [piece.angle // 90 % 4 for piece in frames[-1].pieces]
    assert turns == result.turns.ravel().tolist()
    assert any("contradiction" in str(frame.caption) for frame in frames)


def test_the_animation_of_a_large_unsolvable_board_ends_with_the_reason():
    tiles = pipes.generate(40, seed=1).tiles.copy()
    tiles[-1, -1] = 15
    animation = watch_solving(pipes.solve(Board(tiles)))
    assert "No solution: no rotation fits" in str(
        animation.frame(animation.steps).caption
    )
