//! The library's jobs, with their results as frames and JSON.

use std::ops::ControlFlow;
use std::path::PathBuf;

use ninefold::jobs::{Answer, Classify, Dedupe, Generate, Merge, Question, Report};
use ninefold::output::RecordFile;
use ninefold::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::Job;
use crate::frames::{self, fates, frame, texts};
use crate::job::Event;
use crate::options::{Classifier, Files, Wanted, Workers, parsed};
use crate::rows::Incoming;
use crate::single::told;

pub const NOTHING: &str = "null";

#[derive(FromPyObject)]
pub enum Puzzles {
    Rows(Incoming),
    Files(Files),
}

/// Whether records come back as frames, or else the file that they go to.
#[derive(FromPyObject)]
pub enum Records {
    Frames(bool),
    File(PathBuf),
}

pub fn json(result: &impl serde::Serialize) -> String {
    serde_json::to_string(result).expect("stored formats have only text as keys")
}

/// Its result is the report.
#[pyfunction]
pub fn classify(
    classifier: &Classifier,
    puzzles: Puzzles,
    records: Records,
    workers: Workers,
    no_sets: bool,
    resume: Option<PathBuf>,
) -> PyResult<Job> {
    let list = match puzzles {
        Puzzles::Rows(rows) => Err(rows),
        Puzzles::Files(files) => Ok(files.list()?),
    };
    let mut job = Classify::new(classifier.0.clone());
    (job.no_sets, job.resume) = (no_sets, resume);
    Job::start(move |caller| {
        let pipeline = caller.pipeline(workers)?;
        let (from_files, list) = (list.is_ok(), list.unwrap_or_else(|rows| rows.list(caller, "<rows>")));
        let report = match records {
            Records::Frames(false) => job.run(&pipeline, list, &mut ())?,
            Records::Frames(true) => job.run(&pipeline, list, &mut frames::records(caller, from_files))?,
            Records::File(path) => {
                let mut file = RecordFile::create(path, &list)?;
                let report = job.run(&pipeline, list, &mut file)?;
                caller.is_there()?;
                file.finish().map(|()| report)?
            }
        };
        Ok(json(&report))
    })
}

/// Its frames have one column of text.
#[pyfunction]
pub fn answer(solves: bool, rows: Incoming, backend: &str, workers: Workers) -> PyResult<Job> {
    let mut job = Answer::new(if solves { Question::Solution } else { Question::CanonicalForm });
    job.backend = parsed("backend", backend)?;
    Job::start(move |caller| {
        job.run(&caller.pipeline(workers)?, rows.list(caller, "puzzles"), |text, _| {
            caller.tell(frame([("text", texts(String::from_utf8_lossy(text).lines().map(Some)))]))
        })?;
        Ok(NOTHING.into())
    })
}

/// Its result is the explanation of the caller's one row.
#[pyfunction]
pub fn explain(classifier: &Classifier, row: Incoming, short: bool) -> PyResult<Job> {
    let classifier = classifier.0.clone();
    Job::start(move |caller| {
        let entry = row.list(caller, "puzzle").entries()?.next().expect("there is one row")?;
        let puzzle = entry
            .puzzle
            .map_err(|cause| Error::new(ErrorKind::Input, format!("this is no puzzle: {cause}")))?;
        Ok(json(&if short { classifier.explain_short(&puzzle) } else { classifier.explain(&puzzle) }))
    })
}

/// The rows are the puzzle, and the entries and the marks where there are any.
#[pyfunction]
pub fn hint(
    classifier: &Classifier,
    rows: Incoming,
    has_entries: bool,
    has_marks: bool,
    strength: usize,
) -> PyResult<Job> {
    let classifier = classifier.0.clone();
    Job::start(move |caller| {
        let mut rows = rows.list(caller, "puzzle").entries()?;
        let mut next = |name: &str| {
            let grid = rows.next().expect("there is a row for each")?.puzzle;
            grid.map_err(|cause| Error::new(ErrorKind::Input, format!("{name} cannot be read: {cause}")))
        };
        let puzzle = next("the puzzle")?;
        let entries = has_entries.then(|| next("the entries")).transpose()?;
        let marks = has_marks.then(|| next("the marks")).transpose()?;
        told(&classifier, &puzzle, [entries, marks], strength)
    })
}

/// Its frames have one column of puzzles.
#[pyfunction]
pub fn generate(classifier: &Classifier, wanted: Wanted, workers: Workers) -> PyResult<Job> {
    let job: Generate = wanted.job(classifier)?;
    Job::start(move |caller| {
        let warn = |message: Option<_>| {
            message.into_iter().try_for_each(|it| caller.tell(Event::Warning(it)).map(drop))
        };
        warn(job.check()?)?;
        let generated = job.run(&caller.pipeline(workers)?, |puzzles, _| {
            if puzzles.is_empty() {
                return Ok(ControlFlow::Continue(()));
            }
            caller.tell(frame([("text", texts(puzzles.iter().map(|puzzle| Some(puzzle.to_string()))))]))
        })?;
        warn(job.shortfall(&generated))?;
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
    (job.by, job.keep_repeats, job.backend) = (parsed("by", by)?, keep_repeats, parsed("backend", backend)?);
    Job::start(move |caller| {
        let against = Vec::from_iter(against.map(|rows| rows.list(caller, "against")));
        let (pipeline, list) = (caller.pipeline(workers)?, rows.list(caller, "puzzles"));
        let deduped = job.run(&pipeline, against, list, |sifted| caller.tell(fates(sifted)))?;
        let count = deduped.malformed_against;
        if let Some((_, line, cause)) = deduped.log.first_malformed().next().filter(|_| count > 0) {
            let warning =
                format!("malformed rows in `against`: {count}. The first is row {}: {cause}", line - 1);
            let _ = caller.tell(Event::Warning(warning.into()))?;
        }
        Ok(NOTHING.into())
    })
}

/// A name with a report's JSON, or the path of one.
#[derive(FromPyObject)]
pub enum StoredReport {
    Json(String, String),
    File(PathBuf),
}

/// Its result is the sum.
#[pyfunction]
pub fn merge(reports: Vec<StoredReport>, partial: bool, count_repeats: bool) -> PyResult<Job> {
    let mut job = Merge::default();
    (job.partial, job.count_repeats) = (partial, count_repeats);
    let load = |report| match report {
        StoredReport::Json(name, text) => Report::from_json(&name, &text).map(|report| (name, report)),
        StoredReport::File(path) => Report::read(&path).map(|report| (path.display().to_string(), report)),
    };
    Job::start(move |_| Ok(json(&job.run(reports.into_iter().map(load).collect::<Result<_, _>>()?)?)))
}
