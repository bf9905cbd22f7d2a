//! Picks the puzzles that meet some conditions, and passes them on as they came.

mod doubts;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use doubts::{Doubt, Doubts};
use rustc_hash::FxHashSet;

use crate::classifier::Classifier;
use crate::error::{Error, Message};
use crate::input::{Batch, List};
use crate::pipeline::{Flow, HeldRow, InputLog, Pipeline, Progress, Records, Rows};
use crate::schema::Field;
use crate::schema::fields::{Check, Key, Keys};
use crate::selection::{Conditions, Criteria, Ranking, Sample, Sieve, Sort, random_key};
use crate::solver::allowance::Stopped;

/// So many of the puzzles that were held back are passed on at a time.
const HELD_AT_A_TIME: usize = 4096;

/// The job of `ninefold filter`: passes on the puzzles that meet some conditions, as they came.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Filter, Pipeline, Take};
///
/// let puzzles = Vec::from_iter((0..50).map(Puzzle::random_minimal));
/// let mut job = Filter::default();
/// job.conditions.tests.push("grade=easy".parse()?);
/// job.sort = Some("clues:desc".parse()?);
/// job.take = Take::First(3);
///
/// let mut picked = Vec::new();
/// job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |rows, _progress| {
///     picked.extend(rows.lines().iter().map(|&line| &puzzles[line as usize - 1]));
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert!(picked.len() == 3 && picked[0].clues() >= picked[2].clues());
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Filter {
    /// The ordering that the conditions refer to, the back end and any limits.
    pub classifier: Classifier,
    /// What a puzzle must be like.
    pub conditions: Conditions,
    /// Without one, the puzzles keep the order of the list.
    pub sort: Option<Sort>,
    /// How many are passed on.
    pub take: Take,
}

/// How many of the puzzles that meet the conditions [`Filter`] passes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Take {
    /// Every one.
    #[default]
    All,
    /// So many from the start, after any sorting.
    First(usize),
    /// A random sample, which is drawn before any sorting.
    Sample {
        /// How many to draw.
        size: usize,
        /// The same seed and list give the same sample.
        seed: u64,
    },
}

/// How a run of [`Filter`] went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Filtered {
    /// What was read.
    pub log: InputLog,
    /// How many puzzles were passed on.
    pub passed: usize,
    /// A warning for each test that left out rows because it could not compare their kept values, and likewise for the sort.
    pub doubts: Vec<Message>,
}

/// The slots of a batch that pass, each with its sort key.
type Picks = Vec<(usize, Option<Key>)>;

impl Filter {
    /// Tells at once whether the conditions can be tested. It returns a warning if no puzzle can meet them.
    ///
    /// # Errors
    ///
    /// A condition names a technique that the ordering lacks, or a value that its field cannot have.
    pub fn check(&self) -> Result<Option<Message>, Error> {
        let cause = self.conditions.under(&self.classifier)?.impossibility(self.classifier.ordering());
        Ok(cause.map(|cause| Message::from("nothing can pass: ").and(cause)))
    }

    /// Gives `consume` the rows to pass on. With a sort or a sample, they come once the whole list is read, and until
    /// then it gets no rows and only the progress.
    ///
    /// # Errors
    ///
    /// [`check`](Self::check) or `consume` fails, the field cannot be sorted by, the list cannot be read or holds no
    /// puzzle, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        mut list: List,
        mut consume: impl FnMut(&Rows, Progress) -> Flow,
    ) -> Result<Filtered, Error> {
        let classifier = &self.classifier;
        let criteria = self.conditions.under(&self.classifier)?;
        let keys = self
            .sort
            .as_ref()
            .map(|it| Keys::in_order_to("sort by", &it.field, classifier.terms(&it.field)))
            .transpose()?;
        let fields =
            || criteria.checks.iter().flat_map(Check::fields).chain(keys.as_ref().map(|keys| &keys.field));
        list = fields().filter_map(Field::kept_column).fold(list, List::keep);
        list.options.originals = true;
        let kept = list.options.keep.clone();
        let open_list = list.open(classifier.batch_limit(fields()), pipeline.threads())?;

        let (mut room, mut sample) = match self.take {
            Take::All => (usize::MAX, None),
            Take::First(limit) => (limit, None),
            Take::Sample { size, seed } => (usize::MAX, Some((Sample::new(size), seed))),
        };
        let mut ranking = self.sort.as_ref().map(|sort| Ranking::new(sort, room));
        // Once the sample is full, most puzzles have too high a random key to enter it, and need not be tested.
        let seed = sample.as_ref().map(|&(_, seed)| seed);
        let highest_key = AtomicU64::new(u64::MAX);
        let work = |sieve: &mut Sieve, batch: &Batch, (picks, doubtful): &mut (Picks, Vec<Doubt>)| {
            *doubtful = doubts::find(&criteria.checks, keys.as_ref(), batch, &kept);
            let is_due =
                |slot| seed.is_none_or(|seed| random_key(seed, batch, slot) <= highest_key.load(Relaxed));
            *picks = pick(sieve, (&criteria, keys.as_ref()), (batch, &kept), is_due)?;
            // A value in doubt fails its test, whichever reading it has.
            let failed = FxHashSet::from_iter(
                doubtful.iter().filter(|it| it.subject < criteria.checks.len()).map(|it| it.slot),
            );
            picks.retain(|(slot, _)| !failed.contains(slot));
            Ok(())
        };
        let mut log = InputLog::new(open_list.bytes());
        let mut passed = 0;
        let mut is_wanted = true;
        let mut doubts = Doubts::new(&criteria.checks);
        let new_sieve = || Sieve::new(classifier, &criteria, keys.as_ref());
        pipeline.run(open_list, new_sieve, work, |batch, (picks, doubtful)| {
            let is_held = sample.is_some() || ranking.is_some();
            let admits =
                |(_, key): &&(usize, Option<Key>)| ranking.as_ref().is_none_or(|it| it.admits(key.clone()));
            let (slots, keys): (Vec<_>, Vec<_>) = picks.iter().filter(admits).cloned().unzip();
            let (held, slots) = slots.split_at(if is_held { slots.len() } else { 0 });
            for ((row, &slot), key) in HeldRow::of(batch, held)?.into_iter().zip(held).zip(keys) {
                if let Some((sample, seed)) = &mut sample {
                    sample.offer(random_key(*seed, batch, slot), || (key, row));
                    highest_key.store(sample.highest_key(), Relaxed);
                } else if let Some(ranking) = &mut ranking {
                    ranking.offer(key, row);
                }
            }
            let slots = &slots[..slots.len().min(room)];
            (passed, room) = (passed + slots.len(), room - slots.len());
            let last_line = slots.last().filter(|_| room == 0).map_or(u64::MAX, |&slot| batch.line(slot));
            doubtful
                .iter()
                .filter(|it| it.line <= last_line)
                .for_each(|doubt| doubts.add(&batch.file, doubt));
            is_wanted = consume(&Rows::of(batch, slots)?, log.note_up_to(batch, last_line))?.is_continue();
            Ok(if is_wanted && room > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;

        let drawn = sample.map(|(sample, _)| sample.into_stream_order()).unwrap_or_default();
        let held = match ranking {
            Some(mut ranking) => {
                drawn.into_iter().for_each(|(key, row)| ranking.offer(key, row));
                ranking.into_sorted()
            }
            None => drawn.into_iter().map(|(_, row)| row).collect(),
        };
        for rows in held.chunks(HELD_AT_A_TIME) {
            is_wanted = is_wanted && consume(&Rows::of_held(rows)?, log.progress())?.is_continue();
        }
        Ok(Filtered { log, passed: passed + held.len(), doubts: doubts.warnings(&criteria.checks) })
    }
}

/// The puzzles of a batch that are due and pass. Fields that come from the list are tested first, as they are the
/// cheapest.
fn pick(
    sieve: &mut Sieve,
    (criteria, keys): (&Criteria, Option<&Keys>),
    (batch, kept): (&Batch, &[String]),
    is_due: impl Fn(usize) -> bool,
) -> Result<Picks, Stopped> {
    let records = Records::as_read(batch, kept);
    let places = Vec::from_iter(records.places().iter().copied().filter(|place| place.slot.is_some()));
    let mut slots = Vec::from_iter((0..places.len()).filter(|&slot| is_due(slot)));
    for check in criteria.checks.iter().filter(|check| check.fields().all(Field::comes_from_list)) {
        let passes = check.on(|field| Some(records.column(field).of_slots(&slots)));
        let mut results = (0..slots.len()).map(passes.expect("every field has a column"));
        slots.retain(|_| results.next().unwrap_or_default());
    }
    sieve.retain((batch.puzzles(), Some(&records)), &mut slots, || false)?;
    let of_list =
        keys.filter(|keys| keys.field.comes_from_list()).map(|keys| (keys, records.column(&keys.field)));
    let mut key = |slot: usize| match &of_list {
        Some((keys, column)) => keys.of(column.get(places[slot])),
        None => sieve.keys.get_mut(slot)?.take(),
    };
    Ok(slots.into_iter().map(|slot| (slot, key(slot))).collect())
}
