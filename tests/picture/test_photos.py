"""Opening pictures as cameras and editors save them, sound or not."""

import io
import random
import struct
from pathlib import Path

import pytest
from PIL import Image

from damier import DamierError
from damier.core.source import Source
from damier.core.values import PHOTO_SUFFIXES, Folder
from damier.picture.photos import open_photo, pack_photo

SUFFIXES = [".png", ".jpg", ".jfif", ".gif", ".bmp", ".webp", ".tif", ".avif", ".heic"]


def sample(suffix, exif=None):
    """Return red beside blue, 64x32, tagged to be turned so that red is on top."""
    if suffix == ".heic":  # The same picture, saved by pillow-heif.
        return Path(__file__).with_name("turned.heic").read_bytes()
    picture, file, tags = Image.new("RGB", (64, 32), "red"), io.BytesIO(), Image.Exif()
    picture.paste("blue", (32, 0, 64, 32))
    tags.update({274: 6, 271: "Phone", 282: 72.0, 296: 2})
    if suffix in (".gif", ".bmp"):  # They hold no tags.
        picture = picture.transpose(Image.Transpose.ROTATE_270)
    picture.save(file, Image.registered_extensions()[suffix], exif=exif or tags)
    return file.getvalue()


def assert_upright(photo):
    assert photo.size == (32, 64)
    assert photo.getpixel((16, 8)) == pytest.approx((255, 0, 0), abs=12)
    assert photo.getpixel((16, 56)) == pytest.approx((0, 0, 255), abs=12)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_each_format_is_found_in_a_folder_and_opens_upright(tmp_path, suffix):
    (tmp_path / f"IMG{suffix.upper()}").write_bytes(sample(suffix))
    (source,) = Folder(PHOTO_SUFFIXES).convert(tmp_path)
    assert_upright(open_photo(source))
    assert open_photo(source, 16).size == (8, 16)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp"])
@pytest.mark.parametrize("tag", [256, 271, 282, 296, 306, 34665, 34853])
def test_a_tag_of_the_wrong_type_does_not_matter(suffix, tag):
    for field_type in range(1, 13):
        entries = struct.pack("<HHII", 274, 3, 1, 6)
        entries += struct.pack("<HHII", tag, field_type, 1, 38)
        exif = b"Exif\0\0II*\0\x08\0\0\0\x02\0" + entries + bytes(4) + b"\xff" * 8
        assert_upright(open_photo(Source("f", sample(suffix, exif))))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_damaged_picture_opens_or_is_named(suffix, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100_000)
    rng, sound, refused = random.Random(1), sample(suffix), 0
    for _ in range(150):
        data = bytearray(
            sound[: rng.choice([None, None, rng.randrange(9, len(sound))])]
        )
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(min(len(data), 700))] = rng.choice(
                [*range(13), 128, 255]
            )
        try:
            photo = open_photo(Source("photo", bytes(data)), 40)
        except DamierError as error:
            assert error.file == "photo"
            refused += 1
        else:
            photo.save(io.BytesIO(), "PNG")
            assert pack_photo(photo)
    assert 0 < refused < 150


def test_a_thin_picture_keeps_a_row_when_shrunk():
    file = io.BytesIO()
    Image.new("L", (6000, 2)).save(file, "PNG")
    assert open_photo(Source("f", file.getvalue()), 40).size == (40, 1)
