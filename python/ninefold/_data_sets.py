"""`augment` and `split`."""

from collections.abc import Mapping

import pyarrow as pa

from . import _native
from ._columns import Columns, gather
from ._job import NinefoldError, run
from ._options import (
    Clues,
    Names,
    Order,
    Scale,
    classifier,
    clue_range,
    is_given,
    listed,
    refuse_all_but_limits,
    seed_or_random,
    text,
    whole,
    workers,
)
from ._rows import Puzzles, rows_of

PARTS = pa.schema([("part", pa.int64())])


def augment(
    puzzles: Puzzles,
    copies: int,
    seed: int | None = None,
    *,
    add_clues: Clues = None,
    fields: Names = (),
    order: Order | None = None,
    scale: Scale = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
    **limits: int,
) -> Columns:
    """Each puzzle and then its isomorphs, as `group`, `copy`, `puzzle`, `solution`, any `fields` and `error`.

    `group` is the original's number from 1. `add_clues` is a number or an inclusive (least, most).
    """
    refuse_all_but_limits(limits)
    rows, native = (
        rows_of(puzzles, offset),
        classifier(order, {**limits, "scale": scale, "backend": backend}, listed(fields)),
    )
    added = clue_range("add_clues", add_clues) if is_given(add_clues) else None
    wanted = whole("copies", copies, 0, 100_000), seed_or_random(seed), added
    frames: list[bytes] = []
    run(
        _native.augment(native, rows.incoming(), wanted, workers(threads, time_limit)),
        rows.chunks(),
        frames.append,
    )
    return Columns(gather(frames))


def split(
    puzzles: Puzzles,
    into: Mapping[str, float],
    seed: int | None = None,
    *,
    stratify: str | None = None,
    by: str = "solution",
    order: Order | None = None,
    scale: Scale = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
    **limits: int,
) -> Columns:
    """The column `part`: for each row its key in `into`, such as {"train": 0.9, "test": 0.1}.

    It is null for a row that is malformed or timed out.
    """
    refuse_all_but_limits(limits)
    try:
        names, shares = [str(name) for name in into], [float(share) for share in into.values()]
    except (AttributeError, TypeError, ValueError):
        raise NinefoldError(f"into= takes a dict of names and shares, not {into!r}") from None
    rows, native = rows_of(puzzles, offset), classifier(order, {**limits, "scale": scale, "backend": backend})
    wanted = shares, seed_or_random(seed), text(stratify), str(by)
    frames: list[bytes] = []
    run(
        _native.split(native, rows.incoming(), wanted, workers(threads, time_limit)),
        rows.chunks(),
        frames.append,
    )
    places = gather(frames, PARTS)["part"]
    return Columns({"part": pa.chunked_array([names], pa.string()).take(places)}, index=rows.index)
