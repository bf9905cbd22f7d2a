//! Puzzles in JSON and XML: quoted values, element text and arrays of numbers.

use super::parse::{CELLS, Reading, is_cell, names_puzzle, names_solution, read_cells, read_line};

/// What is remembered from line to line.
#[derive(Default)]
pub(super) struct Document {
    key: String,
    cells: String,
    depth: usize,
}

impl Document {
    /// Whether an input that starts with this line is a document.
    pub(super) fn starts(line: &str) -> bool {
        let inner = line.trim_start_matches(['[', ' ']);
        line.starts_with('<')
            || inner.is_empty()
            || inner.starts_with('{')
            || line.starts_with("[\"")
            || line.starts_with("[[")
    }

    pub(super) fn read(&mut self, line: &str, wanted: Option<&str>, mut emit: impl FnMut(Reading)) {
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let mut length = first.len_utf8();
            let mut value = None;
            match first {
                '"' | '\'' => {
                    let mut escaped = false;
                    let closes = |c| {
                        !std::mem::replace(&mut escaped, false) && {
                            escaped = c == '\\';
                            c == first
                        }
                    };
                    let end = rest[1..].find(closes).map_or(rest.len(), |end| end + 1);
                    length = (end + 1).min(rest.len());
                    value = Some(&rest[1..end]);
                }
                '[' => self.depth += 1,
                ']' => {
                    self.depth = self.depth.saturating_sub(1);
                    if self.depth == 0 || self.cells.len() >= CELLS || !self.cells.len().is_multiple_of(9) {
                        if self.cells.len() > CELLS / 2 {
                            emit(read_cells(&self.cells, 0));
                        }
                        self.cells.clear();
                    }
                }
                _ if first.is_alphanumeric() || is_cell(first) => {
                    length = rest.find(|c: char| !c.is_alphanumeric() && !is_cell(c)).unwrap_or(rest.len());
                    value = Some(&rest[..length]);
                }
                _ => {}
            }
            let before = &line[..line.len() - rest.len()];
            rest = &rest[length..];
            let Some(value) = value else { continue };
            if rest.trim_start().starts_with([':', '=']) || before.ends_with('<') {
                value.clone_into(&mut self.key);
            } else if wanted.map_or(!names_solution(&self.key), |name| name.eq_ignore_ascii_case(&self.key)) {
                self.take(value, first == '"', &mut emit);
            }
        }
    }

    fn take(&mut self, value: &str, quoted: bool, emit: &mut impl FnMut(Reading)) {
        let cell = if matches!(value, "null" | "") { "." } else { value };
        if self.depth > 0
            && matches!(cell.len(), 1 | 9)
            && cell.chars().all(is_cell)
            && self.cells.len() < 1000
        {
            self.cells.push_str(cell);
        } else if let Some(reading) = read_line(&value.replace("\\n", " ")) {
            emit(reading);
        } else if quoted && names_puzzle(&self.key) {
            emit(read_cells(value, 0));
        }
    }
}
