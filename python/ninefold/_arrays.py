"""Solutions, candidates and traces as numpy arrays."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from . import _native
from ._commands import solve
from ._job import run
from ._options import Order, Scale, classifier, workers
from ._rows import Puzzles, rows_of


class Trace(dict[str, NDArray[np.int8]]):
    """The n×81 arrays `cell` (0 to 80), `digit` and `technique`, each -1 after a puzzle's last placement.

    A technique is a place in `techniques`, which has the names of the ordering.
    """

    def __init__(self, arrays: dict[str, NDArray[np.int8]], techniques: list[str]) -> None:
        super().__init__(arrays)
        self.techniques = techniques


def solutions(
    puzzles: Puzzles,
    *,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> NDArray[np.uint8]:
    """n×81 digits from 1 to 9. A row is all 0 where `solve` gives a word in place of a solution."""
    lines = solve(puzzles, threads=threads, backend=backend, time_limit=time_limit, offset=offset)
    column = pa.chunked_array([[lines]]) if isinstance(lines, str) else lines
    digits, start = np.empty((len(column), 81), np.uint8), 0
    for chunk in column.chunks:
        grids = pc.if_else(pc.equal(pc.binary_length(chunk), 81), chunk, "0" * 81).cast(pa.binary(81))
        codes = np.frombuffer(grids.buffers()[1], np.uint8, 81 * len(grids), 81 * grids.offset)
        digits[start : start + len(grids)] = codes.reshape(-1, 81) - ord("0")
        start += len(grids)
    return digits


def candidates(
    puzzles: Puzzles,
    order: Order | None = (),
    *,
    scale: Scale = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> NDArray[np.bool_]:
    """n×81×9: whether each cell holds each digit, or still can, once the ordering has done all it can.

    The ordering is by default that of `scale`, or else "human". With `order=None`,
    only the givens strike candidates. A row is all False if its puzzle is malformed or
    timed out, or under an ordering has no solution.
    """
    native = (
        None
        if order is None
        else classifier(None if order == () else order, {"scale": scale, "backend": backend})
    )
    return _rows(native, puzzles, offset, (threads, time_limit), (81, 9)).view(np.bool_)


def trace(
    puzzles: Puzzles,
    order: Order | None = None,
    *,
    scale: Scale = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> Trace:
    """Each puzzle's cells in the order they are placed, with the hardest technique since the one before."""
    native = classifier(order, {"scale": scale, "backend": backend})
    rows = _rows(native, puzzles, offset, (threads, time_limit), (3, 81))
    names = ("cell", "digit", "technique")
    arrays = {name: np.ascontiguousarray(rows[:, place]) for place, name in enumerate(names)}
    return Trace(arrays, native.techniques())


def _rows(
    native: _native.Classifier | None,
    puzzles: Puzzles,
    offset: int,
    crew: tuple[Any, Any],
    shape: tuple[int, int],
) -> NDArray[np.int8]:
    rows, content = rows_of(puzzles, offset), bytearray()
    job = _native.trace(native, rows.incoming(), shape == (81, 9), workers(*crew))
    run(job, rows.chunks(), content.extend, stacklevel=4)
    return np.frombuffer(content, np.int8).reshape(-1, *shape)
