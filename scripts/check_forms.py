#!/usr/bin/env python3
"""Check that lists as people keep them give the right puzzles, and damaged ones the right response.

DATA/forms, DATA/forms-wanted and DATA/misread hold each list beside a NAME.expected, and the READMEs of
the last two say which may be refused. Each is also saved again, and then must not be misread.
DATA/awkward/README.md has a table of damaged files.
"""

from __future__ import annotations

import argparse
import csv
import io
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
    "cell-elements.xml": ["81 cells", "digit"],
    "four-by-four.jsonl": ["only 9.9"],
    "editor-cell-objects.json": ["f-puzzles"],
    "trace-in-one-value.jsonl": ["several different grids"],
    "larger-grid-among-entries.json": ["16.16"],
}
# The same for what the table of misread files asks beyond their puzzles.
PARTLY_READ = "larger-grid-among-entries.json"
VERDICTS = {
    "attempts-in-results.json": ("top_reply", [True] * 3),
    "latex-ruled-answers.jsonl": ("reply", [True, True, False]),
    "labelled-row-answers.jsonl": ("reply", [True] * 2),
    "answers-in-prose.jsonl": ("reply", [True] * 4),
}
MAY_BE_REFUSED = re.compile(r"^\| `(.+?)` \|.*or refuse", re.MULTILINE)
TABLE_ROW = re.compile(r"^\| `(.+?)` \| (\d) \| (\d+) \| (\S+) \|", re.MULTILINE)


@dataclass(frozen=True)
class Outcome:
    status: int
    puzzles: list[str]
    malformed: int
    message: str


def run(binary: str, *arguments: str | Path) -> tuple[int, list[Record], str]:
    done = subprocess.run([binary, *arguments, "--records", "-"], capture_output=True, timeout=60)
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()], done.stderr.decode()


def classify(binary: str, source: Path | bytes) -> Outcome:
    path = str(source) if isinstance(source, Path) else "-"
    done = subprocess.run(
        [binary, "classify", "--order", "singles", "--records", "-", path],
        input=b"" if isinstance(source, Path) else source,
        capture_output=True,
        timeout=60,
    )
    records: list[Record] = [json.loads(line) for line in done.stdout.splitlines()]
    puzzles = [record["puzzle"] for record in records if record["status"] != "malformed"]
    # Without the file's name, which often gives the cause away.
    message = done.stderr.decode().replace(f"{path} ", "FILE ").replace(f"{path}:", "FILE:").strip()
    return Outcome(done.returncode, puzzles, len(records) - len(puzzles), message)


def saved_by_windows(text: str) -> Iterator[tuple[str, bytes]]:
    text = text.replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        yield encoding, text.encode(encoding, errors="replace")


def saved_by_spreadsheets(text: str) -> Iterator[tuple[str, bytes]]:
    """Opened as CSV, and saved with every row padded to the widest."""
    rows = list(csv.reader(io.StringIO(text)))
    width = max(map(len, rows), default=0)
    for separator, quoting in ((",", False), (";", False), ("\t", False), (",", True)):
        saved = io.StringIO()
        writer = csv.writer(
            saved, delimiter=separator, quoting=csv.QUOTE_ALL if quoting else csv.QUOTE_MINIMAL
        )
        writer.writerows(row + [""] * (width - len(row)) for row in rows)
        yield f"a sheet with {separator!r}{' and quotes' if quoting else ''}", saved.getvalue().encode()


def form_faults(binary: str, path: Path, *, may_be_refused: bool) -> Iterator[str]:
    expected, data = path.with_suffix(".expected").read_text().split(), path.read_bytes()
    text = data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n").replace("\r", "\n")
    is_text = "\0" not in text
    exact: list[tuple[str, Path | bytes]] = [("named", path), ("piped", data)]
    for way, source in [*exact, *(saved_by_windows(text) if is_text else [])]:
        got = classify(binary, source)
        is_explained = all(re.search(it, got.message) for it in MESSAGES.get(path.name, []))
        is_refused = got.status == 2 and is_explained
        is_whole = got.status == 1 and is_explained if path.name == PARTLY_READ else got.status == 0
        is_read = is_whole and got.puzzles == expected
        if not (is_read and expected) and not (is_refused and (may_be_refused or not expected)):
            yield f"{way}: exit {got.status} and {len(got.puzzles)} puzzles of {len(expected)}. {got.message}"
    for way, source in saved_by_spreadsheets(text) if is_text else []:
        got = classify(binary, source)
        if got.status == 0 and got.puzzles != expected:
            yield f"{way}: exit 0 and {len(got.puzzles)} puzzles of {len(expected)}. {got.message}"


def misread_faults(binary: str, folder: Path) -> Iterator[str]:
    for name, (column, wanted) in VERDICTS.items():
        verdicts = [it["correct"] for it in run(binary, "score", folder / name, "--answer", column)[1]]
        if verdicts != wanted:
            yield f"{name} scores {verdicts}"
    notes = folder / "cyrillic-notes.csv"
    status, _, message = run(binary, "classify", notes, "--keep", "note")
    if status != 2 or "--encoding" not in message:
        yield f"{notes.name} gives exit {status}: {message}"
    kept = [
        it["kept"]["note"]
        for it in run(binary, "classify", notes, "--keep", "note", "--encoding", "cp1251")[1]
    ]
    if kept != [row["note"] for row in csv.DictReader(io.StringIO(notes.read_text(encoding="cp1251")))]:
        yield f"{notes.name} gives the notes {kept}"


def awkward_faults(binary: str, path: Path, status: str, puzzles: str, malformed: str) -> Iterator[str]:
    got = classify(binary, path)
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
    parser.add_argument("--data", type=Path, required=True, help="the folder that has forms/ and the others")
    args = parser.parse_args()
    forms = [
        path
        for folder in ("forms", "forms-wanted", "misread")
        for path in sorted((args.data / folder).glob("*"))
        if path.suffix != ".expected" and path.with_suffix(".expected").exists()
    ]
    table = args.data / "awkward" / "README.md"
    rows = TABLE_ROW.findall(table.read_text(encoding="utf-8")) if table.exists() else []
    if not forms or not rows:
        sys.exit(f"error: {args.data} lacks forms or the table of awkward files")
    tables = [
        (args.data / it / "README.md").read_text(encoding="utf-8") for it in ("forms-wanted", "misread")
    ]
    refusable = MAY_BE_REFUSED.findall("".join(tables))
    faults = {
        it.name: list(form_faults(args.binary, it, may_be_refused=it.name in refusable)) for it in forms
    }
    faults["misread"] = list(misread_faults(args.binary, args.data / "misread"))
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
