//! Puzzles in memory to records, solutions and steps. No files, and no threads but rayon's.

mod drills;
mod explain;
mod hint;
mod prepared;
mod score;
#[cfg(test)]
mod tests;

use std::slice;
use std::sync::Arc;

use rayon::prelude::*;

use crate::error::{Error, ErrorKind, Message};
use crate::schema::fields::{Facts, Grading, Presence, Terms};
use crate::schema::{AppliedScale, Field, Record, RecordLayout, Scale};
use crate::solver::allowance::{Stopped, try_without_limit, without_limit};
use crate::solver::analysis::{Analyses, Cost};
use crate::solver::{Backend, Counter, Ordering, Puzzle, Settings, Solutions};
use prepared::{Cache, Prepared};

/// A limit stays within what every format calls an integer.
const LARGEST_LIMIT: u32 = 1_000_000_000;

/// A batch below this size would leave lanes empty, so it is not split between threads.
const SMALLEST_SHARE: usize = 2048;
/// Expensive work has smaller batches, and its puzzles differ more in cost. So each thread's share is cut into this
/// many batches.
const UNEVEN_SHARES: usize = 4;

/// What to find out about puzzles: an [`Ordering`] to run, and any further [`Field`]s. The default has the ordering
/// `human`, but its [hints](Self::hint) use whatever they need.
///
/// ```
/// use ninefold::{Classifier, Puzzle, Status};
///
/// let puzzles: Vec<Puzzle> = (0..20).map(Puzzle::random_minimal).collect();
/// let classifier = Classifier::new("singles,pointing".parse()?).counts(true);
///
/// for record in classifier.classify_all(&puzzles) {
///     assert_eq!(record.status() == Status::Solved, record.open() == Some(0));
///     for (technique, sweeps) in record.sweeps().unwrap_or_default() {
///         println!("{technique} fired {sweeps} times");
///     }
/// }
/// # Ok::<(), ninefold::ParseOrderingError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Classifier {
    pub(crate) settings: Settings,
    /// False for the default classifier, whose hints and drills choose their own.
    has_own_ordering: bool,
    /// The fields asked for, except those that a flag in `settings` turns on.
    asked: Vec<Field>,
    /// If a field has several, the last one counts.
    limits: Vec<(Field, u32)>,
    pub(crate) scale: Option<Arc<AppliedScale>>,
    /// Derived from the other members, so a method that changes them must reset it.
    cache: Cache,
}

impl Classifier {
    /// A classifier on the fastest back end, with every option off.
    pub fn new(ordering: Ordering) -> Self {
        Self {
            settings: Settings { ordering, ..Settings::default() },
            has_own_ordering: true,
            ..Self::default()
        }
    }

    /// Runs on this back end. The records stay the same.
    pub fn backend(self, backend: Backend) -> Self {
        Self { settings: Settings { backend, ..self.settings }, cache: Cache::default(), ..self }
    }

    /// Counts how often each technique fires, for [`Record::sweeps`].
    pub fn counts(self, counts: bool) -> Self {
        Self { settings: Settings { counts, ..self.settings }, cache: Cache::default(), ..self }
    }

    /// Runs each solved puzzle again without each technique that it used, for [`Record::essential`].
    pub fn essential(self, essential: bool) -> Self {
        let is_tested = self.scale.iter().flat_map(|scale| scale.fields()).any(|it| it.name() == "essential");
        let essential = essential || is_tested;
        Self { settings: Settings { essential, ..self.settings }, cache: Cache::default(), ..self }
    }

    /// Skips the solution count: an unsolved puzzle without a contradiction is then stuck.
    ///
    /// A puzzle that reaches a uniqueness technique or a [rule](crate::rules) is still counted, and gets the status that the count finds.
    pub fn assume_unique(self, assume_unique: bool) -> Self {
        Self { settings: Settings { assume_unique, ..self.settings }, cache: Cache::default(), ..self }
    }

    /// Judges puzzles on a scale: records get `level` if it has levels, and `cost` if it has weights. The classifier
    /// keeps its ordering, so make it with [`Scale::ordering`] to use the scale's own.
    ///
    /// # Errors
    ///
    /// A technique of the ordering has no weight, or a test does not suit the ordering. The message names the line.
    pub fn scale(self, scale: &Scale) -> Result<Self, Error> {
        let applied = AppliedScale::new(scale, &self.settings)?;
        let parts = [("level", !applied.levels().is_empty()), ("cost", !applied.weights().is_empty())];
        let fields = parts.into_iter().filter(|&(_, is_there)| is_there).map(|(name, _)| Field::named(name));
        let essential = self.settings.essential;
        Ok(fields.fold(Self { scale: Some(applied.into()), ..self }.essential(essential), Self::with))
    }

    /// Tells whether all fields that were asked for mean something. Jobs refuse those that do not, and in a
    /// [`Record`] they are null, or 0.
    ///
    /// # Errors
    ///
    /// `level` or `cost` lacks a scale, or `moves.NAME` names a technique that the ordering lacks.
    pub fn check(&self) -> Result<(), Error> {
        self.asked.iter().try_for_each(|field| field.check(self.terms(field)))
    }

    /// Adds a field to the records, for [`Record::get`]. A number or a boolean also gets a histogram in reports.
    pub fn with(mut self, field: Field) -> Self {
        match field.definition().presence {
            Presence::Switched(setting) => *setting(&mut self.settings) = true,
            Presence::Asked | Presence::Always if self.asked.contains(&field) => {}
            Presence::Asked | Presence::Always => self.asked.push(field),
        }
        Self { cache: Cache::default(), ..self }
    }

    /// Counts a field up to this limit, from 1 to a billion, in place of its [default](Field::default_limit).
    ///
    /// # Errors
    ///
    /// The field has no limit, or this one is out of range.
    pub fn limit(mut self, field: Field, limit: u32) -> Result<Self, Error> {
        if field.default_limit().is_none() {
            return Err(ErrorKind::Request.because(format!("{field} is not counted up to a limit")));
        }
        if !(1..=LARGEST_LIMIT).contains(&limit) {
            let range = format!(" must be from 1 to {LARGEST_LIMIT}, not {limit}");
            return Err(
                ErrorKind::Request.because(Message::default().option(field.limit_option()).and(range))
            );
        }
        self.limits.push((field, limit));
        Ok(Self { cache: Cache::default(), ..self })
    }

    /// The ordering that it runs.
    pub fn ordering(&self) -> &Ordering {
        &self.settings.ordering
    }

    /// The fields that the records of a list get, in their order: the standard ones, and those asked for.
    pub fn fields(&self) -> Vec<Field> {
        let mut settings = self.settings.clone();
        let is_implied = |field: &Field| match field.definition().presence {
            Presence::Always => true,
            Presence::Switched(setting) => *setting(&mut settings),
            Presence::Asked => false,
        };
        let mut fields = Vec::from_iter(
            Field::all().filter(is_implied).chain(self.asked().into_iter().filter(|it| !it.is_standard())),
        );
        fields.sort_by_key(Field::rank);
        fields
    }

    /// Classifies one puzzle on this thread. For many, [`classify_all`](Self::classify_all) is faster.
    ///
    /// The first call prepares what later ones use again, so keep the classifier.
    ///
    /// # Panics
    ///
    /// A [rule](crate::rules) of the ordering fails.
    pub fn classify(&self, puzzle: &Puzzle) -> Record {
        without_limit(|| self.record_of(puzzle))
    }

    /// [`classify`](Self::classify) for an ordering with rules.
    ///
    /// # Errors
    ///
    /// A [rule](crate::rules) fails or is unsound.
    pub fn try_classify(&self, puzzle: &Puzzle) -> Result<Record, Error> {
        try_without_limit(|| self.record_of(puzzle))
    }

    /// [`Self::classify`] within this thread's allowance.
    fn record_of(&self, puzzle: &Puzzle) -> Result<Record, Stopped> {
        let Prepared { fields, layout, analyses } = self.prepared();
        let puzzles = slice::from_ref(puzzle);
        let mut records = match analyses.try_lock() {
            Ok(mut analyses) => records(layout, &mut analyses, puzzles)?,
            Err(_) => records(layout, &mut self.analyses(fields), puzzles)?,
        };
        Ok(records.remove(0))
    }

    /// Solves one puzzle on this classifier's back end, within this thread's allowance.
    fn try_solve(&self, puzzle: &Puzzle) -> Result<Solutions, Stopped> {
        Counter::new(self.settings.backend).solve_one(puzzle)
    }

    /// The record of each puzzle, in order. The work is spread over rayon's current thread pool.
    ///
    /// # Panics
    ///
    /// A [rule](crate::rules) of the ordering fails.
    pub fn classify_all(&self, puzzles: &[Puzzle]) -> Vec<Record> {
        self.try_classify_all(puzzles).unwrap_or_else(|error| panic!("{error}"))
    }

    /// [`classify_all`](Self::classify_all) for an ordering with rules.
    ///
    /// # Errors
    ///
    /// A [rule](crate::rules) fails or is unsound.
    pub fn try_classify_all(&self, puzzles: &[Puzzle]) -> Result<Vec<Record>, Error> {
        let fields = self.fields();
        // Each batch gets its own layout, or the threads would contend for its reference count.
        let parts = batches(puzzles, self.batch_limit(&fields)).map_init(
            || self.analyses(&fields),
            |analyses, batch| try_without_limit(|| records(&self.layout(&fields), analyses, batch)),
        );
        let mut all = Vec::with_capacity(puzzles.len());
        parts.collect::<Result<Vec<_>, _>>()?.into_iter().for_each(|part| all.extend(part));
        Ok(all)
    }

    fn layout(&self, fields: &[Field]) -> Arc<RecordLayout> {
        Arc::new(RecordLayout::new(self.ordering(), fields))
    }

    fn prepared(&self) -> &Prepared {
        self.cache.0.get_or_init(|| {
            let fields = self.fields();
            Prepared { analyses: self.analyses(&fields).into(), layout: self.layout(&fields), fields }
        })
    }

    /// The same options, limits and fields under another ordering, and without a scale.
    #[cfg(feature = "jobs")]
    pub(crate) fn with_ordering(self, ordering: Ordering) -> Self {
        let settings = Settings { ordering, ..self.settings };
        Self { settings, has_own_ordering: true, scale: None, cache: Cache::default(), ..self }
    }

    /// The fields that were asked for by name, in the order of a record.
    pub(crate) fn asked(&self) -> Vec<Field> {
        let mut asked = self.asked.clone();
        asked.sort_by_key(Field::rank);
        asked
    }

    /// [`Self::fields`] for a list that keeps these columns.
    #[cfg(feature = "jobs")]
    pub(crate) fn fields_keeping(&self, kept: &[String]) -> Vec<Field> {
        let mut all = self.clone();
        all.asked.retain(|field| field.kept_column().is_none());
        kept.iter().map(|column| Field::kept(column)).fold(all, Self::with).fields()
    }

    /// `None` for a field that has no limit.
    pub(crate) fn limit_of(&self, field: &Field) -> Option<u32> {
        let chosen = self.limits.iter().rfind(|(limited, _)| limited == field);
        chosen.map(|&(_, limit)| limit).or(field.default_limit())
    }

    pub(crate) fn terms(&self, field: &Field) -> Terms<'_> {
        let scale = self.scale.as_deref().map(|scale| scale as &dyn Grading);
        Terms { settings: &self.settings, limit: self.limit_of(field).unwrap_or(u32::MAX), scale }
    }

    /// The analyses that these fields need, for one thread.
    pub(crate) fn analyses(&self, fields: &[Field]) -> Analyses {
        let mut analyses = Analyses::default();
        for field in fields {
            if let Some(analysis) = field.origin().analysis() {
                analysis.add_to(&mut analyses, self.terms(field));
            }
        }
        analyses
    }

    /// The most puzzles worth analysing at once for these fields.
    pub(crate) fn batch_limit<'a>(&self, fields: impl IntoIterator<Item = &'a Field>) -> usize {
        let costs = fields.into_iter().filter_map(|it| Some(it.origin().analysis()?.cost(self.terms(it))));
        costs.map(Cost::batch_limit).fold(self.settings.batch_limit(), usize::min)
    }
}

fn records(
    layout: &Arc<RecordLayout>,
    analyses: &mut Analyses,
    puzzles: &[Puzzle],
) -> Result<Vec<Record>, Stopped> {
    analyses.run(puzzles)?;
    Ok(Record::of_batch(layout, Facts::new(puzzles, analyses)))
}

/// The solutions of each puzzle, in order. The work is spread over rayon's current thread pool.
///
/// ```
/// use ninefold::{Puzzle, Solutions, solve_all};
///
/// let puzzles: [Puzzle; 2] = [".".repeat(81).parse()?, "1".repeat(81).parse()?];
/// assert_eq!(solve_all(&puzzles), [Solutions::Several, Solutions::None]);
/// # Ok::<(), ninefold::ParsePuzzleError>(())
/// ```
pub fn solve_all(puzzles: &[Puzzle]) -> Vec<Solutions> {
    let batches = batches(puzzles, Settings::default().batch_limit());
    let solve = |counter: &mut Counter, batch| without_limit(|| counter.solve(batch));
    batches.map_init(|| Counter::new(Backend::default()), solve).flatten_iter().collect()
}

fn batches(puzzles: &[Puzzle], limit: usize) -> rayon::slice::Chunks<'_, Puzzle> {
    let share = puzzles.len().div_ceil(rayon::current_num_threads());
    let share = if limit < SMALLEST_SHARE { share / UNEVEN_SHARES } else { share.max(SMALLEST_SHARE) };
    puzzles.par_chunks(share.clamp(1, limit))
}
