//! How pleasant a puzzle is to solve. `docs/generate.md` defines the measures.

use std::fmt;
use std::ops::RangeInclusive;

use crate::jobs::conditions::Criteria;
use crate::solver::engine::reference;
use crate::solver::grid::{Cells, Position};
use crate::solver::technique::{Findings, Scope, View, singles};
use crate::solver::{Grade, Ordering, Puzzle};

const LEAST_OPENING: usize = 4;
const MID_SOLVE: RangeInclusive<usize> = 25..=75;
const LONGEST_HUNT: usize = 4;
/// So many percent away from mid-solve weigh as much as one single or one sweep.
const PERCENT_IN_A_FLAW: usize = 5;

pub(crate) struct Path {
    /// The cells that a single can fill at the start.
    opening: usize,
    /// The percentage of the blanks that are filled when the key technique first fires, unless that is a single.
    turn: Option<usize>,
    /// The most sweeps in a row before which a single can fill at most one cell.
    hunt: usize,
}

impl Path {
    /// The key technique is the last that the conditions name, or else the hardest.
    pub(crate) fn of(puzzle: &Puzzle, ordering: &Ordering, conditions: &Criteria) -> Self {
        let (techniques, mut position) = (ordering.techniques(), Position::new(puzzle));
        let (blanks, opening) = (position.open.len(), singles_on_offer(&position));
        let (mut first_fired, mut narrow, mut hunt) = (vec![None; techniques.len()], 0, 0);
        reference::run(techniques, &mut position, Findings::new, |place, before, _| {
            first_fired[place].get_or_insert(100 * (blanks - before.open.len()) / blanks);
            narrow = if singles_on_offer(before) > 1 { 0 } else { narrow + 1 };
            hunt = hunt.max(narrow);
        });
        let named = conditions.hardest.0 | conditions.uses.0 | conditions.needs.0;
        let mut fired = (0..techniques.len()).rev().filter(|&place| first_fired[place].is_some());
        let key = fired.find(|place| named == 0 || named >> place & 1 == 1);
        let turn =
            key.filter(|&place| techniques[place].grade() > Grade::Easy).and_then(|place| first_fired[place]);
        Self { opening, turn, hunt }
    }

    /// How far it is from pleasant.
    pub(super) fn flaws(&self) -> usize {
        let off_centre =
            self.turn.map_or(0, |turn| turn.abs_diff(turn.clamp(*MID_SOLVE.start(), *MID_SOLVE.end())));
        LEAST_OPENING.saturating_sub(self.opening)
            + off_centre.div_ceil(PERCENT_IN_A_FLAW)
            + self.hunt.saturating_sub(LONGEST_HUNT)
    }
}

fn singles_on_offer(position: &Position) -> usize {
    let (view, mut findings) = (View::new(position), Findings::new());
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
