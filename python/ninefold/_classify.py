"""`ninefold classify` for puzzles in memory and in files, and `ninefold merge`."""

import json
import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from . import _native
from ._columns import Columns, Report, gather, record_schema
from ._job import NinefoldError, run, run_for_text
from ._options import FURTHER, LIMITS, Names, StrPath, classifier, listed, refuse_unknown, text, workers
from ._rows import Puzzles, rows_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

Paths = StrPath | Iterable[StrPath]


class Options(TypedDict, total=False):
    """Any other field that is not standard may be a keyword as well, and so may its limit."""

    fields: Names
    counts: bool
    essential: bool
    assume_unique: bool
    solution: bool
    canon: bool
    threads: int | None
    time_limit: float | None
    resume: StrPath | None
    no_sets: bool
    backend: str


class FileOptions(Options, total=False):
    column: str | int | None
    keep: Names
    shard: tuple[int, int] | None


class Files(NamedTuple):
    paths: list[str]
    column: str | None
    shard: str | None


class _Request:
    def __init__(self, order: Names, options: FileOptions | Options, paths: Paths | None = None) -> None:
        refuse_unknown(
            options, [*(Options if paths is None else FileOptions).__optional_keys__, *FURTHER, *LIMITS]
        )
        given = FileOptions(**options)
        asked = [name for name in FURTHER if given.get(name)] + ["sweeps"] * bool(given.get("counts"))
        asked += [f"kept.{name}" for name in listed(given.get("keep") or ())] + listed(
            given.get("fields") or ()
        )
        self.classifier = classifier(order, given, asked)
        self.workers = workers(given.get("threads"), given.get("time_limit"))
        folder = given.get("resume")
        self.no_sets, self.resume = bool(given.get("no_sets")), os.fsdecode(folder) if folder else None
        self.schema = record_schema(self.classifier, from_files=paths is not None)
        shard = given.get("shard")
        share = "/".join(map(str, shard)) if isinstance(shard, tuple | list) else text(shard)
        self.files = None if paths is None else Files(_file_names(paths), text(given.get("column")), share)

    def start(self, records: bool | str, rows: int = 0) -> _native.Job:
        """`records` is whether they come back as frames, or else their file."""
        return _native.classify(
            self.classifier, self.files or rows, records, self.workers, self.no_sets, self.resume
        )


def _file_names(paths: Paths) -> list[str]:
    names = [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)
    ]
    if not names:
        raise NinefoldError("name at least one file")
    return names


def classify(puzzles: Puzzles, order: Names = "human", **options: "Unpack[Options]") -> Columns:
    """A record for each puzzle, in order. A bad row keeps its place as `malformed`, with an `error`.

    `puzzles` is a string, an iterable of strings, a numpy, pandas, Polars or Arrow column, or an n×81 integer
    array. `fields` names further columns, as `--with` does; so does a field's name as a keyword, such as
    `canon=True`. `counts`, `assume_unique`, `threads`, `time_limit`, `resume`, `no_sets`, `backend`
    and limits are as for the command.
    """
    request, rows = _Request(order, options), rows_of(puzzles)
    frames: list[bytes] = []
    report = run_for_text(request.start(True, len(rows)), rows.chunks(), frames.append)
    return Columns(gather(request.schema, frames), report, rows.index)


def classify_file(paths: Paths, order: Names = "human", **options: "Unpack[FileOptions]") -> Columns:
    """The records of files in any form that the command reads, with `file`, `line` and `index`.

    It takes the options of `classify`, and also `column`, `keep`, and `shard=(I, N)` with I from 1.
    """
    request = _Request(order, options, paths)
    frames: list[bytes] = []
    report = run_for_text(request.start(True), on_frame=frames.append)
    return Columns(gather(request.schema, frames), report)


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
        report = run(request.start(False))
    else:
        report = run(request.start(True), None, lambda it: on_batch(Columns(gather(request.schema, [it]))))
    return report


def write_records(
    paths: Paths, output: StrPath, order: Names = "human", **options: "Unpack[FileOptions]"
) -> Report:
    """Writes the records to a .jsonl, .csv or .tsv file, whole or not at all. Returns the report."""
    report: Report = run(_Request(order, options, paths).start(os.fsdecode(output)))
    return report


def merge(
    reports: Iterable[Report | StrPath] | Report | StrPath,
    *,
    partial: bool = False,
    count_repeats: bool = False,
) -> Report:
    """Adds up reports, given as dicts or as paths.

    `partial` allows missing shards. With `count_repeats`, whole lists with the same content each count.
    """
    stored: list[tuple[str, str] | str] = []
    for place, report in enumerate([reports] if isinstance(reports, dict | str | os.PathLike) else reports):
        if isinstance(report, Columns):
            report = report.report
        stored.append(
            (f"reports[{place}]", json.dumps(report)) if isinstance(report, dict) else os.fsdecode(report)
        )
    if not stored:
        raise NinefoldError("give at least one report")
    merged: Report = run(_native.merge(stored, bool(partial), bool(count_repeats)))
    return merged
