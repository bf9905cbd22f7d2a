//! The job that makes a PDF.

use std::path::PathBuf;

use ninefold::input::Input;
use ninefold::jobs::Print;
use ninefold::output::{Destination, Output, check_apart};
use ninefold::{Error, ErrorKind};
use pyo3::prelude::*;

use crate::job::Job;
use crate::options::{Classifier, Language, Pages, Workers, all_parsed, parsed};
use crate::results::NOTHING;
use crate::rows::Puzzles;
use crate::task::place;

/// What goes on the pages.
#[derive(FromPyObject)]
pub struct Contents {
    pages: Pages,
    texts: Vec<PathBuf>,
    per_page: Option<String>,
    solutions: bool,
    solutions_per_page: Option<String>,
    title: Option<String>,
    book: bool,
    subtitles: Vec<String>,
    level: Option<String>,
    labels: Vec<String>,
    sort_by_grade: bool,
}

impl Contents {
    fn job(self, classifier: &Classifier) -> PyResult<Print> {
        let mut job = Print::default();
        job.classifier = classifier.0.clone();
        job.pages = self.pages.parsed()?;
        job.texts = self.texts;
        job.per_page = self.per_page.map(|it| parsed("per_page", &it)).transpose()?;
        job.solutions = self.solutions;
        job.solutions_per_page =
            self.solutions_per_page.map(|it| parsed("solutions_per_page", &it)).transpose()?;
        job.title = self.title;
        job.book = self.book;
        job.subtitles = self.subtitles;
        job.level = self.level.map(|field| parsed("level", &field)).transpose()?;
        job.labels = all_parsed("label", &self.labels)?;
        job.sort_by_grade = self.sort_by_grade;
        Ok(job)
    }
}

/// It writes the file, and has no result.
#[pyfunction]
pub fn print_pdf(
    classifier: &Classifier,
    puzzles: Puzzles,
    path: PathBuf,
    contents: Contents,
    language: &Language,
    workers: Workers,
) -> PyResult<Job> {
    let mut job = contents.job(classifier)?;
    job.language = language.0.clone();
    Job::start(move |caller| {
        let list = puzzles.list(caller)?;
        let destination = Destination::File(path);
        let others = job.texts.iter().chain(&job.pages.font).cloned().map(Input::File);
        let inputs = Vec::from_iter(list.inputs().iter().cloned().chain(others));
        check_apart(&inputs, &[&destination])?;
        let mut output = Output::open(&destination)?;

        let proofs = job.run(&caller.pipeline(workers)?, list, |_| {})?;
        caller.warn_of_bad_rows(proofs.log())?;
        let pdf = proofs.pdf().map_err(|error| match proofs.unprintable().next() {
            Some((file, line, cause)) => {
                Error::new(ErrorKind::Input, format!("{error}. The first is {}: {cause}", place(file, line)))
            }
            None => error,
        })?;
        output.write(&pdf.bytes)?;
        caller.warn(pdf.notes)?;
        caller.is_there()?;
        Output::finish_all([output])?;
        Ok(NOTHING.into())
    })
}
