//! What one sweep has found.

use super::{Deduction, Pattern};
use crate::solver::grid::{Cells, Digit, Digits, Position};

const NOTHING: [Cells; 9] = [Cells::NONE; 9];

/// The sum of a sweep's removals and placements and, on request, the deductions behind them.
///
/// Finders report only candidates that are there, and hand over each pattern as a closure, which runs only
/// when the sweep is being explained.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub removals: [Cells; 9],
    pub placements: [Cells; 9],
    /// The cells of all removals and placements.
    changed: Cells,
    deductions: Option<Vec<Deduction>>,
    kept: Kept,
    /// The removals whose patterns are of interest, if not all are.
    wanted: Option<Box<[Cells; 9]>>,
}

/// Which deductions are kept when a sweep is explained.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kept {
    #[default]
    All,
    /// Of the instances that the finder reports, the first that removes most.
    One,
    /// The same one, with an empty pattern.
    OneWithoutPattern,
}

impl Findings {
    #[inline]
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn explaining() -> Self {
        Self::keeping(Kept::All)
    }

    /// A finder that searches for each victim's pattern may then leave out the other victims.
    pub(crate) fn explaining_only(wanted: [Cells; 9]) -> Self {
        Self { wanted: Some(wanted.into()), ..Self::explaining() }
    }

    /// Those of these victims whose patterns are to be searched for.
    pub(super) fn wanted_among(&self, victims: [Cells; 9]) -> [Cells; 9] {
        self.wanted.as_ref().map_or(victims, |wanted| std::array::from_fn(|at| victims[at] & wanted[at]))
    }

    pub(crate) fn keeping(kept: Kept) -> Self {
        Self { deductions: Some(Vec::new()), kept, ..Self::default() }
    }

    /// A finder that has to search for each instance can stop at the first, unless all are kept.
    #[inline]
    pub(crate) fn kept(&self) -> Kept {
        self.kept
    }

    /// How many instances such a finder should search for.
    pub(super) fn most_instances(&self) -> usize {
        if self.kept == Kept::All { usize::MAX } else { 1 }
    }

    pub(crate) fn into_deductions(self) -> Vec<Deduction> {
        self.deductions.unwrap_or_default()
    }

    #[inline]
    pub(crate) fn is_explaining(&self) -> bool {
        self.deductions.is_some()
    }

    /// Whether the sweep leaves the position as it is.
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.changed.is_empty()
    }

    #[inline]
    pub(crate) fn apply_to(&self, position: &mut Position) {
        position.remove_boards(&self.removals);
        if self.placements != NOTHING {
            position.place_all(&self.placements);
        }
    }

    /// Each instance that changes something, once. Empty unless explaining.
    pub(crate) fn deductions(&self) -> &[Deduction] {
        self.deductions.as_deref().unwrap_or_default()
    }

    /// One instance takes `digit` from `spots`, which may be none.
    #[inline]
    pub(crate) fn remove(&mut self, digit: Digit, spots: Cells, pattern: impl FnOnce() -> Pattern) {
        self.remove_unexplained(digit, spots);
        if self.is_explaining() {
            self.explain(only(digit, spots), NOTHING, pattern);
        }
    }

    /// The same, where many instances remove the same spots: it is explained only if it adds to the sweep.
    #[inline]
    pub(super) fn remove_if_new(&mut self, digit: Digit, spots: Cells, pattern: impl FnOnce() -> Pattern) {
        if !(spots - self.removals[digit.index()]).is_empty() {
            self.remove(digit, spots, pattern);
        }
    }

    /// For a finder that explains by other means.
    #[inline]
    pub(super) fn remove_unexplained(&mut self, digit: Digit, spots: Cells) {
        self.removals[digit.index()] |= spots;
        self.changed |= spots;
    }

    /// One instance takes `digits` from those of `cells` that have them.
    #[inline]
    pub(crate) fn remove_all(
        &mut self,
        position: &Position,
        (digits, cells): (Digits, Cells),
        pattern: impl FnOnce() -> Pattern,
    ) {
        let mut removals = NOTHING;
        for digit in digits {
            removals[digit.index()] = position.spots(digit) & cells;
            self.remove_unexplained(digit, removals[digit.index()]);
        }
        if self.is_explaining() {
            self.explain(removals, NOTHING, pattern);
        }
    }

    /// One instance takes each digit from the spots on its board.
    #[inline]
    pub(crate) fn remove_boards(&mut self, removals: [Cells; 9], pattern: impl FnOnce() -> Pattern) {
        Digit::all().zip(removals).for_each(|(digit, spots)| self.remove_unexplained(digit, spots));
        if self.is_explaining() {
            self.explain(removals, NOTHING, pattern);
        }
    }

    /// Each of `spots` takes `digit`, by an instance of its own.
    #[inline]
    pub(crate) fn place_each(&mut self, digit: Digit, spots: Cells, pattern: impl Fn(Cells) -> Pattern) {
        self.placements[digit.index()] |= spots;
        self.changed |= spots;
        if self.is_explaining() {
            for spot in spots {
                self.explain(NOTHING, only(digit, spot.alone()), || pattern(spot.alone()));
            }
        }
    }

    #[cold]
    fn explain(&mut self, removals: [Cells; 9], placements: [Cells; 9], pattern: impl FnOnce() -> Pattern) {
        let Some(deductions) = &mut self.deductions else { return };
        if removals == NOTHING && placements == NOTHING {
            return;
        }
        let size = |boards: &[Cells; 9]| boards.iter().map(|cells| cells.len()).sum::<usize>();
        if self.kept == Kept::All {
            let deduction = Deduction { pattern: pattern(), removals, placements };
            if !deductions.contains(&deduction) {
                deductions.push(deduction);
            }
        } else if deductions.first().is_none_or(|best| size(&best.removals) < size(&removals)) {
            let pattern = if self.kept == Kept::One { pattern() } else { Pattern::default() };
            deductions.clear();
            deductions.push(Deduction { pattern, removals, placements });
        }
    }
}

fn only(digit: Digit, cells: Cells) -> [Cells; 9] {
    let mut boards = NOTHING;
    boards[digit.index()] = cells;
    boards
}
