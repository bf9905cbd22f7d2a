"""A plain solver that prints `puzzle:count:solution`. Its argument names a bug to have."""

import sys

BUG = sys.argv[1]
HOUSES = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]


def fewest_choices(blanks, used):
    """A single if there is one, or else the digits of a cell that has the fewest."""
    free, once, twice = {}, [0] * 27, [0] * 27
    for cell in blanks:
        row, column, box = houses = HOUSES[cell]
        digits = free[cell] = ~(used[row] | used[column] | used[box]) & 0x3FE
        if not digits & (digits - 1):
            return [(cell, digits.bit_length() - 1)] if digits else []
        for house in houses:
            twice[house] |= once[house] & digits
            once[house] |= digits
    for house in range(27):
        if once[house] | used[house] != 0x3FE:
            return []
        if lone := once[house] & ~twice[house]:
            digit = lone.bit_length() - 1
            return [(c, digit) for c in blanks if house in HOUSES[c] and free[c] >> digit & 1]
    cell = min(blanks, key=lambda c: free[c].bit_count())
    return [(cell, digit) for digit in range(1, 10) if free[cell] >> digit & 1]


def solutions(puzzle):
    cells = [0 if cell == "." else int(cell) for cell in puzzle]
    used = [0] * 27
    for cell, digit in enumerate(cells):
        for house in HOUSES[cell] if digit else ():
            if used[house] >> digit & 1 and not (BUG == "unchecked-boxes" and house >= 18):
                return
            used[house] |= 1 << digit
    blanks = [cell for cell in range(81) if not cells[cell]]
    if BUG == "short-stack" and len(blanks) > 61:
        raise IndexError("the stack is full")
    if BUG == "needs-a-blank" and not blanks:
        return
    guesses = 0

    def search(blanks):
        nonlocal guesses
        if not blanks:
            yield "".join(map(str, cells))
            return
        choices = fewest_choices(blanks, used)
        guesses += len(choices) > 1
        if BUG == "gives-up" and guesses > 12:
            return
        for cell, digit in choices:
            cells[cell] = digit
            for house in HOUSES[cell]:
                used[house] ^= 1 << digit
            yield from search([other for other in blanks if other != cell])
            for house in HOUSES[cell]:
                used[house] ^= 1 << digit

    yield from search(blanks)


last = ""
for line in sys.stdin:
    found = [
        it for _, it in zip(range(1 if BUG == "stops-at-one" else 2), solutions(line.strip()), strict=False)
    ]
    last = found[0] if found else last if BUG == "stale-answer" else ""
    print(f"{line.strip()}:{len(found)}:{last}")
