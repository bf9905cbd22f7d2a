#!/usr/bin/env python3
"""Check every kind of page in headless Chromium, at the widths of a phone and of a desktop.

It needs `chromium` on the PATH, and `pip install playwright`.
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from command import Ninefold
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PHONE = 375
DESKTOP = 1280
HEIGHT = 667
# The shortest bar is drawn this long, so that it shows.
PIXELS_OF_SLACK = 3
SHORTEST_TRACK = 60


@dataclass(frozen=True)
class Kind:
    name: str
    command: str
    # What the page must have, so that no check passes for lack of anything to measure.
    has_bars: bool = False
    has_matrix: bool = False
    has_steps: bool = False


KINDS = [
    Kind("classify", "classify rated.csv --counts --essential --keep rating,level --with er", True, True),
    Kind(
        "groups",
        "classify rated.csv short.csv --keep level --by file,clues,kept.level --with er",
        has_matrix=True,
    ),
    Kind("moves", "compare short.txt --scale hodoku --order human --order graded", True),
    Kind("score", "score rated.csv --answer answer --keep level --with clues", True),
    Kind("pairs", "compare list.txt --order basic --order human --order expert", True, True),
    Kind("ablation", "compare short.txt --ablate", True),
    Kind("rating", "compare rated.csv --order basic --order human --against-rating kept.rating", True, True),
    Kind(
        "search",
        "compare rated.csv --order basic,hidden-single --search --budget 0.5 --against-rating kept.rating",
        True,
    ),
    Kind("bench", "bench short.txt --order human --budget 1.5 --peer other={solver} --save saved.json"),
    Kind("bench-saved", "bench short.txt --budget 1.5 --baseline saved.json"),
    Kind("bench-paired", "bench short.txt --budget 1.5 --baseline-exe {ninefold}"),
    Kind("history", "bench --history {history}"),
    Kind("explain", "explain chains.txt --line 1 --short --order graded", has_steps=True),
    Kind("explainer", "explain chains.txt --line 2 --explainer", has_steps=True),
    Kind("explain-fr", "explain chains.txt --line 1 --order graded --language fr", has_steps=True),
]

# For each table with bars: how much of each bar shows without scrolling, and the figure that it stands for.
MEASURE_BARS = """() => [...document.querySelectorAll("table:has(.bar)")].map(table => {
    const edge = Math.min(innerWidth, table.parentElement.getBoundingClientRect().right);
    const seen = element => {
        const box = element?.getBoundingClientRect();
        return box ? Math.max(0, Math.min(box.right, edge) - box.left) : 0;
    };
    const headings = [...table.tHead.rows[0].cells].map(it => it.textContent);
    const isByGroup = headings[1] === "puzzles" && headings[2] === "solved";
    const drawn = isByGroup ? 2 : headings.findIndex(it => /^correct|µs|^time|^cost/i.test(it));
    const tracks = row => [...row.querySelectorAll(".track")];
    return [...table.tBodies[0].rows].flatMap(row => tracks(row).map((track, place) => ({
        label: row.cells[0].textContent,
        figure: row.cells[drawn > 0 ? drawn : 1 + place].textContent,
        length: seen(track.querySelector(".bar")),
        track: seen(track),
    })));
})"""

# The labels that are cut off or covered once their table is scrolled to its right end.
HIDDEN_LABELS = """() => [...document.querySelectorAll("table")].flatMap(table => {
    const frame = table.parentElement;
    frame.scrollLeft = frame.scrollWidth;
    const { left, right } = frame.getBoundingClientRect();
    const hidden = [...table.querySelectorAll("tbody th")].filter(label => {
        const box = label.getBoundingClientRect();
        return box.left < left - 1 || box.right > right + 1 || label.scrollWidth > label.clientWidth + 1;
    });
    frame.scrollLeft = 0;
    return hidden.slice(0, 1).map(label => label.textContent);
})"""

# The labels of the rows in which a chart lies on top of text.
COVERED_ROWS = """() => [...document.querySelectorAll("tbody tr:has(.track)")].filter(row => {
    const track = row.querySelector(".track").getBoundingClientRect();
    return [...row.cells].slice(0, -1).some(cell => {
        const range = document.createRange();
        range.selectNodeContents(cell);
        const text = range.getBoundingClientRect();
        return text.right > track.left && text.bottom > track.top + 1;
    });
}).map(row => row.cells[0].textContent)"""

# The headings of the sections with a table that scrolls sideways.
SCROLLING_TABLES = """() => [...document.querySelectorAll("table")]
    .filter(table => table.parentElement.scrollWidth > table.parentElement.clientWidth + 1)
    .map(table => table.closest("section").querySelector("h2").textContent)"""

# The headline if it is not at the top of the first screen, and the columns of accuracies that are cut off.
HIDDEN_ACCURACY = """() => {
    const headline = [...document.querySelectorAll("p")].find(it => it.textContent.startsWith("Correct:"));
    const columns = [...document.querySelectorAll("thead th")].filter(it => /^correct/i.test(it.textContent));
    if (!headline || !columns.length) return ["all of it"];
    const hidden = columns.filter(it => it.getBoundingClientRect().right > innerWidth);
    if (headline.getBoundingClientRect().bottom > innerHeight / 2) hidden.push(headline);
    return hidden.map(it => it.textContent);
}"""


# What is wrong with the step that is shown. Only a long sentence may run below the first screen.
STEP_FAULTS = """wanted => {
    const shown = [...document.querySelectorAll("#steps figure")].filter(it => it.checkVisibility());
    const all = document.querySelector("#steps").children;
    if (shown.length !== 1 || shown[0] !== all[wanted]) return ["is not shown"];
    const words = shown[0].querySelector("p");
    const parts = { buttons: document.querySelector("nav"), grid: shown[0].querySelector(".board") };
    if (words.textContent.length < 450) parts.sentence = words;
    const faults = Object.entries(parts).filter(([, part]) => {
        const box = part.getBoundingClientRect();
        const isCut = part.scrollWidth > box.width + 1;
        return isCut || box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
    }).map(([name]) => `has its ${name} off the screen`);
    if (parts.grid.getBoundingClientRect().width < 330) faults.push("has a small grid");
    if (wanted > 0 && !words.textContent.endsWith(".")) faults.push("has no sentence");
    if (shown[0].textContent.includes("\\\\n")) faults.push("has a line end spelled out");
    return faults;
}"""


def write_inputs(ninefold: Ninefold, folder: Path) -> None:
    lines = (ROOT / "datasets/techniques.txt").read_text().splitlines()
    varied = [line.split()[0] for line in lines if not line.startswith("#")]
    minimal = (ROOT / "datasets/minimal.txt").read_text().split()
    (folder / "list.txt").write_text("\n".join(["A title", *varied, *minimal[:600], minimal[0][1:]]) + "\n")
    (folder / "chains.txt").write_text(f"{minimal[57]}\n{minimal[145]}\n")
    (folder / "short.txt").write_text("\n".join(minimal[:60]) + "\n")

    puzzles = varied[::2]
    rows = ["puzzle,answer,rating,level"]
    for place, solution in enumerate(ninefold.lines(["solve"], puzzles)):
        # Later puzzles are harder, and get more wrong answers.
        answer = solution if place * 37 % len(puzzles) > place else solution[::-1]
        level = ["gentle", "tough", "a_level_with_a_long_name_and_no_spaces_in_it"][place * 3 // len(puzzles)]
        rows.append(f"{puzzles[place]},{answer},{1 + place // 40 + place % 7 / 4},{level}")
    (folder / "rated.csv").write_text("\n".join(rows) + "\n")
    (folder / "short.csv").write_text("\n".join(rows[:60]) + "\n")

    for day in range(1, 15):
        result = json.loads((ROOT / "tests/command/stored/bench-v1.json").read_text())
        result["context"].update(
            date=f"2027-01-{day:02}T00:00:00Z", label=f"revision-{day}", threads=1 + day // 10
        )
        speed = 2e5 + 9e3 * day + 2e4 * (day % 3)
        case = result["cases"][0]
        case["timing"]["puzzles_per_second"] = {"value": speed, "low": 0.96 * speed, "high": 1.04 * speed}
        case["sweeps"]["pointing"] += day // 8
        (folder / f"day-{day}.json").write_text(json.dumps(result))


def write_page(binary: str, kind: Kind, folder: Path) -> Path:
    command = kind.command.format(
        ninefold=shlex.quote(binary),
        solver=shlex.quote(f"{shlex.quote(binary)} solve"),
        history=" ".join(path.name for path in folder.glob("day-*.json")),
    )
    page = folder / f"{kind.name}.html"
    arguments = [binary, *shlex.split(command), "--report", page.name]
    # A malformed line or the gate's verdict sets the exit status, and neither matters here.
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, timeout=300)
    if not page.exists():
        sys.exit(f"error: `ninefold {command}` wrote no page: {done.stderr}")
    return page


def leading_number(text: str) -> float:
    match = re.search(r"\d[\d,]*\.?\d*", text)
    return float(match[0].replace(",", "")) if match else 0


def bar_faults(page: Page, kind: Kind) -> Iterator[str]:
    tables = page.evaluate(MEASURE_BARS)
    if kind.has_bars and not tables:
        yield "it has no bars"
    for bars in tables:
        largest = max(bars, key=lambda bar: leading_number(bar["figure"]))
        if largest["track"] < SHORTEST_TRACK:
            yield f"the bar of {largest['label']} has only {largest['track']:.0f} px of room"
            continue
        scale = largest["length"] / leading_number(largest["figure"])
        for bar in bars:
            expected = scale * leading_number(bar["figure"])
            # A figure with three digits may be rounded by half a percent.
            if abs(bar["length"] - expected) > PIXELS_OF_SLACK + 0.01 * expected:
                yield f"the bar of {bar['label']} is {bar['length']:.0f} px long, not {expected:.0f}"
                break


def step_faults(page: Page) -> Iterator[str]:
    """Goes through a path in each way that a reader can."""

    def at(step: int, how: str) -> list[str]:
        return [f"after {how}, step {step} {fault}" for fault in page.evaluate(STEP_FAULTS, step)]

    hard = page.evaluate("[...document.querySelector('#steps').children].map(it => 'hard' in it.dataset)")
    for step in range(1, len(hard)):
        page.click("#next")
        yield from at(step, "Next")
    page.keyboard.press("Home")
    yield from at(0, "Home")
    page.click("#next-hard")
    yield from at(hard.index(True), "Next hard")
    page.select_option("select", index=7)
    page.click("#back")
    yield from at(6, "a jump and Back")
    page.reload()
    yield from at(6, "a reload")


def faults(page: Page, kind: Kind, width: int) -> Iterator[str]:
    # An ordering is named by its techniques, and Sudoku Explainer has its own.
    if kind.name != "explainer" and "-single, " not in "".join(page.locator("p").all_inner_texts()):
        yield "it does not name its ordering"
    if kind.has_steps:
        yield from step_faults(page)
    if kind.name == "score":
        yield from (f"the accuracy is out of sight: {text}" for text in page.evaluate(HIDDEN_ACCURACY))
    # What is folded away, and the later steps of an explanation, must fit too.
    page.evaluate("document.querySelectorAll('details').forEach(it => it.open = true)")
    page.evaluate("document.querySelectorAll('figure').forEach(it => it.hidden = false)")
    if (overflow := page.evaluate("document.documentElement.scrollWidth") - width) > 0:
        yield f"it is {overflow} px too wide"
    yield from bar_faults(page, kind)
    yield from (f"the label {label} does not stay in view" for label in page.evaluate(HIDDEN_LABELS))
    yield from (f"a chart covers the text of {label}" for label in page.evaluate(COVERED_ROWS))
    if kind.has_matrix and not page.locator("[style*='--heat']").count():
        yield "it has no matrix"
    if width == DESKTOP:
        yield from (f"a table in “{title}” does not fit" for title in page.evaluate(SCROLLING_TABLES))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ninefold", type=Path, help="the command to check")
    parser.add_argument(
        "--screenshots", type=Path, metavar="FOLDER", help="save each page and its pictures here"
    )
    arguments = parser.parse_args()
    binary = str(arguments.ninefold.resolve())
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        sys.exit("error: chromium is not on the PATH")

    failures = 0
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        write_inputs(Ninefold(binary), folder)
        files = [write_page(binary, kind, folder) for kind in KINDS]
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        for kind, file in zip(KINDS, files):
            for width in (PHONE, DESKTOP):
                page.set_viewport_size({"width": width, "height": HEIGHT})
                page.goto(file.as_uri())
                if arguments.screenshots:
                    page.screenshot(path=arguments.screenshots / f"{kind.name}-{width}.png", full_page=True)
                    shutil.copy(file, arguments.screenshots)
                for fault in faults(page, kind, width):
                    print(f"{kind.name} at {width} px: {fault}")
                    failures += 1
    print(f"{len(KINDS)} pages at {PHONE} and {DESKTOP} px: {failures} faults")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
