"""Decorators that compile a function with Numba at its first call.

Numba takes a tenth of a second to start, so a command that calls no kernel
must not import it. Kernels release the GIL, check no bounds and ignore Ctrl-C:
validate first, and return to Python at intervals.
"""

from collections.abc import Callable
from functools import cache, cached_property, partial, update_wrapper
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from damier.core.budget import CLOCK
from damier.core.language import _
from damier.core.source_digest import source_digest
from damier.core.waiting import wait_for

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {
    "nopython": True,
    "nogil": True,
    "error_model": "numpy",  # It spares every division a test for zero.
    "no_cfunc_wrapper": True,
    "_nrt": False,
}


def kernel(function: Function) -> Function:
    """Compile a function that works in arrays that its caller allocated.

    Without reference counts, handing arrays to helpers costs nothing.
    """
    return cast(Function, _Deferred(function))


def inlined(function: Function) -> Function:
    """Compile a small helper into the kernels that call it."""
    return cast(Function, _Deferred(function, forceinline=True))


class _Deferred:
    """Stands in for a Numba dispatcher until one is needed."""

    def __init__(self, function: Callable[..., Any], **options: bool) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, _OPTIONS | options
        # Taken now, since an upgrade may replace the files while we run.
        self._source_digest = source_digest(Path(function.__code__.co_filename))

    @cached_property
    def entry(self) -> Any:
        """The dispatcher that Python calls."""
        with CLOCK.paused():
            from damier.core.kernel_cache import KernelCache

            dispatcher = _numba().jit(**self._options)(self._function)
        dispatcher._cache = KernelCache(self._function, self._source_digest)
        dispatcher._compile_for_args = self._prepare
        return dispatcher

    @cached_property
    def callee(self) -> Any:
        """The type by which kernels call it."""
        from damier.core.kernel_linking import callee_type

        return callee_type(self._function, self._options)

    def __call__(self, *arguments: Any) -> Any:
        return self.entry(*arguments)

    def _prepare(self, *arguments: Any) -> Any:
        """Load or compile for new types. A thread lets progress show and Ctrl-C act."""
        types = tuple(map(_numba().typeof, arguments))
        label = _("Getting ready for first use")
        with CLOCK.paused():
            return wait_for(label, partial(self.entry.compile, types))


@cache
def _numba() -> Any:
    import numba
    from numba.extending import typeof_impl

    # This lets one kernel call another.
    typeof_impl.register(_Deferred, lambda own, _context: own.callee)
    return numba


@inlined
def int64(number: int | np.integer) -> int:
    """Return a signed number: in a kernel, `int` would leave it unsigned."""
    return np.int64(number)  # type: ignore[return-value]
