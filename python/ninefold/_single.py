"""One puzzle at a time, quickly enough for a training loop."""

import json
from functools import partial
from typing import Any

from . import _native
from ._chunks import row_of
from ._options import (
    FURTHER,
    LIMITS,
    Names,
    Order,
    asked_fields,
    classifier,
    listed,
    portable_scale,
    refuse_unknown,
    whole,
)
from ._rules import parts_of
from ._words import Language, opened


class Classifier:
    """An ordering, prepared once for many single puzzles. It can be pickled, and works after a fork.

    A puzzle is a string, or 81 numbers, or 729 that are one-hot. Calls run on the caller's thread without
    the GIL, and have no time limit.
    """

    def __init__(
        self, order: Order | None = None, *, fields: Names = (), language: Language = None, **options: Any
    ) -> None:
        """`options` are those of `classify` that bear on one record, such as `counts` and `offset`."""
        refuse_unknown(options, ["assume_unique", "backend", "counts", "offset", "scale", *FURTHER, *LIMITS])
        self._order = None if order is None else parts_of(order)
        scale = portable_scale(options.get("scale"), self._order)
        self._options = {**options, "fields": listed(fields), "scale": scale}
        self._language = opened(language)
        is_named = language is None or language in _native.languages()
        self._options["language"] = language if is_named else self._language.to_fluent() + "\n"
        native = classifier(self._order, self._options, asked_fields(self._options))
        self._native = _native.Single(native, whole("offset", options.get("offset") or 0, 0, 245))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), (self._order,)

    def classify(self, puzzle: Any) -> dict[str, Any]:
        """Its record, from `clues` on. One that is no puzzle has the status `malformed`, and an `error`."""
        record: dict[str, Any] = json.loads(self._native.classify(row_of(puzzle)))
        return record

    def solve(self, puzzle: Any) -> str:
        """Its solution, or else `no-solution`, `multiple-solutions` or `malformed`."""
        return self._native.solve(row_of(puzzle))

    def score(self, puzzle: Any, answer: Any) -> dict[str, Any]:
        """`correct`, `cells_right`, `blanks`, `blanks_right`, `first_wrong` and `first_wrong_technique`.

        An answer that is missing or unreadable is wrong.
        """
        score: dict[str, Any] = json.loads(self._native.score(row_of(puzzle), row_of(answer)))
        return score

    def hint(
        self, puzzle: Any, *, entries: Any = None, marks: Any = None, notes: Any = None, strength: int = 3
    ) -> dict[str, Any]:
        """What `ninefold.hint` gives."""
        filled, marked, noted = (None if grid is None else row_of(grid) for grid in (entries, marks, notes))
        level = whole("strength", strength, 1, 3)
        text = self._native.hint(row_of(puzzle), (filled, marked, noted), level, self._language)
        told: dict[str, Any] = json.loads(text)
        return told
