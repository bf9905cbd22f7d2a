//! The columns that a table has without storing them. They are spelled out, since neither holds in another file.

use std::path::Path;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array, StringArray};
use arrow_schema::{DataType, Field, Schema};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, encode_arrow_schema};
use parquet::errors::ParquetError;
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type};
use serde_json::{Value, json};

use crate::input::location::Input;
use crate::input::table_rows::ParquetForm;

const PANDAS: &str = "pandas";

enum Values {
    /// A pandas index that is stored as its start and its step.
    Range(i64, i64),
    /// The value in the name of a folder, such as `level=easy`.
    Partition(Option<String>),
}

#[derive(Default)]
pub(super) struct Implied {
    pub fields: Vec<Field>,
    values: Vec<Values>,
    /// The description for pandas, if it has changed.
    pandas: Option<String>,
}

/// The names and values in the folders right above a file, from the outermost.
fn partitions(input: &Input) -> Vec<(String, Option<String>)> {
    let Input::File(path) = input else { return Vec::new() };
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    let pair = |folder| {
        let (name, value) =
            Path::file_name(folder)?.to_str()?.split_once('=').filter(|(name, _)| !name.is_empty())?;
        Some((decoded(name), (value != "__HIVE_DEFAULT_PARTITION__").then(|| decoded(value))))
    };
    let mut pairs = Vec::from_iter(path.ancestors().skip(1).map_while(pair));
    pairs.reverse();
    pairs
}

impl Implied {
    /// Adds the partitions of `inputs[number]`. One is a column of integers if it is so for all inputs.
    pub(super) fn add_partitions(&mut self, schema: &Schema, inputs: &[Input], number: usize) {
        for (name, value) in partitions(&inputs[number]) {
            let mut all = inputs.iter().flat_map(partitions).filter(|it| it.0 == name).filter_map(|it| it.1);
            let is_whole = |text: String| text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
            if schema.field_with_name(&name).is_err() {
                let data_type = if all.all(is_whole) { DataType::Int64 } else { DataType::Utf8 };
                self.fields.push(Field::new(name, data_type, true));
                self.values.push(Values::Partition(value));
            }
        }
    }

    /// Adds the range index of a table from pandas, as pandas itself does once rows are picked.
    pub(super) fn add_index(&mut self, schema: &Schema, rows: u64) -> Option<()> {
        let mut pandas: Value = serde_json::from_str(schema.metadata().get(PANDAS)?).ok()?;
        let index = pandas.get("index_columns")?.get(0).filter(|it| it["kind"] == "range")?.clone();
        let (start, stop, step) =
            (index["start"].as_i64()?, index["stop"].as_i64()?, index["step"].as_i64()?);
        let length = (i128::from(stop) - i128::from(start) + i128::from(step - step.signum()))
            .checked_div(step.into())?;
        let name = index["name"].as_str().filter(|name| schema.field_with_name(name).is_err());
        let name = name.unwrap_or("__index_level_0__");
        // pandas ignores a range of another length, as in each part of a data set. In the output, it might fit by chance.
        pandas["index_columns"] = if length == rows.into() { json!([name]) } else { json!([]) };
        if length == rows.into() {
            let column = json!({"name": index["name"], "field_name": name, "pandas_type": "int64", "numpy_type": "int64", "metadata": null});
            pandas.get_mut("columns")?.as_array_mut()?.push(column);
            self.fields.push(Field::new(name, DataType::Int64, true));
            self.values.push(Values::Range(start, step));
        }
        self.pandas = Some(pandas.to_string());
        Some(())
    }

    /// The columns for `rows` rows from the one at `first`.
    pub(super) fn columns(&self, first: u64, rows: usize) -> impl Iterator<Item = ArrayRef> {
        self.fields.iter().zip(&self.values).map(move |(field, values)| -> ArrayRef {
            match values {
                Values::Range(start, step) => Arc::new(Int64Array::from_iter_values(
                    (first as i64..).take(rows).map(|row| start + step * row),
                )),
                Values::Partition(text) if *field.data_type() == DataType::Int64 => {
                    Arc::new(Int64Array::from(vec![text.as_ref().and_then(|it| it.parse().ok()); rows]))
                }
                Values::Partition(text) => Arc::new(StringArray::from(vec![text.as_deref(); rows])),
            }
        })
    }

    pub(super) fn added_to(&self, schema: &Schema) -> Schema {
        let fields =
            Vec::from_iter(schema.fields().iter().cloned().chain(self.fields.iter().cloned().map(Arc::new)));
        let mut metadata = schema.metadata().clone();
        metadata.extend(self.pandas.clone().map(|pandas| (PANDAS.to_owned(), pandas)));
        Schema::new_with_metadata(fields, metadata)
    }

    pub(super) fn added_to_parquet(&self, mut form: ParquetForm) -> Result<ParquetForm, ParquetError> {
        if self.fields.is_empty() && self.pandas.is_none() {
            return Ok(form);
        }
        let more = ArrowSchemaConverter::new().convert(&Schema::new(self.fields.clone()))?;
        let extended = |columns: &SchemaDescPtr| {
            let fields = [columns.root_schema().get_fields(), more.root_schema().get_fields()].concat();
            let root = Type::group_type_builder(columns.name()).with_fields(fields).build()?;
            Ok::<_, ParquetError>(Arc::new(SchemaDescriptor::new(root.into())))
        };
        form.declared = form.declared.map(|schema| self.added_to(&schema).into());
        for pair in &mut form.metadata {
            match &*pair.key {
                PANDAS => pair.value = self.pandas.clone().or(pair.value.take()),
                ARROW_SCHEMA_META_KEY => pair.value = form.declared.as_deref().map(encode_arrow_schema),
                _ => {}
            }
        }
        Ok(ParquetForm {
            columns: extended(&form.columns)?,
            plain_columns: extended(&form.plain_columns)?,
            ..form
        })
    }
}
