"""Silhouettes by name, traced from the solid font of Font Awesome Free.

Only the font file is read. It is under the SIL Open Font License, which puts no
condition on pages made with it; the same icons as SVG files would need a credit.
"""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Literal, NamedTuple

from damier.core.gallery import Gallery
from damier.core.language import Phrase, _

if TYPE_CHECKING:
    import shapely

_FONT = "static/fontawesomefree/webfonts/fa-solid-900.ttf"
_EM = 320
_WELD_RADIUS = _EM / 20
_PICTURE_TOLERANCE = _EM / 300


class Icon(NamedTuple):
    """A glyph, and what makes it a better maze."""

    label: Phrase
    code: int
    repair: Literal["weld", "largest"] | None = None
    """For a glyph in pieces: fill the slits between them, or keep only the largest."""


ICONS = {
    # Animals
    "cat": Icon(_("Cat"), 0xF6BE, "weld"),
    "dog": Icon(_("Dog"), 0xF6D3, "weld"),
    "horse": Icon(_("Horse"), 0xF6F0),
    "pony": Icon(_("Pony"), 0xF7AB),
    "cow": Icon(_("Cow"), 0xF6C8),
    "pig": Icon(_("Pig"), 0xF4D3, "largest"),
    "hippo": Icon(_("Hippo"), 0xF6ED),
    "frog": Icon(_("Frog"), 0xF52E),
    "fish": Icon(_("Fish"), 0xF578),
    "goldfish": Icon(_("Goldfish"), 0xE4F2),
    "crow": Icon(_("Crow"), 0xF520),
    "dove": Icon(_("Dove"), 0xF4BA, "weld"),
    "kiwi": Icon(_("Kiwi"), 0xF535),
    "dragon": Icon(_("Dragon"), 0xF6D5, "weld"),
    "beetle": Icon(_("Beetle"), 0xF188, "weld"),
    "spider": Icon(_("Spider"), 0xF717),
    "mosquito": Icon(_("Mosquito"), 0xE52B),
    "worm": Icon(_("Worm"), 0xE599),
    "paw": Icon(_("Paw"), 0xF1B0),
    "bone": Icon(_("Bone"), 0xF5D7),
    "egg": Icon(_("Egg"), 0xF7FB),
    "feather": Icon(_("Feather"), 0xF56B),
    # Nature
    "tree": Icon(_("Tree"), 0xF1BB),
    "leaf": Icon(_("Leaf"), 0xF06C),
    "clover": Icon(_("Clover"), 0xE139),
    "mountain": Icon(_("Mountain"), 0xF6FC),
    "cloud": Icon(_("Cloud"), 0xF0C2),
    "droplet": Icon(_("Droplet"), 0xF043),
    "flame": Icon(_("Flame"), 0xF06D),
    "lightning": Icon(_("Lightning"), 0xF0E7),
    "snowman": Icon(_("Snowman"), 0xF7D0),
    # Space
    "sun": Icon(_("Sun"), 0xF185),
    "moon": Icon(_("Moon"), 0xF186),
    "star": Icon(_("Star"), 0xF005),
    "meteor": Icon(_("Meteor"), 0xF753, "largest"),
    "rocket": Icon(_("Rocket"), 0xF135),
    "shuttle": Icon(_("Shuttle"), 0xF197),
    "robot": Icon(_("Robot"), 0xF544, "weld"),
    # Tales
    "crown": Icon(_("Crown"), 0xF521),
    "tower": Icon(_("Tower"), 0xF447, "weld"),
    "knight": Icon(_("Knight"), 0xF441, "weld"),
    "shield": Icon(_("Shield"), 0xF132),
    "key": Icon(_("Key"), 0xF084),
    "gem": Icon(_("Gem"), 0xF3A5),
    "ghost": Icon(_("Ghost"), 0xF6E2),
    "skull": Icon(_("Skull"), 0xF54C),
    "wizard-hat": Icon(_("Wizard hat"), 0xF6E8, "weld"),
    "mask": Icon(_("Mask"), 0xF6FA),
    # Food
    "apple": Icon(_("Apple"), 0xF5D1),
    "lemon": Icon(_("Lemon"), 0xF094),
    "carrot": Icon(_("Carrot"), 0xF787),
    "pepper": Icon(_("Pepper"), 0xF816, "weld"),
    "pizza": Icon(_("Pizza"), 0xF818, "weld"),
    "ice-cream": Icon(_("Ice cream"), 0xF810, "weld"),
    "cookie": Icon(_("Cookie"), 0xF564),
    "cake": Icon(_("Cake"), 0xF1FD, "weld"),
    "cup": Icon(_("Cup"), 0xF7B6),
    # Vehicles
    "car": Icon(_("Car"), 0xF5E4),
    "truck": Icon(_("Truck"), 0xF0D1),
    "tractor": Icon(_("Tractor"), 0xF722, "weld"),
    "bus": Icon(_("Bus"), 0xF5B6),
    "train": Icon(_("Train"), 0xF238),
    "plane": Icon(_("Plane"), 0xF072),
    "sailboat": Icon(_("Sailboat"), 0xE445),
    "ship": Icon(_("Ship"), 0xF21A),
    "anchor": Icon(_("Anchor"), 0xF13D),
    # Things
    "heart": Icon(_("Heart"), 0xF004),
    "smiley": Icon(_("Smiley"), 0xF118),
    "hand": Icon(_("Hand"), 0xF256),
    "tooth": Icon(_("Tooth"), 0xF5C9),
    "house": Icon(_("House"), 0xF015),
    "school": Icon(_("School"), 0xF549, "largest"),
    "tent": Icon(_("Tent"), 0xE57D),
    "umbrella": Icon(_("Umbrella"), 0xF0E9, "weld"),
    "bell": Icon(_("Bell"), 0xF0F3, "weld"),
    "gift": Icon(_("Gift"), 0xF06B),
    "trophy": Icon(_("Trophy"), 0xF091),
    "puzzle": Icon(_("Jigsaw"), 0xF12E),
    "guitar": Icon(_("Guitar"), 0xF7A6),
    "music": Icon(_("Music"), 0xF001),
    "palette": Icon(_("Palette"), 0xF53F),
    "bulb": Icon(_("Bulb"), 0xF0EB, "weld"),
    "shirt": Icon(_("Shirt"), 0xF553),
    "padlock": Icon(_("Padlock"), 0xF023),
}
_SYNONYMS = {
    "crow": ("bird", "oiseau"),
    "tree": ("fir", "arbre"),
    "tower": ("castle", "château"),
    "key": ("clef",),
    "gem": ("diamond",),
    "ship": ("boat", "navire"),
    "plane": ("airplane", "aeroplane"),
}


@cache
def icon_shape(name: str) -> "shapely.Geometry":
    """Return an icon's polygons, in a box from (0, 0)."""
    import shapely
    from PIL import Image, ImageDraw, ImageFont

    from damier.picture.contours import contours, welded

    icon, path = ICONS[name], str(files("fontawesomefree") / _FONT)
    font = ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)
    _left, _top, right, bottom = font.getbbox(chr(icon.code))
    page = Image.new("L", (int(right) + 16, int(bottom) + 16))
    ImageDraw.Draw(page).text((8, 8), chr(icon.code), 255, font)
    shape: shapely.Geometry = contours(page)
    if icon.repair == "largest":
        shape = max(shapely.get_parts(shape), key=shapely.area)
    elif icon.repair == "weld":
        shape = welded(shape, _WELD_RADIUS)
    return shapely.transform(shape, lambda points: points - shape.bounds[:2])


@cache
def icon_path(name: str) -> str:
    """Return an icon as SVG path data, centred in a square of side 1."""
    import shapely

    shape = icon_shape(name).simplify(_PICTURE_TOLERANCE)
    _left, _top, width, height = shape.bounds
    side = max(width, height)
    shift = (side - width) / 2, (side - height) / 2
    rings = (
        (shapely.get_coordinates(ring)[1:] + shift) / side
        for ring in shapely.get_rings(shapely.get_parts(shape))
    )
    return "".join(
        "M" + " ".join(f"{value:.3f}".lstrip("0") for value in ring.flat) + "Z"
        for ring in rings
    )


ICON = Gallery(
    {name: icon.label for name, icon in ICONS.items()}, icon_path, synonyms=_SYNONYMS
)
