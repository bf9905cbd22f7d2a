//! The pieces in which Parquet, Arrow and NumPy files are read.

use arrow_array::RecordBatch;

use super::guard::ReadFailure;
use crate::input::shard::Shard;

/// How large a piece may be, in the formats that let the reader choose.
pub(super) const PIECE_ROWS: usize = 2048;
pub(super) const PIECE_BYTES: usize = 8 << 20;
/// The most that is unpacked at once for a page or a batch, unless the file itself is large.
pub(super) const MAX_UNPACKED_BYTES: u64 = 256 << 20;

/// The pieces of a file, each with the number of its first row, from 0. None is empty.
pub(super) type Pieces = Box<dyn Iterator<Item = Result<(u64, RecordBatch), ReadFailure>> + Send>;

/// Which of the `count` shares of a file this shard takes, from 0.
#[derive(Clone, Copy)]
pub(super) struct ShardSlot {
    pub own: u64,
    pub count: u64,
}

impl ShardSlot {
    /// The share rotates from file to file. Otherwise, of many files with one piece each, one shard would get
    /// them all.
    pub(super) fn new(shard: Shard, file_number: u64) -> Self {
        let count = shard.count();
        Self { own: (shard.index() - 1 + count - file_number % count) % count, count }
    }
}

/// Numbers the rows from `next` on. With a `slot`, the pieces are dealt out to the shards in turn, and only this
/// shard's are returned.
pub(super) fn numbered(
    pieces: impl Iterator<Item = Result<RecordBatch, ReadFailure>> + Send + 'static,
    mut next: u64,
    slot: Option<ShardSlot>,
) -> Pieces {
    let pieces = pieces.filter(|piece| !piece.as_ref().is_ok_and(|it| it.num_rows() == 0));
    Box::new((0..).zip(pieces).filter_map(move |(number, piece)| {
        let first = next;
        next += piece.as_ref().map_or(0, |it| it.num_rows() as u64);
        let is_own = slot.is_none_or(|ShardSlot { own, count }| number % count == own);
        (is_own || piece.is_err()).then(|| Ok((first, piece?)))
    }))
}
