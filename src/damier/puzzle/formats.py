"""A kind's file formats, and the one way in which any kind's files are read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from damier.core import npy
from damier.core.documents import Document, json_part, read_documents
from damier.core.errors import InputError, OptionError, located
from damier.core.language import _
from damier.core.options import Options
from damier.core.source import Source
from damier.core.status import Outcome

Puzzle = TypeVar("Puzzle")
Result = TypeVar("Result", bound=Outcome)


@dataclass(frozen=True, kw_only=True)
class Formats(Generic[Puzzle, Result]):
    """How a kind is read and written, apart from pictures. A result may be `None`."""

    to_json: Callable[[Puzzle], dict[str, Any]]
    from_json: Callable[[Document], Puzzle]
    to_text: Callable[[Sequence[tuple[Puzzle, Result | None]]], str]
    to_terminal: Callable[[Puzzle, Result | None], str]
    read_other: Callable[[Source, Any], list[Puzzle]]
    """Reads any file that is not JSON objects, given the reading options."""
    options: type[Options] = Options
    """What a user may add to a file, or put in the place of what it says."""
    text_options: Sequence[str] = ()
    """Those that mean nothing to JSON, and are refused with it."""
    other_texts: Mapping[
        str, Callable[[Sequence[tuple[Puzzle, Result | None]]], str]
    ] = field(default_factory=dict)
    """Further ways of writing text, by the ending of the file's name."""
    adjust: Callable[[Any, Puzzle], Puzzle] = lambda _options, puzzle: puzzle
    """Applies those options to a puzzle that has been read."""
    plausible: Callable[[Puzzle], bool] = lambda _puzzle: True
    """Says, with no search, that a reading is no accident: many texts are numbers."""
    resembles: Callable[[str], bool] = lambda _text: False
    """Says whether a text was meant as this kind, even if it has a slip in it."""
    reads_pictures: bool = False
    is_typed: Callable[[str], bool] | None = None
    """Says whether what stands for a file's name is a puzzle itself."""
    result_json: Callable[[Result, str], dict[str, Any]] = lambda result, lang: (
        result.to_json(lang)
    )
    """Returns a result's JSON in a language. It may hold NumPy arrays."""

    def read(self, source: Source, options: Options) -> list[Puzzle]:
        """Return every puzzle in a file, whose content tells its format."""
        with located(source.name):
            if source.data.startswith(npy.SIGNATURE):
                source = npy.as_text(source)
            if saved := json_part(source):
                for name in options.changed().keys() & self.text_options:
                    raise OptionError(name, _("this applies only to a grid of symbols"))
                puzzles = [*map(self.from_document, read_documents(saved))]
            else:
                puzzles = self.read_other(source, options)
            if not puzzles:
                raise InputError(_("there is no puzzle in this file"))
            return [self.adjust(options, puzzle) for puzzle in puzzles]

    def from_document(self, document: Document) -> Puzzle:
        """Return the puzzle in a JSON object, or an error that points at it."""
        with located(document.file, document.line):
            return self.from_json(document)

    def document(self, puzzle: Puzzle, result: Result | None) -> dict[str, Any]:
        """Return a puzzle's JSON object, with its result if there is one."""
        solved = {"result": self.result_json(result, "en")} if result else {}
        return self.to_json(puzzle) | solved
