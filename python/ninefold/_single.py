"""One puzzle at a time, quickly enough for a training loop."""

import json
from functools import partial
from typing import Any

import numpy as np

from . import _native
from ._chunks import from_matrix
from ._job import NinefoldError
from ._options import FURTHER, LIMITS, Names, asked_fields, classifier, listed, refuse_unknown, whole
from ._rows import rows_of

# Whether it holds numbers, and its bytes unless it is missing.
Row = tuple[bool, bytes | None]


class Classifier:
    """An ordering, prepared once for many single puzzles. It can be pickled, and works after a fork.

    A puzzle is a string, or 81 numbers, or 729 that are one-hot. Calls run on the caller's thread without
    the GIL, and have no time limit.
    """

    def __init__(self, order: Names = "human", *, fields: Names = (), **options: Any) -> None:
        """`options` are those of `classify` that bear on one record, such as `counts` and `offset`."""
        refuse_unknown(options, ["assume_unique", "backend", "counts", "offset", *FURTHER, *LIMITS])
        self._order, self._options = listed(order), {**options, "fields": listed(fields)}
        native = classifier(self._order, options, asked_fields(self._options))
        self._native = _native.Single(native, whole("offset", options.get("offset") or 0, 0, 245))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), (self._order,)

    def classify(self, puzzle: Any) -> dict[str, Any]:
        """Its record, from `clues` on. One that is no puzzle has the status `malformed`, and an `error`."""
        record: dict[str, Any] = json.loads(self._native.classify(_row(puzzle)))
        return record

    def solve(self, puzzle: Any) -> str:
        """Its solution, or else `no-solution`, `multiple-solutions` or `malformed`."""
        return self._native.solve(_row(puzzle))

    def score(self, puzzle: Any, answer: Any) -> dict[str, Any]:
        """`correct`, `cells_right`, `blanks`, `blanks_right`, `first_wrong` and `first_wrong_technique`.

        An answer that is missing or unreadable is wrong.
        """
        try:
            given = _row(answer)
        except (NinefoldError, TypeError):
            given = False, None
        score: dict[str, Any] = json.loads(self._native.score(_row(puzzle), given))
        return score

    def hint(
        self, puzzle: Any, *, entries: Any = None, marks: Any = None, strength: int = 3
    ) -> dict[str, Any]:
        """What `ninefold.hint` gives."""
        filled, marked = (None if grid is None else _row(grid) for grid in (entries, marks))
        text = self._native.hint(_row(puzzle), filled, marked, whole("strength", strength, 1, 3))
        told: dict[str, Any] = json.loads(text)
        return told


def _row(grid: Any) -> Row:
    if isinstance(grid, str):
        return False, grid.encode(errors="replace")
    if grid is None or isinstance(grid, bytes):
        return False, grid
    if isinstance(grid, list | tuple) or hasattr(grid, "__array__"):
        try:
            array = np.asanyarray(grid)
        except ValueError:
            array = np.empty(0, object)
        if array.dtype.kind in "iubf":
            return True, from_matrix(array.reshape(1, -1))[1]
    rows = rows_of(grid)
    if len(rows) != 1:
        raise NinefoldError(f"a Classifier takes one puzzle at a time, not {len(rows)}")
    holds_numbers, content, _, missing = next(rows.chunks())
    return holds_numbers, None if missing[0] else content
