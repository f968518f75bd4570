"""Reading a user's picture, and packing it for a drawing."""

import io
import warnings
from contextlib import suppress

from PIL import Image, ImageOps

from damier.core.errors import InputError, LimitError
from damier.core.language import _
from damier.core.source import Source

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")


def open_photo(source: Source, longest: int | None = None) -> Image.Image:
    """Return a picture upright, in RGB over white, and shrunk to `longest` pixels."""
    formats = [*_FORMATS]
    if source.data[4:8] == b"ftyp":
        import pi_heif

        pi_heif.register_heif_opener()
        formats.append("HEIF")
    try:
        with warnings.catch_warnings(action="ignore"):
            photo = Image.open(io.BytesIO(source.data), formats=formats)
            if longest:
                photo.draft("RGB", (longest, longest))
            photo.load()
            with suppress(Exception):  # It turns the pixels before it copies the tags.
                ImageOps.exif_transpose(photo, in_place=True)
            flat = _flattened(photo)
    except (Image.DecompressionBombError, MemoryError) as error:
        raise LimitError(_("this picture has too many pixels"), source.name) from error
    except Exception as error:  # On damaged data, decoders raise all sorts.
        raise InputError(_("not a picture, or a damaged one"), source.name) from error
    return shrunk(flat, longest) if longest else flat


def shrunk(photo: Image.Image, longest: int) -> Image.Image:
    """Return a picture with no side longer than so many pixels."""
    if (scale := longest / max(photo.size)) >= 1:
        return photo
    # Not `thumbnail`, which can leave a thin picture with no row at all.
    width, height = (max(1, round(side * scale)) for side in photo.size)
    return photo.resize((width, height), reducing_gap=2)


def _flattened(photo: Image.Image) -> Image.Image:
    """Return RGB over white, with no metadata but a colour profile that fits it."""
    profile = photo.info.get("icc_profile") if photo.mode.startswith("RGB") else None
    if photo.mode.startswith("I"):  # Pillow would clip 16-bit greys, not scale them.
        photo = photo.convert("I").point(lambda grey: grey / 257).convert("L")
    if photo.has_transparency_data:
        paper = Image.new("RGBA", photo.size, "white")
        photo = Image.alpha_composite(paper, photo.convert("RGBA"))
    photo = photo.convert("RGB")
    photo.info = {"icc_profile": profile} if isinstance(profile, bytes) else {}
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
