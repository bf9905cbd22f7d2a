#!/usr/bin/env python3
"""Fit the constants of the field `effort` to players' times, and cross-validate the fit. Needs numpy.

The model of docs/ratings.md is written out here a second time, so that it can run with any constants.
"""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from command import Ninefold
from numpy.typing import NDArray
from tables import read_columns, spearman

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

RUNS, LAST_CELLS, FOLDS = 64, 20, 5
# The visibility of a hidden single in a box. It is the unit of the others.
IN_BOX = 32
# HoDoKu's points, in the order in which the model tries the techniques.
POINTS = {
    "pointing": 50,
    "claiming": 50,
    "naked-pair": 60,
    "hidden-pair": 70,
    "naked-triple": 80,
    "hidden-triple": 100,
    "unique-rectangle-1": 100,
    "turbot-fish": 120,
    "x-wing": 140,
    "swordfish": 150,
    "w-wing": 150,
    "xy-wing": 160,
    "xyz-wing": 180,
    "xy-chain": 260,
    "aic": 280,
    "forcing-chain": 500,
    "trial-1": 700,
}


class Constants(NamedTuple):
    """As in src/solver/effort: three visibilities, a factor, and three times in seconds."""

    less_plain: float
    naked: float
    floor: float
    same_digit: float
    per_search: float
    per_blank: float
    per_point: float

    def rounded(self) -> Constants:
        return Constants(*(max(1, round(it)) for it in self[:4]), *(float(f"{it:.3g}") for it in self[4:]))


# Round guesses. The fit starts here, and stays near where the times say little.
PRIOR = Constants(10, 3, 10, 3, 1000, 3, 0.5)
# How strongly it stays there.
PULL = 0.01

ROW, COLUMN = np.divmod(np.arange(81), 9)
BOX = ROW // 3 * 3 + COLUMN // 3


class Solving(NamedTuple):
    """A puzzle's way to its solution: the removals of each sweep, and the cells that singles then fill."""

    solution: NDArray[np.int64]
    givens: Flags
    stretches: list[tuple[list[tuple[int, int]], list[int]]]
    points: int


def path_of(explanation: str) -> Solving:
    found = json.loads(explanation)
    if found["status"] != "solved":
        sys.exit(f"error: the techniques do not solve {found['puzzle']}")
    solution = np.array([int(it) - 1 if it != "." else -1 for it in found["puzzle"]])
    givens = solution >= 0
    stretches: list[tuple[list[tuple[int, int]], list[int]]] = [([], [])]
    points = {step["sweep"]: POINTS.get(step["technique"], 0) for step in found["steps"]}
    for step in found["steps"]:
        if step["removes"] and stretches[-1][1]:
            stretches.append(([], []))
        for it in step["removes"]:
            stretches[-1][0].append((9 * it["row"] + it["column"] - 10, it["digit"] - 1))
        for it in step["places"]:
            stretches[-1][1].append(9 * it["row"] + it["column"] - 10)
            solution[stretches[-1][1][-1]] = it["digit"] - 1
    return Solving(solution, givens, stretches, sum(points.values()))


def draws(left: int) -> NDArray[np.int64]:
    """A number below 65,536 for each run. They are evenly spaced, in an order that changes with each step."""
    mixed = left * 0x9E3779B1 % 2**32
    return ((np.arange(RUNS) * (mixed >> 16 | 1) << 10) + mixed) % 2**16


def visibilities(it: Constants) -> Floats:
    plain = np.array([IN_BOX, it.less_plain, it.naked], np.float64)
    return np.concatenate([plain, plain * it.same_digit])


def play(path: Solving, constants: Constants) -> Floats:
    """A row for each step of each run: its singles of each kind in `offers`, and those of the last digit."""
    digit = path.solution
    # For each kind of house, each cell and each digit: the cell of that house which holds the digit.
    holders = np.zeros((3, 9, 9), np.int64)
    for kind, houses in enumerate((ROW, COLUMN, BOX)):
        holders[kind, houses, digit] = np.arange(81)
    is_wrong = digit[:, None] != np.arange(9)
    is_open = np.repeat(~path.givens[:, None], RUNS, axis=1)
    rows = [np.zeros((0, 6))]
    weights = visibilities(constants).astype(np.int64)
    for removals, cells in path.stretches:
        for removal in removals:
            is_wrong[removal] = False
        cell, wrong = np.nonzero(is_wrong)
        by_row, by_column, by_box = (
            holders[kind, houses[cell], wrong] for kind, houses in enumerate((ROW, COLUMN, BOX))
        )
        rivals = np.array([cell, by_row, by_column, by_box])
        rivals = rivals[:, is_open[rivals, 0].all(axis=0)]
        last = np.full(RUNS, -1)
        for _ in cells:
            if (left := int(is_open[:, 0].sum())) <= LAST_CELLS:
                break
            kinds = offers(rivals, is_open) & np.isin(np.arange(81), cells)[:, None]
            is_again = digit[:, None] == last
            kinds = np.concatenate([kinds & ~is_again, kinds & is_again])
            sums = np.tensordot(weights, kinds, 1).cumsum(axis=0)
            chosen = (sums > sums[-1] * draws(left) >> 16).argmax(axis=0)
            rows.append(kinds.sum(axis=1).T)
            is_open[chosen, np.arange(RUNS)], last = False, digit[chosen]
        is_open[cells] = False
    return np.concatenate(rows)


def offers(rivals: NDArray[np.int64], is_open: Flags) -> Flags:
    """By kind, cell and run: hidden singles in a box, those in a line or after pointing, and naked ones.

    A rival is a wrong candidate: its cell, and the cells of its row, column and box that hold its digit.
    """
    cell, by_row, by_column, by_box = rivals
    is_left = is_open[cell] & is_open[by_row] & is_open[by_column] & is_open[by_box]

    def has_rival(cells: NDArray[np.int64], among: Flags) -> Flags:
        found: Flags = (np.arange(81)[:, None] == cells).astype(np.float32) @ among.astype(np.float32) > 0
        return found

    survives = is_left
    for by_line in (by_row, by_column):
        is_outside = (by_line != by_box)[:, None]
        survives = survives & (has_rival(by_box, is_left & is_outside)[by_line] | ~is_outside)
    in_box = ~has_rival(by_box, is_left)
    hidden = ~has_rival(by_row, is_left) | ~has_rival(by_column, is_left) | ~has_rival(by_box, survives)
    found: Flags = np.array([in_box, hidden & ~in_box, ~has_rival(cell, is_left) & ~hidden]) & is_open
    return found


class Played:
    """Runs on some puzzles. Their choices stay as drawn, while their times follow any constants."""

    def __init__(self, paths: Sequence[Solving], constants: Constants) -> None:
        steps = [np.unique(play(path, constants), axis=0, return_counts=True) for path in paths]
        self.steps = np.concatenate([rows for rows, _ in steps])
        self.shares = np.concatenate([counts for _, counts in steps]) / RUNS
        self.owners = np.repeat(np.arange(len(paths)), [len(counts) for _, counts in steps])
        self.blanks = np.array([(~path.givens).sum() for path in paths])
        self.points = np.array([path.points for path in paths])

    def seconds(self, it: Constants) -> Floats:
        visible = it.floor + self.steps @ visibilities(it)
        searches = np.bincount(self.owners, self.shares / visible, len(self.blanks))
        return np.asarray(it.per_search * searches + it.per_blank * self.blanks + it.per_point * self.points)


def fitted(played: Played, seconds: Floats, among: Flags) -> Constants:
    """Least squares on the logarithms, squashed towards the median since a few times are far out."""
    prior = np.log(PRIOR)
    logs = prior.copy()

    def squashed(times: Floats) -> Floats:
        return np.asarray(np.tanh(2 * np.log(times[among] / np.median(seconds[among]))) / 2)

    def errors(logs: Floats) -> Floats:
        return squashed(played.seconds(Constants(*np.exp(logs)))) - squashed(seconds)

    for _ in range(10):
        now = errors(logs)
        slopes = np.array([(errors(logs + step) - now) / 1e-4 for step in 1e-4 * np.eye(len(logs))])
        logs -= np.linalg.solve(
            slopes @ slopes.T + PULL * np.eye(len(logs)), slopes @ now + PULL * (logs - prior)
        )
    return Constants(*np.exp(logs)).rounded()


def learned(paths: Sequence[Solving], first: Played, seconds: Floats, among: Flags) -> Constants:
    """The runs depend on the constants, so they are drawn again after a first fit."""
    return fitted(Played(paths, fitted(first, seconds, among)), seconds, among)


def judged(name: str, predicted: Floats, seconds: Floats, is_easy: Flags) -> bool:
    """Prints the figures, and tells whether they meet the targets."""
    of_all = spearman(list(zip(predicted, seconds, strict=True)))
    of_easy = spearman(list(zip(predicted[is_easy], seconds[is_easy], strict=True)))
    error = np.median(np.abs(predicted / seconds - 1))
    print(f"{name}: rank correlation {of_all:.3f}, among the easy {of_easy:.3f}, median error {error:.1%}")
    return bool(of_all >= 0.70 and of_easy >= 0.65 and error <= 0.18)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="the ninefold executable")
    parser.add_argument("table", type=Path, help="a TSV file with the columns puzzle and seconds")
    args = parser.parse_args()

    ninefold, table = Ninefold(args.binary), read_columns(args.table)
    seconds = np.array(table["seconds"], np.float64)
    canonical = ninefold.lines(["canon"], table["puzzle"])
    explain = ["explain", "-", "--all", "--order", ",".join(["singles", *POINTS])]
    paths = [path_of(line) for line in ninefold.lines(explain, canonical)]
    is_easy = np.array([path.points == 0 for path in paths])
    first = Played(paths, PRIOR)

    constants = learned(paths, first, seconds, np.full(len(paths), True))
    print(constants)
    predicted = Played(paths, constants).seconds(constants)
    judged("fitted on all", predicted, seconds, is_easy)

    held_out = np.zeros(len(paths))
    for fold in range(FOLDS):
        is_unseen = np.arange(len(paths)) % FOLDS == fold
        of_fold = learned(paths, first, seconds, ~is_unseen)
        unseen = [path for path, is_so in zip(paths, is_unseen, strict=True) if is_so]
        held_out[is_unseen] = Played(unseen, of_fold).seconds(of_fold)
    is_good = judged("cross-validated", held_out, seconds, is_easy)

    differing = (np.abs(np.array(ninefold.field(table["puzzle"], "effort")) - predicted) > 0.51).sum()
    if differing or not is_good:
        sys.exit(f"error: the targets are {'met' if is_good else 'missed'}, and {differing} efforts differ")


if __name__ == "__main__":
    main()
