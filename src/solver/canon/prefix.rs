//! The first rows of an isomorph, with no more decided than they force.

use super::lines::{ALL_ROWS, ORDERS_OF_THREE, RowSet};

/// A row's cells, padded so that a column masked to four bits needs no bounds check.
pub(super) type PaddedRow = [u8; 16];

/// A row of labels, four bits each, the first one highest.
pub(super) type RowLabels = u64;

/// The label of a digit that has not appeared. It will get a greater one than all that have.
const UNSEEN: u8 = 15;

#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// By digit. A blank is labelled 0.
    labels: [u8; 16],
    labelled: u8,
    /// The source of each column, by stack.
    columns: [[u8; 3]; 3],
    /// Which columns of each stack are equal so far, and may still swap: bit 0 for the first two, bit 1 for the last.
    ties: [u8; 3],
    pub transposed: bool,
    /// The rows not yet placed.
    pub left: RowSet,
    /// Those of them that are worth trying next.
    pub choices: RowSet,
}

impl Prefix {
    /// No row yet, and only the order of the stacks decided.
    pub(super) fn empty(transposed: bool, stacks: [usize; 3], choices: RowSet) -> Self {
        let mut labels = [UNSEEN; 16];
        labels[0] = 0;
        let columns = stacks.map(|stack| [0, 1, 2].map(|column| 3 * stack as u8 + column));
        Self { labels, labelled: 0, columns, ties: [3; 3], transposed, left: ALL_ROWS, choices }
    }

    /// With a row of nine different digits placed, which decides all columns and labels.
    pub(super) fn after_full_row(mut self, index: usize, row: &PaddedRow, columns: [[u8; 3]; 3]) -> Self {
        for (&column, label) in columns.as_flattened().iter().zip(1..) {
            self.labels[digit(row, column)] = label;
        }
        Self { labelled: 9, columns, ties: [0; 3], left: self.left ^ 1 << index, ..self }
    }

    /// The smallest text of `row`, with all new digits as `UNSEEN`. Rows that repeat no digit compare as these do.
    #[inline]
    pub(super) fn outline(&self, row: &PaddedRow) -> RowLabels {
        let mut text = 0;
        for (columns, ties) in self.columns.iter().zip(self.ties) {
            let labels = columns.map(|column| u32::from(self.labels[digit(row, column)]));
            text = text << 12 | RowLabels::from(SORTED[usize::from(ties & 3)][pack(labels) as usize & 0xfff]);
        }
        text
    }

    /// Gives `found` each way to place `row` that may have the smallest text.
    #[inline]
    pub(super) fn place(
        mut self,
        row: &PaddedRow,
        from_stack: usize,
        mut text: RowLabels,
        found: &mut impl PrefixSink,
    ) {
        for stack in from_stack..3 {
            let ties = self.ties[stack];
            let columns = self.columns[stack];
            if ties != 0 && columns.iter().any(|&column| digit(row, column) != 0) {
                let key = |column| {
                    let digit = digit(row, column);
                    u32::from(self.labels[digit]) << 8 | (digit as u32) << 4 | u32::from(column)
                };
                let keys = sort_tied(columns.map(key), ties);
                self.columns[stack] = keys.map(|key| key as u8 & 15);
                let is_open = |at: usize| ties >> at & 1 != 0 && keys[at] >> 8 == u32::from(UNSEEN);
                if is_open(0) || is_open(1) {
                    self.place_other_orders(row, stack, [is_open(0), is_open(1)], text, found);
                }
            }
            text = self.label(row, stack, text);
        }
        found.add(text, &self);
    }

    /// Tied columns with new digits can go in any order, and each order labels the digits differently.
    #[inline(never)]
    fn place_other_orders(
        &self,
        row: &PaddedRow,
        stack: usize,
        open: [bool; 2],
        text: RowLabels,
        found: &mut impl PrefixSink,
    ) {
        let orders = match open {
            [true, true] => &ORDERS_OF_THREE[1..],
            [true, false] => &ORDERS_OF_THREE[2..3],
            [false, _] => &ORDERS_OF_THREE[1..2],
        };
        for order in orders {
            let columns = order.map(|at| self.columns[stack][at]);
            let digits = columns.map(|column| digit(row, column));
            let swaps_equals = |(a, b): (usize, usize)| digits[a] == digits[b] && order[a] > order[b];
            if ![(0, 1), (0, 2), (1, 2)].into_iter().any(swaps_equals) {
                let mut other = *self;
                other.columns[stack] = columns;
                let text = other.label(row, stack, text);
                other.place(row, stack + 1, text, found);
            }
        }
    }

    /// Appends the labels of one stack to `text`, and unties the columns that differ.
    #[inline]
    fn label(&mut self, row: &PaddedRow, stack: usize, text: RowLabels) -> RowLabels {
        let mut labels = [0; 3];
        for (shown, column) in labels.iter_mut().zip(self.columns[stack]) {
            let label = &mut self.labels[digit(row, column)];
            self.labelled += u8::from(*label == UNSEEN);
            *label = self.labelled.min(*label);
            *shown = u32::from(*label);
        }
        self.ties[stack] &= u8::from(labels[0] == labels[1]) | u8::from(labels[1] == labels[2]) << 1;
        text << 12 | RowLabels::from(pack(labels))
    }
}

/// Receives longer prefixes, each with the text of its last row.
pub(super) trait PrefixSink {
    fn add(&mut self, text: RowLabels, prefix: &Prefix);
}

#[inline]
fn digit(row: &PaddedRow, column: u8) -> usize {
    usize::from(row[usize::from(column & 15)] & 15)
}

#[inline]
const fn pack(labels: [u32; 3]) -> u32 {
    labels[0] << 8 | labels[1] << 4 | labels[2]
}

#[inline]
const fn sort_tied([a, b, c]: [u32; 3], ties: u8) -> [u32; 3] {
    const fn ordered(a: u32, b: u32, tied: bool) -> (u32, u32) {
        if tied & (b < a) { (b, a) } else { (a, b) }
    }
    let (a, b) = ordered(a, b, ties & 1 != 0);
    let (b, c) = ordered(b, c, ties & 2 != 0);
    let (a, b) = ordered(a, b, ties & 1 != 0);
    [a, b, c]
}

/// `sort_tied` on packed labels, by ties.
static SORTED: [[u16; 4096]; 4] = {
    let mut table = [[0; 4096]; 4];
    let mut index = 0;
    while index < 4 * 4096 {
        let ties = index >> 12;
        let labels = [index >> 8 & 15, index >> 4 & 15, index & 15];
        table[ties as usize][index as usize & 0xfff] = pack(sort_tied(labels, ties as u8)) as u16;
        index += 1;
    }
    table
};
