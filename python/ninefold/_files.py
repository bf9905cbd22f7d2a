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
    shard: str | None = None
    answer: str | None = None
    no_mmap: bool = False


def files_of(paths: Paths, column: object, offset: object) -> Files:
    if not (names := file_names(paths)):
        raise NinefoldError("name at least one file")
    return Files(names, text(column), whole("offset", offset or 0, 0, 245))


def rows_or_files(
    puzzles: Puzzles | os.PathLike[str], column: object, offset: object
) -> tuple[Incoming | Files, Iterator[Chunk] | None]:
    """A `Path`, or a list of them, stands for files. All else is rows, which come with their chunks."""
    items = puzzles if isinstance(puzzles, list | tuple) else [puzzles]
    if items and all(isinstance(item, os.PathLike) for item in items):
        return files_of(list(map(os.fspath, items)), column, offset), None
    if items and isinstance(items[0], str) and os.path.isfile(items[0]):
        raise NinefoldError(
            f"a string is taken for a puzzle: give pathlib.Path({items[0]!r}) to read that file"
        )
    if is_given(column):
        raise NinefoldError("column= is for files: give a pathlib.Path, or only the column of puzzles")
    rows = rows_of(puzzles, offset)
    return rows.incoming(), rows.chunks()
