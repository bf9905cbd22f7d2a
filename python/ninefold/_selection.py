"""`filter` and `dedupe`, which keep some rows and drop the others."""

from itertools import chain
from typing import NamedTuple

import pyarrow as pa

from . import _native
from ._columns import Columns, gather
from ._job import NinefoldError, run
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
    seed_or_random,
    text,
    whole,
    workers,
)
from ._rows import Puzzles, rows_of

PICKED = pa.schema([("row", pa.int64()), ("puzzle", pa.string())])
MATCHES = pa.schema(
    [("reason", pa.string()), ("match", pa.int64()), ("canon", pa.string()), ("error", pa.string())]
)


class Picking(NamedTuple):
    conditions: Conditions
    status: list[str]
    sort: str | None
    limit: int | None
    sample: int | None
    seed: int


def filter(
    puzzles: Puzzles,
    where: Names = (),
    *,
    grade: Names = (),
    hardest: Names = (),
    uses: Names = (),
    needs: Names = (),
    without: Names = (),
    status: Names = (),
    symmetry: str | None = None,
    clues: Clues = None,
    sort: str | None = None,
    limit: int | None = None,
    sample: int | None = None,
    seed: int | None = None,
    order: Order | None = None,
    scale: Scale = None,
    assume_unique: bool = False,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
    **limits: int,
) -> Columns:
    """The puzzles that meet all conditions: each one's position from 0 as `row`, and the `puzzle`.

    `where` is a test such as "clues<=24", or several. `sort` is a field, perhaps with ":desc". `limit` takes
    the first so many, and `sample` a random so many. Malformed rows are left out with a warning.
    """
    refuse_all_but_limits(limits)
    if is_given(limit) and is_given(sample):
        raise NinefoldError("give limit= or sample=, not both")
    picking = Picking(
        conditions(symmetry, clues, (grade, hardest, uses, needs, without), where),
        listed(status or ()),
        text(sort),
        whole("limit", limit, 1, 2**63) if is_given(limit) else None,
        whole("sample", sample, 1, 2**32 - 1) if is_given(sample) else None,
        seed_or_random(seed),
    )
    rows = rows_of(puzzles, offset)
    native = classifier(order, {**limits, "scale": scale, "backend": backend, "assume_unique": assume_unique})
    frames: list[bytes] = []
    job = _native.filter(native, rows.incoming(), picking, workers(threads, time_limit))
    run(job, rows.chunks(), frames.append)
    columns = gather(frames, PICKED)
    return Columns(columns, index=None if rows.index is None else rows.index.take(columns["row"].to_numpy()))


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
