"""`print_pdf`."""

import os
from typing import Literal, NamedTuple

from . import _native
from ._files import Reading, rows_or_files
from ._job import NinefoldError, run
from ._options import Names, Order, Paths, Scale, StrPath, classifier, file_names, listed, workers
from ._options import text as as_text
from ._rows import Puzzles
from ._words import Language, Pages, opened, pages


class Contents(NamedTuple):
    pages: Pages
    texts: list[str]
    per_page: str | None
    solutions: bool
    solutions_per_page: str | None
    title: str | None
    book: bool
    subtitles: list[str]
    level: str | None
    labels: list[str]
    sort_by_grade: bool


def print_pdf(
    puzzles: Puzzles | os.PathLike[str],
    output: StrPath,
    *,
    paper: str = "a4",
    gutter: str = "0",
    line_width: str = "0.75pt",
    large_print: bool = False,
    per_page: int | None = None,
    text: Paths = (),
    language: Language = None,
    solutions: bool = False,
    solutions_per_page: int | None = None,
    title: str | None = None,
    book: bool = False,
    subtitle: Names = (),
    level: str | None = None,
    label: Names = (),
    font: StrPath | None = None,
    sort: Literal["input", "grade"] = "input",
    order: Order | None = None,
    scale: Scale = None,
    column: str | int | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    threads: int | None = None,
    backend: str = "auto",
    time_limit: float | None = None,
    offset: int = 0,
) -> None:
    """Lays the puzzles out in a PDF, as `ninefold print` does. The file appears whole or not at all.

    `puzzles` may also be a `Path`, or a list of them, whose columns `label` and `level` name as `kept.NAME`.
    `text` names one or more Markdown files.
    A puzzle without exactly one solution raises `NinefoldError`. Malformed rows are left out with a warning.
    """
    if sort not in ("input", "grade"):
        raise NinefoldError(f"sort= takes 'input' or 'grade', not {sort!r}")
    if not (path := os.fsdecode(output)).lower().endswith(".pdf"):
        raise NinefoldError(f"cannot write {path}: the name must end in .pdf")
    if "%n" in os.path.basename(path):
        raise NinefoldError(f"cannot write {path}: a PDF holds all grids, so %n means nothing in its name")
    contents = Contents(
        pages(paper=paper, gutter=gutter, line_width=line_width, font=font, large_print=large_print),
        file_names(text or ()),
        as_text(per_page),
        bool(solutions),
        as_text(solutions_per_page),
        as_text(title),
        bool(book),
        [subtitle] if isinstance(subtitle, str) else [str(line) for line in subtitle or ()],
        as_text(level),
        listed(label or ()),
        sort == "grade",
    )
    native = classifier(order, {"scale": scale, "backend": backend})
    source, chunks = rows_or_files(puzzles, Reading(column, input_format, encoding), offset)
    run(
        _native.print_pdf(native, source, path, contents, opened(language), workers(threads, time_limit)),
        chunks,
    )
