//! A column of any type as text. Strings are used where they lie, and other values are written out.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{
    Array, BinaryArray, BinaryViewArray, FixedSizeBinaryArray, LargeBinaryArray, LargeStringArray,
    StringArray, StringViewArray,
};
use arrow_schema::{ArrowError, DataType};

use super::value_writer::column_writer;

/// The text of each row of a column, in UTF-8.
pub(super) enum Texts {
    String(StringArray),
    LargeString(LargeStringArray),
    StringView(StringViewArray),
    Binary(BinaryArray),
    LargeBinary(LargeBinaryArray),
    BinaryView(BinaryViewArray),
    FixedSizeBinary(FixedSizeBinaryArray),
    /// A row's key is the place of its text in `values`.
    Dictionary {
        keys: Vec<Option<usize>>,
        values: Box<Texts>,
    },
    /// The texts of all rows end to end, and where each lies.
    Written {
        text: String,
        rows: Vec<Option<Range<usize>>>,
    },
}

impl Texts {
    pub(super) fn of(column: &dyn Array) -> Result<Self, ArrowError> {
        let is_string = match column.data_type() {
            DataType::Dictionary(_, values) => values.is_string(),
            other => other.is_string(),
        };
        let is_ascii =
            |texts: &Self| (0..column.len()).all(|row| texts.get(row).is_none_or(<[u8]>::is_ascii));
        match Self::in_place(column) {
            Some(texts) if is_string || is_ascii(&texts) => Ok(texts),
            _ => Self::written(column),
        }
    }

    /// The text of a row, or `None` if the row is null.
    #[inline]
    pub(super) fn get(&self, row: usize) -> Option<&[u8]> {
        match self {
            Self::String(array) => array.is_valid(row).then(|| array.value(row).as_bytes()),
            _ => self.get_of_any_type(row),
        }
    }

    fn get_of_any_type(&self, row: usize) -> Option<&[u8]> {
        match self {
            Self::String(array) => array.is_valid(row).then(|| array.value(row).as_bytes()),
            Self::LargeString(array) => array.is_valid(row).then(|| array.value(row).as_bytes()),
            Self::StringView(array) => array.is_valid(row).then(|| array.value(row).as_bytes()),
            Self::Binary(array) => array.is_valid(row).then(|| array.value(row)),
            Self::LargeBinary(array) => array.is_valid(row).then(|| array.value(row)),
            Self::BinaryView(array) => array.is_valid(row).then(|| array.value(row)),
            Self::FixedSizeBinary(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Dictionary { keys, values } => values.get(keys[row]?),
            Self::Written { text, rows } => Some(&text.as_bytes()[rows[row].clone()?]),
        }
    }

    /// Shares the memory of a column of strings or bytes. The caller must check that bytes are text.
    fn in_place(column: &dyn Array) -> Option<Self> {
        Some(match column.data_type() {
            DataType::Utf8 => Self::String(column.as_string().clone()),
            DataType::LargeUtf8 => Self::LargeString(column.as_string().clone()),
            DataType::Utf8View => Self::StringView(column.as_string_view().clone()),
            DataType::Binary => Self::Binary(column.as_binary().clone()),
            DataType::LargeBinary => Self::LargeBinary(column.as_binary().clone()),
            DataType::BinaryView => Self::BinaryView(column.as_binary_view().clone()),
            DataType::FixedSizeBinary(_) => Self::FixedSizeBinary(column.as_fixed_size_binary().clone()),
            // Within a dictionary, bytes of a fixed size are written in hexadecimal.
            DataType::Dictionary(_, values) if !matches!(**values, DataType::FixedSizeBinary(_)) => {
                let dictionary = column.as_any_dictionary();
                // `normalized_keys` panics if there are no values.
                if dictionary.values().is_empty() {
                    return None;
                }
                let values = Box::new(Self::in_place(dictionary.values())?);
                let nulls = column.nulls();
                let keys = dictionary.normalized_keys().into_iter().enumerate();
                let keys = keys.map(|(row, key)| nulls.is_none_or(|it| it.is_valid(row)).then_some(key));
                Self::Dictionary { keys: keys.collect(), values }
            }
            _ => return None,
        })
    }

    fn written(column: &dyn Array) -> Result<Self, ArrowError> {
        let write = column_writer(column)?;
        let nulls = column.logical_nulls();
        let mut text = String::new();
        let mut rows = vec![None; column.len()];
        for (row, range) in rows.iter_mut().enumerate() {
            if nulls.as_ref().is_none_or(|nulls| nulls.is_valid(row)) {
                let start = text.len();
                write(row, &mut text)?;
                *range = Some(start..text.len());
            }
        }
        Ok(Self::Written { text, rows })
    }
}
