"""Puzzles in any container, cut into chunks of bytes while earlier chunks are worked on."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ._job import Chunk, NinefoldError

CHUNK_ROWS = 1 << 15
NO_DIGIT = 255
ACCEPTED = "give strings, or 81 integers for each puzzle"


class ArrayLike(Protocol):
    def __array__(self) -> Any: ...


Puzzles = str | bytes | Iterable[Any] | ArrayLike


@dataclass
class Rows:
    source: Any
    convert: Callable[[Any], Chunk]
    # That of a pandas input.
    index: Any = None

    def __len__(self) -> int:
        return len(self.source)

    def chunks(self) -> Iterator[Chunk]:
        for start in range(0, len(self), CHUNK_ROWS):
            yield self.convert(self.source[start : start + CHUNK_ROWS])


def rows_of(puzzles: Any) -> Rows:
    if isinstance(puzzles, str | bytes):
        return Rows([puzzles], _from_objects)
    if _is_a(puzzles, "pandas", "Series") or _is_a(puzzles, "pandas", "Index"):
        values = puzzles.to_numpy() if isinstance(puzzles.dtype, np.dtype) else pa.array(puzzles.array)
        rows = rows_of(values.astype(object) if _is_all_nan(values) else values)
        if len(rows) != len(puzzles):
            raise NinefoldError(f"a column of {puzzles.dtype} holds no puzzles: {ACCEPTED}")
        return Rows(rows.source, rows.convert, getattr(puzzles, "index", None))
    if _is_a(puzzles, "polars", "Series"):
        return rows_of(puzzles.to_arrow())
    if isinstance(puzzles, pa.Array | pa.ChunkedArray):
        _check_arrow(puzzles.type)
        return Rows(puzzles, _from_arrow)
    if isinstance(puzzles, Mapping | pa.Table | pa.RecordBatch) or hasattr(puzzles, "columns"):
        raise TypeError("this is a table: give the column that holds the puzzles, or an n×81 array")
    if hasattr(puzzles, "__array__"):
        return _numpy_rows(np.asanyarray(puzzles))
    if isinstance(puzzles, os.PathLike) or not isinstance(puzzles, Iterable):
        raise TypeError(
            f"a {type(puzzles).__name__} holds no puzzles: {ACCEPTED}, or use classify_file for a file"
        )
    items = list(puzzles)
    if len(items) in (9, 81) and _is_one_grid(items):
        return _numpy_rows(np.array(items))
    return Rows(items, _from_objects)


def _is_a(value: object, module: str, name: str) -> bool:
    """Imports nothing: a module that is not loaded has made no values."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _is_all_nan(values: Any) -> bool:
    """Pandas gives a column without any value the type float."""
    return isinstance(values, np.ndarray) and values.dtype.kind == "f" and bool(np.isnan(values).all())


def _is_one_grid(items: list[Any]) -> bool:
    if len(items) == 9 and all(
        isinstance(row, list | tuple | np.ndarray) and np.size(row) == 9 for row in items
    ):
        items = [cell for row in items for cell in row]
    return len(items) == 81 and all(isinstance(cell, int | np.integer) for cell in items)


def _numpy_rows(array: NDArray[Any]) -> Rows:
    kind = array.dtype.kind
    if kind in "OUST" and array.ndim <= 1:
        return Rows(array.reshape(-1), lambda part: _from_objects(part.tolist()))
    if array.shape == (0,):
        return Rows([], _from_objects)
    if kind not in "iu":
        raise NinefoldError(
            f"an array of {array.dtype} with shape {array.shape} holds no puzzles: {ACCEPTED}"
        )
    if array.shape in ((81,), (9, 9)):
        return Rows(array.reshape(1, 81), _from_matrix)
    if array.shape[1:] not in ((81,), (9, 9)):
        raise NinefoldError(f"an integer array needs the shape (n, 81) or (n, 9, 9), not {array.shape}")
    return Rows(array, _from_matrix)


def _digits(values: NDArray[Any]) -> bytes:
    """A byte for each value. One that is no digit never becomes one."""
    values = np.ma.filled(np.ma.asarray(values, np.float64), NO_DIGIT) if np.ma.isMA(values) else values
    digits = values.astype(np.uint8, order="C")
    if values.dtype.itemsize > 1 and values.size and (values.min() < 0 or values.max() > 9):
        digits[(values < 0) | (values > 9)] = NO_DIGIT
    return digits.tobytes()


def _from_matrix(part: NDArray[Any]) -> Chunk:
    return True, _digits(part), (np.arange(len(part) + 1, dtype=np.int64) * 81).tobytes(), bytes(len(part))


def _is_list(kind: pa.DataType) -> bool:
    return pa.types.is_nested(kind) and hasattr(kind, "value_type")


def _check_arrow(kind: pa.DataType) -> None:
    inner = kind.value_type if pa.types.is_dictionary(kind) else kind
    if _is_list(kind):
        while _is_list(inner):
            inner = inner.value_type
        is_fit = pa.types.is_integer(inner) or pa.types.is_null(inner)
    else:
        is_fit = pa.types.is_null(inner) or (
            not pa.types.is_nested(inner) and any(word in str(inner) for word in ("string", "binary"))
        )
    if not is_fit:
        raise NinefoldError(f"a column of {kind} holds no puzzles: {ACCEPTED}")


def _from_arrow(part: pa.Array | pa.ChunkedArray) -> Chunk:
    pieces = part.chunks if isinstance(part, pa.ChunkedArray) else [part]
    if _is_list(part.type):
        return _from_lists(pa.concat_arrays(pieces))
    if pa.types.is_dictionary(part.type):
        pieces = [piece.dictionary.cast(pa.large_binary()).take(piece.indices) for piece in pieces]
    pieces = [piece.cast(pa.large_binary()) for piece in pieces if len(piece)]
    texts = pieces[0] if len(pieces) == 1 else pa.concat_arrays(pieces)
    _, offsets, data = texts.buffers()
    bounds = np.frombuffer(offsets, np.int64, len(texts) + 1, texts.offset * 8)
    content = data[int(bounds[0]) : int(bounds[-1])].to_pybytes() if data else b""
    return False, content, (bounds - bounds[0]).tobytes(), _missing(texts)


def _missing(array: pa.Array) -> bytes:
    return bytes(array.is_null().to_numpy(zero_copy_only=False)) if array.null_count else bytes(len(array))


def _from_lists(lists: pa.Array) -> Chunk:
    values, bounds = lists, np.arange(len(lists) + 1, dtype=np.int64)
    while _is_list(values.type):
        lengths = pc.list_value_length(values).fill_null(0).to_numpy()
        bounds = np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])[bounds]
        values = values.flatten()
    if values.null_count or pa.types.is_null(values.type):
        values = values.cast(pa.float64(), safe=False).fill_null(NO_DIGIT)
    return True, _digits(values.to_numpy()), bounds.tobytes(), _missing(lists)


def _from_objects(items: list[Any]) -> Chunk:
    try:
        # Python's bytes and str both pass, and so do None, NaN and pandas.NA.
        return _from_arrow(pa.array(items, pa.large_binary(), from_pandas=True))
    except (pa.ArrowException, UnicodeError):
        return _from_arrow(pa.array([_spelled(item) for item in items], pa.large_binary()))


def _spelled(item: Any) -> bytes | None:
    """Any object as the text of a row, so that an odd one spoils only its own."""
    if item is None or isinstance(item, bytes):
        return item
    if (isinstance(item, float) and item != item) or type(item).__name__ == "NAType":
        return None
    if isinstance(item, list | tuple | np.ndarray):
        cells = item.ravel().tolist() if isinstance(item, np.ndarray) else item
        if len(cells) == 9 and all(isinstance(row, list | tuple | np.ndarray) for row in cells):
            cells = [cell for row in cells for cell in row]
        is_digit = (isinstance(cell, int | np.integer) and 0 <= cell <= 9 for cell in cells)
        return bytes(48 + int(cell) if fits else ord("?") for cell, fits in zip(cells, is_digit, strict=True))
    return str(item).encode(errors="replace")
