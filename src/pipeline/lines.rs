//! The plainest kind of job: one result for each record of a list.

use super::input_log::InputLog;
use super::progress::{Flow, Progress};
use super::workers::Pipeline;
use crate::error::Error;
use crate::input::{Batch, Entry, List, Malformed};
use crate::schema::{MALFORMED, TIMED_OUT};
use crate::solver::allowance::Stopped;

impl Pipeline {
    /// Cuts a list into batches of at most `batch_limit` records, and gives `consume` what `work` makes of each.
    pub(crate) fn stream<W: Send, T: Send>(
        &self,
        (list, batch_limit): (List, usize),
        new_worker: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, &Batch, &mut Vec<T>) -> Result<(), Stopped> + Sync,
        mut consume: impl FnMut(&[T], Progress) -> Flow,
    ) -> Result<InputLog, Error> {
        let open_list = list.open(batch_limit, self.threads())?;
        let mut log = InputLog::new(open_list.bytes());
        self.run(open_list, new_worker, work, |batch, made| consume(made, log.note(batch)))?;
        Ok(log)
    }
}

/// Overwrites `text` with a line for each record. For a puzzle, `write_answer` writes it, given the puzzle's slot and
/// the record's number in its file. Any other record gets its status.
pub(crate) fn write_lines(
    batch: &Batch,
    text: &mut Vec<u8>,
    mut write_answer: impl FnMut(usize, u64, &mut Vec<u8>),
) {
    text.clear();
    for (number, entry) in (batch.first_index..).zip(batch.entries()) {
        match entry {
            Entry::Malformed(bad) => text.extend(status_of(bad).as_bytes()),
            Entry::Puzzle { slot, .. } => write_answer(slot, number, text),
        }
        text.push(b'\n');
    }
}

pub(crate) fn status_of(bad: &Malformed) -> &'static str {
    if bad.timed_out().is_some() { TIMED_OUT } else { MALFORMED }
}
