//! Where the records of a job go.

use std::ops::ControlFlow;

use super::progress::{Flow, Progress};
use super::records::Records;
use crate::error::Error;
use crate::schema::Field;
use crate::solver::Ordering;

/// Where the records of [`Classify`](crate::jobs::Classify) go. The workers encode batches side by side, and the sink
/// gets the results in input order, on the caller's thread. `()` is the sink for a job that only needs its report.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Flow, Pipeline, Progress, Records, Sink};
/// use ninefold::{Classifier, Error, Field, Puzzle, Value};
///
/// struct Grades(Vec<String>);
///
/// impl Sink for Grades {
///     type Format = Field;
///     type Encoded = Vec<String>;
///
///     fn begin(&mut self, _fields: &[Field]) -> Result<Option<Field>, Error> {
///         "grade".parse().map(Some)
///     }
///
///     fn encode(grade: &Field, records: &Records, grades: &mut Vec<String>) {
///         let name = |value| if let Value::Name(name) = value { name } else { "none" };
///         *grades = records.column(grade).values().map(|value| name(value).into()).collect();
///     }
///
///     fn accept(&mut self, grades: &Vec<String>, _progress: Progress) -> Flow {
///         self.0.extend_from_slice(grades);
///         Ok(ControlFlow::Continue(()))
///     }
/// }
///
/// let (puzzles, mut grades) = ([1, 2].map(Puzzle::random_minimal), Grades(Vec::new()));
/// Classify::new(Classifier::default()).run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), &mut grades)?;
/// assert_eq!(grades.0.len(), 2);
/// # Ok::<(), Error>(())
/// ```
pub trait Sink {
    /// What the workers need to know in order to encode.
    type Format: Sync;
    /// One batch, encoded. It comes back to be overwritten, so it may keep buffers and caches.
    type Encoded: Default + Send;

    /// Learns the ordering, whose techniques the field `sweeps` counts, before it [begins](Self::begin).
    fn ordering(&mut self, _ordering: &Ordering) {}

    /// Learns the fields once the list is open. `None` declines the records, which then are not made.
    ///
    /// # Errors
    ///
    /// Any error ends the job.
    fn begin(&mut self, fields: &[Field]) -> Result<Option<Self::Format>, Error>;

    /// Overwrites `encoded` with a batch, which may be empty.
    fn encode(format: &Self::Format, records: &Records, encoded: &mut Self::Encoded);

    /// Takes the next batch, or only the progress if the records were declined. After a break, the job's report
    /// may count batches that were never accepted.
    ///
    /// # Errors
    ///
    /// Any error ends the job.
    fn accept(&mut self, encoded: &Self::Encoded, progress: Progress) -> Flow;
}

impl Sink for () {
    type Format = ();
    type Encoded = ();

    fn begin(&mut self, _: &[Field]) -> Result<Option<()>, Error> {
        Ok(None)
    }

    fn encode((): &(), _: &Records, (): &mut ()) {}

    fn accept(&mut self, (): &(), _: Progress) -> Flow {
        Ok(ControlFlow::Continue(()))
    }
}

/// A [`Sink`] that can take the records of [`Compare`](crate::jobs::Compare), which has one for each puzzle and ordering.
pub trait CompareSink: Sink {
    /// Takes the place of [`Sink::begin`]. The sink has been told every ordering by then.
    ///
    /// # Errors
    ///
    /// Any error ends the job.
    fn begin_comparison(&mut self, fields: &[Field]) -> Result<Option<Self::Format>, Error>;

    /// Takes the place of [`Sink::encode`]. It gets each ordering's name, with its records for the same batch.
    fn encode_comparison(format: &Self::Format, orderings: &[(&str, Records)], encoded: &mut Self::Encoded);
}

impl CompareSink for () {
    fn begin_comparison(&mut self, _: &[Field]) -> Result<Option<()>, Error> {
        Ok(None)
    }

    fn encode_comparison((): &(), _: &[(&str, Records)], (): &mut ()) {}
}
