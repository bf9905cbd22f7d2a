"""A stretch of rows as the bytes that the native module reads."""

from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ._job import Chunk, NinefoldError

# Its mark and its bytes.
Row = tuple[int, bytes]

NO_DIGIT = 255
# The marks of a row that is not like the rest of its chunk.
TEXT, MISSING, NUMBERS, FLOATS = range(4)
ACCEPTED = "give strings, or 81 integers for each puzzle"


def _digits(values: NDArray[Any]) -> bytes:
    """A byte for each value. One that is no digit never becomes one."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.where(np.ma.getmaskarray(values), NO_DIGIT, values.data.astype(np.float64))
    if values.dtype.kind == "f":
        values = np.where(
            (values >= 0) & (values < NO_DIGIT) & (values == np.floor(values)), values, NO_DIGIT
        )
        return values.astype(np.uint8).tobytes()
    digits = values.astype(np.uint8, order="C")
    # Read without its sign, a negative number is a large one.
    if (
        values.dtype.itemsize > 1
        and values.view(values.dtype.str.replace("i", "u")).max(initial=0) > NO_DIGIT
    ):
        digits[(values < 0) | (values > NO_DIGIT)] = NO_DIGIT
    return digits.tobytes()


def _floats(values: NDArray[Any]) -> bytes:
    with np.errstate(over="ignore"):
        floats: NDArray[np.float32] = np.ma.filled(values.astype(np.float32), np.nan)
    return floats.tobytes()


def from_matrix(part: NDArray[Any]) -> Chunk:
    if part.dtype.kind == "f":
        return True, _floats(part), _even_bounds(len(part), 4 * part[0].size), bytes([FLOATS]) * len(part)
    return True, _digits(part), _even_bounds(len(part), part[0].size), bytes(len(part))


def from_numpy_text(part: NDArray[Any]) -> Chunk:
    if part.dtype in (np.dtype("U81"), np.dtype("S81")) and not isinstance(part, np.ma.MaskedArray):
        codes = np.ascontiguousarray(part).view(np.uint32 if part.dtype.kind == "U" else np.uint8)
        # Rows of plain text that fill the width need no Python objects.
        if codes.max() < 128 and codes[80::81].all():
            return False, codes.astype(np.uint8).tobytes(), _even_bounds(len(part)), bytes(len(part))
    return from_objects(part.tolist())


def _even_bounds(rows: int, width: int = 81) -> bytes:
    return (np.arange(rows + 1, dtype=np.int64) * width).tobytes()


def _is_list(kind: pa.DataType) -> bool:
    return pa.types.is_nested(kind) and hasattr(kind, "value_type")


def _innermost(kind: pa.DataType) -> pa.DataType:
    return _innermost(kind.value_type) if _is_list(kind) else kind


def _is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_boolean(kind))


def check_arrow(kind: pa.DataType) -> None:
    inner = kind.value_type if pa.types.is_dictionary(kind) else kind
    if _is_list(kind):
        items = _innermost(kind)
        is_fit = _is_number(items) or pa.types.is_floating(items) or pa.types.is_null(items)
    else:
        is_fit = pa.types.is_null(inner) or (
            not pa.types.is_nested(inner) and any(word in str(inner) for word in ("string", "binary"))
        )
    if not is_fit:
        raise NinefoldError(f"a column of {kind} holds no puzzles: {ACCEPTED}")


def from_arrow(part: pa.Array | pa.ChunkedArray) -> Chunk:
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
    if pa.types.is_floating(values.type):
        marks = np.where(np.frombuffer(_missing(lists), np.uint8), MISSING, FLOATS).astype(np.uint8)
        return True, _floats(values.to_numpy(zero_copy_only=False)), (4 * bounds).tobytes(), marks.tobytes()
    if values.null_count or pa.types.is_null(values.type):
        values = values.cast(pa.float64(), safe=False).fill_null(NO_DIGIT)
    return True, _digits(values.to_numpy(zero_copy_only=False)), bounds.tobytes(), _missing(lists)


def from_objects(items: list[Any]) -> Chunk:
    # Plain lines skip Arrow, whose conversion is slower and first imports pandas.
    with suppress(TypeError, UnicodeError):
        text = "".join(items).encode("ascii")
        if set(map(len, items)) == {81}:
            return False, text, _even_bounds(len(items)), bytes(len(items))
    with suppress(pa.ArrowException, UnicodeError):
        # Python's bytes and str both pass, and so do None, NaN and pandas.NA.
        return from_arrow(pa.array(items, pa.large_binary(), from_pandas=True))
    if all(item is None or isinstance(item, list | tuple | np.ndarray) for item in items):
        with suppress(pa.ArrowException, OverflowError, UnicodeError):
            lists = pa.array([it.ravel() if isinstance(it, np.ndarray) else it for it in items])
            if _is_list(lists.type) and _is_number(_innermost(lists.type)):
                return _from_lists(lists)
    rows = [row_of(item) for item in items]
    bounds = np.cumsum([0, *(len(content) for _, content in rows)], dtype=np.int64)
    return False, b"".join(content for _, content in rows), bounds.tobytes(), bytes(mark for mark, _ in rows)


def row_of(item: Any) -> Row:
    """Any object as a row, so that an odd one spoils only its own."""
    item = item.as_py() if isinstance(item, pa.Scalar) else item
    if isinstance(item, str):
        return TEXT, item.encode(errors="replace")
    if isinstance(item, bytes):
        return TEXT, item
    if item is None or (isinstance(item, float) and item != item) or type(item).__name__ == "NAType":
        return MISSING, b""
    if isinstance(item, list | tuple) or (hasattr(item, "__array__") and np.ndim(item)):
        numbers = _as_numbers(item)
        return (FLOATS, _floats(numbers)) if numbers.dtype.kind == "f" else (NUMBERS, _digits(numbers))
    is_text = isinstance(item, float) or (isinstance(item, int) and abs(item) < 10**81)
    return TEXT, (str(item) if is_text else "?").encode()


def _as_numbers(cells: Any) -> NDArray[Any]:
    with suppress(ValueError):
        array: NDArray[Any] = np.asanyarray(cells)
        if array.dtype.kind in "iubf":
            return array
    if all(isinstance(row, list | tuple | np.ndarray) for row in cells):
        cells = [cell for row in cells for cell in row]
    fitting = (
        cell if isinstance(cell, int | np.integer) and 0 <= cell < NO_DIGIT else NO_DIGIT for cell in cells
    )
    return np.fromiter(fitting, np.uint8)
