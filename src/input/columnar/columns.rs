//! The columns of a table by name, and each column as rows of text or of numbers.

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_schema::{ArrowError, DataType, Fields, Schema};
use arrow_select::nullif::nullif;

use super::number_lists::NumberLists;
use super::texts::Texts;
use crate::input::parse::numbers::{NO_NUMBER, whole};
use crate::input::parse::{CELLS, cell_word};
use crate::input::rows::Item;

/// A column, or a field nested in a struct column, that is not itself a struct. `path` has the names that lead to it.
pub(super) struct Leaf {
    root: usize,
    path: Vec<String>,
}

impl Leaf {
    pub(super) fn all(schema: &Schema) -> Vec<Self> {
        fn walk(fields: &Fields, parent: Option<&Leaf>, leaves: &mut Vec<Leaf>) {
            for (place, field) in fields.iter().enumerate() {
                let mut path = parent.map(|it| it.path.clone()).unwrap_or_default();
                path.push(field.name().clone());
                let leaf = Leaf { root: parent.map_or(place, Leaf::root), path };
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

    /// The index of the table's column that contains this leaf.
    pub(super) fn root(&self) -> usize {
        self.root
    }

    pub(super) fn name(&self) -> String {
        self.path.join(".")
    }

    /// This leaf's values in one piece of the table.
    pub(super) fn column_in(&self, piece: &RecordBatch) -> Result<ArrayRef, ArrowError> {
        let lost = || ArrowError::SchemaError(format!("the column {:?} is not always there", self.name()));
        let root = piece.column_by_name(&self.path[0]).ok_or_else(lost)?.clone();
        self.path[1..].iter().try_fold(root, |parent, name| {
            let child = parent.as_struct_opt().and_then(|it| it.column_by_name(name)).ok_or_else(lost)?;
            if parent.null_count() == 0 {
                return Ok(child.clone());
            }
            // Where a struct is null, so are its fields.
            nullif(child, &(0..parent.len()).map(|row| Some(parent.is_null(row))).collect())
        })
    }
}

/// A column whose rows may each hold a grid.
pub(super) enum Cells {
    Text(Texts),
    Numbers(NumberLists),
}

impl Cells {
    /// Lists of numbers are read as numbers, and a column of any other type as text.
    pub(super) fn of(column: &dyn Array) -> Result<Self, ArrowError> {
        match NumberLists::of(column) {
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
            Self::Numbers(lists) => lists.get(row).map_or(Item::Missing, Item::Numbers),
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
