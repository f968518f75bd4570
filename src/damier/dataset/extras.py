"""What is added to any kind's rows: unsolvable puzzles, prompts, pictures and an id."""

import binascii
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from damier.core.digests import short_digests
from damier.core.errors import OptionError
from damier.core.language import _
from damier.core.progress import task
from damier.dataset import tables
from damier.dataset.default_columns import columns_of
from damier.dataset.draws import text_column
from damier.dataset.options import ContentOptions
from damier.puzzle.columns import Batch, Column, Columns, Pictures, Row, Twin
from damier.puzzle.kind import AnyKind
from damier.puzzle.pictures import as_drawn
from damier.puzzle.prompts import UNSOLVABLE, Bulk, Prompting


class Extras(NamedTuple):
    """The parts of a kind that were asked for. Workers are sent this."""

    kind: str
    asked: ContentOptions
    options: dict[str, Any]
    """The kind's own, as in the manifest."""
    columns: Columns
    fingerprint: Callable[[Any], bytes]
    twin: Twin | None
    prompting: Prompting | None
    pictures: Pictures | None

    @classmethod
    def of(cls, kind: AnyKind, asked: ContentOptions, options: dict[str, Any]) -> Self:
        """Take the parts, and refuse what a kind lacks."""
        assert kind.grading
        twin = kind.unsolvable_twin if asked.unsolvable else None
        prompting = kind.prompting if asked.prompts else None
        for name, part in (("unsolvable", twin), ("prompts", prompting)):
            if vars(asked)[name] and not part:
                raise OptionError(name, _("this kind of puzzle does not offer this"))
        pictures = kind.pictures or as_drawn(kind.draw, kind.solve)
        parts = twin, prompting, pictures if asked.images else None
        fingerprint = kind.grading.fingerprint
        return cls(kind.name, asked, options, columns_of(kind), fingerprint, *parts)

    @property
    def hold_gil(self) -> bool:
        """Whether there is Python to run for each row."""
        return bool(self.twin or self.pictures or (self.prompting and not self._bulk))

    @property
    def _bulk(self) -> Bulk | None:
        return self.prompting.bulk_for(self.options) if self.prompting else None

    def with_twins(self, batch: Batch, wanted: Sequence[bool]) -> Batch:
        """Put an unsolvable twin in the place of some rows.

        A puzzle with no twin is dropped, wanted or not: or else it would be a sign.
        """
        assert self.twin
        rows = []
        for (row, puzzle), replaced in zip(self._puzzles(batch), wanted, strict=True):
            if found := self.twin(puzzle, Random(f"twin {row['seed']}")):
                twin, changes = found
                if replaced:
                    digest = changes.get("fingerprint") or self._digest(twin)
                    row = {**row, **changes, "fingerprint": digest >> 1}
                rows.append({**row, "solvable": not replaced})
        like = {**batch, "solvable": np.empty(0, np.bool_)} if rows else {}
        return {name: _gathered([r[name] for r in rows], like[name]) for name in like}

    def table(self, batch: Batch) -> pa.Table:
        """Return some rows of one size, with all their columns."""
        more: Batch = {"id": ids(self.kind, np.asarray(batch["fingerprint"]))}
        if self.prompting:
            prompts, answers = self._prompts(batch, self.asked.lang)
            if "solvable" in batch:
                answers = np.where(batch["solvable"], answers, UNSOLVABLE.encode())
            more |= {"prompt": prompts, "answer": answers}
        table = tables.to_table(batch | more)
        if self.pictures and (pixels := self.asked.images):
            images, solutions = [], []
            for row, puzzle in self._puzzles(batch):
                image, solution = self.pictures(puzzle, row, pixels)
                images.append(image)
                solutions.append(solution if row.get("solvable", True) else b"")
            for name, files in (("image", images), ("solution_image", solutions)):
                table = table.append_column(name, tables.to_images(files))
        return table

    def _digest(self, puzzle: Any) -> int:
        return int(short_digests([self.fingerprint(puzzle)])[0])

    def _prompts(self, batch: Batch, lang: str) -> tuple[NDArray[Any], NDArray[Any]]:
        assert self.prompting
        if self._bulk and (texts := self._bulk(batch, lang)):
            return texts
        prompts, answers = [], []
        for row, puzzle in self._puzzles(batch):
            prompts.append(self.prompting.prompt(puzzle, lang))
            answers.append(self.prompting.answer(puzzle, row))
        return text_column(prompts), text_column(answers)

    def _puzzles(self, batch: Batch) -> Iterator[tuple[Row, Any]]:
        with task(_("Making puzzles")) as work:
            for values in work.track(zip(*map(_values, batch.values()), strict=True)):
                row = dict(zip(batch, values, strict=True))
                yield row, self.columns.from_row(row, self.options)


def ids(kind: str, fingerprints: NDArray[np.int64]) -> NDArray[np.bytes_]:
    """Name rows by kind and fingerprint, in a way that no reader takes for a number."""
    digits = binascii.hexlify(fingerprints.astype(">i8").tobytes())
    return np.strings.add(f"{kind}-".encode(), np.frombuffer(digits, "S16"))


def _values(column: Column) -> Iterable[Any]:
    """Return each row's value in a column."""
    if isinstance(column, tuple):
        return np.split(column[0], column[1].cumsum()[:-1])
    if column.dtype.kind == "S":
        return map(bytes.decode, column)
    return column if column.ndim > 1 else column.tolist()


def _gathered(values: list[Any], like: Column) -> Column:
    """Return values as a column of the same type as another."""
    if isinstance(like, tuple):
        joined = np.concatenate(values, dtype=like[0].dtype, casting="unsafe")
        return joined, np.array([*map(len, values)], np.int32)
    if like.dtype.kind == "S":
        return text_column(values)
    return np.array([np.reshape(each, like.shape[1:]) for each in values], like.dtype)
