"""A level's phrases, drawings, sprites and pieces as plain JSON values."""

import re
from dataclasses import replace
from string import Formatter
from typing import Any

import numpy as np

from damier.core.language import Phrase
from damier.picture.drawing import Drawing
from damier.picture.svg import to_elements
from damier.play.painting import picture
from damier.play.pieces import Piece, Sprite

_IMAGE = re.compile(r'<image id="[^>]*></image>')


class Encoder:
    """Encodes a level's parts. A sprite or an image goes in the first that uses it."""

    def __init__(self, lang: str) -> None:
        self._lang = lang
        self._names: dict[str, str] = {}
        self._sprites: dict[Sprite, str] = {}
        self._images: set[str] = set()

    def part(self, fields: dict[str, Any]) -> dict[str, Any]:
        """Return the fields, with the `sprites` and the `images` that are new."""
        self._new: dict[str, Any] = {"sprites": {}, "images": []}
        return {**self.encode(fields), **self._new}

    def encode(self, value: Any) -> Any:
        """Return a value, in which a sprite has become its name."""
        match value:
            case int() | str():  # By far the commonest.
                return value
            case np.ndarray():
                return value.round(4).tolist()
            case Phrase():
                return self._template(value)
            case Drawing():
                drawn = picture(value)
                return drawn | {"elements": self._without_images(drawn["elements"])}
            case Sprite():
                if value not in self._sprites:
                    elements = self._without_images(to_elements(value.shapes))
                    self._sprites[value] = self._name(elements)
                return self._sprites[value]
            case Piece():
                return self.encode(value._asdict())
            case dict():
                return {str(key): self.encode(each) for key, each in value.items()}
            case list() | tuple():
                return [*map(self.encode, value)]
            case float():
                return round(value, 4)
        return value

    def _template(self, phrase: Phrase) -> str | list[str]:
        """Leave the script the values that a phrase lacks; a plural has two forms."""
        names = (name for _text, name, *_rest in Formatter().parse(phrase.template))
        values = {name: f"{{{name}}}" for name in names if name} | {**phrase.values}
        if phrase.plural is None:
            return replace(phrase, values=values).render(self._lang)
        values["count"] = "{count}"
        forms = (replace(phrase, values=values, count=count) for count in (1, 2))
        return [form.render(self._lang) for form in forms]

    def _name(self, elements: str) -> str:
        if elements not in self._names:
            name = self._names[elements] = f"s{len(self._names)}"
            self._new["sprites"][name] = elements
        return self._names[elements]

    def _without_images(self, elements: str) -> str:
        for image in _IMAGE.findall(elements):
            if image not in self._images:
                self._images.add(image)
                self._new["images"].append(image)
        return _IMAGE.sub("", elements)
