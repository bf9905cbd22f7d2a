#!/usr/bin/env python3
"""Time `explore` and the climbs of `generate`, or play the Patterns Game: for docs/performance.md.

The yardstick is built by peer-table.sh.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from command import Ninefold
from tables import read_columns

REQUESTS = [
    (20, "--clues 18"),
    (20, "--where er>=9.5"),
    (100, "--hardest jellyfish"),
    (100, "--hardest swordfish"),
    (100, "--hardest swordfish --method minimal"),
]
# The yardstick is too quick to time once.
YARDSTICK_RUNS = 20


def timed(*command: str) -> tuple[float, int]:
    """The CPU seconds of a command, and the lines that it prints."""
    start = sum(os.times()[2:4])
    lines = subprocess.check_output(command).count(b"\n")
    return sum(os.times()[2:4]) - start, lines


def neighbours(args: argparse.Namespace) -> None:
    def yardstick() -> float:
        runs = [timed(args.yardstick, "unique", args.puzzles)[0] for _ in range(YARDSTICK_RUNS)]
        return statistics.mean(runs)

    before = yardstick()
    seconds, found = timed(args.binary, "explore", "--threads", "1", args.puzzles)
    ratio = 2 * seconds / (before + yardstick())
    print(f"{found} new puzzles in {seconds:.1f} s, or {ratio:.0f} times the yardstick's time")


def requests(args: argparse.Namespace) -> None:
    times: dict[tuple[int, str], list[float]] = {request: [] for request in REQUESTS}
    for seed in range(1, args.seeds + 1):
        for (count, flags), seconds in times.items():
            options = f"generate --threads 1 --count {count} --seed {seed} {flags}"
            seconds.append(timed(args.binary, *options.split())[0])
    for (count, flags), seconds in times.items():
        print(f"| `{flags}` | {count} | {statistics.median(seconds):.1f} | {max(seconds):.1f} |")


def patterns(args: argparse.Namespace) -> None:
    ninefold, table = Ninefold(args.binary, args.budget + 600), read_columns(args.table)
    for pattern, game, listed in zip(table["pattern"], table["game"], table["listed_er"], strict=True):
        if args.games and game not in args.games:
            continue
        with tempfile.NamedTemporaryFile("w") as file:
            print(pattern, file=file, flush=True)
            starts = ninefold.lines(["generate", "--pattern", file.name, "--count", "1", "--seed", "1"])
        climb = f"explore --same-pattern --sort er:desc --budget {args.budget} --limit 1 --seed 1"
        best = ninefold.lines(["rate"], ninefold.lines(climb.split(), starts))
        print(f"| {game} | {listed} | {best[0]} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    jobs = parser.add_subparsers(required=True)

    job = jobs.add_parser("neighbours", help="`explore` of a list on one thread, against the yardstick")
    job.add_argument("yardstick", help="the executable of benches/peer")
    job.add_argument("puzzles", help="a plain list")
    job.set_defaults(run=neighbours)

    job = jobs.add_parser("requests", help="the median and the most seconds for rare requests")
    job.add_argument("--seeds", type=int, default=3)
    job.set_defaults(run=requests)

    job = jobs.add_parser("patterns", help="the best puzzle on each pattern, on all cores")
    job.add_argument("table", type=Path, help="with the columns pattern, game and listed_er")
    job.add_argument("games", nargs="*", help="only these")
    job.add_argument("--budget", type=float, default=300, help="the seconds for each")
    job.set_defaults(run=patterns)

    args = parser.parse_args()
    args.run(args)


if __name__ == "__main__":
    main()
