"""`manifest.json`: what a dataset is, and which of its shards are written."""

import hashlib
import json
import re
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path, PurePath
from typing import Any, NamedTuple, Self

from damier.core.documents import Document, envelope, read_documents
from damier.core.errors import DamierError, InputError
from damier.core.language import _
from damier.core.options import Options
from damier.core.source import Source, read_source
from damier.core.values import Span
from damier.dataset.deduplicator import Cursor
from damier.dataset.options import SPLIT_NAME, ContentOptions, Shares, Splits
from damier.dataset.ranges import RANGED

NAME = "manifest.json"
VERSION = 2
"""It adds ranges and `content`. A dataset that has neither is written as version 1."""

_MAX_DRAWS = 2**62
_START = Cursor()
_NO_EXTRAS = ContentOptions()
_SHARD_PATH = re.compile(rf"{SPLIT_NAME}/part-(?P<number>\d{{6,9}})\.parquet")


class Shard(NamedTuple):
    """One Parquet file. Its `path` starts from the dataset's folder."""

    path: str
    rows: int
    sha256: str

    @property
    def split(self) -> str:
        """The split that it belongs to."""
        return self.path.partition("/")[0]

    def read(self, folder: Path) -> bytes:
        """Return the file's bytes, if they are those that were written."""
        source = read_source(folder / self.path)
        if hashlib.sha256(source.data).hexdigest() != self.sha256:
            raise InputError(_("this shard has changed, or is damaged"), source.name)
        return source.data


@dataclass(frozen=True)
class Manifest:
    """What was asked, and what is done. `cursor` is `None` once that is everything."""

    release: str
    kind: str
    options: dict[str, Any]
    seed: int
    count: int
    split: Shares
    shards: tuple[Shard, ...] = ()
    cursor: Cursor | None = _START
    content: ContentOptions = _NO_EXTRAS

    @property
    def counts(self) -> dict[str, int]:
        """The rows written in each split, the largest share first."""
        counts = {name: 0 for name, _ in sorted(self.split, key=lambda pair: -pair[1])}
        for shard in self.shards:
            counts[shard.split] += shard.rows
        return counts

    @property
    def next_number(self) -> int:
        """The number in the names of the shards that come next."""
        found = self.shards and _SHARD_PATH.fullmatch(self.shards[-1].path)
        return int(found["number"]) + 1 if found else 0

    def request(self) -> dict[str, Any]:
        """Return, under the names of their options, all that decides the rows."""
        asked = {"seed": self.seed, "count": self.count, "split": self.split}
        return self.options | asked | vars(self.content)

    def to_bytes(self) -> bytes:
        """Return the file's content."""
        content = self.content.changed()
        ranged = any(".." in str(self.options.get(name)) for name in RANGED)
        fields = envelope("dataset", VERSION if content or ranged else 1, **vars(self))
        del fields["content"]
        fields |= {"content": content} if content else {}
        del fields["shards"], fields["cursor"]  # They come last, as objects.
        fields |= {"split": Splits().spell(self.split), "complete": not self.cursor}
        if self.cursor:
            fields["cursor"] = self.cursor._asdict()
        fields["counts"] = self.counts
        fields["shards"] = [shard._asdict() for shard in self.shards]
        return (json.dumps(fields, indent=1, ensure_ascii=False) + "\n").encode()

    @classmethod
    def read(cls, folder: Path) -> Self:
        """Return the manifest of a dataset."""
        if folder.is_file():
            cause = _("expected a dataset’s folder, not a file")
            raise InputError(cause, str(folder))
        if not (folder / NAME).exists() and (folder.parent / NAME).exists():
            cause = _(
                "expected the whole dataset’s folder, {folder}", folder=folder.parent
            )
            raise InputError(cause, str(folder))
        source = read_source(folder / NAME)
        document = next(read_documents(source), Document({}, source.name))
        document.expect("dataset", VERSION)

        def read_tuple(into: type[Any], key: str, value: object) -> Any:
            fields = Document({key: value}, source.name).get(key, dict)
            inner = Document(fields, source.name)
            return into(*starmap(inner.get, into.__annotations__.items()))

        try:
            split = Splits().convert(document.get("split", str))
            content = ContentOptions.build(document.get("content", dict, {}))
        except DamierError as error:
            raise document.error(error.cause) from error
        cursor = None
        if not document.get("complete", bool):
            cursor = read_tuple(Cursor, "cursor", document.fields.get("cursor"))
        shards = document.get("shards", list)
        manifest = cls(
            document.get("release", str),
            document.get("kind", str),
            document.get("options", dict),
            document.get("seed", int),
            document.get("count", int),
            split,
            tuple(read_tuple(Shard, "shards", each) for each in shards),
            cursor,
            content,
        )
        if not manifest._adds_up(document.get("counts", dict)):
            raise document.error(_("this manifest has changed, or is damaged"))
        return manifest

    def _adds_up(self, counts: dict[str, Any]) -> bool:
        paths = {shard.path for shard in self.shards}
        return (
            len(paths) == len(self.shards)
            and all(map(_SHARD_PATH.fullmatch, paths))
            and {shard.split for shard in self.shards} <= dict(self.split).keys()
            and counts == self.counts
            and self.seed >= 0
            and all(0 <= number < _MAX_DRAWS for number in self.cursor or ())
            and (self.cursor is not None or sum(counts.values()) == self.count)
        )


def record(options: Options) -> dict[str, Any]:
    """Return all of a kind's options as JSON; a file is a name and a hash.

    A range is spelled as it is typed.
    """

    def plain(name: str, value: object) -> object:
        if isinstance(value, Span):
            if value.first != value.last:
                return options.declared()[name].value_type.spell(value)
            value = value.first
        if isinstance(value, Source):
            digest = hashlib.sha256(value.data).hexdigest()
            return {"name": PurePath(value.name).name, "sha256": digest}
        return list(value) if isinstance(value, tuple) else value

    return {
        name: plain(name, value)
        for name, value in vars(options).items()
        if name != "seed"
    }
