"""Results as Arrow columns, wrapped around the buffers that the native module fills."""

import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from ._native import Classifier

if TYPE_CHECKING:
    import pandas
    import polars

Report = dict[str, Any]


class Columns(dict[str, pa.ChunkedArray]):
    """Arrow columns by name, with one row for each row or record of the input.

    `report` is the report of the classification. It is empty for a single batch and for `dedupe`.
    """

    def __init__(
        self, columns: Mapping[str, pa.ChunkedArray], report: bytes = b"{}", index: Any = None
    ) -> None:
        super().__init__(columns)
        self._report_text = report
        self._index = index

    @cached_property
    def report(self) -> Report:
        # On demand, since it can list thousands of sets of techniques.
        report: Report = json.loads(self._report_text)
        return report

    def to_arrow(self) -> pa.Table:
        return pa.table(dict(self))

    def to_pandas(self) -> "pandas.DataFrame":
        """A frame with nullable integers, and with the index of the input if that came from pandas."""
        import pandas

        # Lists stay objects: pandas cannot read back a Parquet file that it wrote from Arrow-backed ones.
        nullable = {pa.int32(): pandas.Int32Dtype(), pa.int64(): pandas.Int64Dtype()}
        frame = self.to_arrow().to_pandas(types_mapper=nullable.get)
        if self._index is not None:
            frame.index = self._index
        return frame

    def to_polars(self) -> "polars.DataFrame":
        import polars

        return polars.DataFrame(self.to_arrow())


def record_schema(classifier: Classifier, *, from_files: bool) -> pa.Schema:
    """The Arrow type of each type of field, as src/columns.rs fills it."""
    types = {
        "boolean": pa.bool_(),
        "integer": pa.int32(),
        "position": pa.int64(),
        "decimal": pa.float64(),
        "name": pa.string(),
        "text": pa.string(),
        "grid": pa.string(),
        "techniques": pa.list_(pa.string()),
        "sweeps": pa.struct([(name, pa.int32()) for name in classifier.techniques()]),
    }
    return pa.schema([(name, types[kind]) for name, kind in classifier.columns(from_files)])


def gather(schema: pa.Schema, frames: Iterable[bytes]) -> dict[str, pa.ChunkedArray]:
    """Columns with a chunk for each frame. Nothing is copied."""
    chunks: list[list[pa.Array]] = [[] for _ in schema]
    for frame in frames:
        rows, buffers = int.from_bytes(frame[:8], sys.byteorder), _buffers(frame)
        for column, kind in zip(chunks, schema.types, strict=True):
            column.append(_array(kind, rows, buffers))
    return {
        field.name: pa.chunked_array(column, field.type) for field, column in zip(schema, chunks, strict=True)
    }


def _buffers(frame: bytes) -> Iterator[pa.Buffer]:
    whole, start = pa.py_buffer(frame), 8
    while start < len(frame):
        length = int.from_bytes(frame[start : start + 8], sys.byteorder)
        yield whole.slice(start + 8, length)
        start += 8 + length + -length % 8


def _array(kind: pa.DataType, rows: int, buffers: Iterator[pa.Buffer]) -> pa.Array:
    validity = next(buffers)
    own, children = [validity if validity.size else None], None
    if pa.types.is_struct(kind):
        children = [_array(field.type, rows, buffers) for field in kind]
    elif pa.types.is_list(kind):
        own.append(offsets := next(buffers))
        items = int.from_bytes(offsets[-4:].to_pybytes(), sys.byteorder)
        children = [_array(kind.value_type, items, buffers)]
    else:
        own += [next(buffers) for _ in range(kind.num_buffers - 1)]
    return pa.Array.from_buffers(kind, rows, own, children=children)
