"""From an answer in any form to the plain text that a puzzle's judge reads."""

import os
import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import chain, pairwise
from typing import Any

import numpy as np

from damier.core.documents import json_values
from damier.core.errors import InputError
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.source import Source, read_source
from damier.core.status import Outcome, Status
from damier.puzzle.directions import WORDS, folded, not_understood

MAX_CHARACTERS = 50_000_000

_CLAIMS = (
    "unsolvable|insolvable|impossible|infeasible|no solution|there is no solution"
    "|insoluble|sans solution|pas de solution|aucune solution"
)
_CLAIM = re.compile(rf"\W*(?:{_CLAIMS})\W*", re.IGNORECASE)
_LABEL = re.compile(
    r"^\s*(?:answer|solution|path|moves|r[ée]ponse|chemin|coups)\s*[:=]", re.IGNORECASE
)
_COMMENT = re.compile(r"(?:^|(?<=[ \t]))#(?![0-9]).*", re.MULTILINE)
_POINT_ZERO = re.compile(r"(?<=[0-9])\.0\b")
_MOVES = re.compile("[udlr]+|[hbgd]+|[nsewo]+|[a-f]+")
_FENCE = re.compile(r"^```[a-z]*$", re.MULTILINE)
_COLUMN_FIRST = re.compile(r"\W*col\w*\W+(?:row|ligne)s?\W*", re.IGNORECASE)
_OBJECT = re.compile(r'(?:\s++|(?:#|//).*+)*+\{\s*+(?:\}|"[^"\n]*+"\s*+:)')
_TAG = re.compile("<(/?)answer>", re.IGNORECASE)
_MAX_TITLE_LENGTH = 200
_MAX_TITLE_LINES = 6


def read_answer(answer: object, key: str) -> tuple[str, Mapping[str, Any]]:
    """Return an answer's text and, if it is a result or its JSON, its other fields.

    `key` is the field that holds the answer. A string is never taken for a file's
    name, since it may come from a pupil's program or a model. Of a model's reply,
    only the last `<answer>` is read.
    """
    if isinstance(answer, os.PathLike | Source):
        answer = read_source(answer).text
    if isinstance(answer, str):
        check_limit(len(answer), MAX_CHARACTERS, _("characters"))
        answer = _parsed([answer, *tagged_answers(answer)][-1])
    elif isinstance(answer, Outcome):
        answer = answer.to_json()
    fields: Mapping[str, Any] = {}
    if isinstance(answer, Mapping):
        saved = answer.get("result")
        fields = saved if isinstance(saved, Mapping) else answer
        unsolvable = fields.get("status") == Status.UNSOLVABLE
        answer = "unsolvable" if unsolvable else fields.get(key)
        if answer is None:
            raise InputError(_('"{key}" is missing', key=key))
    return _spelled(answer), fields


def tagged_answers(reply: str) -> list[str]:
    """Return what stands in each `<answer>…</answer>`, in one pass over the tags."""
    return [
        reply[opening.end() : closing.start()]
        for opening, closing in pairwise(_TAG.finditer(reply))
        if closing[1] and not opening[1]
    ]


def split_answers(text: str, count: int) -> list[str]:
    """Return the answers to so many puzzles: a line each, or a paragraph each."""
    if count == 1:
        return [text]
    if tagged := tagged_answers(text):
        if len(tagged) == count:
            return tagged
        text = tagged[-1]
    text = _COMMENT.sub("", text)
    for separator in (r"\n(?:[ \t,;]*\n)+", r"\n"):
        parts = [part for part in re.split(separator, text) if part.strip(" \t\n,;")]
        if len(parts) == count + 1 and _is_title(parts[0]):
            del parts[0]
        if len(parts) == count:
            return parts
    cause = _("expected {count} answers: a line each, or a paragraph each", count=count)
    raise InputError(cause)


def claims_unsolvable(text: str) -> bool:
    """Say whether the whole of an answer is that there is no solution."""
    return bool(_CLAIM.fullmatch(text))


def lines_of(text: str) -> list[str]:
    """Return the rows of a typed grid, which end with a line, a `/` or a bracket."""
    rows = re.split(r"[\n/|\])]", text)
    return [row for row in rows if re.search(r"[^\W_]", row)]


def as_rows(rows: list[list[int]], shape: tuple[int, int] | None) -> list[list[int]]:
    """Cut a flat list into rows of a shape, if it has just enough items."""
    flat = [*chain(*rows)]
    if shape and len(rows) in (1, len(flat)) and len(flat) == shape[0] * shape[1]:
        return [flat[at : at + shape[1]] for at in range(0, len(flat), shape[1])]
    return rows


def _parsed(text: str) -> object:
    """Return the JSON object in a text, or else the text less comments and a title."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    text = _FENCE.sub("", text)
    if _OBJECT.match(text):
        value, *others = json_values(Source("", text.encode(errors="replace")))
        if others:
            raise not_understood("{")
        return value[0]
    text = _COMMENT.sub("", text)
    for _line in range(_MAX_TITLE_LINES):
        first, _end, rest = text.lstrip("\n").partition("\n")
        if not rest.strip() or (first.strip(",;\t") and not _is_title(first)):
            break
        if _COLUMN_FIRST.fullmatch(first):
            raise InputError(_("a position gives its row first, then its column"))
        text = rest
    if len(_POINT_ZERO.findall(text)) * 2 == len(re.findall("[0-9]+", text)):
        text = _POINT_ZERO.sub("", text)  # Whole numbers, as a data frame saves them.
    text = _LABEL.sub("", text)
    if not claims_unsolvable(text) and any(map(claims_unsolvable, text.split("\n"))):
        raise InputError(_("the answer says that there is no solution, and more"))
    return text


def _is_title(line: str) -> bool:
    """Tell a line of words, such as a name, from moves: even mistyped ones."""
    if len(line) > _MAX_TITLE_LENGTH or re.search(_CLAIMS, line, re.IGNORECASE):
        return False
    if label := _LABEL.match(line):
        return not line[label.end() :].strip()
    words = re.findall(r"[^\W\d_]{3,}", folded(line))
    if len(re.findall("[0-9]+", line)) > len(words) or line.lstrip()[:1].isdigit():
        return False
    ways = [word for word, letters in WORDS.items() if letters]
    mistyped = any(get_close_matches(word, ways, cutoff=0.78) for word in words)
    return bool(words) and not mistyped and not any(map(_MOVES.fullmatch, words))


def _spelled(value: object, separators: str = "\n ") -> str:
    """Write a list an item a line, with a space between the parts of an item."""
    if type(value) is int and abs(value) < 10**10:
        return str(value)
    if isinstance(value, np.ndarray | np.generic):
        return _spelled(value.tolist(), separators)
    if isinstance(value, float) and value.is_integer():
        return _spelled(int(value))
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes) and separators:
        return separators[0].join(_spelled(item, separators[1:]) for item in value)
    raise not_understood("None" if value is None else type(value).__name__)
