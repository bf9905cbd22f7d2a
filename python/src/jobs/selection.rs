//! The jobs that keep some rows and drop the others.

use ninefold::jobs::{Dedupe, Filter, Take};
use pyo3::prelude::*;

use crate::frames::{fates, frame, numbers, texts};
use crate::job::Job;
use crate::options::{Classifier, Conditions, Workers, parsed, statuses};
use crate::results::NOTHING;
use crate::rows::Incoming;
use crate::task::ROWS;

/// Which rows `filter` is to pass on, and in which order.
#[derive(FromPyObject)]
pub struct Picking {
    conditions: Conditions,
    status: Vec<String>,
    sort: Option<String>,
    limit: Option<usize>,
    sample: Option<usize>,
    seed: u64,
}

/// Its frames have the position of each `row` that passes, and its `puzzle`.
#[pyfunction]
pub fn filter(classifier: &Classifier, rows: Incoming, picking: Picking, workers: Workers) -> PyResult<Job> {
    let mut job = Filter::default();
    job.classifier = classifier.0.clone();
    job.conditions = picking.conditions.under(classifier.0.ordering())?;
    job.conditions.statuses = statuses(&picking.status)?;
    job.sort = picking.sort.map(|sort| parsed("sort", &sort)).transpose()?;
    job.take = match (picking.sample, picking.limit) {
        (Some(size), _) => Take::Sample { size, seed: picking.seed },
        (None, Some(limit)) => Take::First(limit),
        (None, None) => Take::All,
    };
    Job::start(move |caller| {
        caller.warn(job.check()?)?;
        let filtered = job.run(&caller.pipeline(workers)?, rows.list(caller, ROWS), |rows, _| {
            caller.tell(frame([
                ("row", numbers(rows.lines().iter().map(|line| Some(line - 1)))),
                ("puzzle", texts(String::from_utf8_lossy(rows.text()).lines().map(Some))),
            ]))
        })?;
        caller.warn_of_bad_rows(&filtered.log)?;
        if picking.sample.is_some_and(|size| filtered.passed < size) {
            caller
                .warn([format!("the sample is short: only {} met the conditions", filtered.passed).into()])?;
        }
        Ok(NOTHING.into())
    })
}

/// The caller's rows to check against come first. Its frames have `reason`, `match`, `canon` and `error`.
#[pyfunction]
pub fn dedupe(
    rows: Incoming,
    against: Option<Incoming>,
    by: &str,
    keep_repeats: bool,
    backend: &str,
    workers: Workers,
) -> PyResult<Job> {
    let mut job = Dedupe::default();
    job.by = parsed("by", by)?;
    job.keep_repeats = keep_repeats;
    job.backend = parsed("backend", backend)?;
    Job::start(move |caller| {
        let against = Vec::from_iter(against.map(|rows| rows.list(caller, "against")));
        let pipeline = caller.pipeline(workers)?;
        let list = rows.list(caller, ROWS);
        let deduped = job.run(&pipeline, against, list, |sifted| caller.tell(fates(sifted)))?;
        let count = deduped.malformed_against;
        if let Some((_, line, cause)) = deduped.log.first_malformed().next().filter(|_| count > 0) {
            let warning =
                format!("malformed rows in `against`: {count}. The first is row {}: {cause}", line - 1);
            caller.warn([warning.into()])?;
        }
        Ok(NOTHING.into())
    })
}
