//! Records as Arrow columns, by the types of their fields.

use std::sync::Arc;

use arrow_array::builder::{ListBuilder, StringBuilder};
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int32Array, Int64Array, RecordBatch, StringArray, StructArray,
};
use arrow_schema::{DataType, Field as ArrowField, Fields, Schema, SchemaRef};
use arrow_select::interleave::interleave_record_batch;

use crate::jobs::{Column, Records};
use crate::output::records::ORDERING;
use crate::schema::{Field, FieldType, Value};
use crate::solver::Technique;

pub(in crate::output) struct ColumnLayout {
    fields: Vec<Field>,
    /// The counts in `sweeps`, by the names of their techniques.
    counts: Fields,
    pub schema: SchemaRef,
}

/// The contents of a column's values of one variant, and `None` for its nulls.
macro_rules! contents {
    ($column:expr, $variant:pat => $content:expr) => {
        $column.values().map(|value| if let $variant = value { Some($content) } else { None })
    };
}

impl ColumnLayout {
    pub(in crate::output) fn new(fields: &[Field], techniques: &[Technique], names_orderings: bool) -> Self {
        let counts =
            Fields::from_iter(techniques.iter().map(|it| ArrowField::new(it.name(), DataType::Int32, true)));
        let data_type = |kind| match kind {
            FieldType::Boolean => DataType::Boolean,
            FieldType::Integer => DataType::Int32,
            FieldType::Position => DataType::Int64,
            FieldType::Decimal => DataType::Float64,
            FieldType::Name | FieldType::Text | FieldType::Grid => DataType::Utf8,
            FieldType::Techniques => DataType::new_list(DataType::Utf8, true),
            FieldType::Sweeps => DataType::Struct(counts.clone()),
        };
        let mut columns =
            Vec::from_iter(fields.iter().map(|it| ArrowField::new(it.name(), data_type(it.kind()), true)));
        if names_orderings {
            columns.insert(1, ArrowField::new(ORDERING, DataType::Utf8, true));
        }
        Self { fields: fields.to_vec(), schema: Schema::new(columns).into(), counts }
    }

    /// Each record gets a row from each of the `runs`, which name their orderings if the layout does.
    pub(in crate::output) fn rows(&self, runs: &[(Option<&str>, &Records)]) -> RecordBatch {
        let of_run = |&(ordering, records): &(Option<&str>, &Records)| {
            let mut columns =
                Vec::from_iter(self.fields.iter().map(|it| self.array(it.kind(), &records.column(it))));
            if let Some(name) = ordering {
                columns.insert(
                    1,
                    Arc::new(StringArray::from_iter_values(std::iter::repeat_n(name, records.len()))),
                );
            }
            RecordBatch::try_new(self.schema.clone(), columns).expect("the columns follow the same fields")
        };
        match &Vec::from_iter(runs.iter().map(of_run))[..] {
            [only] => only.clone(),
            tables => {
                let places =
                    (0..runs[0].1.len()).flat_map(|row| (0..tables.len()).map(move |run| (run, row)));
                interleave_record_batch(&Vec::from_iter(tables), &Vec::from_iter(places))
                    .expect("they have one schema")
            }
        }
    }

    fn array(&self, kind: FieldType, column: &Column) -> ArrayRef {
        let rows = column.values().len();
        match kind {
            FieldType::Boolean => {
                Arc::new(BooleanArray::from_iter(contents!(column, Value::Boolean(it) => it)))
            }
            FieldType::Integer => {
                Arc::new(Int32Array::from_iter(contents!(column, Value::Integer(it) => it as i32)))
            }
            FieldType::Position => {
                Arc::new(Int64Array::from_iter(contents!(column, Value::Integer(it) => it as i64)))
            }
            FieldType::Decimal => {
                Arc::new(Float64Array::from_iter(contents!(column, Value::Decimal(it) => it)))
            }
            FieldType::Name | FieldType::Text => Arc::new(StringArray::from_iter(
                contents!(column, Value::Name(text) | Value::Text(text) => text),
            )),
            FieldType::Grid => {
                let (mut grids, mut text) = (StringBuilder::with_capacity(rows, 81 * rows), Vec::new());
                for grid in contents!(column, Value::Grid(grid) => grid) {
                    text.clear();
                    grid.iter().for_each(|grid| grid.write_to(&mut text));
                    grids.append_option(grid.and(str::from_utf8(&text).ok()));
                }
                Arc::new(grids.finish())
            }
            FieldType::Techniques => {
                let mut lists =
                    ListBuilder::with_capacity(StringBuilder::with_capacity(4 * rows, 48 * rows), rows);
                for list in contents!(column, Value::Techniques(list) => list) {
                    list.iter()
                        .flat_map(|it| it.iter())
                        .for_each(|it| lists.values().append_value(it.name()));
                    lists.append(list.is_some());
                }
                Arc::new(lists.finish())
            }
            FieldType::Sweeps => {
                let all = Vec::from_iter(contents!(column, Value::Sweeps(sweeps) => sweeps));
                let techniques =
                    all.iter().flatten().next().map_or(&[][..], |it| it.used.ordering.techniques());
                let counts = self.counts.iter().map(|field| -> ArrayRef {
                    let place = techniques.iter().position(|it| it.name() == field.name());
                    // Nulls here, beside those of the struct, would make pandas turn all counts into floats.
                    let counts = all
                        .iter()
                        .map(|it| it.zip(place).map_or(0, |(it, place)| it.by_place()[place].into()));
                    Arc::new(Int32Array::from_iter_values(counts))
                });
                let is_there = all.iter().map(Option::is_some).collect();
                Arc::new(StructArray::new(self.counts.clone(), counts.collect(), Some(is_there)))
            }
        }
    }
}
