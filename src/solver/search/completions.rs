//! The clues that make a grid proper: the candidates that are in exactly one of its solutions.
//!
//! The plain algorithm places each candidate in turn, and counts the solutions. Here such a search is a *probe*, and
//! most are saved:
//!
//! 1. Any two solutions rule out all the candidates that they share, whichever probes found them.
//! 2. Guesses prefer candidates that are still in question, so that each solution rules out many.
//! 3. The first probe places nothing. If the grid has few solutions, it finds them all.
//! 4. A probe that ends has found every solution with its candidate, so later ones leave that out.

use super::tree::{Observer, TreeSearch};
use super::{Count, exact};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::{Bands, Cell, Cells, Digit, Position, Puzzle};
use crate::solver::lanes::{CandidateBit, CandidateSet, Guess, Lanes, Packed, Slot};
use crate::solver::simd::Vector;
use crate::solver::simd::native::natively;

/// A round should have probes enough to fill the lanes so many times.
const LOADS: usize = 4;

/// A grid that lacks one clue, and the cells where that may go.
#[derive(Clone)]
pub(crate) struct Stub {
    pub grid: Puzzle,
    pub cells: Cells,
}

/// The place of a stub among others, and a clue that leaves it exactly one solution.
pub(crate) type Completion = (usize, Cell, Digit);

/// By the plain algorithm.
pub(super) fn plainly(stubs: &[Stub]) -> Result<Vec<Completion>, Stopped> {
    let mut completions = Vec::new();
    for (place, stub) in stubs.iter().enumerate() {
        let start = Position::new(&stub.grid);
        for digit in Digit::all() {
            for cell in start.spots(digit) & stub.cells {
                let mut position = start;
                position.place(cell, digit);
                if let Count::One(_) = exact::count(&position)? {
                    completions.push((place, cell, digit));
                }
            }
        }
    }
    Ok(completions)
}

/// The same list, by probes.
pub(super) fn by_probes<V: Vector>(
    search: &mut TreeSearch,
    lanes: &mut Lanes<V>,
    stubs: &[Stub],
) -> Result<Vec<Completion>, Stopped> {
    let mut probes = Probes::new(stubs);
    let mut timer = Timer::default();
    while !probes.planned.is_empty() {
        timer.check()?;
        let starts = Vec::from_iter(probes.planned.iter().map(|probe| probes.start(probe)));
        let enough = Vec::from_iter(probes.planned.iter().map(|probe| probe.enough));
        let ends = search.observe(lanes, &starts, &|start| enough[start], &mut probes);
        probes.conclude(&starts, &Vec::from_iter(ends))?;
        probes.plan(LOADS * V::LANES);
    }
    Ok(probes.completions())
}

/// What is known of one stub's solutions.
struct Census {
    /// It has every solution that has not been found yet.
    rest: Packed<Slot>,
    /// The candidates that may be its last clue, and those of them that are still in question.
    allowed: CandidateSet,
    doubtful: CandidateSet,
    /// The candidates of at least one solution so far, and of at least two.
    once: CandidateSet,
    twice: CandidateSet,
    solutions: Vec<CandidateSet>,
}

impl Census {
    fn new(stub: &Stub) -> Self {
        let mut bands = Bands::unswept_start(&stub.grid);
        let cells = if natively!(|| bands.settle()) { stub.cells } else { Cells::NONE };
        let position = bands.position();
        let allowed = CandidateSet::on(position.boards.map(|board| board & cells));
        let (once, twice, solutions) = Default::default();
        Self { rest: Packed::new(&position, Slot(0)), allowed, doubtful: allowed, once, twice, solutions }
    }

    fn add(&mut self, solution: CandidateSet) {
        // An earlier probe may have found it too.
        if (solution - self.once).is_empty() && self.solutions.contains(&solution) {
            return;
        }
        self.solutions.push(solution);
        self.twice = self.twice | (self.once & solution);
        self.once = self.once | solution;
        self.doubtful = self.doubtful - self.twice;
    }
}

struct Probe {
    stub: usize,
    candidate: Option<CandidateBit>,
    /// It ends at so many solutions.
    enough: u32,
}

/// All stubs take their probes in rounds, so that the lanes are full.
struct Probes {
    censuses: Vec<Census>,
    planned: Vec<Probe>,
}

impl Probes {
    fn new(stubs: &[Stub]) -> Self {
        let censuses = Vec::from_iter(stubs.iter().map(Census::new));
        // The more candidates are in question, the more solutions are worth listing to settle them all.
        let first =
            |stub: usize| Probe { stub, candidate: None, enough: 2 + stubs[stub].cells.len() as u32 / 4 };
        let planned =
            (0..stubs.len()).filter(|&stub| !censuses[stub].doubtful.is_empty()).map(first).collect();
        Self { censuses, planned }
    }

    fn start(&self, probe: &Probe) -> Packed<Slot> {
        let rest = &self.censuses[probe.stub].rest;
        probe.candidate.map_or(*rest, |candidate| rest.assuming(candidate))
    }

    /// Takes in how each probe has ended. One that took too many guesses goes to the exact counter.
    fn conclude(&mut self, starts: &[Packed<Slot>], ends: &[Option<bool>]) -> Result<(), Stopped> {
        for ((probe, start), end) in self.planned.iter().zip(starts).zip(ends) {
            let census = &mut self.censuses[probe.stub];
            let mut room = probe.enough;
            if end.is_none() {
                exact::visit_solutions(&start.position(), |solution| {
                    census.add(CandidateSet::on(solution.boards));
                    room -= 1;
                    room > 0
                })?;
            }
            match (end.unwrap_or(room > 0), probe.candidate) {
                (false, _) => {}
                (true, None) => census.doubtful = CandidateSet::default(),
                (true, Some(candidate)) => {
                    census.doubtful.remove(candidate);
                    census.rest = census.rest.without(candidate);
                }
            }
        }
        Ok(())
    }

    /// Plans one probe for each stub that needs one, or more if it takes more to have `wanted` in all.
    fn plan(&mut self, wanted: usize) {
        let mut open = Vec::from_iter(self.planned.drain(..).map(|probe| probe.stub));
        open.dedup();
        open.retain(|&stub| !self.censuses[stub].doubtful.is_empty());
        for &stub in &open {
            let census = &self.censuses[stub];
            // Those of no solution so far come first, as theirs rule out the most.
            let (unseen, seen) = (census.doubtful - census.once, census.doubtful & census.once);
            let candidates = unseen.iter().chain(seen.iter()).take(wanted.div_ceil(open.len()));
            self.planned.extend(candidates.map(|candidate| Probe {
                stub,
                candidate: Some(candidate),
                enough: 2,
            }));
        }
    }

    fn completions(&self) -> Vec<Completion> {
        let mut completions = Vec::new();
        for (place, census) in self.censuses.iter().enumerate() {
            let clues = (census.allowed & (census.once - census.twice)).iter().map(CandidateBit::parts);
            completions.extend(clues.map(|(cell, digit)| (place, cell, digit)));
        }
        completions
    }
}

impl Observer for Probes {
    fn found(&mut self, start: usize, solution: &Packed<Guess>) {
        self.censuses[self.planned[start].stub].add(CandidateSet::of(solution));
    }

    fn steer(&self, start: usize, node: &Packed<Guess>) -> CandidateBit {
        let useful = CandidateSet::of(node) & self.censuses[self.planned[start].stub].doubtful;
        let mut in_cell = Digit::all().map(|digit| CandidateBit::new(node.tag().cell(), digit));
        in_cell.find(|&candidate| useful.contains(candidate)).unwrap_or(node.tag().candidate())
    }
}
