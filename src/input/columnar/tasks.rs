//! Has the workers decode a Parquet file.
//!
//! The rows are cut into *stretches*, which are decoded independently. To start within a row group costs a dictionary
//! and a page, so a stretch is several batches long. Each of its tasks hands the open reader on to the next.
//!
//! A task fails at anything unusual, and all later ones are discarded. The reader then goes on in order from there, and
//! so meets any error just as one thread would.

use std::ops::Range;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use arrow_array::RecordBatch;

use super::pieces::{MAX_UNPACKED_BYTES, PIECE_BYTES};
use super::row_groups::RowGroups;
use super::rows::{Rows, Source};
use crate::input::cut::{Extent, PrefixSum, ReadTask};
use crate::input::sizing::{ROW_BYTES, Sizing};

const STRETCH_ROWS: u64 = if cfg!(test) { 100 } else { 1 << 17 };
/// A larger page would be unpacked for many stretches.
const LARGEST_PAGE: u64 = 24 << 20;

/// What a batch says of its file: the name, the size of the earlier inputs, and its own.
pub(super) struct Place {
    pub name: Arc<str>,
    pub before: u64,
    pub bytes: u64,
}

pub(super) enum Step {
    Task(ReadTask),
    /// The shard has now had so many records, and `rest` has those that are left.
    Done {
        records: u64,
        rest: Source,
    },
    NotWorthIt,
}

pub(super) struct Tasks {
    rows: Arc<Rows>,
    groups: RowGroups,
    /// The rows of this shard.
    share: Range<u64>,
    prefix_sum: Arc<PrefixSum>,
    /// The rest of the latest stretch, and where its reader will come from.
    stretch: Option<(Range<u64>, Receiver<Source>)>,
}

impl Tasks {
    pub(super) fn new(rows: Arc<Rows>, groups: RowGroups, share: Range<u64>) -> Self {
        Self { rows, groups, share, prefix_sum: Arc::default(), stretch: None }
    }

    /// It reads nothing and never waits. `records` were read before the first task, and one weighs about `row_bytes`.
    pub(super) fn step(&mut self, records: u64, row_bytes: usize, place: Place, sizing: &mut Sizing) -> Step {
        let start = self.share.start + records;
        let next = self.stretch.as_ref().map_or(start, |(rest, _)| rest.start);
        let left = self.share.end.saturating_sub(next) as usize;
        if self.stretch.is_none() && !sizing.favours_cutting(left.saturating_mul(ROW_BYTES)) {
            return Step::NotWorthIt;
        }
        let progress = self.prefix_sum.progress();
        if progress.has_failed || left == 0 && !progress.has_pending {
            let done = progress.total.records;
            return Step::Done { records: records + done, rest: self.rest_from(start + done) };
        } else if left == 0 {
            return Step::Task(self.prefix_sum.waiting());
        }
        let (stretch, source) = self
            .stretch
            .take()
            .filter(|(rest, _)| !rest.is_empty())
            .unwrap_or_else(|| self.stretch_from(next));
        let room = (PIECE_BYTES / 2 / row_bytes.max(1)).max(1).min((stretch.end - next) as usize);
        let size = sizing.rows(left).min(room);
        let end = next + size as u64;
        let (hand_on, handed_on) = mpsc::channel();
        self.stretch = Some((end..stretch.end, handed_on));

        let done = (end - self.share.start) as f64 / (self.share.end - self.share.start) as f64;
        let (rows, ticket) = (self.rows.clone(), self.prefix_sum.ticket());
        Step::Task(Box::new(move |batch| {
            batch.clear();
            let Ok(mut source) = source.recv() else { return false };
            let is_whole = rows.fill(&mut source, size, batch).is_ok() && batch.records() == size;
            if !is_whole || batch.doubtful().is_some() {
                return false;
            }
            // After the last task of a stretch, nobody takes it.
            let _ = hand_on.send(source);
            batch.file = place.name;
            batch.is_first = false;
            batch.bytes_read = place.before + (place.bytes as f64 * done) as u64;
            ticket.publish(Extent { records: size as u64, ..Extent::default() }, None).is_some()
        }))
    }

    /// It starts where one thread would have, at the row group, and so gets just as far if that is damaged.
    fn rest_from(&self, row: u64) -> Source {
        let start =
            if row < self.share.end { self.groups.group_of(row).start.max(self.share.start) } else { row };
        let later = move |(first, piece): (u64, RecordBatch)| {
            let passed = row.saturating_sub(first) as usize;
            (passed < piece.num_rows())
                .then(|| (first + passed as u64, piece.slice(passed, piece.num_rows() - passed)))
        };
        let pieces = self.groups.pieces(start..self.share.end, MAX_UNPACKED_BYTES);
        Source::new(Box::new(pieces.filter_map(move |piece| piece.map(later).transpose())))
    }

    /// It ends with a row group, unless that would make it short.
    fn stretch_from(&self, start: u64) -> (Range<u64>, Receiver<Source>) {
        let longest = start.saturating_add(STRETCH_ROWS).min(self.share.end);
        let group = self.groups.group_of(longest).start;
        let rows = start..if group > start.saturating_add(STRETCH_ROWS / 4) { group } else { longest };
        let (sender, source) = mpsc::channel();
        let _ = sender.send(Source::new(self.groups.pieces(rows.clone(), LARGEST_PAGE)));
        (rows, source)
    }
}
