"""Working out what dropped files are: the likeliest reading first, then the others."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import NamedTuple

from damier.core.errors import DamierError
from damier.core.language import LANGUAGES, Phrase, _
from damier.core.notices import collecting_notices
from damier.core.pairs.delimited import read_delimited
from damier.core.source import Source
from damier.core.values import PHOTO_SUFFIXES, File, Folder
from damier.kinds import KINDS, recognises
from damier.puzzle.kind import AnyKind
from damier.studio.groups import groups_of
from damier.studio.jobs import Answer
from damier.studio.requests import Origin, Request

_SAMPLE_LENGTH = 200_000


class Reading(NamedTuple):
    """A field that could take some of the files."""

    kind: AnyKind
    key: str
    label: Phrase
    files: tuple[int, ...]
    """Their places among those dropped."""
    own_puzzle: bool = False
    """Whether a puzzle that was read from a file stays, as under a picture."""


def place(request: Request) -> Answer:
    """Return the readings of the file at an `index` among some `files`.

    A kind that the file fits comes first, whichever is open. Then come the options
    that take such a file, unless it was given `asPuzzle`, and the open kind's reader.
    """
    value = request.details.get("files", str)
    sources, tokens = request.uploads.sources(value), value.split("/")
    index = request.details.get("index", int, 0) % len(sources)
    source, kinds = sources[index], [*dict.fromkeys([request.kind, *KINDS.values()])]
    fitting = _fitting(source, request.kind)
    readers = [
        Reading(kind, "file", kind.noun, (index,))
        for kind in dict.fromkeys([*fitting, *kinds])
        if kind in fitting
        or kind.formats.reads_pictures
        or _suffix(source) not in PHOTO_SUFFIXES
    ]
    options = [each for kind in kinds for each in _options(kind, sources, index)]
    if not (fitting or options or sources[1:] or _is_text_or_picture(source)):
        request.kind.load_all(source)  # Says why not, while the puzzle shown stays.
    options.sort(key=lambda each: _rank(each, request.kind))
    settled = bool(fitting) or request.details.get("asPuzzle", bool, False)
    if options and not settled and _is_likely(options[0], source, request.kind):
        readings = [*options, *readers]
    else:
        readings = [*readers, *options]
    return {
        "readings": [
            {
                "kind": each.kind.name,
                "key": each.key,
                "label": {lang: each.label.render(lang) for lang in LANGUAGES},
                "value": "/".join(tokens[file] for file in each.files),
                "ownPuzzle": each.own_puzzle,
            }
            for each in readings
        ]
    }


def _fitting(source: Source, open_kind: AnyKind) -> list[AnyKind]:
    """Return the kinds that read a file, or would but for a slip; strictest first."""
    # The preview that follows then finds the file already read.
    origins = (Origin(kind, kind.formats.options(), source) for kind in KINDS.values())
    strict = [
        each.kind for each in origins if recognises(each.kind, source, each.puzzles)
    ]
    if open_kind in strict or _suffix(source) in PHOTO_SUFFIXES:
        return strict
    try:
        text = source.text[:_SAMPLE_LENGTH]
    except DamierError:
        return strict
    if '"damier-' in text:  # Saved by Damier, which wrote its kind.
        return strict
    return [k for k in KINDS.values() if k in strict or k.formats.resembles(text)]


def _options(kind: AnyKind, sources: Sequence[Source], index: int) -> Iterator[Reading]:
    """Yield a kind's options that take the file, or all its like in a folder."""
    groups = groups_of(kind)
    for group in (groups.new, groups.draw_options):
        for name, option in group.declared().items():
            value_type = option.value_type
            if not isinstance(value_type, File | Folder):
                continue
            files = [
                place
                for place, source in enumerate(sources)
                if _suffix(source) in value_type.suffixes
            ]
            if isinstance(value_type, File) or 2 * len(files) <= len(sources):
                files = [index] if index in files else []
            if files:
                label = _("{place}: {cause}", place=kind.title, cause=option.label)
                yield Reading(kind, name, label, (*files,), group is not groups.new)


def _rank(option: Reading, open_kind: AnyKind) -> tuple[int, bool, int]:
    """Prefer more files, then the open kind, then a field high in its own form."""
    place = [*option.kind.form.everyday, option.key].index(option.key)
    return -len(option.files), option.kind is not open_kind, place


def _is_likely(option: Reading, source: Source, open_kind: AnyKind) -> bool:
    """Say whether a file is for an option. Plain text could be anything: try it."""
    if _suffix(source) != ".txt" or len(option.files) > 1:
        return True
    try:
        with collecting_notices():
            if not _is_table(source):
                return False
            if option.kind is not open_kind:  # There, its field names any slip.
                option.kind.generate(**{option.key: source}, seed=0)
    except DamierError:
        return False
    return True


def _is_table(source: Source) -> bool:
    rows = read_delimited(source).rows
    return 2 * sum(len(row.cells) > 1 for row in rows) > len(rows)


def _is_text_or_picture(source: Source) -> bool:
    try:
        return _suffix(source) in PHOTO_SUFFIXES or source.text is not None
    except DamierError:
        return False


def _suffix(source: Source) -> str:
    return PurePath(source.name).suffix.lower()
