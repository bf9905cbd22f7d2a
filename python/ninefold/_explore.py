"""`explore`, which finds new puzzles near given ones."""

import os
import warnings
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import pyarrow as pa

from . import _native
from ._columns import gather
from ._files import Reading, rows_or_files
from ._job import serve
from ._options import (
    Clues,
    Conditions,
    Names,
    Order,
    Scale,
    classifier,
    conditions,
    is_given,
    listed,
    refuse_all_but_limits,
    seconds,
    seed_or_random,
    text,
    whole,
    workers,
)
from ._rows import Puzzles

FINDS = pa.schema([("puzzle", pa.string()), ("value", pa.string())])


class Exploring(NamedTuple):
    drop: int | None
    add: int | None
    same_pattern: bool
    conditions: Conditions
    status: list[str]
    sort: str | None
    limit: int | None
    budget: float | None
    seed: int


def explore(
    puzzles: Puzzles | os.PathLike[str],
    drop: int | None = None,
    add: int | None = None,
    *,
    same_pattern: bool = False,
    sort: str | None = None,
    budget: float | None = None,
    limit: int | None = None,
    seed: int | None = None,
    on_best: Callable[[str, str], object] | None = None,
    where: Names = (),
    grade: Names = (),
    hardest: Names = (),
    uses: Names = (),
    needs: Names = (),
    without: Names = (),
    status: Names = (),
    symmetry: str | None = None,
    clues: Clues = None,
    order: Order | None = None,
    scale: Scale = None,
    column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
    **limits: int,
) -> pa.ChunkedArray:
    """The new puzzles that come of dropping and adding so many clues, by default one of each.

    `puzzles` may be a `Path`. With `sort` and `budget` it climbs for so many seconds, and returns the best
    first. Meanwhile `on_best` gets each puzzle that beats all earlier ones, and its value as text. Ctrl-C
    ends a climb early, with a warning and its finds.
    """
    refuse_all_but_limits(limits)
    asked = Exploring(
        whole("drop", drop, 0, 81) if is_given(drop) else None,
        whole("add", add, 0, 81) if is_given(add) else None,
        bool(same_pattern),
        conditions(symmetry, clues, (grade, hardest, uses, needs, without), where),
        listed(status or ()),
        text(sort),
        whole("limit", limit, 1, 2**63) if is_given(limit) else None,
        seconds("budget", budget) if is_given(budget) else None,
        seed_or_random(seed),
    )
    native = classifier(order, {**limits, "scale": scale, "backend": backend})
    source, chunks = rows_or_files(puzzles, Reading(column, input_format, encoding), offset)
    frames: list[bytes] = []

    def take(frame: bytes) -> None:
        frames.append(frame)
        if on_best is not None and (finds := gather([frame], FINDS))["value"].drop_null():
            on_best(finds["puzzle"][0].as_py(), finds["value"][0].as_py())

    with closing(_native.explore(native, source, asked, workers(threads, time_limit))) as job:
        try:
            serve(job, chunks, take, stacklevel=3)
        except KeyboardInterrupt:
            if asked.budget is None or not frames:
                raise
            job.cancel()
            serve(job, None, take, stacklevel=3)
            warnings.warn("the climb was interrupted; these are its finds", RuntimeWarning, stacklevel=2)
    finds = gather(frames, FINDS)
    return finds["puzzle"].filter(finds["value"].is_null())
