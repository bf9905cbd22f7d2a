//! Deals the puzzles of a list out to parts, with related puzzles on one side.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind};
use crate::input::{Batch, Entry, List};
use crate::pipeline::InputLog;
use crate::pipeline::Records;
use crate::pipeline::Rows;
use crate::pipeline::{Flow, Pipeline, Progress};
use crate::schema::Field;
use crate::schema::fields::{Facts, Key, Keys};
use crate::selection::GridTable;
use crate::selection::Likeness;
use crate::solver::analysis::Analyses;
use crate::solver::generate::rng_for;
use crate::solver::{Counter, Puzzle};

/// The job of `ninefold split`.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::Puzzle;
/// use ninefold::input::List;
/// use ninefold::jobs::{Pipeline, Split};
///
/// let (puzzles, mut sizes) = (Vec::from_iter((0..20).map(Puzzle::random_minimal)), [0, 0]);
/// Split::new(vec![0.75, 0.25], 1).run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |dealt| {
///     dealt.parts().flatten().for_each(|part| sizes[part] += 1);
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert_eq!(sizes, [15, 5]);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Split {
    /// The share of each of up to 256 parts. The shares add up to 1 or to 100, unless all are whole numbers.
    pub shares: Vec<f64>,
    /// The same seed and list give the same parts.
    pub seed: u64,
    /// Keeps to the shares within each value of this field. A class of isomorphs takes the value of its first puzzle.
    pub stratify: Option<Field>,
    /// Which puzzles must land in the same part. A puzzle without exactly one solution is always compared by its own
    /// canonical form.
    pub by: Likeness,
    /// The ordering that the field refers to, the back end and any limits.
    pub classifier: Classifier,
}

/// A batch that [`Split`] has gone through.
pub struct Dealt<'a> {
    batch: &'a Batch,
    /// By slot.
    parts: &'a [u8],
    progress: Progress,
}

impl Dealt<'_> {
    /// The place of each record's part among the shares. A malformed or timed-out one has none.
    pub fn parts(&self) -> impl Iterator<Item = Option<usize>> {
        let part =
            |entry| if let Entry::Puzzle { slot, .. } = entry { Some(self.parts[slot].into()) } else { None };
        self.batch.entries().map(part)
    }

    /// The rows that go to the part with this place among the shares.
    ///
    /// # Errors
    ///
    /// They belong to a table with a column that cannot be copied.
    pub fn rows(&self, part: usize) -> Result<Rows, Error> {
        let slots = (0..self.parts.len()).filter(|&slot| usize::from(self.parts[slot]) == part);
        Rows::of(self.batch, &Vec::from_iter(slots))
    }

    /// How far the job has come.
    pub fn progress(&self) -> Progress {
        self.progress
    }
}

/// For each puzzle: the canonical form of its class, and its value of the field to stratify by.
type Labels = Vec<(Puzzle, Option<Key>)>;

impl Split {
    const MOST_PARTS: usize = 256;

    /// The job that keeps puzzles together whose solutions are isomorphs, and does not stratify.
    pub fn new(shares: Vec<f64>, seed: u64) -> Self {
        Self { shares, seed, stratify: None, by: Likeness::Solution, classifier: Classifier::default() }
    }

    /// Gives `consume` each batch. Memory grows by under 100 bytes for each class.
    ///
    /// # Errors
    ///
    /// The shares or the field will not do, the list cannot be read or holds no puzzle, `consume` fails, or the
    /// pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        mut consume: impl FnMut(&Dealt) -> Flow,
    ) -> Result<InputLog, Error> {
        let mut dealer = Dealer {
            shares: self.fractions()?,
            rng: rng_for(self.seed, 0),
            classes: GridTable::default(),
            strata: BTreeMap::new(),
        };
        let keys = self
            .stratify
            .as_ref()
            .map(|field| Keys::in_order_to("stratify by", field, self.classifier.terms(field)));
        let keys = keys.transpose()?;
        let fields = self.stratify.as_slice();
        let mut list = fields.iter().filter_map(Field::kept_column).fold(list, List::keep);
        list.options.originals = true;
        let kept = list.options.keep.clone();
        let open_list =
            list.open(self.classifier.batch_limit(fields).min(Likeness::BATCH_LIMIT), pipeline.threads())?;
        let new_worker =
            || (Counter::new(self.classifier.settings.backend), self.classifier.analyses(fields));
        let work = |(counter, analyses): &mut (Counter, Analyses), batch: &Batch, labels: &mut Labels| {
            analyses.run(batch.puzzles())?;
            let records = Records::new(batch, Facts::new(batch.puzzles(), analyses), &kept);
            let column = keys.as_ref().map(|keys| (keys, records.column(&keys.field)));
            let rows = records.places().iter().filter(|row| row.slot.is_some());
            let strata = rows.map(|&row| column.as_ref().and_then(|(keys, column)| keys.of(column.get(row))));
            let classes = self.by.keys(counter, batch.puzzles())?.into_iter().zip(batch.puzzles());
            *labels =
                classes.map(|(key, puzzle)| key.unwrap_or_else(|| puzzle.canonical())).zip(strata).collect();
            Ok(())
        };
        let mut log = InputLog::new(open_list.bytes());
        pipeline.run(open_list, new_worker, work, |batch, labels| {
            let parts = labels.iter().map(|(class, stratum)| dealer.deal(class, stratum));
            consume(&Dealt {
                batch,
                parts: &parts.collect::<Result<Vec<_>, _>>()?,
                progress: log.note(batch),
            })
        })?;
        Ok(log)
    }

    fn fractions(&self) -> Result<Vec<f64>, Error> {
        let shares = &self.shares;
        let sum = self.shares.iter().sum::<f64>();
        // The tolerance lets 0.33, 0.33 and 0.33 pass.
        let is_whole = [1.0, 100.0].iter().any(|whole| (sum / whole - 1.0).abs() < 0.011);
        Err(ErrorKind::Request.because(if !(1..=Self::MOST_PARTS).contains(&shares.len()) {
            format!("there must be from 1 to {} parts", Self::MOST_PARTS)
        } else if !(sum.is_finite() && shares.iter().all(|&share| share > 0.0)) {
            "each share must be a number above 0".into()
        } else if !is_whole && shares.iter().any(|share| share.fract() != 0.0) {
            format!("the shares add up to {}, and must add up to 1 or 100, or else be whole numbers such as 8, 1 and 1", sum as f32)
        } else {
            return Ok(shares.iter().map(|share| share / sum).collect());
        }))
    }
}

struct Dealer {
    /// They add up to 1.
    shares: Vec<f64>,
    rng: Rng,
    classes: GridTable<u8>,
    /// For each stratum and part: how many rows the part is owed, which is its share of the stratum's rows so far
    /// less what it has got.
    strata: BTreeMap<Option<Key>, Vec<f64>>,
}

impl Dealer {
    /// A known class goes where it went before. A new one goes to a part that is owed rows, with a chance in
    /// proportion to what it is owed. So the parts keep to their shares at every moment, and the list need not be
    /// known in advance.
    fn deal(&mut self, class: &Puzzle, stratum: &Option<Key>) -> Result<u8, Error> {
        /// A smaller debt is a rounding error.
        const SHORT: f64 = 1e-6;
        let owed = self.strata.entry(stratum.clone()).or_insert_with(|| vec![0.0; self.shares.len()]);
        owed.iter_mut().zip(&self.shares).for_each(|(owed, share)| *owed += share);
        let part = match self.classes.get_mut(class) {
            Some(part) => *part,
            None => {
                let short = || (0..=u8::MAX).zip(owed.iter()).filter(|(_, owed)| **owed > SHORT);
                let mut draw = self.rng.f64() * short().map(|(_, owed)| owed).sum::<f64>();
                let drawn = short().take_while(|(_, owed)| {
                    let is_reached = draw >= 0.0;
                    draw -= **owed;
                    is_reached
                });
                let part = drawn.last().map_or(0, |(part, _)| part);
                self.classes.insert(class, part)?;
                part
            }
        };
        owed[usize::from(part)] -= 1.0;
        Ok(part)
    }
}
