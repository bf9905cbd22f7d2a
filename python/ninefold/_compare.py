"""`compare`."""

import os
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from . import _native
from ._columns import Report
from ._files import Reading, rows_or_files
from ._job import NinefoldError, run
from ._options import (
    Names,
    Order,
    Paths,
    Scale,
    StrPath,
    classifier,
    file_names,
    listed,
    named_scale,
    seconds,
    text,
    workers,
)
from ._rows import Puzzles
from ._rules import Rule, parts_of, rules_in


class Comparing(NamedTuple):
    orderings: list[tuple[str, str]]
    rules: list[tuple[str, float]]
    scale: tuple[str, str] | None
    ablate: bool
    families: bool
    against_rating: str | None
    search: float | None
    keep: list[str]
    records: str | None
    reports: list[str]


def compare(
    puzzles: Puzzles | os.PathLike[str],
    order: str | Iterable[Order] | Mapping[str, Order] = (),
    *,
    scale: Scale = None,
    ablate: bool = False,
    families: bool = False,
    against_rating: str | None = None,
    search: bool = False,
    budget: float = 15,
    counts: bool = False,
    essential: bool = False,
    assume_unique: bool = False,
    records: StrPath | None = None,
    report: Paths = (),
    column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    keep: Names = (),
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> Report:
    """Runs several orderings on the same puzzles, and gives the JSON of `ninefold compare` as a dict.

    `order` is a list of orderings such as ["basic", "human,trial-1"], or a dict that names them. `puzzles`
    may also be a `Path`, or a list of them, with `column` and `keep`. `records` and `report` name files to
    write, each in the format of its extension.
    """
    if families and not ablate:
        raise NinefoldError("families= needs ablate=")
    if isinstance(order, str) and not (ablate or search or against_rating):
        raise NinefoldError(f"order={order!r} is one ordering: give a list of two or more to compare")
    lists = _named(order)
    rules = [part for _, parts in lists for part in parts if isinstance(part, Rule)]
    asked = ["sweeps"] * bool(counts) + ["essential"] * bool(essential)
    native = classifier(None, {"backend": backend, "assume_unique": assume_unique}, asked)
    comparing = Comparing(
        [(name, ",".join(listed(parts))) for name, parts in lists],
        rules_in(rules),
        named_scale(scale, rules),
        bool(ablate),
        bool(families),
        text(against_rating),
        seconds("budget", budget) if search else None,
        listed(keep or ()),
        os.fsdecode(records) if records else None,
        file_names(report or ()),
    )
    source, chunks = rows_or_files(puzzles, Reading(column, input_format, encoding), offset)
    comparison: Report = run(_native.compare(native, source, comparing, workers(threads, time_limit)), chunks)
    return comparison


def _named(order: str | Iterable[Order] | Mapping[str, Order]) -> list[tuple[str, list[str | Rule]]]:
    """Each ordering's name and parts. One without a name is called by its text."""
    if isinstance(order, Mapping):
        return [(str(name), parts_of(names)) for name, names in order.items()]
    orderings: list[Order] = [order] if isinstance(order, str) else list(order)
    if any(isinstance(one, Rule) for one in orderings):
        raise NinefoldError(
            "order= is a list of orderings, so a Rule needs a list within it: [['human', rule]]"
        )
    lists = [parts_of(names) for names in orderings]
    return [(",".join(listed(parts)), parts) for parts in lists]
