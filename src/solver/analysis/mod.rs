//! What can be found out about a batch of puzzles. Each analysis gives a value for each puzzle, which one or more
//! fields then read.

pub(crate) mod automorphisms;
pub(crate) mod canon;
pub(crate) mod each;
pub(crate) mod effort;
pub(crate) mod hierarchy;
pub(crate) mod moves;
pub(crate) mod rating;
pub(crate) mod redundancy;
pub(crate) mod salvage;
pub(crate) mod solution;
pub(crate) mod solution_count;
mod solved_canon;
pub(crate) mod techniques;

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::allowance::Stopped;
use super::engine::Settings;
use super::grid::Puzzle;
use super::simd::Backend;

/// Works out one value for each puzzle of a batch, on one thread. It keeps the values until the next batch.
pub(crate) trait Analysis: Send + 'static {
    /// The analysis that it builds on, or `()`. That runs first, and once for all that need it.
    type Needs: Analysis;
    /// One puzzle's value, as a job that may be resumed keeps it.
    type Stored: Serialize + DeserializeOwned;

    fn cost(setup: Setup) -> Cost;

    fn new(setup: Setup) -> Self;

    fn run(&mut self, puzzles: &[Puzzle], needed: &Self::Needs) -> Result<(), Stopped>;

    #[cfg_attr(not(feature = "jobs"), expect(dead_code, reason = "only jobs are resumed"))]
    fn stored(&self, slot: usize) -> Self::Stored;

    /// In place of a run: takes the stored values of a batch.
    #[cfg_attr(not(feature = "jobs"), expect(dead_code, reason = "only jobs are resumed"))]
    fn restore(&mut self, values: Vec<Self::Stored>);
}

#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub settings: &'a Settings,
    /// The value at which an analysis may stop, in tenths if it has a decimal.
    pub limit: u32,
}

/// Roughly the microseconds that a puzzle takes. Cheap tests run first, and expensive work gets small batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub usize);

impl Cost {
    /// The microseconds that a batch should take: enough to fill the lanes, but few enough to share the work
    /// between threads and keep the output flowing.
    const OF_A_BATCH: usize = 1 << 17;

    pub(crate) fn batch_limit(self) -> usize {
        (Self::OF_A_BATCH / self.0.max(1)).max(1)
    }
}

impl Analysis for () {
    type Needs = ();
    type Stored = ();

    fn cost(_: Setup) -> Cost {
        Cost(0)
    }

    fn new(_: Setup) {}

    fn run(&mut self, _: &[Puzzle], (): &()) -> Result<(), Stopped> {
        Ok(())
    }

    fn stored(&self, _: usize) {}

    fn restore(&mut self, _: Vec<()>) {}
}

/// Analyses that run together, each after the one that it needs.
pub(crate) struct Analyses {
    sequence: Vec<Box<dyn InSequence>>,
    /// The back end of the settings with which they were added.
    backend: Backend,
}

impl Default for Analyses {
    fn default() -> Self {
        Self { sequence: vec![Box::new(())], backend: Backend::default() }
    }
}

impl Analyses {
    /// Adds an analysis and what it needs, unless it is there.
    pub(crate) fn add<A: Analysis>(&mut self, setup: Setup) {
        self.backend = setup.settings.backend;
        if self.get::<A>().is_none() {
            self.add::<A::Needs>(setup);
            self.sequence.push(Box::new(A::new(setup)));
        }
    }

    /// If the time runs out, no value may be read until a later batch has run or been restored.
    pub(crate) fn run(&mut self, puzzles: &[Puzzle]) -> Result<(), Stopped> {
        let _selected = self.backend.select();
        for place in 0..self.sequence.len() {
            let (earlier, later) = self.sequence.split_at_mut(place);
            later[0].run_after(earlier, puzzles)?;
        }
        Ok(())
    }

    /// All values of one puzzle.
    #[cfg(feature = "jobs")]
    pub(crate) fn stored(&self, slot: usize) -> Vec<u8> {
        self.sequence.iter().fold(Vec::new(), |bytes, analysis| analysis.append_stored(slot, bytes))
    }

    /// In place of a run: takes what the same analyses [stored](Self::stored) for each puzzle, unless it is damaged.
    #[cfg(feature = "jobs")]
    pub(crate) fn restore(&mut self, stored: &[Vec<u8>]) -> Option<()> {
        let mut unread = Vec::from_iter(stored.iter().map(Vec::as_slice));
        self.sequence.iter_mut().try_for_each(|analysis| analysis.restore_from(&mut unread))
    }

    pub(crate) fn get<A: Analysis>(&self) -> Option<&A> {
        find(&self.sequence)
    }

    pub(crate) fn get_mut<A: Analysis>(&mut self) -> Option<&mut A> {
        self.sequence.iter_mut().find_map(|analysis| (&mut **analysis as &mut dyn Any).downcast_mut())
    }
}

trait InSequence: Any + Send {
    fn run_after(&mut self, earlier: &[Box<dyn InSequence>], puzzles: &[Puzzle]) -> Result<(), Stopped>;

    #[cfg(feature = "jobs")]
    fn append_stored(&self, slot: usize, bytes: Vec<u8>) -> Vec<u8>;

    /// Takes its values off the front of each puzzle's bytes.
    #[cfg(feature = "jobs")]
    fn restore_from(&mut self, unread: &mut [&[u8]]) -> Option<()>;
}

impl<A: Analysis> InSequence for A {
    #[cfg(feature = "jobs")]
    fn append_stored(&self, slot: usize, bytes: Vec<u8>) -> Vec<u8> {
        postcard::to_extend(&self.stored(slot), bytes).expect("writing to memory cannot fail")
    }

    #[cfg(feature = "jobs")]
    fn restore_from(&mut self, unread: &mut [&[u8]]) -> Option<()> {
        let take = |bytes: &mut &[u8]| {
            let value;
            (value, *bytes) = postcard::take_from_bytes(bytes).ok()?;
            Some(value)
        };
        unread.iter_mut().map(take).collect::<Option<_>>().map(|values| self.restore(values))
    }

    fn run_after(&mut self, earlier: &[Box<dyn InSequence>], puzzles: &[Puzzle]) -> Result<(), Stopped> {
        // Only `()` itself has nothing before it.
        let Some(needed) = find(earlier) else { return Ok(()) };
        self.run(puzzles, needed)
    }
}

fn find<A: Analysis>(analyses: &[Box<dyn InSequence>]) -> Option<&A> {
    analyses.iter().find_map(|analysis| (&**analysis as &dyn Any).downcast_ref())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts its runs.
    struct Base(usize);

    /// Notes how often its base has run.
    struct Built<const N: usize>(usize);

    impl Analysis for Base {
        type Needs = ();
        type Stored = ();

        fn cost(_: Setup) -> Cost {
            Cost(1)
        }

        fn new(_: Setup) -> Self {
            Self(0)
        }

        fn run(&mut self, _: &[Puzzle], (): &()) -> Result<(), Stopped> {
            self.0 += 1;
            Ok(())
        }

        fn stored(&self, _: usize) {}

        fn restore(&mut self, _: Vec<()>) {}
    }

    impl<const N: usize> Analysis for Built<N> {
        type Needs = Base;
        type Stored = ();

        fn cost(_: Setup) -> Cost {
            Cost(N)
        }

        fn new(_: Setup) -> Self {
            Self(0)
        }

        fn run(&mut self, _: &[Puzzle], base: &Base) -> Result<(), Stopped> {
            self.0 = base.0;
            Ok(())
        }

        fn stored(&self, _: usize) {}

        fn restore(&mut self, _: Vec<()>) {}
    }

    #[test]
    fn what_two_analyses_need_runs_first_and_once() {
        let mut analyses = Analyses::default();
        let setup = Setup { settings: &Settings::default(), limit: 0 };
        analyses.add::<Built<1>>(setup);
        analyses.add::<Built<2>>(setup);
        analyses.add::<Base>(setup);
        analyses.run(&[]).unwrap();
        assert_eq!(analyses.get::<Base>().unwrap().0, 1);
        assert_eq!((analyses.get::<Built<1>>().unwrap().0, analyses.get::<Built<2>>().unwrap().0), (1, 1));
        assert!(analyses.get::<Built<3>>().is_none());
    }
}
