import csv
import random
from collections import Counter
from functools import partial

import numpy as np
import pytest
from pipes_oracle import all_solutions, random_board, turn

from damier import pipes
from damier.core.budget import Budget
from damier.core.progress import listening
from damier.core.source import Source
from damier.grid.lattice import SIDE_COUNT
from damier.pipes import Board
from damier.pipes.solve import local_search, solver
from damier.pipes.solve.deduction import BY_SIDES, new_reasoner
from damier.pipes.solve.max_flow import Matching
from damier.pipes.solve.propagation import new_state, propagate, undecided_sides, undo
from damier.pipes.solve.slices import STALLED
from damier.pipes.solve.straightening import straighten
from damier.pipes.tiles import SHAPES, STRAIGHT, TURNED, facing

EVERY_RULE = pytest.mark.parametrize(
    ("rules", "wrap"), [("loop", False), ("loop", True), ("net", False), ("net", True)]
)


def read(text, **options):
    return pipes.load(Source("board.txt", text.encode()), **options)


def ends(rows, cols, **rules):
    return Board(np.ones((rows, cols), int), **rules)


def agree_with_brute_force(rules, wrap, boards, longest=5):
    rng, counts = random.Random(f"{rules} {wrap} {boards}"), Counter()
    for _ in range(boards):
        board = random_board(rng, rules, wrap, longest)
        expected = all_solutions(board)
        limit = rng.choice([1, 2, 3, 10**6, 10**6])
        result = pipes.solve(board, count=limit)
        assert result.solutions == min(limit, len(expected)), pipes.to_json(board)
        if expected:
            assert result.solution.tiles.ravel().tolist() in expected
        else:
            assert result.status == "unsolvable" and str(result.reason)
        assert pipes.is_solved(board, board) == (
            board.tiles.ravel().tolist() in expected
        )
        counts[min(len(expected), 2)] += 1
    assert len(counts) == 3


@EVERY_RULE
def test_counts_agree_with_brute_force(rules, wrap):
    agree_with_brute_force(rules, wrap, 1500)


@EVERY_RULE
def test_max_flow_and_sat_agree_with_brute_force(rules, wrap, monkeypatch, caplog):
    caplog.set_level("INFO")
    backtrack = solver.backtrack

    def impatient(state, search, budget):
        """Open the next component, and give it up at once."""
        progress = search.progress[0]
        total = progress["total"]
        progress["limit"], limit = 10**18, progress["limit"]
        outcome = backtrack(state, search, 1)
        progress["limit"] = limit
        if not progress["size"]:
            return outcome
        undo(state, 0)
        progress["depth"], progress["total"] = 0, total
        return STALLED

    monkeypatch.setattr(solver, "backtrack", impatient)
    monkeypatch.setattr(solver, "new_reasoner", partial(new_reasoner, level=BY_SIDES))
    # Few small nets have several solutions, unless they wrap.
    longest = 11 if (rules, wrap) == ("net", False) else 5
    agree_with_brute_force(rules, wrap, 400, longest)
    assert "SAT" in caplog.text


def test_the_classic_board_spells_amour():
    board = read("33000000000\n77373331131\n11111333310\n")
    result = pipes.solve(board, count=5)
    assert result.rows == ["C6000000000", "D7CE6C644C2", "11111939310"]
    assert (result.solutions, result.counted_all) == (1, True)


def test_turns_are_the_fewest_clockwise():
    board = pipes.generate(9, seed=1)
    result = pipes.solve(board)
    arrays = (board.tiles, result.turns, result.solution.tiles)
    for tile, turns, wanted in zip(
        *(each.ravel().tolist() for each in arrays), strict=True
    ):
        assert turns == [turn(tile, n) for n in range(4)].index(wanted)


@pytest.mark.parametrize(("side", "tilings"), [(4, 36), (6, 6728)])
def test_ends_count_domino_tilings(side, tilings):
    assert pipes.solve(ends(side, side), count=10**9).solutions == tilings


def test_the_counts_of_components_multiply():
    board = read("110" * 40 + "\n" + "110" * 40)
    assert pipes.solve(board, count=10**18).solutions == 2**40
    assert pipes.solve(board, count=1000).solutions == 1000


@pytest.mark.parametrize(
    ("text", "options", "words", "place"),
    [
        ("110\n00F\n", {}, "no rotation fits the cross at row 2, column 3", (1, 2)),
        (
            "33\n33\n",
            {"rules": "net"},
            "6 connectors on 4 tiles, but this board has 8",
            None,
        ),
        ("33011\n33000\n", {"rules": "net"}, "has to cut off", (0, 4)),
        (
            "111\n111\n111\n",
            {"wrap": True},
            "9 connectors left to pair, an odd",
            (0, 0),
        ),
        (
            "011111\n" + "111111\n" * 4 + "111110",
            {},
            "16 connectors left on black",
            (0, 1),
        ),
    ],
)
def test_an_unsolvable_board_is_explained(text, options, words, place):
    result = pipes.solve(read(text), **options)
    assert result.status == "unsolvable" and words in str(result.reason)
    assert result.place == place


def test_an_odd_torus_is_refuted_by_max_flow():
    tiles = np.ones((41, 41), int)
    tiles[0, :18] = tiles[17, :18] = tiles[:18, 0] = tiles[:18, 17] = 0
    tiles[1, 1] = tiles[16, 16] = 0  # A mutilated room,
    tiles[17, 8] = 1  # whose one door cannot make up the difference.
    tiles[30, 30] = tiles.sum() % 2 == 0
    assert "ways out" in str(pipes.solve(Board(tiles, wrap=True)).reason)


def test_the_time_limit_gives_no_verdict():
    result = pipes.solve(ends(30, 30), count=10**18, time_limit=0)
    assert (result.status, result.solution, result.solutions) == ("gave-up", None, None)


def test_sat_can_be_interrupted(data, caplog, monkeypatch):
    monkeypatch.setattr(solver, "local_search", lambda matching: None)

    def interrupt(task):
        if "SAT" in caplog.text and not task.finished:
            raise KeyboardInterrupt

    board = pipes.load(data / "pipes/hard/solvable-ends-straights.txt")
    with (
        caplog.at_level("INFO"),
        listening(interrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        pipes.solve(board)


def test_the_hard_boards_get_their_listed_answers(data):
    paths = sorted((data / "pipes/hard").glob("*.txt"))
    assert len(paths) == 7
    for path in paths:
        board = pipes.load(path)
        result = pipes.solve(board)
        if path.name.startswith("unsolvable"):
            assert result.status == "unsolvable"
        else:
            assert pipes.is_solved(result.solution, result.board)
            assert (SHAPES[result.solution.tiles] == SHAPES[board.tiles]).all()


def test_tathams_boards_get_their_listed_answers(data):
    with (data / "pipes/net_ids.tsv").open() as file:
        for row in csv.DictReader(file, delimiter="\t"):
            result = pipes.solve(read(row["game_id"]), count=2)
            assert ("/".join(result.rows), result.solutions) == (row["solution"], 1)
    boards = pipes.load_all(data / "pipes/net_with_holes.txt")
    assert [pipes.solve(board, count=2).solutions for board in boards] == [1] * 7


def test_ends_with_a_few_straights_need_no_sat(caplog):
    rng, rows = random.Random(1), []
    for _ in range(100):
        pieces = ["151", "151", *["11"] * 47]
        rng.shuffle(pieces)
        rows.append(
            "".join(
                rng.choice("1248") if each == "1" else each for each in "".join(pieces)
            )
        )
    board = read("\n".join(rows))
    with caplog.at_level("INFO"):
        result = pipes.solve(board)
    assert "SAT" not in caplog.text and pipes.is_solved(result.solution)
    assert (SHAPES[result.solution.tiles] == SHAPES[board.tiles]).all()


def crowded(seed, size, shapes, wrap):
    """Return a solved board nearly all of whose tiles have one of some shapes."""
    rng, tiles = np.random.default_rng(seed), np.zeros(size, np.uint8)
    wanted = np.isin(SHAPES, shapes).astype(int)
    for _ in range(150):
        side, axis = [(4, 0), (8, 1)][rng.integers(2)]
        flips = (rng.random(size) < 0.3) * np.uint8(side)
        if not wrap:
            np.moveaxis(flips, axis, 0)[-1] = 0
        flips *= np.roll(flips, 1, axis) == 0
        gain = wanted[tiles ^ flips ^ facing(flips)] - wanted[tiles]
        flips *= gain + np.roll(gain, -1, axis) >= 0
        tiles ^= flips | facing(flips)
    return Board(tiles, wrap=wrap)


def matched(board):
    state = new_state(board)
    if not propagate(state, 0, board.tiles.size):
        return None
    cells = np.flatnonzero(undecided_sides(state.known)).astype(np.int32)
    matching = Matching(board, state, cells, Budget())
    return matching if len(cells) and not len(matching.unmatchable()) else None


@pytest.mark.parametrize("size", [(61, 61), (60, 75)])
def test_an_odd_torus_needs_no_sat(size, caplog):
    board = crowded(1, size, [1, 3, 7], wrap=True)
    board = board.with_tiles(SHAPES[board.tiles])
    with caplog.at_level("INFO"):
        result = pipes.solve(board)
    assert "max flow" in caplog.text and "SAT" not in caplog.text
    assert pipes.is_solved(result.solution, result.board)
    assert (SHAPES[result.solution.tiles] == SHAPES[board.tiles]).all()


@pytest.mark.parametrize(("wrap", "probed"), [(False, 0), (False, 3), (True, 0)])
def test_local_search_solves_a_board_or_rightly_refutes_it(wrap, probed, monkeypatch):
    monkeypatch.setattr(local_search, "_MAX_PROBED", probed)
    monkeypatch.setattr(local_search, "straighten", lambda matching: None)
    monkeypatch.setattr(local_search, "_TILES_A_WINDOW", 0)
    outcomes = Counter()
    for seed in range(20):
        tiles = crowded(seed, (15, 16), [1, 5], wrap).tiles.copy()
        if seed % 3:
            tiles.flat[np.flatnonzero(SHAPES[tiles] == 5)[seed % 17 :: 17]] = 3
        board = Board(tiles, wrap=wrap)
        matching = matched(board)
        if matching and matching.misshapen().any():
            refuted = local_search.local_search(matching) is not None
            assert refuted == (pipes.solve(board).status == "unsolvable")
            assert refuted or not matching.misshapen().any()
            outcomes[refuted] += 1
    assert len(outcomes) == 2


def bars(size, lengths, wrap, seed):
    """Return a scrambled board of bars, laid in reading order wherever they fit."""
    chance, tiles = np.random.default_rng(seed), np.zeros(size, np.uint8)
    taken = np.zeros(size, bool)
    choices = [(length, down) for length in lengths for down in (0, 1)]
    for row, col in np.ndindex(size):
        for length, down in [] if taken[row, col] else chance.permutation(choices):
            rows = row + np.arange(length) * down
            cols = col + np.arange(length) * (1 - down)
            inside = rows[-1] < size[0] and cols[-1] < size[1]
            rows, cols = rows % size[0], cols % size[1]
            if (wrap or inside) and not taken[rows, cols].any():
                taken[rows, cols], tiles[rows[:-1], cols[:-1]] = True, 4 if down else 8
    return Board(TURNED[tiles | facing(tiles), chance.integers(0, 4, size)], wrap=wrap)


@pytest.mark.parametrize(
    ("size", "lengths", "wrap"),
    [((90, 90), (2, 3), False), ((80, 90), (2, 3), True), ((81, 91), (2, 2, 4), True)],
)
def test_a_board_of_bars_needs_no_sat_but_for_small_parts(size, lengths, wrap, caplog):
    board = bars(size, lengths, wrap, seed=1)
    with caplog.at_level("INFO"):
        result = pipes.solve(board)
    assert " 0 tiles are left bent" in caplog.text
    assert pipes.is_solved(result.solution, board)


@pytest.mark.parametrize("shapes", [[1, 5], [1, 3, 5], [1, 3, 5, 7]])
@pytest.mark.parametrize(
    ("size", "wrap"),
    [((15, 16), False), ((12, 12), True), ((9, 11), True), ((2, 30), True)],
)
def test_straightening_bends_only_straights_and_leaves_none_loose(shapes, size, wrap):
    before = after = 0
    for seed in range(8):
        board = crowded(seed, size, shapes, wrap)
        if not (matching := matched(board)):
            continue
        before += matching.misshapen().sum()
        connectors = SIDE_COUNT[matching.tiles]
        wrong = matching.misshapen()
        straighten(matching)
        after += matching.misshapen().sum()
        tiles = matching.state.known & 15
        tiles[matching.cells] = matching.tiles
        tiles = tiles.reshape(size)
        assert pipes.is_solved(Board(tiles, wrap=wrap))
        assert (SIDE_COUNT[matching.tiles] == connectors).all()
        changed = matching.cells[matching.misshapen() & ~wrong]
        assert (SHAPES[board.tiles.flat[changed]] == STRAIGHT).all()
    assert after * 2 <= before
