//! Answers every record of the inputs with one line: its solution, or its canonical form.

use super::input_log::InputLog;
use super::pipeline::{Flow, Pipeline, Progress};
use crate::error::Error;
use crate::input::{Batch, Entry, List};
use crate::schema::{MALFORMED, TIMED_OUT};
use crate::solver::{Backend, Counter, Settings, Solutions, Status};

/// There are no lanes to fill, and small batches keep all threads busy.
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

impl Pipeline {
    /// Gives `consume` what `work` makes of each batch of a list, which has at most so many records.
    pub(super) fn stream<W: Send, T: Send>(
        &self,
        (list, batch_limit): (List, usize),
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, &Batch, &mut Vec<T>) + Sync,
        mut consume: impl FnMut(&[T], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        let open_list = list.open(batch_limit, self.threads())?;
        let mut log = InputLog::new(open_list.bytes());
        self.run(open_list, new_worker, work, |batch, made| consume(made, log.note(batch)))?;
        Ok(log)
    }
}

fn write_solutions(counter: &mut Counter, batch: &Batch, text: &mut Vec<u8>) {
    let solutions = counter.solve(batch.puzzles());
    write_lines(batch, text, |slot, _, text| match &solutions[slot] {
        Solutions::One(solution) => solution.write_to(text),
        Solutions::None => text.extend(Status::NoSolution.name().as_bytes()),
        Solutions::Several => text.extend(Status::MultipleSolutions.name().as_bytes()),
    });
}

fn write_canonical_forms(_: &mut (), batch: &Batch, text: &mut Vec<u8>) {
    write_lines(batch, text, |slot, _, text| batch.puzzles()[slot].canonical().write_to(text));
}

/// `write_answer` gets each puzzle's slot, and its number in its list.
pub(super) fn write_lines(
    batch: &Batch,
    text: &mut Vec<u8>,
    mut write_answer: impl FnMut(usize, u64, &mut Vec<u8>),
) {
    text.clear();
    for (number, entry) in (batch.first_index..).zip(batch.entries()) {
        match entry {
            Entry::Malformed(bad) if bad.timed_out().is_some() => text.extend(TIMED_OUT.as_bytes()),
            Entry::Malformed(_) => text.extend(MALFORMED.as_bytes()),
            Entry::Puzzle { slot, .. } => write_answer(slot, number, text),
        }
        text.push(b'\n');
    }
}
