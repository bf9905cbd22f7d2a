//! Makes the records of new puzzles while more are being found.

use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::quota::Quota;
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::List;
use crate::jobs::classify::Classify;
use crate::pipeline::{Flow, Pipeline, Progress, Records, Sink};
use crate::schema::{Field, Value};
use crate::solver::Puzzle;

/// Puzzles wait until there are enough to fill the lanes of all threads, or for this long.
const ENOUGH: usize = 1 << 14;
const LONGEST_WAIT: Duration = Duration::from_millis(250);

pub(super) struct Recorder<'a, S: Sink> {
    job: Classify,
    /// Its own threads, since those that make puzzles wait for it.
    pipeline: Pipeline,
    sink: &'a mut S,
    format: Option<S::Format>,
    quota_names: Vec<String>,
    waiting: Vec<Puzzle>,
    /// The place of the quota that each of them fills.
    quotas: Vec<usize>,
    recorded: usize,
    since: Instant,
}

impl<'a, S: Sink> Recorder<'a, S> {
    pub(super) fn new(
        classifier: Classifier,
        quotas: &[Quota],
        threads: usize,
        sink: &'a mut S,
    ) -> Result<Self, Error> {
        classifier.check()?;
        let mut fields = classifier.fields_keeping(&[]);
        if !quotas.is_empty() {
            fields.insert(fields.len() - 1, Field::of_quota());
        }
        sink.ordering(classifier.ordering());
        let format = sink.begin(&fields)?;
        let quota_names = quotas.iter().map(Quota::name).collect();
        let job = Classify::new(classifier);
        let pipeline = Pipeline::new(Some(threads))?;
        Ok(Self {
            job,
            pipeline,
            sink,
            format,
            quota_names,
            waiting: Vec::new(),
            quotas: Vec::new(),
            recorded: 0,
            since: Instant::now(),
        })
    }

    pub(super) fn add(&mut self, puzzles: &[Puzzle], quotas: &[usize], progress: Progress) -> Flow {
        self.waiting.extend_from_slice(puzzles);
        self.quotas.extend_from_slice(quotas);
        let is_due = self.waiting.len() >= ENOUGH || self.since.elapsed() >= LONGEST_WAIT;
        if is_due { self.flush(progress) } else { Ok(ControlFlow::Continue(())) }
    }

    pub(super) fn flush(&mut self, progress: Progress) -> Flow {
        let names = Vec::from_iter(self.quotas.drain(..).filter_map(|place| self.quota_names.get(place)));
        let mut begun = Begun {
            quotas: Quotas { names: &names, first_line: self.recorded as u64 + 1 },
            sink: self.sink,
            format: self.format.as_ref(),
            progress,
            flow: ControlFlow::Continue(()),
        };
        let list = List::from_puzzles(&self.waiting).after_rows(self.recorded);
        self.job.records(&self.pipeline, list, &mut begun)?;
        self.recorded += self.waiting.len();
        self.waiting.clear();
        self.since = Instant::now();
        Ok(begun.flow)
    }
}

/// The name of the quota of each puzzle from one line on. There are none in a run without quotas.
#[derive(Clone, Copy)]
struct Quotas<'a> {
    names: &'a [&'a String],
    first_line: u64,
}

/// A sink that has begun already, and takes the records of one job after another.
struct Begun<'a, S: Sink> {
    sink: &'a mut S,
    format: Option<&'a S::Format>,
    quotas: Quotas<'a>,
    progress: Progress,
    flow: ControlFlow<()>,
}

impl<'a, S: Sink> Sink for Begun<'a, S> {
    type Format = (&'a S::Format, Quotas<'a>);
    type Encoded = S::Encoded;

    fn begin(&mut self, _: &[Field]) -> Result<Option<Self::Format>, Error> {
        Ok(self.format.map(|format| (format, self.quotas)))
    }

    fn encode((format, quotas): &Self::Format, records: &Records, encoded: &mut S::Encoded) {
        let name = |line: u64| quotas.names.get((line - quotas.first_line) as usize);
        let names =
            records.places().iter().map(|row| name(row.line).map_or(Value::Null, |name| Value::Text(name)));
        let mut with_quotas = records.clone();
        with_quotas.supply(Field::of_quota(), names);
        S::encode(format, &with_quotas, encoded);
    }

    fn accept(&mut self, encoded: &S::Encoded, _: Progress) -> Flow {
        self.flow = self.sink.accept(encoded, self.progress)?;
        Ok(self.flow)
    }
}
