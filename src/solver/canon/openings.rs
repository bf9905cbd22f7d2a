//! The prefixes from which the search starts. The more is known of a grid, the fewer it needs.

use std::array;

use super::givens::Side;
use super::lines::{ALL_ROWS, ORDERS_OF_THREE};
use super::prefix::{PaddedRow, Prefix};

pub(super) fn any(sides: &[Side; 2], prefixes: &mut Vec<Prefix>) {
    for (side, transposed) in sides.iter().zip([false, true]) {
        let choices = side.twins.choices(ALL_ROWS);
        prefixes.extend(ORDERS_OF_THREE.map(|stacks| Prefix::empty(transposed, stacks, choices)));
    }
}

/// If no row repeats a digit, the text of the first depends only on the number of givens in each stack.
pub(super) fn emptiest_rows(sides: &[Side; 2], prefixes: &mut Vec<Prefix>) {
    let mut counts = [[0u8; 3]; 18];
    let mut weights = [0u8; 18];
    for line in 0..18 {
        let row = &sides[line / 9].rows[line % 9];
        let [a, b, c] = [0, 3, 6].map(|at| row[at..at + 3].iter().map(|&cell| u8::from(cell != 0)).sum());
        let fewest = u8::min(a, b).min(c);
        let most = a.max(b).max(c);
        counts[line] = [a, b, c];
        weights[line] = fewest << 4 | (a + b + c - fewest - most) << 2 | most;
    }
    let least = weights.iter().fold(u8::MAX, |least, &weight| least.min(weight));
    for line in (0..18).filter(|&line| weights[line] == least) {
        let choice = sides[line / 9].twins.choices(ALL_ROWS) & 1 << (line % 9);
        for stacks in ORDERS_OF_THREE {
            if stacks.map(|stack| counts[line][stack]).is_sorted() {
                prefixes.push(Prefix::empty(line >= 9, stacks, choice));
            }
        }
    }
}

/// A solution starts with 123456789 in any order of its columns. These prefixes have that row placed, and go on
/// with 456 or 457. One of the two is always possible, as the first three digits lie in only two stacks above.
pub(super) fn of_solution(sides: &[Side; 2], prefixes: &mut Vec<Prefix>) {
    for (side, transposed) in sides.iter().zip([false, true]) {
        for (first, top) in side.rows.iter().enumerate() {
            let mut column_of = [0; 10];
            (0..9).for_each(|column| column_of[usize::from(top[usize::from(column)])] = column);
            for second in [1, 2].map(|step| first / 3 * 3 + (first + step) % 3) {
                let start = Prefix::empty(transposed, [0, 1, 2], 1 << second);
                orders_under(&column_of, &side.rows[second], |columns| {
                    prefixes.push(start.after_full_row(first, top, columns));
                });
            }
        }
    }
}

/// The orders of the columns in which `row` starts with 456 or 457. `column_of` finds a digit in the row above.
fn orders_under(column_of: &[u8; 10], row: &PaddedRow, mut visit: impl FnMut([[u8; 3]; 3])) {
    let above: [u8; 9] = array::from_fn(|column| column_of[usize::from(row[column])]);
    let arranged = |stack: u8, order: [usize; 3]| order.map(|at| 3 * stack + at as u8);
    for stack in 0..3 {
        for left in ORDERS_OF_THREE.map(|order| arranged(stack, order)) {
            let [a, b, c] = left.map(|column| above[usize::from(column)]);
            if a / 3 != b / 3 {
                continue;
            }
            let middle = [a, b, a / 3 * 9 + 3 - a - b];
            for right in ORDERS_OF_THREE.map(|order| arranged(3 - stack - a / 3, order)) {
                if c == middle[2] || c == right[0] {
                    visit([left, middle, right]);
                }
            }
        }
    }
}
