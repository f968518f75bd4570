"""Making a dataset: draws are deduplicated in order, and cut into shards."""

import logging
import time
from collections import deque
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from pathlib import Path
from typing import Any

import pyarrow as pa

from damier import __version__
from damier.core.errors import OptionError, needs_option
from damier.core.language import _, plural
from damier.core.progress import Task, task
from damier.core.seeds import choose_seed
from damier.core.waiting import result_of
from damier.dataset import tables
from damier.dataset.deduplicator import Cursor, Deduplicator, TooFewError
from damier.dataset.extras import Extras
from damier.dataset.manifest import Manifest, Shard, record
from damier.dataset.mixture import Mixture, mix
from damier.dataset.options import ContentOptions, DatasetOptions
from damier.dataset.ranges import with_ranges
from damier.dataset.store import Store, check_same, manifest_in
from damier.dataset.workers import MAX_WRITERS, Workers, worker_pool
from damier.puzzle.kind import AnyKind

SHARD_BYTES = 24 << 20
"""The memory that rows may fill before they are written, going by the first rows."""
SAVE_SECONDS = 3

_MAX_SHARD_ROWS = 1 << 16
_log = logging.getLogger(__name__)


def build(kind: AnyKind, folder: Path, values: Mapping[str, Any]) -> None:
    """Write a dataset of a graded kind, or what is missing of it."""
    assert kind.grading
    own = DatasetOptions.declared().keys() & values.keys()
    options = DatasetOptions.build({name: values[name] for name in own})
    content = ContentOptions(*(vars(options)[k] for k in ContentOptions.declared()))
    if content.lang != "en" and not content.prompts:
        raise needs_option("lang", "prompts")
    ranged = with_ranges(kind.new_options)
    new: Any = ranged.build({k: v for k, v in values.items() if k not in own})
    for name in new.changed().keys() & kind.human_options:
        raise OptionError(name, _("a dataset holds no theme, message or quiz"))
    held = manifest_in(folder)
    seed = choose_seed(held.seed if held and new.seed is None else new.seed)
    new, count = replace(new, seed=None), options.count
    asked = Manifest(
        __version__, kind.name, record(new), seed, count, options.split, content=content
    )
    if held:
        check_same(folder, held, asked)
        if held.cursor is None:
            for shard in held.shards:
                shard.read(folder)
            return
    mixture, sample = mix(kind, new, Extras.of(kind, content, asked.options), seed)
    _check_count(mixture, count)
    seen = Deduplicator(count)
    with worker_pool(mixture, options) as workers, Store.opened(folder, asked) as store:
        if store.manifest.cursor is not None:
            with task(_("Making the dataset"), count) as work:
                _Run(store, workers, seen, sample, work).fill()
            store.finish(sample.schema, new)


def _check_count(mixture: Mixture, count: int) -> None:
    """Refuse more rows than there are solvable puzzles, where that number is known."""
    most = sum(each.columns.max_count(each.options) or count for each in mixture.series)
    if count > most and not mixture.extras.twin:
        cause = plural(
            "these options give only {count} puzzle",
            "these options give only {count} puzzles",
            most,
        )
        raise TooFewError("count", cause)


class _Run:
    """The rows on their way from the workers to the store."""

    def __init__(
        self,
        store: Store,
        workers: Workers,
        seen: Deduplicator,
        sample: pa.Table,
        work: Task,
    ) -> None:
        self.store, self.workers, self.seen, self.work = store, workers, seen, work
        fitting = max(1, SHARD_BYTES * len(sample) // max(1, sample.nbytes))
        self.shard_rows = min(1 << fitting.bit_length() - 1, _MAX_SHARD_ROWS)
        self.cursor = store.manifest.cursor or Cursor()
        self.number = store.manifest.next_number
        self.pending = sample[:0]
        self.writes: deque[tuple[Future[list[Shard]], Cursor]] = deque()
        self.saved = time.monotonic()

    def fill(self) -> None:
        """Write the missing shards or, if there are too few puzzles, remove all."""
        self._resume()
        # However many workers there are, their batches hold a few shards' worth.
        largest = max(1, self.shard_rows // max(8, self.workers.jobs))
        for batch, drawn in self.workers.batches(
            self.cursor.drawn, largest, self.seen, self.work
        ):
            if batch is not None:
                self._add_new(batch)
            try:
                self.cursor = self.cursor.moved(drawn, self.seen)
            except TooFewError:
                self._commit(leave=0)
                self.store.discard()
                raise
            self._commit(leave=min(self.workers.jobs, MAX_WRITERS))
            if time.monotonic() > self.saved + SAVE_SECONDS:
                self._commit(leave=0)
                self.pending = self.pending.combine_chunks()
                self.store.save_pending(self.pending, self.cursor)
                self.saved = time.monotonic()
        if len(self.pending):
            self._start_shards()
        self._commit(leave=0)

    def _resume(self) -> None:
        """Take up what an interrupted run left."""
        for shard in self.store.manifest.shards:
            table = tables.decode(shard.read(self.store.folder), ["fingerprint"])
            self.seen.admit(tables.fingerprints(table))
            self.work.advance(shard.rows)
        if pending := self.store.pending():
            table, cursor = pending
            self._add_new(table.cast(self.pending.schema))
            self.cursor = max(self.cursor, cursor)
        _log.info("starting at draw %d, row %d", self.cursor.drawn, self.seen.found)

    def _add_new(self, table: pa.Table) -> None:
        fresh = tables.select(table, self.seen.admit(tables.fingerprints(table)))
        if len(fresh):
            self.pending = pa.concat_tables([self.pending, fresh])
        while len(self.pending) >= self.shard_rows:
            self._start_shards()
        self.work.advance(len(fresh))

    def _start_shards(self) -> None:
        """Start writing the next shards.

        The cursor is still before the batch that ends them. A run that resumes
        there makes that batch again, and drops the rows that it has already seen.
        """
        rows = self.pending[: self.shard_rows]
        job = self.workers.writers.submit(self.store.write_shards, self.number, rows)
        self.writes.append((job, self.cursor))
        self.pending = self.pending[self.shard_rows :]
        self.number, self.saved = self.number + 1, time.monotonic()

    def _commit(self, leave: int) -> None:
        """List the shards that are written, waiting while too many are not."""
        while len(self.writes) > leave or (self.writes and self.writes[0][0].done()):
            job, cursor = self.writes.popleft()
            self.store.commit(result_of(job, self.work), cursor)
