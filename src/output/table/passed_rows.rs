//! Writes rows that are passed on, so that the program which wrote their table reads them as it would read that.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{ArrowError, DataType, Field, FieldRef, Schema};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, encode_arrow_schema};

use super::categories::{Categories, wide_enough};
use super::writer::{EncodedRows, TableWriter};
use crate::arrays::table_with_leaves;
use crate::error::{Error, ErrorKind};
use crate::input::{ParquetForm, TableForm};
use crate::output::destination::Output;
use crate::pipeline::{detached, has_categories};

pub(in crate::output) struct PassedRows {
    form: Arc<TableForm>,
    /// It is made for the first rows that are ready, since they have the final dictionaries.
    writer: Option<TableWriter>,
    categories: Option<Categories>,
}

struct Failure(Error);

impl From<ArrowError> for Failure {
    fn from(cause: ArrowError) -> Self {
        let cause =
            if let ArrowError::ExternalError(cause) = cause { cause.to_string() } else { cause.to_string() };
        Self(ErrorKind::Output.because(format!("cannot pass on the rows of this table: {cause}")))
    }
}

impl PassedRows {
    pub(in crate::output) fn new(form: &Arc<TableForm>) -> Result<Self, Error> {
        if let Some((column, why)) = &form.uncarried {
            return Err(ErrorKind::Input.because(format!("cannot pass on the column {column:?}: {why}")));
        }
        let categories =
            has_categories(&form.schema).then(|| Categories::new(form.schema.clone())).transpose();
        Ok(Self {
            form: form.clone(),
            writer: None,
            categories: categories.map_err(|it| Failure::from(it).0)?,
        })
    }

    pub(in crate::output) fn write(&mut self, table: &RecordBatch, output: &mut Output) -> Result<(), Error> {
        match &mut self.categories {
            Some(categories) => categories.add(table).map_err(|it| Failure::from(it).0),
            None => self.write_ready(table.clone(), output),
        }
    }

    fn write_ready(&mut self, table: RecordBatch, output: &mut Output) -> Result<(), Error> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => self.writer.insert(match &self.form.parquet {
                Some(form) => TableWriter::of_parquet(&with_wide_keys(form, &table), table.schema_ref())?,
                None => TableWriter::new(self.form.container, table.schema_ref(), &[])?,
            }),
        };
        output.write(writer.write(EncodedRows::Table(table))?.drain(..).as_slice())
    }

    pub(in crate::output) fn finish(mut self, output: &mut Output) -> Result<(), Error> {
        // A file without rows needs its schema too.
        let empty = RecordBatch::new_empty(self.form.schema.clone());
        let empty = table_with_leaves(&self.form.schema, &empty, &mut |_, data| detached(data));
        self.write(&empty.map_err(|it| Failure::from(it).0)?, output)?;
        if let Some(categories) = self.categories.take() {
            categories.finish(|table| self.write_ready(table, output).map_err(Failure)).map_err(|it| it.0)?;
        }
        self.writer.map_or(Ok(()), |writer| output.write(&writer.finish()?))
    }
}

/// The form with keys that have room for the categories of `table`, where several inputs have brought more than fit.
fn with_wide_keys(form: &ParquetForm, table: &RecordBatch) -> ParquetForm {
    let mut form = form.clone();
    let Some(declared) = form.declared.clone() else { return form };
    let field = |field: &FieldRef| {
        let column = table.column_by_name(field.name()).map(|column| column.to_data());
        match (field.data_type(), column.as_ref().and_then(|it| it.child_data().first())) {
            (DataType::Dictionary(keys, values), Some(categories)) => {
                let keys = wide_enough(keys, categories.len());
                Field::clone(field).with_data_type(DataType::Dictionary(keys.into(), values.clone()))
            }
            _ => Field::clone(field),
        }
    };
    let widened = Schema::new_with_metadata(
        Vec::from_iter(declared.fields().iter().map(field)),
        declared.metadata().clone(),
    );
    for pair in
        form.metadata.iter_mut().filter(|pair| pair.key == ARROW_SCHEMA_META_KEY && widened != *declared)
    {
        pair.value = Some(encode_arrow_schema(&widened));
    }
    form
}

/// How the columns of two tables differ, if their rows cannot go into one file.
pub(in crate::output) fn difference(ours: &TableForm, theirs: &TableForm) -> Option<String> {
    if ours.parquet.is_some() != theirs.parquet.is_some() {
        return Some("one is Parquet and the other Arrow".into());
    }
    let columns = |form: &TableForm| {
        let comparable = |schema: &Schema| {
            let empty = RecordBatch::new_empty(schema.clone().into());
            table_with_leaves(schema, &empty, &mut |_, data| detached(data)).map(|it| it.schema()).ok()
        };
        let declared = form.parquet.as_ref().and_then(|it| comparable(it.declared.as_ref()?));
        let stored = |place: usize| {
            form.parquet.as_ref().map(|it| it.columns.root_schema().get_fields()[place].clone())
        };
        let column = |(place, field): (usize, &FieldRef)| {
            let declared = declared.as_ref().and_then(|it| it.fields().get(place)).unwrap_or(field);
            let zone = if let DataType::Timestamp(..) = declared.data_type() {
                Some(declared.data_type().clone())
            } else {
                None
            };
            let physical = stored(place).filter(|it| it.is_primitive()).map(|it| it.get_physical_type());
            (field.clone(), field.dict_is_ordered(), zone, physical, declared.metadata().clone())
        };
        Vec::from_iter(
            comparable(&form.schema).iter().flat_map(|it| it.fields().iter().enumerate().map(column)),
        )
    };
    let [ours, theirs] = [ours, theirs].map(columns);
    let place = (0..ours.len().max(theirs.len())).find(|&place| ours.get(place) != theirs.get(place))?;
    Some(format!("they differ at the column {:?}", ours.get(place).or(theirs.get(place))?.0.name()))
}
