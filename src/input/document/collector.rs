//! Finds the puzzles in a document's objects, arrays and values.
//!
//! It keeps a stack of the open nodes. A value that looks like a puzzle is not a record at once, because its
//! solution, a second spelling of it or a value to keep may still follow. So it waits in the innermost node. When a
//! node closes:
//!
//! 1. Solutions and duplicates among its waiting puzzles are dropped.
//! 2. If one puzzle is left, that takes the node's kept values and moves up to the parent. It becomes a record when
//!    the outermost node closes.
//! 3. If different puzzles are left, the node and all nodes around it are *lists*. Their puzzles become records now,
//!    and later ones do so without waiting.

use super::found::{Found, fill_kept, narrow_pair, narrow_row};
use super::node::{OpenNode, is_at, path};
use super::records::Recorder;
use crate::input::batch::Batch;
use crate::input::error::Refusal;
use crate::input::options::ReadOptions;
use crate::input::parse::cause::{Cause, Reading};
use crate::input::parse::columns::{ambiguous, names_puzzle, names_solution};
use crate::input::parse::lines::MAX_LINE_BYTES;
use crate::input::parse::numbers::{NO_NUMBER, answer_in_numbers, whole};
use crate::input::parse::solution::{FEWEST_GIVENS, is_full, lone_digits};
use crate::input::parse::{CELLS, cell_word, is_cell, read_cells, read_line, smaller_size};

const MAX_DEPTH: usize = 128;
/// A node with more waiting puzzles than this is taken for a list, which bounds the memory for them.
const MAX_WAITING: usize = 16;

pub(super) struct Collector {
    pub line: u64,
    pub recorder: Recorder,
    nodes: Vec<OpenNode>,
    /// The latest line with text outside any row.
    stray_line: u64,
}

impl Collector {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self { line: 1, recorder: Recorder::new(options), nodes: Vec::new(), stray_line: 0 }
    }

    pub(super) fn is_between_rows(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(super) fn too_long(&self) -> Refusal {
        format!("line {}: a value is longer than {MAX_LINE_BYTES} bytes", self.line).into()
    }

    pub(super) fn key(&mut self, key: &str) {
        let Some(node) = self.nodes.last_mut() else { return };
        node.key = Some(key.to_owned());
        self.recorder.note_key(|| path(&self.nodes), |name| is_at(&self.nodes, name));
    }

    /// Handles a JSON string, as a key or as a value, whichever comes next.
    pub(super) fn string(&mut self, text: &str, batch: &mut Batch) -> Result<(), Refusal> {
        if !self.awaits_key() {
            return self.value(Some(text), batch);
        }
        self.key(text);
        Ok(())
    }

    /// Handles a value, which is `None` for a null. It may be an answer, a value to keep, a cell of a grid or a
    /// puzzle.
    pub(super) fn value(&mut self, text: Option<&str>, batch: &mut Batch) -> Result<(), Refusal> {
        if self.take_answer(text) {
            return self.offer(None, self.line, batch);
        }
        let keep = &self.recorder.options.keep;
        let is_named = self.is_at_column();
        let answer = self.recorder.options.answer_place();
        let is_kept = |&place: &usize| Some(place) != answer && is_at(&self.nodes, &keep[place]);
        let places = Vec::from_iter((0..keep.len()).filter(is_kept));
        let Some(node) = self.nodes.last_mut() else {
            self.stray_value(text, batch);
            return Ok(());
        };
        for place in places {
            node.kept.resize(keep.len(), None);
            node.kept[place] = text.map(String::from);
        }
        node.is_chat |= matches!(node.key.as_deref(), Some("role" | "from"))
            && matches!(text, Some("system" | "user" | "human" | "assistant" | "model" | "gpt"));
        let cells = cell_word(text.filter(|text| !text.trim().is_empty()).unwrap_or("."));
        if node.is_array && matches!(cells.len(), 1 | 9) && cells.chars().all(is_cell) {
            node.add_cells(cells);
            return Ok(());
        }
        let text = text.unwrap_or_default();
        let mut reading = if text.len() >= 7 { read_line(text) } else { None };
        // Under the puzzle's own key, an empty text or a string of cells is a damaged puzzle. A title or a short
        // number is not.
        let is_remnant = text.is_empty() || (text.len() > 8 && text.chars().all(is_cell));
        if is_remnant && !node.is_array && (is_named || node.key.as_deref().is_some_and(names_puzzle)) {
            reading = reading.or_else(|| Some(read_cells(text, 0)));
        }
        if reading.is_none() && text.len() >= 16 {
            node.unread_digits = node.unread_digits.max(lone_digits(text));
            node.size = node.size.or_else(|| smaller_size(text));
        }
        self.offer(reading, self.line, batch)
    }

    /// Stores the value if it is the answer, or an item of an array that is the answer. Returns true if the value
    /// needs no further reading, and false if it could also be the puzzle.
    fn take_answer(&mut self, text: Option<&str>) -> bool {
        let options = &self.recorder.options;
        let is_column = self.is_at_column();
        let is_answer = |_: &usize| options.answer.as_ref().is_some_and(|name| is_at(&self.nodes, name));
        let Some(place) = options.answer_place().filter(is_answer) else { return false };
        let is_item = self.nodes.last().is_some_and(|node| node.is_array);
        let Some(owner) = self.nodes.iter_mut().rfind(|node| !node.is_array) else { return false };
        owner.kept.resize(options.keep.len(), None);
        match &mut owner.kept[place] {
            Some(items) if is_item && items.len() > MAX_LINE_BYTES => {}
            Some(items) if is_item => items.extend([" ", text.unwrap_or(".")]),
            answer => *answer = text.or(is_item.then_some(".")).map(String::from),
        }
        !is_column && !owner.key.as_deref().is_some_and(names_puzzle)
    }

    /// Called when an array has closed. If that array is the answer and its items are a grid in numbers, this
    /// replaces them by the grid's 81 cells.
    fn end_answer(&mut self) {
        let options = &self.recorder.options;
        let is_answer = |_: &usize| options.answer.as_ref().is_some_and(|name| is_at(&self.nodes, name));
        let Some(place) = options.answer_place().filter(is_answer) else { return };
        let Some(Some(items)) = self.nodes.last_mut().and_then(|owner| owner.kept.get_mut(place)) else {
            return;
        };
        let number =
            |word: &str| word.parse().map(whole).or(word.parse::<bool>().map(u8::from)).unwrap_or(NO_NUMBER);
        let grid = answer_in_numbers(&Vec::from_iter(items.split(' ').map(number)), options.offset);
        if let Some(grid) = grid {
            *items = grid.to_string();
        }
    }

    /// Counts a line of JSON Lines as skipped, once, if it has values outside any object or array.
    fn stray_value(&mut self, text: Option<&str>, batch: &mut Batch) {
        if std::mem::replace(&mut self.stray_line, self.line) != self.line {
            batch.skip(self.line, text.unwrap_or_default());
        }
    }

    /// Opens a JSON object. If it comes where a key was expected, or starts a line while a row of JSON Lines is still
    /// open, the object before it was cut short.
    pub(super) fn open_object(&mut self, starts_line: bool, batch: &mut Batch) -> Result<(), Refusal> {
        if self.awaits_key() || (starts_line && self.is_in_a_line()) {
            self.break_off(batch)?;
            if let Some(text) = self.recorder.row_text.as_mut().filter(|_| self.nodes.is_empty()) {
                *text = b"{".into();
            }
        }
        self.open(false)
    }

    pub(super) fn open(&mut self, is_array: bool) -> Result<(), Refusal> {
        if self.nodes.len() == MAX_DEPTH {
            return Err(
                format!("line {}: the document is nested more than {MAX_DEPTH} deep", self.line).into()
            );
        }
        let parent = self.nodes.last();
        let is_column = self.is_at_column();
        let key = parent.and_then(|parent| parent.key.as_deref());
        let is_aside = !is_column && key.is_some_and(|key| key == "kept" || names_solution(key));
        self.nodes.push(OpenNode {
            is_array,
            is_ignored: parent.is_some_and(|parent| parent.is_ignored) || is_aside,
            is_chosen: parent.is_some_and(|parent| parent.is_chosen) || is_column,
            line: self.line,
            key: key.filter(|_| is_array).map(String::from),
            ..OpenNode::default()
        });
        Ok(())
    }

    /// Closes the innermost node, and moves what it holds to its parent.
    pub(super) fn close(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        self.narrow(batch)?;
        let Some(mut node) = self.nodes.pop() else { return Ok(()) };
        if node.is_array {
            self.end_answer();
        }
        let is_grid = node.cells.len() > CELLS / 2;
        let is_band = !is_grid && self.nodes.last().is_some_and(|parent| parent.is_array);
        if !is_band && !node.is_ignored {
            node.size = node.size.or_else(|| smaller_size(&node.cells));
        }
        if let Some(parent) = self.nodes.last_mut() {
            parent.take_over(&node, is_band);
        }
        let is_item = match &self.nodes[..] {
            [.., parent] if parent.puzzle_key.is_some() => {
                parent.puzzle_key == parent.key.clone().or(Some(String::new()))
            }
            [outermost] => outermost.is_array,
            _ => false,
        };
        if let Some(mut found) = node.found.pop() {
            fill_kept(&mut found.kept, &node.kept);
            self.add(found, batch)?;
        } else if is_item && !(node.is_list || node.is_chat || node.is_array || is_grid) {
            self.make_list(batch)?;
            self.recorder.without_puzzle(node.line, node.size, batch);
        }
        self.offer(is_grid.then(|| read_cells(&node.cells, 0)), node.line, batch)?;
        if self.nodes.is_empty() {
            self.recorder.end_row((node.line, !node.is_array && node.line == self.line), node.size, batch)?;
        }
        Ok(())
    }

    /// Reduces the waiting puzzles of the innermost node to at most one, or else makes the node a list.
    fn narrow(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        let is_item = self.nodes.iter().rev().nth(1).is_some_and(|parent| parent.is_array);
        let is_on_one_line = self.nodes.first().is_some_and(|row| row.line == self.line);
        let Some(node) = self.nodes.last_mut() else { return Ok(()) };
        if node.is_array && !node.is_chat {
            narrow_pair(&mut node.found)
        } else {
            match narrow_row(&mut node.found).map_err(|places| places.map(|place| &node.found[place])) {
                Err([first, second]) if is_item && !node.is_array && first.key != second.key => {
                    return Err(ambiguous(&first.path, &second.path));
                }
                // The object may be a list of puzzles under their names, and not one row. So its damaged grids are
                // counted as skipped, and not dropped in silence.
                Ok(damaged) if !is_item && !is_on_one_line => {
                    damaged.into_iter().for_each(|line| batch.skip(line, "a damaged grid beside a puzzle"))
                }
                _ => {}
            }
        }
        match &mut node.found[..] {
            [] => {}
            [only] => {
                let is_unnamed_grid =
                    only.reading.as_ref().is_ok_and(is_full) && !only.is_chosen && !names_puzzle(&only.key);
                if is_unnamed_grid && node.unread_digits >= FEWEST_GIVENS {
                    only.reading = Err(Cause::OnlySolution);
                }
            }
            _ => self.make_list(batch)?,
        }
        Ok(())
    }

    /// Marks all open nodes as lists, and turns their waiting puzzles into records, in order.
    fn make_list(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        for node in &mut self.nodes {
            node.is_list = true;
            node.found.drain(..).try_for_each(|found| self.recorder.record(found, false, batch))?;
        }
        Ok(())
    }

    /// Closes an XML element with this `text`. The text counts as a value of the element itself if that is the root,
    /// or holds a puzzle or a value to keep. Otherwise it counts as a value of the parent.
    pub(super) fn close_element(&mut self, name: &str, text: &str, batch: &mut Batch) -> Result<(), Refusal> {
        let is_own = self.nodes.len() == 1 || self.nodes.last().is_some_and(|node| !node.kept.is_empty());
        match &mut self.nodes[..] {
            _ if text.is_empty() => self.close(batch),
            [.., grid, _] if name.contains("row") && text.len() == 9 && text.chars().all(is_cell) => {
                grid.add_cells(text);
                self.close(batch)
            }
            [.., node] if is_own || !node.found.is_empty() => {
                self.key(name);
                self.value(Some(text), batch)?;
                self.close(batch)
            }
            _ => {
                self.nodes.pop();
                self.value(Some(text), batch)
            }
        }
    }

    /// Handles JSON that breaks off. A row of JSON Lines becomes one malformed record. In other documents the
    /// innermost object is closed, and still gives its puzzle if it has one.
    pub(super) fn break_off(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(node) = self.nodes.last() else {
            self.stray_value(None, batch);
            return Ok(());
        };
        if self.is_in_a_line() {
            self.recorder.break_row(self.nodes[0].line, batch);
            self.nodes.clear();
            return Ok(());
        }
        let is_array = node.is_array;
        let is_bare = node.found.is_empty();
        if is_array || is_bare {
            self.add(self.found(Err(Cause::Unfinished), self.line, false), batch)?;
        }
        if is_array { Ok(()) } else { self.close(batch) }
    }

    /// Handles the end of the input. If nodes are still open, the document was cut short, which gives a malformed
    /// record.
    pub(super) fn abandon(&mut self, batch: &mut Batch) -> Result<(), Refusal> {
        if self.is_in_a_line() {
            return self.break_off(batch);
        }
        if !self.nodes.is_empty() {
            self.narrow(batch)?;
            self.make_list(batch)?;
            self.recorder.malformed(self.line, Cause::Unfinished, batch);
        }
        Ok(())
    }

    /// Whether a row of JSON Lines is open.
    fn is_in_a_line(&self) -> bool {
        self.recorder.has_had_line && !self.nodes.is_empty()
    }

    fn awaits_key(&self) -> bool {
        self.nodes.last().is_some_and(|node| !node.is_array && node.key.is_none())
    }

    fn is_at_column(&self) -> bool {
        self.recorder.options.column.as_ref().is_some_and(|column| is_at(&self.nodes, column))
    }

    /// Finishes the current value. If it gave a `reading`, that is added as a puzzle, unless it stands under a
    /// solution's key or outside the chosen column.
    fn offer(&mut self, reading: Option<Reading>, line: u64, batch: &mut Batch) -> Result<(), Refusal> {
        if let Some(reading) = reading {
            let node = self.nodes.last();
            let is_column = self.is_at_column();
            let is_chosen = is_column || node.is_some_and(|node| node.is_chosen);
            let ReadOptions { column, column_may_lack, .. } = &self.recorder.options;
            let found = self.found(reading, line, is_chosen);
            let is_aside =
                node.is_some_and(|node| node.is_ignored) || (!is_column && names_solution(&found.key));
            if (is_chosen || column.is_none() || *column_may_lack) && !is_aside {
                self.add(found, batch)?;
            }
        }
        if let Some(node) = self.nodes.last_mut()
            && !node.is_array
        {
            node.key = None;
        }
        Ok(())
    }

    fn found(&self, reading: Reading, line: u64, is_chosen: bool) -> Found {
        let key = self.nodes.last().and_then(|node| node.key.clone()).unwrap_or_default();
        Found { key, path: path(&self.nodes), line, reading, kept: Vec::new(), is_chosen }
    }

    /// Adds a puzzle to the innermost node, under the current key. Outside any node, it becomes a record at once.
    fn add(&mut self, found: Found, batch: &mut Batch) -> Result<(), Refusal> {
        let Some(node) = self.nodes.last_mut() else { return self.recorder.record(found, true, batch) };
        let key = node.key.clone().unwrap_or_default();
        // Numbers as keys, or a key that repeats as XML elements do, show that the object is a list.
        let is_item = (!key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit()))
            || node.puzzle_key.as_ref() == Some(&key);
        node.puzzle_key = Some(key);
        node.found.push(found);
        if node.is_list || (is_item && !node.is_array) || node.found.len() > MAX_WAITING {
            self.make_list(batch)?;
        }
        Ok(())
    }
}
