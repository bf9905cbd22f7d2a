//! Classifies every puzzle of a list.

mod journal;
mod resume;
mod score;

use std::path::PathBuf;

use serde_json::json;
use web_time::Instant;

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, Input, List};
use crate::pipeline::{InputLog, Pipeline, Records, Sink, written_batch_limit};
use crate::schema::fields::Facts;
use crate::schema::{Field, Report, RunInfo, SkippedLine};
use crate::solver::analysis::Analyses;
use crate::tally::{Classes, ColumnTally, Examples, Firsts, IdProbe, Tally, add_to_columns};
use resume::{Resumed, Resuming};
use score::Scorer;

/// The job of `ninefold classify`: a record for each puzzle of a list, and their totals. If the list has
/// [answers](List::answer), both also get their scores, as from `ninefold score`.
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
    /// The report also has the totals for each value of each of these fields, of which there may be 1,000. Records get
    /// these fields too.
    pub by: Vec<Field>,
    /// Whether the report sets kept columns that hold ratings against the hardest technique. It is on by default.
    pub ratings: bool,
    /// Whether the report leaves out the sets of used techniques, which are most of it under a long ordering.
    pub no_sets: bool,
    /// A folder in which to keep the finished work, so that the same job can take up a run that was killed. The sink
    /// still gets all records. A folder from another list or other options is refused, and so is an ordering with rules.
    pub resume: Option<PathBuf>,
}

struct Worker {
    analyses: Analyses,
    tally: Tally,
    columns: Vec<ColumnTally>,
}

/// What a worker makes of a batch.
#[derive(Default)]
struct Done<E> {
    encoded: E,
    firsts: Firsts,
    /// The journal's next frame.
    news: Vec<u8>,
    unreadable: Option<SkippedLine>,
}

impl Classify {
    /// The job for this ordering and these fields.
    pub fn new(classifier: Classifier) -> Self {
        Self { classifier, by: Vec::new(), ratings: true, no_sets: false, resume: None }
    }

    /// Gives `sink` the records, and returns the report. Memory does not grow with the list.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, the sink fails, the folder to resume from cannot be used, or the
    /// pipeline is cancelled.
    pub fn run<S: Sink>(&self, pipeline: &Pipeline, list: List, sink: &mut S) -> Result<Report, Error> {
        let classifier = self.checked_classifier()?;
        let start = Instant::now();
        let settings = &classifier.settings;
        let list = classifier.fields().iter().filter_map(Field::kept_column).fold(list, List::keep);
        let kept = list.options.keep.clone();
        let mut fields = classifier.fields_keeping(&kept);
        let scorer = list
            .answer_place()
            .map(|place| Scorer::new(&classifier, (place, list.options.offset), &mut fields));
        let longest_name = list.longest_name();
        let input = self.resume.as_ref().map(|_| described(&list));
        let mut open_list = list.open(usize::MAX, pipeline.threads())?;
        sink.ordering(&settings.ordering);
        let format = sink.begin(&fields)?;

        let is_wanted = |field: &&Field| format.is_some() || field.is_standard() || field.has_distribution();
        let needed = scorer.iter().flat_map(Scorer::needs);
        let wanted = Vec::from_iter(fields.iter().filter(is_wanted).cloned().chain(needed));
        let new_tally =
            || Tally::of(&classifier).by(&self.by).scoring(scorer.as_ref().map(Scorer::no_totals));
        let written = format.as_ref().map_or(usize::MAX, |_| written_batch_limit(&fields, longest_name));
        let limit = open_list.batch_limit_mut();
        *limit = classifier.batch_limit(&wanted).min(written).min(*limit);

        let identity = open_list.identify();
        let mut log = InputLog::new(open_list.bytes());
        let (feed, mut journal) = match &self.resume {
            Some(folder) => {
                let report = Tally::of(&classifier).report(RunInfo::default());
                let limit = pipeline.limit_for_a_puzzle();
                let analysed = wanted.iter().filter(|field| !field.comes_from_list()).map(Field::name);
                let job = json!({
                    "version": env!("CARGO_PKG_VERSION"),
                    "input": input,
                    "ordering": report.ordering,
                    "options": report.options, "scale": report.scale,
                    "fields": Vec::from_iter(analysed),
                    "time_limit": limit.map(|limit| limit.as_secs_f64()),
                });
                Resuming::from_folder(open_list, folder, job, limit)
                    .map(|(feed, journal)| (feed, Some(journal)))?
            }
            None => (Resuming::from_the_start(open_list), None),
        };
        let classes = Classes(&settings.ordering);
        let rated = if self.ratings { &kept[..] } else { &[] };
        let mut examples = Examples::new(classes);
        let mut probes = vec![IdProbe::default(); rated.len()];
        let new_worker = || Worker {
            analyses: classifier.analyses(&wanted),
            tally: new_tally(),
            columns: vec![ColumnTally::default(); rated.len()],
        };
        let work = |worker: &mut Worker,
                    resumed: &Resumed,
                    Done { encoded, firsts, news, unreadable }: &mut Done<S::Encoded>| {
            let batch = &resumed.batch;
            resumed.analyse(&mut worker.analyses)?;

            let facts = Facts::new(batch.puzzles(), &worker.analyses);
            let records = (format.is_some() || scorer.is_some() || !self.by.is_empty())
                .then(|| Records::new(batch, facts, &kept));
            let scoring = scorer.as_ref().zip(records.as_ref());
            let scores = scoring
                .map(|(scorer, records)| scorer.judge(batch, records, facts))
                .transpose()?
                .unwrap_or_default();
            // Nothing below can run out of time, so each batch is counted once.

            if self.resume.is_some() {
                *news = resumed.news(&worker.analyses);
            }
            let outcomes = facts.runs.expect("the standard fields run the ordering").outcomes;
            worker.tally.add(outcomes, batch.malformed());
            worker.tally.add_fields(facts);
            if let Some(records) = records.as_ref().filter(|_| !self.by.is_empty()) {
                worker.tally.add_to_groups(&self.by, records, facts, batch.malformed());
            }
            firsts.find(classes, outcomes);
            add_to_columns(&mut worker.columns, classes, batch, outcomes);
            if let Some(((scorer, records), totals)) = scoring.zip(worker.tally.score.as_mut()) {
                scorer.count(records, &scores, facts, totals);
                *unreadable = scorer.first_unreadable(batch, records, &scores);
            }
            if let Some((format, mut records)) = format.as_ref().zip(records) {
                if scorer.is_some() {
                    score::supply(&mut records, &scores);
                }
                S::encode(format, &records, encoded);
            }
            Ok(())
        };
        let mut unreadable_example = None;
        let workers = pipeline.run(
            feed,
            new_worker,
            work,
            |Resumed { batch, .. }, Done { encoded, firsts, news, unreadable }| {
                unreadable_example = unreadable_example.take().or_else(|| unreadable.clone());
                if let Some(journal) = &mut journal {
                    journal.append(news)?;
                }
                examples.note(batch, firsts);
                probes.iter_mut().enumerate().for_each(|(column, probe)| probe.note(batch, column));
                sink.accept(encoded, log.note(batch))
            },
        )?;

        let rating = |(column, name): (usize, &String)| {
            let parts = workers.iter().map(|worker| &worker.columns[column]);
            let rating = parts.fold(ColumnTally::default(), ColumnTally::merged).rating(name, classes);
            rating.filter(|_| !probes[column].finds_ids(name))
        };
        let ratings = rated.iter().enumerate().filter_map(rating).collect();
        let mut tally = workers.iter().fold(new_tally(), |sum, it| sum.merged(&it.tally));
        tally.identity = identity.get().cloned();
        if self.no_sets {
            tally.leave_out_sets();
        }
        let run = log.run(settings.backend, pipeline.threads(), start);
        Ok(tally.report(RunInfo { examples: examples.finish(), ratings, unreadable_example, ..run }))
    }

    /// Only gives `sink` the records. It makes no report and no scores, and cannot be resumed.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn records<S: Sink>(&self, pipeline: &Pipeline, list: List, sink: &mut S) -> Result<InputLog, Error> {
        let classifier = self.checked_classifier()?;
        let list = classifier.fields().iter().filter_map(Field::kept_column).fold(list, List::keep);
        let kept = list.options.keep.clone();
        let fields = classifier.fields_keeping(&kept);
        let limit = classifier.batch_limit(&fields).min(written_batch_limit(&fields, list.longest_name()));
        let open_list = list.open(limit, pipeline.threads())?;
        let mut log = InputLog::new(open_list.bytes());
        sink.ordering(classifier.ordering());
        let Some(format) = sink.begin(&fields)? else { return Ok(log) };
        let work = |analyses: &mut Analyses, batch: &Batch, encoded: &mut S::Encoded| {
            analyses.run(batch.puzzles())?;
            S::encode(&format, &Records::new(batch, Facts::new(batch.puzzles(), analyses), &kept), encoded);
            Ok(())
        };
        let consume = |batch: &Batch, encoded: &S::Encoded| sink.accept(encoded, log.note(batch));
        pipeline.run(open_list, || classifier.analyses(&fields), work, consume).map(|_| log)
    }

    /// With the fields to group by.
    fn checked_classifier(&self) -> Result<Classifier, Error> {
        for (place, field) in self.by.iter().enumerate() {
            field.require_groups()?;
            if self.by[..place].contains(field) {
                return Err(ErrorKind::Request
                    .because(Message::default().option("by").and(format!(" has {field} twice"))));
            }
        }
        let rule = self.classifier.ordering().techniques().iter().find(|technique| technique.is_rule());
        if let Some(rule) = rule.filter(|_| self.resume.is_some()) {
            let cause =
                format!(" cannot tell whether the rule {rule} has changed between two runs; leave it out");
            return Err(ErrorKind::Request.because(Message::default().option("resume").and(cause)));
        }
        let classifier = self.by.iter().cloned().fold(self.classifier.clone(), Classifier::with);
        classifier.check().map(|()| classifier)
    }
}

/// What identifies a list before it is read, for resuming. Its puzzles are compared with the journal as they come.
fn described(list: &List) -> serde_json::Value {
    let size = |input: &Input| match input {
        Input::File(path) => path.metadata().ok().filter(|it| it.is_file()).map(|it| it.len()),
        Input::Bytes(_, bytes) => Some(bytes.len() as u64),
        Input::Stdin => None,
    };
    let shard = list.options.shard.map(|shard| shard.to_string());
    json!({"bytes": Vec::from_iter(list.inputs().iter().map(size)), "column": list.options.column, "shard": shard})
}
