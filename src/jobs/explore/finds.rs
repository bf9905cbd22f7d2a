//! What [`Explore`](super::Explore) tells while it runs, and at its end.

use crate::error::{Error, Message};
use crate::pipeline::{Flow, InputLog, Progress};
use crate::solver::Puzzle;
use crate::text::counted;

/// So many of the puzzles that were held back are passed on at a time.
const HELD_AT_A_TIME: usize = 4096;

/// News from a run of [`Explore`](super::Explore).
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Finds<'a> {
    /// The next puzzles of the result.
    pub puzzles: &'a [Puzzle],
    /// In a climb, a puzzle that beats all earlier finds, with its value of the field to sort by.
    pub best: Option<(&'a Puzzle, &'a str)>,
}

pub(super) type Consumer<'a> = dyn FnMut(&Finds, Progress) -> Flow + 'a;

/// How a run of [`Explore`](super::Explore) went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Explored {
    /// What was read.
    pub log: InputLog,
    /// How many puzzles were passed on.
    pub found: u64,
    /// How many grids were given up at the [time limit](crate::jobs::Pipeline::time_limit), and the first of them.
    pub given_up: Option<(u64, Puzzle)>,
    /// If there was no puzzle to pass on: why, and what may help.
    pub why_none: Option<Message>,
}

impl Explored {
    /// If grids were given up: that the result may lack some puzzles.
    pub fn warning(&self) -> Option<Message> {
        let (count, first) = self.given_up.as_ref()?;
        let cause = Message::from(format!("{} took longer than ", counted(*count, "new grid")));
        Some(cause.option("time_limit").and(format!(", so puzzles may be missing; the first is {first}")))
    }

    pub(super) fn new(log: InputLog) -> Self {
        Self { log, found: 0, given_up: None, why_none: None }
    }

    pub(super) fn give_up(&mut self, grids: &[Puzzle]) {
        if let Some(first) = grids.first() {
            self.given_up.get_or_insert_with(|| (0, first.clone())).0 += grids.len() as u64;
        }
    }

    /// Passes on the puzzles that were held back to be sorted.
    pub(super) fn release(
        &mut self,
        held: &[Puzzle],
        progress: Progress,
        consume: &mut Consumer,
    ) -> Result<(), Error> {
        for puzzles in held.chunks(HELD_AT_A_TIME) {
            self.found += puzzles.len() as u64;
            if consume(&Finds { puzzles, best: None }, progress)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
