//! Solves and grades the puzzles that are to be printed.

use std::sync::Arc;

use super::pipeline::{Flow, Pipeline};
use crate::error::Error;
use crate::input::{Batch, Entry, Supply};
use crate::solver::{Counter, Engine, Grade, Puzzle, Settings, Solutions, Status};

/// A puzzle with exactly one solution.
#[derive(Clone)]
pub(crate) struct Printable {
    pub file: Arc<str>,
    pub line: u64,
    pub puzzle: Puzzle,
    pub solution: Puzzle,
    /// `None` if the ordering does not solve it.
    pub grade: Option<Grade>,
    /// The place of its hardest technique in the ordering.
    hardest: Option<usize>,
    /// Its value in the first kept column, unless that is blank.
    pub kept: Option<String>,
}

impl Printable {
    /// Sorts easy puzzles first, and those without a grade last.
    pub(crate) fn difficulty(&self) -> impl Ord + use<> {
        (self.grade.is_none(), self.grade, self.hardest)
    }
}

/// A puzzle without exactly one solution.
pub(crate) struct Unprintable {
    pub line: u64,
    pub cause: String,
}

type Verdict = Result<Printable, Unprintable>;

/// Gives `consume` each batch with a verdict on each of its puzzles, in order.
pub(crate) fn printables(
    pipeline: &Pipeline,
    supply: Supply,
    settings: &Settings,
    mut consume: impl FnMut(&Batch, &[Verdict]) -> Flow,
) -> Result<(), Error> {
    // The counter has to run for the solutions, so the engine need not count again.
    let settings = Settings { assume_unique: true, ..settings.clone() };
    let work = |(engine, counter): &mut (Engine, Counter), batch: &Batch, verdicts: &mut Vec<Verdict>| {
        let (outcomes, solutions) = (engine.classify(batch.puzzles()), counter.solve(batch.puzzles()));
        verdicts.clear();
        for (place, entry) in batch.entries().enumerate() {
            let Entry::Puzzle { line, slot } = entry else { continue };
            let (puzzle, outcome) = (&batch.puzzles()[slot], outcomes.get(slot));
            let used = (outcome.status == Status::Solved).then_some(outcome.used);
            let kept = batch.kept(place).next().flatten().filter(|value| !value.trim().is_empty());
            let printable = |solution: &Puzzle| Printable {
                file: batch.file.clone(),
                line,
                puzzle: puzzle.clone(),
                solution: solution.clone(),
                grade: used.map(|used| settings.ordering.grade(used)),
                hardest: used.and_then(|used| used.last()),
                kept: kept.map(String::from),
            };
            verdicts.push(match &solutions[slot] {
                Solutions::One(solution) => Ok(printable(solution)),
                Solutions::Several => {
                    Err(Unprintable { line, cause: "the puzzle has more than one solution".into() })
                }
                Solutions::None => {
                    let clash = puzzle.clash().map(|clash| format!(": {clash}")).unwrap_or_default();
                    Err(Unprintable { line, cause: format!("the puzzle has no solution{clash}") })
                }
            });
        }
    };
    let worker = || (Engine::new(&settings), Counter::new(settings.backend));
    pipeline.run(supply, worker, work, |batch, verdicts| consume(batch, verdicts)).map(drop)
}
