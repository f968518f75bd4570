"""A call from the page, read into options and a puzzle."""

import json
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from damier.core.documents import Document
from damier.core.errors import (
    InputError,
    OptionError,
    UnusedOptionError,
    about_option,
)
from damier.core.language import Phrase, _, plural
from damier.core.notices import collecting_notices
from damier.core.options import Options
from damier.core.source import Source
from damier.core.values import Choice, File, Flag, Folder, ValueType
from damier.kinds import KINDS
from damier.puzzle.kind import AnyKind
from damier.studio.groups import (
    Groups,
    OptionGroup,
    check_cells,
    conditions_of,
    groups_of,
)
from damier.studio.messages import say
from damier.studio.uploads import Uploads


class Origin(NamedTuple):
    """Where a puzzle comes from: its `NewOptions`, or a file and its `ReadOptions`."""

    kind: AnyKind
    options: Options
    source: Source | None = None
    number: int = 1

    def puzzle(self) -> Any:
        """Make or read the puzzle, unless that was done lately."""
        puzzles = self.puzzles()
        if self.number > len(puzzles):
            cause = plural(
                "the file holds {count} puzzle",
                "the file holds {count} puzzles",
                len(puzzles),
            )
            raise OptionError("number", cause)
        puzzle = puzzles[self.number - 1]
        if self.kind.pointing and self.kind.pointing.only_picture(puzzle):
            return puzzle
        with about_option("file" if self.source else "size"):
            check_cells(self.kind.size(puzzle), self.kind.form.max_cells)
        return puzzle

    def puzzles(self) -> list[Any]:
        """Return all that there are to choose from."""
        return _puzzles(self._replace(number=1))[0]

    def notices(self) -> list[Phrase]:
        """Return what was said while the puzzle was made or read."""
        return _puzzles(self._replace(number=1))[1]


@lru_cache(maxsize=4)
def _puzzles(origin: Origin) -> tuple[list[Any], list[Phrase]]:
    kind, options, source, _number = origin
    with collecting_notices() as notices:
        if source is None:
            return [kind.generate(**options.changed())], notices
        with groups_of(kind).read.blaming():
            return kind.load_all(source, **options.changed()), notices


class Request:
    """The JSON body of a call: `kind`, the address's `values`, and other details."""

    def __init__(self, body: bytes, lang: str, uploads: Uploads) -> None:
        self.lang, self.uploads = lang, uploads
        try:
            fields = json.loads(body)
        except (ValueError, RecursionError):
            fields = None
        self.details = as_document(fields)
        self.values = Document(self.details.get("values", dict, {}))

    @cached_property
    def kind(self) -> AnyKind:
        """The kind of puzzle."""
        names = Choice.among(KINDS)
        return KINDS[names.convert(self.details.get("kind", str))]

    @cached_property
    def subject(self) -> AnyKind | None:
        """The kind in whose terms messages are put, if the call names one."""
        return KINDS.get(str(self.details.fields.get("kind")))

    @property
    def groups(self) -> Groups:
        """That kind's groups of options."""
        return groups_of(self.kind)

    def say(self, phrase: Phrase | None) -> str:
        """Put a phrase into the page's language and terms."""
        return say(phrase, self.lang, self.subject) if phrase else ""

    def is_on(self, key: str) -> bool:
        """Read a switch that belongs to no group."""
        return Flag().convert(self.values.get(key, str, "") or False)

    def options(self, group: OptionGroup) -> Any:
        """Return a group's options, from the values that are theirs."""
        values = {}
        for name, declared in group.declared().items():
            if self._applies(key := group.key(name)):
                with about_option(key):
                    values[name] = value = self._value(key, declared.value_type)
                    if value is not None and name in group.limits:
                        declared.value_type.convert(value)
        with group.blaming():
            try:
                return group.options(**values)
            except UnusedOptionError as error:
                if error.option != "seed":
                    raise
                # The page has one seed, which may be there for another group.
                return group.options(**values | {"seed": None})

    @cached_property
    def origin(self) -> Origin:
        """The file if there is one, or else the options of a new puzzle."""
        chosen = self.options(self.groups.file)
        if chosen.file is None:
            return Origin(self.kind, self.options(self.groups.new))
        reading = self.options(self.groups.read)
        return Origin(self.kind, reading, chosen.file, chosen.number)

    def _applies(self, key: str) -> bool:
        """Say whether a field counts; if not, the page has hidden it."""
        return all(
            bool(self.values.get(other, str, "").strip()) == is_set
            for other, is_set in conditions_of(self.kind).get(key, {}).items()
        )

    def _value(self, key: str, value_type: ValueType) -> object:
        text = self.lang if key == "lang" else self.values.get(key, str, "")
        if not text.strip():
            return "0" if key == "seed" else None  # So that an order means one thing.
        # Given a string, these two sorts would open it as a path.
        if isinstance(value_type, File):
            return self.uploads.sources(text)[0]
        if isinstance(value_type, Folder):
            return self.uploads.sources(text)
        rule = self.kind.form.one_number
        if key == "size" and rule and self.values.fields.get(rule[0]) == rule[1]:
            return text.partition("x")[0]
        return text


def as_document(value: object) -> Document:
    """Return a JSON object, ready for its fields to be checked."""
    if not isinstance(value, dict):
        raise InputError(_("expected a JSON object"))
    return Document(value)
