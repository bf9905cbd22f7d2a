//! How much input goes into a batch: as much as the engine takes, unless that leaves threads idle.

/// A short input is split into this many batches for each thread, so that the threads end together even if some
/// puzzles take longer.
const BATCHES_PER_THREAD: usize = 3;
/// The most records in the batches of all threads together. With very many threads, batches shrink to stay within it.
const RECORDS_AT_WORK: usize = 1 << 18;
const SMALLEST_SHRUNKEN_BATCH: usize = 1 << 10;
/// These two bound the memory that long lines take: in one batch, and read ahead from a stream.
pub(super) const MAX_BATCH_BYTES: usize = 8 << 20;
const MAX_LOOK_AHEAD: usize = 24 << 20;
/// A shorter file is not worth cutting into chunks, unless it fills two batches.
const SHORTEST_CUT_FILE: usize = 256 << 10;
/// A chunk aims at one part in this many less than a full batch. Its lines may be shorter than the last ones, and it
/// must not overflow its batch.
const CHUNK_MARGIN: usize = 16;

/// The bytes that a row counts for, so that rows can be shared out like the lines of a file: 81 cells and a line end.
pub(super) const ROW_BYTES: usize = 82;

pub(super) struct Sizing {
    /// The most records in a batch.
    pub limit: usize,
    threads: usize,
    /// The bytes of one record, as measured in the latest batch.
    record_bytes: usize,
    /// The bytes handed out since a batch last took all that was available.
    handed_out: usize,
}

impl Sizing {
    /// The size of a chunk that belongs to another shard, whose records are only counted.
    pub(super) const COUNTED_CHUNK: u64 = if cfg!(test) { 1000 } else { 1 << 20 };

    pub(super) fn new(limit: usize, threads: usize) -> Self {
        let share = (RECORDS_AT_WORK / threads).max(SMALLEST_SHRUNKEN_BATCH);
        Self { limit: limit.clamp(1, share), threads, record_bytes: 82, handed_out: 0 }
    }

    fn full_batch_bytes(&self) -> usize {
        self.limit.saturating_mul(self.record_bytes).min(MAX_BATCH_BYTES)
    }

    /// How far to read ahead in a stream to see its end in time to share it out.
    pub(super) fn look_ahead(&self) -> usize {
        self.full_batch_bytes().saturating_mul(self.threads).min(MAX_LOOK_AHEAD)
    }

    /// The most bytes for the next batch, when `remaining` bytes are known to be left.
    pub(super) fn quota(&self, remaining: usize) -> usize {
        if self.threads == 1 {
            return MAX_BATCH_BYTES;
        }
        let even_share =
            self.handed_out.saturating_add(remaining).div_ceil(self.threads * BATCHES_PER_THREAD);
        // The last batches of a long run shrink, so that no thread is left alone with a full one.
        let tapered = (remaining / self.threads).max(self.full_batch_bytes() / 4);
        even_share.min(tapered).clamp(1, MAX_BATCH_BYTES)
    }

    /// Chooses how many of the `left` rows go into the next batch, and notes them as handed out.
    pub(super) fn rows(&mut self, left: usize) -> usize {
        let remaining = left.saturating_mul(ROW_BYTES);
        let size = self.quota(remaining).div_ceil(ROW_BYTES).min(self.limit).min(left);
        self.note(size, size * ROW_BYTES, remaining);
        size
    }

    /// Whether workers should parse a file of this size themselves.
    pub(super) fn favours_cutting(&self, bytes: usize) -> bool {
        self.threads > 1 && bytes >= SHORTEST_CUT_FILE.min(2 * self.full_batch_bytes())
    }

    /// Chooses how many of the `left` bytes of a file go into the next chunk, and notes them as handed out. `later`
    /// is the number of bytes in the inputs after this file.
    pub(super) fn chunk(&mut self, left: u64, later: u64) -> u64 {
        let [left, later] = [left, later].map(|it| usize::try_from(it).unwrap_or(usize::MAX));
        let remaining = left.saturating_add(later);
        let records = self.limit - self.limit / CHUNK_MARGIN;
        let bytes = self.quota(remaining).min(records.saturating_mul(self.record_bytes)).min(left);
        self.note(0, bytes, remaining);
        bytes as u64
    }

    /// Updates the size of a record from `records` that took `bytes`.
    pub(super) fn learn(&mut self, records: usize, bytes: usize) {
        if records > 0 {
            self.record_bytes = bytes.div_ceil(records).max(82);
        }
    }

    /// Notes a batch of `records` that took `bytes` of the `remaining` ones.
    pub(super) fn note(&mut self, records: usize, bytes: usize, remaining: usize) {
        self.learn(records, bytes);
        self.handed_out = if bytes < remaining { self.handed_out.saturating_add(bytes) } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch_sizes(mut puzzles: usize, threads: usize) -> Vec<usize> {
        let mut sizing = Sizing::new(32768, threads);
        let mut sizes = Vec::new();
        while puzzles > 0 {
            let size = sizing.rows(puzzles);
            sizes.push(size);
            puzzles -= size;
        }
        sizes
    }

    #[test]
    fn a_short_list_is_shared_evenly_but_only_among_several_threads() {
        assert_eq!(batch_sizes(240, 4), [20; 12]);
        assert_eq!(batch_sizes(240, 1), [240]);
    }

    #[test]
    fn a_long_list_has_full_batches_until_near_its_end() {
        let sizes = batch_sizes(1_000_000, 2);
        assert_eq!(sizes[..29], [32768; 29]);
        assert!(sizes.len() <= 34 && sizes[sizes.len() - 2] < 16384, "{sizes:?}");
        assert_eq!(batch_sizes(10_000_000, 64)[0], 4096);
    }
}
