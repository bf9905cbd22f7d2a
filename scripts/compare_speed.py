"""Time ninefold against the sudoku crate and qqwing, and print the table of docs/performance.md.

Builds both programs, grows each list with seeded isomorphs, and times whole processes in turn.
"""

from __future__ import annotations

import argparse
import itertools
import operator
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NINEFOLD = str(ROOT / "target/release/ninefold")
PEER = str(ROOT / "benches/peer/target/release/sudoku-peer")


@dataclass(frozen=True)
class Case:
    name: str
    lines: int
    command: tuple[str, ...]


def ours(arguments: str, lines: int) -> Case:
    report = ("--report", "-") if arguments.startswith("classify") else ()
    threads = () if "--threads" in arguments else ("--threads", "1")
    return Case(arguments, lines, (NINEFOLD, *arguments.split(), *threads, *report))


def cases(list_name: str) -> list[Case]:
    """The yardstick first."""
    hard = list_name == "hardest"
    lines = 30_000 if hard else 1_000_000
    work = ["classify", "classify --backend avx2", "solve"]
    if not hard:
        work += ["classify --order singles --assume-unique"]
    if list_name == "random-minimal":
        work += ["classify --order human,trial-1", "classify --threads 2", "classify --records records.jsonl"]
    found = [Case("yardstick", lines, (PEER, "unique")), *(ours(arguments, lines) for arguments in work)]
    if hard:
        found.append(ours("classify --order trial", 1_000))
    found.append(Case("sudoku crate, strategies", lines // 50, (PEER, "strategy")))
    if shutil.which("qqwing"):
        found.append(Case("qqwing --solve --stats", lines // 300, ("qqwing", "--solve", "--stats")))
    return found


def isomorphs(puzzles: list[str], rng: random.Random) -> Iterator[str]:
    def lines() -> list[int]:
        return [3 * chute + line for chute in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]

    def symmetry() -> tuple[list[int], dict[int, int]]:
        rows, columns, (down, across) = lines(), lines(), rng.sample([9, 1], 2)
        digits = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
        return [row * down + column * across for row in rows for column in columns], digits

    symmetries = [symmetry() for _ in range(10_000)]
    while True:
        for puzzle in rng.sample(puzzles, len(puzzles)):
            cells, digits = rng.choice(symmetries)
            yield "".join(operator.itemgetter(*cells)(puzzle)).translate(digits)


def microseconds_per_puzzle(case: Case, path: Path) -> float:
    command = case.command if case.command[0] == "qqwing" else (*case.command, str(path))
    with path.open() as stdin:
        start = time.perf_counter()
        subprocess.run(command, stdin=stdin, stdout=subprocess.DEVNULL, cwd=path.parent, check=True)
    return (time.perf_counter() - start) * 1e6 / case.lines


def print_rows(source: Path, rounds: int, folder: Path) -> None:
    puzzles = [line[:81] for line in source.read_text().splitlines() if line and not line.startswith("#")]
    times: dict[Case, list[float]] = {case: [] for case in cases(source.stem)}
    for lines in {case.lines for case in times}:
        grown = itertools.islice(isomorphs(puzzles, random.Random(1)), lines)
        (folder / f"{lines}.txt").write_text("\n".join(grown) + "\n")
    for _ in range(rounds):
        for case, samples in times.items():
            samples.append(microseconds_per_puzzle(case, folder / f"{case.lines}.txt"))
            (folder / "records.jsonl").unlink(missing_ok=True)
    yardstick = next(iter(times.values()))
    for case, samples in times.items():
        ratios = sorted(map(operator.truediv, yardstick, samples))
        cells = f"{statistics.median(samples):.3g} | {statistics.median(ratios):.3g}"
        print(
            f"| {source.stem} | `{case.name}` | {cells} | {ratios[0]:.3g} to {ratios[-1]:.3g} |", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="+", type=Path, help="random-minimal.txt, 17-clue.txt, hardest.txt")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    build = ["cargo", "build", "--quiet", "--release", "--target-dir", "target"]
    subprocess.run(build, cwd=ROOT, check=True)
    native = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
    subprocess.run(build, cwd=ROOT / "benches/peer", env=native, check=True)
    print("| List | Work | µs a puzzle | Speed ÷ yardstick | Range |\n| --- | --- | --: | --: | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for source in options.lists:
            print_rows(source, options.rounds, Path(folder))


if __name__ == "__main__":
    main()
