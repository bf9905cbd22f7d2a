//! The module `ninefold._native`: the library's jobs, each on a thread of its own. The rest of the package is in Python.

// Each imports only from those before it: chunk and options, task, job and rows and frames and results, single and jobs.
mod chunk;
mod frames;
mod job;
mod jobs;
mod options;
mod results;
mod rows;
mod single;
mod task;

use ninefold::Field;
use pyo3::prelude::*;

/// Each field's name, type and description, whether it is standard, and its default limit.
#[pyfunction]
fn fields() -> Vec<(String, &'static str, &'static str, bool, Option<u32>)> {
    let row = |it: Field| {
        (it.to_string(), it.kind().name(), it.description(), it.is_standard(), it.default_limit())
    };
    Field::all().map(row).collect()
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::fields;
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::jobs::calibrate::calibrate;
    #[pymodule_export]
    use super::jobs::explore::explore;
    #[pymodule_export]
    use super::jobs::learning::{augment, split, trace};
    #[pymodule_export]
    use super::jobs::print::print_pdf;
    #[pymodule_export]
    use super::jobs::puzzles::{answer, enumerate, generate, minimize, rate};
    #[pymodule_export]
    use super::jobs::reports::{classify, compare, merge};
    #[pymodule_export]
    use super::jobs::selection::{dedupe, filter};
    #[pymodule_export]
    use super::jobs::teaching::{drills, explain, hint};
    #[pymodule_export]
    use super::options::{Classifier, Language, languages, open_scale, scales};
    #[pymodule_export]
    use super::single::Single;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// A damaged file raises an error, so its reader's panic needs no message. This module links its own copy of the
    /// standard library, so the hook affects no other extension.
    #[pymodule_init]
    fn hide_handled_panics(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if !ninefold::input::is_panic_handled() {
                usual(panic);
            }
        }));
        Ok(())
    }
}
