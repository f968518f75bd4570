"""NumPy's `.npy` files, as the rows of text that every puzzle reads."""

import io
import math
import warnings

import numpy as np
from numpy.lib import format as npy_format

from damier.core.errors import InputError
from damier.core.language import _
from damier.core.source import Source

SIGNATURE = b"\x93NUMPY"


def as_text(source: Source) -> Source:
    """Return a line for each row of an array. Pickled objects are never loaded."""
    stream = io.BytesIO(source.data)
    try:
        read_header = npy_format.read_array_header_2_0
        if npy_format.read_magic(stream) == (1, 0):
            read_header = npy_format.read_array_header_1_0
        with warnings.catch_warnings(action="ignore"):  # About files from Python 2.
            shape, by_column, dtype = read_header(stream)
        # Unlike np.load, this allocates nothing for a shape that the file lacks.
        flat = np.frombuffer(source.data, dtype, math.prod(shape), stream.tell())
        array = np.atleast_2d(flat.reshape(shape, order="F" if by_column else "C"))
    except Exception:  # A damaged header fails in whichever parser meets it.
        array = np.empty(0)
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biufU":
        raise InputError(_("expected a whole NumPy array, of rows of numbers"))
    if array.dtype.kind == "U":
        text = "\n".join(map(",".join, array.tolist())).encode(errors="replace")
    elif np.isin(array, range(10)).all():
        spaced = np.full((len(array), 2 * array.shape[1]), ord(" "), np.uint8)
        spaced[:, ::2], spaced[:, -1] = array.astype(np.uint8) + ord("0"), ord("\n")
        text = spaced.tobytes()
    else:
        text = "\n".join(" ".join(map(str, row)) for row in array.tolist()).encode()
    return Source(source.name, text, source.path)
