"""Link-time optimisation of the functions that a kernel calls.

Numba optimises a function and makes machine code of it, then does both again inside
each caller, at every depth. Here a callee stops at LLVM's intermediate code, and only
the kernel that Python calls goes further, with all its callees linked in.
"""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from numba.core import compiler, types
from numba.core.codegen import JITCodeLibrary
from numba.core.registry import cpu_target
from numba.core.types.misc import unliteral
from numba.core.typing.templates import AbstractTemplate


class _CalleeLibrary(JITCodeLibrary):  # type: ignore[misc]
    """A function's intermediate code, which never runs by itself."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


def callee_type(function: Callable[..., Any], options: Mapping[str, object]) -> Any:
    """Return the Numba type by which kernels call a function, given `njit` options."""
    typing, target = cpu_target.typing_context, cpu_target.target_context
    flags = cpu_target.options.parse_as_flags(compiler.Flags(), options)
    flags.no_compile = flags.no_cpython_wrapper = True

    @cache
    def signature_for(arguments: tuple[Any, ...]) -> Any:
        library = _CalleeLibrary(target.codegen(), function.__qualname__)
        lowered = compiler.compile_extra(
            typing, target, function, arguments, None, flags, {}, library
        )
        target.insert_user_function(function, lowered.fndesc, [library])
        return lowered.signature

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = function

        def generic(self, arguments: tuple[Any, ...], _keywords: Any) -> Any:
            # A constant argument would otherwise get a copy of the function.
            return signature_for(tuple(map(unliteral, arguments)))

    return types.Function(Template)
