//! A column of any type as text. Strings are used where they lie, and other values are spelled as Arrow spells them.

use std::sync::Arc;

use arrow_array::builder::LargeStringBuilder;
use arrow_array::cast::AsArray;
use arrow_array::types::{Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, BinaryViewArray, LargeBinaryArray, make_array};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_cast::{can_cast_types, cast};
use arrow_schema::{ArrowError, DataType, Field};

use crate::arrays::with_leaves;

/// The text of each row of a column, in UTF-8.
pub(crate) enum Texts {
    Views(BinaryViewArray),
    Large(LargeBinaryArray),
    /// A row's key is the place of its text among the values.
    Dictionary(Vec<Option<usize>>, Box<Texts>),
}

impl Texts {
    pub(crate) fn of(column: &ArrayRef) -> Result<Self, ArrowError> {
        // arrow-cast is built without optimisation, so the types that ids and puzzles have go round it.
        Ok(match column.data_type() {
            DataType::Utf8View => Self::Views(column.as_string_view().clone().to_binary_view()),
            DataType::Utf8 => {
                Self::Views(arrow_array::StringViewArray::from(column.as_string::<i32>()).to_binary_view())
            }
            DataType::LargeUtf8 => Self::Large(column.as_string::<i64>().clone().into()),
            DataType::Int8 => integers::<Int8Type>(column),
            DataType::Int16 => integers::<Int16Type>(column),
            DataType::Int32 => integers::<Int32Type>(column),
            DataType::Int64 => integers::<Int64Type>(column),
            DataType::UInt8 => integers::<UInt8Type>(column),
            DataType::BinaryView if column.as_binary_view().iter().flatten().all(<[u8]>::is_ascii) => {
                Self::Views(column.as_binary_view().clone())
            }
            DataType::Dictionary(..) if !column.as_any_dictionary().values().is_empty() => {
                let dictionary = column.as_any_dictionary();
                let keys = dictionary.normalized_keys().into_iter().enumerate();
                let keys = keys.map(|(row, key)| column.is_valid(row).then_some(key));
                Self::Dictionary(keys.collect(), Self::of(dictionary.values())?.into())
            }
            _ => spelled(column)?,
        })
    }

    /// The text of a row, or `None` if the row is null.
    #[inline]
    pub(crate) fn get(&self, row: usize) -> Option<&[u8]> {
        match self {
            Self::Views(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Large(array) => array.is_valid(row).then(|| array.value(row)),
            Self::Dictionary(keys, values) => values.get(keys[row]?),
        }
    }
}

fn integers<T: ArrowPrimitiveType<Native: itoa::Integer>>(column: &ArrayRef) -> Texts {
    let mut texts = LargeStringBuilder::with_capacity(column.len(), 4 * column.len());
    let mut buffer = itoa::Buffer::new();
    column
        .as_primitive::<T>()
        .iter()
        .for_each(|number| texts.append_option(number.map(|it| buffer.format(it))));
    Texts::Large(texts.finish().into())
}

fn spelled(column: &ArrayRef) -> Result<Texts, ArrowError> {
    // The names of time zones would take a database, so those times are given in UTC.
    let is_nested = column.data_type().is_nested();
    let field = Arc::new(Field::new("", column.data_type().clone(), true));
    let (_, data) = with_leaves(&field, column.to_data(), &mut |_, data| match data.data_type().clone() {
        DataType::Timestamp(unit, Some(zone)) if !is_nested || !zone.starts_with(['+', '-']) => {
            data.into_builder().data_type(DataType::Timestamp(unit, Some("+00:00".into()))).build()
        }
        DataType::FixedSizeBinary(_) if !is_nested => {
            Ok(cast(&make_array(data), &DataType::Binary)?.to_data())
        }
        _ => Ok(data),
    })?;
    let column = make_array(data);
    let plain = can_cast_types(column.data_type(), &DataType::Utf8)
        .then(|| cast(&column, &DataType::Utf8))
        .transpose()?;
    let plain = plain.as_ref().map(|it| it.as_string::<i32>());
    // What has no plain text, such as a map or bytes that are not UTF-8, gets its full spelling.
    let formatter = ArrayFormatter::try_new(&column, &FormatOptions::default())?;
    let nulls = column.logical_nulls();
    let mut texts = LargeStringBuilder::new();
    for row in 0..column.len() {
        match plain.filter(|plain| plain.is_valid(row)) {
            _ if nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) => texts.append_null(),
            Some(plain) => texts.append_value(plain.value(row)),
            None => texts.append_value(formatter.value(row).try_to_string()?),
        }
    }
    Ok(Texts::Large(texts.finish().into()))
}
