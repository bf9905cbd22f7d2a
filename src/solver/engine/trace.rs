//! The order in which a run places its cells.
//!
//! A technique that never fires on a puzzle has no part in its run. So once the lanes have told which ones do, the
//! run is repeated on [`Bands`] with those alone.

use super::plan::Singles;
#[cfg(feature = "jobs")]
use super::{Outcome, Status};
use super::{Settings, reference};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::catalogue::{Method, Ordering, TechniqueSet};
use crate::solver::grid::{Bands, Cell, Cells, Digit, Position, Puzzle, SingleKinds};
use crate::solver::search::{self, Count};
use crate::solver::simd::{Vector, WithVector, vectorized};
use crate::solver::technique::{Findings, View};

/// What the run of an ordering does to a puzzle's cells. `jobs::Traces` finds it for a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trace {
    placements: Vec<Placement>,
    end: Position,
}

/// A digit that a [`Trace`] places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Placement {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
    /// The hardest technique that has fired since the placement before, by its place in the ordering.
    pub technique: u8,
}

impl Trace {
    /// In order. Those of one sweep go row by row. A run that gets stuck leaves the other cells out.
    pub fn placements(&self) -> &[Placement] {
        &self.placements
    }

    /// For each cell and digit, whether the cell holds it or still can at the end. None can if there is no solution.
    pub fn candidates(&self) -> [[bool; 9]; 81] {
        let mut candidates = [[false; 9]; 81];
        for (digit, board) in self.end.boards.iter().enumerate() {
            board.for_each(|cell| candidates[cell.index()][digit] = true);
        }
        candidates
    }

    /// The givens and the placements.
    pub(crate) fn filled(&self) -> Puzzle {
        self.end.to_puzzle()
    }

    /// A trace that places nothing: only the givens are filled in.
    pub(crate) fn of_givens(puzzle: &Puzzle) -> Self {
        Self { placements: Vec::new(), end: Position::new(puzzle) }
    }

    /// The trace of the run that had this outcome.
    #[cfg(feature = "jobs")]
    pub(crate) fn after(settings: &Settings, puzzle: &Puzzle, outcome: Outcome) -> Result<Self, Stopped> {
        let allowed = match outcome.status {
            Status::Solved | Status::Stuck => outcome.used,
            Status::MultipleSolutions => settings.ordering.places(|it| !it.needs_one_solution()),
            Status::NoSolution => {
                return Ok(Self {
                    placements: Vec::new(),
                    end: Position { boards: [Cells::NONE; 9], open: Cells::ALL },
                });
            }
        };
        Self::until(settings, puzzle, Some(allowed), Cells::NONE)
    }

    /// Traces a run, and may stop once one of the `wanted` cells is placed. Only the `allowed` techniques are
    /// tried. `None` allows all, and the puzzle must then have exactly one solution.
    pub(crate) fn until(
        settings: &Settings,
        puzzle: &Puzzle,
        allowed: Option<TechniqueSet>,
        wanted: Cells,
    ) -> Result<Self, Stopped> {
        let _selected = settings.backend.select();
        let allowed = allowed.unwrap_or_else(|| settings.ordering.places(|_| true));
        let tracer = Tracer { ordering: &settings.ordering, puzzle, allowed, wanted };
        settings.backend.dispatch(tracer).unwrap_or_else(|| tracer.as_the_reference())
    }

    /// Adds the placements of a sweep by the technique at `place`. `hardest` keeps the latest place in the ordering
    /// that has fired since the last placement, and the first new placement is credited to that.
    #[inline(always)]
    fn note(&mut self, placed: &[Cells; 9], place: usize, hardest: &mut usize) {
        *hardest = place.max(*hardest);
        let mut digits = [Digit::default(); 128];
        let mut cells = Cells::NONE;
        for (digit, &board) in Digit::all().zip(placed) {
            board.for_each(|cell| digits[cell.index() % 128] = digit);
            cells |= board;
        }
        let mut technique = *hardest as u8;
        cells.for_each(|cell| {
            self.placements.push(Placement { cell, digit: digits[cell.index() % 128], technique });
            (technique, *hardest) = (place as u8, 0);
        });
    }
}

#[derive(Clone, Copy)]
struct Tracer<'a> {
    ordering: &'a Ordering,
    puzzle: &'a Puzzle,
    allowed: TechniqueSet,
    wanted: Cells,
}

impl Tracer<'_> {
    fn as_the_reference(self) -> Result<Trace, Stopped> {
        let places = Vec::from_iter(self.allowed.iter());
        let techniques =
            Vec::from_iter(places.iter().map(|&place| self.ordering.techniques()[place].clone()));
        let mut trace = Trace::of_givens(self.puzzle);
        let mut hardest = 0;
        let mut end = trace.end;
        reference::run(&techniques, &mut end, Findings::new, |place, _, findings| {
            trace.note(&findings.placements, places[place], &mut hardest);
        })?;
        Ok(Trace { end, ..trace })
    }
}

impl WithVector for Tracer<'_> {
    type Output = Result<Trace, Stopped>;

    fn call<V: Vector>(self) -> Result<Trace, Stopped> {
        let techniques = self.ordering.techniques();
        let singles = Singles::leading(techniques);
        let mut trace = Trace { placements: Vec::with_capacity(64), end: Position::BLANK };
        let mut bands = Bands::unswept_start(self.puzzle);
        let mut hardest = 0;
        let mut start = None;
        let has_rule = self.allowed.iter().any(|place| techniques[place].is_rule());
        let solution =
            match has_rule.then(|| search::alone::count::<V>(&Position::new(self.puzzle))).transpose()? {
                Some(Count::One(solution)) => Some(solution),
                _ => None,
            };
        let mut timer = Timer::default();
        loop {
            vectorized!(V, || {
                // At the start of a puzzle the givens wait as hidden singles, so this places them.
                bands.place(SingleKinds::HIDDEN);
                start.get_or_insert_with(|| bands.position());
                while let Some((place, kind)) = singles.first_among(bands.singles()) {
                    let open = bands.open();
                    bands.place(kind);
                    let boards = bands.position().boards;
                    let placed = open - bands.open();
                    trace.note(&boards.map(|board| board & placed), place, &mut hardest);
                }
                trace.end = bands.position();
            });
            if bands.is_full() || bands.has_contradiction() || !(self.wanted - trace.end.open).is_empty() {
                return Ok(trace);
            }
            let view = View::knowing(&trace.end, start.as_ref(), solution.as_ref());
            let mut findings = Findings::new();
            let mut places = self.allowed.iter().filter(|&place| place >= singles.len());
            let place = loop {
                let Some(place) = places.next() else { return Ok(trace) };
                match techniques[place].tactics().method {
                    Method::Trial(depth) => {
                        timer.check()?;
                        refute::<V>(&bands, depth, &mut findings, &mut timer)?;
                    }
                    Method::Finder | Method::Kernel { .. } => techniques[place].find(&view, &mut findings)?,
                }
                if !findings.is_empty() {
                    break place;
                }
            };
            trace.note(&findings.placements, place, &mut hardest);
            findings.apply_to(&mut trace.end);
            bands = Bands::unswept(&trace.end);
        }
    }
}

/// Removes the candidates that singles and shallower trials refute.
fn refute<V: Vector>(
    bands: &Bands,
    depth: usize,
    findings: &mut Findings,
    timer: &mut Timer,
) -> Result<(), Stopped> {
    reference::remove_refuted(&bands.position(), [Cells::NONE; 9], findings, |cell, digit| {
        // Trials of depth 1 are over in a moment.
        if depth > 1 {
            timer.check()?;
        }
        let mut copy = bands.supposing(cell, digit);
        loop {
            let Some(mut position) = vectorized!(V, || copy.settle().then(|| copy.position())) else {
                return Ok(None);
            };
            let mut findings = Findings::new();
            for shallower in 1..depth {
                if findings.is_empty() {
                    refute::<V>(&copy, shallower, &mut findings, timer)?;
                }
            }
            if findings.is_empty() {
                return Ok(Some(position));
            }
            findings.apply_to(&mut position);
            copy = Bands::unswept(&position);
        }
    })
}
