//! One puzzle's result, as the library gives it.

use std::fmt;
use std::sync::Arc;

use super::catalogue::{Grade, Ordering, Technique, TechniqueSet};
use super::engine::{Outcome, Outcomes, Settings, Status};

/// What an ordering did with one puzzle. A getter gives `None` where the command's record has null.
///
/// ```
/// use ninefold::{Classifier, Puzzle, Status};
///
/// let blank: Puzzle = ".".repeat(81).parse()?;
/// let record = Classifier::default().classify(&blank);
/// assert_eq!(record.status(), Status::MultipleSolutions);
/// assert_eq!((record.clues(), record.used()), (0, None));
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Record {
    ordering: Arc<Ordering>,
    outcome: Outcome,
    /// By place in the ordering.
    sweeps: Option<Box<[u16]>>,
    essential: Option<TechniqueSet>,
}

impl Record {
    /// The records of a batch that ran under `settings`.
    pub(super) fn of_batch(settings: &Settings, outcomes: &Outcomes) -> Vec<Self> {
        let ordering = Arc::new(settings.ordering.clone());
        let record = |slot| {
            let mut outcome = outcomes.get(slot);
            let status = outcome.status;
            if !status.has_run() {
                // Engines may stop at different points, and equal records must compare equal.
                outcome = Outcome { open: 0, candidates: 0, used: TechniqueSet::default(), ..outcome };
            }
            Self {
                ordering: Arc::clone(&ordering),
                outcome,
                sweeps: (settings.counts && status.has_run()).then(|| outcomes.sweeps(slot).into()),
                essential: (settings.essential && status == Status::Solved).then(|| outcomes.essential(slot)),
            }
        };
        (0..outcomes.len()).map(record).collect()
    }

    /// How the run ended.
    pub fn status(&self) -> Status {
        self.outcome.status
    }

    /// The number of givens. For pencil marks, the number of cells with one candidate.
    pub fn clues(&self) -> u8 {
        self.outcome.clues
    }

    /// The highest grade among the techniques that fired, if the puzzle is solved.
    pub fn grade(&self) -> Option<Grade> {
        self.if_solved().map(|outcome| self.ordering.grade(outcome.used))
    }

    /// The technique that ends the shortest prefix of the ordering that solves the puzzle. A grid that was
    /// full already has none.
    pub fn hardest(&self) -> Option<&Technique> {
        self.if_solved()?.used.last().map(|place| self.technique(place))
    }

    /// The techniques that fired, in the ordering's order, if the puzzle is solved or stuck.
    pub fn used(&self) -> Option<Vec<&Technique>> {
        self.if_run().map(|outcome| self.techniques(outcome.used))
    }

    /// The number of open cells at the end, if the puzzle is solved or stuck.
    pub fn open(&self) -> Option<u8> {
        self.if_run().map(|outcome| outcome.open)
    }

    /// The number of candidates in the open cells, if the puzzle is solved or stuck.
    pub fn candidates(&self) -> Option<u16> {
        self.if_run().map(|outcome| outcome.candidates)
    }

    /// How often each technique of [`used`](Self::used) fired. Needs [`counts`](crate::Classifier::counts).
    pub fn sweeps(&self) -> Option<Vec<(&Technique, u16)>> {
        let sweeps = self.sweeps.as_ref()?;
        Some(self.outcome.used.iter().map(|place| (self.technique(place), sweeps[place])).collect())
    }

    /// The techniques without which the ordering no longer solves the puzzle, if it is solved. Needs
    /// [`essential`](crate::Classifier::essential).
    pub fn essential(&self) -> Option<Vec<&Technique>> {
        self.essential.map(|set| self.techniques(set))
    }

    fn if_solved(&self) -> Option<&Outcome> {
        (self.status() == Status::Solved).then_some(&self.outcome)
    }

    fn if_run(&self) -> Option<&Outcome> {
        self.status().has_run().then_some(&self.outcome)
    }

    fn technique(&self, place: usize) -> &Technique {
        &self.ordering.techniques()[place]
    }

    fn techniques(&self, set: TechniqueSet) -> Vec<&Technique> {
        set.iter().map(|place| self.technique(place)).collect()
    }
}

impl fmt::Debug for Record {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Record")
            .field("status", &self.status())
            .field("clues", &self.clues())
            .field("used", &self.used())
            .field("open", &self.open())
            .field("candidates", &self.candidates())
            .field("sweeps", &self.sweeps())
            .field("essential", &self.essential())
            .finish()
    }
}
