import random
import sys
import threading
from concurrent.futures import CancelledError

import numpy as np
import pytest
from slide_oracle import distances

from damier import DamierError, slide
from damier.core.budget import Budget
from damier.core.progress import listening
from damier.core.status import Interrupted
from damier.slide.model import GOALS
from damier.slide.solve import optimal, threads
from damier.slide.solve.anytime import AnytimeSearch, beam_search
from damier.slide.solve.optimal import ida_star
from damier.slide.solve.optimal.pattern_db.cache import DatabaseCache
from damier.slide.solve.problem import problem_of


def check(board, result, length=None):
    assert board.apply(result.moves).solved
    assert board.manhattan <= result.lower_bound <= result.length
    if length is not None:
        assert (result.status, result.length, result.optimal) == (
            "solved",
            length,
            True,
        )


def published(data, name, side, goal="blank-last"):
    lines = np.loadtxt(data / "slide" / f"{name}.txt", int)
    return [
        (slide.Board(line[1:-1].reshape(side, side), goal), line[-1]) for line in lines
    ]


def sample(rows, cols, goal, count, deepest=99):
    """Return the furthest boards, and random ones, with their true distances."""
    known = [*distances(rows, cols, goal, deepest).items()]
    chosen = known[-20:] + random.Random(1).sample(known, min(count, len(known)))
    return [(slide.Board(np.reshape(t, (rows, cols)), goal), far) for t, far in chosen]


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("size", [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3)])
def test_small_boards_agree_with_breadth_first_search(size, goal):
    for board, length in sample(*size, goal, 600):
        check(board, slide.solve(board), length)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(
    "size", [(5, 2), (2, 6), (3, 4), (4, 3), (4, 4), (3, 5), (5, 5)]
)
def test_near_boards_agree_with_breadth_first_search(size, goal):
    for board, length in sample(*size, goal, 15, deepest=11):
        check(board, slide.solve(board, effort=1), length)


def test_korfs_hundred(data):
    cases = published(data, "korf100-blank-last", 4)
    cases += published(data, "korf100", 4, "blank-first")[:20]
    results = slide.solve_all(board for board, _length in cases)
    for (board, length), result in zip(cases, results, strict=True):
        check(board, result, length)


@pytest.fixture
def small_parts(monkeypatch):
    """Cut even short searches into parts."""
    monkeypatch.setattr(optimal, "NODES_AT_ONCE", 20)
    monkeypatch.setattr(ida_star, "_NODES_A_PART", 10)
    monkeypatch.setattr(ida_star, "_BOARDS_A_PART", 2)


@pytest.mark.parametrize("size", [(2, 4), (3, 3)])
def test_a_search_in_parts_gives_the_answer_of_a_whole_one(size, request):
    cases = sample(*size, "snail", 25)
    whole = [slide.solve(board).moves for board, _length in cases]
    request.getfixturevalue("small_parts")
    for (board, length), moves in zip(cases, whole, strict=True):
        alone, together = (slide.solve(board, jobs=jobs) for jobs in (1, 3))
        check(board, together, length)
        assert (together.moves, together.nodes) == (moves, alone.nodes)


def test_a_long_search_is_the_same_on_any_number_of_cores(data, monkeypatch):
    monkeypatch.setattr(optimal, "DATABASES", DatabaseCache())
    board, length = published(data, "korf100-blank-last", 4)[59]
    alone, together = (slide.solve(board, jobs=jobs) for jobs in (1, 3))
    check(board, together, length)
    assert alone == together
    assert alone.nodes == together.nodes > optimal.NODES_AT_ONCE


@pytest.mark.parametrize(("count", "most"), [(1, 4), (2, 2), (3, 1), (9, 1)])
def test_a_batch_shares_out_its_cores(count, most, small_parts, monkeypatch):
    asked = set()

    def chained(sources, jobs):
        asked.add(jobs)
        return threads.chained(sources, jobs)

    monkeypatch.setattr(ida_star, "chained", chained)
    list(slide.solve_all([slide.generate(3, 4, seed=1)] * count, jobs=4))
    assert asked == {most}


def test_a_fault_in_a_thread_is_raised_in_its_turn():
    items = threads.chained([iter([1, 2]), (1 // n for n in (1, 0))], 2)
    assert [next(items) for _item in range(3)] == [1, 2, 1]
    with pytest.raises(ZeroDivisionError):
        next(items)


def test_a_snail_is_as_far_from_a_board_as_the_board_from_it():
    """Read backwards, its trail solves a board whose goal has other tables."""
    snail, plain = slide.solved_board(4, 4, "snail"), slide.solved_board(4, 4)
    for seed in range(4):
        board = slide.generate(goal="snail", seed=seed)
        row, col = board.blank
        board = board.apply("U" * (3 - row) + "L" * (3 - col))
        names = np.empty(16, int)
        names[board.tiles] = plain.tiles
        check(
            board,
            slide.solve(board),
            slide.solve(slide.Board(names[snail.tiles])).length,
        )


@pytest.mark.parametrize("goal", GOALS)
def test_every_shape_is_solved(goal):
    sizes = [(rows, cols) for rows in range(2, 9) for cols in range(2, 9)]
    for seed, size in enumerate([*sizes, (2, 100), (100, 3), (17, 23)]):
        board = slide.generate(*size, goal=goal, seed=seed)
        for effort in (0, 1)[: 1 + (seed % 4 == 0)]:
            check(board, slide.solve(board, effort=effort))


def test_the_largest_board():
    board = slide.generate(100, seed=1)
    result = slide.solve(board, effort=0)
    check(board, result)
    assert result.length < 1_600_000


def test_a_large_board_that_is_nearly_solved():
    board = slide.generate(100, scramble=30, seed=1)
    result = slide.solve(slide.Board(board.tiles), effort=1)
    check(board, result)
    assert result.length <= 30


def test_more_effort_gives_shorter_answers_that_repeat():
    board = slide.generate(7, seed=1)
    none, some, again, more = (slide.solve(board, effort=n) for n in (0, 1, 1, 10))
    assert none.length > some.length > more.length
    assert some == again


@pytest.mark.parametrize("size", [(5, 5), (3, 9), (12, 12)])
def test_a_beam_is_the_same_on_any_number_of_cores(size, monkeypatch):
    monkeypatch.setattr(beam_search, "_BOARDS_A_THREAD", 100)
    shares, share = [], threads.Workers.share
    monkeypatch.setattr(
        threads.Workers, "share", lambda *given: shares.append(1) or share(*given)
    )
    board = slide.generate(*size, seed=1)
    alone = slide.solve(board, jobs=1, effort=2)
    assert not shares
    together = slide.solve(board, jobs=3, effort=2)
    assert shares
    check(board, together)
    assert (together.moves, together.nodes) == (alone.moves, alone.nodes)


@pytest.mark.parametrize("jobs", [2, 5])
def test_beams_from_both_ends_at_once_prove_what_breadth_first_search_does(jobs):
    for board, length in sample(3, 3, "blank-last", 10, deepest=16):
        problem, _region = problem_of(board)
        search = AnytimeSearch(problem, Budget(seconds=1000), jobs)
        search._search_widely(100_000)
        assert (search.length, search.bound) == (length, length)
        assert problem.after(search.trail).solved


def test_an_interrupt_stops_the_beam_from_the_other_end():
    board = slide.generate(8, seed=1)
    slide.solve(board, effort=1)
    before, main, others = threading.active_count(), threading.current_thread(), []

    def interrupt(task):
        if threading.current_thread() is not main:
            others.append(task)
        elif others and not task.finished:
            raise KeyboardInterrupt

    with listening(interrupt), pytest.raises(KeyboardInterrupt):
        slide.solve(board, jobs=2, time_limit=20)
    assert threading.active_count() <= before


def test_published_5x5_boards_are_nearly_matched(data):
    cases = published(data, "korf50-24-blank-last", 5)[:10]
    results = [slide.solve(board, effort=4) for board, _length in cases]
    for (board, length), result in zip(cases, results, strict=True):
        check(board, result)
        assert result.lower_bound <= length <= result.length <= length + 14


@pytest.mark.parametrize("limit", [0, 0.05])
def test_a_time_limit_still_gives_an_answer(limit):
    board = slide.generate(6, seed=2)
    check(board, slide.solve(board, time_limit=limit))


def test_a_proof_agrees_with_a_wide_beam():
    for seed in range(3):
        board = slide.generate(3, 5, scramble=60, seed=seed)
        result = slide.solve(board, optimal=True, effort=40)
        check(board, result, slide.solve(board, effort=20).length)


def test_a_proof_goes_on_after_a_turn_of_the_beam(monkeypatch, small_parts):
    turns = (0, 30), (20_000, 100), (0, float("inf"))
    monkeypatch.setattr(sys.modules["damier.slide.solve"], "_TURNS", turns)
    for seed in range(4):
        board = slide.generate(3, 5, scramble=40, seed=seed)
        result = slide.solve(board, optimal=True)
        check(board, result, slide.solve(board, effort=10).length)


def test_a_proof_out_of_budget_keeps_its_best_answer():
    board = slide.generate(2, 9, seed=1)
    result = slide.solve(board, jobs=3, optimal=True, effort=7)
    check(board, result)
    assert result == slide.solve(board, jobs=1, optimal=True, effort=7)
    assert (result.status, result.optimal) == ("gave-up", False)
    assert "proved" in result.to_json()["reason"]


def test_an_interrupted_proof_keeps_its_best_answer():
    board, calls = slide.generate(2, 8, seed=1), iter(range(20))

    def interrupt(task):
        if not task.finished and next(calls, None) is None:
            raise KeyboardInterrupt

    with listening(interrupt), pytest.raises(Interrupted) as caught:
        slide.solve(board, optimal=True)
    check(board, caught.value.result)


@pytest.mark.parametrize("count", [1, 3])
def test_a_listener_cancels_every_thread(count):
    boards, calls = [slide.generate(6, seed=1)] * count, iter(range(20))
    slide.solve(boards[0], effort=0)
    before = threading.active_count()

    def cancel(task):
        if not task.finished and next(calls, None) is None:
            raise CancelledError

    with listening(cancel), pytest.raises(CancelledError):
        list(slide.solve_all(boards, jobs=2, time_limit=1000))
    assert threading.active_count() <= before


def test_an_interrupt_stops_the_threads_of_a_proof():
    board = slide.generate(2, 9, seed=1)
    slide.solve(board, optimal=True, effort=1)
    before = threading.active_count()

    def interrupt(task):
        if not task.finished and threading.active_count() >= before + 3:
            raise KeyboardInterrupt

    with listening(interrupt), pytest.raises(Interrupted) as caught:
        slide.solve(board, jobs=3, optimal=True)
    check(board, caught.value.result)
    assert threading.active_count() <= before


def test_no_proof_is_tried_on_a_large_board():
    with pytest.raises(DamierError, match="25 cells at most"):
        slide.solve(slide.generate(6, seed=1), optimal=True)


def test_unsolvable_boards_name_the_goal_that_works():
    result = slide.solve(slide.parse("1 2 3/8 0 4/7 6 5"))
    assert (result.status, result.length, result.optimal) == ("unsolvable", None, False)
    assert str(result.reason).endswith("--goal snail")


@pytest.mark.parametrize("cols", [3, 4])
def test_a_batch_keeps_its_order(cols):
    boards = [slide.generate(2 + seed % 2, cols, seed=seed) for seed in range(300)]
    assert [*slide.solve_all(boards, jobs=3)] == [*map(slide.solve, boards)]


def test_leaving_a_batch_stops_its_threads():
    before = threading.active_count()
    boards = [slide.generate(side, seed=1) for side in (2, 6, 6, 6)]
    results = slide.solve_all(boards, jobs=2, time_limit=1000)
    assert next(results).optimal
    results.close()
    assert threading.active_count() == before


def test_an_answer_is_never_longer_than_a_known_scramble():
    board = slide.generate(30, scramble=1000, seed=1)
    result = slide.solve(board, time_limit=0)
    check(board, result)
    assert result.length <= 1000
