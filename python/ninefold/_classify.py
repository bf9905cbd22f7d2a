"""`ninefold classify` and `score` for puzzles in memory and in files, and `ninefold merge`."""

import json
import os
from collections.abc import Callable, Iterable
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from . import _native
from ._columns import Columns, Report, gather
from ._files import Reading, files_of
from ._job import NinefoldError, run, run_for_text
from ._options import (
    FURTHER,
    LIMITS,
    NAMES,
    Names,
    Order,
    Paths,
    Scale,
    StrPath,
    asked_fields,
    classifier,
    file_names,
    listed,
    refuse_unknown,
    text,
    workers,
)
from ._rows import Incoming, Puzzles, rows_of

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Options(TypedDict, total=False):
    """Any other field that is not standard may be a keyword as well, and so may its limit."""

    fields: Names
    by: Names
    scale: Scale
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
    offset: int


class FileOptions(Options, total=False):
    column: str | int | None
    input_format: str | None
    encoding: str | None
    keep: Names
    shard: tuple[int, int] | None
    answer: str | int | None
    no_mmap: bool


class Totals(NamedTuple):
    by: list[str]
    no_sets: bool
    resume: str | None


class _Request:
    def __init__(
        self, order: Order | None, options: FileOptions | Options, paths: Paths | None = None
    ) -> None:
        refuse_unknown(
            options, [*(Options if paths is None else FileOptions).__optional_keys__, *FURTHER, *LIMITS]
        )
        given = FileOptions(**options)
        self.classifier = classifier(order, given, asked_fields(given))
        self.workers = workers(given.get("threads"), given.get("time_limit"))
        folder = given.get("resume")
        kept = listed(given.get("keep") or ())
        if hasattr(given.get("by"), "dtype"):
            raise NinefoldError("by= takes names of fields; to go by a column, use classify_file with keep=")
        by = [f"kept.{it}" if it in kept and it not in NAMES else it for it in listed(given.get("by") or ())]
        self.totals = Totals(by, bool(given.get("no_sets")), os.fsdecode(folder) if folder else None)
        shard = given.get("shard")
        share = "/".join(map(str, shard)) if isinstance(shard, tuple | list) else text(shard)
        self.files = None
        if paths is not None:
            reading = Reading(given.get("column"), given.get("input_format"), given.get("encoding"))
            files = files_of(paths, reading, given.get("offset"))
            no_mmap = bool(given.get("no_mmap"))
            self.files = files._replace(shard=share, answer=text(given.get("answer")), no_mmap=no_mmap)

    def start(self, records: bool | str, rows: Incoming | None = None) -> _native.Job:
        """`records` is whether they come back as frames, or else their file."""
        return _native.classify(
            self.classifier,
            self.files or rows or Incoming(0, 0),
            records,
            self.workers,
            self.totals,
        )


def classify(puzzles: Puzzles, order: Order | None = None, **options: "Unpack[Options]") -> Columns:
    """A record for each puzzle, in order. A bad row keeps its place as `malformed`, with an `error`.

    `puzzles` is a string, an iterable of strings, a numpy, pandas, Polars or Arrow column, or an n×81 integer
    array. `fields` names further columns, as `--with` does; so does a field's name as a keyword, such as
    `canon=True`. `order` is by default that of `scale`, or else "human". `scale` is a built-in name, a path,
    or TOML text. `by`, `counts`, `assume_unique`, `threads`, `time_limit`, `resume`, `no_sets`, `backend`
    and limits are as for the command.
    """
    request, rows = _Request(order, options), rows_of(puzzles, options.get("offset"))
    frames: list[bytes] = []
    report = run_for_text(request.start(True, rows.incoming()), rows.chunks(), frames.append)
    return Columns(gather(frames), report, rows.index)


def score(
    puzzles: Puzzles, answers: Puzzles, order: Order | None = None, **options: "Unpack[Options]"
) -> Columns:
    """The records of `classify`, with `correct`, `cells_right`, `blanks`, `blanks_right` and `first_wrong`.

    An answer is a grid in any form that a puzzle may have, or a reply that ends in one. One that is missing
    or unreadable is wrong. `report["score"]` has the accuracy by grade, hardest technique and `fields`.
    """
    request = _Request(order, options)
    rows, given = (rows_of(column, options.get("offset")) for column in (puzzles, answers))
    chunks = chain.from_iterable(zip(rows.chunks(), given.chunks(), strict=False))
    frames: list[bytes] = []
    job = request.start(True, rows.incoming()._replace(answers=len(given)))
    report = run_for_text(job, chunks, frames.append)
    return Columns(gather(frames), report, rows.index)


def classify_file(paths: Paths, order: Order | None = None, **options: "Unpack[FileOptions]") -> Columns:
    """The records of files in any form that the command reads, with `file`, `line` and `index`.

    It takes the options of `classify`, and `column`, `keep`, `input_format`, `encoding`, `no_mmap` and
    `shard=(I, N)` with I from 1. With a column as `answer`, the records are those of `score`.
    """
    request = _Request(order, options, paths)
    frames: list[bytes] = []
    report = run_for_text(request.start(True), on_frame=frames.append)
    return Columns(gather(frames), report)


def classify_batches(
    paths: Paths,
    order: Order | None = None,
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

        def hand_on(frame: bytes) -> None:
            if len((columns := gather([frame]))["status"]):
                on_batch(Columns(columns))

        report = run(request.start(True), None, hand_on)
    return report


def write_records(
    paths: Paths, output: StrPath, order: Order | None = None, **options: "Unpack[FileOptions]"
) -> Report:
    """Writes the records to a .jsonl, .csv, .tsv, .parquet or .arrow file, whole or not at all.

    Returns the report.
    """
    report: Report = run(_Request(order, options, paths).start(os.fsdecode(output)))
    return report


def merge(
    reports: Iterable[Report | StrPath] | Report | StrPath,
    *,
    partial: bool = False,
    count_repeats: bool = False,
    report: Paths = (),
) -> Report:
    """Adds up reports, given as dicts or as paths.

    `partial` allows missing shards. With `count_repeats`, whole lists with the same content each count.
    `report` names .json, .html, .md, .csv or .svg files to write the sum to, so one report can be drawn too.
    """
    stored: list[tuple[str, str] | str] = []
    for place, given in enumerate([reports] if isinstance(reports, dict | str | os.PathLike) else reports):
        one = given.report if isinstance(given, Columns) else given
        stored.append((f"reports[{place}]", json.dumps(one)) if isinstance(one, dict) else os.fsdecode(one))
    if not stored:
        raise NinefoldError("give at least one report")
    merged: Report = run(_native.merge(stored, bool(partial), bool(count_repeats), file_names(report or ())))
    return merged
