"""Reading a dataset back, as puzzles or as NumPy arrays."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from damier.core.errors import InputError, located, unexpected
from damier.core.language import _
from damier.core.notices import collecting_notices
from damier.core.source import PathLike
from damier.core.values import Integer
from damier.dataset import tables
from damier.dataset.default_columns import columns_of
from damier.dataset.extras import ids
from damier.dataset.manifest import Manifest
from damier.dataset.options import MAX_ROWS
from damier.kinds import graded_kind
from damier.puzzle.verdict import Verdict

_ROWS_AT_ONCE, _IDS_AT_ONCE = 256, 16_384


class Dataset:
    """A finished dataset. Shards are read one at a time, and checked."""

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder)
        self.manifest = Manifest.read(self.folder)
        if self.manifest.cursor is not None:
            cause = _("this dataset is unfinished: run its command again")
            raise InputError(cause, str(folder))
        with located(str(folder)):
            self.kind = graded_kind(self.manifest.kind)
        self._columns = columns_of(self.kind)

    def __len__(self) -> int:
        return self.manifest.count

    def __repr__(self) -> str:
        return f"<Dataset {self.manifest.kind} {self.counts}>"

    @property
    def counts(self) -> dict[str, int]:
        """The number of rows in each split."""
        return self.manifest.counts

    def rows(self, split: str) -> Iterator[dict[str, Any]]:
        """Yield a split's rows, as plain Python values."""
        for table in self._tables(split, _ROWS_AT_ONCE):
            yield from table.to_pylist()

    def ids(self, split: str) -> Iterator[str]:
        """Yield the `id` of a split's rows, even where they lack that column."""
        for table in self._tables(split, _IDS_AT_ONCE, ["fingerprint"]):
            yield from map(
                bytes.decode, ids(self.kind.name, tables.fingerprints(table))
            )

    def puzzles(self, split: str) -> Iterator[Any]:
        """Yield a split's puzzles."""
        return map(self.puzzle, self.rows(split))

    def batches(
        self, split: str, size: int = 1024
    ) -> Iterator[dict[str, NDArray[Any]]]:
        """Yield a split as `arrays` of `size` rows; the last may have fewer."""
        return map(self.arrays, self._tables(split, Integer(1, MAX_ROWS).convert(size)))

    def puzzle(self, row: Mapping[str, Any]) -> Any:
        """Return the puzzle in a row, whichever library read it."""
        try:
            return self._columns.from_row(row, self.manifest.options)
        except (LookupError, TypeError, ValueError) as error:
            cause = _(
                "this row does not fit the dataset ({reason})", reason=repr(error)
            )
            raise InputError(cause, str(self.folder)) from error

    def check(self, row: Mapping[str, Any], reply: object) -> Verdict:
        """Return the verdict on an answer to a row's puzzle, or on a model's reply."""
        with collecting_notices():  # The dataset has settled what they would say.
            return self.kind.check(self.puzzle(row), reply)

    def arrays(self, table: pa.Table | pa.RecordBatch) -> dict[str, NDArray[Any]]:
        """Return Arrow rows as NumPy arrays.

        What has a value for each cell is `[puzzle, row, column]`, and pictures are
        `[puzzle, y, x, channel]`. Lists and grids that vary are padded with -1.
        """
        table = pa.table(table)
        arrays = {
            name: tables.to_numpy(table[name].combine_chunks())
            for name in table.column_names
        }
        if len(table) and {"rows", "cols"} <= arrays.keys():
            for name in arrays.keys() & self._columns.grids:
                arrays[name] = _as_grids(arrays[name], arrays["rows"], arrays["cols"])
        return arrays

    def _tables(
        self, split: str, size: int, columns: list[str] | None = None
    ) -> Iterator[pa.Table]:
        if split not in self.counts:
            raise unexpected(_("one of {names}", names=", ".join(self.counts)), split)
        rest: list[pa.Table] = []
        for shard in self.manifest.shards:
            if shard.split == split:
                table = pa.concat_tables(
                    [*rest, tables.decode(shard.read(self.folder), columns)]
                )
                whole = len(table) - len(table) % size
                yield from (table.slice(at, size) for at in range(0, whole, size))
                rest = [table.slice(whole)] if whole < len(table) else []
        yield from rest


def _as_grids(
    lists: NDArray[Any], rows: NDArray[Any], cols: NDArray[Any]
) -> NDArray[Any]:
    """Cut padded lists into rows. Each grid lies at the top left of the largest."""
    shape = len(lists), rows.max(), cols.max()
    if (rows.min(), cols.min()) == shape[1:]:
        return lists.reshape(shape)
    row, col = np.indices(shape[1:])
    inside = (row < rows[:, None, None]) & (col < cols[:, None, None])
    grids = np.full(shape, tables.PADDING, np.result_type(lists, np.int8))
    grids[inside] = lists[np.arange(lists.shape[1]) < (rows * cols)[:, None]]
    return grids
