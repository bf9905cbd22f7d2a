//! A column of lists of numbers.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type, Int8Type, Int16Type, Int32Type, Int64Type, UInt8Type};
use arrow_array::{Array, ArrayRef, ArrowPrimitiveType, ListLikeArray};
use arrow_schema::{ArrowError, DataType};

use crate::arrays::as_lists;
use crate::input::parse::numbers::NO_NUMBER;
use crate::input::rows::Item;

/// Row `i` has the numbers `bounds[i]..bounds[i + 1]`, unless it is null. They are all bytes or all floats.
#[derive(Default)]
pub(super) struct NumberLists {
    bytes: Vec<u8>,
    floats: Vec<f32>,
    bounds: Vec<usize>,
    is_null: Vec<bool>,
}

impl NumberLists {
    /// Reads lists of numbers or booleans, and flattens lists within lists. Returns `None` for any other column.
    pub(super) fn of(column: &ArrayRef) -> Result<Option<Self>, ArrowError> {
        let mut levels = Vec::new();
        let mut items = column;
        while let Some(lists) = as_lists(items) {
            levels.push(lists);
            items = lists.values();
        }
        if levels.is_empty() || !(items.data_type().is_numeric() || *items.data_type() == DataType::Boolean) {
            return Ok(None);
        }
        let mut spans = Spans::default();
        let mut lists = Self { bounds: vec![0], ..Self::default() };
        for row in 0..column.len() {
            spans.add(&levels, row..row + 1);
            lists.bounds.push(spans.items);
            lists.is_null.push(column.is_null(row));
        }
        spans.ranges.into_iter().try_for_each(|span| lists.append(&items.slice(span.start, span.len())))?;
        Ok(Some(lists))
    }

    /// An integer that is null or does not fit a byte becomes [`NO_NUMBER`]. A float is rounded to an `f32`, so one
    /// that is off by a rounding error still counts as whole.
    fn append(&mut self, items: &ArrayRef) -> Result<(), ArrowError> {
        fn integers<T: ArrowPrimitiveType<Native: TryInto<u8>>>(items: &ArrayRef, out: &mut Vec<u8>) {
            out.extend(
                items.as_primitive::<T>().values().iter().map(|&it| it.try_into().unwrap_or(NO_NUMBER)),
            );
        }
        match items.data_type() {
            DataType::Boolean => self.bytes.extend(items.as_boolean().values().iter().map(u8::from)),
            DataType::UInt8 => integers::<UInt8Type>(items, &mut self.bytes),
            DataType::Int8 => integers::<Int8Type>(items, &mut self.bytes),
            DataType::Int16 => integers::<Int16Type>(items, &mut self.bytes),
            DataType::Int32 => integers::<Int32Type>(items, &mut self.bytes),
            DataType::Int64 => integers::<Int64Type>(items, &mut self.bytes),
            DataType::Float32 => self.floats.extend(items.as_primitive::<Float32Type>().values()),
            DataType::Float64 => {
                self.floats.extend(items.as_primitive::<Float64Type>().values().iter().map(|&it| it as f32))
            }
            _ => return self.append(&arrow_cast::cast(items, &DataType::Float32)?),
        }
        for place in (0..items.len()).filter(|_| items.null_count() > 0).filter(|&place| items.is_null(place))
        {
            let from_end = items.len() - place;
            self.bytes.iter_mut().rev().skip(from_end - 1).take(1).for_each(|it| *it = NO_NUMBER);
            self.floats.iter_mut().rev().skip(from_end - 1).take(1).for_each(|it| *it = f32::NAN);
        }
        Ok(())
    }

    /// Cuts `bytes` into rows of `width`, of which none is null.
    pub(super) fn of_equal_rows(bytes: Vec<u8>, width: usize) -> Self {
        let rows = bytes.len() / width;
        Self {
            bytes,
            floats: Vec::new(),
            bounds: (0..=rows).map(|row| row * width).collect(),
            is_null: vec![false; rows],
        }
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> Item<'_> {
        let range = self.bounds[row]..self.bounds[row + 1];
        match self.bytes.get(range.clone()) {
            _ if self.is_null[row] => Item::Missing,
            Some(bytes) => Item::Numbers(bytes),
            None => Item::Floats(&self.floats[range]),
        }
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
