//! A position in which to practise a technique.

use super::step::Step;
use crate::solver::Puzzle;

/// A position in which one technique is the next step. [`Classifier::drills`](crate::Classifier::drills) finds them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drill {
    /// Where it comes from.
    pub puzzle: Puzzle,
    /// The digits so far, with the givens.
    pub entries: Puzzle,
    /// All candidates that are left. A filled cell has its digit.
    pub marks: Puzzle,
    /// One instance of the technique, with all that its pattern removes. The position may have others.
    pub step: Step,
}
