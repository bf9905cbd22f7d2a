//! What can be found out about a batch of puzzles. Each analysis gives a value for each puzzle, which one or more
//! fields then read.

pub(crate) mod canon;
pub(crate) mod solution;
pub(crate) mod solution_count;
pub(crate) mod techniques;

use std::any::Any;

use super::engine::Settings;
use super::grid::Puzzle;

/// One thread's means to find something out. It keeps its values until the next batch.
pub(crate) trait Analysis: Send + 'static {
    /// The analysis that it builds on, or `()`. That runs first, and once for all that need it.
    type Needs: Analysis;

    fn cost(setup: Setup) -> Cost;

    fn new(setup: Setup) -> Self;

    fn run(&mut self, puzzles: &[Puzzle], needed: &Self::Needs);
}

#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub settings: &'a Settings,
    /// For an analysis that counts: the value at which it may stop.
    pub limit: u32,
}

/// Roughly the microseconds that a puzzle takes. Cheap tests run before dear ones, and dear work gets small batches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cost(pub usize);

impl Cost {
    /// A batch should take about so long: enough to fill the lanes, and still share work and keep output flowing.
    const OF_A_BATCH: usize = 1 << 17;

    pub(crate) fn batch_limit(self) -> usize {
        (Self::OF_A_BATCH / self.0.max(1)).max(1)
    }
}

impl Analysis for () {
    type Needs = ();

    fn cost(_: Setup) -> Cost {
        Cost(0)
    }

    fn new(_: Setup) {}

    fn run(&mut self, _: &[Puzzle], (): &()) {}
}

/// Some analyses, each after what it needs.
pub(crate) struct Analyses(Vec<Box<dyn InSequence>>);

impl Default for Analyses {
    fn default() -> Self {
        Self(vec![Box::new(())])
    }
}

impl Analyses {
    /// Adds an analysis and what it needs, unless it is there.
    pub(crate) fn add<A: Analysis>(&mut self, setup: Setup) {
        if self.get::<A>().is_none() {
            self.add::<A::Needs>(setup);
            self.0.push(Box::new(A::new(setup)));
        }
    }

    pub(crate) fn run(&mut self, puzzles: &[Puzzle]) {
        for place in 0..self.0.len() {
            let (earlier, later) = self.0.split_at_mut(place);
            later[0].run_after(earlier, puzzles);
        }
    }

    pub(crate) fn get<A: Analysis>(&self) -> Option<&A> {
        find(&self.0)
    }
}

trait InSequence: Any + Send {
    fn run_after(&mut self, earlier: &[Box<dyn InSequence>], puzzles: &[Puzzle]);
}

impl<A: Analysis> InSequence for A {
    fn run_after(&mut self, earlier: &[Box<dyn InSequence>], puzzles: &[Puzzle]) {
        // Only `()` itself has nothing before it.
        find(earlier).into_iter().for_each(|needed| self.run(puzzles, needed));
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

        fn cost(_: Setup) -> Cost {
            Cost(1)
        }

        fn new(_: Setup) -> Self {
            Self(0)
        }

        fn run(&mut self, _: &[Puzzle], (): &()) {
            self.0 += 1;
        }
    }

    impl<const N: usize> Analysis for Built<N> {
        type Needs = Base;

        fn cost(_: Setup) -> Cost {
            Cost(N)
        }

        fn new(_: Setup) -> Self {
            Self(0)
        }

        fn run(&mut self, _: &[Puzzle], base: &Base) {
            self.0 = base.0;
        }
    }

    #[test]
    fn what_two_analyses_need_runs_first_and_once() {
        let (mut analyses, setup) = (Analyses::default(), Setup { settings: &Settings::default(), limit: 0 });
        analyses.add::<Built<1>>(setup);
        analyses.add::<Built<2>>(setup);
        analyses.add::<Base>(setup);
        analyses.run(&[]);
        assert_eq!(analyses.get::<Base>().unwrap().0, 1);
        assert_eq!((analyses.get::<Built<1>>().unwrap().0, analyses.get::<Built<2>>().unwrap().0), (1, 1));
        assert!(analyses.get::<Built<3>>().is_none());
    }
}
