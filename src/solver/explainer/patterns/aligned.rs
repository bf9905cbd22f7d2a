//! Aligned pair and triplet exclusion.

use crate::solver::explainer::board::{Board, Changes, in_peer_order};
use crate::solver::explainer::hint::Hint;
use crate::solver::grid::{Cell, Cells, Digits};
use crate::solver::simd::native::natively;

pub(in crate::solver::explainer) fn pair(board: &Board, changes: Changes, hints: &mut Vec<Hint>) {
    let [_, several, crowded] = board.cells_with_more_than();
    hints.extend(natively!(|| first_of_pairs(
        board,
        several - crowded,
        changes,
        #[inline(always)]
        |base, excluders| {
            let marks = base.map(|cell| board.marks(cell));
            let mut kept = [Digits::NONE; 2];
            for digit in marks[0] {
                let repeated = if base[0].sees(base[1]) { digit.alone() } else { Digits::NONE };
                let excluded = board.marks_of_any(excluders & board.spots(digit)) - digit.alone();
                let partners = marks[1] - repeated - excluded;
                kept[0].0 |= u16::from(!partners.is_empty()) << digit.index();
                kept[1] |= partners;
            }
            (kept != marks).then(|| hint(board, ("aligned-pair", 62), base, kept))
        }
    )));
}

pub(in crate::solver::explainer) fn triplet(board: &Board, changes: Changes, hints: &mut Vec<Hint>) {
    let [_, several, _, crowded] = board.cells_with_more_than();
    let small = several - crowded;
    // A third cell may be what changed, so no pair is skipped.
    hints.extend(natively!(|| first_of_pairs(
        board,
        small,
        Changes::ALL,
        #[inline(always)]
        |[first, second], shared| {
            let pair = first.alone() | second.alone();
            let (mut once, mut twice, mut touched) = (Cells::NONE, Cells::NONE, changes.cells);
            for excluder in shared {
                twice |= once & excluder.peers();
                once |= excluder.peers();
            }
            touched |= if pair.meets(touched) { Cells::ALL } else { (shared & touched).seen_by_any() };
            let thirds = (small & twice & touched & (first.peers() | second.peers())) - pair;
            for third in in_peer_order(first, thirds).chain(in_peer_order(second, thirds - first.peers())) {
                let base = [first, second, third];
                if let Some(kept) = fillings(board, base, shared & third.peers()) {
                    return Some(hint(board, ("aligned-triplet", 75), base, kept));
                }
            }
            None
        }
    )));
}

/// Goes through the pairs of empty cells that share two or more of the `excluders`, with those.
#[inline(always)]
fn first_of_pairs(
    board: &Board,
    excluders: Cells,
    changes: Changes,
    mut hint_of: impl FnMut([Cell; 2], Cells) -> Option<Hint>,
) -> Option<Hint> {
    let mut earlier = Cells::NONE;
    for second in board.open {
        let (near, mut once, mut twice) = (excluders & second.peers(), Cells::NONE, Cells::NONE);
        for excluder in near {
            twice |= once & excluder.peers();
            once |= excluder.peers();
        }
        if !changes.cells.contains(second) {
            twice &= changes.cells | (near & changes.cells).seen_by_any();
        }
        for first in earlier & twice {
            if let Some(hint) = hint_of([first, second], near & first.peers()) {
                return Some(hint);
            }
        }
        earlier |= second.alone();
    }
    None
}

/// The digits that each of three cells has in some filling, unless those are all its candidates.
#[inline(always)]
fn fillings(board: &Board, base: [Cell; 3], excluders: Cells) -> Option<[Digits; 3]> {
    let marks = base.map(|cell| board.marks(cell));
    // At most seven cells see three others. No filling uses up the nine digits of the rest.
    let (mut sets, mut count) = ([Digits::ALL.0; 8], 0);
    excluders.for_each(|cell| {
        sets[count % 8] = board.marks(cell).0;
        count += 1;
    });
    let sight =
        |one: usize, other: usize| if base[one].sees(base[other]) { Digits::ALL } else { Digits::NONE };
    let (first_second, first_third, second_third) = (sight(0, 1), sight(0, 2), sight(1, 2));
    let mut kept = [Digits::NONE; 3];
    for first in marks[0].into_iter().map(|digit| digit.alone()) {
        for second in (marks[1] - (first & first_second)).into_iter().map(|digit| digit.alone()) {
            let mut barred = (first & first_third | second & second_third).0;
            for set in sets {
                let left = set & !(first | second).0;
                barred |= if left == 0 { Digits::ALL.0 } else { left * u16::from(left & (left - 1) == 0) };
            }
            let thirds = marks[2] - Digits(barred);
            let fits = if thirds.is_empty() { Digits::NONE } else { Digits::ALL };
            kept = [kept[0] | first & fits, kept[1] | second & fits, kept[2] | thirds];
        }
    }
    (kept != marks).then_some(kept)
}

fn hint<const N: usize>(
    board: &Board,
    (name, rating): (&'static str, u8),
    base: [Cell; N],
    kept: [Digits; N],
) -> Hint {
    let cells = Cells::from_iter(base);
    let mut hint = Hint::named(name, rating, cells, board.marks_of_any(cells));
    for (cell, kept) in base.into_iter().zip(kept) {
        (board.marks(cell) - kept).into_iter().for_each(|digit| hint.removals[digit.index()] |= cell.alone());
    }
    hint
}
