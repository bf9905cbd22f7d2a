"""The command that results are compared with, and puzzles that it makes."""

import functools
import json
import os
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import Any


def command(*arguments: object) -> str:
    """Standard output of the program in the variable NINEFOLD. Status 1 only tells of malformed lines."""
    done = subprocess.run([os.environ["NINEFOLD"], *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def json_lines(text: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in text.splitlines()]


@functools.cache
def sound() -> list[str]:
    return command("generate", "--count", 300, "--seed", 1).split()


def mixed() -> list[str]:
    """Lines of every status, and in several spellings."""
    first = sound()[0]
    marks = "".join(d if cell in (".", d) else "." for cell in first for d in "123456789")
    odd = ["11" + "." * 79, "1" + "." * 80, first[:-1], first[:40] + "?" + first[41:], marks]
    return sound()[:150] + odd + [first.replace(".", blank) for blank in "0_*x-"] + sound()[150:]


def saved(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("".join(f"{line}\n" for line in lines))
    return path


def outside_run(report: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in report.items() if key != "run"}
