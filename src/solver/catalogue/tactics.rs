//! How an engine may run a technique faster than by its finder. None of this changes a record.

use std::ops::RangeInclusive;

/// All that the planner knows of a technique.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tactics {
    pub method: Method,
    /// Whether it removes only what `x-chain` removes with the same limit.
    pub is_x_chain: bool,
    pub frequency: Frequency,
    /// The most puzzles worth giving an engine at once. Large batches keep lanes full; small ones share slow
    /// work between threads and keep the output flowing.
    pub batch_limit: usize,
    pub count: CountFirst,
}

impl Tactics {
    /// Right for any finder that does not assume one solution.
    pub(crate) const PLAIN: Self = Self {
        method: Method::Finder,
        is_x_chain: false,
        frequency: Frequency::Rare,
        batch_limit: 32768,
        count: CountFirst::Needless,
    };

    pub(crate) fn kernel(&self) -> Option<Kernel> {
        match self.method {
            Method::Kernel { kernel, .. } => Some(kernel),
            Method::Finder | Method::Trial(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Puzzle by puzzle.
    Finder,
    /// In lanes, if the techniques named in `after` come earlier in the ordering. Else by the finder.
    Kernel { kernel: Kernel, after: &'static [&'static str] },
    /// Trials nested to this depth. They have no finder, since they run other techniques.
    Trial(usize),
}

/// A sweep in lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kernel {
    NakedSingle,
    HiddenSingle,
    Pointing,
    Claiming,
    Sets { matrices: Matrices, smallest: usize, largest: usize },
    SimpleSwordfish,
    Turbot(Turbot),
    XyWing,
    XyzWing,
}

/// Where n rows of a 9 × 9 matrix of candidates are sought that meet exactly n columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matrices {
    /// A house's cells against its digits.
    Naked,
    /// The other way round.
    Hidden,
    /// A digit's rows against its columns, and the other way round.
    Fish,
}

impl Kernel {
    /// The sizes of the sets that it sweeps in these matrices. A single is a set of one.
    pub(crate) fn sizes_in(self, these: Matrices) -> Option<RangeInclusive<usize>> {
        match self {
            Self::NakedSingle => (these == Matrices::Naked).then_some(1..=1),
            Self::HiddenSingle => (these != Matrices::Naked).then_some(1..=1),
            Self::Sets { matrices, smallest, largest } => (these == matrices).then_some(smallest..=largest),
            _ => None,
        }
    }
}

/// The turbot fish that a technique takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turbot {
    Skyscraper,
    Kite,
    Any,
}

/// How often a technique tends to fire. After one that fires often, few lanes would be left for a rarer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frequency {
    Constant,
    Common,
    Occasional,
    Rare,
}

/// Whether a puzzle's solutions are counted before the technique runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CountFirst {
    Needless,
    /// If they are counted at all. That spares improper puzzles the work, and tells which candidates are true.
    Helpful,
    /// The technique relies on there being one solution, or is checked against it.
    Needed,
}
