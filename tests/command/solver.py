"""A plain solver that prints `puzzle:count:solution`. Its argument names a bug to have."""

import sys

BUG = sys.argv[1]
HOUSES = [(cell // 9, 9 + cell % 9, 18 + cell // 27 * 3 + cell % 9 // 3) for cell in range(81)]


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
        free = {c: ~(used[HOUSES[c][0]] | used[HOUSES[c][1]] | used[HOUSES[c][2]]) & 0x3FE for c in blanks}
        cell = min(blanks, key=lambda c: free[c].bit_count())
        choices = [(cell, digit) for digit in range(1, 10) if free[cell] >> digit & 1]
        for house in range(27) if len(choices) > 1 else ():
            members = [c for c in blanks if house in HOUSES[c]]
            for digit in range(1, 10):
                if not used[house] >> digit & 1:
                    spots = [(c, digit) for c in members if free[c] >> digit & 1]
                    choices = min(choices, spots, key=len)
            if len(choices) < 2:
                break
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
