//! Makes records of a document's objects, arrays and values.
//!
//! An object is like a row of a table: it has at most one puzzle, and its other values can be kept. An array is a
//! list of puzzles, or the cells or rows of one.

use crate::input::batch::Batch;
use crate::input::parse::cause::{Cause, Reading};
use crate::input::parse::columns::{ambiguous, missing, names_puzzle, names_solution};
use crate::input::parse::solution::{LatestPuzzle, drop_solutions, keep_named};
use crate::input::parse::{CELLS, is_cell, read_cells, read_line};
use crate::input::{ReadOptions, Refusal};

const MAX_DEPTH: usize = 128;
/// An object with more puzzles than this is a list of them, whose keys are ids.
const MAX_COLUMNS: usize = 8;
const MAX_KEYS_NAMED: usize = 30;

pub(super) struct Collector {
    pub line: u64,
    options: ReadOptions,
    nodes: Vec<OpenNode>,
    latest: LatestPuzzle,
    has_record: bool,
}

/// An object, array or element that has not closed yet.
#[derive(Default)]
struct OpenNode {
    is_array: bool,
    /// Under the key of a solution, or of another column than the chosen one.
    is_ignored: bool,
    line: u64,
    /// The key of the value to come. An array has the key under which it stands.
    key: Option<String>,
    cells: String,
    puzzles: Vec<(String, u64, Reading)>,
    kept: Vec<Option<String>>,
    /// For messages, until there is a first record.
    keys: Vec<String>,
}

impl Collector {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self {
            line: 1,
            options: options.clone(),
            nodes: Vec::new(),
            latest: LatestPuzzle::default(),
            has_record: false,
        }
    }

    pub(super) fn key(&mut self, key: &str) {
        if let Some(node) = self.nodes.last_mut() {
            node.key = Some(key.to_owned());
            if !self.has_record && node.keys.len() < MAX_KEYS_NAMED {
                node.keys.push(key.to_owned());
            }
        }
    }

    /// A key or a value, whichever is due.
    pub(super) fn string(&mut self, text: &str, batch: &mut Batch) -> Result<(), Refusal> {
        if !self.awaits_key() {
            return self.value(Some(text), batch);
        }
        self.key(text);
        Ok(())
    }

    pub(super) fn value(&mut self, text: Option<&str>, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(node) = self.nodes.last_mut() else { return Ok(()) };
        let key = node.key.as_deref().unwrap_or_default();
        if let Some(place) = self.options.keep.iter().position(|name| name.eq_ignore_ascii_case(key)) {
            node.kept.resize(self.options.keep.len(), None);
            node.kept[place] = text.map(String::from);
        }
        let cells = text.filter(|text| !matches!(*text, "" | " " | "None")).unwrap_or(".");
        let cells = cells.strip_suffix(".0").filter(|digit| digit.len() == 1).unwrap_or(cells);
        if node.is_array && matches!(cells.len(), 1 | 9) && cells.chars().all(is_cell) {
            node.add_cells(cells);
            return Ok(());
        }
        let reading = match text {
            Some(text) if text.len() >= 7 => read_line(text),
            _ => None,
        };
        // Under the puzzle's own key, only a title or a number is not meant as a puzzle.
        let is_remnant = |text: &&str| text.is_empty() || (text.len() > 8 && text.chars().all(is_cell));
        let reading = reading.or_else(|| {
            let remnant = text.or(Some("")).filter(is_remnant)?;
            (!node.is_array && names_puzzle(key)).then(|| read_cells(remnant, 0))
        });
        self.offer(reading, self.line, batch)
    }

    /// In JSON Lines, a new object where a key is due shows that the last one was cut short.
    pub(super) fn open_object(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        if self.awaits_key() {
            self.break_off(Cause::Unfinished, batch)?;
        }
        self.open(false)
    }

    pub(super) fn open(&mut self, is_array: bool) -> Result<(), Refusal> {
        if self.nodes.len() == MAX_DEPTH {
            return Err(
                format!("line {}: the document is nested more than {MAX_DEPTH} deep", self.line).into()
            );
        }
        let key = self.nodes.last().and_then(|parent| parent.key.clone());
        let is_ignored = self.nodes.last().is_some_and(|parent| parent.is_ignored)
            || key
                .as_deref()
                .is_some_and(|key| key == "kept" || (names_solution(key) && !self.is_chosen(key)));
        let key = key.filter(|_| is_array);
        self.nodes.push(OpenNode { is_array, is_ignored, line: self.line, key, ..OpenNode::default() });
        Ok(())
    }

    pub(super) fn close(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(mut node) = self.nodes.pop() else { return Ok(()) };
        self.emit_puzzle(&mut node, batch)?;
        if node.cells.len() > CELLS / 2 {
            let reading = read_cells(&node.cells, 0);
            return self.offer(Some(reading), node.line, batch);
        }
        match self.nodes.last_mut() {
            Some(parent) if parent.is_array => parent.add_cells(&node.cells),
            Some(parent) => parent.key = None,
            None => {}
        }
        Ok(())
    }

    /// The text is a value of the element itself if that has something to keep, and else of its parent.
    pub(super) fn close_element(&mut self, name: &str, text: &str, batch: &mut Batch) -> Result<(), Refusal> {
        if text.is_empty() {
            return self.close(batch);
        }
        let is_own = self.nodes.len() == 1 || self.nodes.last().is_some_and(|node| !node.kept.is_empty());
        if !is_own {
            let attributes = self.nodes.last_mut().map(|node| std::mem::take(&mut node.keys));
            self.close(batch)?;
            attributes.iter().flatten().for_each(|key| self.key(key));
        }
        self.key(name);
        self.value(Some(text), batch)?;
        if is_own { self.close(batch) } else { Ok(()) }
    }

    /// Ends the innermost object early. It gives its puzzle if it has one, and a malformed record if not.
    pub(super) fn break_off(&mut self, cause: Cause, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(node) = self.nodes.last() else { return Ok(()) };
        if node.puzzles.is_empty() {
            batch.push(self.line, Err(cause));
        }
        if node.is_array { Ok(()) } else { self.close(batch) }
    }

    /// Ends the input. If the document has not ended, something was lost.
    pub(super) fn abandon(&mut self, cause: Cause, batch: &mut Batch) -> Result<(), Refusal> {
        let is_open = !self.nodes.is_empty();
        while let Some(mut node) = self.nodes.pop() {
            self.emit_puzzle(&mut node, batch)?;
        }
        if is_open {
            batch.push(self.line, Err(cause));
        }
        Ok(())
    }

    fn awaits_key(&self) -> bool {
        self.nodes.last().is_some_and(|node| !node.is_array && node.key.is_none())
    }

    fn is_chosen(&self, key: &str) -> bool {
        self.options.column.as_ref().is_some_and(|column| column.eq_ignore_ascii_case(key))
    }

    /// Takes the value that was due, which may be a puzzle.
    fn offer(&mut self, reading: Option<Reading>, line: u64, batch: &mut Batch) -> Result<(), Refusal> {
        let is_outermost = self.nodes.is_empty();
        let mut node = self.nodes.pop().unwrap_or_else(|| OpenNode { is_array: true, ..OpenNode::default() });
        let key = if node.is_array { node.key.clone() } else { node.key.take() }.unwrap_or_default();
        let (is_chosen, may_lack) = (self.is_chosen(&key), self.options.column_may_lack);
        if may_lack && is_chosen {
            node.puzzles.retain(|(earlier, ..)| self.is_chosen(earlier));
        }
        let takes_any = self.options.column.is_none()
            || (may_lack && !node.puzzles.iter().any(|(earlier, ..)| self.is_chosen(earlier)));
        let is_wanted = is_chosen || (takes_any && !names_solution(&key));
        if let Some(reading) = reading.filter(|_| is_wanted && !node.is_ignored) {
            if node.puzzles.iter().any(|(earlier, ..)| *earlier == key) {
                self.emit_puzzle(&mut node, batch)?;
            }
            let is_id = key.bytes().all(|byte| byte.is_ascii_digit());
            node.puzzles.push((key, line, reading));
            if node.is_array || is_id || node.puzzles.len() > MAX_COLUMNS {
                for (_, line, reading) in std::mem::take(&mut node.puzzles) {
                    self.emit(line, reading, &node, batch)?;
                }
                // Its later puzzles belong to the list too, however few they are.
                node.line = 0;
            }
        }
        self.nodes.extend((!is_outermost).then_some(node));
        Ok(())
    }

    fn emit_puzzle(&mut self, node: &mut OpenNode, batch: &mut Batch) -> Result<(), Refusal> {
        let mut puzzles = std::mem::take(&mut node.puzzles);
        if !keep_named(&mut puzzles, |(key, ..)| key) {
            drop_solutions(&mut puzzles, |(.., reading)| reading);
        }
        if let [(first, ..), (second, ..), ..] = &puzzles[..]
            && node.line > 0
        {
            return Err(ambiguous(first, second));
        }
        puzzles.into_iter().try_for_each(|(_, line, reading)| self.emit(line, reading, node, batch))
    }

    fn emit(
        &mut self,
        line: u64,
        reading: Reading,
        node: &OpenNode,
        batch: &mut Batch,
    ) -> Result<(), Refusal> {
        let lacks = |name: &&String| !node.keys.iter().any(|key| key.eq_ignore_ascii_case(name));
        if !std::mem::replace(&mut self.has_record, true)
            && node.keys.len() < MAX_KEYS_NAMED
            && let Some(name) = self.options.keep.iter().find(lacks)
        {
            return Err(missing(name, &node.keys));
        }
        if self.latest.is_solved_by_next(&reading) && node.is_array {
            batch.skip(line, "the solution of the puzzle before it");
        } else {
            batch.push(line, reading);
            batch.keep(node.kept.iter().map(Option::as_deref));
        }
        Ok(())
    }
}

impl OpenNode {
    fn add_cells(&mut self, cells: &str) {
        // Past any puzzle's size, only the fact matters.
        if self.cells.len() < 1000 {
            self.cells.push_str(cells);
        }
    }
}
