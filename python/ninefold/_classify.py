"""`ninefold classify` for puzzles in memory and in files, and `ninefold merge`."""

import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypedDict

import pyarrow as pa

from ._columns import Columns, Report, gather, record_schema
from ._job import Names, NinefoldError, StrPath, file_name, flags, listed, run, run_for_text
from ._rows import Puzzles, rows_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Paths = StrPath | Iterable[StrPath]
# Records that the command would print come back as columns.
AS_COLUMNS = "-"


class Options(TypedDict, total=False):
    counts: bool
    essential: bool
    assume_unique: bool
    solution: bool
    canon: bool
    threads: int | None
    backend: str


class FileOptions(Options, total=False):
    column: str | int | None
    keep: Names
    shard: tuple[int, int] | None


class _Request:
    def __init__(self, order: Names, options: FileOptions | Options, paths: Paths | None = None) -> None:
        known = (Options if paths is None else FileOptions).__optional_keys__
        if unknown := sorted(options.keys() - known):
            raise TypeError(f"there is no option {unknown[0]!r}, only {', '.join(sorted(known))}")
        given = FileOptions(**options)
        self.order = flags(order=",".join(listed(order)))
        self.counts, self.essential = bool(given.get("counts")), bool(given.get("essential"))
        self.grids = [name for name in ("solution", "canon") if given.get(name)]
        self.kept = list(dict.fromkeys(listed(given.get("keep") or ())))
        self.files = [] if paths is None else _file_names(paths)
        shard = given.get("shard")
        self.flags = self.order + flags(
            counts=self.counts,
            essential=self.essential,
            assume_unique=bool(given.get("assume_unique")),
            threads=given.get("threads"),
            backend=given.get("backend"),
            column=given.get("column"),
            keep=self.kept,
            shard="/".join(map(str, shard)) if isinstance(shard, tuple | list) else shard,
        )

    def arguments(self, records: str | None, rows: int | None = None) -> list[str]:
        output = flags(records=records, with_=self.grids) if records is not None else []
        return ["classify", *self.flags, *output, *flags(rows=rows), "--", *self.files]

    def schema(self) -> pa.Schema:
        counted = run(["techniques", *self.order]) if self.counts else None
        return record_schema(
            origin=bool(self.files),
            counted=counted,
            essential=self.essential,
            grids=self.grids,
            kept=self.kept,
        )


def _file_names(paths: Paths) -> list[str]:
    names = [file_name(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)]
    if not names:
        raise NinefoldError("name at least one file")
    return names


def classify(puzzles: Puzzles, order: Names = "human", **options: "Unpack[Options]") -> Columns:
    """A record for each puzzle, in order. A bad row keeps its place as `malformed`, with an `error`.

    `puzzles` is a string, an iterable of strings, a numpy, pandas, Polars or Arrow column, or an n×81 integer
    array. `counts`, `essential`, `solution` and `canon` each add a column. `assume_unique`, `threads` and
    `backend` are as for the command.
    """
    request, rows = _Request(order, options), rows_of(puzzles)
    frames: list[bytes] = []
    report = run_for_text(request.arguments(AS_COLUMNS, len(rows)), rows.chunks(), frames.append)
    return Columns(gather(request.schema(), frames), report, rows.index)


def classify_file(paths: Paths, order: Names = "human", **options: "Unpack[FileOptions]") -> Columns:
    """The records of files in any form that the command reads, with `file`, `line` and `index`.

    It takes the options of `classify`, and also `column`, `keep`, and `shard=(I, N)` with I from 1.
    """
    request = _Request(order, options, paths)
    frames: list[bytes] = []
    report = run_for_text(request.arguments(AS_COLUMNS), on_frame=frames.append)
    return Columns(gather(request.schema(), frames), report)


def classify_batches(
    paths: Paths,
    order: Names = "human",
    *,
    on_batch: Callable[[Columns], object] | None = None,
    **options: "Unpack[FileOptions]",
) -> Report:
    """Hands the records of `classify_file` to `on_batch` in order, in bounded memory. Returns the report.

    No batch is empty. Without `on_batch`, no records are built.
    """
    request = _Request(order, options, paths)
    report: Report
    if on_batch is None:
        report = run(request.arguments(None))
    else:
        schema = request.schema()
        report = run(request.arguments(AS_COLUMNS), None, lambda it: on_batch(Columns(gather(schema, [it]))))
    return report


def write_records(
    paths: Paths, output: StrPath, order: Names = "human", **options: "Unpack[FileOptions]"
) -> Report:
    """Writes the records to a .jsonl, .csv or .tsv file, whole or not at all. Returns the report."""
    report: Report = run(_Request(order, options, paths).arguments(file_name(output)))
    return report


def merge(reports: Iterable[Report | StrPath] | Report | StrPath, *, partial: bool = False) -> Report:
    """Adds up reports, given as dicts or as paths. `partial` allows missing shards."""
    pairs: list[str] = []
    for place, report in enumerate([reports] if isinstance(reports, dict | str | os.PathLike) else reports):
        if isinstance(report, Columns):
            report = report.report
        pairs += (
            [f"reports[{place}]", json.dumps(report)] if isinstance(report, dict) else [file_name(report), ""]
        )
    if not pairs:
        raise NinefoldError("give at least one report")
    merged: Report = run(["merge", *flags(partial=bool(partial)), "--", *pairs])
    return merged
