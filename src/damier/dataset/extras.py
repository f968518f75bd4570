"""Saying what to install, where an optional library is missing."""

from importlib import import_module

from damier.core.errors import DamierError
from damier.core.language import _

_MODULES = {"dataset": ("pyarrow", "filelock"), "cluster": ("distributed",)}


def require(extra: str) -> None:
    """Raise `DamierError` unless the libraries of an extra can be imported."""
    for module in _MODULES[extra]:
        try:
            import_module(module)
        except ImportError as error:
            cause = _(
                "this needs the extra damier[{extra}]: pip install {packages}",
                extra=extra,
                packages=" ".join(_MODULES[extra]),
            )
            raise DamierError(cause) from error
