//! Runs an ordering one *move* at a time: one instance of the earliest technique that applies.
//!
//! Which instance a finder reports first depends on how a puzzle is written, so callers give the canonical form.

use super::plan::Singles;
use super::{Settings, refutation};
use crate::solver::Isomorphism;
use crate::solver::allowance::{OutOfTime, Timer};
use crate::solver::catalogue::{Shape, Technique};
use crate::solver::grid::{BandSet, Bands, Cells, Digits, House, Position, Puzzle, SingleKinds};
use crate::solver::simd::native::natively;
use crate::solver::technique::{Deduction, Findings, Kept, Link, Node, Part, Pattern, View, candidates_of};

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

    /// Adds each move to the count of its technique, by place in the ordering. False if the run gets stuck.
    pub(crate) fn count(
        settings: &Settings,
        puzzle: &Puzzle,
        solution: &Puzzle,
        counts: &mut [u16],
    ) -> Result<bool, OutOfTime> {
        let techniques = settings.ordering.techniques();
        let mut moves = Moves::new(techniques, puzzle, solution);
        let singles =
            if settings.backend.is_reference() { Singles::default() } else { Singles::leading(techniques) };
        loop {
            natively!(|| place_singles(singles, &mut moves.position, counts));
            match moves.next_from(singles.len(), Kept::OneWithoutPattern)? {
                Some((place, _)) => counts[place] += 1,
                None => return Ok(moves.position.open.is_empty()),
            }
        }
    }

    /// Makes the next move, if there is one. Returns the place of its technique, and the deduction.
    pub(crate) fn next(&mut self) -> Result<Option<(usize, Deduction)>, OutOfTime> {
        self.next_from(0, Kept::One)
    }

    fn next_from(&mut self, first: usize, kept: Kept) -> Result<Option<(usize, Deduction)>, OutOfTime> {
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
) -> Result<Option<Deduction>, OutOfTime> {
    let wrong =
        std::array::from_fn(|digit| (position.boards[digit] & position.open) - solution.boards[digit]);
    for target @ (cell, digit) in candidates_of(wrong) {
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
