"""The envelope of every saved JSON file: its `format` and `version`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.rows import clean_lines
from damier.core.source import Source

Value = TypeVar("Value")
_SPACE = re.compile(r"(?:\s++|```\w*+|(?:#|//).*+)*+")  # Fences and comments too.
# Braces also hold the arrays of C.
_OBJECT = re.compile(r"""(?m)^[ \t]*\{(?!\s*(?:[-\d{\[(']|"[^"\n]*"\s*[,}]))""")
_MAX_HEAD = 100_000
_REQUIRED: Any = object()


@dataclass(frozen=True)
class Document:
    """A JSON object whose fields are checked as they are read."""

    fields: Mapping[str, Any]
    file: str | None = None
    line: int | None = None

    def error(self, cause: Phrase) -> InputError:
        """Return an error that points at this object."""
        return InputError(cause, self.file, self.line)

    def get(self, key: str, expected: type[Value], default: Value = _REQUIRED) -> Value:
        """Return a field of an exact JSON type; `null` counts as absent."""
        value = self.fields.get(key)
        if value is None and default is not _REQUIRED:
            return default
        if value is None:
            raise self.error(_('"{key}" is missing', key=key))
        if type(value) is not expected:
            raise self.error(_('"{key}" holds the wrong type of value', key=key))
        return value

    def expect(self, name: str, version: int) -> None:
        """Refuse all but the format `damier-<name>`, up to a version."""
        found = self.get("format", str)
        if found != f"damier-{name}":
            cause = _(
                'its format is "{found}", not "damier-{name}"',
                found=found[:60],
                name=name,
            )
            raise self.error(cause)
        if not 1 <= self.get("version", int) <= version:
            cause = _(
                "this release cannot read version {version}: upgrade Damier",
                version=self.fields["version"],
            )
            raise self.error(cause)


def envelope(name: str, version: int, **fields: object) -> dict[str, Any]:
    """Return the JSON object for something saved."""
    return {"format": f"damier-{name}", "version": version, **fields}


def json_lines(objects: Iterable[object], lang: str = "en") -> str:
    """Return JSON text, one value a line. Values may hold arrays and phrases."""
    import orjson

    def plain(value: Any) -> Any:
        return value.render(lang) if isinstance(value, Phrase) else value.tolist()

    how = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_PASSTHROUGH_DATACLASS
    how |= orjson.OPT_APPEND_NEWLINE
    return "".join(orjson.dumps(value, plain, how).decode() for value in objects)


def json_part(source: Source, start: re.Pattern[str] = _OBJECT) -> Source | None:
    """Return a file that is JSON from some `start`, with the title above it blanked."""
    if b"\0\0\0" in source.data[:_MAX_HEAD]:  # A picture, which is slow to decode.
        return None
    try:
        head = source.text[:_MAX_HEAD]
    except InputError:
        return None
    if not (found := start.search(head)):
        return None
    above = clean_lines(head[: found.start()])[:-1]
    if any(line.bare and not (line.is_rule or line.has_word()) for line in above):
        return None
    if not above:
        return source
    text = "\n" * len(above) + source.text[found.start() :]
    return Source(source.name, text.encode())


def json_values(source: Source) -> Iterator[tuple[Any, int]]:
    """Yield each JSON value in a file, with the line on which it starts."""
    text, decoder = source.text, json.JSONDecoder()
    line, counted, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        line += text.count("\n", counted, start)
        counted = start
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            reason = error.msg.removesuffix(" at").removesuffix(" starting")
            cause = _("not valid JSON ({reason})", reason=reason)
            raise InputError(cause, source.name, error.lineno, error.colno) from error
        except (ValueError, RecursionError) as error:
            cause = _("this JSON is nested too deep, or has too long a number")
            raise InputError(cause, source.name, line) from error
        yield value, line


def read_documents(source: Source) -> Iterator[Document]:
    """Yield each JSON object in a file."""
    for value, line in json_values(source):
        if not isinstance(value, dict):
            raise InputError(_("expected a JSON object"), source.name, line)
        yield Document(value, source.name, line)
