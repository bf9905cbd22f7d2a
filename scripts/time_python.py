#!/usr/bin/env python3
"""Time the Python package and Dask against the command, in turn: the figures of docs/performance.md.

Run it with the Python of an environment that has `ninefold[distributed]`.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# Each prints the seconds of its last statement, so that imports and preparations do not count.
PROGRAM = """
import subprocess, sys, time, ninefold, ninefold.distributed, numpy, pyarrow
binary, path, out = sys.argv[1:]
lines = open(path).read().split()
{setup}
start = time.perf_counter()
{timed}
print(time.perf_counter() - start)
"""
COMMAND = "subprocess.run([binary, 'classify', path{}], stdout=subprocess.DEVNULL, check=True)"
DIGITS = "numpy.frombuffer(''.join(lines).replace('.', '0').encode(), 'u1').reshape(-1, 81) - 48"
DASK = "ninefold.distributed.classify(path, out, format={!r}, overwrite=True)"
CASES = {
    "the command, without records": ("", COMMAND.format("")),
    "the command, JSON Lines": ("", COMMAND.format(", '--records', out + '.jsonl'")),
    "classify, a list of strings": ("", "ninefold.classify(lines)"),
    "classify, an Arrow column": ("column = pyarrow.array(lines)", "ninefold.classify(column)"),
    "classify, an n×81 array": (f"digits = {DIGITS}", "ninefold.classify(digits)"),
    "classify_file": ("", "ninefold.classify_file(path)"),
    "Dask, without records": ("", DASK.format(None)),
    "Dask, JSON Lines": ("", DASK.format("jsonl")),
    "Dask, Parquet": ("", DASK.format("parquet")),
}


def seconds(binary: str, puzzles: str, setup: str, timed: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, "-c", PROGRAM.format(setup=setup, timed=timed)]
        return float(subprocess.check_output([*program, binary, puzzles, Path(folder, "out")]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    parser.add_argument("puzzles", help="a plain list")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    rounds = [
        [seconds(args.binary, args.puzzles, *case) for case in CASES.values()] for _ in range(args.rounds)
    ]
    for place, name in enumerate(CASES):
        time = statistics.median(times[place] for times in rounds)
        speeds = sorted(times[0] / times[place] for times in rounds)
        print(
            f"| {name} | {time:.2f} | {statistics.median(speeds):.2f} | {speeds[0]:.2f} to {speeds[-1]:.2f} |"
        )


if __name__ == "__main__":
    main()
