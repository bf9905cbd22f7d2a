//! A list of puzzles in memory, and the endless sequence of puzzles that is timed.
//!
//! The sequence goes through the list in a fixed random order, again and again. A puzzle's *place* is its index in
//! the list, and its *number* is its index in the sequence. Each number has its own seeded isomorph.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use fastrand::Rng;
use xxhash_rust::xxh3::{Xxh3, xxh3_64_with_seed};

use crate::bench::stored::ListId;
use crate::error::Error;
use crate::input::{self, Batch, Fill};
use crate::pipeline::InputLog;
use crate::solver::{Grade, Puzzle, Settings};

pub(crate) struct LoadedList {
    pub id: ListId,
    pub puzzles: Vec<Puzzle>,
    /// The line of each puzzle in its file.
    pub lines: Vec<u64>,
    /// All places in a fixed random order, so that any stretch of it is a fair sample of a sorted list.
    pub shuffled: Vec<usize>,
    /// The grade of each puzzle under the default ordering, computed when first needed.
    pub grades: OnceCell<Vec<Option<Grade>>>,
}

impl LoadedList {
    pub(super) fn new(name: &str, puzzles: Vec<Puzzle>, lines: Vec<u64>) -> Self {
        let mut hasher = Xxh3::new();
        let mut text = Vec::new();
        for puzzle in &puzzles {
            text.clear();
            puzzle.write_to(&mut text);
            text.push(b'\n');
            hasher.update(&text);
        }
        let mut shuffled = Vec::from_iter(0..puzzles.len());
        let mut rng = Rng::with_seed(0);
        (1..puzzles.len()).for_each(|last| shuffled.swap(last, rng.u64(..=last as u64) as usize));
        let id = ListId { name: name.into(), puzzles: puzzles.len() as u64, hash: hex(hasher.digest()) };
        Self { id, puzzles, lines, shuffled, grades: OnceCell::new() }
    }

    pub(super) fn built_in(name: &str, puzzles: Vec<Puzzle>) -> Self {
        let lines = (1..=puzzles.len() as u64).collect();
        Self::new(name, puzzles, lines)
    }

    pub(super) fn len(&self) -> usize {
        self.puzzles.len()
    }

    /// Splits the list's places into consecutive ranges of at most `size`.
    pub(super) fn chunks(&self, size: usize) -> impl Iterator<Item = Range<usize>> {
        (0..self.len()).step_by(size).map(move |start| start..self.len().min(start + size))
    }

    /// The place in the list of the puzzle that has this number in the sequence.
    pub(super) fn place_of(&self, number: usize) -> usize {
        self.shuffled[number % self.len()]
    }

    /// The isomorphs that have these numbers in the sequence.
    pub(super) fn isomorphs(&self, seed: u64, numbers: Range<usize>) -> Vec<Puzzle> {
        numbers.map(|number| seeded_isomorph(&self.puzzles[self.place_of(number)], seed, number)).collect()
    }

    /// Names a puzzle in a message.
    pub(super) fn locate(&self, place: usize) -> String {
        format!("{}, line {}", self.id.name, self.lines[place])
    }
}

/// A random isomorph of `puzzle` that depends only on `seed` and `number`.
pub(super) fn seeded_isomorph(puzzle: &Puzzle, seed: u64, number: usize) -> Puzzle {
    puzzle.random_isomorph(xxh3_64_with_seed(&(number as u64).to_le_bytes(), seed))
}

pub(super) fn hex(hash: u64) -> String {
    format!("{hash:016x}")
}

/// One list for each input that has puzzles.
pub(crate) fn read_lists(list: input::List, log: &mut InputLog) -> Result<Vec<Rc<LoadedList>>, Error> {
    let mut reader = list.open(Settings::default().batch_limit(), 1)?;
    let mut batch = Batch::default();
    let mut read = Vec::new();
    loop {
        match reader.read(&mut batch)? {
            Fill::NotYet => continue,
            Fill::End => break,
            Fill::Ready => log.note(&batch),
        };
        if batch.is_first {
            read.push((batch.file.clone(), Vec::new(), Vec::new()));
        }
        if let Some((_, puzzles, lines)) = read.last_mut() {
            puzzles.extend_from_slice(batch.puzzles());
            lines.extend((0..batch.puzzles().len()).map(|slot| batch.line(slot)));
        }
    }
    read.retain(|(_, puzzles, _)| !puzzles.is_empty());
    Ok(read
        .into_iter()
        .map(|(name, puzzles, lines)| Rc::new(LoadedList::new(&name, puzzles, lines)))
        .collect())
}
