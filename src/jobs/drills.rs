//! Finds the positions in a list where given techniques are the next step.

mod exercises;
mod file;

use std::ops::ControlFlow;

pub use exercises::Exercises;
pub use file::{DrillFile, FoundDrill};

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, Entry, List};
use crate::language::Language;
use crate::pipeline::{Flow, InputLog, Pipeline, Progress};
use crate::solver::allowance::Stopped;
use crate::solver::{Ordering, Technique};

const BATCH_LIMIT: usize = 256;

/// The job of `ninefold drills`: [`Classifier::drills`] for each puzzle of a list.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Drills, Pipeline};
/// use ninefold::{Classifier, Puzzle};
///
/// let puzzles = Vec::from_iter((0..100).map(Puzzle::random_minimal));
/// let mut job = Drills::new(Classifier::default(), vec!["pointing".parse()?]);
/// job.count = Some(3);
/// let drilled = job.run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |found, _progress| {
///     found.iter().for_each(|it| println!("{}", it.drill.step.sentence));
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert_eq!(drilled.found, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Drills {
    /// The ordering and the back end.
    pub classifier: Classifier,
    /// Those to practise.
    pub techniques: Vec<Technique>,
    /// Stops after so many in all.
    pub count: Option<u64>,
    /// That of the sentences. The default is English.
    pub language: Language,
}

/// How a run of [`Drills`] ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Drilled {
    /// What was read.
    pub log: InputLog,
    /// How many drills there were.
    pub found: u64,
    /// Says so if the list ran out before the count was reached, or had no drill.
    pub shortfall: Option<String>,
}

impl Drills {
    /// The job for these techniques.
    pub fn new(classifier: Classifier, techniques: Vec<Technique>) -> Self {
        Self { classifier, techniques, count: None, language: Language::default() }
    }

    /// Gives `consume` the drills in the order of the list.
    ///
    /// # Errors
    ///
    /// There is no technique or the ordering lacks one, the list cannot be read or holds no puzzle, `consume` fails, or
    /// the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        mut consume: impl FnMut(&[FoundDrill], Progress) -> Flow,
    ) -> Result<Drilled, Error> {
        if self.techniques.is_empty() {
            return Err(ErrorKind::Request.because(Message::from("name at least one ").option("technique")));
        }
        let ordering = self.classifier.ordering_for_drills(&self.techniques)?;
        let wanted = self.count.unwrap_or(u64::MAX);
        let columns = list.kept().len();
        let mut found = 0;
        let log = pipeline.stream(
            (list, BATCH_LIMIT),
            || self.clone(),
            |job, batch, drills| job.find(batch, (&ordering, columns), drills),
            |drills, progress| {
                let taken = (wanted - found).min(drills.len() as u64);
                found += taken;
                let flow = consume(&drills[..taken as usize], progress)?;
                Ok(if found == wanted { ControlFlow::Break(()) } else { flow })
            },
        )?;
        let shortfall = match self.count {
            _ if found == 0 => Some("no puzzle of the list has such a position".into()),
            Some(count) if found < count => Some(format!("the list has only {found} of the {count} drills")),
            _ => None,
        };
        Ok(Drilled { log, found, shortfall })
    }

    fn find(
        &self,
        batch: &Batch,
        (ordering, columns): (&Ordering, usize),
        found: &mut Vec<FoundDrill>,
    ) -> Result<(), Stopped> {
        found.clear();
        for (place, entry) in batch.entries().enumerate() {
            let Entry::Puzzle { line, slot } = entry else { continue };
            for mut drill in self.classifier.try_drills(&batch.puzzles()[slot], ordering, &self.techniques)? {
                drill.step = drill.step.in_language(&self.language);
                let mut kept = Vec::from_iter(batch.kept(place).map(|value| value.map(String::from)));
                kept.resize(columns, None);
                found.push(FoundDrill { file: batch.file.to_string(), line, drill, kept });
            }
        }
        Ok(())
    }
}
