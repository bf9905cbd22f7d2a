#!/usr/bin/env python3
"""Draw each technique's example in docs/figures, and list them with their sentences in docs/techniques.md.

The examples are in datasets/examples.txt, which books use too. With --choose, they are first chosen anew.
"""

from __future__ import annotations

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from command import Ninefold

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "datasets/examples.txt"
PAGE = ROOT / "docs/techniques.md"
HEADING = "## Every technique in a figure"
PUZZLES = 400_000
CHOICES = 40
# Under the usual ordering, an earlier technique nearly always or always does their work.
ORDERINGS = {
    "naked-large": "naked-single,naked-pair,naked-triple,naked-quad,naked-large,pointing,claiming",
    "hidden-large": "hidden-single,hidden-pair,hidden-triple,hidden-quad,hidden-large,pointing,claiming",
    "naked-quad": "singles,pointing,claiming,naked-pair,hidden-pair,naked-triple,naked-quad",
    "hidden-quad": "singles,pointing,claiming,naked-pair,hidden-pair,hidden-triple,hidden-quad",
    "jellyfish": "singles,pointing,claiming,naked-pair,x-wing,swordfish,jellyfish,trial-1",
    "squirmbag": "singles,pointing,claiming,naked-pair,x-wing,squirmbag,trial-1",
    "trial-1": "singles,trial-1",
    "trial-2": "singles,trial-2",
    "trial-3": "singles,trial-3",
}
# What the sentence must have, for the example to show what sets its technique apart.
TELLING = {
    "x-cycle": "ring",
    "grouped-aic": "one group",
    "als-xz": "set B",
    "als-chain": "set D",
    "trial-2": "further trial",
    "trial-3": "further trial",
    "hidden-single": "In box",
}


def drills(ninefold: Ninefold, technique: str, puzzles: list[str], *flags: str) -> list[dict[str, Any]]:
    order = ["--order", ORDERINGS[technique]] if technique in ORDERINGS else []
    lines = ninefold.lines(["drills", "--technique", technique, *order, *flags], puzzles)
    return [json.loads(line) for line in lines]


def clutter(drill: dict[str, Any]) -> tuple[bool, bool, int]:
    """A good example is telling, is neither nearly full nor nearly empty, and has a short sentence."""
    is_telling = (
        TELLING.get(drill["technique"], "") in drill["sentence"] and "contradicts" not in drill["sentence"]
    )
    candidates = 729 - drill["marks"].count(".") - (81 - drill["entries"].count("."))
    removals = len(re.findall(r"\d", drill["notation"].partition("=>")[2]))
    return not is_telling, candidates < 45, 2 * candidates + len(drill["sentence"]) - 14 * min(removals, 6)


def choose(ninefold: Ninefold) -> None:
    puzzles = ninefold.lines(["generate", "--count", str(PUZZLES), "--seed", "1"])
    hard = ninefold.lines(["filter", "--order", "graded", "--status", "stuck"], puzzles)
    names = [
        it.removeprefix("name-")
        for it in re.findall(r"^name-\S+", catalogue(ninefold).split("## Those")[0], re.M)
    ]
    lines = []
    for name in names:
        order = ORDERINGS.get(name, "graded,braid" if name == "braid" else "graded")
        deep = name in ("trial-2", "trial-3")
        using = hard if deep else ninefold.lines(["filter", "--order", order, "--uses", name], puzzles)
        best = min(drills(ninefold, name, using[: 5 * CHOICES]), key=clutter)
        lines.append(" ".join([best["puzzle"], name, ORDERINGS.get(name, "")]).strip() + "\n")
    EXAMPLES.write_text("".join(lines))


def catalogue(ninefold: Ninefold) -> str:
    return "\n".join(ninefold.lines(["languages", "en"]))


def files(ninefold: Ninefold) -> dict[Path, str]:
    names = dict(re.findall(r"^name-(\S+) = (.*)", catalogue(ninefold), re.M))
    made = {}
    text = f"{HEADING}\n\n`scripts/make_figures.py` has ninefold draw and word this section.\n"
    with tempfile.TemporaryDirectory() as folder:
        for puzzle, name, *_ in map(str.split, EXAMPLES.read_text().splitlines()):
            (drill,) = drills(ninefold, name, [puzzle], "--records", "-", "--output", f"{folder}/%n.svg")
            made[ROOT / f"docs/figures/{name}.svg"] = Path(folder, "1-solution.svg").read_text()
            picture = f'<img src="figures/{name}.svg" alt="{names[name]}" width="420">'
            text += f"\n### {names[name]}\n\n{picture}\n\n`{name}`: {drill['sentence']}\n"
    return {**made, PAGE: PAGE.read_text().partition(f"\n{HEADING}\n")[0] + "\n" + text}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--choose", action="store_true", help="choose the examples anew, which takes minutes")
    mode.add_argument("--check", action="store_true", help="only compare the files")
    args = parser.parse_args()
    ninefold = Ninefold(args.binary)
    if args.choose:
        choose(ninefold)
    stale = {
        path: text for path, text in files(ninefold).items() if not path.exists() or path.read_text() != text
    }
    for path, text in stale.items():
        if args.check:
            print(f"{path.relative_to(ROOT)} is out of date")
        else:
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
    return 1 if args.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
