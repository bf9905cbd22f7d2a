"""`solve`, `canon`, `explain`, `hint`, `generate` and `dedupe`."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import pyarrow as pa

from . import _native
from ._columns import Columns, gather
from ._job import NinefoldError, run
from ._options import (
    LIMITS,
    Names,
    Workers,
    classifier,
    clue_range,
    is_given,
    listed,
    refuse_unknown,
    seed_or_random,
    text,
    whole,
    workers,
)
from ._rows import Incoming, Puzzles, rows_of

TEXT = pa.schema([("text", pa.string())])
MATCHES = pa.schema(
    [("reason", pa.string()), ("match", pa.int64()), ("canon", pa.string()), ("error", pa.string())]
)


def _answer(
    solves: bool, puzzles: Puzzles, crew: Workers, backend: str, offset: int
) -> str | pa.ChunkedArray:
    rows = rows_of(puzzles, offset)
    frames: list[bytes] = []
    job = _native.answer(solves, rows.incoming(), text(backend) or "auto", crew)
    run(job, rows.chunks(), frames.append)
    answers = gather(frames, TEXT)["text"]
    return answers[0].as_py() if isinstance(puzzles, str | bytes | pa.Scalar) else answers


def solve(
    puzzles: Puzzles,
    *,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> str | pa.ChunkedArray:
    """Each puzzle's solution, or else `no-solution`, `multiple-solutions` or `malformed`.

    Past `time_limit` seconds it is `timed-out`. One string gives a string, and any other input a column.
    """
    return _answer(True, puzzles, workers(threads, time_limit), backend, offset)


def canon(
    puzzles: Puzzles, *, threads: int | None = None, backend: str = "auto", offset: int = 0
) -> str | pa.ChunkedArray:
    """Each puzzle's smallest isomorph, or else `malformed`. One string gives a string."""
    return _answer(False, puzzles, workers(threads), backend, offset)


def explain(puzzle: Puzzles, order: Names = "human", *, short: bool = False) -> dict[str, Any]:
    """The record and the steps of one puzzle, as `ninefold explain --json` gives them."""
    rows = rows_of(puzzle)
    if len(rows) != 1:
        raise NinefoldError(f"explain takes one puzzle, not {len(rows)}")
    explanation: dict[str, Any] = run(
        _native.explain(classifier(order, {}), rows.incoming(), bool(short)), rows.chunks()
    )
    return explanation


def hint(
    puzzle: Puzzles,
    order: Names = "human",
    *,
    entries: Puzzles | None = None,
    marks: Puzzles | None = None,
    strength: int = 3,
) -> dict[str, Any]:
    """A player's first mistake or next step, as `ninefold hint --json` gives it.

    `entries` has their digits, and `marks` their pencil marks. `strength` is 1, 2 or 3.
    """
    grids = [rows_of(grid) for grid in (puzzle, entries, marks) if grid is not None]
    if any(len(rows) != 1 for rows in grids):
        raise NinefoldError("hint takes one puzzle, and one grid each as entries= and marks=")
    level = whole("strength", strength, 1, 3)
    job = _native.hint(
        classifier(order, {}), Incoming(len(grids), 0), entries is not None, marks is not None, level
    )
    told: dict[str, Any] = run(job, chain.from_iterable(rows.chunks() for rows in grids))
    return told


class Wanted(NamedTuple):
    amount: int
    seed: int
    method: str | None
    pattern: str | None
    pattern_file: str | None
    symmetry: str | None
    clues: tuple[int, int] | None
    grade: list[str]
    hardest: list[str]
    uses: list[str]
    needs: list[str]
    without: list[str]
    tests: list[str]
    timeout: float | None


def _seconds(timeout: object) -> float:
    try:
        return float(str(timeout))
    except ValueError:
        raise NinefoldError(f"timeout= takes a number of seconds, not {timeout!r}") from None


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
    where: str | Iterable[str] = (),
    order: Names = "human",
    timeout: float | None = None,
    threads: int | None = None,
    backend: str = "auto",
    **limits: int,
) -> pa.ChunkedArray:
    """The puzzles that the command makes from the same seed and options.

    `pattern` is the pattern's text, or a `Path` to it. `clues` is a number or an inclusive (least, most).
    `where` is a test such as "clues<=24", or several, and `limits` are those of the fields in them.
    After `timeout` seconds, or else a minute without a find, it warns and returns what it has.
    """
    refuse_unknown(limits, LIMITS)
    wanted = Wanted(
        whole("count", count, 0, 2**64 - 1),
        seed_or_random(seed),
        text(method),
        None if isinstance(pattern, os.PathLike) else text(pattern),
        os.fsdecode(pattern) if isinstance(pattern, os.PathLike) else None,
        text(symmetry),
        clue_range("clues", clues) if is_given(clues) else None,
        listed(grade or ()),
        listed(hardest or ()),
        listed(uses or ()),
        listed(needs or ()),
        listed(without or ()),
        [where] if isinstance(where, str) else list(where or ()),
        _seconds(timeout) if is_given(timeout) else None,
    )
    frames: list[bytes] = []
    job = _native.generate(classifier(order, {**limits, "backend": backend}), wanted, workers(threads))
    run(job, on_frame=frames.append)
    return gather(frames, TEXT)["text"]


def dedupe(
    puzzles: Puzzles,
    against: Puzzles | None = None,
    *,
    by: str = "puzzle",
    keep_repeats: bool = False,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> Columns:
    """Tells for each row whether the command would keep it, in the column `kept`.

    If not, `reason` is `repeat`, `against`, `malformed` or `timed-out`, and `match` is the position from 0
    of the first isomorph in `puzzles` or in `against`. `canon` is what was compared.
    """
    rows, others = rows_of(puzzles, offset), rows_of(() if against is None else against, offset)
    if keep_repeats and against is None:
        raise NinefoldError("keep_repeats= needs against=, or nothing would be dropped")
    sizes = rows.incoming(), None if against is None else others.incoming()
    job = _native.dedupe(
        *sizes, str(by), bool(keep_repeats), text(backend) or "auto", workers(threads, time_limit)
    )
    frames: list[bytes] = []
    run(job, chain(others.chunks(), rows.chunks()), frames.append)
    columns = gather(frames, MATCHES)
    return Columns({"kept": columns["reason"].is_null(), **columns}, index=rows.index)
