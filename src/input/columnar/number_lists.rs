//! A column of lists of numbers, as one byte for each number.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type, DecimalType, Float16Type, Float32Type,
    Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{Array, ArrowNativeTypeOp, ArrowPrimitiveType, ListLikeArray};
use arrow_schema::DataType;

use super::value_writer::as_lists;
use crate::input::parse::numbers::{NO_NUMBER, whole};

/// Row `i` is `numbers[bounds[i]..bounds[i + 1]]`, unless it is null.
pub(super) struct NumberLists {
    numbers: Vec<u8>,
    bounds: Vec<usize>,
    is_null: Vec<bool>,
}

impl NumberLists {
    /// Reads lists of numbers or booleans, and flattens lists within lists. Returns `None` for any other column.
    /// An item that is null, is not whole or does not fit a byte becomes [`NO_NUMBER`].
    pub(super) fn of(column: &dyn Array) -> Option<Self> {
        let mut levels = Vec::new();
        let mut items = column;
        while let Some(lists) = as_lists(items) {
            levels.push(lists);
            items = lists.values();
        }
        if levels.is_empty() {
            return None;
        }
        let convert = converter(items.data_type())?;

        let mut spans = Spans::default();
        let mut bounds = vec![0];
        for row in 0..column.len() {
            spans.add(&levels, row..row + 1);
            bounds.push(spans.items);
        }
        let mut numbers = Vec::with_capacity(spans.items);
        for span in spans.ranges {
            let start = numbers.len();
            let items = items.slice(span.start, span.len());
            convert(&items, &mut numbers);
            if let Some(nulls) = items.nulls().filter(|nulls| nulls.null_count() > 0) {
                for (number, is_valid) in numbers[start..].iter_mut().zip(nulls) {
                    *number = if is_valid { *number } else { NO_NUMBER };
                }
            }
        }
        Some(Self { numbers, bounds, is_null: (0..column.len()).map(|row| column.is_null(row)).collect() })
    }

    /// Cuts `numbers` into rows of `width`, of which none is null.
    pub(super) fn of_equal_rows(numbers: Vec<u8>, width: usize) -> Self {
        let rows = numbers.len() / width;
        Self { numbers, bounds: (0..=rows).map(|row| row * width).collect(), is_null: vec![false; rows] }
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> Option<&[u8]> {
        (!self.is_null[row]).then(|| &self.numbers[self.bounds[row]..self.bounds[row + 1]])
    }
}

/// Where the items of some rows lie in the innermost array. Ranges that touch are joined, so all rows of an ordinary
/// column make one range. Only list views, whose lists may lie in any order, make more.
#[derive(Default)]
struct Spans {
    ranges: Vec<Range<usize>>,
    /// The length of all ranges together.
    items: usize,
}

impl Spans {
    /// Adds the items under the lists at `places` of `levels[0]`. Each further level holds the items of the one before.
    fn add(&mut self, levels: &[&dyn ListLikeArray], places: Range<usize>) {
        match levels {
            _ if places.is_empty() => {}
            [] => {
                self.items += places.len();
                match self.ranges.last_mut() {
                    Some(last) if last.end == places.start => last.end = places.end,
                    _ => self.ranges.push(places),
                }
            }
            [views, inner @ ..]
                if matches!(views.data_type(), DataType::ListView(_) | DataType::LargeListView(_)) =>
            {
                for place in places.filter(|&place| views.is_valid(place)) {
                    self.add(inner, views.element_range(place));
                }
            }
            [lists, inner @ ..] => self
                .add(inner, lists.element_range(places.start).start..lists.element_range(places.end - 1).end),
        }
    }
}

/// The function that appends a byte for each value of an array of this type, if the type is a number or a boolean.
fn converter(data_type: &DataType) -> Option<fn(&dyn Array, &mut Vec<u8>)> {
    Some(match data_type {
        DataType::Boolean => |array, out| out.extend(array.as_boolean().values().iter().map(u8::from)),
        DataType::Int8 => integers::<Int8Type>,
        DataType::Int16 => integers::<Int16Type>,
        DataType::Int32 => integers::<Int32Type>,
        DataType::Int64 => integers::<Int64Type>,
        DataType::UInt8 => integers::<UInt8Type>,
        DataType::UInt16 => integers::<UInt16Type>,
        DataType::UInt32 => integers::<UInt32Type>,
        DataType::UInt64 => integers::<UInt64Type>,
        DataType::Float16 => |array, out| floats::<Float16Type>(array, out, f32::from),
        DataType::Float32 => |array, out| floats::<Float32Type>(array, out, f32::from),
        DataType::Float64 => |array, out| floats::<Float64Type>(array, out, |value| value as f32),
        DataType::Decimal32(..) => decimals::<Decimal32Type>,
        DataType::Decimal64(..) => decimals::<Decimal64Type>,
        DataType::Decimal128(..) => decimals::<Decimal128Type>,
        DataType::Decimal256(..) => decimals::<Decimal256Type>,
        _ => return None,
    })
}

fn integers<T: ArrowPrimitiveType<Native: TryInto<u8>>>(array: &dyn Array, out: &mut Vec<u8>) {
    out.extend(array.as_primitive::<T>().values().iter().map(|&value| value.try_into().unwrap_or(NO_NUMBER)));
}

/// Each value is rounded to an `f32` first, so one that is off by a rounding error still counts as whole.
fn floats<T: ArrowPrimitiveType>(array: &dyn Array, out: &mut Vec<u8>, to_f32: impl Fn(T::Native) -> f32) {
    out.extend(array.as_primitive::<T>().values().iter().map(|&value| whole(to_f32(value).into())));
}

/// A decimal is an integer divided by ten to the power of the column's scale.
fn decimals<T: DecimalType>(array: &dyn Array, out: &mut Vec<u8>) {
    /// The integer, if an `f32` holds it exactly.
    fn exact(value: impl ArrowNativeTypeOp) -> Option<f32> {
        value.to_i64().filter(|value| value.unsigned_abs() < 1 << 24).map(|value| value as f32)
    }
    let scale = array.as_primitive::<T>().scale();
    // An `f32` holds the powers of ten up to the tenth exactly.
    let divisor = (0..=10).contains(&scale).then(|| 10_u64.pow(scale as u32) as f32);
    floats::<T>(array, out, |value| match (exact(value), divisor) {
        (Some(value), Some(divisor)) => value / divisor,
        // Going through text is slower, but it too rounds only once.
        _ => T::format_decimal(value, T::MAX_PRECISION, scale).parse().unwrap_or(f32::NAN),
    });
}
