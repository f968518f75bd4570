from collections import deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from damier import slide
from damier.core.budget import Budget
from damier.slide.solve import optimal
from damier.slide.solve.optimal.ida_star import IdaStar
from damier.slide.solve.optimal.pattern_db import cache as database_cache
from damier.slide.solve.optimal.pattern_db import database
from damier.slide.solve.optimal.pattern_db.cache import DatabaseCache
from damier.slide.solve.optimal.pattern_db.database import load_database
from damier.slide.solve.optimal.pattern_db.partitions import (
    MAX_PATTERNS,
    Partition,
    partitions,
)
from damier.slide.solve.problem import neighbours, problem_of

WEAK = Partition(4, 3, 0, ((1, 2, 3), (4, 5, 6), (7, 8, 9), (10, 11)))
[STRONG] = partitions(4, 3, 0)


def build(partition=STRONG):
    return load_database(partition, Budget())


@pytest.fixture
def cache(monkeypatch, tmp_path):
    """Keep even small tables in an empty cache, and return their paths."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(database, "MAX_UNCACHED_BYTES", 0)
    return [STRONG.path(pattern) for pattern in STRONG.patterns]


def pattern_distances(pattern, rows, cols):
    """Search the pattern's tiles and the blank, where other tiles move for free."""
    found, queue, around = {}, deque([((*pattern, 0), 0)]), neighbours(rows, cols)
    while queue:
        cells, distance = queue.popleft()
        if cells not in found:
            found[cells] = distance
            for cell in around[cells[-1]]:
                after = (*(cells[-1] if at == cell else at for at in cells[:-1]), cell)
                if cell in cells:
                    queue.append((after, distance + 1))
                else:
                    queue.appendleft((after, distance))
    return found


def test_bounds_agree_with_a_plain_search_of_each_pattern():
    weak = build(WEAK)
    oracles = {pattern: pattern_distances(pattern, 4, 3) for pattern in WEAK.patterns}
    for seed in range(200):
        problem, _region = problem_of(slide.generate(4, 3, seed=seed))
        cells = np.argsort(problem.homes)
        total = sum(
            known[tuple(cells[[*tiles, 0]])] for tiles, known in oracles.items()
        )
        assert IdaStar(problem, weak).bound == total


@pytest.mark.parametrize(("side", "home"), [(4, 0), (4, 5), (5, 0), (5, 12)])
def test_partitions_hold_each_tile_once(side, home):
    for partition in partitions(side, side, home):
        assert len(partition.patterns) <= MAX_PATTERNS
        assert sorted([home, *sum(partition.patterns, ())]) == list(range(side * side))


def test_tables_are_built_once(cache, monkeypatch, tmp_path):
    first = build()
    assert sorted((tmp_path / "damier").iterdir()) == sorted(cache)
    monkeypatch.setattr(database, "fill_table", None)
    assert np.array_equal(build().bits, first.bits)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:-8],
        lambda data: bytes(len(data)),
        lambda data: data[:999] + bytes([data[999] ^ 4]) + data[1000:],
    ],
)
def test_a_damaged_table_is_built_again(cache, damage):
    first, sound = build(), cache[0].read_bytes()
    cache[0].write_bytes(damage(sound))
    assert np.array_equal(build().bits, first.bits)
    assert cache[0].read_bytes() == sound


def test_one_table_cannot_pass_for_another(cache):
    first = build(WEAK)
    one, other = (WEAK.path(pattern) for pattern in WEAK.patterns[:2])
    other.write_bytes(one.read_bytes())
    assert np.array_equal(build(WEAK).bits, first.bits)


def test_a_cache_that_cannot_be_written(cache, tmp_path):
    (tmp_path / "damier").write_text("a file in the folder's place")
    unkept = build()
    (tmp_path / "damier").unlink()
    cache[0].mkdir(parents=True)
    assert np.array_equal(build().bits, unkept.bits)


def test_builders_at_the_same_time(cache):
    with ThreadPoolExecutor(4) as pool:
        built = [*pool.map(build, [STRONG] * 8)]
    assert all(np.array_equal(each.bits, built[0].bits) for each in built)
    assert sorted(cache[0].parent.iterdir()) == sorted(cache)


def test_larger_tables_come_when_earned_and_change_no_answer(cache, monkeypatch):
    boards = [slide.generate(3, 4, seed=seed) for seed in range(30)]
    expected = [*map(slide.solve, boards)]
    monkeypatch.setattr(optimal, "DATABASES", DatabaseCache())
    monkeypatch.setattr(optimal, "partitions", lambda *_shape: [WEAK, STRONG])
    monkeypatch.setattr(optimal, "NODES_AT_ONCE", 50)
    for path in cache:
        path.unlink(missing_ok=True)
    assert [*map(slide.solve, boards)] == expected
    assert not STRONG.cached
    monkeypatch.setattr(optimal, "DATABASES", DatabaseCache())
    monkeypatch.setattr(database_cache, "_NODES_WORTH_BUILDING", 1000)
    assert [*map(slide.solve, boards)] == expected
    assert STRONG.cached


def test_smaller_tables_serve_where_larger_do_not_fit(monkeypatch):
    boards, tried = [slide.generate(3, 4, seed=seed) for seed in range(30)], []
    expected = [*map(slide.solve, boards)]

    def make_small_tables(partition, budget):
        tried.append(partition)
        if partition == STRONG:
            raise MemoryError
        return load_database(partition, budget)

    monkeypatch.setattr(optimal, "DATABASES", DatabaseCache())
    monkeypatch.setattr(optimal, "partitions", lambda *_shape: [WEAK, STRONG])
    monkeypatch.setattr(database_cache, "load_database", make_small_tables)
    monkeypatch.setattr(database_cache, "_NODES_WORTH_BUILDING", 1000)
    assert [*slide.solve_all(boards, jobs=3)] == expected
    assert tried == [WEAK, STRONG]
