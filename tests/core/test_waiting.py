from threading import Event

import pytest

from damier.core.language import verbatim
from damier.core.progress import listening
from damier.core.waiting import QUICK_CELLS, run_pass, wait_for

LABEL = verbatim("work")


@pytest.mark.parametrize("cells", [1, QUICK_CELLS + 1])
def test_a_pass_returns_its_result_or_raises_its_error(cells):
    assert run_pass(LABEL, cells, divmod, 7, 2) == (3, 1)
    with pytest.raises(ZeroDivisionError):
        run_pass(LABEL, cells, divmod, 7, 0)


def test_cancelling_does_not_wait_for_the_job():
    release = Event()

    def cancel(task):
        if task.done == 3 and not task.finished:
            raise KeyboardInterrupt

    with listening(cancel), pytest.raises(KeyboardInterrupt):
        wait_for(LABEL, release.wait, total=10, done=lambda: 3)
    release.set()
