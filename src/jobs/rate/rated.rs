//! One record's ratings.

use std::time::Duration;

use crate::schema::decimal;
use crate::solver::Puzzle;
use crate::solver::explainer::Ratings;

/// What [`Rate`](super::Rate) has found for one record.
#[derive(Clone, Debug)]
pub struct Rated {
    /// Its number in its file, from 1.
    pub(super) number: u64,
    /// `None` if it is malformed or timed out.
    pub(super) puzzle: Option<Puzzle>,
    /// Or the status that says why there are none.
    pub(super) ratings: Result<Ratings, &'static str>,
    /// How far each rating was worked out: in full, or with 0 not at all.
    pub(super) limits: Ratings,
    pub(super) time: Duration,
}

impl Rated {
    /// ER, EP and ED. One that the job's format does not show is `None`, and so are all after a
    /// [failure](Self::failure).
    pub fn ratings(&self) -> [Option<f64>; 3] {
        let Ok(Ratings { er, ep, ed }) = self.ratings else { return [None; 3] };
        let limits = self.limits;
        [(er, limits.er), (ep, limits.ep), (ed, limits.ed)]
            .map(|(tenths, limit)| (limit > 0).then(|| decimal(tenths)))
    }

    /// Why it has no ratings: `no-solution`, `multiple-solutions`, `malformed` or `timed-out`.
    pub fn failure(&self) -> Option<&'static str> {
        self.ratings.err()
    }
}
