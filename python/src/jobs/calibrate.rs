//! The job that learns a scale.

use std::path::PathBuf;

use ninefold::jobs::Calibrate;
use ninefold::output::{Destination, Output, check_apart};
use pyo3::prelude::*;
use serde_json::json;

use crate::job::Job;
use crate::options::{Classifier, Workers, all_parsed, parsed};
use crate::rows::Puzzles;

/// What `calibrate` is to learn, and where the scale goes.
#[derive(FromPyObject)]
pub struct Learning {
    /// Without one, the labels come as the answers of the rows.
    label: Option<String>,
    levels: Vec<String>,
    fields: Vec<String>,
    backend: String,
    output: Option<PathBuf>,
}

/// Its result has the scale's text, the accuracy and the confusions.
#[pyfunction]
pub fn calibrate(
    classifier: Option<&Classifier>,
    puzzles: Puzzles,
    learning: Learning,
    workers: Workers,
) -> PyResult<Job> {
    let mut job = Calibrate::new(learning.label, learning.levels);
    job.classifier = classifier.map(|it| it.0.clone());
    job.fields = all_parsed("fields", &learning.fields)?;
    job.backend = parsed("backend", &learning.backend)?;
    Job::start(move |caller| {
        let list = puzzles.list(caller)?;
        let open = |destination| {
            check_apart(list.inputs(), &[&destination]).and_then(|()| Output::open(&destination))
        };
        let mut output = learning.output.map(Destination::File).map(open).transpose()?;
        let calibrated = job.run(&caller.pipeline(workers)?, list, |_| {})?;
        caller.warn_of_bad_rows(&calibrated.log)?;
        caller.warn(calibrated.warnings.clone())?;
        caller.warn(
            calibrated
                .unused
                .iter()
                .map(|level| format!("the scale gives no puzzle the level {level}").into()),
        )?;
        let text = calibrated.scale.to_toml();
        output.iter_mut().try_for_each(|output| output.write(text.as_bytes()))?;
        caller.is_there()?;
        Output::finish_all(output)?;
        let accuracy = calibrated.accuracy();
        let result = json!({"scale": text, "accuracy": accuracy, "levels": calibrated.scale.levels(), "confusions": calibrated.confusions});
        Ok(result.to_string())
    })
}
