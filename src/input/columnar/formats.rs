//! Each format's rows as record batches, and which of them belong to a shard.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader, read_footer_length};
use arrow_schema::{ArrowError, SchemaRef};
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::metadata::RowGroupMetaData;

use super::guard::ReadFailure;
use super::limits::{PIECE_BYTES, PIECE_ROWS};
use super::npy::NpyReader;
use crate::input::shard::Shard;
use crate::input::source::{ColumnarFile, Container};

/// The number of rows that are read to tell which column holds the puzzles.
const HEAD_ROWS: usize = 256;

/// The pieces of a file, each with the number of its first row, from 0.
pub(super) type Pieces = Box<dyn Iterator<Item = Result<(u64, RecordBatch), ArrowError>> + Send>;

/// Which of the `count` shares of a file this shard takes, from 0.
#[derive(Clone, Copy)]
pub(super) struct ShardSlot {
    own: u64,
    count: u64,
}

impl ShardSlot {
    /// The share rotates from file to file. Otherwise, of many files with one row group each, one shard would get
    /// them all.
    pub(super) fn new(shard: Shard, file_number: u64) -> Self {
        let count = shard.count();
        Self { own: (shard.index() - 1 + count - file_number % count) % count, count }
    }
}

/// The first rows of the whole file, unless it has none.
pub(super) fn head(input: &ColumnarFile) -> Result<Option<RecordBatch>, ReadFailure> {
    let mut pieces = match input.container {
        Container::Parquet => {
            let builder = ParquetRecordBatchReaderBuilder::try_new(input.file.try_clone()?)?;
            numbered(builder.with_batch_size(HEAD_ROWS).build()?, 0, None)
        }
        _ => open(input, None, None)?.2,
    };
    Ok(pieces.next().transpose()?.map(|(_, piece)| piece.slice(0, piece.num_rows().min(HEAD_ROWS))))
}

/// Opens the file for reading. Returns its schema, the number of rows to come if that is known, and the rows. If
/// `needed` lists columns, the others may be left out.
pub(super) fn open(
    ColumnarFile { file, container }: &ColumnarFile,
    needed: Option<Vec<usize>>,
    slot: Option<ShardSlot>,
) -> Result<(SchemaRef, Option<usize>, Pieces), ReadFailure> {
    fn dealt(
        reader: impl RecordBatchReader + Send + 'static,
        rows: Option<usize>,
        slot: Option<ShardSlot>,
    ) -> (SchemaRef, Option<usize>, Pieces) {
        (
            reader.schema(),
            rows.map(|rows| rows / slot.map_or(1, |it| it.count as usize)),
            numbered(reader, 0, slot),
        )
    }
    let mut file = file.try_clone()?;
    file.rewind()?;
    Ok(match container {
        Container::ArrowFile => {
            dealt(FileReader::try_new(BufReader::new(with_sound_blocks(file)?), None)?, None, slot)
        }
        Container::ArrowStream => dealt(StreamReader::try_new(BufReader::new(file), None)?, None, slot),
        Container::NumPy => {
            let reader = NpyReader::new(file)?;
            let rows = reader.rows;
            dealt(reader, Some(rows), slot)
        }
        Container::Parquet => {
            let builder = ParquetRecordBatchReaderBuilder::try_new(file)?;
            let schema = builder.schema().clone();
            let groups = builder.metadata().row_groups();
            let (own, first, rows) = share_of(groups, slot)?;
            let size = groups.iter().map(|group| PIECE_BYTES / row_bytes(group)).fold(PIECE_ROWS, usize::min);
            let mask = needed
                .map_or_else(ProjectionMask::all, |it| ProjectionMask::roots(builder.parquet_schema(), it));
            let reader =
                builder.with_row_groups(own).with_projection(mask).with_batch_size(size.max(1)).build()?;
            (schema, Some(rows as usize), counted(numbered(reader, first, None), rows))
        }
    })
}

/// Checks that no block of an Arrow file claims to be longer than the file. The Arrow reader allocates and fills the
/// memory for a block before it reads the block, so a damaged length could take gigabytes.
fn with_sound_blocks(mut file: File) -> Result<File, ReadFailure> {
    let mut tail = [0; 10];
    let mut footer = Vec::new();
    let end = file.seek(SeekFrom::End(-10))?;
    file.read_exact(&mut tail)?;
    file.seek(SeekFrom::Start(end.saturating_sub(read_footer_length(tail)? as u64)))?;
    file.read_to_end(&mut footer)?;
    let footer = arrow_ipc::root_as_footer(&footer)
        .map_err(|_| ReadFailure::Damage("its footer is unreadable".into()))?;
    let mut blocks = footer.recordBatches().into_iter().chain(footer.dictionaries()).flatten();
    if blocks.any(|block| (block.bodyLength() as u64).max(block.metaDataLength() as u64) > end) {
        return Err(ReadFailure::Damage("a block is longer than the file".into()));
    }
    Ok(file)
}

/// Numbers the rows from `next` on. With a `slot`, the pieces are dealt out to the shards in turn, and only this
/// shard's are returned.
fn numbered(
    reader: impl RecordBatchReader + Send + 'static,
    mut next: u64,
    slot: Option<ShardSlot>,
) -> Pieces {
    let pieces = reader.filter(|piece| !piece.as_ref().is_ok_and(|it| it.num_rows() == 0));
    Box::new((0..).zip(pieces).filter_map(move |(number, piece)| {
        let first = next;
        next += piece.as_ref().map_or(0, |it| it.num_rows() as u64);
        let is_own = slot.is_none_or(|ShardSlot { own, count }| number % count == own);
        (is_own || piece.is_err()).then(|| Ok((first, piece?)))
    }))
}

/// Adds an error at the end if the pieces did not have `expected` rows. Damaged Parquet pages can end a row group
/// early without any error.
fn counted(mut pieces: Pieces, expected: u64) -> Pieces {
    let mut seen = 0;
    Box::new(std::iter::from_fn(move || {
        let piece = pieces.next();
        if let Some(Ok((_, rows))) = &piece {
            seen += rows.num_rows() as u64;
        }
        let short = || ArrowError::ParquetError(format!("it has {seen} rows where it announces {expected}"));
        piece.or_else(|| (seen != expected).then(|| Err(short())))
    }))
}

/// The Parquet row groups of this shard, the number of their first row, and their number of rows. The rows are
/// divided evenly among the shards, and a group goes to the shard that has its first row.
fn share_of(
    groups: &[RowGroupMetaData],
    slot: Option<ShardSlot>,
) -> Result<(Vec<usize>, u64, u64), ReadFailure> {
    let sizes = groups.iter().map(|group| u64::try_from(group.num_rows())).collect::<Result<Vec<_>, _>>()?;
    let total = sizes.iter().map(|&size| u128::from(size)).sum::<u128>().max(1);
    let mut start = 0;
    let mut places = Vec::new();
    let mut first = None;
    let mut rows = 0u64;
    for (place, size) in sizes.into_iter().enumerate() {
        if slot.is_none_or(|ShardSlot { own, count }| start * u128::from(count) / total == own.into()) {
            places.push(place);
            first.get_or_insert(start as u64);
            rows = rows.saturating_add(size);
        }
        start += u128::from(size);
    }
    Ok((places, first.unwrap_or(0), rows))
}

/// About how many bytes one row of the group takes once it is decoded.
fn row_bytes(group: &RowGroupMetaData) -> usize {
    let values = group.columns().iter().fold(0i64, |sum, column| sum.saturating_add(column.num_values()));
    (group.total_byte_size().max(values.saturating_mul(8)) / group.num_rows().max(1)).max(1) as usize
}
