import sys
from collections import Counter

import numpy as np
import pytest
from slide_oracle import distances

from damier import DamierError, slide
from damier.slide.model import GOALS


def test_boards_are_uniform_and_never_solved():
    counts = Counter(slide.generate(2, 3, seed=seed) for seed in range(359 * 12))
    assert len(counts) == 359
    assert all(board.solvable and not board.solved for board in counts)
    # With 358 degrees of freedom, chi-square passes 470 once in 10,000 times.
    assert sum((count - 12) ** 2 / 12 for count in counts.values()) < 470


@pytest.mark.parametrize(
    "options", [{}, {"scramble": 9}, {"moves": 9}, {"difficulty": "easy"}]
)
def test_a_seed_repeats(options):
    first, again, other = (slide.generate(seed=seed, **options) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("goal", GOALS)
def test_scramble(goal):
    board = slide.generate(3, 5, scramble=200, goal=goal, seed=1)
    assert len(board.scramble) == 200
    assert board.target.apply(board.scramble) == board
    assert not any(undo in board.scramble for undo in ("UD", "DU", "LR", "RL"))


@pytest.mark.parametrize("goal", GOALS)
def test_every_length_of_a_small_board(goal):
    known = distances(2, 3, goal)
    for length in range(1, max(known.values()) + 1):
        board = slide.generate(2, 3, moves=length, goal=goal, seed=length)
        assert known[tuple(board.tiles.flat)] == length


@pytest.mark.parametrize(("side", "length"), [(3, 31), (4, 1), (4, 35), (4, 62)])
def test_exact_lengths(side, length):
    assert slide.solve(slide.generate(side, moves=length, seed=1)).length == length


@pytest.mark.parametrize("size", ["2x2", "2x3", "3x3", "4x4", "5x5", "2x9", "8x8"])
def test_difficulty_agrees_with_stats(size):
    grades = ["easy", "medium", "hard"]
    found = [
        slide.stats(slide.generate(size=size, difficulty=g, seed=3)) for g in grades
    ]
    assert [each.difficulty for each in found] == grades
    assert 0 < found[0].score < found[1].score < found[2].score
    assert found[2].to_json()["score"] == found[2].result.length


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": "2x2", "moves": 7}, "no 2x2 board that needs 7 moves"),
        ({"size": "5x5", "moves": 7}, "needs a 4x4"),
        ({"size": "2x2", "scramble": 24}, "back to its goal"),
        ({"moves": 7, "scramble": 7}, "not both"),
        ({"size": "101x2"}, "from 2 to 100"),
    ],
)
def test_refusals(options, message, monkeypatch):
    monkeypatch.setattr(sys.modules["damier.slide.generate"], "_MAX_NODES", 10**6)
    with pytest.raises(DamierError, match=message):
        slide.generate(**options)


def test_an_unsolvable_board_has_no_grade():
    with pytest.raises(DamierError, match="parity"):
        slide.stats(slide.parse("2 1/3 0"))


def test_a_large_board_keeps_its_score_when_mirrored():
    for seed in range(3):
        board = slide.generate(5, seed=seed)
        names = np.empty(25, int)
        names[board.target.tiles.T] = board.target.tiles
        measures = slide.stats(mirrored := slide.Board(names[board.tiles.T]))
        assert measures.score == slide.stats(board).score
        assert mirrored.apply(measures.result.moves).solved
