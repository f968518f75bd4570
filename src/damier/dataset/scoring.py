"""Marking a model's replies to a dataset's prompts."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from damier.core.documents import Document, json_values
from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.progress import task
from damier.core.source import Source
from damier.dataset.reader import Dataset
from damier.puzzle.answers import claims_unsolvable, tagged_answers
from damier.puzzle.verdict import Verdict

_Z = 1.959964  # 95% of a normal distribution lies within so many deviations.
_COMMONEST = 5
_MISSING = _("no reply")
_UNTAGGED = _("no <answer>…</answer> in the reply")


@dataclass
class Tally:
    """The marks of some rows."""

    total: int = 0
    correct: int = 0
    missing: int = 0
    rated: int = 0
    """The correct answers of which it is known whether they are shortest."""
    optimal: int = 0
    faults: Counter[Phrase] = field(default_factory=Counter)

    def add(self, fault: Phrase | None, optimal: bool | None) -> None:
        """Count one more row."""
        self.total += 1
        self.correct += fault is None
        self.missing += fault == _MISSING
        self.rated += optimal is not None
        self.optimal += bool(optimal)
        if fault:
            self.faults[fault] += 1

    @property
    def accuracy(self) -> float:
        """The share of rows that are answered correctly."""
        return self.correct / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """The accuracy's 95% Wilson score interval."""
        spread = _Z * math.sqrt(self.correct * (1 - self.accuracy) + _Z**2 / 4)
        middle, weight = self.correct + _Z**2 / 2, self.total + _Z**2
        low, high = (middle - spread) / weight, (middle + spread) / weight
        return max(0.0, min(low, self.accuracy)), min(1.0, max(high, self.accuracy))

    @property
    def shortest(self) -> float | None:
        """The share of the `rated` answers that are shortest."""
        return self.optimal / self.rated if self.rated else None

    @property
    def commonest(self) -> list[tuple[Phrase, int]]:
        """The commonest faults, and their counts."""
        return self.faults.most_common(_COMMONEST)

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return the figures."""
        return {
            "total": self.total,
            "correct": self.correct,
            "missing": self.missing,
            "accuracy": self.accuracy,
            "interval": [*self.interval],
            "shortest": self.shortest,
            "faults": [
                {"fault": fault.render(lang), "count": count}
                for fault, count in self.commonest
            ],
        }


@dataclass(frozen=True)
class Score:
    """The marks of the splits that were answered: overall, and group by group."""

    splits: list[str]
    overall: Tally
    levels: dict[int, Tally]
    solvable: dict[bool, Tally]
    """Empty unless the dataset has unsolvable puzzles."""

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """Return what `--json` prints."""
        return {
            "splits": self.splits,
            **self.overall.to_json(lang),
            "levels": {str(n): each.to_json(lang) for n, each in self.levels.items()},
            **{
                "solvable" if solvable else "unsolvable": each.to_json(lang)
                for solvable, each in self.solvable.items()
            },
        }


def score(dataset: Dataset, source: Source) -> Score:
    """Mark every row of each split that a file of replies touches."""
    replies = _read_replies(source)
    found = {split: replies.keys() & dataset.ids(split) for split in dataset.counts}
    known = set[str]().union(*found.values())
    for name, reply in replies.items():
        if name not in known:
            raise reply.error(_('the dataset has no id "{id}"', id=name[:60]))
    splits, overall = [split for split in found if found[split]], Tally()
    levels, solvable = defaultdict[int, Tally](Tally), defaultdict[bool, Tally](Tally)
    with task(_("Marking"), sum(map(dataset.counts.__getitem__, splits))) as work:
        for name, row in work.track(_rows(dataset, splits)):
            mark = _mark(dataset, row, replies.get(name))
            overall.add(*mark)
            if "level" in row:
                levels[row["level"]].add(*mark)
            if "solvable" in row:
                solvable[row["solvable"]].add(*mark)
    by_solvable = dict(sorted(solvable.items(), reverse=True))
    return Score(splits, overall, dict(sorted(levels.items())), by_solvable)


def _read_replies(source: Source) -> dict[str, Document]:
    replies: dict[str, Document] = {}
    for document in _objects(source):
        name = document.get("id", str)
        if "reply" not in document.fields:
            cause = _(
                'the model’s words go under "reply", but the keys are {keys}',
                keys=", ".join(document.fields)[:100],
            )
            raise document.error(cause)
        if document.fields["reply"] is not None:
            document.get("reply", str)
        if name in replies and replies[name].line is None:
            raise document.error(_('the id "{id}" comes twice', id=name[:60]))
        if name in replies:
            cause = _(
                'the id "{id}" is already on line {line}',
                id=name[:60],
                line=replies[name].line,
            )
            raise document.error(cause)
        replies[name] = document
    if not replies:
        raise InputError(_("there is no reply in this file"), source.name)
    return replies


def _objects(source: Source) -> Iterator[Document]:
    """Yield the objects of a file, which may be gathered in an array."""
    if source.name.lower().endswith((".csv", ".tsv")) and "{" not in source.text[:1]:
        cause = _('expected a JSON object a line, with "id" and "reply", not a table')
        raise InputError(cause, source.name)
    for value, line in json_values(source):
        for fields in value if isinstance(value, list) else [value]:
            if not isinstance(fields, dict):
                raise InputError(_("expected a JSON object"), source.name, line)
            yield Document(fields, source.name, line if fields is value else None)


def _rows(dataset: Dataset, splits: list[str]) -> Iterator[tuple[str, dict[str, Any]]]:
    for split in splits:
        yield from zip(dataset.ids(split), dataset.rows(split), strict=True)


def _mark(
    dataset: Dataset, row: dict[str, Any], document: Document | None
) -> tuple[Phrase | None, bool | None]:
    """Return the sort of fault in a reply, if any, and whether it is shortest."""
    if document is None or (reply := document.fields["reply"]) is None:
        return _MISSING, None
    verdict = dataset.check(row, reply)
    if verdict.reason is None:
        return None, verdict.optimal
    return _UNTAGGED if _is_prose(reply, verdict) else _general(verdict.reason), None


def _is_prose(reply: str, verdict: Verdict) -> bool:
    unread = verdict.length is None and verdict.step is None
    return unread and not (tagged_answers(reply) or claims_unsolvable(reply))


def _general(reason: Phrase) -> Phrase:
    """Return a reason without its particulars, so that like faults count as one."""
    values = {
        name: _general(value) if name == "cause" and isinstance(value, Phrase) else "…"
        for name, value in reason.values.items()
    }
    return replace(reason, values=values, count=2)
