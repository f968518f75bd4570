"""`check`, against oracles that share no code with the rules."""

import json
import random
from functools import cache
from itertools import pairwise, permutations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from play.games import PUZZLES

from damier import DamierError, cards, maze, pipes, slide
from damier.kinds import KINDS

every_kind = pytest.mark.parametrize("name", PUZZLES)
STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
PLAN = ["S..#", ".#.#", "...E"]
EASY = slide.parse("1 2 3/4 0 6/7 5 8")
RING = pipes.Board([[3, 3], [3, 3]])


def blocks(rows):
    marks = np.array([[*row] for row in rows])
    [start], exits = (np.flatnonzero(marks == mark).tolist() for mark in "SE")
    return maze.Maze.from_blocks(marks == "#", start, exits)


@cache
def made(name):
    return PUZZLES[name]()


def told(verdict):
    return verdict.correct, verdict.step


def test_every_short_walk_is_judged_as_the_plan_says():
    puzzle, wins = blocks(PLAN), 0
    for letters in product("UDLR", repeat=5):
        row, col, expected = 0, 0, None
        for step, letter in enumerate(letters, 1):
            row, col = row + STEPS[letter][0], col + STEPS[letter][1]
            if not (0 <= row < 3 and 0 <= col < 4) or PLAN[row][col] == "#":
                expected = expected or (False, step)
        expected = expected or ((True, None) if PLAN[row][col] == "E" else (False, 6))
        assert told(maze.check(puzzle, letters)) == expected
        wins += expected[0]
    assert wins == 2


def test_every_short_slide_is_judged_as_a_grid_says():
    for letters in product("UDLR", repeat=4):
        grid, (row, col), expected = EASY.tiles.tolist(), (1, 1), None
        for step, letter in enumerate(letters, 1):
            r, c = row - STEPS[letter][0], col - STEPS[letter][1]
            if not (0 <= r < 3 and 0 <= c < 3):
                expected = False, step
                break
            grid[row][col], grid[r][c], row, col = grid[r][c], 0, r, c
        solved = grid == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
        verdict = slide.check(EASY, "".join(letters))
        assert told(verdict) == (expected or ((True, None) if solved else (False, 5)))
        assert verdict.optimal is (False if verdict else None)


@pytest.mark.parametrize("rules", ["loop", "net"])
@pytest.mark.parametrize(
    "tiles", [[[3, 3], [3, 3]], [[1, 1], [1, 1]], [[1, 3], [1, 3]]]
)
def test_every_turning_is_judged_by_its_edges(tiles, rules):
    board, any_right = pipes.Board(tiles, rules), False
    turnings = {1: [1, 2, 4, 8], 3: [3, 6, 12, 9]}
    for a, b, c, d in product(*(turnings[tile] for row in tiles for tile in row)):
        edges = [(a & 8, b & 2), (c & 8, d & 2), (a & 4, c & 1), (b & 4, d & 1)]
        right = not (a & 3 or b & 9 or c & 6 or d & 12)
        right &= all(bool(one) == bool(other) for one, other in edges)
        right &= rules == "loop" or sum(bool(one) for one, _ in edges) == 3
        assert pipes.check(board, [[a, b], [c, d]]).correct == right
        any_right |= right
    assert pipes.check(board, "unsolvable").correct != any_right


def test_every_layout_is_judged_by_its_keys():
    deck = cards.generate(2, 3, seed=1)
    keys, wins = [set(card.keys) for card in deck.cards], 0
    joins = [(0, 1), (1, 2), (3, 4), (4, 5), (0, 3), (1, 4), (2, 5)]
    for order in permutations(range(6)):
        bad = [b + 1 for a, b in joins if len(keys[order[a]] & keys[order[b]]) != 1]
        verdict = cards.check(deck, [order[:3], order[3:]])
        assert told(verdict) == (not bad, min(bad, default=None))
        wins += verdict.correct
    assert wins == 4


@pytest.mark.parametrize(
    "answer",
    [
        "RRDDR",
        "r, r; d-d | r",
        "R2D2R",
        "2R 2D 1R",
        "R -> R → D → D → R",
        "→→↓↓→",
        "Right, right, then down 2 and RIGHT.",
        "à droite, à droite, en bas, en bas puis à droite",
        "DDBBD",
        "E E S S E",
        "1. right\n2. right\n3. down\n4. down\n5. right",
        "\ufeffZoé Martin\r\n\r\nR,R,D,D,R,,\r\n",
        "# mine\nRéponse : RRDDR",
        '["R", "R", "D", "D", "R"]',
        "(0,0) (0,1) (0,2) (1,2) (2,2) (2,3)",
        "row;col\n1;1\n1;2\n1;3\n2;3\n3;3\n3;4",
        "0.0,0.0\n0.0,1.0\n0.0,2.0\n1.0,2.0\n2.0,2.0\n2.0,3.0",
        "sep=;\nMy route;\n;\nrow;col\n0;0\n0;1\n0;2\n1;2\n2;2\n2;3",
        "```text\nRRDDR\n```",
        ["down", "down", "right", "right", "right"],
        np.array([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]),
    ],
)
def test_a_walk_is_read_however_it_is_typed(answer):
    verdict = maze.check(blocks(PLAN), answer)
    assert (verdict.reason, verdict.length, verdict.optimal) == (None, 5, True)


@pytest.mark.parametrize(
    ("answer", "step", "reason"),
    [
        ("RRR", 3, "move 3 goes through the wall on the right of row 1, column 3"),
        ("R999999999", 3, "move 3 goes through the wall"),
        ("RRD", 4, "the walk ends at row 2, column 3, which is not an exit"),
        ("RRDDRL", 7, "the walk ends at row 3, column 3"),
        ("0,0 2,3", 1, "move 1 does not go to a cell next to row 1, column 1"),
        ("0,0 0,-1", 1, "move 1 does not go to a cell next to"),
        ("0,0 0,1 1,1", 2, "the wall at the bottom of row 1, column 2"),
        ("2,2 2,3", 1, "the positions begin at 2,2, but the start is at 0,0"),
        ("0,0 0", None, "each position needs a row and a column"),
        ("rigth\nRRDDR", None, 'cannot be read at "rigth"'),
        ("unsolvable\nRRDDR", None, "no solution, and more"),
        ("0,nan\n0,1", None, 'cannot be read at "nan"'),
        ("col,row\n0,0\n1,0", None, "its row first"),
        ("unsolvable", None, "this puzzle has a solution"),
        ("", None, "the answer is empty"),
        (None, None, "cannot be read"),
    ],
)
def test_a_wrong_walk_has_its_first_fault(answer, step, reason):
    verdict = maze.check(blocks(PLAN), answer)
    assert told(verdict) == (False, step) and reason in str(verdict.reason)
    assert not verdict and verdict.optimal is None


@pytest.mark.parametrize("shape", ["square", "hex", "triangle", "circle"])
def test_on_every_shape_a_step_is_legal_if_the_solver_takes_it(shape):
    puzzle = maze.generate(5, shape=shape, braid=0.5, seed=2)
    path = maze.solve(puzzle).path.tolist()
    assert maze.check(puzzle, path).optimal
    longer = maze.check(puzzle, path[:2] + path)
    assert (longer.correct, longer.optimal, longer.fewest) == (
        True,
        False,
        len(path) - 1,
    )
    for place in np.argwhere(~puzzle.solid).tolist():
        if place != path[1]:
            near = maze.solve(puzzle, from_=path[1], to=place).length == 1
            assert (maze.check(puzzle, [*path[:2], place]).step != 2) == near


@pytest.mark.parametrize("shape", ["square", "hex", "triangle"])
def test_directions_are_those_of_the_drawing(shape):
    puzzle, words = maze.generate(6, shape=shape, seed=3), []
    centres = puzzle.grid.centres(puzzle.cells_at(maze.solve(puzzle).path))
    for (x, y), (far_x, far_y) in pairwise(centres.round(6)):
        upright = "up" * int(far_y < y) + "down" * int(far_y > y)
        level = "left" * int(far_x < x) + "right" * int(far_x > x)
        words.append(f"{upright}-{level}" if shape == "hex" else level or upright)
    assert maze.check(puzzle, words).length == len(words)
    assert maze.check(puzzle, words).optimal


def test_a_last_step_out_of_the_exit_is_allowed_but_not_one_out_of_the_entrance():
    puzzle = maze.generate(3, seed=1)
    moves = np.diff(maze.solve(puzzle).path, axis=0).tolist()
    letters = "".join(k for move in moves for k in STEPS if [*STEPS[k]] == move)
    assert maze.check(puzzle, letters + "D").optimal
    assert not maze.check(puzzle, letters + "DU")
    assert "leaves the maze" in str(maze.check(puzzle, "U").reason)


def test_a_maze_with_no_ends_needs_them():
    puzzle = maze.Maze.from_blocks([[False, False]])
    assert maze.check(puzzle, "R", from_=(0, 0), to=(0, 1))
    with pytest.raises(DamierError, match="--from"):
        maze.check(puzzle, "R")


@pytest.mark.parametrize("answer", ["UL", "u/l", "5 8", "5-8", [5, 8], "5↑ 8←", "↑←"])
def test_slides_are_read_in_any_notation(answer):
    assert slide.check(EASY, answer).optimal


def test_the_notation_of_the_blank_is_asked_for_or_stated():
    assert slide.check(EASY, "DR", notation="blank") and not slide.check(EASY, "DR")
    assert slide.check(EASY, slide.solve(EASY, notation="blank"))
    assert "tile 3, which is not beside" in str(slide.check(EASY, "5 3").reason)


def test_optimal_is_unknown_where_it_is_not_proved():
    board = slide.generate(11, 11, scramble=400, seed=1)
    undoing = board.scramble[::-1].translate(str.maketrans("UDLR", "DURL"))
    verdict = slide.check(board, undoing)
    assert (verdict.correct, verdict.optimal) == (True, None)
    there_and_back = undoing[0] + board.scramble[-1]
    assert slide.check(board, there_and_back + undoing).optimal is False


@pytest.mark.parametrize(
    "answer",
    ["C6\n93", "c6/93", "C693", "12 6\n9 3", "╭╮\n╰╯", ["C6", "93"], [12, 6, 9, 3]],
)
def test_a_turned_board_is_read_however_it_is_typed(answer):
    assert pipes.check(RING, answer)
    assert pipes.check(RING, RING.with_tiles([[12, 6], [9, 3]]))


def test_a_board_of_other_tiles_or_other_rules_is_no_solution():
    blank, ring = pipes.Board([[0, 0], [0, 0]]), pipes.Board([[12, 6], [9, 3]])
    assert told(pipes.check(RING, blank)) == (False, 1)
    assert not pipes.is_solved(blank) and not pipes.is_solved(blank, RING)
    assert pipes.is_solved(ring, RING)
    assert not pipes.is_solved(pipes.Board([[8, 2], [8, 2]]), RING)
    assert not pipes.check(pipes.Board(RING.tiles, "net"), ring)


def test_cards_count_from_0_or_1_and_lie_either_way_round():
    deck = cards.generate(2, 3, seed=1)
    layout = np.array(cards.solve(deck).layout)
    assert all(
        cards.check(deck, each) for each in (layout + 1, layout.T, layout.ravel())
    )
    layout[1, 2] = layout[0, 0]
    assert "a second time" in str(cards.check(deck, layout).reason)


def test_unsolvable_is_right_only_where_it_is_proved():
    spoilt = cards.Deck(
        tuple(cards.Card((n, None, None, None)) for n in range(4)), (2, 2)
    )
    hopeless = {
        "maze": blocks(["S#E"]),
        "slide": slide.parse("2 1/3 0"),
        "pipes": pipes.Board([[1, 3]]),
        "cards": spoilt,
    }
    for name, puzzle in hopeless.items():
        kind = KINDS[name]
        for answer in ("Unsolvable.", "pas de solution", kind.solve(puzzle)):
            assert kind.check(puzzle, answer) and not kind.check(
                PUZZLES[name](), answer
            )


junk = st.recursive(
    st.none()
    | st.integers()
    | st.floats()
    | st.text("UDLR019Cf²٣ ,\n-[]{}#/:x→╭\ud800\0", max_size=12),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["moves", "path", "rows", "notation"]), inner)
    ),
    max_leaves=6,
)


@every_kind
@settings(max_examples=100)
@given(answer=junk)
def test_what_cannot_be_read_is_wrong_and_no_crash(name, answer):
    puzzle = made(name)
    assert KINDS[name].check(puzzle, answer).reason.render("fr")


@every_kind
def test_a_verdict_is_drawn_and_replayed_in_any_order(name, tmp_path):
    kind, puzzle = KINDS[name], PUZZLES[name]()
    wrong = {"maze": "RRRRRRR", "slide": "UL", "pipes": puzzle, "cards": range(6)}[name]
    for answer in (kind.solve(puzzle), wrong, "日本"):
        verdict = kind.check(puzzle, answer)
        kind.save(puzzle, tmp_path / "a.svg", verdict, lang="fr")
        assert ("Juste" if verdict else "Faux") in (tmp_path / "a.svg").read_text()
        [panel] = kind.replays([verdict], kind.draw_options())
        frames = [set(panel.at(step).pieces) for step in range(panel.steps + 1)]
        for step in random.Random(1).sample(range(panel.steps), panel.steps):
            places = [
                {p[:1] + p[2:] for p in f}
                for f in (panel.at(step).pieces, frames[step])
            ]
            assert places[0] == places[1]
        assert any(piece.id == "fault" for piece in frames[-1]) == (answer is wrong)


def test_the_command_marks_files_and_typed_answers(damier, tmp_path):
    maze.save(blocks(PLAN), "m.json")
    (tmp_path / "=é.txt").write_text("RRDDR\n", "utf-16")
    answers = "=é.txt", "RRR", "gone.txt", "-"
    run = damier("maze", "check", "m.json", *answers, "--csv", "a.csv", stdin="DDRRR")
    assert run.status == 1 and run.out.splitlines()[-1] == "Correct: 2 of 4"
    assert "cannot be read (No such file" in run.out
    assert (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[:2] == [
        "answer,correct,length,optimal,step,reason",
        "'=é.txt,true,5,true,,",
    ]
    run = damier("maze", "check", "m.json", "RRDDR", "--json", "-o", "a.gif")
    assert run.status == 0 and Image.open("a.gif").n_frames > 5
    assert json.loads(run.out) == {
        "answer": "RRDDR",
        **{"correct": True, "length": 5, "optimal": True, "step": None, "reason": None},
    }


def test_the_command_never_writes_over_an_answer(damier, tmp_path):
    (tmp_path / "a.csv").write_text("U,L")
    run = damier("slide", "check", "1 2 3/4 0 6/7 5 8", "a.csv", "--csv", "a.csv")
    assert run.status == 2 and (tmp_path / "a.csv").read_text() == "U,L"


@every_kind
def test_what_solve_prints_is_right_for_each_puzzle_of_a_file(damier, tmp_path, name):
    saved = (damier(name, "new", "--size", "3x3", "--seed", n).out for n in (1, 2))
    (tmp_path / "p.json").write_text("".join(saved))
    solved = damier(name, "solve", "p.json", "--json").out.splitlines(keepends=True)
    assert damier(name, "check", "p.json", "-", stdin="".join(solved)).status == 0
    run = damier(name, "check", "p.json", "-", "--json", stdin=solved[0] * 2)
    rows = map(json.loads, run.out.splitlines())
    assert [(row["puzzle"], row["correct"]) for row in rows] == [(1, True), (2, False)]


def test_a_kind_with_no_reader_of_answers_takes_its_moves(fifth_kind, tmp_path):
    puzzle = fifth_kind.generate(seed=1)
    moves = fifth_kind.game.start(puzzle).planner()().moves
    assert fifth_kind.check(puzzle, moves)
    verdict = fifth_kind.check(puzzle, moves[:-1])
    assert told(verdict) == (False, len(moves))
    fifth_kind.save(puzzle, tmp_path / "a.svg", verdict)
    assert "Wrong" in (tmp_path / "a.svg").read_text()
