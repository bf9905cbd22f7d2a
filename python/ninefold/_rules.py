"""Techniques of one's own."""

import os
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Rule:
    """A technique that is a program, as for `--rule`. Put it in a list for `order`: ["human", Rule(...)].

    `command` is a list of words, or text that is split as by a shell. `rule_timeout` is the longest that one
    answer may take, in seconds.
    """

    name: str
    command: str | Sequence[str | os.PathLike[str]]
    grade: str = "extreme"
    rule_timeout: float = 10

    def __post_init__(self) -> None:
        if callable(self.command):
            raise TypeError("a Rule is a program, not a function: put it in a script, as docs/rules.md shows")

    def __str__(self) -> str:
        return self.name


def parts_of(order: str | Rule | Iterable[str | Rule] | None) -> list[str | Rule]:
    return [] if order is None else [order] if isinstance(order, str | int | Rule) else list(order)


def rules_in(order: str | Iterable[str | Rule] | None) -> list[tuple[str, float]]:
    """Each rule once, as the native module takes it."""

    def spelled(rule: Rule) -> tuple[str, float]:
        words = rule.command
        command = words if isinstance(words, str) else shlex.join(os.fspath(word) for word in words)
        return f"{rule.name}:{rule.grade}={command}", rule.rule_timeout

    return list(dict.fromkeys(spelled(part) for part in parts_of(order) if isinstance(part, Rule)))
