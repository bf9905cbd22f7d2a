"""Tells which human solving techniques each Sudoku in a list needs."""

from ._arrays import Trace, candidates, solutions, trace
from ._classify import classify, classify_batches, classify_file, merge, score, write_records
from ._columns import Columns
from ._commands import canon, dedupe, explain, generate, hint, solve
from ._data_sets import augment, split
from ._job import NinefoldError
from ._native import VERSION
from ._options import Field, fields
from ._single import Classifier

__version__ = VERSION
__all__ = [
    "Classifier",
    "Columns",
    "Field",
    "NinefoldError",
    "Trace",
    "augment",
    "candidates",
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
    "score",
    "solutions",
    "solve",
    "split",
    "trace",
    "write_records",
]
