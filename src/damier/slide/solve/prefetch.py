"""`prefetch(array, index)`, for kernels: start bringing an item into the cache."""

from functools import cached_property
from typing import Any

PREFETCH_DISTANCE = 12
"""The turns of a loop between asking for an item and reading it."""


class _Prefetch:
    """LLVM's intrinsic, which imports Numba only once a kernel is compiled."""

    def __call__(self, array: Any, index: Any) -> None:
        """Do nothing, outside a kernel. The index counts items from the first."""

    @cached_property
    def _numba_type_(self) -> Any:
        import numba
        from llvmlite import ir
        from numba.core import cgutils
        from numba.extending import intrinsic

        def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            array = context.make_array(signature.args[0])(context, builder, values[0])
            item = builder.gep(array.data, [values[1]])
            address = builder.bitcast(item, cgutils.voidptr_t)
            # For reading, into every level of the cache, as data.
            arguments = [address, *map(cgutils.int32_t, (0, 3, 1))]
            shape = ir.FunctionType(ir.VoidType(), [each.type for each in arguments])
            declare = builder.module.declare_intrinsic
            builder.call(declare("llvm.prefetch", [address.type], shape), arguments)
            return context.get_dummy_value()

        hint = intrinsic(
            lambda _context, array, index: (numba.void(array, numba.intp), emit)
        )
        compiled = numba.njit(forceinline=True, no_cpython_wrapper=True, _nrt=False)
        # Its type holds only a weak reference.
        self._callee = compiled(lambda array, index: hint(array, index))
        return numba.typeof(self._callee)


prefetch = _Prefetch()
