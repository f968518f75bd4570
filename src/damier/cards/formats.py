"""Decks as JSON, which is lossless, and as text, one card a line."""

import base64
import re
from collections.abc import Sequence
from itertools import dropwhile
from typing import Any
from unicodedata import normalize

from damier.cards.message import backs_for, check_backs
from damier.cards.model import MAX_CARDS, PLACES, Card, Deck, Frame, Picture
from damier.cards.pairs import check_label
from damier.cards.solve import Result
from damier.core.arguments import check_type
from damier.core.documents import Document, envelope
from damier.core.errors import DamierError, InputError, OutputError, located
from damier.core.headers import Rows, is_count, without_index
from damier.core.language import _
from damier.core.limits import check_limit
from damier.core.literals import grids_in
from damier.core.notices import notify
from damier.core.rows import Line, clean_lines, plain
from damier.core.source import Source
from damier.core.values import Size

VERSION = 1
MAX_KEY = 10**15 - 1
_SIZE_HEADER = re.compile(r"#\s*(?:size|taille)\s*[:=](.*)", re.IGNORECASE)
_SIZE_LINE = re.compile(r"([0-9]{1,7})[\s,;xX×]+([0-9]{1,7})")
_KEY = re.compile(r"[0-9]{1,15}|-")


def to_json(deck: Deck) -> dict[str, Any]:
    """Return a deck's JSON object, pictures included."""
    check_type(deck, Deck)
    rows, cols = deck.frame or (None, None)
    cards = [
        {"keys": list(card.keys), "back": card.back}
        | ({"mark": card.mark} if card.mark else {})
        | ({"labels": list(card.labels)} if card.labels else {})
        for card in deck.cards
    ]
    fields: dict[str, object] = {"rows": rows, "cols": cols, "cards": cards}
    if deck.message:
        fields["message"] = deck.message
    if deck.pictures:
        fields["pictures"] = [
            base64.b64encode(picture.data).decode() for picture in deck.pictures
        ]
    return envelope("cards", VERSION, **fields)


def from_json(document: Document) -> Deck:
    """Return the deck in a JSON object, which may lack `format` if it was typed."""
    if "format" in document.fields or "cards" not in document.fields:
        document.expect("cards", VERSION)
    try:
        pictures = tuple(map(_picture, document.get("pictures", list, [])))
        highest = len(pictures) - 1 if pictures else MAX_KEY
        cards = tuple(
            _card(fields, number, highest)
            for number, fields in enumerate(document.get("cards", list), 1)
        )
        frame = None
        if document.get("rows", int, 0) or document.get("cols", int, 0):
            frame = document.get("rows", int), document.get("cols", int)
        message = normalize("NFC", document.get("message", str, ""))
        if len(message) > len(cards):
            raise InputError(_('"message" has more characters than there are cards'))
        if message:
            check_backs(backs_for(message, 0))
        return Deck(cards, frame, message, pictures)
    except DamierError as error:
        raise document.error(error.cause) from error


def to_text(items: Sequence[tuple[Deck, Result | None]]) -> str:
    """Return a deck's key numbers, in solved order if there is a layout."""
    deck, result = items[0]
    if len(items) > 1 or deck.has_backs or deck.has_labels or deck.pictures:
        cause = _(
            "a text file holds one deck, with no message, pictures or pairs: use .json"
        )
        raise OutputError(cause)
    cards, frame = list(deck.cards), deck.frame
    if result and result.layout:
        cards = [cards[index] for row in result.layout for index in row]
        frame = result.frame
    lines = [f"# size: {Size().spell(frame)}"] if frame else []
    for card in cards:
        lines.append(" ".join("-" if key is None else str(key) for key in card.keys))
    return "\n".join(lines) + "\n"


def _card(fields: object, number: int, highest: int) -> Card:
    try:
        if not isinstance(fields, dict):
            raise InputError(_("expected a JSON object"))
        card = Document(fields)
        keys, labels = card.get("keys", list), card.get("labels", list, [])
        back = normalize("NFC", card.get("back", str, ""))
        mark = card.get("mark", int, 0)
        if len(keys) != PLACES or not all(
            key is None or (type(key) is int and 0 <= key <= highest) for key in keys
        ):
            cause = _('"keys" must be four numbers from 0 to {most}', most=highest)
            raise InputError(cause)
        if len(labels) not in (0, PLACES) or {*map(type, labels)} - {str}:
            raise InputError(_('"labels" must be four texts'))
        if len(back) > 1 or mark not in (0, 1, 2):
            raise InputError(_('"back" must be one character, and "mark" 1 or 2'))
        labels = [normalize("NFC", label) for label in labels]
        for label in labels:
            check_label(label)
        if back:
            check_backs(back)
    except InputError as error:
        place = _("card {number}", number=number)
        cause = _("{place}: {cause}", place=place, cause=error.cause)
        raise InputError(cause) from error
    return Card(tuple(keys), back, mark, tuple(labels))


def _picture(encoded: Any) -> Picture:
    from damier.picture.photos import open_photo

    try:
        data = base64.b64decode(encoded, validate=True)
    except (TypeError, ValueError):
        data = b""
    if not data.startswith((b"\x89PNG", b"\xff\xd8")):
        raise InputError(_('"pictures" must be PNG or JPEG files in Base64'))
    return Picture(data, *open_photo(Source("pictures", data)).size)


def from_text(source: Source) -> Deck:
    """Read a deck of key numbers, one card a line."""
    check_limit(source.text.count("\n"), 2 * MAX_CARDS, _("lines"), source.name)
    frame: Frame | None = None
    lines = clean_lines(source.text)
    for line in lines:
        if not line.bare and (header := _SIZE_HEADER.match(line.comment)):
            with located(None, line.number):
                frame = Size(1, MAX_CARDS).convert(header[1].strip(' \t,;"'))
    grids = grids_in(source.text) if "[" in source.text else []
    filled = grids[0] if len(grids) == 1 else [line for line in lines if line.bare]
    kept: Sequence[Line] = [*dropwhile(Line.is_title, filled)]
    rows: Rows = [line.symbols for line in kept]
    sides = _SIZE_LINE.fullmatch(kept[0].bare) if kept else None
    if sides and int(sides[1]) * int(sides[2]) == len(rows) - 1:
        frame, kept, rows = (int(sides[1]), int(sides[2])), kept[1:], rows[1:]
    if rows and len(rows[-1]) == PLACES + 1:
        if len(rows[0]) == PLACES:  # The row numbers have no heading.
            kept, rows = without_index(kept, rows)
        elif is_count([row[0] for row in rows], least=2):
            notify(_("the first column was read as row numbers"))
            rows = [row[1:] for row in rows]
    return Deck(tuple(map(_text_card, kept, rows)), frame)


def _text_card(line: Line, symbols: Sequence[str]) -> Card:
    words = [word if word.isdecimal() else plain(word) for word in symbols]
    for word in words:
        if not _KEY.fullmatch(word):
            raise line.error(_('"{word}" is not a key number', word=word[:30]))
    if len(words) != PLACES:
        raise line.error(_("expected four key numbers, not {count}", count=len(words)))
    return Card(tuple([None if word == "-" else int(word) for word in words]))
