//! Learns a short scale from puzzles that somebody has given their levels.

mod features;
mod labels;
mod learn;
mod rules;
mod text;
mod tree;

use std::ops::ControlFlow;

use features::{Features, Table};
use labels::Labels;
use xxhash_rust::xxh3::xxh3_64;

use crate::classifier::Classifier;
use crate::error::{Error, Message};
use crate::input::{Batch, List};
use crate::output::document::Document;
use crate::output::reports::calibration;
use crate::pipeline::{InputLog, Pipeline, Progress, Records};
use crate::schema::{Field, Scale};
use crate::solver::analysis::Analyses;
use crate::solver::{Backend, Puzzle};

/// The job of `ninefold calibrate`: a scale whose levels are the labels of a list, as far as a few tests can tell them.
///
/// ```
/// use ninefold::input::List;
/// use ninefold::jobs::{Calibrate, Pipeline};
/// use ninefold::Puzzle;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("archive.csv");
/// let row = |puzzle: Puzzle| format!("{puzzle},{}\n", if puzzle.clues() > 24 { "Monday" } else { "Friday" });
/// let rows = String::from_iter((0..60).map(Puzzle::random_minimal).map(row));
/// std::fs::write(&path, format!("puzzle,day\n{rows}"))?;
///
/// let job = Calibrate::new(Some("day".into()), vec!["Monday".into(), "Friday".into()]);
/// let calibrated = job.run(&Pipeline::new(None)?, List::from_files([&path]), |_progress| {})?;
/// assert_eq!(calibrated.accuracy(), 1.0);
/// assert!(calibrated.scale.to_toml().contains("clues>24"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibrate {
    /// The column or key that holds the labels. `None` takes the list's [answers](List::from_answered_source).
    pub label: Option<String>,
    /// From 2 to 32 labels, the easiest first. Rows may spell them in another case.
    pub levels: Vec<String>,
    /// The ordering of the new scale, and any weights. By default it is whichever of `expert`, `graded` and the scale
    /// `hodoku` fits best.
    pub classifier: Option<Classifier>,
    /// Further numbers that the levels may test.
    pub fields: Vec<Field>,
    /// The back end.
    pub backend: Backend,
}

/// What [`Calibrate`] has learned.
#[derive(Debug)]
#[non_exhaustive]
pub struct Calibrated {
    /// The scale, learned from all rows.
    pub scale: Scale,
    /// The levels that it gives to no puzzle, since they are too rare or no test tells them from the others.
    pub unused: Vec<String>,
    /// Rows by their label, and then by the level that they get from a scale that was learned without them.
    pub confusions: Vec<Vec<u64>>,
    /// What was read.
    pub log: InputLog,
    /// One for each kind of row that was left out, and one if nothing was learned.
    pub warnings: Vec<Message>,
}

impl Calibrated {
    /// The share of the rows that get their label from a scale that was learned without them.
    pub fn accuracy(&self) -> f64 {
        let [right, all] = calibration::totals(&self.confusions);
        right as f64 / all as f64
    }

    /// The accuracy and the confusions, for people.
    pub fn to_document(&self) -> Document {
        calibration::document(&self.scale.levels(), &self.unused, &self.confusions)
    }
}

/// What a worker finds for a batch.
#[derive(Default)]
struct Measured {
    /// One for each kind of [`Features`].
    tables: Vec<Table>,
    /// Of each puzzle's canonical form.
    hashes: Vec<u64>,
}

impl Calibrate {
    /// The job for the labels in this column.
    pub fn new(label: Option<String>, levels: Vec<String>) -> Self {
        Self { label, levels, classifier: None, fields: Vec::new(), backend: Backend::default() }
    }

    /// The same list always gives the same scale. It takes about a kilobyte of memory for each row.
    ///
    /// # Errors
    ///
    /// An option will not do, the list cannot be read, it has too few labelled rows, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        mut on_progress: impl FnMut(Progress),
    ) -> Result<Calibrated, Error> {
        let list = self.label.iter().fold(list, List::keep);
        let mut labels = Labels::new(&self.levels, self.label.as_ref(), &list)?;
        let kinds = Features::of_each_ordering(self.classifier.as_ref(), &self.fields, self.backend)?;
        let open_list = list.open(Features::batch_limit(&kinds), pipeline.threads())?;
        let mut log = InputLog::new(open_list.bytes());

        let work = |analyses: &mut Vec<Analyses>, batch: &Batch, measured: &mut Measured| {
            measured.tables = Features::measure(&kinds, analyses, batch.puzzles())?;
            let hash = |puzzle: &Puzzle| xxh3_64(puzzle.canonical().to_string().as_bytes());
            measured.hashes = batch.puzzles().iter().map(hash).collect();
            Ok(())
        };
        let mut tables = Vec::from_iter(kinds.iter().map(Features::no_rows));
        let mut hashes = Vec::new();
        pipeline.run(
            open_list,
            || Features::analyses(&kinds),
            work,
            |batch, measured| {
                for row in Records::as_read(batch, &[]).places() {
                    let Some(slot) = row.slot else { continue };
                    if labels.note(batch, row, measured.tables[0].is_proper(slot)) {
                        tables
                            .iter_mut()
                            .zip(&measured.tables)
                            .for_each(|(all, more)| all.push_from(more, slot));
                        hashes.push(measured.hashes[slot]);
                    }
                }
                on_progress(log.note(batch));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        let mut warnings = labels.finish()?;

        let learned = learn::with_trial(&tables, &labels, &hashes, pipeline)?;
        if calibration::totals(&learned.confusions)[0] <= calibration::commonest(&learned.confusions) {
            warnings.push("the scale does no better than always giving the commonest label".into());
        }
        let text = text::scale(&kinds[learned.table], &learned.rules, &labels.levels, &learned.confusions);
        let rules = self.classifier.as_ref().map_or(&[][..], |it| it.ordering().techniques());
        let scale = Scale::from_toml_with("calibrated", &text, rules)?;
        let is_given = |place: usize| learned.rules.iter().any(|rule| usize::from(rule.level) == place);
        let unused = (0..labels.levels.len()).filter(|&place| !is_given(place));
        let unused = unused.map(|place| labels.levels[place].clone()).collect();
        Ok(Calibrated { scale, unused, confusions: learned.confusions, log, warnings })
    }
}
