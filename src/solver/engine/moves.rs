//! Runs an ordering one *move* at a time: one instance of the earliest technique that applies.
//!
//! Which instance a finder reports first depends on how a puzzle is written, so callers give the canonical form.

use serde::{Deserialize, Serialize};

use super::plan::Singles;
use super::{Settings, refutation};
use crate::solver::Isomorphism;
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::catalogue::{Shape, Technique, TechniqueSet};
use crate::solver::grid::{BandSet, Bands, Cells, Digits, House, Position, Puzzle, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Deduction, Findings, Kept, Link, Node, Part, Pattern, View, candidates_of};

/// The moves of one run.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Counted {
    /// By place in the ordering.
    pub by_place: Vec<u16>,
    pub is_solved: bool,
}

impl Counted {
    /// The moves of some techniques together.
    pub(crate) fn sum(&self, places: TechniqueSet) -> u64 {
        places.iter().map(|place| u64::from(self.by_place[place])).sum()
    }

    /// `None` if the run got stuck, or there are no weights.
    pub(crate) fn cost(&self, weights: &[u32]) -> Option<u64> {
        let costs =
            self.by_place.iter().zip(weights).map(|(&count, &weight)| u64::from(count) * u64::from(weight));
        (self.is_solved && !weights.is_empty()).then(|| costs.sum())
    }
}

/// A run on a puzzle with exactly one solution.
pub(crate) struct Moves<'a> {
    techniques: &'a [Technique],
    start: Position,
    solution: Position,
    position: Position,
    /// The run is one search, however short each of its trials is.
    timer: Timer,
}

impl<'a> Moves<'a> {
    pub(crate) fn new(techniques: &'a [Technique], puzzle: &Puzzle, solution: &Puzzle) -> Self {
        let [start, solution] = [puzzle, solution].map(|grid| natively!(|| Bands::start(grid)));
        Self { techniques, start, solution, position: start, timer: Timer::default() }
    }

    pub(crate) fn count(settings: &Settings, puzzle: &Puzzle, solution: &Puzzle) -> Result<Counted, Stopped> {
        let techniques = settings.ordering.techniques();
        let mut by_place = vec![0; techniques.len()];
        let mut moves = Moves::new(techniques, puzzle, solution);
        let singles =
            if settings.backend.is_reference() { Singles::default() } else { Singles::leading(techniques) };
        loop {
            natively!(|| place_singles(singles, &mut moves.position, &mut by_place));
            match moves.next_from(singles.len(), Kept::OneWithoutPattern)? {
                Some((place, _)) => by_place[place] += 1,
                None => return Ok(Counted { by_place, is_solved: moves.position.open.is_empty() }),
            }
        }
    }

    /// For each technique, by its place, the number of moves at which it applies, whether or not it is the earliest.
    pub(crate) fn offers(mut self) -> Result<Vec<u16>, Stopped> {
        let mut offers = vec![0; self.techniques.len()];
        while !self.position.open.is_empty() {
            let view = View::knowing(&self.position, Some(&self.start), Some(&self.solution));
            let mut earliest = None;
            for (place, technique) in self.techniques.iter().enumerate() {
                let applies = if let Shape::Trial(depth) = technique.shape() {
                    first_refuted(
                        &self.position,
                        &self.solution,
                        depth,
                        Kept::OneWithoutPattern,
                        &mut self.timer,
                    )?
                    .is_some()
                } else {
                    let mut findings = Findings::new();
                    technique.find(&view, &mut findings)?;
                    !findings.is_empty()
                };
                offers[place] += u16::from(applies);
                earliest = earliest.or(applies.then_some(place));
            }
            self.timer.check()?;
            if self.next_from(earliest.unwrap_or(usize::MAX), Kept::OneWithoutPattern)?.is_none() {
                break;
            }
        }
        Ok(offers)
    }

    /// Makes the next move, if there is one. Returns the place of its technique, and the deduction.
    pub(crate) fn next(&mut self) -> Result<Option<(usize, Deduction)>, Stopped> {
        self.next_from(0, Kept::One)
    }

    fn next_from(&mut self, first: usize, kept: Kept) -> Result<Option<(usize, Deduction)>, Stopped> {
        let position = self.position;
        if position.open.is_empty() {
            return Ok(None);
        }
        let view = View::knowing(&position, Some(&self.start), Some(&self.solution));
        let mut sum = Findings::new();
        for (place, technique) in self.techniques.iter().enumerate().skip(first) {
            let found = if let Shape::Trial(depth) = technique.shape() {
                first_refuted(&position, &self.solution, depth, kept, &mut self.timer)?
            } else {
                // Most techniques find nothing, which a plain sweep tells much sooner.
                technique.find(&view, &mut sum)?;
                if sum.is_empty() {
                    continue;
                }
                let mut findings = Findings::keeping(kept);
                technique.find(&view, &mut findings)?;
                findings.into_deductions().pop()
            };
            if let Some(deduction) = found {
                deduction.apply_to(&mut self.position);
                return Ok(Some((place, deduction)));
            }
        }
        Ok(None)
    }
}

/// Makes the moves of the leading singles. Those of the first kind all come before any other move, in whichever
/// order, so they are placed at once.
#[inline(always)]
fn place_singles(singles: Singles, position: &mut Position, counts: &mut [u16]) {
    let mut bands = Bands::unswept(position);
    bands.place(SingleKinds::NONE);
    while let Some((place, kind)) = singles.first_among(bands.singles()) {
        let open = bands.open().len();
        match (place > 0).then(|| bands.offers().first_by_digit()).flatten() {
            Some((cell, digit)) => bands.fill(BandSet::of(cell, digit)),
            None => bands.place(kind),
        }
        counts[place] += (open - bands.open().len()) as u16;
    }
    *position = bands.position();
}

/// The first candidate that a trial of this depth removes.
fn first_refuted(
    position: &Position,
    solution: &Position,
    depth: usize,
    kept: Kept,
    timer: &mut Timer,
) -> Result<Option<Deduction>, Stopped> {
    for target @ (cell, digit) in candidates_of(position.false_candidates(solution)) {
        if !refutation::refutes(position, target, depth, timer)? {
            continue;
        }
        let mut findings = Findings::keeping(kept);
        let shown = if kept == Kept::One { refutation::of(position, target, depth, timer)? } else { None };
        findings.remove(digit, cell.alone(), || shown.map(|it| it.pattern).unwrap_or_default());
        return Ok(findings.into_deductions().pop());
    }
    Ok(None)
}

impl Deduction {
    /// The same deduction in the isomorph that `map` makes.
    pub(crate) fn mapped(self, map: &Isomorphism) -> Self {
        let digits = |digits: Digits| digits.into_iter().map(|digit| map.digit(digit)).collect();
        let node = |node: Node| Node { cells: map.cells(node.cells), digit: map.digit(node.digit) };
        let houses = |houses: Vec<House>| {
            let image = |house: House| {
                let cells = map.cells(house.cells());
                House::all().find(|other| other.cells() == cells)
            };
            houses.into_iter().filter_map(image).collect()
        };
        let boards = |boards: [Cells; 9]| {
            let mut mapped = [Cells::NONE; 9];
            for (cell, digit) in candidates_of(boards) {
                mapped[map.digit(digit).index()] |= map.cells(cell.alone());
            }
            mapped
        };
        let old = self.pattern;
        let link = |link: Link| Link { from: node(link.from), to: node(link.to), ..link };
        let part = |part: Part| Part { cells: map.cells(part.cells), digits: digits(part.digits), ..part };
        let pattern = Pattern {
            cells: map.cells(old.cells),
            digits: digits(old.digits),
            houses: houses(old.houses),
            covers: houses(old.covers),
            links: old.links.into_iter().map(link).collect(),
            parts: old.parts.into_iter().map(part).collect(),
            spared: boards(old.spared),
        };
        Self { pattern, removals: boards(self.removals), placements: boards(self.placements) }
    }
}
