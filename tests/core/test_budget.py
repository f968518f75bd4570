from concurrent.futures import CancelledError

import pytest

from damier.core.budget import Budget, ExhaustedError
from damier.core.language import verbatim
from damier.core.progress import listening, task


@pytest.fixture
def clock(monkeypatch):
    now = [100.0]
    monkeypatch.setattr("damier.core.budget.time.monotonic", lambda: now[0])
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
