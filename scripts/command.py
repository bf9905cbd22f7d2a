"""Run a ninefold binary on a list of puzzles. Shared by the scripts in this folder."""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

Record = dict[str, Any]


@dataclass(frozen=True)
class Ninefold:
    binary: str
    timeout_seconds: float = 600

    def lines(self, arguments: Sequence[str], puzzles: Sequence[str] = ()) -> list[str]:
        """Return the command's output, or end the script if the command fails."""
        command = [self.binary, *arguments]
        text = "".join(f"{puzzle}\n" for puzzle in puzzles)
        try:
            done = subprocess.run(
                command, input=text, stdout=subprocess.PIPE, text=True, timeout=self.timeout_seconds
            )
        except (OSError, subprocess.TimeoutExpired) as error:
            sys.exit(f"error: {error}")
        if done.returncode != 0:
            sys.exit(f"error: `{' '.join(command)}` exited with status {done.returncode}")
        return done.stdout.splitlines()

    def classify(self, puzzles: Sequence[str], ordering: str, *flags: str) -> list[Record]:
        lines = self.lines(["classify", "--order", ordering, "--records", "-", *flags], puzzles)
        if len(lines) != len(puzzles):
            sys.exit(f"error: {len(lines)} records for {len(puzzles)} puzzles under {ordering}")
        return [json.loads(line) for line in lines]

    def field(self, puzzles: Sequence[str], name: str) -> list[Any]:
        return [record[name] for record in self.classify(puzzles, "singles", "--with", name)]
