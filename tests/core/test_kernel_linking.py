"""A kernel's callees are compiled once each, and only into that kernel."""

import numpy as np
import pytest
from numba.core import compiler, event
from numba.core.errors import TypingError

from damier.core.jit import inlined, kernel


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))


def test_a_callee_is_lowered_once_for_each_type_and_gets_no_dispatcher(monkeypatch):
    @inlined
    def twice(number):
        return 2 * number

    @kernel
    def total(numbers):
        return twice(1) + twice(2) + twice(len(numbers)) + twice(numbers[0])

    lowered, compile_extra = [], compiler.compile_extra

    def recording(typing, target, function, *others, **keywords):
        lowered.append(function.__name__)
        return compile_extra(typing, target, function, *others, **keywords)

    monkeypatch.setattr(compiler, "compile_extra", recording)
    with event.install_recorder("numba:compile") as dispatched:
        assert total(np.array([0.25, 0.0, 0.0])) == 12.5
    assert lowered.count("twice") == 2
    names = {each.data["dispatcher"].__name__ for _time, each in dispatched.buffer}
    assert "total" in names
    assert "twice" not in names


def test_a_step_that_is_none_is_not_compiled():
    @kernel
    def broken(number):
        return number.no_such_attribute

    @kernel
    def step(number):
        return 0 if number is None else broken(number)

    @kernel
    def steps(numbers):
        return step(numbers[1])

    assert steps((1, None)) == 0
    with pytest.raises(TypingError, match="no_such_attribute"):
        steps((1, 2))
