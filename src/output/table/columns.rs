//! Records as Arrow columns, by the types of their fields.

use std::ops::Range;
use std::ptr;
use std::sync::Arc;

use arrow_array::builder::{ListBuilder, OffsetBufferBuilder, StringBuilder};
use arrow_array::{
    ArrayRef, BooleanArray, DictionaryArray, Float64Array, Int32Array, Int64Array, ListArray, RecordBatch,
    StringArray, StructArray, UInt8Array,
};
use arrow_schema::{DataType, Field as ArrowField, Fields, Schema, SchemaRef};
use arrow_select::interleave::interleave_record_batch;

use crate::output::records::ORDERING;
use crate::pipeline::{Column, Records};
use crate::schema::{Field, FieldType, Value};
use crate::solver::Technique;

pub(in crate::output) struct ColumnLayout {
    fields: Vec<Field>,
    /// The counts in `sweeps`, by the names of their techniques.
    counts: Fields,
    pub schema: SchemaRef,
}

/// The contents of some values of one variant, and `None` for the nulls.
macro_rules! contents {
    ($values:expr, $variant:pat => $content:expr) => {
        $values.map(|value| if let $variant = value { Some($content) } else { None })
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
            let array = |field: &Field| self.array(field.kind(), &records.column(field), 0..records.len());
            let mut columns = Vec::from_iter(self.fields.iter().map(array));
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

    /// The same rows as Parquet's writer takes them quickest: few enough to stay in the cache, and with names as numbers.
    pub(in crate::output) fn slices(&self, records: &Records) -> impl Iterator<Item = RecordBatch> {
        const ROWS: usize = 1024;
        let columns = Vec::from_iter(self.fields.iter().map(|field| (field, records.column(field))));
        (0..records.len()).step_by(ROWS).map(move |start| {
            let rows = start..records.len().min(start + ROWS);
            let arrays = columns.iter().map(|(field, column)| {
                let array = coded(field.kind(), column, rows.clone());
                (field.name(), array.unwrap_or_else(|| self.array(field.kind(), column, rows.clone())), true)
            });
            RecordBatch::try_from_iter_with_nullable(arrays).expect("the columns are equally long")
        })
    }

    fn array(&self, kind: FieldType, column: &Column, rows: Range<usize>) -> ArrayRef {
        let values = column.values_in(rows.clone());
        let rows = rows.len();
        match kind {
            FieldType::Boolean => {
                Arc::new(BooleanArray::from_iter(contents!(values, Value::Boolean(it) => it)))
            }
            FieldType::Integer => {
                Arc::new(Int32Array::from_iter(contents!(values, Value::Integer(it) => it as i32)))
            }
            FieldType::Position => {
                Arc::new(Int64Array::from_iter(contents!(values, Value::Integer(it) => it as i64)))
            }
            FieldType::Decimal => {
                Arc::new(Float64Array::from_iter(contents!(values, Value::Decimal(it) => it)))
            }
            FieldType::Name | FieldType::Text => Arc::new(StringArray::from_iter(
                contents!(values, Value::Name(text) | Value::Text(text) => text),
            )),
            FieldType::Grid => {
                let mut grids = StringBuilder::with_capacity(rows, 81 * rows);
                let mut text = Vec::new();
                for grid in contents!(values, Value::Grid(grid) => grid) {
                    text.clear();
                    if let Some(grid) = grid {
                        grid.write_to(&mut text);
                    }
                    grids.append_option(grid.and(str::from_utf8(&text).ok()));
                }
                Arc::new(grids.finish())
            }
            FieldType::Techniques => {
                let mut lists =
                    ListBuilder::with_capacity(StringBuilder::with_capacity(4 * rows, 48 * rows), rows);
                for list in contents!(values, Value::Techniques(list) => list) {
                    list.iter()
                        .flat_map(|it| it.iter())
                        .for_each(|it| lists.values().append_value(it.name()));
                    lists.append(list.is_some());
                }
                Arc::new(lists.finish())
            }
            FieldType::Sweeps => {
                let all = Vec::from_iter(contents!(values, Value::Sweeps(sweeps) => sweeps));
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

/// A column of a few names as places among those.
fn coded<'a>(kind: FieldType, column: &Column<'a>, rows: Range<usize>) -> Option<ArrayRef> {
    let dictionary = |keys: UInt8Array, names: &[&str]| -> ArrayRef {
        Arc::new(DictionaryArray::new(keys, Arc::new(StringArray::from_iter_values(names))))
    };
    let values = column.values_in(rows.clone());
    let mut names = Vec::<&str>::new();
    Some(match (kind, column.shared()) {
        (_, Some(Value::Text(text))) => dictionary(vec![0; rows.len()].into(), &[text]),
        (FieldType::Name, _) => {
            let mut place_of = |name: &'a str| {
                names.iter().position(|known| ptr::eq::<str>(*known, name)).unwrap_or_else(|| {
                    names.push(name);
                    names.len() - 1
                })
            };
            let keys = contents!(values, Value::Name(name) => place_of(name) as u8).collect();
            (names.len() <= 256).then(|| dictionary(keys, &names))?
        }
        (FieldType::Techniques, _) => {
            let lists = Vec::from_iter(contents!(values, Value::Techniques(list) => list));
            names.extend(lists.iter().flatten().next()?.ordering.techniques().iter().map(Technique::name));
            let mut keys = Vec::with_capacity(8 * lists.len());
            let mut ends = OffsetBufferBuilder::new(lists.len());
            for list in &lists {
                let before = keys.len();
                if let Some(list) = list {
                    keys.extend(list.places.iter().map(|place| place as u8));
                }
                ends.push_length(keys.len() - before);
            }
            let items = dictionary(keys.into(), &names);
            let is_there = lists.iter().map(Option::is_some).collect();
            let item = ArrowField::new_list_field(items.data_type().clone(), true);
            Arc::new(ListArray::new(item.into(), ends.finish(), items, Some(is_there)))
        }
        _ => return None,
    })
}
