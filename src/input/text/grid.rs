//! Puzzles drawn over nine lines.
//!
//! Rows are collected until something ends the block: other text, a gap or the end of the input. The block is then
//! divided into grids of nine rows. If its rows do not come in nines, the damaged part is located and becomes one
//! malformed record, so that the grids after it are still read correctly.

use super::row::{GridRow, RowKind, in_numbers, read_grid};
use super::transcript::Transcript;
use crate::input::batch::Batch;
use crate::input::latest::Latest;
use crate::input::options::ReadOptions;
use crate::input::parse::cause::{Cause, Reading};
use crate::solver::{Solutions, solve};

/// Grids with nothing between them are divided once this many rows wait.
const MAX_ROWS: usize = 9 * 1024;

#[derive(Default)]
pub(super) struct Grids {
    rows: Vec<GridRow>,
    /// The index in `rows` of the first row after the last blank line.
    since_blank: usize,
    /// The number of blank lines since the last row.
    gap: usize,
    /// The number of blank lines in the latest gap between the waiting rows, if they have a gap.
    inner_gap: Option<usize>,
    /// The latest record. Puzzles on single lines are noted here too, since grids may stand among them.
    pub latest: Latest,
    pub has_had_rows: bool,
    offset: u8,
    /// Present only if the original text of grids is wanted.
    transcript: Option<Transcript>,
}

impl Grids {
    pub(super) fn new(options: &ReadOptions) -> Self {
        Self {
            transcript: options.originals.then(Transcript::default),
            offset: options.offset,
            ..Self::default()
        }
    }

    pub(super) fn transcribe(&mut self, number: u64, line: &[u8]) {
        let first_row = self.rows.first().map(|row| row.line);
        if let Some(transcript) = &mut self.transcript {
            transcript.note(number, line, first_row);
        }
    }

    pub(super) fn forget_up_to(&mut self, line: u64) {
        if let Some(transcript) = &mut self.transcript {
            transcript.forget_up_to(line);
        }
    }

    #[inline]
    pub(super) fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    /// Whether nothing up to `line` can affect later grids, except for the latest record, which the next grid may
    /// solve.
    pub(super) fn is_at_rest(&self, line: u64) -> bool {
        self.is_idle() && self.transcript.as_ref().is_none_or(|transcript| transcript.is_out_of_reach(line))
    }

    pub(super) fn is_in_a_grid(&self) -> bool {
        !self.rows.len().is_multiple_of(9)
    }

    pub(super) fn push(&mut self, row: GridRow, batch: &mut Batch) {
        if self.gap > 0 && !self.is_idle() {
            self.inner_gap = Some(self.gap);
        }
        self.gap = 0;
        self.has_had_rows = true;
        self.rows.push(row);
        if self.rows.len() >= MAX_ROWS {
            // A row may have been lost earlier, so try all nine places to cut, and take the one at which the last
            // eight grids have the fewest clashes.
            let clashes =
                |&end: &usize| self.rows[end - 72..end].chunks(9).filter(|rows| clash(rows)).count();
            let end = (MAX_ROWS - 8..=MAX_ROWS).rev().min_by_key(clashes).unwrap_or(MAX_ROWS);
            let rest = self.rows.split_off(end);
            self.finish(batch);
            self.rows = rest;
        }
    }

    /// Notes a blank line. It ends a grid, unless the grid is one with blank lines between its rows or bands.
    pub(super) fn blank_line(&mut self, batch: &mut Batch) {
        self.gap += 1;
        if self.since_blank > 0 && self.counted(0) > 9 {
            let rest = self.rows.split_off(self.since_blank);
            self.finish(batch);
            self.rows = rest;
        }
        if self.counted(0) >= 9
            || self.counted(self.since_blank) > 3
            || self.inner_gap.is_some_and(|gap| self.gap > gap)
        {
            self.finish(batch);
        }
        self.since_blank = self.rows.len();
    }

    /// The number of rows from `first` on that are not rules.
    fn counted(&self, first: usize) -> usize {
        let has_dashes = self.rows.iter().any(|row| row.kind == RowKind::WithDashes);
        self.rows[first..].iter().filter(|row| has_dashes || row.kind != RowKind::OnlyDashes).count()
    }

    /// Turns the waiting rows into records.
    pub(super) fn finish(&mut self, batch: &mut Batch) {
        if self.since_blank > 0 && self.counted(0) > 9 {
            self.blank_line(batch);
        }
        let has_rules = self.counted(0) < self.rows.len();
        let mut rows = std::mem::take(&mut self.rows);
        self.since_blank = 0;
        self.inner_gap = None;
        rows.retain(|row| !has_rules || row.kind != RowKind::OnlyDashes);
        drop_numbering(&mut rows);
        drop_gaps(&mut rows);
        let damaged = damaged_rows(&rows);
        let grids = rows[..damaged.start]
            .chunks(9)
            .chain([&rows[damaged.clone()]])
            .chain(rows[damaged.end..].chunks(9));
        for rows in grids.filter(|rows| !rows.is_empty()) {
            let line = rows[0].line;
            let reading = if rows.len() == 9 {
                in_numbers(rows, self.offset).unwrap_or_else(|| read_grid(rows))
            } else {
                misshapen(rows)
            };
            let text = self.transcript.as_mut().map(|it| it.take_grid(line, rows[rows.len() - 1].line));
            if let Some(reading) = self.latest.admit(line, reading, batch) {
                batch.push_grid((line, rows[rows.len() - 1].line), reading);
                if let Some(text) = &text {
                    batch.add_original(text, "");
                }
            }
        }
    }
}

/// Drops the numbers of the rows from the start of each, and those of the columns from above labelled rows.
fn drop_numbering(rows: &mut Vec<GridRow>) {
    for first in 0..rows.len().saturating_sub(8) {
        let grid = &mut rows[first..first + 9];
        let is_numbered = |from| {
            (from..)
                .zip(&*grid)
                .all(|(number, row)| row.cells.len() == 10 && row.cells[0].0 == 1_u16 << number >> 1)
        };
        if is_numbered(0) || is_numbered(1) {
            grid.iter_mut().for_each(GridRow::drop_label);
        }
    }
    let counts = |row: &GridRow, from| {
        row.cells.iter().zip(from..).all(|(cell, number)| cell.0 == 1_u16 << number >> 1)
    };
    let is_header =
        |row: &GridRow| !row.is_labelled && row.cells.len() <= 10 && (counts(row, 0) || counts(row, 1));
    let is_above_grid = Vec::from_iter((0..rows.len()).map(|place| {
        rows.get(place + 1).is_some_and(|next| next.is_labelled) || (place == 0 && rows.len() == 10)
    }));
    let mut is_above_grid = is_above_grid.into_iter();
    rows.retain(|row| !(is_above_grid.next() == Some(true) && is_header(row)));
}

/// Drops the empty spreadsheet rows that stand between grids. An empty row could also be a grid's first or second
/// row. It is kept as such if only that gives a puzzle with one solution, or if the grid would otherwise be too
/// short.
fn drop_gaps(rows: &mut Vec<GridRow>) {
    let mut start = 0;
    while start < rows.len() {
        let empty = rows[start..].iter().take_while(|row| row.kind == RowKind::EmptyFields).count();
        let grid = |gap: usize| rows.get(start + gap..start + gap + 9).filter(|_| start + empty < rows.len());
        let is_proper =
            |rows| read_grid(rows).is_ok_and(|puzzle| matches!(solve(&puzzle), Solutions::One(_)));
        let gaps = || (empty.saturating_sub(2)..=empty).rev().filter(|_| empty > 0);
        let gap = gaps().find(|&gap| grid(gap).is_some_and(is_proper));
        let gap = gap.or_else(|| gaps().find(|&gap| grid(gap).is_some())).unwrap_or(empty);
        rows.drain(start..start + gap);
        start += 9;
    }
}

/// The range of rows that cannot be trusted, if the rows do not come in nines.
///
/// Grids before the damage line up when counted from the first row, and grids after it when counted from the last.
/// Nine rows that straddle two grids nearly always have clashing givens. So this tries each place for the damage, and
/// takes the one with the fewest clashes. If several places tie, the range covers them all.
fn damaged_rows(rows: &[GridRow]) -> std::ops::Range<usize> {
    let odd = rows.len() % 9;
    if odd == 0 {
        return 0..0;
    }
    let mut clashes = 0;
    let mut by_place = vec![0];
    for (in_step, shifted) in rows.chunks_exact(9).zip(rows[odd..].chunks_exact(9)) {
        clashes += i32::from(clash(in_step)) - i32::from(clash(shifted));
        by_place.push(clashes);
    }
    let fewest = by_place.iter().min();
    let is_best = |count| Some(count) == fewest;
    let first = by_place.iter().position(is_best);
    let last = by_place.iter().rposition(is_best);
    9 * first.unwrap_or(0)..9 * last.unwrap_or(0) + odd
}

fn clash(rows: &[GridRow]) -> bool {
    read_grid(rows).map_or(true, |puzzle| puzzle.clash().is_some())
}

/// The likeliest cause for a block of rows that is not nine rows long.
fn misshapen(rows: &[GridRow]) -> Reading {
    let cells = || rows.iter().flat_map(|row| &row.cells);
    Err(match rows.len() {
        size @ (4 | 6 | 12 | 16) if rows.iter().all(|row| row.cells.len() == size) => Cause::Size(size),
        2.. if cells().count() < 81
            && cells().all(|cell| cell.len() == 1)
            && rows.iter().any(|row| row.cells.len() != 9) =>
        {
            Cause::BlanksLost(cells().count())
        }
        1 if cells().count() != 9 => Cause::Length(cells().count()),
        count => Cause::Rows(count),
    })
}
