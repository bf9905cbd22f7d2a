//! Turns tables of one schema into the bytes of a file, in order.

use std::mem::take;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_ipc::writer::{FileWriter, StreamWriter};
use arrow_schema::SchemaRef;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_writer::{
    ArrowColumnChunk, ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves,
};
use parquet::basic::{Compression, Encoding};
use parquet::errors::ParquetError;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesBuilder};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::types::SchemaDescPtr;

use super::columns::ColumnLayout;
use super::parquet_chunks::{retype, with_own_dictionary};
use crate::error::{Error, ErrorKind};
use crate::input::{Container, ParquetForm};
use crate::pipeline::Records;
use crate::schema::{Field, FieldType};

/// A table with at least this many rows is encoded as a row group by the worker that made it.
const FEWEST_ROWS_ALONE: usize = 4096;
/// Smaller tables are gathered into one row group, up to this many rows or bytes.
const GATHERED_ROWS: usize = 1 << 16;
const GATHERED_BYTES: usize = 32 << 20;
/// Pages are small, so that each is still in the cache when it is compressed.
const PAGE_BYTES: usize = 64 << 10;

pub(in crate::output) struct TableWriter {
    file: File,
    encoder: TableEncoder,
    gathered: Vec<RecordBatch>,
    /// Their rows and bytes.
    size: (usize, usize),
}

enum File {
    Parquet(SerializedFileWriter<Vec<u8>>),
    Arrow(FileWriter<Vec<u8>>),
    ArrowStream(StreamWriter<Vec<u8>>),
}

/// The part of the writing that any thread can do. Only Parquet has one.
#[derive(Clone)]
pub(in crate::output) struct TableEncoder(Option<Arc<ArrowRowGroupWriterFactory>>);

pub(in crate::output) enum EncodedRows {
    Table(RecordBatch),
    RowGroup(Result<Vec<ArrowColumnChunk>, ParquetError>),
}

impl TableEncoder {
    pub(in crate::output) fn encode(
        &self,
        layout: &ColumnLayout,
        runs: &[(Option<&str>, &Records)],
    ) -> EncodedRows {
        let is_long = runs.iter().map(|(_, records)| records.len()).sum::<usize>() >= FEWEST_ROWS_ALONE;
        match (self.0.as_ref().filter(|_| is_long), runs) {
            (Some(factory), [(None, records)]) => {
                EncodedRows::RowGroup(row_group(factory, layout.slices(records)))
            }
            (Some(factory), _) => EncodedRows::RowGroup(row_group(factory, [layout.rows(runs)])),
            (None, _) => EncodedRows::Table(layout.rows(runs)),
        }
    }
}

impl TableWriter {
    /// If the rows are records, `fields` has their fields, by which the columns are tuned. Otherwise it is empty.
    pub(in crate::output) fn new(
        container: Container,
        schema: &SchemaRef,
        fields: &[Field],
    ) -> Result<Self, Error> {
        let open = || {
            Ok(match container {
                Container::ArrowFile => (File::Arrow(FileWriter::try_new(Vec::new(), schema)?), None),
                Container::ArrowStream => {
                    (File::ArrowStream(StreamWriter::try_new(Vec::new(), schema)?), None)
                }
                _ => {
                    let writer =
                        ArrowWriter::try_new(Vec::new(), schema.clone(), Some(properties(fields).build()))?;
                    writer
                        .into_serialized_writer()
                        .map(|(file, factory)| (File::Parquet(file), Some(factory.into())))?
                }
            })
        };
        let (file, factory) = open().map_err(refusal)?;
        Ok(Self { file, encoder: TableEncoder(factory), gathered: Vec::new(), size: (0, 0) })
    }

    /// A writer for rows that are in the types in which the file of `form` stores them.
    pub(super) fn of_parquet(form: &ParquetForm, schema: &SchemaRef) -> Result<Self, Error> {
        let properties =
            Arc::new(properties(&[]).set_key_value_metadata(Some(form.metadata.clone())).build());
        let file = |columns: &SchemaDescPtr| {
            SerializedFileWriter::new(Vec::new(), columns.root_schema_ptr(), properties.clone())
        };
        let factory = file(&form.plain_columns)
            .and_then(|plain| ArrowRowGroupWriterFactory::try_new(&plain, schema.clone()));
        let encoder = TableEncoder(Some(factory.map_err(refusal)?.into()));
        Ok(Self {
            file: File::Parquet(file(&form.columns).map_err(refusal)?),
            encoder,
            gathered: Vec::new(),
            size: (0, 0),
        })
    }

    pub(in crate::output) fn encoder(&self) -> TableEncoder {
        self.encoder.clone()
    }

    /// Returns the bytes that are ready, which the caller must take out.
    pub(in crate::output) fn write(&mut self, rows: EncodedRows) -> Result<&mut Vec<u8>, Error> {
        let write = || match (&mut self.file, rows) {
            (_, EncodedRows::RowGroup(group)) => self.append(Some(group?)),
            (_, EncodedRows::Table(table)) if table.num_rows() == 0 => Ok(()),
            (File::Arrow(file), EncodedRows::Table(table)) => Ok(file.write(&table)?),
            (File::ArrowStream(file), EncodedRows::Table(table)) => Ok(file.write(&table)?),
            (File::Parquet(_), EncodedRows::Table(table)) => {
                self.size = (self.size.0 + table.num_rows(), self.size.1 + table.get_array_memory_size());
                self.gathered.push(table);
                if self.size.0 < GATHERED_ROWS && self.size.1 < GATHERED_BYTES {
                    Ok(())
                } else {
                    self.append(None)
                }
            }
        };
        write().map_err(refusal)?;
        Ok(match &mut self.file {
            File::Parquet(file) => file.inner_mut(),
            File::Arrow(file) => file.get_mut(),
            File::ArrowStream(file) => file.get_mut(),
        })
    }

    /// The last bytes.
    pub(in crate::output) fn finish(mut self) -> Result<Vec<u8>, Error> {
        let bytes = self.append(None).and_then(|()| match self.file {
            File::Parquet(file) => file.into_inner(),
            File::Arrow(file) => Ok(file.into_inner()?),
            File::ArrowStream(file) => Ok(file.into_inner()?),
        });
        bytes.map_err(refusal)
    }

    /// Appends what has been gathered as a row group, and then any other.
    fn append(&mut self, other: Option<Vec<ArrowColumnChunk>>) -> Result<(), ParquetError> {
        let (File::Parquet(file), Some(factory)) = (&mut self.file, &self.encoder.0) else { return Ok(()) };
        self.size = (0, 0);
        let tables = take(&mut self.gathered);
        let gathered = (!tables.is_empty()).then(|| row_group(factory, tables.clone())).transpose()?;
        let columns = file.schema_descr().clone();
        for (chunks, tables) in
            gathered.map(|it| (it, &tables[..])).into_iter().chain(other.map(|it| (it, &[][..])))
        {
            let mut group = file.next_row_group()?;
            for (leaf, mut chunk) in chunks.into_iter().enumerate() {
                let column = columns.column(leaf);
                let root = columns.get_column_root_idx(leaf);
                let parts = Vec::from_iter(tables.iter().map(|table| table.column(root)));
                if let Some(field) = tables.first().map(|table| table.schema_ref().field(root))
                    && let Some((bytes, close)) =
                        with_own_dictionary(&parts, field.dict_is_ordered() == Some(true), column.clone())?
                {
                    group.append_column(&bytes, close)?;
                    continue;
                }
                if *chunk.close().metadata.column_descr() != *column {
                    retype(chunk.close_mut(), column)?;
                }
                chunk.append_to_row_group(&mut group)?;
            }
            group.close()?;
        }
        Ok(())
    }
}

fn row_group(
    factory: &ArrowRowGroupWriterFactory,
    tables: impl IntoIterator<Item = RecordBatch>,
) -> Result<Vec<ArrowColumnChunk>, ParquetError> {
    // Only encryption needs the group's number.
    let mut writers = factory.create_column_writers(0)?;
    for table in tables {
        let mut writers = writers.iter_mut();
        for (field, column) in table.schema_ref().fields().iter().zip(table.columns()) {
            compute_leaves(field, column)?
                .iter()
                .zip(&mut writers)
                .try_for_each(|(leaf, writer)| writer.write(leaf))?;
        }
    }
    writers.into_iter().map(ArrowColumnWriter::close).collect()
}

/// Grids and positions never repeat, so a dictionary would only cost time. Minimum and maximum statistics are of no
/// use for text.
fn properties(fields: &[Field]) -> WriterPropertiesBuilder {
    let usual = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_data_page_size_limit(PAGE_BYTES)
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true);
    fields.iter().fold(usual, |properties, field| {
        let name = || field.name().into();
        match field.kind() {
            FieldType::Position => properties
                .set_column_dictionary_enabled(name(), false)
                .set_column_encoding(name(), Encoding::DELTA_BINARY_PACKED),
            FieldType::Grid | FieldType::Text => properties
                .set_column_dictionary_enabled(name(), field.kind() == FieldType::Text)
                .set_column_statistics_enabled(name(), EnabledStatistics::None),
            _ => properties,
        }
    })
}

fn refusal(cause: ParquetError) -> Error {
    ErrorKind::Output.because(format!("cannot write these columns: {cause}"))
}
