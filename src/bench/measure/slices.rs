//! The files that programs are run on.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;

use tempfile::TempPath;

use super::workspace::Workspace;
use crate::bench::list::List;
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

/// Stretches of one list's isomorphs, written when first needed.
pub(crate) struct Slices {
    pub list: Rc<List>,
    seed: u64,
    /// By first number and size.
    written: RefCell<HashMap<(usize, usize), Rc<Slice>>>,
}

impl Slices {
    pub(crate) fn new(list: &Rc<List>, seed: u64) -> Rc<Self> {
        Rc::new(Self { list: list.clone(), seed, written: RefCell::default() })
    }

    /// The slice for a round, with its first number in the sequence.
    pub(crate) fn get(
        &self,
        workspace: &Workspace,
        size: usize,
        round: usize,
    ) -> io::Result<(usize, Rc<Slice>)> {
        let first = round % (PUZZLES_IN_TURN / size).clamp(1, MOST_STRETCHES) * size;
        let mut written = self.written.borrow_mut();
        if let Some(slice) = written.get(&(first, size)) {
            return Ok((first, slice.clone()));
        }
        let slice = Rc::new(Slice::new(workspace, self.list.isomorphs(self.seed, first..first + size))?);
        written.insert((first, size), slice.clone());
        Ok((first, slice))
    }
}
