//! Solving batches of puzzles on a back end.

#[cfg(feature = "jobs")]
use super::{Completion, Stub, completions};
use super::{Count, TreeSearch, alone, exact};
use crate::solver::allowance::Stopped;
use crate::solver::grid::{Cell, Digit, Position, Puzzle};
use crate::solver::lanes::{CandidateBit, Lanes, Packed, Slot, TAGS};
use crate::solver::simd::{Backend, Vector, WithVector, vectorized};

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

/// A candidate of a known solution that any other solution must lack, if there is such a candidate. A clue that has
/// just been removed from a proper puzzle is one.
pub(crate) type Doubt = Option<(Cell, Digit)>;

/// A smaller batch is quicker one puzzle at a time than in lanes.
const FEWEST_FOR_LANES: usize = 32;

/// One thread's solver.
pub(crate) struct Counter {
    backend: Backend,
    /// The reference back end has none.
    with_vectors: Option<Box<dyn CountWithVectors>>,
}

impl Counter {
    pub(crate) fn new(backend: Backend) -> Self {
        struct Build;
        impl WithVector for Build {
            type Output = Box<dyn CountWithVectors>;

            fn call<V: Vector>(self) -> Self::Output {
                Box::new(VectorCounter::<V>(None))
            }
        }
        Self { backend, with_vectors: backend.dispatch(Build) }
    }

    pub(crate) fn solve(&mut self, puzzles: &[Puzzle]) -> Result<Vec<Solutions>, Stopped> {
        let _selected = self.backend.select();
        let Some(counter) = &mut self.with_vectors else {
            return puzzles
                .iter()
                .map(|puzzle| exact::count(&Position::new(puzzle)).map(Solutions::from))
                .collect();
        };
        let mut solutions = vec![Solutions::None; puzzles.len()];
        for (puzzles, solutions) in puzzles.chunks(TAGS).zip(solutions.chunks_mut(TAGS)) {
            counter.solve(puzzles, solutions)?;
        }
        Ok(solutions)
    }

    pub(crate) fn solve_one(&mut self, puzzle: &Puzzle) -> Result<Solutions, Stopped> {
        Ok(self.solve(std::slice::from_ref(puzzle))?.remove(0))
    }

    /// Whether each puzzle has several solutions. With a doubt, it is enough to find one without that candidate.
    pub(crate) fn have_several(
        &mut self,
        puzzles: &[Puzzle],
        doubts: &[Doubt],
    ) -> Result<Vec<bool>, Stopped> {
        let _selected = self.backend.select();
        let Some(counter) = &mut self.with_vectors else {
            return Ok(self
                .solve(puzzles)?
                .iter()
                .map(|solutions| *solutions == Solutions::Several)
                .collect());
        };
        assert!(puzzles.len() <= TAGS, "generators work in small batches");
        let mut several = vec![false; puzzles.len()];
        counter.find_several(puzzles, doubts, &mut several)?;
        Ok(several)
    }

    /// Every clue that leaves a stub exactly one solution: by stub, then by digit, then by cell.
    #[cfg(feature = "jobs")]
    pub(crate) fn complete(&mut self, stubs: &[Stub]) -> Result<Vec<Completion>, Stopped> {
        let _selected = self.backend.select();
        self.with_vectors
            .as_mut()
            .map_or_else(|| completions::plainly(stubs), |counter| counter.complete(stubs))
    }
}

trait CountWithVectors: Send {
    /// Sets the entry of each puzzle. It may skip one that has no solution, so all must start as `None`.
    fn solve(&mut self, puzzles: &[Puzzle], solutions: &mut [Solutions]) -> Result<(), Stopped>;

    /// Sets the entry of each puzzle that has several solutions. All must start as false.
    fn find_several(
        &mut self,
        puzzles: &[Puzzle],
        doubts: &[Doubt],
        several: &mut [bool],
    ) -> Result<(), Stopped>;

    #[cfg(feature = "jobs")]
    fn complete(&mut self, stubs: &[Stub]) -> Result<Vec<Completion>, Stopped>;
}

/// Builds its lanes when a batch is first large enough for them.
struct VectorCounter<V>(Option<Box<LaneCounter<V>>>);

impl<V: Vector> CountWithVectors for VectorCounter<V> {
    fn solve(&mut self, puzzles: &[Puzzle], solutions: &mut [Solutions]) -> Result<(), Stopped> {
        if puzzles.len() >= FEWEST_FOR_LANES {
            return self.0.get_or_insert_with(LaneCounter::new).solve(puzzles, solutions);
        }
        for (puzzle, solutions) in puzzles.iter().zip(solutions) {
            *solutions = alone::solve::<V>(puzzle)?.into();
        }
        Ok(())
    }

    fn find_several(
        &mut self,
        puzzles: &[Puzzle],
        doubts: &[Doubt],
        several: &mut [bool],
    ) -> Result<(), Stopped> {
        if puzzles.len() >= FEWEST_FOR_LANES {
            return self.0.get_or_insert_with(LaneCounter::new).find_several(puzzles, doubts, several);
        }
        for ((puzzle, &doubt), several) in puzzles.iter().zip(doubts).zip(several) {
            *several = alone::has_several::<V>(puzzle, doubt)?;
        }
        Ok(())
    }

    #[cfg(feature = "jobs")]
    fn complete(&mut self, stubs: &[Stub]) -> Result<Vec<Completion>, Stopped> {
        let LaneCounter { lanes, search, .. } = &mut **self.0.get_or_insert_with(LaneCounter::new);
        completions::by_probes(search, lanes, stubs)
    }
}

struct LaneCounter<V> {
    lanes: Lanes<V>,
    search: TreeSearch,
    starts: Vec<Packed<Slot>>,
}

impl<V: Vector> LaneCounter<V> {
    // Inlined, it would give each caller a stack frame as large as the lanes.
    #[inline(never)]
    fn new() -> Box<Self> {
        Box::new(Self { lanes: Lanes::new(), search: TreeSearch::default(), starts: Vec::new() })
    }

    fn solve(&mut self, puzzles: &[Puzzle], solutions: &mut [Solutions]) -> Result<(), Stopped> {
        self.start(puzzles);
        self.search
            .count(&mut self.lanes, &self.starts, |start, count| solutions[start.slot()] = count.into())
    }

    fn find_several(
        &mut self,
        puzzles: &[Puzzle],
        doubts: &[Doubt],
        several: &mut [bool],
    ) -> Result<(), Stopped> {
        self.start(puzzles);
        for start in &mut self.starts {
            if let Some((cell, digit)) = doubts[start.slot()] {
                *start = start.without(CandidateBit::new(cell, digit));
            }
        }
        let known = |start: &Packed<Slot>| doubts[start.slot()].is_some().into();
        self.search.find_several(&mut self.lanes, &self.starts, &known, |start| several[start.slot()] = true)
    }

    /// Places the givens, and drops the puzzles in which they clash.
    fn start(&mut self, puzzles: &[Puzzle]) {
        let Self { lanes, starts, .. } = self;
        starts.clear();
        for (index, puzzles) in puzzles.chunks(V::LANES).enumerate() {
            vectorized!(V, || {
                let (planes, loaded, survey) = lanes.load_puzzles(puzzles, index * V::LANES, starts);
                planes.pack().unload(loaded & !survey.dead, starts);
            });
        }
    }
}
