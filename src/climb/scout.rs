//! A first look at a puzzle, which costs about as much as finding it did.

use std::cmp::Reverse;

use super::goal::{Goal, Guide};
use crate::selection::Criteria;
use crate::solver::allowance::Stopped;
use crate::solver::generate::Hardness;
use crate::solver::{Engine, Ordering, Outcome, Puzzle, Settings, Status, TechniqueSet};

/// What a puzzle lacks at a first look. Less is better, and the default lacks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lack {
    /// How many clues it has too many or too few, and one more if it lacks the symmetry.
    pub clues: u8,
    /// The conditions on techniques that it misses.
    techniques: u8,
    /// If it misses some, the places between its hardest technique and one that is wanted. Otherwise the candidates
    /// that are left, if it must be solved.
    gap: u16,
}

impl Lack {
    /// Whether the puzzle may pass, or may do so without its spare clues.
    pub(super) fn is_worth_a_test(self) -> bool {
        self.clues > 0 || self == Self::default()
    }

    pub(super) fn is_level_with(self, other: Self) -> bool {
        (self.clues, self.techniques) == (other.clues, other.techniques)
    }
}

/// The lack, and the height by the guide. Less is more promising.
pub(super) type Promise = (Lack, Reverse<u32>);

/// Neighbours that agree in one of these nearly always come to the same position.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Niche {
    Stuck { open: u8, candidates: u16 },
    Hardness(u32),
}

pub(super) struct Look {
    pub promise: Promise,
    pub niche: Option<Niche>,
}

pub(super) struct Scout<'a> {
    goal: Goal<'a>,
    pub guide: Option<Guide>,
    /// The places that a wanted puzzle's hardest technique may have.
    hardest: TechniqueSet,
    /// Runs only as much of the ordering as a wanted puzzle can use.
    engine: Option<Engine>,
    hardness: Hardness,
}

impl<'a> Scout<'a> {
    pub(super) fn new(goal: Goal<'a>) -> Self {
        let Goal { classifier, criteria, .. } = goal;
        let guide = goal.guide();
        let hardest = criteria.possible_hardest(classifier.ordering());
        let techniques = classifier.ordering().techniques();
        let useful =
            hardest.last().filter(|_| criteria.need_solved()).map_or(techniques.len(), |last| last + 1);
        let ordering = Ordering::from_techniques(techniques[..useful].iter().cloned());
        let settings = Settings {
            ordering,
            backend: classifier.settings.backend,
            assume_unique: true,
            ..Settings::default()
        };
        // The last techniques are too slow for a first look, and hardness leads to them.
        let engine = (criteria.need_a_run() && !goal.wants_hard_techniques()).then(|| Engine::new(&settings));
        Self { goal, guide, hardest, engine, hardness: Hardness::default() }
    }

    /// Each puzzle has exactly one solution.
    pub(super) fn look_at(&mut self, puzzles: &[Puzzle]) -> Result<Vec<Look>, Stopped> {
        let Self { goal: Goal { classifier, criteria, .. }, guide, hardest, engine, hardness } = self;
        let _selected = classifier.settings.backend.select();
        let outcomes = engine.as_mut().map(|engine| engine.classify(puzzles)).transpose()?;
        let look = |(slot, puzzle): (usize, &Puzzle)| {
            let clues = puzzle.clues();
            let height = match guide {
                Some(Guide::HardPath) => hardness.of_path(puzzle),
                Some(Guide::HardOpening) => hardness.of_opening(puzzle),
                Some(Guide::HardFirstStep) => hardness.of_first_step(puzzle),
                Some(Guide::FewClues) => 81 - u32::from(clues),
                None => 0,
            };
            let outcome = outcomes.map(|outcomes| outcomes.get(slot));
            let mut lack =
                outcome.map(|outcome| lack_of_run(criteria, *hardest, outcome)).unwrap_or_default();
            let niche = match outcome {
                Some(Outcome { open: open @ 1.., candidates, .. }) if lack != Lack::default() => {
                    Some(Niche::Stuck { open, candidates })
                }
                _ => (height > Hardness::OF_SINGLES).then_some(Niche::Hardness(height)),
            };
            lack.clues =
                criteria.clues.start().saturating_sub(clues) + clues.saturating_sub(*criteria.clues.end());
            lack.clues += u8::from(!criteria.symmetry.holds_for(puzzle));
            Look { promise: (lack, Reverse(height)), niche }
        };
        Ok(puzzles.iter().enumerate().map(look).collect())
    }
}

fn lack_of_run(criteria: &Criteria, hardest: TechniqueSet, outcome: Outcome) -> Lack {
    let last = outcome.used.last().unwrap_or(0);
    let missed = criteria.techniques_missed(outcome.used)
        + usize::from(criteria.need_solved() && !hardest.contains(last));
    let gap = match missed {
        0 if criteria.need_solved() && outcome.status != Status::Solved => outcome.candidates,
        0 => 0,
        _ => hardest.distance_to(last) as u16,
    };
    Lack { clues: 0, techniques: missed as u8, gap }
}
