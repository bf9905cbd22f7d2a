"""Read tables of published figures, and correlate their columns. Shared by the scripts in this folder."""

from __future__ import annotations

import csv
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path


def read_columns(path: Path) -> dict[str, list[str]]:
    with path.open(newline="") as file:
        lines = (line for line in file if not line.startswith("#"))
        header, *rows = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return {name: [row[i] for row in rows] for i, name in enumerate(header)}


def ranks(values: Sequence[float]) -> list[float]:
    """Tied values share the mean of their ranks."""
    rank_of, below = {}, 0
    for value, count in sorted(Counter(values).items()):
        rank_of[value] = below + (count + 1) / 2
        below += count
    return [rank_of[value] for value in values]


def spearman(pairs: Sequence[tuple[float, float]]) -> float:
    mean = (len(pairs) + 1) / 2
    xs, ys = ([rank - mean for rank in ranks([pair[side] for pair in pairs])] for side in (0, 1))
    return sum(x * y for x, y in zip(xs, ys)) / math.sqrt(sum(x * x for x in xs) * sum(y * y for y in ys))
