"""From pixels to smooth polygons, by marching squares."""

import math

import contourpy
import numpy as np
import shapely
from PIL import Image, ImageFilter

_MIN_PIXELS, _MAX_PIXELS = 90_000, 1_500_000
_BLUR = 1.2  # Pixels: enough to hide their steps.
_TOLERANCE = 0.15  # Of a pixel.
_MARGIN = 4


def contours(ink: Image.Image) -> shapely.MultiPolygon:
    """Return the light parts of a picture in greys, in its pixels."""
    pixels = ink.width * ink.height
    zoom = math.sqrt(min(max(pixels, _MIN_PIXELS), _MAX_PIXELS) / pixels)
    size = math.ceil(ink.width * zoom), math.ceil(ink.height * zoom)
    blur = ImageFilter.GaussianBlur(_BLUR * max(zoom, 1))
    greys = np.asarray(ink.resize(size, Image.Resampling.BILINEAR).filter(blur))
    generator = contourpy.contour_generator(z=np.pad(greys, _MARGIN))
    polygons = []
    for points, offsets in zip(*generator.filled(127.5, 256), strict=True):
        scaled = (points + 0.5 - _MARGIN) * np.divide(ink.size, size)
        shell, *holes = np.split(scaled, offsets[1:-1])
        polygons.append(shapely.Polygon(shell, holes))
    return simplified(shapely.MultiPolygon(polygons), _TOLERANCE / zoom)


def simplified(area: shapely.Geometry, tolerance: float) -> shapely.MultiPolygon:
    """Return polygons with fewer corners, by the Douglas-Peucker algorithm."""
    fewer = shapely.simplify(area, tolerance, preserve_topology=False)
    return shapely.MultiPolygon(list(shapely.get_parts(fewer)))


def welded(area: shapely.MultiPolygon, radius: float) -> shapely.Geometry:
    """Fill the slits between an area's parts, where a disc of a radius cannot pass."""
    grown = shapely.buffer(shapely.get_parts(area), radius, quad_segs=4)
    closed = shapely.union_all(grown).buffer(-radius, quad_segs=4)
    # Closing each part alone fills its own holes and notches, which are to stay.
    own = shapely.union_all(shapely.buffer(grown, -0.99 * radius, quad_segs=4))
    slits = (closed - own).buffer(radius / 30, quad_segs=1)
    return simplified(area | slits, radius / 100)
