"""A rule of one's own, to copy and change. It does what the built-in `pointing` does.

ninefold classify puzzles.txt --rule mine:medium='python3 pointing.py' --order singles,mine
"""

import sys
from collections.abc import Iterator

ROWS = [{9 * row + column for column in range(9)} for row in range(9)]
COLUMNS = [{9 * row + column for row in range(9)} for column in range(9)]
BOXES = [{cell for cell in range(81) if cell // 27 * 3 + cell % 9 // 3 == box} for box in range(9)]
# Each line with each box that it crosses, and the three cells that they share.
CROSSINGS = [
    crossing
    for lines in (ROWS, COLUMNS)
    for crossing in sorted(
        ((line, box, line & box) for line in lines for box in BOXES if line & box), key=lambda it: min(it[2])
    )
]


def instances(spots: set[int]) -> Iterator[set[int]]:
    """The cells that lose a digit because its spots in a box lie on one line."""
    for line, box, shared in CROSSINGS:
        if (inside := spots & box) and inside <= shared and (victims := spots & (line - box)):
            yield victims


def answer(cells: str, marks: str) -> str:
    found = []
    for digit in range(1, 10):
        spots = {cell for cell in range(81) if cells[cell] == "." and marks[9 * cell + digit - 1] != "."}
        for victims in instances(spots):
            found.append(" ".join(f"r{cell // 9 + 1}c{cell % 9 + 1}<>{digit}" for cell in sorted(victims)))
    return "; ".join(found)


if __name__ == "__main__":
    for position in sys.stdin:
        print(answer(*position.split()), flush=True)
