//! Follows each puzzle of a list with seeded isomorphs of it.

use std::ops::{ControlFlow, RangeInclusive};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, List};
use crate::pipeline::InputLog;
use crate::pipeline::Pipeline;
use crate::pipeline::{Flow, Progress, Summary};
use crate::pipeline::{RecordPlace, Records, Sink, written_batch_limit};
use crate::schema::fields::{Facts, Origin};
use crate::schema::{Field, MALFORMED, TIMED_OUT, Value};

use crate::solver::analysis::Analyses;
use crate::solver::generate::{rng_for, with_more_clues};
use crate::solver::{Counter, Isomorphism, Puzzle, Solutions, Symmetry};

/// The job of `ninefold augment`: a record for each puzzle, and then one for each of its copies.
///
/// Records have `file`, `line`, `group`, `copy`, `puzzle`, `solution`, the fields that the classifier was
/// [asked for](Classifier::with), the kept columns and `error`. A line that is no puzzle gets one record.
///
/// ```
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Augment, Pipeline};
/// use ninefold::output::RecordFile;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("copies.jsonl");
/// let puzzles = [Puzzle::random_minimal(1)];
/// let list = List::from_puzzles(&puzzles);
/// let mut file = RecordFile::create(&path, &list)?;
/// Augment::new(3, 7).run(&Pipeline::new(None)?, list, &mut file)?;
/// file.finish()?;
/// assert_eq!(std::fs::read_to_string(&path)?.lines().count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Augment {
    /// How many isomorphs follow each puzzle, up to 100,000.
    pub copies: u32,
    /// The copies follow from this, the puzzle, and its number in its file.
    pub seed: u64,
    /// Each copy gets so many more clues from its solution, at random, but keeps a blank.
    pub add_clues: Option<RangeInclusive<u8>>,
    /// The further fields to give each copy, and the ordering that they refer to.
    pub classifier: Classifier,
}

/// How a run of [`Augment`] went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Augmented {
    /// What was read.
    pub log: InputLog,
    /// The puzzles without exactly one solution. Their copies have none either, and get no clues.
    pub improper: u64,
}

/// The copies of a batch, by slot.
#[derive(Default)]
struct Copies {
    puzzles: Vec<Puzzle>,
    solutions: Vec<Option<Puzzle>>,
    numbers: Vec<u32>,
    rows: Vec<RecordPlace>,
}

/// What a worker makes of a batch.
#[derive(Default)]
struct Done<E> {
    improper: u64,
    encoded: Vec<E>,
    /// Parts that would take too much memory if all were encoded at once, each after what was found for its puzzles.
    waiting: Vec<(Vec<Vec<u8>>, Copies)>,
}

/// The most text of kept values that is encoded at a time. Every copy repeats that of its original.
const MOST_KEPT_BYTES: usize = 8 << 20;

impl Augment {
    const MOST_COPIES: u32 = 100_000;

    /// The job for plain isomorphs.
    pub fn new(copies: u32, seed: u64) -> Self {
        Self { copies, seed, add_clues: None, classifier: Classifier::default() }
    }

    /// Gives `sink` the records. Memory does not grow with the list.
    ///
    /// # Errors
    ///
    /// An option is out of range, the list cannot be read or holds no puzzle, the sink fails, or the pipeline is cancelled.
    pub fn run<S: Sink>(&self, pipeline: &Pipeline, list: List, sink: &mut S) -> Result<Augmented, Error> {
        self.check()?;
        let list = self.classifier.fields().iter().filter_map(Field::kept_column).fold(list, List::keep);
        let kept = list.options.keep.clone();
        let solution = Field::named("solution");
        let fields = self.fields(&kept);
        let analysed = Vec::from_iter(fields.iter().filter(|&field| *field != solution).cloned());
        let limit =
            self.classifier.batch_limit(&analysed).min(written_batch_limit(&fields, list.longest_name()));
        let open_list = list.open(limit / (1 + self.copies as usize), pipeline.threads())?;
        sink.ordering(self.classifier.ordering());
        let format = sink.begin(&fields)?;
        let new_worker =
            || (Counter::new(self.classifier.settings.backend), self.classifier.analyses(&analysed));
        let encode = |copies: &Copies, analyses: &Analyses, batch: &Batch, encoded: &mut S::Encoded| {
            let Copies { puzzles, solutions, numbers, rows } = copies;
            let mut records =
                Records::as_read(batch, &kept).derived(rows.clone(), Facts::new(puzzles, analyses));
            let [_, copy] = Field::of_copy();
            records.supply(copy, numbers.iter().map(|&number| Value::Integer(number.into())));
            records.supply(
                solution.clone(),
                solutions.iter().map(|it| it.as_ref().map_or(Value::Null, Value::Grid)),
            );
            format.iter().for_each(|format| S::encode(format, &records, encoded));
        };
        let work = |(counter, analyses): &mut (Counter, Analyses),
                    batch: &Batch,
                    done: &mut Done<S::Encoded>| {
            let found = counter.solve(batch.puzzles())?;
            done.improper = found.iter().filter(|it| !matches!(it, Solutions::One(_))).count() as u64;
            done.waiting.clear();
            if format.is_none() {
                return Ok(());
            }
            let kept_bytes = Vec::from_iter(
                (0..batch.records()).map(|place| batch.kept(place).flatten().map(str::len).sum::<usize>()),
            );
            let longest = kept_bytes.iter().max().map_or(1, |&bytes| bytes.max(1));
            let parts = self.copy(batch, &found, limit.min(MOST_KEPT_BYTES / longest).max(1));
            let is_heavy =
                kept_bytes.iter().sum::<usize>().saturating_mul(1 + self.copies as usize) > MOST_KEPT_BYTES;
            done.encoded.resize_with(if is_heavy { 0 } else { parts.len() }, Default::default);
            for (place, copies) in parts.into_iter().enumerate() {
                analyses.run(&copies.puzzles)?;
                match done.encoded.get_mut(place) {
                    Some(encoded) => encode(&copies, analyses, batch, encoded),
                    None => done.waiting.push((
                        (0..copies.puzzles.len()).map(|slot| analyses.stored(slot)).collect(),
                        copies,
                    )),
                }
            }
            Ok(())
        };

        let mut log = InputLog::new(open_list.bytes());
        let mut improper = 0;
        let mut analyses = self.classifier.analyses(&analysed);
        let mut latest = S::Encoded::default();
        pipeline.run(open_list, new_worker, work, |batch, done| {
            let progress = log.note(batch);
            improper += done.improper;
            for encoded in &done.encoded {
                if sink.accept(encoded, progress)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            for (findings, copies) in &done.waiting {
                analyses.restore(findings).expect("the same analyses have just stored them");
                encode(copies, &analyses, batch, &mut latest);
                if sink.accept(&latest, progress)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(Augmented { log, improper })
    }

    /// Gives `consume` only the puzzles of the records, each on a line, in ASCII. A record without a puzzle gets
    /// `malformed` or `timed-out`.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn lines(
        &self,
        pipeline: &Pipeline,
        list: List,
        consume: impl FnMut(&[u8], Progress) -> Flow,
    ) -> Result<Augmented, Error> {
        self.run(pipeline, list, &mut PuzzleLines(consume))
    }

    fn check(&self) -> Result<(), Error> {
        let refuse = |option, rule: String| {
            Err(ErrorKind::Request.because(Message::default().option(option).and(rule)))
        };
        match &self.add_clues {
            _ if self.copies > Self::MOST_COPIES => {
                refuse("copies", format!(" must be at most {}", Self::MOST_COPIES))
            }
            Some(range) if range.is_empty() => {
                refuse("add_clues", " must go from the least to the most".into())
            }
            _ => self.classifier.check(),
        }
    }

    fn fields(&self, kept: &[String]) -> Vec<Field> {
        let [file, line, puzzle, solution] = ["file", "line", "puzzle", "solution"].map(Field::named);
        let asked = self.classifier.asked();
        let [group, copy] = Field::of_copy();
        let mut fields = vec![file, line, group, copy, puzzle, solution];
        let is_wanted = |field: &Field| {
            !field.is_standard() || asked.contains(field) || matches!(field.origin(), Origin::Error)
        };
        let further = self
            .classifier
            .fields_keeping(kept)
            .into_iter()
            .filter(|it| is_wanted(it) && !fields.contains(it));
        fields.extend(Vec::from_iter(further));
        fields
    }

    /// Each puzzle of the batch and its copies, cut into parts of at most `limit` puzzles.
    fn copy(&self, batch: &Batch, found: &[Solutions], limit: usize) -> Vec<Copies> {
        let mut parts = Vec::new();
        let mut part = Copies::default();
        let orbits = Symmetry::None.orbits();
        let mut text = Vec::new();
        for &row in Records::as_read(batch, &[]).places() {
            let Some(slot) = row.slot else {
                part.rows.push(row);
                continue;
            };
            let original = &batch.puzzles()[slot];
            let solved = if let Solutions::One(solution) = &found[slot] { Some(solution) } else { None };
            // The puzzle goes into the seed, or the nth puzzles of two lists would be transformed alike.
            text.clear();
            original.write_to(&mut text);
            let mut rng = rng_for(xxh3_64_with_seed(&text, self.seed), batch.first_index + row.place as u64);
            for number in 0..=self.copies {
                let (mut puzzle, solution) = match (number > 0).then(|| Isomorphism::random(&mut rng)) {
                    Some(map) => (map.apply(original), solved.map(|solution| map.apply(solution))),
                    None => (original.clone(), solved.cloned()),
                };
                if let Some((range, solution)) =
                    self.add_clues.clone().zip(solution.as_ref()).filter(|_| number > 0)
                {
                    puzzle = with_more_clues(&puzzle, solution, rng.u8(range), &orbits, &mut rng);
                }
                if part.puzzles.len() == limit {
                    parts.push(std::mem::take(&mut part));
                }
                part.rows.push(RecordPlace { slot: Some(part.puzzles.len()), ..row });
                part.puzzles.push(puzzle);
                part.solutions.push(solution);
                part.numbers.push(number);
            }
        }
        parts.push(part);
        parts
    }
}

/// A sink that writes each record's puzzle on a line, or else why it has none.
struct PuzzleLines<F>(F);

impl<F: FnMut(&[u8], Progress) -> Flow> Sink for PuzzleLines<F> {
    type Format = Field;
    type Encoded = Vec<u8>;

    fn begin(&mut self, _: &[Field]) -> Result<Option<Field>, Error> {
        Ok(Some(Field::named("puzzle")))
    }

    fn encode(puzzle: &Field, records: &Records, text: &mut Vec<u8>) {
        text.clear();
        for (value, &row) in records.column(puzzle).values().zip(records.places()) {
            match value {
                _ if row.slot.is_none() && records.summary(row) == Summary::TimedOut => {
                    text.extend(TIMED_OUT.as_bytes())
                }
                Value::Grid(puzzle) => puzzle.write_to(text),
                _ => text.extend(MALFORMED.as_bytes()),
            }
            text.push(b'\n');
        }
    }

    fn accept(&mut self, text: &Vec<u8>, progress: Progress) -> Flow {
        (self.0)(text, progress)
    }
}
