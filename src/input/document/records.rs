//! Turns the puzzles of a document into records, and accounts for each row of JSON Lines.

use super::found::Found;
use crate::error::Message;
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::latest::Latest;
use crate::input::options::ReadOptions;
use crate::input::parse::cause::Cause;
use crate::input::parse::columns::{ambiguous, choose_a_column, missing, names_puzzle};
use crate::input::parse::lines::decode;
use crate::input::parse::solution::{is_full, solves};
use crate::solver::Puzzle;

const MAX_PATHS_NAMED: usize = 31;

/// Adds a document's records to batches. A *row* is an outermost value: JSON Lines has many, and other documents have
/// one.
pub(super) struct Recorder {
    pub options: ReadOptions,
    latest: Latest,
    /// The document's first puzzle, and the column that it is in.
    first: Option<(Puzzle, String)>,
    /// The column in which the solution of the first puzzle was found.
    solutions: Option<String>,
    /// For each kept column, whether its key has been seen.
    has_kept: Vec<bool>,
    /// Whether the key of the chosen column has been seen.
    has_column: bool,
    has_record: bool,
    /// The first few paths of keys, to be listed in messages.
    paths: Vec<String>,
    /// Whether the current row has given a record or been counted as skipped.
    row_has_given: bool,
    /// The paths of the current row's first two records, for the error if a row of JSON Lines has several.
    row_paths: Vec<String>,
    /// Whether any row so far was an object on one line, as in JSON Lines.
    pub has_had_line: bool,
    /// The error for such a row that held several puzzles. It is raised only once there is a second row, since a
    /// single line may be a whole document with a list in it.
    crowded_line: Option<Refusal>,
    /// The text of the current row, if whole rows are to be passed on.
    pub row_text: Option<Vec<u8>>,
}

impl Recorder {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self {
            options: options.clone(),
            latest: Latest::default(),
            first: None,
            solutions: None,
            has_kept: vec![false; options.keep.len()],
            has_column: false,
            has_record: false,
            paths: Vec::new(),
            row_has_given: false,
            row_paths: Vec::new(),
            has_had_line: false,
            crowded_line: None,
            row_text: options.whole_rows.then(Vec::new),
        }
    }

    pub(super) fn note_key(&mut self, path: impl FnOnce() -> String, is_at: impl Fn(&str) -> bool) {
        if self.has_record && self.lacking_answer().is_none() {
            return;
        }
        self.has_kept.iter_mut().zip(&self.options.keep).for_each(|(has, name)| *has |= is_at(name));
        self.has_column |= self.options.column.as_deref().is_some_and(is_at);
        if self.paths.len() < MAX_PATHS_NAMED {
            let path = path();
            if !self.paths.contains(&path) {
                self.paths.push(path);
            }
        }
    }

    /// The key of the answers, if no row has had it so far. It is an error only if all rows lack it.
    fn lacking_answer(&self) -> Option<&String> {
        self.options.answer_place().filter(|&place| self.has_kept.get(place) == Some(&false))?;
        self.options.answer.as_ref()
    }

    pub(super) fn finish(&self) -> Result<(), Refusal> {
        match self.lacking_answer() {
            Some(name) if self.has_record => Err(missing(name, &self.paths)),
            _ => Ok(()),
        }
    }

    /// Turns a puzzle into a record, or counts it as skipped if it is a solution. `ends_row` is false if more of its
    /// row is to come.
    pub(super) fn record(&mut self, found: Found, ends_row: bool, batch: &mut Batch) -> Result<(), Refusal> {
        if !std::mem::replace(&mut self.has_record, true)
            && let Some(lacking) = (0..self.has_kept.len())
                .find(|&place| !self.has_kept[place] && Some(place) != self.options.answer_place())
        {
            return Err(missing(&self.options.keep[lacking], &self.paths));
        }
        if self.row_text.is_some() && !ends_row {
            return Err(self.not_json_lines(found.line));
        }
        self.row_has_given = true;
        if self.is_among_solutions(&found) {
            batch.skip(found.line, "the solution of a puzzle before it");
            return Ok(());
        }
        let Some(reading) = self.latest.admit(found.line, found.reading, batch) else { return Ok(()) };
        batch.push(found.line, reading);
        batch.keep(found.kept.iter().map(Option::as_deref));
        if let Some(text) = &self.row_text {
            batch.add_original(&decode(text), "\n");
        }
        // An array that is asked for, or called `puzzles`, is meant as a list.
        if self.row_paths.len() < 2
            && !found.is_chosen
            && !(names_puzzle(&found.key) && found.key.ends_with('s'))
        {
            self.row_paths.push(found.path);
        }
        Ok(())
    }

    /// Whether `found` is a full grid in the column of solutions. A table that is stored column by column has all its
    /// solutions after all its puzzles, so that column is recognised by its holding the solution of the first puzzle.
    fn is_among_solutions(&mut self, found: &Found) -> bool {
        let Ok(grid) = &found.reading else { return false };
        let column = || found.path.trim_end_matches(|c: char| c.is_ascii_digit());
        if !is_full(grid) {
            self.first.get_or_insert_with(|| (grid.clone(), column().into()));
            return false;
        }
        if self
            .first
            .as_ref()
            .is_some_and(|(puzzle, its_column)| its_column != column() && solves(grid, puzzle))
        {
            self.solutions = Some(column().into());
        }
        self.solutions.as_deref() == Some(column())
    }

    pub(super) fn not_json_lines(&self, line: u64) -> Refusal {
        Refusal::from(format!("line {line}: "))
            .option("whole_rows")
            .and(" needs JSON Lines, with one puzzle in each row of up to 16 MiB")
    }

    pub(super) fn malformed(&mut self, line: u64, cause: Cause, batch: &mut Batch) {
        self.row_has_given = true;
        if let Some(malformed) = self.latest.admit(line, Err(cause), batch) {
            batch.push(line, malformed);
        }
    }

    /// Accounts for a row, or an item of a list, that holds no puzzle. `size` is that of another Sudoku in it.
    pub(super) fn without_puzzle(&mut self, line: u64, size: Option<usize>, batch: &mut Batch) {
        self.row_has_given = true;
        match size {
            Some(size) => self.malformed(line, Cause::Size(size), batch),
            None => batch.skip(line, "an entry without a puzzle"),
        }
    }

    /// Ends a row, and counts it if it gave nothing. `is_line` says whether the row was an object on one line. Such a
    /// row may hold several puzzles only if it is the whole document.
    pub(super) fn end_row(
        &mut self,
        (line, is_line): (u64, bool),
        size: Option<usize>,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        if !self.row_has_given {
            self.without_puzzle(line, size, batch);
        }
        self.row_has_given = false;
        let paths = std::mem::take(&mut self.row_paths);
        if !is_line {
            return Ok(());
        }
        let at_line = || Message::from(format!("line {line}: "));
        let fault = match &paths[..] {
            [first, second] if first != second => Some(at_line().and(ambiguous(first, second))),
            [path, _] => {
                Some(at_line().and(choose_a_column(&format!("the row has several puzzles under {path:?}"))))
            }
            _ => None,
        };
        self.crowded_line = self.crowded_line.take().or(fault);
        let is_among_lines = std::mem::replace(&mut self.has_had_line, true);
        self.crowded_line.take_if(|_| is_among_lines).map_or(Ok(()), Err)
    }

    /// Ends a row that breaks off, with one malformed record.
    pub(super) fn break_row(&mut self, line: u64, batch: &mut Batch) {
        self.malformed(line, Cause::Unfinished, batch);
        self.row_has_given = false;
        self.row_paths.clear();
    }

    pub(super) fn why_no_puzzle(&self) -> Message {
        match &self.options.column {
            Some(column) if !self.has_column && !self.options.column_may_lack => missing(column, &self.paths),
            _ if self.paths.is_empty() => "none of its values has 81 cells".into(),
            _ => format!(
                "none of its values has 81 cells, other than solutions; it has {:?}{}",
                self.paths,
                if self.paths.len() == MAX_PATHS_NAMED { " and more" } else { "" }
            )
            .into(),
        }
    }
}
