//! The job that finds new puzzles near given ones.

use std::ops::ControlFlow;

use ninefold::jobs::Explore;
use pyo3::prelude::*;

use crate::frames::{frame, texts};
use crate::job::Job;
use crate::options::{Classifier, Conditions, Workers, duration, parsed, raised, statuses};
use crate::results::NOTHING;
use crate::rows::Puzzles;

#[derive(FromPyObject)]
pub struct Exploring {
    drop: Option<u8>,
    add: Option<u8>,
    same_pattern: bool,
    conditions: Conditions,
    status: Vec<String>,
    sort: Option<String>,
    limit: Option<usize>,
    budget: Option<f64>,
    seed: u64,
}

/// Its frames have a `puzzle`, with a `value` if it is only shown as the best so far. The first comes once the list is read.
#[pyfunction]
pub fn explore(
    classifier: &Classifier,
    puzzles: Puzzles,
    asked: Exploring,
    workers: Workers,
) -> PyResult<Job> {
    let mut job = Explore::default();
    (job.drop, job.add, job.same_pattern) = (asked.drop, asked.add, asked.same_pattern);
    job.classifier = classifier.0.clone();
    job.conditions = asked.conditions.under(job.classifier.ordering())?;
    job.conditions.statuses = statuses(&asked.status)?;
    job.sort = asked.sort.map(|sort| parsed("sort", &sort)).transpose()?;
    job.limit = asked.limit;
    job.budget = asked.budget.map(|seconds| duration("budget", seconds)).transpose()?;
    job.seed = asked.seed;
    job.check().map_err(raised)?;
    Job::start(move |caller| {
        let mut has_begun = false;
        let explored = job.run(&caller.pipeline(workers)?, puzzles.list(caller)?, |finds, _| {
            let best = finds.best.map(|(puzzle, value)| (puzzle, Some(value)));
            let rows = Vec::from_iter(finds.puzzles.iter().map(|puzzle| (puzzle, None)).chain(best));
            if std::mem::replace(&mut has_begun, true) && rows.is_empty() {
                return Ok(ControlFlow::Continue(()));
            }
            caller.tell(frame([
                ("puzzle", texts(rows.iter().map(|(puzzle, _)| Some(puzzle.to_string())))),
                ("value", texts(rows.iter().map(|&(_, value)| value))),
            ]))
        })?;
        caller.warn_of_bad_rows(&explored.log)?;
        caller.warn(explored.warning())?;
        // An empty column tells the rest.
        caller.warn(explored.why_none.filter(|_| !has_begun))?;
        Ok(NOTHING.into())
    })
}
