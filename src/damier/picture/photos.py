"""Reading a user's picture, and packing it for a drawing."""

import io
import warnings

from PIL import Image, ImageOps

from damier.core.errors import InputError, LimitError
from damier.core.language import _
from damier.core.source import Source

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def open_photo(source: Source, longest: int | None = None) -> Image.Image:
    """Return a picture upright, in RGB over white, and shrunk to `longest` pixels."""
    try:
        with warnings.catch_warnings(action="ignore"):
            photo: Image.Image = Image.open(io.BytesIO(source.data), formats=_FORMATS)
            if longest:
                photo.draft("RGB", (longest, longest))
            photo = ImageOps.exif_transpose(photo)
    except Image.DecompressionBombError as error:
        raise LimitError(_("this picture has too many pixels"), source.name) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError(_("not a picture, or a damaged one"), source.name) from error
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit greys, not scale them.
        photo = photo.convert("I").point(lambda grey: grey / 257).convert("L")
    if photo.has_transparency_data:
        paper = Image.new("RGBA", photo.size, "white")
        photo = Image.alpha_composite(paper, photo.convert("RGBA"))
    photo = photo.convert("RGB")
    if longest:
        photo.thumbnail((longest, longest))
    return photo


def pack_photo(photo: Image.Image) -> bytes:
    """Return data for an `Image` shape, with none of the original's metadata."""
    bare = photo.convert("RGB")
    bare.info.clear()
    file = io.BytesIO()
    if bare.getcolors(256):  # Line art, which JPEG would smudge.
        bare.save(file, "PNG")
    else:
        bare.save(file, "JPEG", quality=88)
    return file.getvalue()
