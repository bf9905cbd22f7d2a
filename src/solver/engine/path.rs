//! How pleasant a puzzle is to solve. `docs/generate.md` defines the measures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Settings, reference};
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::{Grade, TechniqueSet};
use crate::solver::grid::{Cells, Position, Puzzle};
use crate::solver::technique::{Findings, Scope, View, singles};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Path {
    /// The cells that a single can fill at the start.
    pub opening: usize,
    /// The percentage of the blanks that are filled when the key technique first fires, unless that is a single.
    pub turn: Option<usize>,
    /// The most sweeps in a row before which a single can fill at most one cell.
    pub hunt: usize,
}

impl Path {
    /// The key technique is the last of those `named`, or else the hardest.
    pub(crate) fn new(puzzle: &Puzzle, settings: &Settings, named: TechniqueSet) -> Result<Self, Stopped> {
        let _selected = settings.backend.select();
        let techniques = settings.ordering.techniques();
        let mut position = Position::new(puzzle);
        let blanks = position.open.len();
        let opening = singles_on_offer(&position);
        let mut first_fired = vec![None; techniques.len()];
        let mut narrow = 0;
        let mut hunt = 0;
        reference::run(techniques, &mut position, Findings::new, |place, before, _| {
            first_fired[place].get_or_insert(100 * (blanks - before.open.len()) / blanks);
            narrow = if singles_on_offer(before) > 1 { 0 } else { narrow + 1 };
            hunt = hunt.max(narrow);
        })?;
        let mut fired = (0..techniques.len()).rev().filter(|&place| first_fired[place].is_some());
        let key = fired.find(|&place| named == TechniqueSet::default() || named.contains(place));
        let turn =
            key.filter(|&place| techniques[place].grade() > Grade::Easy).and_then(|place| first_fired[place]);
        Ok(Self { opening, turn, hunt })
    }

    /// How far it is from pleasant.
    #[cfg(feature = "jobs")]
    pub(crate) fn flaws(&self) -> usize {
        const LEAST_OPENING: usize = 4;
        const MID_SOLVE: std::ops::RangeInclusive<usize> = 25..=75;
        const LONGEST_HUNT: usize = 4;
        /// Being this many percent outside [`MID_SOLVE`] is one flaw, as is one single too few or one sweep too many.
        const PERCENT_IN_A_FLAW: usize = 5;

        let off_centre =
            self.turn.map_or(0, |turn| turn.abs_diff(turn.clamp(*MID_SOLVE.start(), *MID_SOLVE.end())));
        LEAST_OPENING.saturating_sub(self.opening)
            + off_centre.div_ceil(PERCENT_IN_A_FLAW)
            + self.hunt.saturating_sub(LONGEST_HUNT)
    }
}

fn singles_on_offer(position: &Position) -> usize {
    let view = View::new(position);
    let mut findings = Findings::new();
    singles::naked(&view, Scope::default(), &mut findings);
    singles::hidden(&view, Scope::default(), &mut findings);
    findings.placements.into_iter().fold(Cells::NONE, |all, cells| all | cells).len()
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = self.turn.map_or("-".into(), |turn| format!("{turn}%"));
        write!(out, "opening={} turn={turn} hunt={}", self.opening, self.hunt)
    }
}
