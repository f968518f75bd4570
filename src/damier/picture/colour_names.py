"""A colour as a user types it."""

import re
from typing import Any

from damier.core.errors import unexpected
from damier.core.language import _
from damier.core.values import ValueType
from damier.picture.palette import Colour

_FRENCH = {
    "blanc": "white",
    "bleu": "blue",
    "gris": "grey",
    "jaune": "yellow",
    "marron": "saddlebrown",
    "noir": "black",
    "rose": "pink",
    "rouge": "red",
    "vert": "green",
}


class ColourValue(ValueType):
    """A colour of the web, by its name or in hexadecimal, or a common French name."""

    metavar = "COLOUR"

    def convert(self, value: Any) -> Colour:
        """Return `#rrggbb`."""
        from PIL.ImageColor import colormap, getrgb

        word = "".join(str(value).lower().split())
        word = _FRENCH.get(word, word)
        if re.fullmatch("#?([0-9a-f]{3}){1,2}", word):  # A shell takes # as a comment.
            word = "#" + word.removeprefix("#")
        elif word not in colormap:
            raise unexpected(_("a colour, such as green or 2f6fbd"), value)
        return "#" + bytes(getrgb(word)).hex()
