//! The grid in an answer, which may be a model's whole reply.
//!
//! 1. Take off LaTeX and HTML, so that each row of a grid is a line.
//! 2. Cut each line into *runs*: cells with no other words between them.
//! 3. Join runs into *blocks*, which prose or an empty line ends.
//! 4. Take the last block that is long enough to be meant as a grid. It is the answer, or else there is none.
//!
//! Shorter blocks after it may quote its houses. If they are other rows, they are a later grid in an unknown dress.

use std::mem::take;

use super::cells::{CELLS, cell_word, is_rule};
use super::markup::undressed;
use super::numbers::{answer_in_numbers, answer_in_scores, whole};
use crate::solver::grid::House;
use crate::solver::{Cell, Puzzle};

/// Fewer cells than this among words are prose, as in `Step 3` or `either 4 or 7`.
const FEWEST_IN_A_ROW: usize = 7;
/// Up to two rows are quoted from a grid. More are meant as one.
const MOST_QUOTED: usize = 18;
const COLUMN_NUMBERS: [&str; 2] = ["123456789", "012345678"];

/// The last grid in the text, or `None` if there is none or the last one is damaged. Only the last counts, so that a
/// reply gains nothing by offering several.
pub(crate) fn read_answer(text: &str, offset: u8) -> Option<Puzzle> {
    if let Some(grid) = text.trim().as_bytes().try_into().ok().and_then(Puzzle::from_line) {
        return Some(grid);
    }
    if let Some(grid) = in_numbers(text, offset) {
        return Some(grid);
    }
    let mut blocks = Blocks::default();
    undressed(text).lines().filter(|line| !is_rule(line)).for_each(|line| blocks.add_line(line));
    // A reply that breaks off in its second row was giving a grid, and not quoting one.
    blocks.end(if blocks.is_after_words { MOST_QUOTED } else { 9 });
    let last = if blocks.ends_in_scattered_grid() { blocks.scattered } else { blocks.last };
    let (grids, []) = last.as_bytes().as_chunks::<CELLS>() else { return None };
    Puzzle::from_line(&grids.last()?.map(|cell| if cell.is_ascii_digit() { cell } else { b'.' }))
}

/// The answer in a text that is only a list of numbers, one for each cell or for each of its digits.
fn in_numbers(text: &str, offset: u8) -> Option<Puzzle> {
    // A few words may stand around the list, as in `tensor([…], device='cuda:0')`.
    let list = text.find('[').zip(text.rfind(']')).and_then(|(start, end)| text.get(start..end));
    let text = list.filter(|list| text.len() - list.len() < CELLS / 2).unwrap_or(text);
    let words =
        text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c)).filter(|word| !word.is_empty());
    let number = |word: &str| word.parse().ok().or(word.parse::<bool>().ok().map(f64::from));
    let numbers = words.map(number).collect::<Option<Vec<f64>>>()?;
    if numbers.len() != CELLS {
        return answer_in_scores(&numbers, offset);
    }
    let has_offset = numbers.iter().any(|&number| number > 9.0);
    answer_in_numbers(&Vec::from_iter(numbers.into_iter().map(whole)), if has_offset { offset } else { 0 })
}

/// Words of cells that follow each other in a line.
#[derive(Default)]
struct Run<'a> {
    /// The words before it, back to the run before.
    lead: Vec<&'a str>,
    words: Vec<&'a str>,
}

impl Run<'_> {
    fn len(&self) -> usize {
        self.words.iter().map(|word| word.len()).sum()
    }

    /// Whether the words before it are a row's label, such as `R3`, `C`, `Row 3` or `Zeile 3:`.
    fn is_labelled(&self) -> bool {
        let names_row = |word: &&str| word.to_lowercase().starts_with("row");
        match self.lead[..] {
            [only] if only.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.').len() <= 1 => true,
            [_, number] if number.parse::<u8>().is_ok() => true,
            _ => self.lead.len() <= 3 && self.lead.iter().any(names_row),
        }
    }

    /// Whether it lists a column or a box, as a reply does when it checks its grid.
    fn is_another_house(&self) -> bool {
        let names_house = |word: &&str| {
            let word = word.to_lowercase();
            ["col", "box", "block", "square", "subgrid"].iter().any(|name| word.starts_with(name))
        };
        self.len() < MOST_QUOTED && self.lead.iter().any(names_house)
    }

    /// Drops what is not a cell after all, where that leaves whole rows: a full stop or an ellipsis at either end, and
    /// a number that belongs to the words beside it.
    fn trim(&mut self, has_words_after: bool) {
        let spare = self.len() % 9;
        let is_dots = |word: &str| word.bytes().all(|byte| byte == b'.');
        match self.words[..] {
            [_, .., last] if last.len() == spare && is_dots(last) => drop(self.words.pop()),
            [first, _, ..]
                if first.len() == spare && (is_dots(first) || spare == 1 && !self.lead.is_empty()) =>
            {
                self.lead.push(self.words.remove(0))
            }
            [_, .., last] if last.len() == 1 && spare == 1 && has_words_after => drop(self.words.pop()),
            _ => {}
        }
    }
}

/// The runs of a line. The last has no cells if the line ends in words.
fn runs_of(line: &str) -> Vec<Run<'_>> {
    let is_in_word = |c: char| c.is_alphanumeric() || "._?✓✔✅".contains(c);
    let words = Vec::from_iter(line.split(|c| !is_in_word(c)).filter(|word| !word.is_empty()));
    let mut runs = vec![Run::default()];
    for &word in &words {
        let start = word.as_ptr().addr() - line.as_ptr().addr();
        let is_label =
            word.len() == 1 && line[start + 1..].trim_start_matches(['*', '"', '\'']).starts_with(':');
        let is_negative =
            word == "1" && line[..start].ends_with('-') && line[..start - 1].ends_with([' ', ',', '[']);
        let cells =
            if is_negative { Some(".") } else { cells_in(word, words.len() >= 9).filter(|_| !is_label) };
        let is_whole = |run: &Run| run.words.iter().any(|word| word.len() > 27);
        let is_apart = cells.is_none_or(|cells| cells.len() > 27) || runs.last().is_some_and(is_whole);
        if is_apart && runs.last().is_some_and(|run| !run.words.is_empty()) {
            runs.push(Run::default());
        }
        if let Some(run) = runs.last_mut() {
            if let Some(cells) = cells { run.words.push(cells) } else { run.lead.push(word) }
        }
    }
    runs
}

/// The cells in a word, without any punctuation or emphasis around them.
fn cells_in(word: &str, is_among_many: bool) -> Option<&str> {
    // Unlike in a list, dashes and asterisks are no blanks: in a reply they are Markdown.
    let is_cell = |c: char| c.is_ascii_digit() || "._xX?".contains(c);
    let word = cell_word(word);
    let core = word.trim_matches(|c: char| !c.is_ascii_digit());
    let is_digits = core.bytes().all(|byte| byte.is_ascii_digit());
    let is_stressed = is_among_many && core.len() == 1 && word.trim_matches('_') == core;
    if is_digits && (matches!(core.len(), 9 | CELLS) || is_stressed) {
        return Some(core);
    }
    // A long word with a stray letter is still meant as a grid.
    if core.len() > CELLS / 2 && (1..core.len() / 10).contains(&core.matches(|c| !is_cell(c)).count()) {
        return Some(core);
    }
    let word = if core.len() > 27 { word.trim_matches(|c| !is_cell(c)) } else { word };
    let fits = |word: &&str| matches!(word.len(), 1 | 3 | 9 | 27 | CELLS);
    let trimmed = [word, word.strip_suffix('.').unwrap_or(word), word.trim_end_matches('.'), core];
    let damaged = Some(core).filter(|core| core.len() >= FEWEST_IN_A_ROW);
    trimmed
        .into_iter()
        .find(fits)
        .or(damaged)
        .filter(|_| word.chars().all(is_cell) && word != "9x9" && word != "3x3")
}

#[derive(Default)]
struct Blocks {
    open: String,
    /// The latest finished block that was meant as a grid.
    last: String,
    /// The whole rows in shorter blocks since then.
    scattered: String,
    /// The rows of the open block that end in their number. Only all nine show that this is no chance.
    before_numbers: String,
    /// Whether the open block starts with what may be the numbers of the columns.
    is_headed: bool,
    /// Whether any of its rows has no remark after it.
    has_bare_row: bool,
    is_after_words: bool,
    /// The cells since the last empty line.
    in_paragraph: usize,
}

impl Blocks {
    fn add_line(&mut self, line: &str) {
        let mut runs = runs_of(line);
        let cells: usize = runs.iter().map(Run::len).sum();
        let words: usize = runs.iter().map(|run| run.lead.len()).sum();
        if cells + words == 0 {
            // An empty line may also stand between rows or bands.
            if take(&mut self.in_paragraph) > 4 * 9 || self.open.len().is_multiple_of(CELLS) {
                self.end(MOST_QUOTED);
            }
            return;
        }
        let is_row = |run: &Run| (words == 0 || run.len() >= FEWEST_IN_A_ROW) && !run.is_another_house();
        let Some(last) = runs.iter().rposition(is_row) else {
            let is_spoilt_row = cells >= FEWEST_IN_A_ROW && cells > 2 * words && !runs[0].is_another_house();
            // A row with letters or larger numbers in it is too short or too long, whatever the others are.
            return if is_spoilt_row { self.add("??????????", false, false) } else { self.add_prose() };
        };
        let count = runs.len();
        for (place, run) in runs.iter_mut().enumerate().take(last + 1) {
            if is_row(run) {
                let has_words_after = place + 1 < count;
                run.trim(has_words_after);
                self.add_run(run, has_words_after && place == last);
            }
        }
    }

    fn add_run(&mut self, run: &Run, has_remark: bool) {
        let is_after_grid = self.open.len().is_multiple_of(CELLS) && (has_remark || !run.lead.is_empty());
        if is_after_grid || run.words[0].len() > 27 || !(run.lead.is_empty() || run.is_labelled()) {
            self.end(MOST_QUOTED);
        }
        let cells = run.words.concat();
        let rows = if self.is_headed && self.open.len() == 9 { 0 } else { self.open.len() / 9 % 9 };
        let is_numbered = matches!(cells.len(), 10 | 11)
            && run.words[0].parse().is_ok_and(|it| [rows, rows + 1].contains(&it));
        if cells.len() == 10 && run.words.last().is_some_and(|word| word.parse() == Ok(rows + 1)) {
            self.before_numbers += &cells[..9];
        }
        let cells = &cells[usize::from(is_numbered)..];
        let has_number_after =
            cells.len() == 10 && run.words.last().is_some_and(|word| word.parse() == Ok(rows + 1));
        let is_labelled = is_numbered || has_number_after || run.is_labelled();
        self.add(&cells[..cells.len() - usize::from(has_number_after)], is_labelled, has_remark);
    }

    fn add(&mut self, cells: &str, is_labelled: bool, has_remark: bool) {
        if is_labelled && self.is_headed && self.open.len() == 9 {
            self.open.clear();
        }
        if self.open.is_empty() {
            self.is_headed = !is_labelled && COLUMN_NUMBERS.contains(&cells);
        }
        self.open += cells;
        self.in_paragraph += cells.len();
        self.has_bare_row |= !has_remark || cells.len() > MOST_QUOTED;
        self.is_after_words = has_remark;
    }

    fn add_prose(&mut self) {
        self.end(MOST_QUOTED);
        self.is_after_words = true;
    }

    /// Ends the open block, which is meant as a grid if it has more cells than `most_quoted`.
    fn end(&mut self, most_quoted: usize) {
        let open = take(&mut self.open);
        let block = Some(take(&mut self.before_numbers)).filter(|rows| rows.len() == CELLS).unwrap_or(open);
        let is_headed = take(&mut self.is_headed);
        let mut cells = &block
            [if is_headed && !block.len().is_multiple_of(CELLS) && block.len() > CELLS { 9 } else { 0 }..];
        if cells.len() % CELLS == 9 && cells.len() > CELLS {
            cells = COLUMN_NUMBERS.iter().find_map(|footer| cells.strip_suffix(footer)).unwrap_or(cells);
        }
        let lists = |house: fn(usize) -> House| {
            (0..9).zip(cells.as_bytes().chunks(9)).all(|(place, it)| self.has(house(place), it))
        };
        let is_check = cells.len() == CELLS
            && (lists(House::column)
                || lists(House::block)
                || (!self.last.is_empty() && cells == COLUMN_NUMBERS[0].repeat(9)));
        // A few rows that each have a remark are being checked.
        if cells.len() > if take(&mut self.has_bare_row) { most_quoted } else { CELLS * 3 / 4 } {
            if !is_check {
                self.last = cells.into();
            }
            self.scattered.clear();
        } else if cells.len().is_multiple_of(9) {
            let rows = (0..cells.len()).step_by(9).filter_map(|start| cells.get(start..start + 9));
            self.scattered.extend(rows.filter(|&row| row != COLUMN_NUMBERS[0]));
        }
        self.in_paragraph = 0;
    }

    /// Whether the rows after the last grid are another one, and not quoted from it.
    fn ends_in_scattered_grid(&self) -> bool {
        let rows = || self.scattered.as_bytes().chunks(9);
        let new = rows().filter(|row| !House::all().any(|house| self.has(house, row))).count();
        let is_reordered = || rows().all(|row| self.last.as_bytes().chunks(9).any(|it| it == row));
        (new > 0 && self.scattered.len() > MOST_QUOTED) || (self.scattered.len() == CELLS && is_reordered())
    }

    /// Whether nine cells, perhaps with blanks, are that house of the last grid.
    fn has(&self, house: House, cells: &[u8]) -> bool {
        let Some(grid) = self.last.as_bytes().last_chunk::<CELLS>() else { return false };
        let fits = |(place, cell): (Cell, &u8)| !matches!(cell, b'1'..=b'9') || grid[place.index()] == *cell;
        house.cells().into_iter().zip(cells).all(fits)
    }
}
