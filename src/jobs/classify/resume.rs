//! Takes up a job that was killed.
//!
//! What the analyses find for each puzzle goes to a journal, in input order. A later run reads the list again from
//! its start, and takes the findings from the journal for as long as that lasts. Records and totals are made afresh,
//! so every output is the same as from one unbroken run.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use super::journal::{self, JournalReader, JournalWriter};
use crate::error::Error;
use crate::input::{Batch, Entry, Fill, OpenList, ReadTask};
use crate::pipeline::Feed;
use crate::solver::Puzzle;
use crate::solver::allowance::Stopped;
use crate::solver::analysis::Analyses;

/// A puzzle's hash, and what was found for it unless it timed out.
type Finding = (u32, Option<Vec<u8>>);

fn hash(puzzle: &Puzzle) -> u32 {
    let mut text = Vec::with_capacity(81);
    puzzle.write_to(&mut text);
    xxh3_64(&text) as u32
}

/// A batch, with the findings for its puzzles if an earlier run has them.
#[derive(Default)]
pub(super) struct Resumed {
    pub batch: Batch,
    earlier: Option<Vec<Vec<u8>>>,
}

impl Resumed {
    pub(super) fn analyse(&self, analyses: &mut Analyses) -> Result<(), Stopped> {
        let is_restored = self.earlier.as_ref().and_then(|earlier| analyses.restore(earlier)).is_some();
        if is_restored { Ok(()) } else { analyses.run(self.batch.puzzles()) }
    }

    /// The journal's next frame: the findings for this batch, which has just been analysed. It is empty if they came
    /// from the journal.
    pub(super) fn news(&self, analyses: &Analyses) -> Vec<u8> {
        let finding = |entry| match entry {
            Entry::Puzzle { slot, .. } => {
                Some((hash(&self.batch.puzzles()[slot]), Some(analyses.stored(slot))))
            }
            Entry::Malformed(other) => other.timed_out().map(|puzzle| (hash(puzzle), None)),
        };
        let findings: Vec<Finding> =
            self.batch.entries().filter(|_| self.earlier.is_none()).filter_map(finding).collect();
        if findings.is_empty() {
            Vec::new()
        } else {
            postcard::to_allocvec(&findings).expect("they are numbers")
        }
    }
}

/// A list whose first batches come with their findings.
pub(super) struct Resuming<'a> {
    open_list: OpenList<'a>,
    /// `None` once all of it has been used.
    journal: Option<JournalReader>,
    waiting: VecDeque<Finding>,
    /// The rest of the batch in which the journal ended. It becomes the next batch.
    rest: Option<Batch>,
    time_limit: Duration,
}

impl<'a> Resuming<'a> {
    pub(super) fn from_the_start(open_list: OpenList<'a>) -> Self {
        Self { open_list, journal: None, waiting: VecDeque::new(), rest: None, time_limit: Duration::ZERO }
    }

    /// `job` describes all that the findings depend on, apart from the puzzles. A folder with another job is refused.
    pub(super) fn from_folder(
        open_list: OpenList<'a>,
        folder: &Path,
        job: Value,
        time_limit: Option<Duration>,
    ) -> Result<(Self, JournalWriter), Error> {
        let (reader, writer) = journal::open(folder, job)?;
        let time_limit = time_limit.unwrap_or_default();
        Ok((Self { journal: Some(reader), time_limit, ..Self::from_the_start(open_list) }, writer))
    }

    /// Attaches the journal's findings to the batch. If the journal ends within the batch, that is cut there.
    fn recall(&mut self, resumed: &mut Resumed, is_end: bool) -> Result<(), Error> {
        let (Some(journal), batch) = (&mut self.journal, &mut resumed.batch) else { return Ok(()) };
        // Read one finding more than the batch needs, to learn whether the journal ends here.
        while self.waiting.len() <= batch.puzzles().len()
            && let Some(findings) = journal.next::<Vec<Finding>>()?
        {
            self.waiting.extend(findings);
        }
        let known = self.waiting.len().min(batch.puzzles().len());
        let findings = Vec::from_iter(self.waiting.drain(..known));
        let differs =
            findings.iter().zip(batch.puzzles()).position(|(found, puzzle)| found.0 != hash(puzzle));
        match differs {
            Some(slot) => {
                return Err(journal.of_another_job(&format!(
                    "puzzle at line {} of {}",
                    batch.line(slot),
                    batch.file
                )));
            }
            None if is_end && !self.waiting.is_empty() => {
                return Err(journal.of_another_job("number of puzzles"));
            }
            None if self.waiting.is_empty() => self.journal = None,
            None => {}
        }
        if known == 0 {
            return Ok(());
        }
        if known < batch.puzzles().len() {
            let [first, rest] = batch.cut_before(known);
            (*batch, self.rest) = (first, Some(rest));
        }
        if findings.iter().any(|(_, found)| found.is_none()) {
            *batch = batch.timed_out(self.time_limit, |slot| findings[slot].1.is_none());
        }
        resumed.earlier = Some(findings.into_iter().filter_map(|(_, found)| found).collect());
        Ok(())
    }
}

impl Feed for Resuming<'_> {
    type Batch = Resumed;

    fn of_list(resumed: &mut Resumed) -> Option<&mut Batch> {
        Some(&mut resumed.batch)
    }

    fn read_task(&mut self) -> Option<ReadTask<Resumed>> {
        let read_task =
            (self.journal.is_none() && self.rest.is_none()).then(|| self.open_list.read_task())??;
        Some(Box::new(|resumed| {
            resumed.earlier = None;
            read_task(&mut resumed.batch)
        }))
    }

    fn fill(&mut self, resumed: &mut Resumed) -> Result<Fill, Error> {
        resumed.earlier = None;
        if let Some(rest) = self.rest.take() {
            resumed.batch = rest;
            return Ok(Fill::Ready);
        }
        let fill = self.open_list.read(&mut resumed.batch)?;
        self.recall(resumed, fill == Fill::End).map(|()| fill)
    }
}
