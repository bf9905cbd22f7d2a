"""Puzzles in any container, cut into chunks of bytes while earlier chunks are worked on."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from ._chunks import ACCEPTED, check_arrow, from_arrow, from_matrix, from_numpy_text, from_objects
from ._job import Chunk, NinefoldError
from ._options import whole

CHUNK_ROWS = 1 << 15
# A number for each digit of each cell. A model's scores may have classes for 0 and 10 too.
BY_DIGIT = [shape for n in (9, 10, 11) for shape in ((81 * n,), (81, n), (9, 9, n))]


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


Puzzles = str | bytes | Iterable[Any] | ArrayLike


class Incoming(NamedTuple):
    """What the native module is to expect."""

    size: int
    offset: int
    answers: int | None = None


@dataclass
class Rows:
    source: Any
    convert: Callable[[Any], Chunk]
    # That of a pandas input.
    index: Any = None
    offset: int = 0

    def __len__(self) -> int:
        return len(self.source)

    def incoming(self) -> Incoming:
        return Incoming(len(self), self.offset)

    def chunks(self) -> Iterator[Chunk]:
        rows = len(self)
        for start in range(0, rows, CHUNK_ROWS):
            if len(self) != rows:
                raise RuntimeError("the list of puzzles changed its length during the call")
            yield self.convert(self.source[start : start + CHUNK_ROWS])


def rows_of(puzzles: Any, offset: object = 0) -> Rows:
    rows = _rows_of(puzzles)
    rows.offset = whole("offset", offset or 0, 0, 245)
    return rows


def _rows_of(puzzles: Any) -> Rows:
    if isinstance(puzzles, str | bytes | pa.Scalar):
        return Rows([puzzles], from_objects)
    if _is_a(puzzles, "pandas", "Series") or _is_a(puzzles, "pandas", "Index"):
        rows = rows_of(_pandas_values(puzzles))
        if len(rows) != len(puzzles):
            raise NinefoldError(f"a column of {puzzles.dtype} holds no puzzles: {ACCEPTED}")
        return Rows(rows.source, rows.convert, getattr(puzzles, "index", None))
    if _is_a(puzzles, "polars", "Series"):
        return rows_of(puzzles.to_arrow())
    if isinstance(puzzles, pa.Array | pa.ChunkedArray):
        if isinstance(puzzles.type, pa.BaseExtensionType):
            puzzles = puzzles.cast(puzzles.type.storage_type)
        check_arrow(puzzles.type)
        return Rows(puzzles, from_arrow)
    if isinstance(puzzles, Mapping | pa.Table | pa.RecordBatch) or hasattr(puzzles, "columns"):
        raise TypeError("this is a table: give the column that holds the puzzles, or an n×81 array")
    if hasattr(puzzles, "__array__"):
        return _numpy_rows(np.asanyarray(puzzles))
    if isinstance(puzzles, os.PathLike) or not isinstance(puzzles, Iterable):
        raise TypeError(
            f"a {type(puzzles).__name__} holds no puzzles: {ACCEPTED}, or use classify_file for a file"
        )
    # A copy of a long list would cost each run of the garbage collector a pass over it.
    items = puzzles if isinstance(puzzles, list) else list(puzzles)
    if len(items) in (9, 81) and _is_one_grid(items):
        return _numpy_rows(np.array(items))
    return Rows(items, from_objects)


def _is_a(value: object, module: str, name: str) -> bool:
    """Imports nothing: a module that is not loaded has made no values."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _pandas_values(column: Any) -> Any:
    if not isinstance(column.dtype, np.dtype):
        with suppress(pa.ArrowException):
            return pa.array(column.array)
    values = column.to_numpy()
    # A column without any value has the type float.
    return values.astype(object) if values.dtype.kind == "f" and np.isnan(values).all() else values


def _is_one_grid(items: list[Any]) -> bool:
    if len(items) == 9 and all(
        isinstance(row, list | tuple | np.ndarray) and np.size(row) == 9 for row in items
    ):
        items = [cell for row in items for cell in row]
    return len(items) == 81 and all(isinstance(cell, int | np.integer) for cell in items)


def _numpy_rows(array: NDArray[Any]) -> Rows:
    kind = array.dtype.kind
    if kind in "OUST" and array.ndim <= 1:
        return Rows(array.reshape(-1), from_numpy_text)
    if kind == "O" and array.shape[1:] in ((81,), (9, 9)):
        return Rows(array, from_numpy_text)
    if array.shape == (0,):
        return Rows([], from_objects)
    if kind in "iubf" and array.shape[1:] in BY_DIGIT:
        return Rows(array, from_matrix)
    if kind in "iubf" and array.shape == (729,):
        return Rows(array[np.newaxis], from_matrix)
    if kind not in "iu":
        raise NinefoldError(
            f"an array of {array.dtype} with shape {array.shape} holds no puzzles: {ACCEPTED}"
        )
    if array.shape in ((81,), (9, 9)):
        return Rows(array.reshape(1, 81), from_matrix)
    if array.shape[1:] not in ((81,), (9, 9)):
        shapes = "(n, 81) or (n, 9, 9), or if one-hot (n, 729), (n, 81, 9) or (n, 9, 9, 9)"
        raise NinefoldError(f"an integer array needs the shape {shapes}, not {array.shape}")
    return Rows(array, from_matrix)
