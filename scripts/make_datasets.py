#!/usr/bin/env python3
"""Make the lists in datasets/ from puzzles that ninefold generates."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from command import Ninefold

DATASETS = Path(__file__).resolve().parent.parent / "datasets"
SEED = 1
POOL_SIZE = 100_000
MINIMAL_SIZE = 10_000
PER_TECHNIQUE = 20


class Search(NamedTuple):
    """Among the pool's first `size` puzzles, those whose hardest technique is one of `techniques`."""

    ordering: str
    size: int
    techniques: str


# A technique is taken under `human` where random puzzles end on it there. The others need an
# ordering with fewer rivals before them.
SEARCHES = [
    Search(
        "human",
        POOL_SIZE,
        "naked-single hidden-single pointing claiming naked-pair hidden-pair naked-triple hidden-triple "
        "x-wing simple-swordfish swordfish skyscraper two-string-kite turbot-fish xy-wing xyz-wing "
        "x-cycle x-chain xy-chain",
    ),
    Search("basic", MINIMAL_SIZE, "naked-quad naked-large"),
    Search("basic-dual", MINIMAL_SIZE, "hidden-quad hidden-large"),
    Search("singles,jellyfish", MINIMAL_SIZE, "jellyfish"),
    Search("singles,squirmbag", MINIMAL_SIZE, "squirmbag"),
    Search("human,trial-1", 1_000, "trial-1"),
    Search("singles,trial-2", 60, "trial-2"),
]


def technique_lines(ninefold: Ninefold, pool: list[str]) -> list[str]:
    lines = ["# A puzzle, its hardest technique, and the ordering under which that holds."]
    for ordering, size, techniques in SEARCHES:
        records = ninefold.classify(pool[:size], ordering)
        for technique in techniques.split():
            found = [record["puzzle"] for record in records if record["hardest"] == technique]
            if not found:
                sys.exit(f"error: none of {size} puzzles ends on {technique} under {ordering}")
            lines += [f"{puzzle} {technique} {ordering}" for puzzle in found[:PER_TECHNIQUE]]
    return lines


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if a list would change")
    args = parser.parse_args()

    ninefold = Ninefold(args.binary)
    pool = ninefold.lines(["generate", "--count", str(POOL_SIZE), "--seed", str(SEED)])
    lists = {"minimal.txt": pool[:MINIMAL_SIZE], "techniques.txt": technique_lines(ninefold, pool)}
    for name, lines in lists.items():
        path = DATASETS / name
        if not args.check:
            partial = path.with_suffix(".partial")
            partial.write_bytes("".join(f"{line}\n" for line in lines).encode())
            partial.replace(path)
        elif not path.exists() or path.read_text().splitlines() != lines:
            sys.exit(f"error: datasets/{name} is out of date: run this script without --check")
        print(f"datasets/{name}: {len(lines)} lines")
    return 0


if __name__ == "__main__":
    sys.exit(main())
