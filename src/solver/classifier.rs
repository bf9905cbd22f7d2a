//! The library's way to classify and solve.

use std::slice;

use rayon::prelude::*;

use super::catalogue::Ordering;
use super::engine::{Engine, Settings};
use super::grid::Puzzle;
use super::record::Record;
use super::search::{Counter, Solutions};
use super::simd::Backend;

/// A batch below this size would leave lanes empty, so it is not split between threads.
const SMALLEST_SHARE: usize = 2048;

/// Runs an [`Ordering`] on puzzles. The default has the ordering `human`.
///
/// ```
/// use ninefold::{Classifier, Puzzle, Status};
///
/// let puzzles: Vec<Puzzle> = (0..20).map(Puzzle::random_minimal).collect();
/// let classifier = Classifier::new("singles,pointing".parse()?).counts(true);
///
/// for record in classifier.classify_all(&puzzles) {
///     assert_eq!(record.status() == Status::Solved, record.open() == Some(0));
///     for (technique, sweeps) in record.sweeps().unwrap_or_default() {
///         println!("{technique} fired {sweeps} times");
///     }
/// }
/// # Ok::<(), ninefold::ParseOrderingError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Classifier {
    settings: Settings,
}

impl Classifier {
    /// A classifier on the fastest back end, with every option off.
    pub fn new(ordering: Ordering) -> Self {
        Self { settings: Settings { ordering, ..Settings::default() } }
    }

    /// Runs on this back end. The records stay the same.
    pub fn backend(self, backend: Backend) -> Self {
        Self { settings: Settings { backend, ..self.settings } }
    }

    /// Counts how often each technique fires, for [`Record::sweeps`].
    pub fn counts(self, counts: bool) -> Self {
        Self { settings: Settings { counts, ..self.settings } }
    }

    /// Runs each solved puzzle again without each technique that it used, for [`Record::essential`].
    pub fn essential(self, essential: bool) -> Self {
        Self { settings: Settings { essential, ..self.settings } }
    }

    /// Skips the solution count: an unsolved puzzle without a contradiction is then stuck.
    ///
    /// A puzzle that reaches a uniqueness technique is still counted, and gets the status that the count finds.
    pub fn assume_unique(self, assume_unique: bool) -> Self {
        Self { settings: Settings { assume_unique, ..self.settings } }
    }

    /// Classifies one puzzle on this thread. For many, [`classify_all`](Self::classify_all) is far faster.
    pub fn classify(&self, puzzle: &Puzzle) -> Record {
        self.records(&mut Engine::new(&self.settings), slice::from_ref(puzzle)).remove(0)
    }

    /// The record of each puzzle, in order. The work is spread over rayon's current thread pool.
    pub fn classify_all(&self, puzzles: &[Puzzle]) -> Vec<Record> {
        batches(puzzles, &self.settings)
            .map_init(|| Engine::new(&self.settings), |engine, batch| self.records(engine, batch))
            .flatten_iter()
            .collect()
    }

    fn records(&self, engine: &mut Engine, puzzles: &[Puzzle]) -> Vec<Record> {
        Record::of_batch(&self.settings, engine.classify(puzzles))
    }
}

/// Finds a puzzle's solution by search. For many puzzles, [`solve_all`] is far faster.
///
/// ```
/// use ninefold::{Puzzle, Solutions, solve};
///
/// let Solutions::One(grid) = solve(&Puzzle::random_minimal(1)) else { unreachable!() };
/// assert_eq!(grid.clues(), 81);
/// ```
pub fn solve(puzzle: &Puzzle) -> Solutions {
    Counter::new(Backend::default()).solve(slice::from_ref(puzzle)).remove(0)
}

/// The solutions of each puzzle, in order. The work is spread over rayon's current thread pool.
///
/// ```
/// use ninefold::{Puzzle, Solutions, solve_all};
///
/// let puzzles: [Puzzle; 2] = [".".repeat(81).parse()?, "1".repeat(81).parse()?];
/// assert_eq!(solve_all(&puzzles), [Solutions::Several, Solutions::None]);
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
pub fn solve_all(puzzles: &[Puzzle]) -> Vec<Solutions> {
    let batches = batches(puzzles, &Settings::default());
    batches.map_init(|| Counter::new(Backend::default()), Counter::solve).flatten_iter().collect()
}

fn batches<'a>(puzzles: &'a [Puzzle], settings: &Settings) -> rayon::slice::Chunks<'a, Puzzle> {
    let share = puzzles.len().div_ceil(rayon::current_num_threads());
    puzzles.par_chunks(share.max(SMALLEST_SHARE).min(settings.batch_limit()))
}
