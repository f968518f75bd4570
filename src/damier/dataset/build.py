"""Making a dataset: draws are sifted in order, and cut into shards."""

import logging
import time
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from damier.core.language import _
from damier.core.progress import Task, task
from damier.core.seeds import choose_seed
from damier.core.source import PathLike
from damier.core.values import unexpected
from damier.core.waiting import result_of
from damier.dataset import tables
from damier.dataset.draws import Series, make_batch
from damier.dataset.manifest import Manifest, Shard, record
from damier.dataset.options import DatasetOptions
from damier.dataset.rooms import CountingRoom, room_of
from damier.dataset.sieve import Cursor, Sieve, TooFewError
from damier.dataset.store import Store, check_same, manifest_in
from damier.dataset.workers import MAX_WRITERS, Workers, hired
from damier.kinds import GRADED_KINDS

SHARD_BYTES = 24 << 20
"""The memory that rows may fill before they are written, going by the first row."""
SAVE_SECONDS = 3

_MAX_SHARD_ROWS = 1 << 16
_log = logging.getLogger(__name__)


def build(kind: str, where: PathLike, values: Mapping[str, Any]) -> None:
    """Write a dataset, or what is missing of it."""
    folder = Path(where)
    options, new = _options(kind, values)
    held = manifest_in(folder)
    seed = choose_seed(held.seed if held and new.seed is None else new.seed)
    series = Series(kind, replace(new, seed=None), seed)
    asked = Manifest(
        series.release,
        kind,
        record(new),
        seed,
        options.count,
        options.split,
        (),
        Cursor(),
    )
    if held:
        check_same(folder, held, asked)
        if held.cursor is None:
            for shard in held.shards:
                shard.read(folder)
            return
    sample, sieve = _sample(series, options.count), Sieve(options.count)
    with hired(series, options) as workers, Store.opened(folder, asked) as store:
        if store.manifest.cursor is not None:
            with task(_("Making the dataset"), options.count) as work:
                _Run(store, workers, sieve, sample, work).fill()
            store.finish(sample.schema, series.options)


def _options(kind: str, values: Mapping[str, Any]) -> tuple[DatasetOptions, Any]:
    """Return the dataset's own options, and the kind's."""
    if kind not in GRADED_KINDS:
        raise unexpected(_("one of {names}", names=", ".join(GRADED_KINDS)), kind)
    own = DatasetOptions.declared().keys() & values.keys()
    return (
        DatasetOptions.build({name: values[name] for name in own}),
        GRADED_KINDS[kind].package.NewOptions.build(
            {name: values[name] for name in values if name not in own}
        ),
    )


def _sample(series: Series, count: int) -> pa.Table:
    """Return the first row, so that what cannot be made fails before any writing."""
    room = room_of(series.kind)
    if isinstance(room, CountingRoom):
        most = room.most_puzzles(series.options)
        if count > most:
            cause = _("this size has only {most} puzzles", most=most)
            raise TooFewError("count", cause)
    columns = make_batch(series, range(1)).columns
    assert columns  # The first draw is never skipped.
    return tables.to_table(columns)


class _Run:
    """The rows on their way from the workers to the store."""

    def __init__(
        self, store: Store, workers: Workers, sieve: Sieve, sample: pa.Table, work: Task
    ) -> None:
        self.store, self.workers, self.sieve, self.work = store, workers, sieve, work
        self.schema = sample.schema
        fitting = max(1, SHARD_BYTES // max(1, sample.nbytes))
        self.shard_rows = min(1 << fitting.bit_length() - 1, _MAX_SHARD_ROWS)
        self.cursor = store.manifest.cursor or Cursor()
        self.number = store.manifest.next_number
        self.pending: list[pa.Table] = []
        self.pending_rows = 0
        self.writes: deque[tuple[Future[list[Shard]], Cursor]] = deque()
        self.saved = time.monotonic()

    def fill(self) -> None:
        """Write the missing shards or, if there are too few puzzles, remove all."""
        self._recall()
        # However many workers there are, their batches hold a few shards' worth.
        largest = max(1, self.shard_rows // max(8, self.workers.jobs))
        for columns, drawn in self.workers.batches(
            self.cursor.drawn, largest, self.sieve, self.work
        ):
            if columns:
                self._sift(tables.to_table(columns))
            try:
                self.cursor = self.cursor.moved(drawn, self.sieve)
            except TooFewError:
                self._commit(leave=0)
                self.store.discard()
                raise
            self._commit(leave=min(self.workers.jobs, MAX_WRITERS))
            if time.monotonic() > self.saved + SAVE_SECONDS and self.pending:
                self._commit(leave=0)
                self.store.save_pending(pa.concat_tables(self.pending), self.cursor)
                self.saved = time.monotonic()
        if self.pending_rows:
            self._cut()
        self._commit(leave=0)

    def _recall(self) -> None:
        """Take up what an interrupted run left."""
        for shard in self.store.manifest.shards:
            table = tables.decode(shard.read(self.store.folder), ["fingerprint"])
            self.sieve.admit(tables.fingerprints(table))
            self.work.advance(shard.rows)
        if pending := self.store.pending():
            table, cursor = pending
            self._sift(table.cast(self.schema))
            self.cursor = max(self.cursor, cursor)
        _log.info("starting at draw %d, row %d", self.cursor.drawn, self.sieve.found)

    def _sift(self, table: pa.Table) -> None:
        fresh = tables.select(table, self.sieve.admit(tables.fingerprints(table)))
        if len(fresh):
            self.pending.append(fresh)
            self.pending_rows += len(fresh)
        while self.pending_rows >= self.shard_rows:
            self._cut()
        self.work.advance(len(fresh))

    def _cut(self) -> None:
        """Start writing the next shards.

        The cursor is still before the batch that ends them. A run that resumes
        there makes that batch again, and its sieve drops the rows that it holds.
        """
        table = pa.concat_tables(self.pending)
        rows, rest = table[: self.shard_rows], table[self.shard_rows :]
        job = self.workers.writers.submit(self.store.write_shards, self.number, rows)
        self.writes.append((job, self.cursor))
        self.pending, self.pending_rows = [rest], len(rest)
        self.number, self.saved = self.number + 1, time.monotonic()

    def _commit(self, leave: int) -> None:
        """List the shards that are written, waiting while too many are not."""
        while len(self.writes) > leave or (self.writes and self.writes[0][0].done()):
            job, cursor = self.writes.popleft()
            self.store.commit(result_of(job, self.work), cursor)
