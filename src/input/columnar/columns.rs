//! The columns of a table by name, and each column as rows of text or of numbers.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::temporal_conversions::timestamp_s_to_datetime;
use arrow_array::types::IntervalMonthDayNanoType;
use arrow_array::{Array, ArrayRef, IntervalMonthDayNanoArray, RecordBatch, StringArray};
use arrow_schema::{ArrowError, DataType, Fields, Schema};
use arrow_select::nullif::nullif;

use super::number_lists::NumberLists;
use super::parquet::Twelve;
use super::texts::Texts;
use crate::input::parse::numbers::{NO_NUMBER, whole};
use crate::input::parse::{CELLS, cell_word};
use crate::input::rows::Item;

/// A column, or a field nested in a struct column, that is not itself a struct. `path` has the names that lead to it.
pub(super) struct Leaf {
    /// The index of the table's column that contains it.
    pub root: usize,
    pub path: Vec<String>,
    pub stored_as: Option<Twelve>,
}

impl Leaf {
    pub(super) fn all(schema: &Schema) -> Vec<Self> {
        fn walk(fields: &Fields, parent: Option<&Leaf>, leaves: &mut Vec<Leaf>) {
            for (place, field) in fields.iter().enumerate() {
                let mut path = parent.map(|it| it.path.clone()).unwrap_or_default();
                path.push(field.name().clone());
                let leaf = Leaf { root: parent.map_or(place, |it| it.root), path, stored_as: None };
                match field.data_type() {
                    DataType::Struct(children) => walk(children, Some(&leaf), leaves),
                    _ => leaves.push(leaf),
                }
            }
        }
        let mut leaves = Vec::new();
        walk(schema.fields(), None, &mut leaves);
        leaves
    }

    pub(super) fn name(&self) -> String {
        self.path.join(".")
    }

    /// This leaf's values in one piece of the table.
    pub(super) fn column_in(&self, piece: &RecordBatch) -> Result<ArrayRef, ArrowError> {
        let lost = || ArrowError::SchemaError(format!("the column {:?} is not always there", self.name()));
        let root = piece.column_by_name(&self.path[0]).ok_or_else(lost)?.clone();
        let column = self.path[1..].iter().try_fold(root, |parent, name| {
            let child = parent.as_struct_opt().and_then(|it| it.column_by_name(name)).ok_or_else(lost)?;
            if parent.null_count() == 0 {
                return Ok(child.clone());
            }
            // Where a struct is null, so are its fields.
            nullif(child, &(0..parent.len()).map(|row| Some(parent.is_null(row))).collect())
        })?;
        Ok(self.stored_as.map_or(column.clone(), |kind| decoded(&column, kind)))
    }
}

/// The times or intervals in a column of twelve bytes each.
fn decoded(column: &ArrayRef, kind: Twelve) -> ArrayRef {
    const JULIAN_DAY_OF_1970: i64 = 2_440_588;
    let word =
        |bytes: &[u8], place: usize| i32::from_le_bytes(std::array::from_fn(|at| bytes[4 * place + at]));
    let values = column.as_fixed_size_binary().iter();
    let time = |bytes: &[u8]| {
        let midnight = timestamp_s_to_datetime((i64::from(word(bytes, 2)) - JULIAN_DAY_OF_1970) * 86_400)?;
        let nanoseconds = u64::from_le_bytes(*bytes.first_chunk()?) % (86_400 * 1_000_000_000);
        Some(format!("{:?}", midnight + std::time::Duration::from_nanos(nanoseconds)))
    };
    let interval = |bytes: &[u8]| {
        IntervalMonthDayNanoType::make_value(
            word(bytes, 0),
            word(bytes, 1),
            i64::from(word(bytes, 2)) * 1_000_000,
        )
    };
    match kind {
        Twelve::Int96 => Arc::new(StringArray::from_iter(values.map(|it| it.and_then(time)))),
        Twelve::Interval => Arc::new(IntervalMonthDayNanoArray::from_iter(values.map(|it| it.map(interval)))),
    }
}

/// A column whose rows may each hold a grid.
pub(super) enum Cells {
    Text(Texts),
    Numbers(NumberLists),
}

impl Cells {
    /// Lists of numbers are read as numbers, and a column of any other type as text.
    pub(super) fn of(column: &ArrayRef) -> Result<Self, ArrowError> {
        match NumberLists::of(column)? {
            Some(lists) => Ok(Self::Numbers(lists)),
            None => Texts::of(column).map(Self::Text),
        }
    }

    /// Joins 81 columns, one for each cell. A null is a blank, for which the number `offset` stands.
    pub(super) fn of_spread(columns: &[ArrayRef], offset: u8) -> Result<Self, ArrowError> {
        let rows = columns[0].len();
        let mut numbers = vec![offset; rows * CELLS];
        for (cell, column) in columns.iter().enumerate() {
            let texts = Texts::of(column)?;
            for row in 0..rows {
                if let Some(number) = texts.get(row).and_then(number_in_cell) {
                    numbers[row * CELLS + cell] = number;
                }
            }
        }
        Ok(Self::Numbers(NumberLists::of_equal_rows(numbers, CELLS)))
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> Item<'_> {
        match self {
            Self::Text(texts) => texts.get(row).map_or(Item::Missing, Item::Text),
            Self::Numbers(lists) => lists.get(row),
        }
    }

    /// A row as a table in text would have it.
    pub(super) fn text(&self, row: usize) -> Option<String> {
        match self.get(row) {
            Item::Text(text) => Some(String::from_utf8_lossy(text).into()),
            Item::Numbers(numbers) => Some(format!("{numbers:?}")),
            Item::Floats(floats) => Some(format!("{floats:?}")),
            Item::Puzzle(_) | Item::Missing => None,
        }
    }
}

/// The number in the text of one cell, or `None` if the text stands for a blank.
fn number_in_cell(text: &[u8]) -> Option<u8> {
    if let [digit @ b'0'..=b'9'] = text {
        return Some(digit - b'0');
    }
    match cell_word(&String::from_utf8_lossy(text)) {
        "" | "." | "NaN" => None,
        word => Some(word.parse().map_or(NO_NUMBER, whole)),
    }
}
