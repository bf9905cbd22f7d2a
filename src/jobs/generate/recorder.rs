//! Makes the records of new puzzles while more are being found.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::List;
use crate::jobs::classify::Classify;
use crate::pipeline::{Flow, Pipeline, Progress, Records, Sink};
use crate::schema::Field;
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
    waiting: Vec<Puzzle>,
    recorded: usize,
    since: Instant,
}

impl<'a, S: Sink> Recorder<'a, S> {
    pub(super) fn new(classifier: Classifier, threads: usize, sink: &'a mut S) -> Result<Self, Error> {
        sink.ordering(classifier.ordering());
        let format = sink.begin(&classifier.fields_keeping(&[]))?;
        let job = Classify { ratings: false, no_sets: true, ..Classify::new(classifier) };
        let pipeline = Pipeline::new(Some(threads))?;
        Ok(Self { job, pipeline, sink, format, waiting: Vec::new(), recorded: 0, since: Instant::now() })
    }

    pub(super) fn add(&mut self, puzzles: &[Puzzle], progress: Progress) -> Flow {
        self.waiting.extend_from_slice(puzzles);
        let is_due = self.waiting.len() >= ENOUGH || self.since.elapsed() >= LONGEST_WAIT;
        if is_due { self.flush(progress) } else { Ok(ControlFlow::Continue(())) }
    }

    pub(super) fn flush(&mut self, progress: Progress) -> Flow {
        let mut begun = Begun {
            sink: self.sink,
            format: self.format.as_ref(),
            progress,
            flow: ControlFlow::Continue(()),
        };
        let list = List::from_puzzles(&self.waiting).after_rows(self.recorded);
        self.job.run(&self.pipeline, list, &mut begun)?;
        self.recorded += self.waiting.len();
        self.waiting.clear();
        self.since = Instant::now();
        Ok(begun.flow)
    }
}

/// A sink that has begun already, and takes the records of one job after another.
struct Begun<'a, S: Sink> {
    sink: &'a mut S,
    format: Option<&'a S::Format>,
    progress: Progress,
    flow: ControlFlow<()>,
}

impl<'a, S: Sink> Sink for Begun<'a, S> {
    type Format = &'a S::Format;
    type Encoded = S::Encoded;

    fn begin(&mut self, _: &[Field]) -> Result<Option<Self::Format>, Error> {
        Ok(self.format)
    }

    fn encode(format: &Self::Format, records: &Records, encoded: &mut S::Encoded) {
        S::encode(format, records, encoded);
    }

    fn accept(&mut self, encoded: &S::Encoded, _: Progress) -> Flow {
        self.flow = self.sink.accept(encoded, self.progress)?;
        Ok(self.flow)
    }
}
