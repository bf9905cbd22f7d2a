//! The files that programs are run on.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use tempfile::TempPath;

use super::workspace::Workspace;
use crate::bench::list::LoadedList;
use crate::classifier::solve_all;
use crate::solver::{Puzzle, Solutions};

/// Samples of isomorphs cycle through several stretches of the list's sequence, which hold about this many puzzles
/// together.
const PUZZLES_IN_TURN: usize = 1 << 17;
const MOST_STRETCHES: usize = 32;

/// Some puzzles, and a file with one of them on each line.
pub(crate) struct Slice {
    pub puzzles: Vec<Puzzle>,
    file: TempPath,
    solutions: OnceCell<Vec<Solutions>>,
}

impl Slice {
    pub(crate) fn new(workspace: &Workspace, puzzles: Vec<Puzzle>) -> io::Result<Self> {
        let mut text = Vec::with_capacity(puzzles.len() * 82);
        for puzzle in &puzzles {
            puzzle.write_to(&mut text);
            text.push(b'\n');
        }
        let mut file =
            tempfile::Builder::new().prefix("list-").suffix(".txt").tempfile_in(workspace.folder())?;
        file.write_all(&text)?;
        Ok(Self { puzzles, file: file.into_temp_path(), solutions: OnceCell::new() })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.file
    }

    pub(crate) fn solutions(&self) -> &[Solutions] {
        self.solutions.get_or_init(|| solve_all(&self.puzzles))
    }
}

/// The slices of one list that samples run on. Each file is written when it is first needed.
pub(crate) struct Slices {
    pub list: Rc<LoadedList>,
    /// The seed of the isomorphs, or `None` for the puzzles as they are written.
    seed: Option<u64>,
    /// The slices that have been written, by their first number in the sequence and their size.
    written: RefCell<HashMap<(usize, usize), Rc<Slice>>>,
}

impl Slices {
    /// Slices of random isomorphs, so that a solver cannot gain from having seen a puzzle before.
    pub(crate) fn of_isomorphs(list: &Rc<LoadedList>, seed: u64) -> Rc<Self> {
        Rc::new(Self { list: list.clone(), seed: Some(seed), written: RefCell::default() })
    }

    /// Slices of the puzzles as they are written. Together they cover the list, so that every puzzle counts in a
    /// verdict.
    pub(crate) fn as_written(list: &Rc<LoadedList>) -> Rc<Self> {
        Rc::new(Self { list: list.clone(), seed: None, written: RefCell::default() })
    }

    /// Adjusts a sample size so that all puzzles of the list are run about equally often. Returns that size, and the
    /// number of stretches that cover the list. For isomorphs, the size stays and the number is 0.
    pub(crate) fn cut(&self, size: usize) -> (usize, usize) {
        let len = self.list.len();
        let stretches = self.list.len().div_ceil(size);
        match self.seed {
            Some(_) => (size, 0),
            None if size >= len => (size - size % len, 1),
            None => (len.div_ceil(stretches), stretches),
        }
    }

    /// The slice for a round, with its first number in the sequence.
    pub(crate) fn get(
        &self,
        workspace: &Workspace,
        size: usize,
        round: usize,
    ) -> io::Result<(usize, Rc<Slice>)> {
        let turns = if self.seed.is_some() {
            (PUZZLES_IN_TURN / size).clamp(1, MOST_STRETCHES)
        } else {
            self.cut(size).1
        };
        let first = round % turns * size;
        let list = &self.list;
        let mut written = self.written.borrow_mut();
        if let Some(slice) = written.get(&(first, size)) {
            return Ok((first, slice.clone()));
        }
        let puzzles = match self.seed {
            Some(seed) => list.isomorphs(seed, first..first + size),
            None => (first..first + size).map(|number| list.puzzles[list.place_of(number)].clone()).collect(),
        };
        let slice = Rc::new(Slice::new(workspace, puzzles)?);
        written.insert((first, size), slice.clone());
        Ok((first, slice))
    }
}
