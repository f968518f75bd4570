from concurrent.futures import CancelledError

import pytest

from damier.core.budget import Budget, ExhaustedError, _Clock
from damier.core.jit import kernel
from damier.core.language import verbatim
from damier.core.progress import listening, task


@pytest.fixture
def clock(monkeypatch):
    now, fresh = [100.0], _Clock()
    monkeypatch.setattr("damier.core.budget.time.monotonic", lambda: now[0])
    for module in "budget", "jit":
        monkeypatch.setattr(f"damier.core.{module}.CLOCK", fresh)
    return now


def test_work_runs_out_at_its_bound_whatever_the_time(clock):
    budget = Budget(max_work=10)
    clock[0] += 1e9
    budget.spend(3)
    budget.spend(1, work=6)
    assert (budget.nodes, budget.work, budget.left) == (4, 9, 1)
    with pytest.raises(ExhaustedError):
        budget.spend(1)


def test_time_left_is_told_as_work_at_the_measured_rate(clock):
    budget = Budget(seconds=3)
    budget.spend()
    clock[0] += 1
    budget.spend(50)
    assert budget.left == 100
    clock[0] += 2
    with pytest.raises(ExhaustedError):
        budget.spend()


def test_forks_keep_the_deadline_and_end_with_their_block(clock):
    budget = Budget(seconds=3)
    budget.spend(1)
    clock[0] += 1
    with budget.forked(2) as (first, second):
        first.spend(10)
        second.spend(20)
        assert (first.left, second.left) == (20, 40)
    assert (budget.nodes, budget.left) == (31, 60)
    with pytest.raises(ExhaustedError):
        first.spend()


def test_compiling_a_kernel_is_not_counted_against_a_time_limit(clock, monkeypatch):
    def slowly(_label, job):
        clock[0] += 60
        return job()

    @kernel
    def twice(number):
        return 2 * number

    monkeypatch.setattr("damier.core.jit.wait_for", slowly)
    budget = Budget(seconds=1)
    assert (twice(2), twice(0.25), clock[0]) == (4, 0.5, 220)
    budget.spend()
    clock[0] += 1
    with pytest.raises(ExhaustedError):
        budget.spend()


def test_pauses_that_overlap_are_left_out_once(clock):
    shared = _Clock()
    with shared.paused():
        with shared.paused():
            clock[0] += 5
        clock[0] += 1
    assert shared.now() == 100


def test_a_cap_is_lifted_afterwards():
    budget = Budget(max_work=100)
    with pytest.raises(ExhaustedError), budget.capped(20):
        budget.spend(20)
    assert budget.left == 80


def test_a_listener_cancels_by_raising():
    def cancel(work):
        if budget.nodes and not work.finished:
            raise CancelledError

    budget = Budget()
    with listening(cancel), task(verbatim("Searching")) as budget.task:
        budget.spend()
        with pytest.raises(CancelledError):
            budget.spend(1)
