"""A message that is spelt out one letter at a time, among decoys."""

import math
from collections import Counter
from random import Random
from string import ascii_uppercase, digits
from typing import Any
from unicodedata import category, normalize

from damier.core.errors import InputError
from damier.core.language import Phrase, _
from damier.core.options import option
from damier.core.values import Words

MAX_MESSAGE = 80

# Every letter, and the usual ones again: about as in English and in French.
_LETTERS = ascii_uppercase + "EEEEEAAAIIOOUSSSTTTNNRRLLDCMHP"
_LIGATURES = str.maketrans({"Œ": "OE", "Æ": "AE"})


def message_option(help: Phrase) -> Any:
    """Declare `message`."""
    return option("", Words(MAX_MESSAGE), _("Message"), help)


def capitals(message: str) -> str:
    """Return a message as in a crossword: an accent would tell a letter from decoys."""
    parts = normalize("NFD", message.upper().translate(_LIGATURES))
    return "".join(part for part in parts if category(part) != "Mn")


def letters_of(message: str) -> str:
    """Return the letters and digits that spell a message, which must have some."""
    letters = "".join(filter(str.isalnum, capitals(message)))
    for letter in letters:
        if not letter.isascii():
            cause = _(
                "“{letter}” would stand out: use the Latin alphabet and digits",
                letter=letter,
            )
            raise InputError(cause)
    if not letters:
        raise InputError(_("there is no letter in it"))
    return letters


def decoys_for(letters: str, count: int, random: Random) -> list[str]:
    """Return so many decoys, such that counting letters does not show the message.

    The message and its decoys come out of one bag, as in a word game: a letter of the
    message is then no more common than it would be without it.
    """
    alphabet = _LETTERS * (not letters.isdigit()) + digits * (not letters.isalpha())
    bag = Counter(alphabet * math.ceil((count + len(letters)) / len(alphabet)))
    return random.sample([*(bag - Counter(letters)).elements()], count)
