"""Pictures of one size as a looping GIF."""

import io
from collections.abc import Iterable, Sequence

from PIL import Image


def to_gif(
    frames: Iterable[Image.Image],
    milliseconds: Sequence[int],
    samples: Sequence[Image.Image],
) -> bytes:
    """Return a GIF of RGB frames, in the colours found in a few sample frames.

    With one palette and no dithering, what stands still neither flickers nor is
    stored twice.
    """
    width, height = samples[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for index, sample in enumerate(samples):
        strip.paste(sample, (0, height * index))
    # Coverage, unlike frequency, keeps the colour of a small walker.
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=1)
    indexed = (
        frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames
    )
    file = io.BytesIO()
    next(indexed).save(
        file, "GIF", save_all=True, append_images=indexed, duration=milliseconds, loop=0
    )
    return file.getvalue()
