"""A drawing as SVG."""

from base64 import b64encode
from collections.abc import Iterable
from hashlib import blake2b
from html import escape

from damier.picture.drawing import Drawing, Group, Image, Path, Shape, Text
from damier.picture.fonts import CAPITAL_HEIGHT, FAMILY, check_characters, text_width
from damier.picture.outline import path_formatter
from damier.picture.pages import Page

_VERBS = "M%s %s", "L%s %s", "C%s %s %s %s %s %s", "Z"
_MAX_SIDE = 4000
# Browsers misplace glyphs of tiny sizes, so text is set at this one and scaled.
_TEXT_SIZE = 100


def to_svg(drawing: Drawing) -> str:
    """Return a whole SVG document."""
    width, height = drawing.width, drawing.height
    zoom, unit = min(drawing.unit_pixels, _MAX_SIDE / max(width, height)), ""
    if isinstance(drawing, Page):
        zoom, unit = 1, "pt"
    box = f'width="{width:.8g}" height="{height:.8g}"'
    back = f'<rect {box} fill="{drawing.background}"/>' if drawing.background else ""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg"'
        f' viewBox="0 0 {width:.8g} {height:.8g}"'
        f' width="{width * zoom:.6g}{unit}" height="{height * zoom:.6g}{unit}">'
        f"{back}{to_elements(drawing.shapes)}</svg>\n"
    )


def to_elements(shapes: Iterable[Shape]) -> str:
    """Return shapes as elements that can stand inside any SVG."""
    writer = _Writer()
    body = writer.shapes(shapes)
    if not writer.definitions:
        return body
    return f"<defs>{''.join(writer.definitions.values())}</defs>{body}"


class _Writer:
    """Writes elements, and gathers the images and clips that they refer to."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self.images: dict[bytes, str] = {}
        self.format_path = path_formatter(_VERBS)

    def shapes(self, shapes: Iterable[Shape]) -> str:
        return "".join(map(self.shape, shapes))

    def shape(self, shape: Shape) -> str:
        match shape:
            case Path():
                return _path(shape, self.format_path(shape.outline))
            case Text():
                return _text(shape)
            case Image():
                return self.image(shape)
            case Group():
                return self.group(shape)

    def define(self, tag: str, rest: str) -> str:
        # An id made from the content stays right when SVGs share a web page.
        name = "d" + blake2b(rest.encode(), digest_size=6).hexdigest()
        self.definitions[name] = f'<{tag} id="{name}"{rest}</{tag}>'
        return name

    def image(self, image: Image) -> str:
        if image.data not in self.images:
            sort = "png" if image.data.startswith(b"\x89PNG") else "jpeg"
            self.images[image.data] = self.define(
                "image",
                ' width="1" height="1" preserveAspectRatio="none"'
                f' href="data:image/{sort};base64,{b64encode(image.data).decode()}">',
            )
        matrix = f"{image.width:.8g} 0 0 {image.height:.8g} {image.x:.8g} {image.y:.8g}"
        return f'<use href="#{self.images[image.data]}" transform="matrix({matrix})"/>'

    def group(self, group: Group) -> str:
        transform = f"translate({group.x:.8g} {group.y:.8g})"
        if group.angle:
            transform += f" rotate({group.angle:.8g})"
        if group.scale != 1:
            transform += f" scale({group.scale:.8g})"
        clip = ""
        if group.clip:
            name = self.define(
                "clipPath", f'><path d="{self.format_path(group.clip)}"/>'
            )
            clip = f' clip-path="url(#{name})"'
        return f'<g transform="{transform}"{clip}>{self.shapes(group.shapes)}</g>'


def _path(path: Path, data: str) -> str:
    style = f'fill="{path.fill or "none"}"'
    if path.stroke:
        join = "round" if path.cap == "round" else "miter"
        style += (
            f' stroke="{path.stroke}" stroke-width="{path.width:.6g}"'
            f' stroke-linecap="{path.cap}" stroke-linejoin="{join}"'
        )
    if path.dash:
        style += f' stroke-dasharray="{" ".join(f"{part:g}" for part in path.dash)}"'
    return f'<path d="{data}" {style}/>'


def _text(text: Text) -> str:
    check_characters(text.text, text.bold)
    style = ' font-weight="bold"' if text.bold else ""
    if len(text.text) > 3:  # A viewer that lacks the font still keeps to the width.
        length = text_width(text.text, _TEXT_SIZE, text.bold)
        style += f' textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs"'
    return (
        f'<text transform="translate({text.x:.8g} {text.y:.8g})'
        f' scale({text.size / _TEXT_SIZE:.6g})" y="{CAPITAL_HEIGHT * _TEXT_SIZE / 2:g}"'
        f' font-family="{FAMILY},Helvetica,Arial,sans-serif" font-size="{_TEXT_SIZE}"'
        f' text-anchor="{text.anchor}" fill="{text.fill}" xml:space="preserve"{style}>'
        f"{escape(text.text)}</text>"
    )


Drawing._repr_svg_ = to_svg
