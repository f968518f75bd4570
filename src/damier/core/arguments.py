"""Checking what a program passes to the library."""

import operator
import reprlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier.core.errors import InputError, unexpected
from damier.core.language import _


def check_type(value: object, expected: type) -> None:
    """Refuse, say, a list or another puzzle's board where a `Board` is needed."""
    if not isinstance(value, expected):
        names = {"expected": _name(expected), "found": _name(type(value))}
        raise InputError(_("expected {expected}, not {found}", **names))


def whole_number(value: Any) -> int:
    """Return an `int`, which cannot overflow as NumPy's do. A fraction is refused."""
    try:
        return operator.index(value)
    except TypeError:
        raise unexpected(_("a whole number"), reprlib.repr(value)) from None


def whole_pair(value: Any) -> tuple[int, int]:
    """Return a position or a size as two of `whole_number`."""
    try:
        first, second = value
    except (TypeError, ValueError):
        raise unexpected(_("two whole numbers"), reprlib.repr(value)) from None
    return whole_number(first), whole_number(second)


def as_array(values: ArrayLike) -> NDArray[Any]:
    """Return an array; ragged rows give an empty one, which fits no puzzle."""
    try:
        return np.asarray(values)
    except ValueError:
        return np.empty(0)


def foreign_result() -> InputError:
    """Return the error for a result that does not go with its puzzle."""
    return InputError(_("this result is for another puzzle"))


def _name(cls: type) -> str:
    """Return a class's name as a program writes it: `list`, or `pipes.Board`."""
    package, *inner = cls.__module__.split(".")
    return f"{inner[0]}.{cls.__name__}" if package == "damier" else cls.__name__
