import psutil
import pytest

from damier import pipes
from damier.dataset.draws import Series, make_batch
from damier.dataset.processes import Processes
from damier.dataset.tables import to_table


def test_a_process_makes_the_same_rows_and_may_die(monkeypatch):
    series, draws = Series("pipes", pipes.NewOptions(size=5), 1), range(7, 40)
    expected = to_table(make_batch(series, draws).columns)
    with Processes(series, 1) as processes:
        processes._starters[0].join()
        (child,) = processes._started
        with monkeypatch.context() as patch:
            patch.setattr(pipes, "generate", lambda **_: pytest.fail("made here"))
            assert to_table(processes.make(draws).columns) == expected
        child.kill()
        assert to_table(processes.make(draws).columns) == expected
    assert not psutil.pid_exists(child.pid)
