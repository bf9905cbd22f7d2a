//! Cells in text: what is a puzzle, and what is a damaged one. All forms share these rules.

pub(super) mod answer;
mod bare;
pub(super) mod cause;
mod cells;
pub(super) mod columns;
mod in_line;
pub(super) mod lines;
pub(super) mod notations;
pub(super) mod numbers;
pub(super) mod solution;

pub(super) use bare::{read_argument, read_cells, read_spread};
pub(super) use cells::{CELLS, cell_word, is_cell, is_ornament, is_rule, smaller_size};
pub(super) use in_line::{read_at, read_line, start_of_cells};
