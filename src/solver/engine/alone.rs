//! The run of an ordering on a few puzzles, without lanes: the leading singles on [`Bands`], the rest by finders.

use std::cell::OnceCell;

use super::reference::{self, End};
use super::{Outcomes, Settings};
use crate::solver::catalogue::{CountFirst, Method, Shape, Technique, TechniqueSet};
use crate::solver::grid::{Bands, Cells, Position, Puzzle, SingleKinds};
use crate::solver::search::{self, Count};
use crate::solver::simd::{Vector, WithVector, vectorized};
use crate::solver::technique::{Findings, View};

/// Fills in `outcomes`, which must be freshly reset.
pub(super) struct OneByOne<'a> {
    pub settings: &'a Settings,
    pub puzzles: &'a [Puzzle],
    pub outcomes: &'a mut Outcomes,
}

/// A puzzle has come to trials within trials, which fill lanes all by themselves. The outcomes are then unfinished.
pub(super) struct NeedsLanes;

impl WithVector for OneByOne<'_> {
    type Output = Result<(), NeedsLanes>;

    fn call<V: Vector>(self) -> Self::Output {
        let Self { settings, puzzles, outcomes } = self;
        let singles = LeadingSingles::of(settings.ordering.techniques());
        for (slot, puzzle) in puzzles.iter().enumerate() {
            let mut run = Run { settings, singles, puzzle, slot, outcomes, solution: None };
            let (end, position) = run.until_end::<V>()?;
            outcomes.note_end(slot, end.status(), &position);
        }
        Ok(())
    }
}

/// The singles at the head of an ordering.
#[derive(Clone, Copy)]
struct LeadingSingles {
    len: usize,
    is_naked_first: bool,
}

impl LeadingSingles {
    fn of(techniques: &[Technique]) -> Self {
        let is_single = |it: &&Technique| matches!(it.shape(), Shape::NakedSingle | Shape::HiddenSingle);
        Self {
            len: techniques.iter().take_while(is_single).count(),
            is_naked_first: techniques.first().is_some_and(|first| first.shape() == Shape::NakedSingle),
        }
    }

    /// The place and the kind of the first of them that is among `found`.
    #[inline(always)]
    fn first_among(self, found: SingleKinds) -> Option<(usize, SingleKinds)> {
        let (has_first, has_second) =
            if self.is_naked_first { (found.naked, found.hidden) } else { (found.hidden, found.naked) };
        let kind = if has_first == self.is_naked_first { SingleKinds::NAKED } else { SingleKinds::HIDDEN };
        let place = usize::from(!has_first);
        ((has_first | has_second) & (place < self.len)).then_some((place, kind))
    }
}

struct Run<'a> {
    settings: &'a Settings,
    singles: LeadingSingles,
    puzzle: &'a Puzzle,
    slot: usize,
    outcomes: &'a mut Outcomes,
    /// Once a count has shown that there is no other.
    solution: Option<Position>,
}

impl Run<'_> {
    /// A run that stalls has been counted, unless the settings say not to.
    fn until_end<V: Vector>(&mut self) -> Result<(End, Position), NeedsLanes> {
        let mut bands = Bands::unswept_start(self.puzzle);
        loop {
            self.run_singles::<V>(&mut bands);
            let mut position = bands.position();
            if bands.has_contradiction() {
                return Ok((End::Contradiction, position));
            }
            if bands.is_full() {
                return Ok((End::Full, position));
            }
            let mut findings = Findings::new();
            if let Some(end) = self.sweep_others::<V>(&bands, &position, &mut findings)? {
                return Ok((end, position));
            }
            findings.apply_to(&mut position);
            bands = Bands::unswept(&position);
        }
    }

    /// Sweeps the leading singles on unswept bands until none fires, or there is a contradiction.
    ///
    /// In whatever order singles are placed, they end in the same position or else in a contradiction. So once both
    /// have fired, and sweeps are not counted, a round may place both.
    fn run_singles<V: Vector>(&mut self, bands: &mut Bands) {
        let Self { singles, slot, .. } = *self;
        let may_merge = singles.len == 2 && !self.settings.counts;
        vectorized!(V, || {
            // These are the givens, if anything.
            let mut kinds = SingleKinds::HIDDEN;
            loop {
                bands.place(kinds);
                let next = singles.first_among(bands.singles()).filter(|_| !bands.has_contradiction());
                let Some((place, kind)) = next else { return };
                let TechniqueSet(used) = self.outcomes.get(slot).used;
                kinds = if may_merge && used & 0b11 == 0b11 { SingleKinds::BOTH } else { kind };
                self.outcomes.note_sweep(slot, place);
            }
        });
    }

    /// Sweeps the other techniques until one fires. If none does, the run ends.
    fn sweep_others<V: Vector>(
        &mut self,
        bands: &Bands,
        position: &Position,
        findings: &mut Findings,
    ) -> Result<Option<End>, NeedsLanes> {
        let Settings { ordering, assume_unique, .. } = self.settings;
        let (mut view, start) = (View::new(position), OnceCell::new());
        for (place, technique) in ordering.techniques().iter().enumerate().skip(self.singles.len) {
            let counts_first = match technique.tactics().count {
                CountFirst::Needless => false,
                // Sound techniques cannot solve an improper puzzle, so the count at its end would say the same.
                CountFirst::Helpful => !assume_unique,
                CountFirst::Needed => true,
            };
            if counts_first && let Some(end) = self.count_once::<V>(position) {
                return Ok(Some(end));
            }
            if technique.assumes_uniqueness() {
                view = view.with_unique_start(Some(start.get_or_init(|| Position::new(self.puzzle))));
            }
            match technique.tactics().method {
                Method::Trial(1) => self.try_candidates::<V>(bands, position, findings),
                Method::Trial(_) => return Err(NeedsLanes),
                _ => technique.find(&view, findings),
            }
            if !findings.is_empty() {
                self.outcomes.note_sweep(self.slot, place);
                return Ok(None);
            }
        }
        let improper = if *assume_unique { None } else { self.count_once::<V>(position) };
        Ok(improper.or(Some(End::Stalled)))
    }

    /// The end of the run, unless there is exactly one solution.
    fn count_once<V: Vector>(&mut self, position: &Position) -> Option<End> {
        if self.solution.is_none() {
            match search::alone::count::<V>(position) {
                Count::None => return Some(End::Contradiction),
                Count::Several => return Some(End::Several),
                Count::One(solution) => self.solution = Some(solution),
            }
        }
        None
    }

    fn try_candidates<V: Vector>(&self, bands: &Bands, position: &Position, findings: &mut Findings) {
        // No trial refutes a digit of the solution.
        let survivors = self.solution.map_or([Cells::NONE; 9], |solution| solution.boards);
        reference::remove_refuted(position, survivors, findings, |cell, digit| {
            vectorized!(V, || {
                let mut copy = bands.supposing(cell, digit);
                if copy.settle() { Some(copy.position()) } else { None }
            })
        });
    }
}
