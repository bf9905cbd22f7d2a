"""`solve`, `canon`, `explain`, `generate` and `dedupe`."""

import os
from itertools import chain
from typing import Any

import pyarrow as pa

from ._columns import Columns, gather
from ._job import Names, NinefoldError, flags, listed, run
from ._rows import Puzzles, rows_of

TEXT = pa.schema([("text", pa.string())])
MATCHES = pa.schema(
    [("reason", pa.string()), ("match", pa.int64()), ("canon", pa.string()), ("error", pa.string())]
)


def _answer(task: str, puzzles: Puzzles, threads: int | None, backend: str) -> str | pa.ChunkedArray:
    rows = rows_of(puzzles)
    frames: list[bytes] = []
    run([task, *flags(rows=len(rows), threads=threads, backend=backend)], rows.chunks(), frames.append)
    answers = gather(TEXT, frames)["text"]
    return answers[0].as_py() if isinstance(puzzles, str | bytes | pa.Scalar) else answers


def solve(puzzles: Puzzles, *, threads: int | None = None, backend: str = "auto") -> str | pa.ChunkedArray:
    """Each puzzle's solution, or else `no-solution`, `multiple-solutions` or `malformed`.

    One string gives a string, and any other input a column.
    """
    return _answer("solve", puzzles, threads, backend)


def canon(puzzles: Puzzles, *, threads: int | None = None, backend: str = "auto") -> str | pa.ChunkedArray:
    """Each puzzle's smallest isomorph, or else `malformed`. One string gives a string."""
    return _answer("canon", puzzles, threads, backend)


def explain(puzzle: Puzzles, order: Names = "human") -> dict[str, Any]:
    """The record and the steps of one puzzle, as `ninefold explain --json` gives them."""
    rows = rows_of(puzzle)
    if len(rows) != 1:
        raise NinefoldError(f"explain takes one puzzle, not {len(rows)}")
    explanation: dict[str, Any] = run(["explain", *flags(order=",".join(listed(order)))], rows.chunks())
    return explanation


def generate(
    count: int,
    seed: int | None = None,
    *,
    method: str | None = None,
    pattern: str | os.PathLike[str] | None = None,
    symmetry: str | None = None,
    clues: int | tuple[int | None, int | None] | str | None = None,
    grade: Names = (),
    hardest: Names = (),
    uses: Names = (),
    needs: Names = (),
    without: Names = (),
    order: Names = "human",
    timeout: float | None = None,
    threads: int | None = None,
    backend: str = "auto",
) -> pa.ChunkedArray:
    """The puzzles that the command makes from the same seed and options.

    `pattern` is the pattern's text, or a `Path` to it. `clues` is a number or an inclusive (least, most).
    After `timeout` seconds, or else a minute without a find, it warns and returns what it has.
    """
    if isinstance(clues, tuple | list):
        clues = "..".join("" if bound is None else str(bound) for bound in clues)
    conditions = {"grade": grade, "hardest": hardest, "uses": uses, "needs": needs, "without": without}
    arguments = [
        *flags(count=count, seed=seed, method=method, symmetry=symmetry, clues=clues, timeout=timeout),
        *flags(order=",".join(listed(order)), threads=threads, backend=backend),
        *flags(**{name: listed(names or ()) for name, names in conditions.items()}),
        *(flags(pattern=os.fsdecode(pattern)) if isinstance(pattern, os.PathLike) else flags(drawn=pattern)),
    ]
    frames: list[bytes] = []
    run(["generate", *arguments], on_frame=frames.append)
    return gather(TEXT, frames)["text"]


def dedupe(
    puzzles: Puzzles,
    against: Puzzles | None = None,
    *,
    by: str = "puzzle",
    keep_repeats: bool = False,
    threads: int | None = None,
    backend: str = "auto",
) -> Columns:
    """Tells for each row whether the command would keep it, in the column `kept`.

    If not, `reason` is `repeat`, `against` or `malformed`, and `match` is the position from 0 of the first
    isomorph in `puzzles` or in `against`. `canon` is what was compared.
    """
    rows, others = rows_of(puzzles), rows_of(() if against is None else against)
    arguments = flags(rows=len(rows), against=None if against is None else len(others), by=by)
    arguments += flags(keep_repeats=bool(keep_repeats), threads=threads, backend=backend)
    frames: list[bytes] = []
    run(["dedupe", *arguments], chain(others.chunks(), rows.chunks()), frames.append)
    columns = gather(MATCHES, frames)
    return Columns({"kept": columns["reason"].is_null(), **columns}, index=rows.index)
