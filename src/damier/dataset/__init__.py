"""Datasets: many solved puzzles as Parquet, with none in two splits."""

from typing import TYPE_CHECKING, Any

from damier.core.source import PathLike
from damier.dataset.extras import require
from damier.dataset.options import DatasetOptions

if TYPE_CHECKING:
    from damier.dataset.reader import Dataset

__all__ = ["DatasetOptions", "load", "make"]


def make(kind: str, folder: PathLike, **options: Any) -> "Dataset":
    """Write a dataset of `maze`, `slide` or `pipes`, or finish an interrupted one.

    The options are those of `DatasetOptions`, and of the kind's `generate`.
    """
    require("dataset")
    from damier.dataset.build import build

    build(kind, folder, options)
    return load(folder)


def load(folder: PathLike) -> "Dataset":
    """Open a finished dataset."""
    require("dataset")
    from damier.dataset.reader import Dataset

    return Dataset(folder)
