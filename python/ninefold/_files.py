"""Puzzles in files, which the native module reads itself."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from ._job import Chunk, NinefoldError
from ._options import Paths, file_names, is_given, text, whole
from ._rows import Incoming, Puzzles, rows_of


class Files(NamedTuple):
    paths: list[str]
    column: str | None
    offset: int
    input_format: str | None
    encoding: str | None
    shard: str | None = None
    answer: str | None = None
    no_mmap: bool = False


class Reading(NamedTuple):
    """The options that only files have."""

    column: object
    input_format: object
    encoding: object


def files_of(paths: Paths, reading: Reading, offset: object) -> Files:
    if not (names := file_names(paths)):
        raise NinefoldError("name at least one file")
    column, input_format, encoding = map(text, reading)
    return Files(names, column, whole("offset", offset or 0, 0, 245), input_format, encoding)


def rows_or_files(
    puzzles: Puzzles | os.PathLike[str], reading: Reading, offset: object
) -> tuple[Incoming | Files, Iterator[Chunk] | None]:
    """A `Path`, or a list of them, stands for files. All else is rows, which come with their chunks."""
    items = puzzles if isinstance(puzzles, list | tuple) else [puzzles]
    if items and all(isinstance(item, os.PathLike) for item in items):
        return files_of(list(map(os.fspath, items)), reading, offset), None
    if items and isinstance(items[0], str) and os.path.isfile(items[0]):
        raise NinefoldError(
            f"a string is taken for a puzzle: give pathlib.Path({items[0]!r}) to read that file"
        )
    for option, value in reading._asdict().items():
        if is_given(value):
            raise NinefoldError(f"{option}= is for files: give a pathlib.Path, or only the column of puzzles")
    rows = rows_of(puzzles, offset)
    return rows.incoming(), rows.chunks()
