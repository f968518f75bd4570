"""Why a program gave no answer, in words that a beginner understands."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from damier.core.language import Phrase, _, verbatim

TIMEOUT = "time limit"
_MAX_TEXT_LENGTH = 300
_INDENTATION = _("the spaces at the start of this line do not match its block")
_WHOLE_CAUSES = {
    TIMEOUT: _("still running after {message} s: does a loop never end?"),
    "SystemExit": _("exit() ends the whole program: use return instead"),
    "NoKeyboardError": _("input() waits for an answer, but nobody is there to type it"),
    "RecursionError": _("a function calls itself too many times: does it ever stop?"),
    "MemoryError": _("the program fills the memory: does a list grow for ever?"),
    "crash": _("Python itself stopped, with no message (code {message})"),
    "garbled": _("the program disturbed the marking, so nothing of it could be read"),
    "no function": _("the file has no function named {message}"),
    "capitals": _('the function "{message}" must be named in lower case'),
    "parameters": _("the function must be written {message}"),
}
_EXPLANATIONS = {
    "SyntaxError": _("Python cannot read this line"),
    "IndentationError": _INDENTATION,
    "TabError": _INDENTATION,
    "UnboundLocalError": _("a variable is read before this function gives it a value"),
    "IndexError": _("an index is outside its list"),
    "KeyError": _("a key is not in its dictionary or set"),
    "ZeroDivisionError": _("a number is divided by zero"),
    "TypeError": _("a value is not of the right type, or arguments do not match"),
    "ValueError": _("a value cannot be used here"),
    "AssertionError": _("an assert is false"),
    "FileNotFoundError": _("a file that the program opens is not there"),
}
_ABOUT_A_NAME = {
    "NameError": _('the name "{name}" is not defined'),
    "AttributeError": _('"{name}" does not exist on this object, or cannot be changed'),
    "ModuleNotFoundError": _('the module "{name}" cannot be found'),
}


class ProgramFault(NamedTuple):
    """An exception's type and text, or another mishap, and where it came about."""

    type: str
    message: str = ""
    file: str = ""
    line: int | None = None
    name: str = ""
    """The variable, attribute or module that is missing."""
    likely: str = ""
    """What that name may be a slip for."""

    @classmethod
    def read(cls, details: Mapping[str, Any], own_file: str = "") -> Self:
        """Take what `core.tracebacks` gives. Only a file but `own_file` is named."""
        texts: dict[str, Any] = {
            key: str(details.get(key) or "").encode(errors="replace").decode()
            for key in cls._fields
        }
        file = "" if details.get("file") == own_file else PurePath(texts["file"]).name
        texts = {key: text[:_MAX_TEXT_LENGTH] for key, text in texts.items()}
        texts.update(file=file, line=int(texts["line"]) if texts["line"] else None)
        return cls(**texts)

    @property
    def words(self) -> Phrase:
        """The place and the cause."""
        return self.located(self._cause())

    def located(self, cause: Phrase) -> Phrase:
        """Put the line, and the file if it is another, before a cause."""
        if self.line is None:
            return cause
        place = _("line {line}", line=self.line)
        if self.file:
            place = _("line {line} of {file}", line=self.line, file=self.file)
        return _("{place}: {cause}", place=place, cause=cause)

    def _cause(self) -> Phrase:
        if self.type in _WHOLE_CAUSES:
            return Phrase(_WHOLE_CAUSES[self.type].template, {"message": self.message})
        if self.likely:
            return _(
                '"{name}" does not exist: did you mean "{likely}"?',
                name=self.name,
                likely=self.likely,
            )
        if self.name and self.type in _ABOUT_A_NAME:
            return Phrase(_ABOUT_A_NAME[self.type].template, {"name": self.name})
        original = verbatim(": ".join(filter(None, [self.type, self.message])))
        plain = _EXPLANATIONS.get(self.type, _("the program stops on an error"))
        return _("{cause} ({original})", cause=plain, original=original)
