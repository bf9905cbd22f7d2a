//! The results of running an ordering.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::profile::Profile;
use crate::solver::catalogue::TechniqueSet;
use crate::solver::grid::{Position, Puzzle};
use crate::solver::search::Solutions;

/// How the run of an ordering on a puzzle ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// The ordering places every cell.
    Solved,
    /// There is one solution, which the ordering does not reach.
    Stuck,
    /// There is no solution. The givens may clash.
    NoSolution,
    /// There are two or more solutions.
    MultipleSolutions,
}

impl Solutions {
    /// The only solution, or else the status of a puzzle without exactly one.
    pub(crate) fn only(&self) -> Result<&Puzzle, Status> {
        match self {
            Self::One(solution) => Ok(solution),
            Self::None => Err(Status::NoSolution),
            Self::Several => Err(Status::MultipleSolutions),
        }
    }
}

impl Status {
    /// In the order of reports.
    pub const ALL: [Self; 4] = [Self::Solved, Self::Stuck, Self::NoSolution, Self::MultipleSolutions];

    /// The name in records and reports, such as `no-solution`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::NoSolution => "no-solution",
            Self::MultipleSolutions => "multiple-solutions",
        }
    }

    /// Whether the record tells what the techniques did.
    pub(crate) fn has_run(self) -> bool {
        matches!(self, Self::Solved | Self::Stuck)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}

/// The end of one run. `open`, `candidates` and `used` mean something only if [`Status::has_run`].
/// With several solutions, `candidates` are those that were left at the count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub status: Status,
    pub clues: u8,
    pub open: u8,
    pub candidates: u16,
    pub used: TechniqueSet,
}

/// One puzzle's outcome, sweeps and essential techniques, in a form that can be stored.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredOutcome {
    #[serde(with = "StoredStatus")]
    status: Status,
    clues: u8,
    open: u8,
    candidates: u16,
    used: u128,
    essential: u128,
    sweeps: Vec<u16>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Status")]
enum StoredStatus {
    Solved,
    Stuck,
    NoSolution,
    MultipleSolutions,
}

/// The outcomes of a batch, by the puzzles' slots in it.
#[derive(Default)]
pub(crate) struct Outcomes {
    pub(super) outcomes: Vec<Outcome>,
    /// How often each technique fired: `stride` numbers for each slot.
    pub(super) sweeps: Vec<u16>,
    /// The length of the ordering, or 0 unless sweeps are counted.
    pub(super) stride: usize,
    /// Empty unless asked for.
    pub(super) essential: Vec<TechniqueSet>,
    pub profile: Profile,
}

impl Outcomes {
    /// Starts a batch. Each status starts as `NoSolution`, so a run that meets a contradiction can just drop its
    /// puzzle.
    pub(super) fn reset(&mut self, puzzles: &[Puzzle], stride: usize) {
        let status = Status::NoSolution;
        let used = TechniqueSet::default();
        let start = |puzzle: &Puzzle| Outcome { status, clues: puzzle.clues(), open: 0, candidates: 0, used };
        self.outcomes.clear();
        self.outcomes.extend(puzzles.iter().map(start));
        self.sweeps.clear();
        self.sweeps.resize(puzzles.len() * stride, 0);
        self.stride = stride;
        self.essential.clear();
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn len(&self) -> usize {
        self.outcomes.len()
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> Outcome {
        self.outcomes[slot]
    }

    /// How often each technique fired, by its place in the ordering. Empty unless sweeps are counted.
    #[inline]
    pub(crate) fn sweeps(&self, slot: usize) -> &[u16] {
        &self.sweeps[slot * self.stride..][..self.stride]
    }

    /// Empty unless it was asked for and the puzzle is solved.
    #[inline]
    pub(crate) fn essential(&self, slot: usize) -> TechniqueSet {
        self.essential.get(slot).copied().unwrap_or_default()
    }

    #[cfg_attr(not(feature = "jobs"), allow(dead_code, reason = "only jobs are resumed"))]
    pub(crate) fn stored(&self, slot: usize) -> StoredOutcome {
        let Outcome { status, clues, open, candidates, used: TechniqueSet(used) } = self.get(slot);
        StoredOutcome {
            status,
            clues,
            open,
            candidates,
            used,
            essential: self.essential(slot).0,
            sweeps: self.sweeps(slot).into(),
        }
    }

    pub(super) fn restore(&mut self, stored: Vec<StoredOutcome>) {
        self.reset(&[], stored.first().map_or(0, |first| first.sweeps.len()));
        for StoredOutcome { status, clues, open, candidates, used, essential, sweeps } in stored {
            self.outcomes.push(Outcome { status, clues, open, candidates, used: TechniqueSet(used) });
            self.essential.push(TechniqueSet(essential));
            self.sweeps.extend(sweeps);
        }
    }

    /// Notes how a run ended, and where.
    #[inline]
    pub(super) fn note_end(&mut self, slot: usize, status: Status, position: &Position) {
        let open = position.open.len() as u8;
        let candidates = position.candidates() as u16;
        self.outcomes[slot] = Outcome { status, open, candidates, ..self.outcomes[slot] };
    }

    /// Notes a sweep that fired.
    #[inline]
    pub(super) fn note_sweep(&mut self, slot: usize, place: usize) {
        self.outcomes[slot].used.insert(place);
        if self.stride > 0 {
            self.sweeps[slot * self.stride + place] += 1;
        }
    }
}
