"""Between NumPy columns, Arrow tables and Parquet bytes.

Arrays are wrapped as buffers: `pyarrow.array` and `to_numpy` would import pandas.
"""

import io
import json
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from damier.puzzle.columns import Batch, Column

PADDING = -1

IMAGE = pa.struct({"bytes": pa.binary(), "path": pa.string()})

_TEXTS = ("id", "prompt", "answer")
"""All different, and in no order: not worth statistics, or a dictionary."""
_GROUP_VALUES = 1 << 20  # Encoding a row group takes many bytes for each.


def to_table(batch: Batch) -> pa.Table:
    """Return a table whose types depend on the arrays' types and shapes alone."""
    return pa.table({name: to_arrow(column) for name, column in batch.items()})


def to_arrow(column: Column) -> pa.Array:
    """Return one column."""
    if isinstance(column, tuple):
        values, lengths = column
        return pa.ListArray.from_arrays(to_arrow(_offsets(lengths)), to_arrow(values))
    if column.ndim > 1:
        values = to_arrow(column.ravel())
        return pa.FixedSizeListArray.from_arrays(values, math.prod(column.shape[1:]))
    if column.dtype.kind == "S":
        letters = column.view(np.uint8)
        dtype = pa.string()
        parts = [_offsets(np.strings.str_len(column)), letters[letters > 0]]
    elif column.dtype.kind == "b":
        dtype, parts = pa.bool_(), [np.packbits(column, bitorder="little")]
    else:
        dtype, parts = pa.from_numpy_dtype(column.dtype), [np.ascontiguousarray(column)]
    return pa.Array.from_buffers(dtype, len(column), [None, *map(pa.py_buffer, parts)])


def to_images(files: Sequence[bytes]) -> pa.Array:
    """Return PNG files as Hugging Face stores pictures. An empty one is null."""
    lengths = np.array([*map(len, files)])
    parts = map(pa.py_buffer, (_offsets(lengths), b"".join(files)))
    data = pa.Array.from_buffers(pa.binary(), len(files), [None, *parts])
    children = data, pa.nulls(len(files), pa.string())
    missing = to_arrow(lengths == 0)
    return pa.StructArray.from_arrays(children, fields=[*IMAGE], mask=missing)


def ragged(table: pa.Table) -> pa.Table:
    """Return a table whose lists may have any length."""
    fields = [
        each.with_type(pa.list_(each.type.value_type))
        if pa.types.is_fixed_size_list(each.type)
        else each
        for each in table.schema
    ]
    return table.cast(pa.schema(fields))


def _offsets(lengths: NDArray[np.integer]) -> NDArray[np.int32]:
    return np.concatenate([[0], lengths.cumsum()], dtype=np.int32)


def fingerprints(table: pa.Table) -> NDArray[np.int64]:
    """Return a table's `fingerprint` column."""
    return integers(table, "fingerprint")


def integers(table: pa.Table, name: str) -> NDArray[np.int64]:
    """Return a column of 64-bit numbers."""
    chunks = table[name].chunks
    return np.concatenate([np.empty(0, np.int64), *map(np.from_dlpack, chunks)])


def select(table: pa.Table, wanted: NDArray[np.bool_]) -> pa.Table:
    """Return some rows of a table."""
    return table if wanted.all() else table.filter(to_arrow(wanted))


def to_numpy(array: pa.Array) -> NDArray[Any]:
    """Return a column as a new array; lists are padded to the longest."""
    if array.type == IMAGE:
        return _pixels([each and each["bytes"] for each in array.to_pylist()])
    if pa.types.is_fixed_size_list(array.type):
        return to_numpy(array.flatten()).reshape(-1, array.type.list_size)
    if not pa.types.is_nested(array.type):
        values: NDArray[Any] = array.to_numpy(zero_copy_only=False, writable=True)
        return values.astype(np.str_) if values.dtype == object else values
    values, lengths = to_numpy(array.flatten()), to_numpy(array.value_lengths())
    present = np.arange(lengths.max(initial=0)) < lengths[:, None]
    padded = np.full(present.shape, PADDING, np.result_type(values, np.int8))
    padded[present] = values
    return padded


def _pixels(files: list[bytes | None]) -> NDArray[np.uint8]:
    """Return `[picture, y, x, channel]`, with zeros where there is no picture."""
    from PIL import Image

    images = {
        place: np.asarray(Image.open(io.BytesIO(file)).convert("RGB"))
        for place, file in enumerate(files)
        if file
    }
    shape = next((image.shape for image in images.values()), (0, 0, 3))
    pixels = np.zeros((len(files), *shape), np.uint8)
    for place, image in images.items():
        pixels[place] = image
    return pixels


def _with_features(schema: pa.Schema) -> pa.Schema:
    """Tell Hugging Face which columns are pictures."""
    image = {"_type": "Image", "mode": "RGB"}
    if not (features := {each.name: image for each in schema if each.type == IMAGE}):
        return schema
    note = json.dumps({"info": {"features": features}})
    return schema.with_metadata((schema.metadata or {}) | {b"huggingface": note})


def encode(table: pa.Table, wanted: NDArray[np.bool_]) -> pa.Buffer:
    """Return some rows of a table as a Parquet file, copying a group at a time."""
    rows = np.flatnonzero(wanted)
    plain = [each.name for each in table.schema if not pa.types.is_nested(each.type)]
    widths = [getattr(each.type, "list_size", 1) for each in table.schema]
    group_rows = max(1, _GROUP_VALUES // sum(widths))
    lists = [f"{name}.list.element" for name in table.column_names if name not in plain]
    plain = [name for name in plain if name not in _TEXTS]
    sink = pa.BufferOutputStream()
    with pq.ParquetWriter(
        sink,
        _with_features(table.schema),
        compression="zstd",
        write_statistics=plain,
        use_dictionary=plain + lists,
        write_page_checksum=True,
    ) as writer:
        for first in range(0, len(rows), group_rows):
            span = slice(rows[first], rows[first : first + group_rows][-1] + 1)
            # In one chunk, or the bytes would depend on how the rows were batched.
            writer.write_table(select(table[span], wanted[span]).combine_chunks())
    return sink.getvalue()


def decode(data: bytes, columns: list[str] | None = None) -> pa.Table:
    """Return the table in a Parquet file."""
    file = pq.ParquetFile(pa.py_buffer(data), page_checksum_verification=True)
    return file.read(columns)
