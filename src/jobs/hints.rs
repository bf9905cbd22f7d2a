//! Gives a hint for one game, or for every record of a list.

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind};
use crate::input::{Batch, Entry, List, parse_if_puzzle, spoken_name};
use crate::language::Language;
use crate::pipeline::{Flow, InputLog, Pipeline, Progress};
use crate::schema::{Game, Hint, Strength, ToldHint};
use crate::solver::allowance::Stopped;
use crate::solver::{ParsePuzzleError, Puzzle};
use crate::text::printable;

const BATCH_LIMIT: usize = 128;
/// Those of a list that say how far its player has got.
const COLUMNS: [&str; 3] = ["entries", "marks", "notes"];

/// The job of `ninefold hint`. Unlike [`Classifier::hint_in`], it keeps to the pipeline's
/// [time limit](Pipeline::time_limit).
///
/// ```
/// use ninefold::jobs::{Hints, Pipeline};
/// use ninefold::steps::Game;
/// use ninefold::{Classifier, Puzzle};
///
/// let mut job = Hints::new(Classifier::default());
/// job.language = "fr".parse()?;
/// let hint = job.game(&Pipeline::new(Some(1))?, &Game::new(Puzzle::random_minimal(1)))?;
/// assert!(job.line(&hint).starts_with("Singleton"));
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hints {
    /// The ordering and the back end.
    pub classifier: Classifier,
    /// How much a hint gives away. The default is the whole step.
    pub strength: Strength,
    /// That of the words.
    pub language: Language,
    /// Whether hints are written as JSON, and not as text.
    pub json: bool,
}

/// How a run of [`Hints`] ended.
#[derive(Debug)]
#[non_exhaustive]
pub struct Hinted {
    /// What was read.
    pub log: InputLog,
    /// How many puzzles could have no hint, such as those without a solution. Malformed lines are in the log.
    pub refused: u64,
    /// Which was the first of them, and why.
    pub first_refusal: Option<String>,
}

/// What is written for one record, and why that is no hint.
struct Answer {
    line: String,
    refusal: Option<String>,
}

impl Hints {
    /// The job for this ordering.
    pub fn new(classifier: Classifier) -> Self {
        Self { classifier, strength: Strength::Step, language: Language::default(), json: false }
    }

    /// The hint for one game.
    ///
    /// # Errors
    ///
    /// As for [`Classifier::hint_in`], or the time limit passes, or the pipeline is cancelled.
    pub fn game(&self, pipeline: &Pipeline, game: &Game) -> Result<Hint, Error> {
        pipeline.run_alone(|| self.classifier.try_hint(game))?
    }

    /// A hint as it is written: one line of JSON, or a line of text for each step.
    pub fn line(&self, hint: &Hint) -> String {
        match self.json {
            true => json_line(&hint.told_in(&self.language, self.strength)),
            false => hint.text_in(&self.language, self.strength) + "\n",
        }
    }

    /// Gives `consume` one line for every record, as soon as it is read. The columns or JSON keys `entries`, `marks` and
    /// `notes` are used where a record has them.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        mut consume: impl FnMut(&[u8], Progress) -> Flow,
    ) -> Result<Hinted, Error> {
        let mut refused = 0;
        let mut first_refusal = None;
        let log = pipeline.stream(
            (list.of_requests(&COLUMNS), BATCH_LIMIT),
            || self.clone(),
            |job, batch, answers| job.answer(batch, answers),
            |answers, progress| {
                for refusal in answers.iter().filter_map(|it| it.refusal.as_ref()) {
                    refused += 1;
                    first_refusal.get_or_insert_with(|| refusal.clone());
                }
                consume(String::from_iter(answers.iter().map(|it| it.line.as_str())).as_bytes(), progress)
            },
        )?;
        Ok(Hinted { log, refused, first_refusal })
    }

    fn answer(&self, batch: &Batch, answers: &mut Vec<Answer>) -> Result<(), Stopped> {
        answers.clear();
        for (place, entry) in batch.entries().enumerate() {
            let (line, slot) = match entry {
                Entry::Puzzle { line, slot } => (line, slot),
                Entry::Malformed(bad) => {
                    answers.push(Answer { line: self.error_line(bad.cause.to_string()), refusal: None });
                    continue;
                }
            };
            let hint = match game(&batch.puzzles()[slot], batch.kept(place)) {
                Ok(game) => self.classifier.try_hint(&game)?,
                Err(error) => Err(error),
            };
            answers.push(match hint {
                Ok(hint) => {
                    Answer { line: self.line(&hint).trim_end().replace('\n', " ") + "\n", refusal: None }
                }
                Err(error) => Answer {
                    line: self.error_line(error.to_string()),
                    refusal: Some(format!("{}, line {line}: {error}", spoken_name(&batch.file))),
                },
            });
        }
        Ok(())
    }

    fn error_line(&self, cause: String) -> String {
        if self.json { json_line(&ToldHint::error(cause)) } else { format!("error: {}\n", printable(&cause)) }
    }
}

fn json_line(told: &impl serde::Serialize) -> String {
    serde_json::to_string(told).expect("a hint has only text as keys") + "\n"
}

fn game<'a>(puzzle: &Puzzle, values: impl Iterator<Item = Option<&'a str>>) -> Result<Game, Error> {
    let mut game = Game::new(puzzle.clone());
    for ((name, grid), text) in
        COLUMNS.iter().zip([&mut game.entries, &mut game.marks, &mut game.notes]).zip(values)
    {
        let Some(text) = text.map(str::trim).filter(|text| !text.is_empty()) else { continue };
        *grid = Some(text.parse().or_else(|cause: ParsePuzzleError| {
            let refusal = || ErrorKind::Input.because(format!("the {name} cannot be read: {cause}"));
            parse_if_puzzle(text).and_then(Result::ok).ok_or_else(refusal)
        })?);
    }
    Ok(game)
}
