//! Python's handle on a running task.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use ninefold::Error;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::chunk::Chunk;
use crate::options::{whole_text, with_keywords};
use crate::task::{self, Caller, Event, Running};

/// The interpreter gets a turn this often, to raise `KeyboardInterrupt`.
const PATIENCE: Duration = Duration::from_millis(50);

#[pyclass(frozen, module = "ninefold._native")]
pub struct Job(Mutex<Option<Running>>);

impl Job {
    pub fn start(task: impl FnOnce(&Caller) -> Result<String, Error> + Send + 'static) -> PyResult<Self> {
        Ok(Self(Mutex::new(Some(Running::start(task)?))))
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[pymethods]
impl Job {
    /// The kind and content of the next event, or `idle` after a short while without one.
    fn wait<'py>(&self, py: Python<'py>) -> (&'static str, Bound<'py, PyBytes>) {
        let event = py.detach(|| match &*self.lock() {
            Some(job) => job.wait(PATIENCE),
            None => Some(Event::Failed(task::over())),
        });
        let (kind, content) = match event {
            None => ("idle", Vec::new()),
            Some(Event::Hungry) => ("hungry", Vec::new()),
            Some(Event::Frame(bytes)) => ("frame", bytes),
            Some(Event::Warning(message)) => ("warning", with_keywords(&message).into()),
            Some(Event::Done(json)) => ("done", json.into()),
            Some(Event::Failed(error)) => ("failed", whole_text(&error).into()),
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
        .ok_or_else(|| PyValueError::new_err("the rows' bounds do not fit"))
    }

    fn cancel(&self, py: Python) {
        py.detach(|| self.lock().as_ref().map(Running::cancel));
    }

    fn close(&self, py: Python) {
        py.detach(|| drop(self.lock().take()));
    }
}
