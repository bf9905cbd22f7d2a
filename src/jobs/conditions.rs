//! What a user may ask of a puzzle and its record.

use std::ops::RangeInclusive;

use crate::solver::{Grade, Ordering, Outcomes, Puzzle, Status, Symmetry, TechniqueSet};

/// All must hold. An empty list or set asks for nothing; the others ask for any one of their members, but for
/// `uses`, `needs` and `without`, which ask for each.
pub(crate) struct Conditions {
    pub clues: RangeInclusive<u8>,
    pub symmetry: Symmetry,
    pub statuses: Vec<Status>,
    pub grades: Vec<Grade>,
    pub hardest: TechniqueSet,
    pub uses: TechniqueSet,
    pub needs: TechniqueSet,
    pub without: TechniqueSet,
}

impl Conditions {
    /// The part that needs no run.
    pub(super) fn allow_clues(&self, puzzle: &Puzzle) -> bool {
        self.clues.contains(&puzzle.clues()) && self.symmetry.holds_for(puzzle)
    }

    pub(super) fn need_a_run(&self) -> bool {
        !self.statuses.is_empty() || self.need_solved() || self.uses.0 | self.without.0 != 0
    }

    /// Whether only solved puzzles can pass.
    pub(super) fn need_solved(&self) -> bool {
        !self.grades.is_empty() || self.hardest.0 | self.needs.0 != 0
    }

    /// The rest but for `needs`, which is dear.
    pub(super) fn allow_run(&self, ordering: &Ordering, outcomes: &Outcomes, slot: usize) -> bool {
        let outcome = outcomes.get(slot);
        let wanted = self.uses.0 | self.needs.0;
        (self.statuses.is_empty() || self.statuses.contains(&outcome.status))
            && (outcome.status == Status::Solved || !self.need_solved())
            && (outcome.status.has_run() || wanted | self.without.0 == 0)
            && (self.grades.is_empty() || self.grades.contains(&ordering.grade(outcome.used)))
            && (self.hardest.0 == 0 || outcome.used.last().is_some_and(|place| self.hardest.contains(place)))
            && outcome.used.0 & (wanted | self.without.0) == wanted
            && wanted & self.without.0 == 0
    }
}
