//! The module `ninefold._native`: [`bridge::Job`] as a Python class. The rest of the package is in Python.

use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ninefold::bridge::{self, Chunk, Event};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

/// So often the interpreter gets a turn to raise `KeyboardInterrupt`.
const PATIENCE: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "ninefold._native")]
struct Job(Mutex<Option<bridge::Job>>);

impl Job {
    fn lock(&self) -> MutexGuard<'_, Option<bridge::Job>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(arguments: Vec<OsString>) -> PyResult<Self> {
        Ok(Self(Mutex::new(Some(bridge::Job::start(arguments)?))))
    }

    /// The kind and content of the next event, or `idle` after a short while without one.
    fn wait<'py>(&self, py: Python<'py>) -> (&'static str, Bound<'py, PyBytes>) {
        let event = py.detach(|| match &*self.lock() {
            Some(job) => job.wait(PATIENCE),
            None => Some(Event::Failed("the job is closed".into())),
        });
        let (kind, content) = match event {
            None => ("idle", Vec::new()),
            Some(Event::Hungry) => ("hungry", Vec::new()),
            Some(Event::Frame(bytes)) => ("frame", bytes),
            Some(Event::Warning(text)) => ("warning", text.into()),
            Some(Event::Done(json)) => ("done", json.into()),
            Some(Event::Failed(text)) => ("failed", text.into()),
            Some(Event::Panicked(text)) => ("panicked", text.into()),
        };
        (kind, PyBytes::new(py, &content))
    }

    /// `bounds` are 64-bit offsets into `data`, and `missing` has a byte for each row.
    fn feed(&self, py: Python, numbers: bool, data: &[u8], bounds: &[u8], missing: &[u8]) -> PyResult<()> {
        py.detach(|| {
            let bounds =
                bounds.as_chunks().0.iter().map(|&bytes| u64::from_ne_bytes(bytes) as usize).collect();
            let chunk = Chunk::new(numbers, data.into(), bounds, missing.into());
            chunk.map(|chunk| self.lock().as_ref().map(|job| job.feed(chunk)))
        })
        .map(drop)
        .map_err(PyValueError::new_err)
    }

    fn close(&self, py: Python) {
        py.detach(|| drop(self.lock().take()));
    }
}

#[pymodule]
fn _native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<Job>()
}
