"""Datasets: many solved puzzles as Parquet, with none in two splits."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

from damier.core.errors import DamierError
from damier.core.language import _
from damier.core.source import PathLike, read_source
from damier.dataset.options import DatasetOptions
from damier.kinds import graded_kind

if TYPE_CHECKING:
    from damier.dataset.reader import Dataset
    from damier.dataset.scoring import Score

__all__ = ["DatasetOptions", "load", "make", "score"]


def make(kind: str, folder: PathLike, **options: Any) -> "Dataset":
    """Write a dataset of a kind of puzzle, or finish an interrupted one.

    The options are those of `DatasetOptions`, and of the kind's `generate`, where
    `size`, `level` and `difficulty` may be ranges such as `"5..9"`.
    """
    _require("dataset", "pyarrow", "filelock", "loky", "psutil")
    if options.get("scheduler") is not None:
        _require("cluster", "distributed")
    from damier.dataset.build import build

    build(graded_kind(kind), Path(folder), options)
    return load(folder)


def load(folder: PathLike) -> "Dataset":
    """Open a finished dataset."""
    _require("dataset", "pyarrow")
    from damier.dataset.reader import Dataset

    return Dataset(folder)


def score(folder: PathLike, replies: PathLike) -> "Score":
    """Mark a file of JSON lines, each with a row's `id` and a model's `reply`."""
    dataset = load(folder)
    from damier.dataset import scoring

    return scoring.score(dataset, read_source(replies))


def _require(extra: str, *packages: str) -> None:
    """Say what to install, if some packages of an extra are missing."""
    if missing := [name for name in packages if not find_spec(name)]:
        cause = _(
            "this needs the extra damier[{extra}]: pip install {packages}",
            extra=extra,
            packages=" ".join(missing),
        )
        raise DamierError(cause)
