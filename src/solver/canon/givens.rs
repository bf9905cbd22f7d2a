//! The smallest isomorph of givens, built row by row from all the prefixes that tie for the smallest text.

use std::{array, mem};

use super::lines::{Twins, both_ways, each};
use super::openings;
use super::prefix::{PaddedRow, Prefix, PrefixSink, RowLabels};

/// A grid or its transpose.
pub(super) struct Side {
    pub rows: [PaddedRow; 9],
    pub twins: Twins,
}

impl Side {
    fn new(rows: [[u8; 9]; 9]) -> Self {
        let mut padded = [[0; 16]; 9];
        for (padded, row) in padded.iter_mut().zip(&rows) {
            padded[..9].copy_from_slice(row);
        }
        Self { rows: padded, twins: Twins::among(&padded) }
    }
}

/// The prefixes whose last row has the smallest text so far.
struct Leaders {
    text: RowLabels,
    prefixes: Vec<Prefix>,
}

impl PrefixSink for Leaders {
    #[inline]
    fn add(&mut self, text: RowLabels, prefix: &Prefix) {
        if text < self.text {
            self.text = text;
            self.prefixes.clear();
        }
        if text == self.text {
            self.prefixes.push(*prefix);
        }
    }
}

/// Each cell is 1 to 9, or 0 for a blank.
pub(super) fn smallest(cells: &[u8; 81]) -> [u8; 81] {
    let sides = both_ways(cells).map(Side::new);
    let clashes = has_clash(cells);
    let mut smallest = [0; 81];
    let mut prefixes = Vec::with_capacity(24);
    let mut rows = smallest.chunks_exact_mut(9);
    if clashes {
        openings::any(&sides, &mut prefixes);
    } else if cells.contains(&0) {
        openings::emptiest_rows(&sides, &mut prefixes);
    } else {
        openings::of_solution(&sides, &mut prefixes);
        rows.by_ref().take(1).for_each(|row| row.copy_from_slice(&[1, 2, 3, 4, 5, 6, 7, 8, 9]));
    }
    let mut leaders = Leaders { text: RowLabels::MAX, prefixes: Vec::with_capacity(24) };
    let mut steps = Vec::with_capacity(32);
    for shown in rows {
        list_steps(&sides, &prefixes, clashes, &mut steps);
        for &(index, row) in &steps {
            let mut prefix = prefixes[index];
            let side = &sides[usize::from(prefix.transposed)];
            prefix.left ^= 1 << row;
            prefix.choices = side.twins.choices(prefix.left);
            prefix.place(&side.rows[row], 0, 0, &mut leaders);
        }
        let text = mem::replace(&mut leaders.text, RowLabels::MAX);
        shown.copy_from_slice(&array::from_fn::<_, 9, _>(|column| (text >> (32 - 4 * column)) as u8 & 15));
        mem::swap(&mut prefixes, &mut leaders.prefixes);
    }
    smallest
}

/// Pairs prefixes with rows that may come next. Unless givens clash, their outlines tell which will be smallest.
fn list_steps(sides: &[Side; 2], prefixes: &[Prefix], clashes: bool, steps: &mut Vec<(usize, usize)>) {
    let mut least = RowLabels::MAX;
    for (index, prefix) in prefixes.iter().enumerate() {
        let rows = &sides[usize::from(prefix.transposed)].rows;
        for row in each(prefix.choices) {
            let outline = if clashes { 0 } else { prefix.outline(&rows[row]) };
            if outline <= least {
                steps.truncate(if outline < least { 0 } else { usize::MAX });
                steps.push((index, row));
                least = outline;
            }
        }
    }
}

fn has_clash(cells: &[u8; 81]) -> bool {
    // Digits are summed as bits. A repeat carries, and the sum then differs from the union.
    let mut sums = [0u16; 27];
    let mut unions = [0u16; 27];
    for row in 0..9 {
        for column in 0..9 {
            let bit = 1 << cells[9 * row + column] >> 1;
            for house in [row, 9 + column, 18 + row / 3 * 3 + column / 3] {
                sums[house] += bit;
                unions[house] |= bit;
            }
        }
    }
    sums != unions
}
