//! Classifies every puzzle of a list.

use std::time::Instant;

use super::examples::{Classes, Examples, Firsts};
use super::input_log::InputLog;
use super::pipeline::Pipeline;
use super::ratings::{self, ColumnTally, IdProbe};
use super::records::{Records, Sink, written_batch_limit};
use super::tally::Tally;
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::{Batch, List};
use crate::schema::fields::Facts;
use crate::schema::{Field, Report, Run};
use crate::solver::analysis::Analyses;
use crate::solver::search::Allowance;

/// The job of `ninefold classify`: a record for each puzzle of a list, and their totals.
///
/// ```
/// use ninefold::input::List;
/// use ninefold::jobs::{Classify, Pipeline};
/// use ninefold::{Classifier, Puzzle};
///
/// let puzzles: Vec<_> = (0..20).map(Puzzle::random_minimal).collect();
/// let job = Classify::new(Classifier::new("trial".parse()?));
/// let report = job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), &mut ())?;
/// assert_eq!((report.puzzles(), report.solved()), (20, 20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Classify {
    /// The ordering and the fields.
    pub classifier: Classifier,
    /// Whether the report sets the kept columns that hold ratings against the hardest technique. On at first.
    pub ratings: bool,
}

struct Worker {
    analyses: Analyses,
    tally: Tally,
    columns: Vec<ColumnTally>,
}

impl Classify {
    /// The job for this ordering and these fields.
    pub fn new(classifier: Classifier) -> Self {
        Self { classifier, ratings: true }
    }

    /// Gives `sink` the records, and returns the report. Memory does not grow with the list.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, the sink fails, or the pipeline is cancelled.
    pub fn run<S: Sink>(&self, pipeline: &Pipeline, list: List, sink: &mut S) -> Result<Report, Error> {
        let (start, settings) = (Instant::now(), &self.classifier.settings);
        let list = self.classifier.fields().iter().filter_map(Field::kept_column).fold(list, List::keep);
        let kept = list.options.keep.clone();
        let fields = self.classifier.fields_keeping(&kept);
        let longest_name = list.longest_name();
        let mut supply = list.open(usize::MAX, pipeline.threads())?;
        let format = sink.begin(&fields)?;

        let is_wanted = |field: &&Field| format.is_some() || field.is_standard() || field.has_distribution();
        let wanted = Vec::from_iter(fields.iter().filter(is_wanted).cloned());
        let written = format.as_ref().map_or(usize::MAX, |_| written_batch_limit(&fields, longest_name));
        let limit = supply.batch_limit_mut();
        *limit = self.classifier.batch_limit(&wanted).min(written).min(*limit);

        let (identity, mut log) = (supply.identify(), InputLog::new(supply.bytes()));
        let (classes, rated) = (Classes(&settings.ordering), if self.ratings { &kept[..] } else { &[] });
        let (mut examples, mut probes) = (Examples::new(classes), vec![IdProbe::default(); rated.len()]);
        let new_worker = || Worker {
            analyses: self.classifier.analyses(&wanted),
            tally: Tally::of(&self.classifier),
            columns: vec![ColumnTally::default(); rated.len()],
        };
        let work = |worker: &mut Worker, batch: &Batch, (encoded, firsts): &mut (S::Encoded, Firsts)| {
            worker.analyses.run(batch.puzzles());
            if Allowance::is_spent() {
                return;
            }
            let facts = Facts::new(batch.puzzles(), &worker.analyses);
            let outcomes = facts.runs.expect("the standard fields run the ordering").outcomes;
            worker.tally.add(outcomes, batch.malformed());
            worker.tally.add_fields(facts);
            firsts.find(classes, outcomes);
            ratings::add_batch(&mut worker.columns, classes, batch, outcomes);
            format.iter().for_each(|format| S::encode(format, &Records::new(batch, facts, &kept), encoded));
        };
        let workers = pipeline.run(supply, new_worker, work, |batch, (encoded, firsts)| {
            examples.note(batch, firsts);
            probes.iter_mut().enumerate().for_each(|(column, probe)| probe.note(batch, column));
            sink.accept(encoded, log.note(batch))
        })?;

        let rating = |(column, name): (usize, &String)| {
            let parts = workers.iter().map(|worker| &worker.columns[column]);
            let rating = parts.fold(ColumnTally::default(), ColumnTally::merged).rating(name, classes);
            rating.filter(|_| !probes[column].finds_ids(name))
        };
        let ratings = rated.iter().enumerate().filter_map(rating).collect();
        let mut tally = workers.iter().fold(Tally::of(&self.classifier), |sum, it| sum.merged(&it.tally));
        tally.identity = identity.get().cloned();
        let run = log.run(settings.backend, pipeline.threads(), start);
        Ok(tally.report(Run { examples: examples.finish(), ratings, ..run }))
    }
}
