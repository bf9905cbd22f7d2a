"""Tells which human solving techniques each Sudoku in a list needs."""

from ._arrays import Trace, candidates, solutions, trace
from ._calibrate import calibrate
from ._classify import classify, classify_batches, classify_file, merge, score, write_records
from ._columns import Columns
from ._commands import canon, generate, minimize, rate, solve
from ._compare import compare
from ._data_sets import augment, split
from ._explore import explore
from ._job import NinefoldError
from ._native import VERSION
from ._options import Field, fields, scales
from ._print import print_pdf
from ._rules import Rule
from ._selection import dedupe
from ._selection import filter as filter
from ._single import Classifier
from ._teaching import drills, explain, hint
from ._words import languages

__version__ = VERSION
# `filter` is left out, so that `from ninefold import *` does not hide the built-in function.
__all__ = [
    "Classifier",
    "Columns",
    "Field",
    "NinefoldError",
    "Rule",
    "Trace",
    "augment",
    "calibrate",
    "candidates",
    "canon",
    "classify",
    "classify_batches",
    "classify_file",
    "compare",
    "dedupe",
    "drills",
    "explain",
    "explore",
    "fields",
    "generate",
    "hint",
    "languages",
    "merge",
    "minimize",
    "print_pdf",
    "rate",
    "scales",
    "score",
    "solutions",
    "solve",
    "split",
    "trace",
    "write_records",
]
