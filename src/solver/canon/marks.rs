//! The smallest isomorph of pencil marks: for each order of the columns, a search over the orders of the rows.
//!
//! Labels need no search. Read each digit's marks as a binary number, first cell first: the text is smallest
//! when these numbers ascend.

use std::array;

use super::lines::{ALL_ROWS, RowSet, Twins, both_ways, each};

/// A bit for each character of a row's text, the first one highest.
type RowMarks = u128;

/// For each digit, the bits of a row's text that it would set if it were labelled 9.
type Spots = [RowMarks; 9];

/// Each cell has the digit 1 in its lowest bit.
pub(super) fn smallest(marks: &[u16; 81]) -> [u16; 81] {
    let grids = both_ways(marks);
    let mut best = [RowMarks::MAX; 9];
    for (grid, transpose) in [(&grids[0], &grids[1]), (&grids[1], &grids[0])] {
        let twins = Twins::among(grid);
        for_each_order(Twins::among(transpose), ALL_ROWS, &mut [0; 9], &mut |columns| {
            let rows = grid.map(|row| spots(columns.map(|column| row[column])));
            descend(&rows, twins, ALL_ROWS, [0; 9], &mut best);
        });
    }
    array::from_fn(|cell| ((best[cell / 9] >> (72 - cell % 9 * 9)) as u16).reverse_bits() >> 7)
}

fn for_each_order(twins: Twins, left: RowSet, order: &mut [usize; 9], visit: &mut impl FnMut(&[usize; 9])) {
    if left == 0 {
        return visit(order);
    }
    for line in each(twins.choices(left)) {
        order[left.count_zeros() as usize - 7] = line;
        for_each_order(twins, left ^ 1 << line, order, visit);
    }
}

fn spots(row: [u16; 9]) -> Spots {
    let pack = |cells: [u16; 9]| cells.iter().fold(0, |text, &cell| text << 9 | RowMarks::from(cell));
    let packed = pack(row);
    let last_of_each_cell = pack([1; 9]);
    array::from_fn(|digit| packed >> digit & last_of_each_cell)
}

/// `ranks` counts for each digit those that must get a smaller label, given the rows above.
fn descend(rows: &[Spots; 9], twins: Twins, left: RowSet, ranks: [u8; 9], best: &mut [RowMarks; 9]) {
    let depth = 9 - left.count_ones() as usize;
    for row in each(twins.choices(left)) {
        let keys: [RowMarks; 9] =
            array::from_fn(|digit| RowMarks::from(ranks[digit]) << 81 | rows[row][digit]);
        let ranks = keys.map(|key| keys.iter().map(|&other| u8::from(other < key)).sum());
        let mut text = 0;
        let mut taken = [0; 9];
        for (spots, rank) in rows[row].iter().zip(ranks) {
            // Digits of one rank take its labels in turn.
            text |= spots << (8 - rank - taken[usize::from(rank)]);
            taken[usize::from(rank)] += 1;
        }
        if text < best[depth] {
            best[depth] = text;
            best[depth + 1..].fill(RowMarks::MAX);
        }
        if text == best[depth] {
            descend(rows, twins, left ^ 1 << row, ranks, best);
        }
    }
}
