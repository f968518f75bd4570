"""The cover: back, spine and front on one sheet, with bleed all round."""

import zlib

from damier.book import printers
from damier.book.cover_art import (
    banner,
    card,
    medallion,
    rays,
    rosette,
    tick,
    title_letters,
)
from damier.book.entries import Entry
from damier.book.legibility import share_filled
from damier.book.lettering import SMALLEST, paragraph
from damier.book.model import Book
from damier.book.options import BookOptions
from damier.book.recipe import Recipe
from damier.book.resolution import too_coarse
from damier.book.section import Section
from damier.core.errors import about_option, needs_option
from damier.core.language import _, plural
from damier.picture.box import Box
from damier.picture.drawing import Drawing, Group, Image, Path, Shape, Text
from damier.picture.fonts import fitting_size, text_width
from damier.picture.outline import rectangle
from damier.picture.pages import INCH, PAPERS, Page
from damier.picture.palette import INK, WHITE, Colour, blend, channels

_COLOURS = ("#1596d1", "#12a594", "#e8553c", "#7d55c7")
_MEDALLIONS = (
    (-0.335, 0.795, 0.115),
    (0.335, 0.795, 0.115),
    (-0.11, 0.835, 0.075),
    (0.11, 0.835, 0.075),
)
"""On the front, as shares of it: how far from the middle, how far down, the radius."""
_SAFE = 0.5 * INCH  # Lulu's margin, which is wider than KDP's.


def check_cover(recipe: Recipe) -> None:
    """Refuse a cover that could not be made, before the book is."""
    options = recipe.options
    for needed in ("bound", "title"):
        if not vars(options)[needed]:
            raise needs_option("cover", needed)
    with recipe.blaming():
        _own_picture(options, Box(0, 0, *PAPERS[options.paper]))


def draw_cover(book: Book, pages: int) -> Page:
    """Draw the cover of a book of so many pages."""
    options, bleed = book.recipe.options, printers.BLEED
    (width, height), spine = PAPERS[options.paper], printers.spine_width(options, pages)
    back = Box(bleed, bleed, width, height)
    front = back._replace(x=bleed + width + spine)
    sheet = Box(0, 0, 2 * (width + bleed) + spine, height + 2 * bleed)
    pick = zlib.crc32(options.title.encode()) % len(_COLOURS)
    colour = options.cover_colour or _COLOURS[pick]
    # Nothing changes colour at a fold, which the printer may shift a little.
    light = rays(front.middle, front.y + 0.58 * height, sheet.width)
    shapes: list[Shape] = [
        Path(rectangle(*sheet), colour),
        Group([Path(light, blend(colour, WHITE, 0.13))], clip=rectangle(*sheet)),
        Path(rectangle(*sheet.trimmed(bleed + _foot(front).y - front.y)), INK),
        *_back(book, back, colour),
        *_front(book, front, colour),
    ]
    if pages >= printers.MIN_PAGES_FOR_SPINE_TEXT:
        shapes += _spine(options, Box(bleed + width, bleed, spine, height), colour)
    return Page(sheet.width, sheet.height, shapes)


def barcode_box(back: Box) -> Box:
    """Return where the printer puts the barcode."""
    (width, height), inset = printers.BARCODE, printers.BARCODE_INSET
    right, foot = back.x + back.width - inset, back.y + back.height - inset
    return Box(right - width, foot - height, width, height)


def _foot(side: Box) -> Box:
    """Return the dark band that runs along the foot of the cover."""
    return side.trimmed(side.height - _SAFE - 0.062 * side.height)


def _front(book: Book, front: Box, colour: Colour) -> list[Shape]:
    options, lang, unit = book.recipe.options, book.recipe.options.lang, front.width
    safe = front.trimmed(_SAFE, _SAFE, _SAFE)
    shadow = blend(colour, INK, 0.45)
    shapes = _own_picture(options, front)
    middle = front.y + 0.575 * front.height
    if not shapes:
        easy, usual, hard = _samples(book, (0.22, 0.42, 0.56))
        for (drawing, _entry), x, y, size, angle in (
            (easy, -0.265, 0, 0.33, -11),
            (hard, 0.265, 0, 0.33, 11),
            (usual, 0, 0, 0.5, -2),
        ):
            face = card(drawing, size * unit, 0.8 * size * front.height, shadow)
            shapes.append(
                Group(face, front.middle + x * unit, middle + y * unit, 1, angle)
            )
    characters = book.characters(4, plain=False)
    pictures = [each[0] for each in characters]
    pictures = [*characters[0]] if len(characters) == 1 else pictures
    places = _MEDALLIONS[: len(pictures) // 2 * 2 or 1]
    for picture, (across, down, radius) in zip(pictures, places, strict=False):
        centre = front.middle + across * unit, front.y + down * front.height
        shapes += medallion(picture, *centre, radius * unit, shadow)
    shapes += title_letters(options.title, safe.band(0, 0.255), unit / 5.5)
    facts = [*_kinds(book), *(each.render(lang) for each in [book.levels] if each)]
    subtitle = options.subtitle or " · ".join(facts[:3])
    shapes += banner(subtitle, safe.band(0.263, 0.33), shadow)
    noun = plural("puzzle", "puzzles", book.count).render(lang)
    spot = front.middle + 0.335 * unit, front.y + 0.415 * front.height
    shapes.append(Group(rosette(str(book.count), noun, 0.098 * unit), *spot, 1, 10))
    foot = _foot(front).trimmed(8, _SAFE, _SAFE)
    words = options.author or book.summary.render(lang)
    return shapes + paragraph(words, foot, unit / 20, WHITE, bold=True, centred=True)


def _own_picture(options: BookOptions, front: Box) -> list[Shape]:
    """Return the user's picture in a white frame, between the title and the foot."""
    if not (source := options.cover_picture):
        return []
    from damier.picture.photos import open_photo, pack_photo, shrunk

    room = front.band(0.365, 0.86).trimmed(sides=_SAFE + 8)
    with about_option("cover_picture"):
        photo = open_photo(source)
    scale = min(room.width / photo.width, room.height / photo.height)
    if (dpi := INCH / scale) < printers.MIN_DPI:
        raise too_coarse("cover_picture", source, dpi)
    width, height = scale * photo.width, scale * photo.height
    box = Box(
        room.middle - width / 2, room.y + (room.height - height) / 2, width, height
    )
    data = pack_photo(shrunk(photo, round(max(width, height) * 400 / INCH)))
    return [
        Path(rectangle(*box.trimmed(-7, -7, -7), 16), WHITE),
        Group([Image(data, *box)], clip=rectangle(*box, 10)),
    ]


def _back(book: Book, back: Box, colour: Colour) -> list[Shape]:
    options, lang, unit = book.recipe.options, book.recipe.options.lang, back.width
    safe, shadow = back.trimmed(_SAFE, _SAFE, _SAFE), blend(colour, INK, 0.45)
    shapes = title_letters(options.title, safe.band(0, 0.11), unit / 11)
    panel = safe.band(0.135, 0.46).trimmed(sides=0.03 * unit)
    shapes += [
        Path(rectangle(*panel, 16).moved(3, 5), shadow),
        Path(rectangle(*panel, 16), WHITE),
    ]
    room = panel.trimmed(0.03 * unit, 0.03 * unit, 0.05 * unit)
    if options.back_text:
        text = options.back_text
        shapes += paragraph(text, room, unit / 29, INK, centred=True, leading=1.4)
    else:
        shapes += _blurb(book, room, colour)
    height = 0.26 * back.height
    y = safe.y + 0.5 * safe.height + height / 2
    for at, (drawing, entry) in enumerate(_samples(book, (0.02, 0.32, 0.68))):
        level = None if options.no_level else entry.stats.level
        caption = _("Level {level}", level=level).render(lang) if level else ""
        face = card(drawing, 0.255 * unit, height, shadow, caption)
        shapes.append(
            Group(face, back.middle + 0.283 * unit * (at - 1), y, 1, 3 * (at - 1))
        )
    barcode = barcode_box(back)
    side = min(0.135 * unit, (barcode.x - safe.x) / 3.2)
    for at, pictures in enumerate(book.characters(7, plain=False)[::-1][:3]):
        x, y = safe.x + side * (0.5 + 1.05 * at), _foot(back).y - 0.2 * side
        shapes += medallion(pictures[0], x, y, 0.48 * side, shadow)
    return [*shapes, Path(rectangle(*barcode), WHITE)]


def _blurb(book: Book, room: Box, colour: Colour) -> list[Shape]:
    """Return a list of what the book holds, for a back with no text of the user's."""
    lang = book.recipe.options.lang
    facts = [book.summary, book.levels, _("No two alike, and every one can be solved")]
    lines = [each.render(lang) for each in facts if each]
    if len(kinds := _kinds(book)) > 1:
        lines.insert(0, " · ".join(kinds))
    headline = _("Sharpen your pencil!").render(lang)
    shapes = paragraph(headline, room.band(0, 0.3), room.width / 12, INK, True, True)
    size = min(fitting_size(line, room.width / 21, 0.9 * room.width) for line in lines)
    left = room.middle - max(text_width(line, size) for line in lines) / 2 + 0.7 * size
    for at, line in enumerate(lines):
        y = room.y + room.height * (0.33 + 0.65 * (at + 0.5) / len(lines))
        shapes += [
            *tick(left - size, y, 0.55 * size, colour),
            Text(line, left, y, size, INK, "start"),
        ]
    return shapes


def _kinds(book: Book) -> list[str]:
    lang, sections = book.recipe.options.lang, book.recipe.sections
    return [*dict.fromkeys(each.kind.title.render(lang) for each in sections)]


def _spine(options: BookOptions, spine: Box, ground: Colour) -> list[Shape]:
    """Return the title and author, read from the top, or in French from the foot."""
    size = min(20, (spine.width - 2 * printers.SPINE_CLEARANCE))
    text = "   ·   ".join(filter(None, [options.title, options.author]))
    size = fitting_size(text, size, 0.72 * spine.height, bold=True)
    if size < SMALLEST:
        return []
    red, green, blue = channels(ground)
    ink = INK if 0.3 * red + 0.59 * green + 0.11 * blue > 165 else WHITE
    words = Text(text, 0, -0.08 * size, size, ink, bold=True)
    angle = -90 if options.lang == "fr" else 90
    return [Group([words], spine.middle, spine.y + 0.46 * spine.height, 1, angle)]


def _samples(book: Book, shares: tuple[float, ...]) -> list[tuple[Drawing, Entry]]:
    """Return puzzles from so far through the book, in colour: a kind each if it can."""
    by_kind: dict[str, list[tuple[Section, Entry]]] = {}
    for section, entry in book:
        by_kind.setdefault(section.kind.name, []).append((section, entry))
    runs, samples = [*by_kind.values()], []
    for at, share in enumerate(shares):
        run = runs[(at - 1) % len(runs)]
        near = run[int(share * len(run)) :][: 1 + len(run) // 10]
        section, entry = max(near, key=lambda each: _appeal(each[1]))
        options = {
            k: v for k, v in entry.draw_options.changed().items() if k != "plain"
        }
        samples.append((section.kind.draw(entry.puzzle, **options), entry))
    return samples


def _appeal(entry: Entry) -> tuple[bool, float]:
    """Prefer an outline, then a drawing that fills its card."""
    return entry.outlined, share_filled(entry.question.drawing, (1, 1.05))
