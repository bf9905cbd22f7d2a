//! Runs several orderings over a list in one pass.

mod ablation;
mod agreement;
mod costs;
mod findings;
mod pairs;
mod plan;
mod search;
mod timed_engines;
mod timing;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use costs::BatchMoves;
use findings::{BatchFindings, Findings, Sums};
use plan::{Compared, Plan, omissions};
use search::{SEARCH_SAMPLE, search};
use timed_engines::{GrowingBatches, Timed, TimedEngines};

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, List};
use crate::pipeline::{CompareSink, InputLog, Pipeline, Records, written_batch_limit};
use crate::schema::fields::{Facts, Origin};
use crate::schema::{Comparison, Field, FieldType, Scale};
use crate::selection::{Sample, random_key};

use crate::solver::analysis::moves::MoveCounts;
use crate::solver::analysis::techniques::Runs;
use crate::solver::analysis::{Analyses, Analysis, Setup};
use crate::solver::{Counter, Ordering, Settings};
use crate::tally::Classes;

/// Every two orderings are compared, so memory grows with the square of this.
const MOST_ORDERINGS: usize = 32;
const LONGEST_SEARCH: Duration = Duration::from_secs(1_000_000);

/// The job of `ninefold compare`: several orderings on the same puzzles, or one without each of its techniques.
///
/// ```
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Compare, Pipeline};
/// use ninefold::output::Document;
///
/// let puzzles = Vec::from_iter((0..50).map(Puzzle::random_minimal));
/// let job = Compare::new(vec![("mine".into(), "singles,x-wing".parse()?), ("human".into(), "human".parse()?)]);
/// let comparison = job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), &mut ())?;
///
/// let solved = Vec::from_iter(comparison.reports().map(|(_name, report)| report.solved()));
/// assert!(solved[0] < solved[1]);
/// println!("{}", Document::from(&comparison).to_text());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Compare {
    /// From 2 to 32, each with its name. A name that comes again gets a number. With `ablate`, `against_rating` or
    /// `search` one is enough, and none stands for `human`.
    pub orderings: Vec<(String, Ordering)>,
    /// The back end and the options for all orderings. Its own ordering, scale and further fields play no part.
    pub classifier: Classifier,
    /// The comparison then has each ordering's moves, and with weights its cost. The scale's ordering is the one compared
    /// if there is no other.
    pub scale: Option<Scale>,
    /// Also runs the one ordering without each of its parts in turn, and tells what is lost.
    pub ablate: Option<Ablation>,
    /// A number such as `er`, or a kept column. The comparison tells how well each ordering tracks it.
    pub against_rating: Option<Field>,
    /// Looks for about this long for better orderings of the first one's techniques.
    pub search: Option<Duration>,
}

/// What [`Compare`] leaves out of an ordering at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ablation {
    /// One technique.
    Techniques,
    /// One family, such as fish or chains.
    Families,
}

struct Worker<'a> {
    engines: TimedEngines,
    counter: Counter,
    /// The rating to track, with the analyses that find it.
    rating: Option<(&'a Field, Analyses)>,
    sums: Sums<'a>,
}

impl Compare {
    /// The job for these named orderings.
    pub fn new(orderings: Vec<(String, Ordering)>) -> Self {
        Self {
            orderings,
            classifier: Classifier::default(),
            scale: None,
            ablate: None,
            against_rating: None,
            search: None,
        }
    }

    /// Gives `sink` each ordering's record for each puzzle, and returns the comparison. If the sink stops early, there
    /// is no search.
    ///
    /// # Errors
    ///
    /// The options are at odds, the list cannot be read or holds too few puzzles, the sink fails, or the pipeline is
    /// cancelled.
    pub fn run<S: CompareSink>(
        &self,
        pipeline: &Pipeline,
        list: List,
        sink: &mut S,
    ) -> Result<Comparison, Error> {
        let start = Instant::now();
        let plan = self.plan()?;
        let list = self.against_rating.iter().filter_map(Field::kept_column).fold(list, List::keep);
        let kept = list.options.keep.clone();
        let longest_name = list.longest_name();
        let mut open_list = list.open(usize::MAX, pipeline.threads())?;

        let Settings { counts, essential, backend, .. } = self.classifier.settings;
        let scaled = [("moves", plan.scale.is_some()), ("cost", !plan.compared[0].weights.is_empty())];
        let scaled = scaled.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| Field::named(name));
        let fields = scaled
            .fold(Classifier::default(), Classifier::with)
            .counts(counts)
            .essential(essential)
            .fields_keeping(&kept);
        plan.compared.iter().for_each(|it| sink.ordering(&it.settings.ordering));
        let format = sink.begin_comparison(&fields)?;
        let limit = open_list.batch_limit_mut();
        *limit = batch_limit(&plan, format.as_ref().map(|_| (&fields[..], longest_name))).min(*limit);

        let engines = plan.engines();
        let new_worker = || Worker {
            engines: TimedEngines::new(&engines),
            counter: Counter::new(backend),
            rating: plan.rating.as_ref().map(|(field, it)| (field, it.analyses(std::slice::from_ref(field)))),
            sums: Sums::new(&plan),
        };
        let turn = AtomicUsize::new(0);
        let work = |worker: &mut Worker,
                    batch: &Batch,
                    (found, encoded): &mut (BatchFindings, S::Encoded)| {
            let ratings =
                worker.rating.as_mut().map(|(field, it)| agreement::ratings_of(field, batch, &kept, it));
            let ratings = ratings.transpose()?.unwrap_or_default();
            let moves = BatchMoves::find(&plan, &mut worker.counter, batch.puzzles())?;
            let Timed { outcomes, microseconds } =
                worker.engines.run(batch.puzzles(), turn.fetch_add(1, Relaxed))?;

            let runs = plan.compared.iter().zip(&outcomes).map(|(compared, outcomes)| {
                (compared.name.as_str(), Runs { ordering: &compared.settings.ordering, outcomes })
            });
            let classes = runs.clone().map(|(_, runs)| {
                (0..ratings.len()).map(|slot| Classes(runs.ordering).of(runs.outcomes, slot)).collect()
            });
            let classes = classes.collect();
            let candidates = worker.sums.add(&plan, batch, &outcomes);
            worker.sums.moves.add(&plan, &moves);
            *found = BatchFindings { microseconds, candidates, ratings, classes, costs: moves.costs(&plan) };
            if let Some(format) = &format {
                let facts = |runs| Facts { puzzles: batch.puzzles(), runs: Some(runs), analyses: None };
                let mut records =
                    Vec::from_iter(runs.map(|(name, runs)| (name, Records::new(batch, facts(runs), &kept))));
                records.iter_mut().enumerate().for_each(|(place, (_, it))| moves.supply(&plan, place, it));
                S::encode_comparison(format, &records, encoded);
            }
            Ok(())
        };

        let mut log = InputLog::new(open_list.bytes());
        let mut findings = Findings::new(&plan);
        let mut sample = Sample::new(SEARCH_SAMPLE);
        let mut is_wanted = true;
        let workers =
            pipeline.run(GrowingBatches::new(open_list), new_worker, work, |batch, (found, encoded)| {
                findings.note(batch, found);
                if self.search.is_some() {
                    for (slot, puzzle) in batch.puzzles().iter().enumerate() {
                        let rated = || (puzzle.clone(), found.ratings.get(slot).copied().flatten());
                        sample.offer(random_key(0, batch, slot), rated);
                    }
                }
                let flow = sink.accept(encoded, log.note(batch))?;
                is_wanted = flow.is_continue();
                Ok(flow)
            })?;
        workers.iter().for_each(|worker| findings.merge(&worker.sums));

        let mut comparison = findings.report(log.run(backend, pipeline.threads(), start));
        if let Some(budget) = self.search.filter(|_| is_wanted) {
            let found = search(pipeline, &plan, sample.into_stream_order(), budget)?;
            let too_few =
                || refusal("search", " needs two puzzles or more, to check on what it has not seen");
            comparison.run.search = Some(found.ok_or_else(too_few)?);
        }
        Ok(comparison)
    }

    fn plan(&self) -> Result<Plan, Error> {
        if let Some(field) = &self.against_rating {
            field.require("compare against", |field| match field.origin() {
                Origin::Puzzle(_) | Origin::Analysis(_) => {
                    matches!(field.kind(), FieldType::Integer | FieldType::Decimal)
                }
                origin => matches!(origin, Origin::Kept),
            })?;
        }
        if self.search.is_some_and(|budget| budget > LONGEST_SEARCH) {
            return Err(refusal("budget", &format!(" must be at most {} seconds", LONGEST_SEARCH.as_secs())));
        }
        let orderings = with_distinct_names(self.checked_orderings()?);
        let first = orderings[0].1.clone();
        let scale = self.scale.as_ref();
        let compared = |(name, ordering): (String, Ordering)| {
            let weights =
                scale.map(|scale| scale.weights_of(ordering.techniques())).transpose()?.unwrap_or_default();
            Ok(Compared {
                name,
                weights,
                settings: Settings { ordering, ..self.classifier.settings.clone() },
            })
        };
        let rating = |field: &Field| {
            let plain = self.classifier.clone().counts(false).essential(false).assume_unique(false);
            let classifier = scale.iter().try_fold(plain.with_ordering(first.clone()), |it, scale| {
                it.scale(&scale.without_levels())
            })?;
            field.check(classifier.terms(field)).map(|()| (field.clone(), classifier))
        };
        Ok(Plan {
            omissions: self.ablate.map(|part| omissions(&first, part == Ablation::Families)),
            rating: self.against_rating.as_ref().map(rating).transpose()?,
            compared: orderings.into_iter().map(compared).collect::<Result<_, Error>>()?,
            scale: scale.map(|scale| scale.name().into()),
        })
    }

    fn checked_orderings(&self) -> Result<Vec<(String, Ordering)>, Error> {
        let is_one_enough = self.ablate.is_some() || self.search.is_some() || self.against_rating.is_some();
        let cause = match self.orderings.len() {
            0 if is_one_enough => {
                let of_scale = self.scale.as_ref().map(|scale| (scale.name().into(), scale.ordering()));
                return Ok(vec![of_scale.unwrap_or_else(|| ("human".into(), Ordering::default()))]);
            }
            0 | 1 if !is_one_enough => Message::from("a comparison needs two orderings: name them with ")
                .option("order")
                .and(", or use ")
                .option("ablate")
                .and(", ")
                .option("search")
                .and(" or ")
                .option("against_rating"),
            2.. if self.ablate.is_some() => {
                Message::default().option("ablate").and(" takes one ").option("order")
            }
            ..=MOST_ORDERINGS => return Ok(self.orderings.clone()),
            _ => format!("at most {MOST_ORDERINGS} orderings can be compared at once").into(),
        };
        Err(ErrorKind::Request.because(cause))
    }
}

fn refusal(option: &str, rule: &str) -> Error {
    ErrorKind::Request.because(Message::default().option(option).and(rule))
}

/// If records are `written`, their fields and the longest name of a file limit a batch too.
fn batch_limit(plan: &Plan, written: Option<(&[Field], usize)>) -> usize {
    let for_engines = plan.compared.iter().map(|it| it.settings.batch_limit());
    let for_rating = plan.rating.iter().map(|(field, classifier)| classifier.batch_limit([field]));
    let for_records = plan.compared.iter().filter_map(|it| {
        let (fields, longest_name) = written?;
        Some(written_batch_limit(fields, longest_name + it.name.len()) / plan.compared.len())
    });
    let for_moves = plan.compared.iter().filter(|_| plan.scale.is_some());
    let for_moves =
        for_moves.map(|it| MoveCounts::cost(Setup { settings: &it.settings, limit: 0 }).batch_limit());
    for_engines.chain(for_moves).chain(for_rating).chain(for_records).min().unwrap_or(1).max(1)
}

/// Numbers the repeats of a name, so that records and reports tell the orderings apart.
pub(crate) fn with_distinct_names(mut orderings: Vec<(String, Ordering)>) -> Vec<(String, Ordering)> {
    for place in 1..orderings.len() {
        let name = orderings[place].0.clone();
        let mut number = 1;
        while orderings[..place].iter().any(|(earlier, _)| *earlier == orderings[place].0) {
            number += 1;
            orderings[place].0 = format!("{name}#{number}");
        }
    }
    orderings
}
