//! The schema of a Parquet file.
//!
//! Values are read in the types in which they are stored, and not in those that the writer's Arrow schema declares. So
//! nothing is converted, and a type that arrow-rs lacks does no harm.

use std::fs::File;
use std::sync::Arc;

use arrow_data::ArrayData;
use arrow_schema::{DataType, FieldRef, Schema, SchemaRef};
use base64::Engine;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ArrowReaderOptions};
use parquet::arrow::{ARROW_SCHEMA_META_KEY, parquet_to_arrow_schema};
use parquet::basic::{ConvertedType, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::metadata::{FileMetaData, ParquetMetaData, ParquetMetaDataReader, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};
use parquet::schema::types::{SchemaDescPtr, SchemaDescriptor, Type, TypePtr};

use super::guard::ReadFailure;
use super::pieces::{MAX_UNPACKED_BYTES, Pieces, ShardSlot};
use super::row_groups::RowGroups;
use super::table::Table;
use crate::arrays::with_leaves;
use crate::input::error::Refusal;
use crate::input::table_rows::ParquetForm;

pub(super) struct ParquetFile {
    file: Arc<File>,
    /// The columns as the file has them. Those in `metadata` are [plain](as_plain_bytes).
    columns: SchemaDescPtr,
    metadata: ArrowReaderMetadata,
    declared: Option<SchemaRef>,
}

impl ParquetFile {
    /// With `keeps_categories`, a column that is declared as a dictionary of strings is read as one, in its order.
    pub(super) fn open(file: File, keeps_categories: bool) -> Result<Self, ReadFailure> {
        let stored = ParquetMetaDataReader::new().parse_and_finish(&file)?;
        refuse_joined_files(&file, stored.row_groups())?;
        let about = stored.file_metadata();
        let pairs = about.key_value_metadata();
        let columns = about.schema_descr_ptr();
        let plain = Arc::new(SchemaDescriptor::new(as_plain_bytes(columns.root_schema_ptr())?));
        let declared =
            pairs.into_iter().flatten().find(|it| it.key == ARROW_SCHEMA_META_KEY).and_then(|pair| {
                let bytes = base64::prelude::BASE64_STANDARD.decode(pair.value.as_ref()?).ok()?;
                arrow_ipc::convert::try_schema_from_ipc_buffer(&bytes).ok().map(Arc::new)
            });
        let field = |field: &FieldRef| {
            let declared = declared.as_ref().and_then(|it| it.field_with_name(field.name()).ok());
            let data_type = match (field.data_type(), declared.map(|it| it.data_type())) {
                (text @ (DataType::Utf8 | DataType::Binary), Some(DataType::Dictionary(..)))
                    if keeps_categories =>
                {
                    DataType::Dictionary(DataType::Int32.into(), text.clone().into())
                }
                // These two are spelled otherwise than the numbers that they are stored as.
                (DataType::Int64, Some(it @ (DataType::Duration(_) | DataType::Date64))) => it.clone(),
                // With views, a long value that many rows share is not copied for each.
                _ => with_leaves(field, ArrayData::new_empty(field.data_type()), &mut |_, data| {
                    Ok(match data.data_type() {
                        DataType::Utf8 => ArrayData::new_empty(&DataType::Utf8View),
                        DataType::Binary => ArrayData::new_empty(&DataType::BinaryView),
                        _ => data,
                    })
                })?
                .0
                .data_type()
                .clone(),
            };
            let is_ordered = declared.and_then(|it| it.dict_is_ordered()).unwrap_or(false);
            Ok(field.as_ref().clone().with_data_type(data_type).with_dict_is_ordered(is_ordered))
        };
        let fields = parquet_to_arrow_schema(&plain, None)?
            .fields()
            .iter()
            .map(field)
            .collect::<Result<Vec<_>, ReadFailure>>()?;
        let about = FileMetaData::new(
            about.version(),
            about.num_rows(),
            about.created_by().map(Into::into),
            pairs.cloned(),
            plain,
            None,
        );
        let metadata = ParquetMetaData::new(about, stored.row_groups().into());
        let options = ArrowReaderOptions::new().with_schema(Schema::new(fields).into());
        Ok(Self {
            file: file.into(),
            columns,
            metadata: ArrowReaderMetadata::try_new(metadata.into(), options)?,
            declared,
        })
    }

    pub(super) fn stored_as(&self, path: &[String]) -> Option<Twelve> {
        self.columns
            .columns()
            .iter()
            .find(|it| it.path().parts() == path)
            .and_then(|it| twelve(it.self_type()))
    }
}

/// The types of twelve bytes, of which arrow-rs would lose a part.
#[derive(Clone, Copy)]
pub(super) enum Twelve {
    /// Nanoseconds of the day, and a Julian day.
    Int96,
    /// Months, days and milliseconds.
    Interval,
}

fn twelve(column: &Type) -> Option<Twelve> {
    let is_interval = column.get_basic_info().converted_type() == ConvertedType::INTERVAL;
    (column.get_physical_type() == Physical::INT96)
        .then_some(Twelve::Int96)
        .or(is_interval.then_some(Twelve::Interval))
}

/// The schema with plain bytes in the place of each [`Twelve`], which are encoded alike.
fn as_plain_bytes(node: TypePtr) -> Result<TypePtr, ParquetError> {
    Ok(match &*node {
        Type::GroupType { basic_info, fields } => {
            let fields = fields.iter().cloned().map(as_plain_bytes).collect::<Result<_, _>>()?;
            Type::GroupType { basic_info: basic_info.clone(), fields }.into()
        }
        leaf if twelve(leaf).is_none() => node,
        leaf => {
            let bytes =
                Type::primitive_type_builder(leaf.name(), Physical::FIXED_LEN_BYTE_ARRAY).with_length(12);
            bytes.with_repetition(leaf.get_basic_info().repetition()).build()?.into()
        }
    })
}

/// In files joined with `cat`, the last footer would be taken to describe the first file. Its own file then starts
/// about as far in as the footer is from the data that it describes.
fn refuse_joined_files(file: &File, groups: &[RowGroupMetaData]) -> Result<(), ReadFailure> {
    let ends = groups.iter().flat_map(|group| group.columns()).flat_map(|column| {
        let (start, length) = column.byte_range();
        let indexes = column.column_index_range().into_iter().chain(column.offset_index_range());
        let filter =
            column.bloom_filter_offset().map(|at| at + i64::from(column.bloom_filter_length().unwrap_or(0)));
        indexes.map(|it| it.end).chain(filter.map(|it| it as u64)).chain([start.saturating_add(length)])
    });
    let tail = file.get_bytes(file.len() - 8, 4)?;
    let footer = file.len() - 8 - u64::from(u32::from_le_bytes([tail[0], tail[1], tail[2], tail[3]]));
    let end = footer.saturating_sub(ends.max().unwrap_or(4)) + 4;
    let start = end.saturating_sub(1 << 16);
    match memchr::memmem::find(&file.get_bytes(start, (end - start) as usize)?, b"PAR1PAR1") {
        Some(_) => {
            Err(Refusal::from("it is several Parquet files joined into one; name each by itself").into())
        }
        None => Ok(()),
    }
}

impl Table for ParquetFile {
    fn schema(&self) -> SchemaRef {
        let pairs = self.metadata.metadata().file_metadata().key_value_metadata().into_iter().flatten();
        let pandas =
            pairs.filter(|it| it.key == "pandas").filter_map(|it| Some((it.key.clone(), it.value.clone()?)));
        let pandas = std::collections::HashMap::<_, _>::from_iter(pandas);
        Schema::new_with_metadata(self.metadata.schema().fields().clone(), pandas).into()
    }

    fn rows(&self) -> u64 {
        self.metadata
            .metadata()
            .row_groups()
            .iter()
            .fold(0, |sum, group| sum.saturating_add(group.num_rows() as u64))
    }

    fn pieces(&self, columns: &[usize], slot: Option<ShardSlot>) -> Result<Pieces, ReadFailure> {
        let groups = RowGroups::new(self.file.clone(), self.metadata.clone(), columns);
        Ok(groups.pieces(groups.share(slot), MAX_UNPACKED_BYTES))
    }

    fn row_groups(&self, columns: &[usize]) -> Option<RowGroups> {
        Some(RowGroups::new(self.file.clone(), self.metadata.clone(), columns))
    }

    fn parquet_form(&self) -> Option<ParquetForm> {
        let about = self.metadata.metadata().file_metadata();
        Some(ParquetForm {
            columns: self.columns.clone(),
            plain_columns: about.schema_descr_ptr(),
            metadata: about.key_value_metadata().cloned().unwrap_or_default(),
            declared: self.declared.clone(),
        })
    }

    fn uncarried(&self) -> Option<(String, &'static str)> {
        let has_order = |field: &&FieldRef| {
            let column = Schema::new(vec![Arc::clone(field)]);
            column.flattened_fields().iter().skip(1).any(|it| it.dict_is_ordered() == Some(true))
        };
        let field = self.declared.as_ref()?.fields().iter().find(has_order)?;
        Some((field.name().clone(), "ordered categories within a list or struct would lose their order"))
    }
}
