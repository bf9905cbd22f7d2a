"""Tells which human solving techniques each Sudoku in a list needs."""

from ._classify import classify, classify_batches, classify_file, merge, write_records
from ._columns import Columns
from ._commands import canon, dedupe, explain, generate, hint, solve
from ._job import NinefoldError
from ._native import VERSION
from ._options import Field, fields

__version__ = VERSION
__all__ = [
    "Columns",
    "Field",
    "NinefoldError",
    "canon",
    "classify",
    "classify_batches",
    "classify_file",
    "dedupe",
    "explain",
    "fields",
    "generate",
    "hint",
    "merge",
    "solve",
    "write_records",
]
