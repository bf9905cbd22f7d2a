//! Depth-first search with one branch of a tree in each lane.
//!
//! A pass sweeps the interactions, then runs singles until most lanes have stalled. Then each lane that has stalled
//! makes a guess and stacks the opposite one, and each lane that has finished takes new work: from its own stack,
//! or a new puzzle, or, when the puzzles have run out, from another lane's stack.

use super::{Count, exact};
use crate::solver::allowance::Stopped;
use crate::solver::lanes::{CandidateBit, Guess, InWords, Lanes, Packed, Slot};
use crate::solver::simd::{Vector, vectorized};

/// Guesses after which a puzzle goes to the exact counter. Even the hardest proper puzzles need a tenth of this,
/// but branching on cells alone can take for ever on a sparse grid.
const GUESS_LIMIT: u32 = 20_000;

#[derive(Clone, Copy, Default)]
struct Explored {
    guesses: u32,
    solutions: u32,
    /// The search ends at so many solutions.
    enough: u32,
}

impl Explored {
    fn is_over(self) -> bool {
        self.solutions >= self.enough || self.guesses > GUESS_LIMIT
    }
}

/// Takes part in a search. Each method gets the number of a start.
pub(super) trait Observer {
    fn found(&mut self, start: usize, solution: &Packed<Guess>);

    /// The candidate to try first, in the cell of the node's guess.
    fn steer(&self, start: usize, node: &Packed<Guess>) -> CandidateBit;
}

/// A lane's work: branches of one puzzle's tree.
#[derive(Clone, Default)]
struct Branches {
    puzzle: usize,
    stack: Vec<Packed<Guess>>,
}

#[derive(Default)]
pub(crate) struct TreeSearch {
    branches: Vec<Branches>,
    progress: Vec<Explored>,
    solutions: Vec<Packed<Guess>>,
}

impl TreeSearch {
    /// Tells `report` how many solutions each of `starts` has, in order.
    pub(crate) fn count<V: Vector>(
        &mut self,
        lanes: &mut Lanes<V>,
        starts: &[Packed<Slot>],
        mut report: impl FnMut(&Packed<Slot>, Count),
    ) -> Result<(), Stopped> {
        self.search(lanes, starts, &|_| 2, None);
        for ((start, progress), solution) in starts.iter().zip(&self.progress).zip(&self.solutions) {
            let count = match progress.solutions {
                2.. => Count::Several,
                _ if progress.is_over() => exact::count(&start.position())?,
                1 => Count::One(solution.position()),
                0 => Count::None,
            };
            report(start, count);
        }
        Ok(())
    }

    /// Tells `report` which starts have several solutions. `known` gives the number of solutions that a puzzle is
    /// known to have besides those of its start, and they count too.
    pub(crate) fn find_several<V: Vector>(
        &mut self,
        lanes: &mut Lanes<V>,
        starts: &[Packed<Slot>],
        known: &dyn Fn(&Packed<Slot>) -> u32,
        mut report: impl FnMut(&Packed<Slot>),
    ) -> Result<(), Stopped> {
        self.search(lanes, starts, &|start| 2 - known(&starts[start]), None);
        for (start, progress) in starts.iter().zip(&self.progress) {
            let has_several = match progress.solutions + known(start) {
                2.. => true,
                _ if progress.is_over() => match exact::count(&start.position())? {
                    Count::None => false,
                    Count::One(_) => known(start) > 0,
                    Count::Several => true,
                },
                _ => false,
            };
            if has_several {
                report(start);
            }
        }
        Ok(())
    }

    /// Shows `observer` the solutions of each start, until it has seen `enough` of them. Tells for each start whether
    /// that was all, or `None` if it took too many guesses.
    #[cfg(feature = "jobs")]
    pub(super) fn observe<V: Vector>(
        &mut self,
        lanes: &mut Lanes<V>,
        starts: &[Packed<Slot>],
        enough: &dyn Fn(usize) -> u32,
        observer: &mut dyn Observer,
    ) -> impl Iterator<Item = Option<bool>> + use<'_, V> {
        self.search(lanes, starts, enough, Some(observer));
        self.progress.iter().map(|it| (it.guesses <= GUESS_LIMIT).then_some(it.solutions < it.enough))
    }

    fn search<V: Vector>(
        &mut self,
        lanes: &mut Lanes<V>,
        starts: &[Packed<Slot>],
        enough: &dyn Fn(usize) -> u32,
        mut observer: Option<&mut dyn Observer>,
    ) {
        self.branches.resize(V::LANES, Branches::default());
        self.progress.clear();
        self.progress
            .extend((0..starts.len()).map(|start| Explored { enough: enough(start), ..Explored::default() }));
        self.solutions.resize(starts.len(), Packed::default());
        vectorized!(V, || {
            let mut words = lanes.vacant();
            let mut unstarted = 0..starts.len();
            let mut busy = V::NONE;
            loop {
                busy |= self.find_work(&mut words, !busy, starts, &mut unstarted);
                if !busy.any() {
                    break;
                }
                (words, busy) = self.pass(words, busy, &mut observer);
            }
        });
    }

    /// Also returns the lanes that are still busy.
    #[inline(always)]
    fn pass<'a, V: Vector>(
        &mut self,
        words: InWords<'a, V, Guess>,
        busy: V,
        observer: &mut Option<&mut dyn Observer>,
    ) -> (InWords<'a, V, Guess>, V) {
        let mut planes = words.unpack();
        planes.sweep_interactions::<true, true>(V::ALL);
        let standing = planes.run_singles_in_any_order(busy);
        planes.choose_branches();
        let mut words = planes.pack();

        for lane in standing.solved.lanes() {
            let puzzle = self.branches[lane].puzzle;
            self.progress[puzzle].solutions += 1;
            self.solutions[puzzle] = words.get(lane);
            if let Some(observer) = observer {
                observer.found(puzzle, &self.solutions[puzzle]);
            }
        }
        let mut abandoned = V::NONE;
        for lane in standing.stalled.lanes() {
            let branches = &mut self.branches[lane];
            let progress = &mut self.progress[branches.puzzle];
            progress.guesses += 1;
            if progress.is_over() {
                abandoned.insert(lane);
                continue;
            }
            let state = words.get(lane);
            let guess = match observer {
                Some(observer) => observer.steer(branches.puzzle, &state),
                None => state.tag().candidate(),
            };
            branches.stack.push(state.without(guess));
            words.set(lane, &state.assuming(guess));
        }
        (words, (standing.active | standing.stalled) & !abandoned)
    }

    /// Returns those of the idle lanes that got work.
    #[inline(always)]
    fn find_work<V: Vector>(
        &mut self,
        words: &mut InWords<V, Guess>,
        idle: V,
        starts: &[Packed<Slot>],
        unstarted: &mut std::ops::Range<usize>,
    ) -> V {
        let mut wanting = V::NONE;
        for lane in idle.lanes() {
            let branches = &mut self.branches[lane];
            if !branches.stack.is_empty() && self.progress[branches.puzzle].is_over() {
                branches.stack.clear();
            }
            if let Some(state) = branches.stack.pop() {
                words.set(lane, &state);
            } else if let Some(puzzle) = unstarted.next() {
                branches.puzzle = puzzle;
                words.set(lane, &starts[puzzle].with_tag(Guess::default()));
            } else {
                wanting.insert(lane);
            }
        }
        let mut served = idle & !wanting;
        let mut donors = 0..V::LANES;
        for lane in wanting.lanes() {
            let Some(donor) = donors.find(|&donor| !self.branches[donor].stack.is_empty()) else { break };
            // The oldest branch is likely the largest.
            words.set(lane, &self.branches[donor].stack.swap_remove(0));
            self.branches[lane].puzzle = self.branches[donor].puzzle;
            served.insert(lane);
        }
        served
    }
}
