#!/usr/bin/env python3
"""Set the hardest technique under `expert` against published ratings, for docs/expert.md.

Prints the rank correlations, and draws the ratings of each hardest technique as an SVG file.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from command import Ninefold
from plots import percentiles, svg, write_whole
from tables import read_columns, spearman

LEFT, RIGHT, ROW, TOP, STEP = 150, 60, 15, 30, 70
LOWEST, HIGHEST = 1, 10


def places(ninefold: Ninefold, puzzles: list[str], ordering: str) -> tuple[list[str], list[int]]:
    """The names of the ordering and then `stuck`, and the place of each puzzle's hardest among them."""
    report = json.loads("".join(ninefold.lines(["classify", "--order", ordering, "--report", "-"])))
    names = [*report["ordering"], "stuck"]
    return names, [names.index(it["hardest"] or it["status"]) for it in ninefold.classify(puzzles, ordering)]


def plot(names: list[str], pairs: Sequence[tuple[int, float]]) -> str:
    def across(rating: float) -> str:
        return f"{LEFT + (rating - LOWEST) * STEP:.0f}"

    rows = sorted({place for place, _ in pairs})
    width, bottom = LEFT + (HIGHEST - LOWEST) * STEP + RIGHT, TOP + ROW * (len(rows) + 1)
    parts = [f'<text x="{across(5.5)}" y="12" text-anchor="middle">Sudoku Explainer rating</text>']
    parts.append(f'<text x="{width - 5}" y="{TOP - 3}" text-anchor="end">puzzles</text>')
    for rating in range(LOWEST, HIGHEST + 1):
        parts.append(f'<path d="M{across(rating)} {TOP}V{bottom}" stroke="#ddd"/>')
        parts.append(f'<text x="{across(rating)}" y="{TOP - 3}" text-anchor="middle">{rating}</text>')
    for row, place in enumerate(rows, 1):
        y, ratings = TOP + ROW * row, [rating for other, rating in pairs if other == place]
        low, lower, median, upper, high = map(across, percentiles(ratings))
        parts += [
            f'<text x="{LEFT - 8}" y="{y + 4}" text-anchor="end">{names[place]}</text>',
            f'<path d="M{low} {y}H{high}" stroke="#2563c9"/>',
            f'<path d="M{lower} {y}H{upper}" stroke="#8fb4ee" stroke-width="9"/>',
            f'<circle cx="{median}" cy="{y}" r="3.5" fill="#123b7d"/>',
            f'<text x="{width - 5}" y="{y + 4}" text-anchor="end">{len(ratings):,}</text>',
        ]
    return svg(width, bottom + 5, parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    parser.add_argument("table", type=Path, help="a TSV file with the columns puzzle and se_rating")
    parser.add_argument("plot", type=Path, help="the SVG file to write")
    args = parser.parse_args()

    table = read_columns(args.table)
    ratings = [float(rating) for rating in table["se_rating"]]
    _, under_human = places(Ninefold(args.binary), table["puzzle"], "human")
    names, under_expert = places(Ninefold(args.binary), table["puzzle"], "expert")
    pairs = list(zip(under_expert, ratings))
    beyond = [pair for pair, place in zip(pairs, under_human) if place == max(under_human)]
    print(f"human, {len(pairs):,} puzzles: {spearman(list(zip(under_human, ratings))):.3f}")
    print(f"expert, {len(pairs):,} puzzles: {spearman(pairs):.3f}")
    print(f"expert, the {len(beyond):,} that human leaves stuck: {spearman(beyond):.3f}")
    write_whole(args.plot, plot(names, pairs))


if __name__ == "__main__":
    main()
