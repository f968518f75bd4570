"""A user's pictures as keys."""

from collections.abc import Sequence

import numpy as np

from damier.cards.model import Picture
from damier.core.language import _
from damier.core.progress import task
from damier.core.source import Source

_PIXELS = 600
_THUMBNAIL = 48
# In levels out of 255: what resizing and compressing do to a thumbnail.
_MAX_DIFFERENCE, _MAX_MEAN_DIFFERENCE = 48, 6


def distinct_pictures(sources: Sequence[Source]) -> list[Source]:
    """Open every picture, and return the largest file of those that look alike."""
    from PIL.Image import Resampling

    from damier.picture.photos import open_photo

    kept: list[Source] = []
    thumbnails = np.empty((len(sources), 3 * _THUMBNAIL**2), np.int16)
    with task(_("Reading pictures"), len(sources)) as work:
        for source in work.track(sorted(sources, key=lambda each: -len(each.data))):
            photo = open_photo(source, _PIXELS // 2)
            small = photo.resize((_THUMBNAIL, _THUMBNAIL), Resampling.BILINEAR)
            thumbnails[len(kept)] = np.asarray(small).ravel()
            gaps = abs(thumbnails[: len(kept)] - thumbnails[len(kept)])
            alike = gaps[gaps.max(1) <= _MAX_DIFFERENCE].mean(1) <= _MAX_MEAN_DIFFERENCE
            if not alike.any():
                kept.append(source)
    return kept


def as_key(source: Source) -> Picture:
    """Return a picture shrunk to what a card can show."""
    from damier.picture.photos import open_photo, pack_photo

    photo = open_photo(source, _PIXELS)
    return Picture(pack_photo(photo), *photo.size)
