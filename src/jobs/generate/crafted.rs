//! Sets a puzzle as a person does: the pattern first, then digits that are changed one at a time until it solves well.
//!
//! The search is best-first. Each round takes the most promising drafts, and runs the ordering on every draft that
//! differs from one of them in a single clue.

use std::array;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::layout::random_layout;
use super::request::Request;
use crate::selection::Sieve;
use crate::solver::allowance::Stopped;
use crate::solver::catalogue::Shape;
use crate::solver::engine::path::Path;
use crate::solver::generate::random_grid;
use crate::solver::grid::{Cell, Cells};
use crate::solver::{Engine, Ordering, Outcome, Puzzle, Settings, Status, TechniqueSet};

/// Random fillings of the pattern to start from.
const FIRST_DRAFTS: usize = 256;
/// The drafts that are expanded in a round. Together they have enough neighbours to fill the lanes a few times.
const TAKEN: usize = 8;
/// After so many rounds a fresh start is likelier to succeed.
const ROUNDS: usize = 60;

/// What is wrong with a draft. A lower value is more promising.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shortfall {
    /// It meets the conditions, and its path has so many flaws.
    Unpleasant(usize),
    /// It is solved, but misses so many conditions, with a hardest technique so many places away.
    Unwanted(usize, usize),
    /// So many candidates are left.
    Unsolved(u16),
}

type Givens = [u8; 81];

pub(super) struct Setter<'a> {
    request: &'a Request<'a>,
    /// Runs only as much of the ordering as a wanted puzzle can use.
    engine: Engine,
    sieve: Sieve<'a>,
    /// The places that a wanted puzzle's hardest technique may have.
    goals: TechniqueSet,
}

impl<'a> Setter<'a> {
    pub(super) fn new(request: &'a Request) -> Self {
        let settings = request.settings();
        let goals = request.conditions.possible_hardest(&settings.ordering);
        let techniques = settings.ordering.techniques();
        // Trials are slow on drafts with many solutions, so they are left out if any earlier goal will do.
        let first_trial = techniques.iter().position(|it| matches!(it.shape(), Shape::Trial(_)));
        let cheap = goals.iter().take_while(|&goal| first_trial.is_none_or(|trial| goal < trial)).last();
        let useful = &techniques[..cheap.or(goals.iter().next()).map_or(0, |place| place + 1)];
        // No count is needed: a solved draft has one solution, and the others are judged by their candidates.
        let ordering = Ordering::from_techniques(useful.iter().cloned());
        let engine =
            Engine::new(&Settings { ordering, assume_unique: true, essential: false, ..settings.clone() });
        Self { request, engine, sieve: request.sieve(), goals }
    }

    /// One try, which may find nothing. It is out of time once it `is_late`.
    pub(super) fn craft(
        &mut self,
        rng: &mut Rng,
        is_late: impl Fn() -> bool,
    ) -> Result<Option<Puzzle>, Stopped> {
        let conditions = &self.request.conditions;
        let (allowed, drawn) = (&conditions.clues, &self.request.drawn_clues);
        let clues = *allowed.start().max(drawn.start())..=*allowed.end().min(drawn.end());
        let pattern = self.request.pattern.or_else(|| random_layout(conditions.symmetry, &clues, rng));
        let Some(pattern) = pattern else { return Ok(None) };
        let masked = |grid: Givens| array::from_fn(|at| grid[at] * u8::from(pattern.contains(Cell::new(at))));
        let mut drafts: Vec<Givens> = (0..FIRST_DRAFTS).map(|_| masked(random_grid(rng))).collect();
        let mut seen = FxHashSet::default();
        let mut waiting = BinaryHeap::new();
        for _ in 0..ROUNDS {
            if is_late() {
                return Err(Stopped::OutOfTime);
            }
            drafts.retain(|&draft| seen.insert(draft));
            for (shortfall, slot) in self.judge(&drafts)? {
                if shortfall == Shortfall::Unpleasant(0) {
                    return Ok(Some(Puzzle::from_cells(drafts[slot])));
                }
                waiting.push(Reverse((shortfall, rng.u32(..), drafts[slot])));
            }
            drafts.clear();
            for Reverse((.., draft)) in (0..TAKEN).map_while(|_| waiting.pop()) {
                add_neighbours(&draft, pattern, &mut drafts);
            }
        }
        Ok(None)
    }

    /// The shortfall and the slot of each draft that has no contradiction.
    fn judge(&mut self, drafts: &[Givens]) -> Result<Vec<(Shortfall, usize)>, Stopped> {
        let conditions = &self.request.conditions;
        let settings = self.request.settings();
        let puzzles: Vec<_> = drafts.iter().map(|&draft| Puzzle::from_cells(draft)).collect();
        let outcomes = self.engine.classify(&puzzles)?;
        let alive = (0..puzzles.len()).filter(|&slot| outcomes.get(slot).status != Status::NoSolution);
        let mut judged: Vec<_> =
            alive.map(|slot| (shortfall(self.request, self.goals, outcomes.get(slot)), slot)).collect();
        let near = judged.iter().filter(|(shortfall, _)| *shortfall == Shortfall::Unwanted(0, 0));
        let mut wanted: Vec<_> = near.map(|&(_, slot)| slot).collect();
        self.sieve.retain((&puzzles, None), &mut wanted, || false)?;
        for (shortfall, slot) in judged.iter_mut().filter(|(_, slot)| wanted.binary_search(slot).is_ok()) {
            *shortfall =
                Shortfall::Unpleasant(Path::new(&puzzles[*slot], settings, conditions.named())?.flaws());
        }
        Ok(judged)
    }
}

/// The shortfall that one run of the ordering shows. Tests on other fields and the flaws of the path come later.
fn shortfall(request: &Request, goals: TechniqueSet, outcome: Outcome) -> Shortfall {
    let conditions = &request.conditions;
    let settings = request.settings();
    if outcome.status != Status::Solved {
        return Shortfall::Unsolved(outcome.candidates);
    }
    let missed = conditions.techniques_missed(outcome.used);
    let is_off_grade =
        !conditions.grades.is_empty() && !conditions.grades.contains(&settings.ordering.grade(outcome.used));
    Shortfall::Unwanted(
        missed + usize::from(is_off_grade),
        goals.distance_to(outcome.used.last().unwrap_or(0)),
    )
}

/// Adds every draft that differs in one clue, where the new digit clashes with no other clue.
fn add_neighbours(draft: &Givens, pattern: Cells, drafts: &mut Vec<Givens>) {
    for cell in pattern {
        let taken = (cell.peers() & pattern | cell.alone())
            .into_iter()
            .fold(0, |taken, at| taken | 1 << draft[at.index()]);
        for value in (1..=9).filter(|value| taken >> value & 1 == 0_u16) {
            let mut neighbour = *draft;
            neighbour[cell.index()] = value;
            drafts.push(neighbour);
        }
    }
}
