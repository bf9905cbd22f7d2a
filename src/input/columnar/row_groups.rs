//! Any range of the rows of a Parquet file.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use arrow_array::RecordBatch;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{ArrowReaderMetadata, ParquetRecordBatchReaderBuilder};

use super::guard::ReadFailure;
use super::pages::{PAGE_TOO_LARGE, Pages};
use super::pieces::{PIECE_BYTES, PIECE_ROWS, Pieces, ShardSlot, numbered};
use crate::input::error::Refusal;
use crate::input::parse::lines::MAX_ROW_BYTES;

/// Some columns of a file. Rows are numbered from 0.
#[derive(Clone)]
pub(super) struct RowGroups {
    file: Arc<File>,
    metadata: ArrowReaderMetadata,
    mask: ProjectionMask,
    /// The first row of each group, and last the number of rows.
    starts: Arc<[u64]>,
}

impl RowGroups {
    pub(super) fn new(file: Arc<File>, metadata: ArrowReaderMetadata, columns: &[usize]) -> Self {
        let mask = ProjectionMask::roots(metadata.parquet_schema(), columns.iter().copied());
        let ends = metadata.metadata().row_groups().iter().scan(0_u64, |end, group| {
            *end = end.saturating_add(group.num_rows() as u64);
            Some(*end)
        });
        let starts = [0].into_iter().chain(ends).collect();
        Self { file, metadata, mask, starts }
    }

    fn rows(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    /// The rows of the group that has this one.
    pub(super) fn group_of(&self, row: u64) -> Range<u64> {
        let next = self.starts.partition_point(|&start| start <= row);
        self.starts[next - 1]..self.starts.get(next).copied().unwrap_or(row)
    }

    /// The rows are divided evenly among the shards. A group goes whole to the shard that has its first row, unless it
    /// is larger than a share.
    pub(super) fn share(&self, slot: Option<ShardSlot>) -> Range<u64> {
        let Some(ShardSlot { own, count }) = slot else { return 0..self.rows() };
        let cut = |shares: u64| {
            let row = (u128::from(self.rows()) * u128::from(shares)).div_ceil(count.into()) as u64;
            let group = self.group_of(row);
            if row == group.start || self.exceeds_a_share(&group, count) { row } else { group.end }
        };
        cut(own)..cut(own + 1)
    }

    /// Whether so many shards divide a group.
    pub(super) fn is_divided_by(&self, count: u64) -> bool {
        self.starts.windows(2).any(|ends| self.exceeds_a_share(&(ends[0]..ends[1]), count))
    }

    fn exceeds_a_share(&self, group: &Range<u64>, count: u64) -> bool {
        group.end - group.start > self.rows().div_ceil(count)
    }

    /// A page that unpacks to more than `largest_page` bytes is an error.
    pub(super) fn pieces(&self, rows: Range<u64>, largest_page: u64) -> Pieces {
        let groups = self.clone();
        let places = self.starts.partition_point(|&start| start <= rows.start) - 1
            ..self.starts.partition_point(|&start| start < rows.end);
        Box::new(places.flat_map(move |place| -> Pieces {
            let start = groups.starts[place];
            let own = start.max(rows.start)..groups.starts[place + 1].min(rows.end);
            if own.is_empty() {
                return Box::new(std::iter::empty());
            }
            match groups.read(place, own.start - start..own.end - start, largest_page) {
                Ok(pieces) => numbered(counted(pieces, own.end - own.start), own.start, None),
                Err(failure) => Box::new(std::iter::once(Err(failure))),
            }
        }))
    }

    /// `rows` count from the start of the group.
    fn read(
        &self,
        place: usize,
        rows: Range<u64>,
        largest: u64,
    ) -> Result<impl Iterator<Item = Result<RecordBatch, ReadFailure>> + use<>, ReadFailure> {
        let group = self.metadata.metadata().row_group(place);
        let mut row_bytes = 1;
        for (_, column) in
            group.columns().iter().enumerate().filter(|(leaf, _)| self.mask.leaf_included(*leaf))
        {
            let (values, announced) = (column.num_values(), group.num_rows());
            // A reader of a part of the group would not notice.
            if column.column_descr().max_rep_level() == 0 && values > announced {
                return Err(miscounted(values as u64, announced as u64));
            }
            let of_values = values.saturating_mul(i64::from(column.column_descr().type_length().max(8)));
            let bytes = of_values
                .max(column.uncompressed_size())
                .max(column.unencoded_byte_array_data_bytes().unwrap_or(0));
            let bytes = (bytes / announced) as usize;
            if bytes > MAX_ROW_BYTES {
                let limit = MAX_ROW_BYTES >> 20;
                let cause = format!(
                    "the values of {} are larger than the limit of {limit} MiB",
                    column.column_path()
                );
                return Err(Refusal::from(cause).into());
            }
            row_bytes += bytes;
        }
        let pages = Pages { file: self.file.clone(), largest };
        let mut reader = ParquetRecordBatchReaderBuilder::new_with_metadata(pages, self.metadata.clone())
            .with_row_groups(vec![place])
            .with_projection(self.mask.clone())
            .with_batch_size((PIECE_BYTES / row_bytes).clamp(1, PIECE_ROWS));
        if rows != (0..group.num_rows() as u64) {
            reader = reader.with_offset(rows.start as usize).with_limit((rows.end - rows.start) as usize);
        }
        Ok(reader.build()?.map(|piece| {
            piece.map_err(|error| match error.to_string().split_once(PAGE_TOO_LARGE) {
                Some((_, size)) => Refusal::from(format!("{PAGE_TOO_LARGE}{size}")).into(),
                None => error.into(),
            })
        }))
    }
}

/// Adds an error at the end if the pieces did not have `expected` rows. Damaged pages can end a row group early
/// without any error.
fn counted(
    mut pieces: impl Iterator<Item = Result<RecordBatch, ReadFailure>>,
    expected: u64,
) -> impl Iterator<Item = Result<RecordBatch, ReadFailure>> {
    let mut seen = 0;
    std::iter::from_fn(move || {
        let piece = pieces.next();
        if let Some(Ok(rows)) = &piece {
            seen += rows.num_rows() as u64;
        }
        piece.or_else(|| (seen != expected).then(|| Err(miscounted(seen, expected))))
    })
}

fn miscounted(seen: u64, expected: u64) -> ReadFailure {
    ReadFailure::Damage(format!("a row group has {seen} rows where it announces {expected}"))
}
