#!/usr/bin/env python3
"""Set every measure of difficulty against the times of real players, for docs/ratings.md.

Prints the table of rank correlations, and draws the times by each measure as an SVG file.
"""

from __future__ import annotations

import argparse
import json
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from command import Ninefold
from plots import percentiles, svg, write_whole
from tables import read_columns, spearman

COLUMNS, WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 3, 290, 165, 34, 26, 36
SMALL = 'text-anchor="middle" font-size="8.5"'
MINUTES = (3, 5, 10, 20)
MOST_GROUPS, SMALLEST_GROUP = 7, 10


class Measure(NamedTuple):
    title: str
    # A number for each puzzle, and the word for each number if it stands for one.
    values: list[float]
    words: Sequence[str] = ()


def measures(ninefold: Ninefold, puzzles: list[str]) -> list[Measure]:
    def of(field: str, flags: Sequence[str], words: Sequence[str] = (), title: str = "") -> Measure:
        lines = ninefold.lines(["classify", "--records", "-", "--with", field, *flags], puzzles)
        values = [json.loads(line)[field] for line in lines]
        return Measure(title or field, [words.index(it) for it in values] if words else values, words)

    def on_scale(name: str) -> Measure:
        tables = json.loads("".join(ninefold.lines(["classify", "--report", "-", "--scale", name])))["scale"][
            "level"
        ]
        return of("level", ["--scale", name], [it["name"] for it in tables], f"level on {name}")

    graded = ["--order", "graded"]
    report = json.loads("".join(ninefold.lines(["classify", "--report", "-", *graded])))
    return [
        of("effort", []),
        on_scale("everyday"),
        of("er", []),
        of("hardest", graded, report["ordering"]),
        of("grade", graded, list(report["grade"])),
        of("b", []),
        of("moves", graded),
        of("cost", ["--scale", "hodoku"], title="cost on hodoku"),
        on_scale("hodoku"),
        of("backdoor", []),
        of("opening", []),
        of("clues", []),
    ]


def correlation(values: Sequence[float], seconds: Sequence[float]) -> str:
    if len(set(values)) == 1:
        return "none"
    return f"{spearman(list(zip(values, seconds, strict=True))):.2f}".replace("-", "\N{MINUS SIGN}")


def groups(measure: Measure, seconds: Sequence[float]) -> list[tuple[str, list[float]]]:
    """The times by the measure's value. Rare values go together, under the least of them."""
    values = sorted(set(measure.values))
    enough = (
        len(seconds) // MOST_GROUPS if len(values) > 2 * MOST_GROUPS and not measure.words else SMALLEST_GROUP
    )
    enough = max(enough, 4 * SMALLEST_GROUP * (len(values) > MOST_GROUPS))
    found: list[tuple[str, list[float]]] = []
    for value in values:
        times = [time for other, time in zip(measure.values, seconds, strict=True) if other == value]
        is_last = sum(other >= value for other in measure.values) < max(SMALLEST_GROUP, enough // 2)
        if found and (len(found[-1][1]) < enough or is_last):
            found[-1] = (found[-1][0].removesuffix("+") + "+", found[-1][1] + times)
        else:
            found.append((measure.words[int(value)] if measure.words else f"{value:g}", times))
    return found


def panel(measure: Measure, seconds: Sequence[float]) -> list[str]:
    def down(time: float) -> str:
        share = math.log(min(max(time, 150), 1800) / 150) / math.log(12)
        return f"{HEIGHT - BOTTOM - share * (HEIGHT - TOP - BOTTOM):.0f}"

    parts = [f'<text x="{LEFT}" y="{TOP - 8}" font-weight="bold">{measure.title}</text>']
    rank = correlation(measure.values, seconds)
    parts.append(f'<text x="{WIDTH - 12}" y="{TOP - 8}" text-anchor="end">rank correlation {rank}</text>')
    for minutes in MINUTES:
        parts.append(f'<path d="M{LEFT} {down(60 * minutes)}H{WIDTH - 12}" stroke="#ddd"/>')
        parts.append(
            f'<text x="{LEFT - 4}" y="{down(60 * minutes)}" dy="4" text-anchor="end">{minutes}</text>'
        )
    found = groups(measure, seconds)
    for place, (label, times) in enumerate(found):
        x = f"{LEFT + (place + 0.5) * (WIDTH - 12 - LEFT) / len(found):.0f}"
        low, lower, median, upper, high = map(down, percentiles(times))
        parts += [
            f'<path d="M{x} {low}V{high}" stroke="#2563c9"/>',
            f'<path d="M{x} {lower}V{upper}" stroke="#8fb4ee" stroke-width="11"/>',
            f'<circle cx="{x}" cy="{median}" r="3.5" fill="#123b7d"/>',
            f'<text x="{x}" y="{HEIGHT - 22}" {SMALL}>{label}</text>',
            f'<text x="{x}" y="{HEIGHT - 11}" {SMALL} fill="#666">{len(times)}</text>',
        ]
    return parts


def plot(found: Sequence[Measure], seconds: Sequence[float]) -> str:
    legend = (
        "Minutes that players took: the median, the quartiles, and the 5th to 95th percentile. "
        "Under each value is its number of puzzles. + means up to the next value."
    )
    parts = [f'<text x="6" y="14" font-size="10">{legend}</text>']
    for place, measure in enumerate(found):
        row, column = divmod(place, COLUMNS)
        parts += [
            f'<g transform="translate({column * WIDTH} {20 + row * HEIGHT})">',
            *panel(measure, seconds),
            "</g>",
        ]
    return svg(COLUMNS * WIDTH, 20 + math.ceil(len(found) / COLUMNS) * HEIGHT, parts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    parser.add_argument("table", type=Path, help="a TSV file with the columns puzzle and seconds")
    parser.add_argument("plot", type=Path, help="the SVG file to write")
    args = parser.parse_args()

    ninefold, table = Ninefold(args.binary), read_columns(args.table)
    seconds = [float(it) for it in table["seconds"]]
    found = measures(ninefold, table["puzzle"])
    easy = [place for place, it in enumerate(ninefold.field(table["puzzle"], "grade")) if it == "easy"]
    print(
        f"| Measure | All {len(seconds):,} puzzles | The {len(easy):,} of grade easy |\n| --- | --: | --: |"
    )
    for title, values, _ in found:
        among_easy = correlation([values[place] for place in easy], [seconds[place] for place in easy])
        print(f"| {title} | {correlation(values, seconds)} | {among_easy} |")
    write_whole(args.plot, plot(found, seconds))


if __name__ == "__main__":
    main()
