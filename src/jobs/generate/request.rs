//! What is asked of one kind of puzzle, with every default filled in.

use std::ops::RangeInclusive;

use super::method::Method;
use crate::classifier::Classifier;
use crate::climb::Goal;
use crate::selection::{Criteria, Sieve};
use crate::solver::Settings;
use crate::solver::grid::Cells;

/// A job has one request for each of its quotas, or else a single one.
pub(super) struct Request<'a> {
    pub classifier: &'a Classifier,
    pub method: Method,
    /// The cells of the clues, for a method that steers.
    pub pattern: Option<Cells>,
    /// The numbers of clues that padding and crafting draw from. Tests on `clues` narrow the conditions, but not this.
    pub drawn_clues: RangeInclusive<u8>,
    pub conditions: Criteria,
}

impl Request<'_> {
    pub(super) fn settings(&self) -> &Settings {
        &self.classifier.settings
    }

    /// Requests with the same source are served from the same puzzles.
    pub(super) fn source(&self) -> (Method, &RangeInclusive<u8>) {
        (self.method, &self.drawn_clues)
    }

    pub(super) fn goal(&self) -> Goal<'_> {
        Goal { classifier: self.classifier, criteria: &self.conditions, sort: None }
    }

    pub(super) fn sieve(&self) -> Sieve<'_> {
        Sieve::new(self.classifier, &self.conditions, None)
    }
}
