//! Answers every record of the inputs with one line: its solution, or its canonical form.

use crate::error::Error;
use crate::input::{Batch, List};
use crate::pipeline::{Flow, InputLog, Pipeline, Progress, write_lines};
use crate::solver::allowance::Stopped;
use crate::solver::{Backend, Counter, Settings};

/// Canonical forms are found one puzzle at a time, so batches can be small, which keeps all threads busy.
const CANON_BATCH: usize = 1024;

/// The job of `ninefold solve` and `ninefold canon`: a line of text for each record of a list.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use ninefold::input::List;
/// use ninefold::jobs::{Answer, Pipeline, Question};
///
/// let (puzzles, mut text) = ([".".repeat(81).parse()?], Vec::new());
/// Answer::new(Question::Solution).run(&Pipeline::new(None)?, List::from_puzzles(&puzzles), |lines, _progress| {
///     text.extend_from_slice(lines);
///     Ok(ControlFlow::Continue(()))
/// })?;
/// assert_eq!(text, b"multiple-solutions\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What the lines tell.
    pub question: Question,
    /// For finding solutions.
    pub backend: Backend,
}

/// What [`Answer`] tells of each puzzle. A line that is no puzzle gets `malformed`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// Its solution, or else `no-solution`, `multiple-solutions` or, past a [time limit](Pipeline::time_limit), `timed-out`.
    Solution,
    /// Its smallest isomorph.
    CanonicalForm,
}

impl Answer {
    /// The job on the fastest back end.
    pub fn new(question: Question) -> Self {
        Self { question, backend: Backend::default() }
    }

    /// Gives `consume` the lines of each batch, in ASCII.
    ///
    /// # Errors
    ///
    /// The list cannot be read or holds no puzzle, `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        list: List,
        consume: impl FnMut(&[u8], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        match self.question {
            Question::Solution => {
                let limit = Settings::default().batch_limit();
                pipeline.stream((list, limit), || Counter::new(self.backend), write_solutions, consume)
            }
            Question::CanonicalForm => {
                pipeline.stream((list, CANON_BATCH), || (), write_canonical_forms, consume)
            }
        }
    }
}

fn write_solutions(counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>) -> Result<(), Stopped> {
    let solutions = counter.solve(batch.puzzles())?;
    write_lines(batch, text, |slot, _, text| match solutions[slot].only() {
        Ok(solution) => solution.write_to(text),
        Err(status) => text.extend(status.name().as_bytes()),
    });
    Ok(())
}

fn write_canonical_forms(_: &mut (), batch: &Batch, text: &mut Vec<u8>) -> Result<(), Stopped> {
    write_lines(batch, text, |slot, _, text| batch.puzzles()[slot].canonical().write_to(text));
    Ok(())
}
