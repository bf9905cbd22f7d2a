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

/// Samples take turns at different stretches of the sequence, which hold about this many puzzles together.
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

/// Stretches of one list, written when first needed.
pub(crate) struct Slices {
    pub list: Rc<LoadedList>,
    /// That of its isomorphs, or `None` for the puzzles as they are written.
    seed: Option<u64>,
    /// By first number and size.
    written: RefCell<HashMap<(usize, usize), Rc<Slice>>>,
}

impl Slices {
    /// Samples of ever new isomorphs, for a speed that no solver can learn by heart.
    pub(crate) fn of_isomorphs(list: &Rc<LoadedList>, seed: u64) -> Rc<Self> {
        Rc::new(Self { list: list.clone(), seed: Some(seed), written: RefCell::default() })
    }

    /// Stretches that cover the list, for a verdict that no puzzle escapes.
    pub(crate) fn as_written(list: &Rc<LoadedList>) -> Rc<Self> {
        Rc::new(Self { list: list.clone(), seed: None, written: RefCell::default() })
    }

    /// A size near this one that weighs all puzzles alike, and how many stretches of it cover the list, if they are to.
    pub(crate) fn cut(&self, size: usize) -> (usize, usize) {
        let (len, stretches) = (self.list.len(), self.list.len().div_ceil(size));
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
        let (first, list) = (round % turns * size, &self.list);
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
