//! Traces a contradiction back to the singles that it needs.
//!
//! It starts at the cell or house that has run out of candidates, and finds for each lost candidate a single that
//! removed it. Each of those was a single because other candidates had gone, so the same is done for them.

use crate::solver::grid::{BandSet, Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::spots::HouseKind;

/// Singles that are placed together.
pub(super) struct Round {
    pub before: Position,
    pub placed: BandSet,
}

/// The candidates of a cell, or a digit's spots in a house. One of them must be true.
pub(crate) type Unit = (Cells, Digits);

/// The smallest unit of `start` that has no candidate left in `boards`.
#[inline(always)]
pub(crate) fn empty_unit(start: &Position, boards: &[Cells; 9]) -> Option<Unit> {
    let mut best: Option<Unit> = None;
    let mut offer = |unit: Unit| best = best.filter(|&best| size(best) <= size(unit)).or(Some(unit));
    for cell in boards.iter().fold(start.open, |empty, &board| empty - board) {
        offer((cell.alone(), start.digits(cell)));
    }
    for (digit, &board) in Digit::all().zip(boards).filter(|&(_, &board)| HouseKind::any_lacks(board)) {
        for house in House::all().filter(|house| !house.cells().meets(board)) {
            offer((house.cells() & start.spots(digit), digit.alone()));
        }
    }
    best
}

#[inline(always)]
fn size((cells, digits): Unit) -> usize {
    cells.len() * digits.len()
}

/// The singles that lead to the contradiction in the last round, sorted by round.
#[inline(always)]
pub(super) fn needed(rounds: &[Round]) -> Vec<(Cell, Digit)> {
    let start = &rounds[0].before;
    let last = &rounds[rounds.len() - 1];
    let mut end = last.before.boards;
    let mut placed = [Cells::NONE; 9];
    Digit::all().for_each(|digit| placed[digit.index()] = last.placed.cells(digit));
    let (once, twice) =
        placed.iter().fold((Cells::NONE, Cells::NONE), |(once, twice), &it| (once | it, twice | once & it));
    for (board, placed) in end.iter_mut().zip(placed) {
        *board -= (once - placed) | twice | placed.seen_by_any();
    }
    let mut tracer = Tracer { rounds, singles: Vec::with_capacity(16) };
    if let Some(unit) = empty_unit(start, &end) {
        tracer.rule_out(unit, rounds.len());
    }
    let mut next = 0;
    while let Some(&(round, cell, digit)) = tracer.singles.get(next) {
        next += 1;
        let before = &rounds[round].before;
        let own_cell = (before.digits(cell) == digit.alone())
            .then(|| (cell.alone(), start.digits(cell) - digit.alone()));
        let houses = cell.houses().map(|house| house.cells() - cell.alone());
        let houses = houses.into_iter().filter(|rest| !rest.meets(before.spots(digit)));
        let units = own_cell.into_iter().chain(houses.map(|rest| (rest & start.spots(digit), digit.alone())));
        if let Some(unit) = units.min_by_key(|&unit| size(unit)) {
            tracer.rule_out(unit, round);
        }
    }
    tracer.singles.sort_unstable();
    tracer.singles.into_iter().map(|(_, cell, digit)| (cell, digit)).collect()
}

struct Tracer<'a> {
    rounds: &'a [Round],
    /// The singles found to be needed so far, each with its round.
    singles: Vec<(usize, Cell, Digit)>,
}

impl Tracer<'_> {
    /// Makes sure that each candidate of a unit is removed by a needed single from a round earlier than `before`.
    /// Where none does that yet, the earliest single that does is added.
    #[inline(always)]
    fn rule_out(&mut self, (cells, digits): Unit, before: usize) {
        for (cell, digit) in
            cells.into_iter().flat_map(|cell| digits.into_iter().map(move |digit| (cell, digit)))
        {
            let is_rival = |&(round, other, its): &(usize, Cell, Digit)| {
                round < before && if its == digit { other.sees(cell) } else { other == cell }
            };
            if self.singles.iter().any(is_rival) {
                continue;
            }
            let rival = self.rounds[..before].iter().enumerate().find_map(|(round, Round { placed, .. })| {
                let peer = (placed.cells(digit) & cell.peers()).first().map(|peer| (round, peer, digit));
                peer.or_else(|| {
                    Some((round, cell, Digit::all().find(|&it| it != digit && placed.contains(cell, it))?))
                })
            });
            self.singles.extend(rival);
        }
    }
}
