#!/usr/bin/env python3
"""Check that lists as people keep them give the right puzzles, and damaged ones the right response.

DATA/forms holds each list beside a NAME.expected. DATA/awkward/README.md has a table of damaged files.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from command import Record

# The table describes each message in prose. These patterns are what that comes to in ninefold's words.
MESSAGES = {
    "short-and-long-line.txt": [r"line 2\b.*\b80\b", r"line 4\b.*\b82\b"],
    "letter-in-puzzle.txt": [r"line 2\b.*\bO\b"],
    "cut-off-at-the-end.txt": [r"line 3\b"],
    "grid-short-of-a-row.txt": [r"line 11\b.*\b8 rows"],
    "leading-zeros-dropped.csv": ["leading zeros"],
    "saved-as-numbers.csv": ["spreadsheet", "number"],
    "blanks-lost-in-pasting.txt": [r"\b23\b.*\b81\b"],
    "sixteen-by-sixteen.txt": ["only 9.9"],
    "two-puzzle-columns.csv": ["before", "after", "--column"],
    "only-comments.txt": ["no puzzle"],
}
TABLE_ROW = re.compile(r"^\| `(.+?)` \| (\d) \| (\d+) \| (\S+) \|", re.MULTILINE)


@dataclass(frozen=True)
class Outcome:
    status: int
    puzzles: list[str]
    malformed: int
    message: str


def classify(binary: str, path: Path, *, piped: bool) -> Outcome:
    done = subprocess.run(
        [binary, "classify", "--order", "singles", "--records", "-", "-" if piped else str(path)],
        input=path.read_bytes() if piped else b"",
        capture_output=True,
        timeout=60,
    )
    records: list[Record] = [json.loads(line) for line in done.stdout.splitlines()]
    puzzles = [record["puzzle"] for record in records if record["status"] != "malformed"]
    # Without the file's name, which often gives the cause away.
    message = done.stderr.decode().replace(str(path), "FILE").strip()
    return Outcome(done.returncode, puzzles, len(records) - len(puzzles), message)


def form_faults(binary: str, path: Path) -> Iterator[str]:
    expected = path.with_suffix(".expected").read_text().split()
    for piped in (False, True):
        got = classify(binary, path, piped=piped)
        if got.status != 0 or got.puzzles != expected:
            yield (
                f"{'piped' if piped else 'named'}: exit {got.status} and {len(got.puzzles)} puzzles, "
                f"not exit 0 and the {len(expected)} expected ones. {got.message}"
            )


def awkward_faults(binary: str, path: Path, status: str, puzzles: str, malformed: str) -> Iterator[str]:
    got = classify(binary, path, piped=False)
    for name, found, wanted in (
        ("exit", got.status, status),
        ("puzzles", len(got.puzzles), puzzles),
        ("malformed", got.malformed, malformed),
    ):
        if wanted.isdigit() and found != int(wanted):
            yield f"{name} {found}, not {wanted}"
    if path.name not in MESSAGES:
        yield "this script has no pattern for its message"
    for pattern in MESSAGES.get(path.name, []):
        if not re.search(pattern, got.message):
            yield f"no {pattern!r} in {got.message!r}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold command")
    parser.add_argument("--data", type=Path, required=True, help="the folder with forms/ and awkward/")
    args = parser.parse_args()
    forms = [
        path
        for path in sorted((args.data / "forms").glob("*"))
        if path.suffix != ".expected" and path.with_suffix(".expected").exists()
    ]
    table = args.data / "awkward" / "README.md"
    rows = TABLE_ROW.findall(table.read_text(encoding="utf-8")) if table.exists() else []
    if not forms or not rows:
        sys.exit(f"error: {args.data} lacks forms or the table of awkward files")
    faults = {path.name: list(form_faults(args.binary, path)) for path in forms}
    for name, *wanted in rows:
        faults[name] = list(awkward_faults(args.binary, table.parent / name, *wanted))
    for name, found in faults.items():
        for fault in found:
            print(f"{name}: {fault}")
    failed = sum(map(bool, faults.values()))
    print(f"{len(forms)} forms and {len(rows)} awkward files: {failed} failed")
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
