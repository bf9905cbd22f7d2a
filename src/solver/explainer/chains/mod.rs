//! Sudoku Explainer's chains. `simple` finds those without branches, and the other modules the forcing chains.
//!
//! The plain algorithm for forcing chains takes each candidate as true (*on*) and as false (*off*), and follows all
//! that this implies. That is a *run*. A chain is then a run that ends in a contradiction, or a conclusion shared
//! by the runs of all cases of a candidate, a cell or a house. The chain with the fewest nodes is taken.
//!
//! It is made faster in three ways:
//!
//! 1. Each assumption is run once, and notes how many nodes lead to each conclusion. Comparing chains then comes
//!    down to adding arrays.
//! 2. For Nishio and multiple chains, cheaper searches first tell which assumptions can matter, and only those are
//!    run.
//! 3. The results of nested searches are cached, since many runs reach the same grid.

mod conclusions;
mod found;
mod graph;
mod inner;
mod pair_cycles;
mod run;
mod set;
mod simple;
mod tree;

use std::collections::hash_map::{Entry, HashMap};

use super::board::{Board, Changes};
use super::hint::Hint;
use super::rating::Tenths;
use crate::solver::allowance::{OutOfTime, Timer};
use crate::solver::grid::{Cells, Digit, Position, Puzzle};
use crate::solver::simd::native::natively;
use crate::solver::technique::{View, aic, templates};
use conclusions::AssumptionRuns;
use found::Removal;
use graph::{Graph, Node};
use run::{AssumptionRun, Links};
use simple::Simple;
use tree::{Boards, has};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Search {
    Simple,
    Forcing(Forcing),
}

/// The kinds of chain that have branches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Forcing {
    Nishio,
    Multiple,
    /// At a level from 0 to 5.
    Dynamic(u8),
}

impl Forcing {
    pub(super) const fn base_rating(self) -> Tenths {
        match self {
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic(level) => 85 + 5 * level,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Nishio => "nishio",
            Self::Multiple => "multiple",
            Self::Dynamic(level) => {
                ["dynamic", "dynamic+", "nested-2", "nested-3", "nested-4", "nested-5"][usize::from(level)]
            }
        }
    }

    /// The searches that a run makes on its own copy of the grid, in order, once patterns remove nothing more.
    pub(super) fn inner_searches(self) -> &'static [Search] {
        match self {
            Self::Dynamic(2) => &[Search::Simple],
            Self::Dynamic(3) => &[Search::Simple, Search::Forcing(Self::Multiple)],
            Self::Dynamic(4) => &[Search::Forcing(Self::Dynamic(0))],
            Self::Dynamic(5) => &[Search::Forcing(Self::Dynamic(0)), Search::Forcing(Self::Dynamic(2))],
            _ => &[],
        }
    }

    fn links(self) -> Links {
        match self {
            Self::Nishio => Links::OneDigit,
            Self::Multiple => Links::Static,
            Self::Dynamic(_) => Links::Dynamic,
        }
    }
}

/// What the search for the next step is given.
pub(super) struct StepContext<'a> {
    pub board: &'a Board,
    pub changes: Changes,
    pub solution: &'a Puzzle,
    pub is_traced: bool,
}

/// Searches one grid for chains, and reuses its memory. `inner` does the same for the searches nested in its runs.
#[derive(Default)]
pub(super) struct Chains {
    simple: Simple,
    graph: Graph,
    loaded: Option<Position>,
    runs: Vec<AssumptionRun>,
    is_made: Vec<bool>,
    inner: Option<Box<Chains>>,
    /// What the inner searches found. Many runs come to the same copy of the grid, also in later steps.
    known: HashMap<(Search, Position), Vec<Removal>>,
}

impl Chains {
    pub(super) fn best(
        &mut self,
        search: Search,
        context: &StepContext,
        timer: &mut Timer,
    ) -> Result<Option<Hint>, OutOfTime> {
        let StepContext { board, changes, solution, is_traced } = *context;
        let Search::Forcing(forcing) = search else {
            return Ok(self.simple.best(board, solution, is_traced));
        };
        let mut ons = board.boards;
        let mut offs = board.boards;
        match forcing {
            Forcing::Nishio => {
                // Only a spot that is in no template can be refuted. A spot can be proved only if it is in the
                // solution and sees such a spot.
                (ons, offs) = (templates::strays(board), [Cells::NONE; 9]);
                for (digit, strays) in Digit::all().zip(&mut ons) {
                    *strays &= if changes.digits.contains(digit) { Cells::ALL } else { Cells::NONE };
                    let near = strays.seen_by_any() & board.spots(digit);
                    offs[digit.index()] =
                        near.into_iter().filter(|&cell| solution.named(cell).contains(digit)).collect();
                }
            }
            Forcing::Multiple => {
                offs = [Cells::NONE; 9];
                let victims = aic::victims(&View::new(board), None);
                let Some(runs) = self.run_all(forcing, board, board, [victims, offs], timer)? else {
                    return Ok(None);
                };
                ons = runs.on_the_best_branches();
            }
            Forcing::Dynamic(_) => {}
        }
        let Some(runs) = self.run_all(forcing, board, board, [ons, offs], timer)? else { return Ok(None) };
        Ok(runs.conclusions().first().map(|&best| runs.hint(best, is_traced)))
    }

    /// All that a search removes from a run's copy of the grid, which may have no solution.
    fn removals(
        &mut self,
        search: Search,
        board: &Board,
        in_doubt: &Position,
        timer: &mut Timer,
    ) -> Result<Vec<Removal>, OutOfTime> {
        let Search::Forcing(forcing) = search else { return Ok(self.simple.removals(board, in_doubt)) };
        if forcing == Forcing::Multiple && aic::victims(&View::new(in_doubt), None) == [Cells::NONE; 9] {
            return Ok(Vec::new());
        }
        let offs = if forcing == Forcing::Multiple { [Cells::NONE; 9] } else { in_doubt.boards };
        let runs = self.run_all(forcing, in_doubt, board, [in_doubt.boards, offs], timer)?;
        Ok(runs.map_or(Vec::new(), |runs| runs.removals()))
    }

    fn load(&mut self, position: &Position) {
        if self.loaded.replace(*position) != Some(*position) {
            natively!(|| self.graph.load(position));
        }
    }

    /// Makes a run for each candidate of `assumed[0]` taken as on, and for each of `assumed[1]` taken as off.
    /// `None` if both are empty.
    fn run_all(
        &mut self,
        forcing: Forcing,
        position: &Position,
        board: &Board,
        assumed: [Boards; 2],
        timer: &mut Timer,
    ) -> Result<Option<AssumptionRuns<'_>>, OutOfTime> {
        if assumed == [[Cells::NONE; 9]; 2] {
            return Ok(None);
        }
        self.load(position);
        let Self { graph, runs, is_made, inner, known, .. } = self;
        let nodes = 2 * graph.len();
        runs.resize_with(runs.len().max(nodes), AssumptionRun::default);
        is_made.clear();
        is_made.extend(
            graph.numbers().flat_map(|number| assumed.each_ref().map(|it| has(it, graph.candidate(number)))),
        );
        if !forcing.inner_searches().is_empty() {
            let is_within =
                |copy: &Position| Digit::all().all(|it| (copy.spots(it) - position.spots(it)).is_empty());
            known.retain(|(_, copy), _| is_within(copy));
        }
        let links = forcing.links();
        let mut hints = Vec::new();
        for (assumption, run) in
            (0..).map(Node).zip(&mut runs[..nodes]).filter(|(node, _)| is_made[node.index()])
        {
            let mut cursor = run.start(graph, assumption);
            let mut copy = matches!(forcing, Forcing::Dynamic(1..)).then(|| inner::Copy::new(board));
            'run: loop {
                natively!(|| run.advance(graph, links, &mut cursor));
                timer.step()?;
                let Some(copy) = copy.as_mut().filter(|_| run.clash.is_none()) else { break };
                if copy.apply_patterns(graph, run, &mut hints) {
                    continue;
                }
                for &search in forcing.inner_searches() {
                    let position = copy.in_doubt();
                    let removals = match known.entry((search, position)) {
                        Entry::Occupied(entry) => entry.into_mut(),
                        Entry::Vacant(entry) => {
                            let inner = inner.get_or_insert_default();
                            entry.insert(inner.removals(search, copy.board(), &position, timer)?)
                        }
                    };
                    if inner::apply_chains(graph, run, removals) {
                        continue 'run;
                    }
                }
                break;
            }
        }
        Ok(Some(AssumptionRuns { graph, forcing, runs: &runs[..nodes], is_made }))
    }
}
