//! Solving batches of puzzles on a back end.

use super::{Count, TreeSearch, exact};
use crate::solver::grid::{Position, Puzzle};
use crate::solver::lanes::{Lanes, Packed};
use crate::solver::simd::{Backend, Vector, WithVector};

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// No solution. The givens may clash.
    None,
    /// Exactly one: this full grid.
    One(Puzzle),
    /// Two or more.
    Several,
}

impl From<Count> for Solutions {
    fn from(count: Count) -> Self {
        match count {
            Count::None => Self::None,
            Count::One(solution) => Self::One(solution.to_puzzle()),
            Count::Several => Self::Several,
        }
    }
}

/// One thread's solver.
pub(crate) struct Counter(Option<Box<dyn CountInLanes>>);

impl Counter {
    pub(crate) fn new(backend: Backend) -> Self {
        struct Build;
        impl WithVector for Build {
            type Output = Box<dyn CountInLanes>;

            fn call<V: Vector>(self) -> Self::Output {
                Box::new(LaneCounter::<V> {
                    lanes: Lanes::new(),
                    search: TreeSearch::default(),
                    starts: Vec::new(),
                })
            }
        }
        Self(backend.dispatch(Build))
    }

    pub(crate) fn solve(&mut self, puzzles: &[Puzzle]) -> Vec<Solutions> {
        let Some(counter) = &mut self.0 else {
            return puzzles.iter().map(|puzzle| exact::count(&Position::new(puzzle)).into()).collect();
        };
        let mut solutions = vec![Solutions::None; puzzles.len()];
        for (puzzles, solutions) in puzzles.chunks(Packed::TAGS).zip(solutions.chunks_mut(Packed::TAGS)) {
            counter.solve(puzzles, solutions);
        }
        solutions
    }
}

trait CountInLanes: Send {
    /// Overwrites those of `solutions` whose puzzles have any.
    fn solve(&mut self, puzzles: &[Puzzle], solutions: &mut [Solutions]);
}

struct LaneCounter<V> {
    lanes: Lanes<V>,
    search: TreeSearch,
    starts: Vec<Packed>,
}

impl<V: Vector> CountInLanes for LaneCounter<V> {
    fn solve(&mut self, puzzles: &[Puzzle], solutions: &mut [Solutions]) {
        let Self { lanes, search, starts } = self;
        starts.clear();
        for (index, puzzles) in puzzles.chunks(V::LANES).enumerate() {
            V::vectorized(
                #[inline(always)]
                || {
                    let (loaded, survey) = lanes.load_puzzles(puzzles, index * V::LANES, starts);
                    lanes.pack();
                    lanes.unload(loaded & !survey.dead, starts);
                },
            );
        }
        search.count(lanes, starts, |start, count| solutions[start.tag()] = count.into());
    }
}
