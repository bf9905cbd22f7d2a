//! Naked sets, hidden sets and fish, each of `N` members.

use std::array::from_fn;

use crate::solver::explainer::board::{Board, Changes, boxes_columns_rows};
use crate::solver::explainer::hint::Hint;
use crate::solver::grid::{Cells, Digit, Digits, House};
use crate::solver::technique::matrix::{BitMatrix, members, size};

/// With the number of each among all, for the order of their hints.
fn changed_houses(changes: Changes) -> impl Iterator<Item = (u32, House)> {
    (0..).zip(boxes_columns_rows()).filter(move |(_, house)| house.cells().meets(changes.cells))
}

fn cells_at(house: House, places: u16) -> Cells {
    members(places).map(|place| house.cell(place)).collect()
}

/// Whether a row of the matrix, other than `rows`, has an entry in `columns`.
fn is_crossed(matrix: &BitMatrix, rows: u16, columns: u16) -> bool {
    members(!rows & 0o777).any(|row| matrix.0[row] & columns != 0)
}

fn filled_rows(matrix: &BitMatrix) -> usize {
    matrix.0.iter().filter(|&&row| row != 0).count()
}

pub(in crate::solver::explainer) fn naked<const N: usize>(
    board: &Board,
    changes: Changes,
    hints: &mut Vec<Hint>,
) {
    let (name, rating) = [("naked-pair", 30), ("naked-triple", 36), ("naked-quad", 50)][N - 2];
    for (number, house) in changed_houses(changes) {
        let marks = BitMatrix(from_fn(|place| board.marks(house.cell(place)).0));
        if filled_rows(&marks) < 2 * N {
            continue;
        }
        marks.locked_sets(N, 2, |places, digits| {
            if is_crossed(&marks, places, digits) {
                let (cells, digits) = (cells_at(house, places), Digits(digits));
                let hint = Hint {
                    order: number << 9 | u32::from(places),
                    needs_absent: (cells, Digits::ALL - digits),
                    ..Hint::named(name, rating, cells, digits).within(house)
                };
                hints.extend(hint.removing(board.candidates_in(house.cells() - cells, digits)));
            }
        });
    }
}

pub(in crate::solver::explainer) fn hidden<const N: usize>(
    board: &Board,
    changes: Changes,
    hints: &mut Vec<Hint>,
) {
    let (name, rating) = [("hidden-pair", 34), ("hidden-triple", 40), ("hidden-quad", 54)][N - 2];
    for (number, house) in changed_houses(changes) {
        let spots = BitMatrix(*board.places(house));
        if filled_rows(&spots) <= 2 * N {
            continue;
        }
        spots.locked_sets(N, 2, |digits, places| {
            if is_crossed(&spots, digits, places) {
                let (cells, digits) = (cells_at(house, places), Digits(digits));
                let hint = Hint {
                    order: number << 9 | u32::from(digits.0),
                    needs_absent: (house.cells() - cells, digits),
                    ..Hint::named(name, rating, cells, digits).within(house)
                };
                hints.extend(hint.removing(board.candidates_in(cells, Digits::ALL - digits)));
            }
        });
    }
}

pub(in crate::solver::explainer) fn direct<const N: usize>(
    board: &Board,
    changes: Changes,
    hints: &mut Vec<Hint>,
) {
    let (name, rating) = [("direct-hidden-pair", 20), ("direct-hidden-triple", 25)][N - 2];
    for (number, house) in changed_houses(changes) {
        let spots = BitMatrix(*board.places(house));
        spots.locked_sets(N, 2, |digits, places| {
            let is_single = |&(_, spots): &(Digit, u16)| size(spots) > 1 && size(spots & !places) == 1;
            if let Some((digit, spots)) = Digit::all().zip(spots.0).find(is_single) {
                let hint = Hint::named(name, rating, cells_at(house, places), Digits(digits)).within(house);
                let cell = house.cell((spots & !places).trailing_zeros() as usize);
                hints.push(Hint { order: number << 9 | u32::from(digits), ..hint.placing(cell, digit) });
            }
        });
    }
}

pub(in crate::solver::explainer) fn fish<const N: usize>(
    board: &Board,
    changes: Changes,
    hints: &mut Vec<Hint>,
) {
    let (name, rating) = [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)][N - 2];
    let sides: [[fn(usize) -> House; 2]; 2] = [[House::column, House::row], [House::row, House::column]];
    for (side, [base, cover]) in (0..).zip(sides) {
        for digit in changes.digits {
            let spots = BitMatrix(from_fn(|line| board.places(base(line))[digit.index()]));
            // With fewer lines, those left over are a smaller fish that removes the same.
            if spots.0.iter().filter(|&&line| size(line) > 1).count() < 2 * N {
                continue;
            }
            spots.locked_sets(N, 2, |bases, covers| {
                if is_crossed(&spots, bases, covers) {
                    let union = |lines, line: fn(usize) -> House| {
                        members(lines).fold(Cells::NONE, |cells, number| cells | line(number).cells())
                    };
                    let (inside, covered) = (union(bases, base), union(covers, cover));
                    let hint = Hint {
                        order: (side << 9 | u32::from(bases)) * 9 + digit.index() as u32,
                        needs_absent: (inside - covered, digit.alone()),
                        ..Hint::named(name, rating, board.spots(digit) & inside, digit.alone())
                    };
                    hints.extend(hint.removing(board.candidates_in(covered - inside, digit.alone())));
                }
            });
        }
    }
}
