"""The one typeface, and measuring text in it."""

import re
from functools import cache, lru_cache
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from damier.core.errors import InputError
from damier.core.language import _

if TYPE_CHECKING:
    from reportlab.pdfbase.ttfonts import TTFont

FAMILY = "Source Sans Pro"
CAPITAL_HEIGHT = 0.656

# A word and its number, a position such as "(3, 4)", or else one word.
_PIECE = re.compile(r"(?:\(?[^\W\d_]+ (?=\d)|\(\d+, (?=\d))?[^ ]+")


def font_file(bold: bool = False) -> Path:
    """Return the TrueType file of a weight."""
    from font_source_sans_pro import font_directory

    return Path(font_directory, f"SourceSansPro-{'Bold' if bold else 'Regular'}.ttf")


@cache
def font(bold: bool) -> "TTFont":
    """Return a weight, registered with ReportLab."""
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    # Or else every file would embed all of ASCII, which is most of a small one's cost.
    loaded = TTFont(font_file(bold).stem, str(font_file(bold)), asciiReadable=False)
    registerFont(loaded)
    return loaded


def check_characters(text: str, bold: bool = False) -> None:
    """Refuse text that would print with a blank box in it."""
    known = font(bold).face.charToGlyph
    for character in text:
        if character < " " or ord(character) not in known:
            name = f"{character!r} (U+{ord(character):04X})"
            raise InputError(_("the font has no character {name}", name=name))


@lru_cache(maxsize=4096)  # Every page of a book measures the same few words.
def text_width(text: str, size: float, bold: bool = False) -> float:
    """Return the width of a line of text."""
    return font(bold).stringWidth(text, size)


def fitting_size(text: str, size: float, width: float, bold: bool = False) -> float:
    """Return `size`, or the smaller one at which a line fits a width."""
    return min(size, width / (text_width(text, 1, bold) or 1))


def wrap(text: str, size: float, width: float, bold: bool = False) -> list[str]:
    """Break text into lines at plain spaces; a word too wide stays whole.

    A number stays beside the word before it, as in "row 3", where both fit a line.
    """

    def fits(line: str) -> bool:
        return text_width(line, size, bold) <= width

    lines: list[str] = []
    pieces = _PIECE.findall(" ".join(filter(None, text.split(" "))))
    for word in chain(*([each] if fits(each) else each.split(" ") for each in pieces)):
        if lines and fits(f"{lines[-1]} {word}"):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def wrap_within(text: str, size: float, width: float, bold: bool) -> list[str]:
    """Break text into lines, and inside any word that is too wide."""
    words = []
    for word in text.split(" "):
        while text_width(word, size, bold) > width:
            ends = range(2, len(word) + 1)
            end = (
                next(at for at in ends if text_width(word[:at], size, bold) > width) - 1
            )
            end = word.rfind("-", 1, end) + 1 or end
            words.append(word[:end])
            word = word[end:]
        words.append(word)
    return wrap(" ".join(words), size, width, bold)


def drawable(text: str) -> str:
    """Return somebody's own text, with `?` for each character that the font lacks."""
    glyphs = font(True).face.charToGlyph
    return "".join(each if ord(each) in glyphs else "?" for each in text)
