"""What each theme's file describes."""

from collections.abc import Mapping
from typing import NamedTuple

from damier.core.language import Phrase


class ThemePair(NamedTuple):
    """A traveller and its goal, in the notation of `art`. Travellers look right."""

    french_name: str
    label: Phrase
    sentence: Phrase
    traveller: str
    goal: str


class Family(NamedTuple):
    """A theme's pairs, under the names that saved mazes hold."""

    label: Phrase
    pairs: Mapping[str, ThemePair]
    icons: str
    """The outlines that suit it, as `mask_icon` names them, apart by spaces."""
