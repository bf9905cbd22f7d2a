"""`calibrate`."""

import os
from collections.abc import Iterable
from itertools import chain
from typing import Any, NamedTuple

import pyarrow as pa

from . import _native
from ._files import Files, Reading, rows_or_files
from ._job import NinefoldError, run
from ._options import Names, Order, Scale, StrPath, classifier, listed, text, workers
from ._rows import Puzzles, rows_of


class Learning(NamedTuple):
    label: str | None
    levels: list[str]
    fields: list[str]
    backend: str
    output: str | None


def calibrate(
    puzzles: Puzzles | os.PathLike[str],
    label: str | int | Iterable[object],
    levels: str | Iterable[object],
    *,
    output: StrPath | None = None,
    fields: Names = (),
    order: Order | None = None,
    scale: Scale = None,
    column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> dict[str, Any]:
    """Learns a scale, as `ninefold calibrate` does, and gives `scale`, `accuracy`, `levels` and `confusions`.

    `label` holds each puzzle's level. If `puzzles` is a `Path`, or a list of them, it names their column.
    `levels` go from the easiest up. The result's `scale` is TOML text, which `scale=` takes anywhere.
    """
    source, chunks = rows_or_files(puzzles, Reading(column, input_format, encoding), offset)
    if isinstance(source, Files) != isinstance(label, str | int):
        raise NinefoldError("label= is a column's name for a pathlib.Path, and else a label for each puzzle")
    if not isinstance(source, Files) and not isinstance(label, str | int):
        labels = rows_of(pa.array([_label(value) for value in label], pa.string()))
        source = source._replace(answers=len(labels))
        chunks = chain.from_iterable(zip(chunks or (), labels.chunks(), strict=False))
    learning = Learning(
        str(label) if isinstance(source, Files) else None,
        listed(levels) if isinstance(levels, str) else [str(level) for level in levels],
        listed(fields),
        text(backend) or "auto",
        os.fsdecode(output) if output else None,
    )
    native = None if order is None and scale is None else classifier(order, {"scale": scale})
    learned: dict[str, Any] = run(
        _native.calibrate(native, source, learning, workers(threads, time_limit)), chunks
    )
    return learned


def _label(value: object) -> str | None:
    value = value.as_py() if isinstance(value, pa.Scalar) else value
    is_missing = not isinstance(value, str) and str(value) in ("None", "nan", "<NA>")
    return None if is_missing else str(value)
