#!/usr/bin/env python3
"""Time the work for models on one thread, each against its measure within a round: for docs/performance.md.

Each row has the microseconds a puzzle, the measure, and the speed divided by its speed, by CPU and by clock.
Run it with the Python of an environment that has `ninefold`. The yardstick is built by peer-table.sh.
"""

from __future__ import annotations

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

# Each prints the CPU seconds of its last statement, its threads and children included, and then the clock's.
PROGRAM = """
import os, subprocess, sys, time, ninefold, pyarrow, pyarrow.parquet
binary, yardstick, path, out = sys.argv[1:]
lines = open(path).read().split()
few, judge = lines[:len(lines) // 10], ninefold.Classifier()
def run(*words): subprocess.run(words, stdout=subprocess.DEVNULL, check=True)
def command(*words): run(binary, *words, '--threads', '1')
{setup}
start = sum(os.times()[:4]), time.perf_counter()
{timed}
print(sum(os.times()[:4]) - start[0], time.perf_counter() - start[1])
"""
RIGHT = "answers = ninefold.solve(few).to_pylist()"
# The last two cells are swapped, so the first wrong one comes at any point of the solve.
WRONG = RIGHT + "; answers = [it[:79] + it[80] + it[79] for it in answers]"
SCORE = "for pair in zip(few, answers): judge.score(*pair)"
PARQUET = "pyarrow.parquet.write_table(pyarrow.table({'puzzle': lines}), out + '-in.parquet')"
AUGMENT = "command('augment', path, '--seed', '1', '--copies', {})"
YARDSTICK, CLASSIFY = "the yardstick", "`classify` without records"
# The setup, the work, how many times the list that does, and what it is measured against.
CASES = {
    YARDSTICK: ("", "run(yardstick, 'unique', path)", 1, YARDSTICK),
    CLASSIFY: ("", "command('classify', path)", 1, YARDSTICK),
    "`Classifier.solve`": ("", "for line in few: judge.solve(line)", 0.1, YARDSTICK),
    "`Classifier.classify`": ("", "for line in few: judge.classify(line)", 0.1, YARDSTICK),
    "`Classifier.score`, right answers": (RIGHT, SCORE, 0.1, YARDSTICK),
    "`Classifier.score`, wrong answers": (WRONG, SCORE, 0.1, YARDSTICK),
    "`augment --copies 1`, for each line written": ("", AUGMENT.format("'1'"), 2, YARDSTICK),
    "`augment --copies 8` to Parquet": (
        "",
        AUGMENT.format("'8', '--records', out + '.parquet'"),
        9,
        YARDSTICK,
    ),
    "`trace` in Python": ("", "ninefold.trace(lines, threads=1)", 1, CLASSIFY),
    "`classify`, Parquet to Parquet": (
        PARQUET,
        "command('classify', out + '-in.parquet', '--records', out + '.parquet')",
        1,
        CLASSIFY,
    ),
}


def seconds(programs: list[str], name: str) -> list[float]:
    """For one pass over the list, by the CPU and by the clock."""
    setup, timed, passes, _ = CASES[name]
    with tempfile.TemporaryDirectory() as folder:
        program = [sys.executable, "-c", PROGRAM.format(setup=setup, timed=timed)]
        return [
            float(it) / passes
            for it in subprocess.check_output([*program, *programs, Path(folder, "out")]).split()
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    parser.add_argument("yardstick", help="the executable of benches/peer")
    parser.add_argument("puzzles", help="a plain list of some hundred thousands")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    programs, count = [args.binary, args.yardstick, args.puzzles], len(Path(args.puzzles).read_text().split())
    rounds = [{name: seconds(programs, name) for name in CASES} for _ in range(args.rounds)]
    for name, (*_, measure) in CASES.items():
        time = statistics.median(times[name][0] for times in rounds) / count
        cpu, clock = (
            statistics.median(it[measure][kind] / it[name][kind] for it in rounds) for kind in (0, 1)
        )
        print(f"| {name} | {1e6 * time:.2f} | {measure} | {cpu:.2f} | {clock:.2f} |")


if __name__ == "__main__":
    main()
