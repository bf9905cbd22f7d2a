//! The bytes of a Parquet file, for any number of threads.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::sync::Arc;

use parquet::errors::ParquetError;
use parquet::file::reader::{ChunkReader, Length};

use crate::input::read_at::read_at;

pub(super) const PAGE_TOO_LARGE: &str = "a page of its values unpacks to ";

/// A file that refuses a page which is too large, before the reader takes the memory to unpack it.
pub(super) struct Pages {
    pub file: Arc<File>,
    pub largest: u64,
}

/// A file from some offset on. Clones of a `File` would share their offset.
pub(super) struct Tail(Arc<File>, u64);

impl Read for Tail {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        read_at(&self.0, buffer, self.1).inspect(|&count| self.1 += count as u64)
    }
}

impl Length for Pages {
    fn len(&self) -> u64 {
        self.file.len()
    }
}

impl ChunkReader for Pages {
    type T = BufReader<Tail>;

    /// The reader asks for this at the header of each page.
    fn get_read(&self, start: u64) -> Result<Self::T, ParquetError> {
        let mut reader = BufReader::new(Tail(self.file.clone(), start));
        // In Thrift, the header starts with the page's type and then its unpacked size, doubled, in groups of 7 bits.
        if let [0x15, 0 | 4 | 6, 0x15, rest @ ..] = reader.fill_buf()?
            && let Some(last) = rest.iter().take(5).position(|&group| group < 0x80)
            && rest.get(last + 1) == Some(&0x15)
        {
            let size = rest[..=last].iter().rfold(0, |size, group| size << 7 | u64::from(group & 0x7f)) / 2;
            if size > self.largest {
                let [size, limit] = [size, self.largest].map(|it| it >> 20);
                let cause = format!(
                    "{PAGE_TOO_LARGE}{size} MiB, and the limit is {limit}; write it with smaller pages"
                );
                return Err(ParquetError::General(cause));
            }
        }
        Ok(reader)
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<bytes::Bytes, ParquetError> {
        if start.saturating_add(length as u64) > self.len() {
            return Err(ParquetError::EOF("a page is longer than the file".into()));
        }
        let mut bytes = vec![0; length];
        Tail(self.file.clone(), start).read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
