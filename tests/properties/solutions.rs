//! The solution counter against a plain search, and on grids that would hang one.

use std::collections::HashSet;

use ninefold::{Puzzle, Solutions, Status, solve_all};

use crate::samples::{MIXED, classifier};

/// The candidates of each cell, as bits.
fn candidates(puzzle: &Puzzle) -> Vec<u16> {
    let text = puzzle.to_string().into_bytes();
    let bit = |&symbol: &u8| if symbol == b'.' { 0 } else { 1 << (symbol - b'1') };
    let cell = |symbols: &[u8]| if symbols == b"." { 0x1ff } else { symbols.iter().map(bit).sum() };
    text.chunks(text.len() / 81).map(cell).collect()
}

/// Backtracks on the cell with the fewest candidates, until it has two solutions.
fn search(cells: &[u16], open: u128, found: &mut Vec<Puzzle>) {
    let Some(cell) = (0..81).filter(|cell| open >> cell & 1 == 1).min_by_key(|&it| cells[it].count_ones())
    else {
        let text: String = cells.iter().map(|bits| (bits.trailing_zeros() + 1).to_string()).collect();
        return found.push(text.parse().unwrap());
    };
    let houses = |cell: usize| [cell / 9, cell % 9, cell / 27 * 3 + cell % 9 / 3];
    let sees = |other| houses(cell).into_iter().zip(houses(other)).any(|(ours, theirs)| ours == theirs);
    for bit in (0..9).map(|digit| 1 << digit).filter(|bit| cells[cell] & bit != 0) {
        let mut next: Vec<_> =
            (0..81).map(|it| if sees(it) { cells[it] & !bit } else { cells[it] }).collect();
        next[cell] = bit;
        if found.len() < 2 {
            search(&next, open & !(1 << cell), found);
        }
    }
}

#[test]
fn solutions_are_those_of_a_plain_search() {
    let mut counts = HashSet::new();
    for (puzzle, solutions) in MIXED.iter().zip(solve_all(&MIXED)) {
        let mut found = Vec::new();
        search(&candidates(puzzle), (1 << 81) - 1, &mut found);
        counts.insert(found.len());
        let expected = match &found[..] {
            [] => Solutions::None,
            [grid] => Solutions::One(grid.clone()),
            _ => Solutions::Several,
        };
        assert_eq!(solutions, expected, "{puzzle}");
        assert_eq!(ninefold::solve(puzzle), expected, "{puzzle} alone");
    }
    assert_eq!(counts.len(), 3);
}

/// Pencil marks with all candidates but those for which `is_barred(row, column, digit)`.
fn marks_without(is_barred: impl Fn(usize, usize, usize) -> bool) -> Puzzle {
    let digits = ('1'..='9').cycle().take(729).enumerate();
    let marks = digits.map(|(at, digit)| if is_barred(at / 81, at / 9 % 9, at % 9) { '.' } else { digit });
    marks.collect::<String>().parse().unwrap()
}

#[test]
fn a_small_contradiction_is_found_in_a_grid_that_is_otherwise_free() {
    let traps = [
        // The digits 1, 2 and 3 have two spots between them in the first box.
        format!(
            "{:.<81}",
            ["...123...", ".4.......", ".5.......", "1........", "2........", "3........"].concat()
        )
        .parse()
        .unwrap(),
        // Five cells of a row share four digits.
        marks_without(|row, column, digit| row == 8 && column < 5 && digit >= 4),
        // A digit's spots in five rows lie in four columns.
        marks_without(|row, column, digit| digit == 8 && row % 2 == 0 && column % 2 == 0),
    ];
    let twins: Vec<_> =
        traps.iter().flat_map(|trap| (0..30).map(|seed| trap.random_isomorph(seed))).collect();
    assert!(solve_all(&twins).iter().all(|solutions| *solutions == Solutions::None));
    assert!(classifier("singles").classify_all(&twins).iter().all(|it| it.status() == Status::NoSolution));
}
