//! Arrow columns of any type as text or numbers.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, UInt8Type};
use arrow_array::{Array, ArrayRef, RecordBatch, StringArray};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_cast::{can_cast_types, cast};
use arrow_schema::{ArrowError, DataType, Fields, Schema};
use arrow_select::nullif::nullif;

use crate::input::parse::numbers::{NO_NUMBER, whole};
use crate::input::parse::{CELLS, cell_word};
use crate::input::rows::Item;

/// A column that is no struct, by the names that lead to it.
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

    /// The place of the outermost column.
    pub(super) fn root(&self) -> usize {
        self.root
    }

    pub(super) fn name(&self) -> String {
        self.path.join(".")
    }

    pub(super) fn column_in(&self, piece: &RecordBatch) -> Result<ArrayRef, ArrowError> {
        let lost = || ArrowError::SchemaError(format!("the column {:?} is not always there", self.name()));
        let root = piece.column_by_name(&self.path[0]).ok_or_else(lost)?.clone();
        self.path[1..].iter().try_fold(root, |parent, name| {
            let child = parent.as_struct_opt().and_then(|it| it.column_by_name(name)).ok_or_else(lost)?;
            nullif(child, &(0..parent.len()).map(|row| Some(parent.is_null(row))).collect())
        })
    }
}

/// A column as rows that may hold a grid.
pub(super) enum Cells {
    Text(StringArray),
    /// Row `i` is `numbers[bounds[i]..bounds[i + 1]]`, unless it is missing.
    Numbers {
        numbers: Vec<u8>,
        bounds: Vec<usize>,
        is_missing: Vec<bool>,
    },
}

impl Cells {
    pub(super) fn of(column: &ArrayRef) -> Result<Self, ArrowError> {
        let (mut values, mut bounds) = (column.clone(), Vec::from_iter(0..=column.len()));
        let mut depth = 0;
        while let DataType::List(item)
        | DataType::LargeList(item)
        | DataType::FixedSizeList(item, _)
        | DataType::ListView(item)
        | DataType::LargeListView(item) = values.data_type()
        {
            let lists = cast(&values, &DataType::LargeList(item.clone()))?;
            let lists = lists.as_list::<i64>();
            bounds.iter_mut().for_each(|bound| *bound = lists.value_offsets()[*bound] as usize);
            (values, depth) = (lists.values().clone(), depth + 1);
        }
        if depth == 0 || !(values.data_type().is_numeric() || *values.data_type() == DataType::Boolean) {
            return texts(column).map(Self::Text);
        }
        let start = bounds[0];
        bounds.iter_mut().for_each(|bound| *bound -= start);
        let numbers = bytes(&values.slice(start, bounds[column.len()]))?;
        Ok(Self::Numbers {
            numbers,
            bounds,
            is_missing: (0..column.len()).map(|row| column.is_null(row)).collect(),
        })
    }

    /// From a column for each cell, in which null is a blank.
    pub(super) fn of_spread(columns: &[ArrayRef], offset: u8) -> Result<Self, ArrowError> {
        let rows = columns[0].len();
        let mut numbers = vec![offset; rows * CELLS];
        for (cell, column) in columns.iter().enumerate() {
            for (row, text) in texts(column)?.iter().enumerate() {
                if let Some(word) = text.map(cell_word).filter(|word| !matches!(*word, "" | "." | "NaN")) {
                    numbers[row * CELLS + cell] = word.parse().map_or(NO_NUMBER, whole);
                }
            }
        }
        Ok(Self::Numbers {
            numbers,
            bounds: (0..=rows).map(|row| row * CELLS).collect(),
            is_missing: vec![false; rows],
        })
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> Item<'_> {
        match self {
            Self::Text(texts) if texts.is_valid(row) => Item::Text(texts.value(row).as_bytes()),
            Self::Numbers { numbers, bounds, is_missing } if !is_missing[row] => {
                Item::Numbers(&numbers[bounds[row]..bounds[row + 1]])
            }
            _ => Item::Missing,
        }
    }
}

fn bytes(values: &ArrayRef) -> Result<Vec<u8>, ArrowError> {
    if values.data_type().is_integer() || *values.data_type() == DataType::Boolean {
        let values = cast(values, &DataType::UInt8)?;
        return Ok(values.as_primitive::<UInt8Type>().iter().map(|it| it.unwrap_or(NO_NUMBER)).collect());
    }
    let values = cast(values, &DataType::Float32)?;
    Ok(values
        .as_primitive::<Float32Type>()
        .iter()
        .map(|it| it.map_or(NO_NUMBER, |it| whole(it.into())))
        .collect())
}

/// Each value as Arrow spells it.
pub(super) fn texts(column: &ArrayRef) -> Result<StringArray, ArrowError> {
    let column = match column.data_type() {
        DataType::FixedSizeBinary(_) => cast(column, &DataType::Binary)?,
        // The names of time zones would take a database.
        DataType::Timestamp(unit, Some(_)) => {
            cast(column, &DataType::Timestamp(*unit, Some(Arc::from("+00:00"))))?
        }
        _ => column.clone(),
    };
    let cast = can_cast_types(column.data_type(), &DataType::Utf8).then(|| cast(&column, &DataType::Utf8));
    let cast =
        cast.transpose()?.map_or_else(|| StringArray::new_null(column.len()), |it| it.as_string().clone());
    let nulls = column.logical_nulls();
    if cast.null_count() == nulls.as_ref().map_or(0, |nulls| nulls.null_count()) {
        return Ok(cast);
    }
    // Such as maps, and bytes that are no text.
    let formatter = ArrayFormatter::try_new(&column, &FormatOptions::default())?;
    let spelled = |(row, text): (usize, Option<&str>)| match text {
        None if nulls.as_ref().is_none_or(|it| it.is_valid(row)) => {
            formatter.value(row).try_to_string().map(Some)
        }
        text => Ok(text.map(String::from)),
    };
    cast.iter().enumerate().map(spelled).collect()
}
