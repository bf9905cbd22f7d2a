//! The library's jobs, with their results as frames and JSON.

use std::ops::ControlFlow;
use std::path::PathBuf;

use ninefold::input::List;
use ninefold::jobs::{Answer, Classify, Dedupe, Fate, Generate, Merge, Question, Report, Sifted};
use ninefold::output::RecordFile;
use ninefold::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::Job;
use crate::columns::{Frames, Layout};
use crate::frame::Frame;
use crate::job::Event;
use crate::options::{Classifier, Files, Wanted, Workers, parsed};
use crate::rows;

const NOTHING: &str = "null";

/// So many of the caller's rows, or files.
#[derive(FromPyObject)]
pub enum Puzzles {
    Rows(usize),
    Files(Files),
}

/// Whether records come back as frames, or else the file that they go to.
#[derive(FromPyObject)]
pub enum Records {
    Frames(bool),
    File(PathBuf),
}

fn json(result: &impl serde::Serialize) -> String {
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
    let (files, count) = match puzzles {
        Puzzles::Rows(count) => (None, count),
        Puzzles::Files(files) => (Some(files.list()?), 0),
    };
    let techniques = classifier.0.ordering().techniques().len();
    let (mut job, layout) = (
        Classify::new(classifier.0.clone()),
        Layout { fields: classifier.fields(files.is_some()), techniques },
    );
    (job.no_sets, job.resume) = (no_sets, resume);
    Job::start(move |caller| {
        let pipeline = caller.pipeline(workers)?;
        let list: List = files.unwrap_or_else(|| rows::list(caller, "<rows>", count));
        let report = match records {
            Records::Frames(false) => job.run(&pipeline, list, &mut ())?,
            Records::Frames(true) => job.run(&pipeline, list, &mut Frames { caller, layout })?,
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
pub fn answer(solves: bool, count: usize, backend: &str, workers: Workers) -> PyResult<Job> {
    let mut job = Answer::new(if solves { Question::Solution } else { Question::CanonicalForm });
    job.backend = parsed("backend", backend)?;
    Job::start(move |caller| {
        job.run(&caller.pipeline(workers)?, rows::list(caller, "puzzles", count), |text, _| {
            let (text, mut out) = (String::from_utf8_lossy(text), Vec::new());
            let lines = Vec::from_iter(text.lines().map(Some));
            Frame::new(&mut out, lines.len()).texts(&lines);
            caller.tell(Event::Frame(out))
        })?;
        Ok(NOTHING.into())
    })
}

/// Its result is the explanation of the caller's one row.
#[pyfunction]
pub fn explain(classifier: &Classifier, short: bool) -> PyResult<Job> {
    let classifier = classifier.0.clone();
    Job::start(move |caller| {
        let entry = rows::list(caller, "puzzle", 1).entries()?.next().expect("there is one row")?;
        let puzzle = entry
            .puzzle
            .map_err(|cause| Error::new(ErrorKind::Input, format!("this is no puzzle: {cause}")))?;
        Ok(json(&if short { classifier.explain_short(&puzzle) } else { classifier.explain(&puzzle) }))
    })
}

/// The rows are the puzzle, and the entries and the marks where there are any.
#[pyfunction]
pub fn hint(classifier: &Classifier, has_entries: bool, has_marks: bool, strength: usize) -> PyResult<Job> {
    use ninefold::steps::Strength;

    let classifier = classifier.0.clone();
    let strength = [Strength::Technique, Strength::Place, Strength::Step][strength.clamp(1, 3) - 1];
    Job::start(move |caller| {
        let count = 1 + usize::from(has_entries) + usize::from(has_marks);
        let mut rows = rows::list(caller, "puzzle", count as _).entries()?;
        let mut next = |name: &str| {
            let grid = rows.next().expect("there is a row for each")?.puzzle;
            grid.map_err(|cause| Error::new(ErrorKind::Input, format!("{name} cannot be read: {cause}")))
        };
        let puzzle = next("the puzzle")?;
        let entries = has_entries.then(|| next("the entries")).transpose()?;
        let marks = has_marks.then(|| next("the marks")).transpose()?;
        Ok(json(&classifier.hint(&puzzle, entries.as_ref(), marks.as_ref())?.told(strength)))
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
            let mut out = Vec::new();
            Frame::new(&mut out, puzzles.len()).grids(&Vec::from_iter(puzzles.iter().map(Some)));
            caller.tell(Event::Frame(out))
        })?;
        warn(job.shortfall(&generated))?;
        Ok(NOTHING.into())
    })
}

/// The caller's rows to check against come first. Its frames have `reason`, `match`, `canon` and `error`.
#[pyfunction]
pub fn dedupe(
    count: usize,
    against: Option<usize>,
    by: &str,
    keep_repeats: bool,
    backend: &str,
    workers: Workers,
) -> PyResult<Job> {
    let mut job = Dedupe::default();
    (job.by, job.keep_repeats, job.backend) = (parsed("by", by)?, keep_repeats, parsed("backend", backend)?);
    Job::start(move |caller| {
        let against = Vec::from_iter(against.map(|count| rows::list(caller, "against", count)));
        let (pipeline, list) = (caller.pipeline(workers)?, rows::list(caller, "puzzles", count));
        let deduped = job.run(&pipeline, against, list, |sifted| caller.tell(Event::Frame(fates(sifted))))?;
        let count = deduped.malformed_against;
        if let Some((_, line, cause)) = deduped.log.first_malformed().next().filter(|_| count > 0) {
            let warning =
                format!("malformed rows in `against`: {count}. The first is row {}: {cause}", line - 1);
            let _ = caller.tell(Event::Warning(warning.into()))?;
        }
        Ok(NOTHING.into())
    })
}

fn fates(sifted: &Sifted) -> Vec<u8> {
    let (fates, mut out) = (Vec::from_iter(sifted.fates()), Vec::new());
    let (reasons, matches, keys, causes): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (fates.iter())
        .map(|fate| match fate {
            Fate::Dropped(key, found) => {
                let reason = if found.is_against { "against" } else { "repeat" };
                (Some(reason), Some((found.line - 1).to_ne_bytes()), Some(*key), None)
            }
            Fate::Malformed(cause) => (Some("malformed"), None, None, Some(cause.as_str())),
            Fate::TimedOut => (Some("timed-out"), None, None, None),
            Fate::Kept(key) => (None, None, *key, None),
            _ => (None, None, None, None),
        })
        .collect();
    let frame = &mut Frame::new(&mut out, fates.len());
    frame.texts(&reasons);
    frame.numbers(&matches);
    frame.grids(&keys);
    frame.texts(&causes);
    out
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
