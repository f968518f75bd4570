"""Pipes beside CaDiCaL (python-sat) and Simon Tatham's Net (Debian's sgt-puzzles)."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from functools import cache
from itertools import combinations, product
from multiprocessing import Process
from pathlib import Path

import numpy as np
from harness import DATA, best_time, command_cost, main, process_cost, report
from pysat.solvers import Cadical195

from damier import pipes
from damier.core.source import Source
from damier.pipes.tiles import SHAPES, TURNED, facing

PEER_PATIENCE = 10
NET_PATIENCE = 20


@cache
def shape_clauses(shape):
    """Return the shortest clauses for a shape, as pairs of side and sign."""
    clauses = []
    for length in range(1, 5):
        for sides in combinations(range(4), length):
            for signs in product((1, -1), repeat=length):
                clause = set(zip(sides, signs, strict=True))
                holds = all(
                    any((tile >> side & 1) == (sign > 0) for side, sign in clause)
                    for tile in TURNED[shape].tolist()
                )
                if holds and not any(shorter <= clause for shorter in clauses):
                    clauses.append(clause)
    return [sorted(clause) for clause in clauses]


def model(board):
    """Return CaDiCaL with a variable for each edge of a board that does not wrap."""
    rows, cols = board.tiles.shape
    level = np.arange((rows + 1) * cols).reshape(-1, cols) + 1
    upright = np.arange(rows * (cols + 1)).reshape(rows, -1) + level.size + 1
    edges = np.stack([level[:-1], upright[:, :-1], level[1:], upright[:, 1:]], -1)
    solver = Cadical195()
    border = np.concatenate([level[0], level[-1], upright[:, 0], upright[:, -1]])
    solver.append_formula((-border[:, None]).tolist())
    for shape in np.unique(SHAPES).tolist():
        variables = edges[SHAPES[board.tiles] == shape]
        for clause in shape_clauses(shape):
            sides, signs = zip(*clause, strict=True)
            solver.append_formula((variables[:, sides] * signs).tolist())
    return solver, edges


def cadical(board):
    """Return the seconds to build the model, and to solve it."""
    start = time.perf_counter()
    solver, _edges = model(board)
    built = time.perf_counter()
    with solver:
        solver.solve()
        return built - start, time.perf_counter() - built


def cadical_with_cuts(board):
    """Count a net's solutions, cutting off each piece that falls apart."""
    solver, edges = model(board)
    count = 0
    with solver:
        while solver.solve():
            is_open = np.array(solver.get_model())[edges - 1] > 0
            tiles = is_open @ np.array([1, 2, 4, 8])
            labels = pipes.links.networks(board.with_tiles(tiles))
            if not labels.any():
                count += 1
                solver.add_clause((-np.unique(edges[is_open])).tolist())
                continue
            cuts = {}
            for side, near, far in (
                (2, np.s_[:-1], np.s_[1:]),
                (3, np.s_[:, :-1], np.s_[:, 1:]),
            ):
                apart = labels[near] != labels[far]
                between = edges[near][apart][:, side].tolist()
                for pieces in (labels[near][apart], labels[far][apart]):
                    for piece, edge in zip(pieces.tolist(), between, strict=True):
                        cuts.setdefault(piece, []).append(edge)
            solver.append_formula(cuts.values())
    return count


def random_loop(side, seed=1):
    """Return a solvable loop board: each edge is open or not, at even odds."""
    rng = np.random.default_rng(seed)
    tiles = rng.integers(0, 4, (side, side), np.uint8) << 2
    tiles[-1] &= 8
    tiles[:, -1] &= 4
    return pipes.Board(TURNED[tiles | facing(tiles), rng.integers(0, 4, tiles.shape)])


def solving_time(board, status="solved", **options):
    """Return our best time, having checked the verdict."""
    result = pipes.solve(board, **options)
    assert result.status == status
    assert status != "solved" or pipes.is_solved(result.solution)
    return best_time(lambda: pipes.solve(board, **options))


def loop():
    """Solve a large random board, and weigh the memory that it takes."""
    board = random_loop(1024)
    ours, (building, solving) = solving_time(board), cadical(board)
    detail = (
        f"{ours * 1e3:.0f} ms; CaDiCaL {solving:.2f} s, after {building:.1f} s to build"
    )
    report(
        "Solve loop 1024x1024, against CaDiCaL",
        solving / ours,
        "x",
        at_least=25,
        detail=detail,
    )
    script = (
        "import sys; from damier import pipes; pipes.solve(pipes.load(sys.argv[1]))"
    )
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        pipes.save(random_loop(16), small)
        pipes.save(board, large)
        base, peak = (
            process_cost(["-c", script, file]).peak_bytes for file in (small, large)
        )
        whole = command_cost("pipes", "solve", large, "-o", Path(folder, "out.txt"))
    detail = f"peak {peak / 1e6:.0f} MB, of which {base / 1e6:.0f} MB for a 16x16 board"
    per_cell = (peak - base) / board.tiles.size
    report(
        "Memory to read and solve it",
        per_cell,
        "bytes a cell",
        at_most=40,
        detail=detail,
    )
    report("The same as a whole command, file to file", whole.seconds, "s")


def hard():
    """Solve the boards that defeat backtracking, and refute those that defeat SAT."""
    boards = [pipes.load(path) for path in sorted(DATA.glob("pipes/hard/solvable-*"))]
    ours = sum(map(solving_time, boards))
    peer = sum(min(sum(cadical(board)) for _ in range(2)) for board in boards)
    detail = f"{ours:.2f} s; CaDiCaL {peer:.2f} s with model building"
    report(
        f"Solve {len(boards)} hard boards", peer / ours, "x", at_least=2, detail=detail
    )
    for path in sorted(DATA.glob("pipes/hard/unsolvable-*")):
        board = pipes.load(path)
        process = Process(target=cadical, args=[board])
        process.start()
        process.join(PEER_PATIENCE)
        verb = "fails" if process.is_alive() else "succeeds"
        process.kill()
        process.join()
        report(
            f"Refute {path.stem}",
            solving_time(board, "unsolvable") * 1e3,
            "ms",
            at_most=PEER_PATIENCE * 10,
            detail=f"CaDiCaL {verb} within {PEER_PATIENCE} s",
        )


def bar_tiling(side, lengths, wrap, in_order):
    """Return a solvable loop board of bars, laid at each free cell in turn."""
    chance, cells = random.Random(1), list(range(side * side))
    if not in_order:
        chance.shuffle(cells)
    tiles, taken = bytearray(len(cells)), set()
    choices = list(product(lengths, (True, False)))
    for cell in (cell for cell in cells if cell not in taken):
        row, col = divmod(cell, side)
        for length, down in chance.sample(choices, len(choices)):
            bar = [
                (row + step * down) % side * side + (col + step * (not down)) % side
                for step in range(length)
            ]
            if (wrap or (row if down else col) + length <= side) and taken.isdisjoint(
                bar
            ):
                taken.update(bar)
                for each in bar[:-1]:
                    tiles[each] = 4 if down else 8
                break
    solved = np.reshape(tiles, (side, side))
    turns = np.random.default_rng(1).integers(0, 4, solved.shape)
    return pipes.Board(TURNED[solved | facing(solved), turns], wrap=wrap)


def bars():
    """Compare the time a cell of boards that hold only ends and straights."""
    for name, lengths, wrap, in_order in (
        ("2 and 3 cells, laid in order", (2, 3), False, True),
        ("2 and 3 cells, laid at random", (2, 3), False, False),
        ("2 and 3 cells, laid at random, wrapping", (2, 3), True, False),
        ("2 to 4 cells, laid at random", (2, 3, 4), False, False),
        ("2 cells, laid at random", (2,), False, False),
    ):
        usual = solving_time(bar_tiling(300, lengths, wrap, in_order))
        board = bar_tiling(1000, lengths, wrap, in_order)
        start = time.perf_counter()
        result = pipes.solve(board)
        large = time.perf_counter() - start
        assert pipes.is_solved(result.solution, board)
        report(
            f"Solve bars of {name}: time a cell, 1000x1000 over 300x300",
            large / usual * 0.3**2,
            "x",
            at_most=2,
            detail=f"{large:.2f} s and {usual:.2f} s",
        )


def net():
    """Solve one of Tatham's boards, and prove its solution unique."""
    lines = (DATA / "pipes/net_ids.tsv").read_text().splitlines()
    text = next(line.split("\t")[1] for line in lines if line.startswith("100x100#"))
    board = pipes.load(Source("net", text.encode()))
    assert pipes.solve(board, count=2).solutions == cadical_with_cuts(board) == 1
    ours, peer = (
        solving_time(board, count=2),
        best_time(lambda: cadical_with_cuts(board)),
    )
    detail = f"{ours * 1e3:.1f} ms; CaDiCaL with cuts {peer * 1e3:.0f} ms"
    report(
        "Solve net 100x100, prove unique", peer / ours, "x", at_least=20, detail=detail
    )


def making_time(side, count, **options):
    """Return the mean time to make a board, over some seeds."""
    pipes.generate(8, **options)

    def work():
        for seed in range(count):
            pipes.generate(side, seed=seed, **options)

    return best_time(work, repeats=2) / count


def tatham():
    """Make unique nets beside `sgt-net --generate`, whose start-up is taken off."""
    program = shutil.which("sgt-net") or shutil.which("sgt-net", path="/usr/games")
    if not program:
        sys.exit("sgt-net is missing: install Debian's sgt-puzzles")

    def peer(side, count):
        words = [program, "--generate", str(count), f"{side}x{side}#1"]
        start = time.perf_counter()
        try:
            subprocess.run(words, capture_output=True, check=True, timeout=NET_PATIENCE)
        except subprocess.TimeoutExpired:
            return NET_PATIENCE, "over "
        return time.perf_counter() - start, ""

    start_up = min(peer(3, 1)[0] for _ in range(3))
    for side, count, target in ((50, 40, 2), (100, 10, 2), (200, 1, 50)):
        seconds, over = peer(side, count)
        theirs, ours = (seconds - start_up) / count, making_time(side, 10, rules="net")
        detail = f"{ours * 1e3:.1f} ms; sgt-net {over}{theirs * 1e3:,.0f} ms"
        report(
            f"Make net {side}x{side}",
            theirs / ours,
            "x",
            at_least=target,
            detail=detail,
        )


def scale():
    """Compare the time a cell of large and of ordinary boards; time small ones."""
    for rules, grade in product(("loop", "net"), (None, "easy", "hard")):
        options = {"rules": rules, "difficulty": grade}
        tiny, usual, large = (
            making_time(side, count, **options)
            for side, count in ((7, 500), (100, 20), (1000, 2))
        )
        report(
            f"Make {grade or 'any'} {rules}: time a cell, 1000x1000 over 100x100",
            large / usual / 100,
            "x",
            at_most=3,
            detail=f"{large:.2f} s and {usual * 1e3:.1f} ms;"
            f" 7x7 in {tiny * 1e3:.2f} ms",
        )


if __name__ == "__main__":
    main(loop, hard, bars, net, tatham, scale)
