//! The jobs whose result is a report.

use std::path::PathBuf;
use std::time::Duration;

use ninefold::input::Input;
use ninefold::jobs::{Ablation, Classify, Compare, InputLog, Merge, Report};
use ninefold::output::{Destination, Document, Output, RecordFile, ReportFiles, ReportFormat, check_apart};
use ninefold::{Error, ErrorKind, Scale};
use pyo3::prelude::*;
use serde::Serialize;

use crate::frames;
use crate::job::Job;
use crate::options::{
    Classifier, Rules, Workers, all_parsed, invalid, ordering, own_techniques, parsed, raised,
};
use crate::results::json;
use crate::rows::Puzzles;
use crate::task::{Caller, place};

/// Whether records come back as frames, or else the file that they go to.
#[derive(FromPyObject)]
pub enum Records {
    Frames(bool),
    File(PathBuf),
}

/// How the report is gathered.
#[derive(FromPyObject)]
pub struct Totals {
    by: Vec<String>,
    no_sets: bool,
    resume: Option<PathBuf>,
}

/// Its result is the report.
#[pyfunction]
pub fn classify(
    classifier: &Classifier,
    puzzles: Puzzles,
    records: Records,
    workers: Workers,
    totals: Totals,
) -> PyResult<Job> {
    let mut job = Classify::new(classifier.0.clone());
    job.by = all_parsed("by", &totals.by)?;
    job.no_sets = totals.no_sets;
    job.resume = totals.resume;
    Job::start(move |caller| {
        let pipeline = caller.pipeline(workers)?;
        let from_files = matches!(puzzles, Puzzles::Files(_));
        let list = puzzles.list(caller)?;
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
        let given_up = job.by.iter().filter(|field| report.groups(field.name()).is_none());
        caller.warn(given_up.map(|field| {
            format!("{field} has over 1,000 values, so the report has no groups for it").into()
        }))?;
        let log = InputLog::from(&report);
        caller.warn(log.many_unreadable().map(|(count, file, line, text)| {
            format!("unreadable answers: {count}. The first is {}: {text}", place(file, line)).into()
        }))?;
        Ok(json(&report))
    })
}

/// What `compare` is to do, and where its files go.
#[derive(FromPyObject)]
pub struct Comparing {
    /// Each ordering's name and text.
    orderings: Vec<(String, String)>,
    rules: Rules,
    /// Its name and text.
    scale: Option<(String, String)>,
    ablate: bool,
    families: bool,
    against_rating: Option<String>,
    /// The budget of a search, in seconds.
    search: Option<f64>,
    keep: Vec<String>,
    records: Option<PathBuf>,
    reports: Vec<PathBuf>,
}

/// Its result is the comparison.
#[pyfunction]
pub fn compare(
    classifier: &Classifier,
    puzzles: Puzzles,
    asked: Comparing,
    workers: Workers,
) -> PyResult<Job> {
    let rules = own_techniques(asked.rules)?;
    let named = |(name, text): &(String, String)| Ok((name.clone(), ordering(text, &rules)?));
    let budget =
        |seconds| Duration::try_from_secs_f64(seconds).map_err(|cause| invalid("budget", seconds, cause));
    let mut job = Compare::new(asked.orderings.iter().map(named).collect::<PyResult<_>>()?);
    job.classifier = classifier.0.clone();
    job.scale = asked
        .scale
        .map(|(name, text)| Scale::from_toml_with(&name, &text, &rules))
        .transpose()
        .map_err(raised)?;
    job.ablate =
        asked.ablate.then_some(if asked.families { Ablation::Families } else { Ablation::Techniques });
    job.against_rating = asked.against_rating.map(|field| parsed("against_rating", &field)).transpose()?;
    job.search = asked.search.map(budget).transpose()?;
    Job::start(move |caller| {
        let pipeline = caller.pipeline(workers)?;
        let list = asked.keep.iter().fold(puzzles.list(caller)?, |list, column| list.keep(column));
        let reports = open_reports(asked.reports, list.inputs(), asked.records.clone())?;
        let mut records = asked.records.map(|path| RecordFile::create(path, &list)).transpose()?;
        let comparison = match &mut records {
            Some(file) => job.run(&pipeline, list, file)?,
            None => job.run(&pipeline, list, &mut ())?,
        };
        caller.warn_of_bad_rows(&InputLog::from(&comparison))?;
        finish(reports, caller, &comparison, records.map(RecordFile::into_output).transpose()?)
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
pub fn merge(
    stored: Vec<StoredReport>,
    partial: bool,
    count_repeats: bool,
    reports: Vec<PathBuf>,
) -> PyResult<Job> {
    let mut job = Merge::default();
    job.partial = partial;
    job.count_repeats = count_repeats;
    Job::start(move |caller| {
        let mut inputs = Vec::new();
        let load = |report| match report {
            StoredReport::Json(name, text) => Report::from_json(&name, &text).map(|report| (name, report)),
            StoredReport::File(path) => {
                inputs.push(Input::File(path.clone()));
                Report::read(&path).map(|report| (path.display().to_string(), report))
            }
        };
        let sum = job.run(stored.into_iter().map(load).collect::<Result<_, _>>()?)?;
        finish(open_reports(reports, &inputs, None)?, caller, &sum, None)
    })
}

/// The files of `report=`, each in the format of its extension.
fn open_reports(
    paths: Vec<PathBuf>,
    inputs: &[Input],
    records: Option<PathBuf>,
) -> Result<ReportFiles, Error> {
    let all = Vec::from_iter(paths.iter().cloned().chain(records).map(Destination::File));
    if !all.is_empty() {
        check_apart(inputs, &Vec::from_iter(&all))?;
    }
    let target = |(path, destination): (&PathBuf, Destination)| {
        let unknown =
            |cause| Error::new(ErrorKind::Request, format!("cannot write {}: {cause}", path.display()));
        Ok((destination, ReportFormat::of_path(path).map_err(unknown)?))
    };
    ReportFiles::open(&paths.iter().zip(all).map(target).collect::<Result<Vec<_>, Error>>()?, inputs)
}

/// Puts the files and that of the `records` in place, and gives the report's JSON.
fn finish<'a, R>(
    files: ReportFiles,
    caller: &Caller,
    report: &'a R,
    records: Option<Output>,
) -> Result<String, Error>
where
    R: Serialize,
    Document: From<&'a R>,
{
    caller.is_there()?;
    files.finish(report, records)?;
    Ok(json(report))
}
