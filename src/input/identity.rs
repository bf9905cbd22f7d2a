//! Identifies what a run read by its content, so that reports can be checked against each other.
//!
//! The *fingerprint* hashes all of a stream, since every shard has to read all of it anyway. Of a large plain file it
//! hashes only samples, so two different files could have the same fingerprint. The *seams* close that gap: where one
//! shard ends and the next begins inside a file, both hash the whole file up to that byte, and the two hashes must
//! agree.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, JoinHandle};

use xxhash_rust::xxh3::Xxh3;

use super::format::InputFormat;
use super::location::Input;
use super::options::ReadOptions;
use super::shard::{Shard, Share};
use super::source;

const SAMPLES: u64 = 64;
const SAMPLE_BYTES: u64 = 64 << 10;

#[derive(Clone, Default)]
pub(crate) struct Identity {
    /// A hash of all inputs in order, and of the names of the puzzle and answer columns.
    pub fingerprint: u128,
    /// The fingerprint that each input would have alone.
    pub each: Vec<u128>,
    pub shard: Option<Shard>,
    /// The hashes of a file up to the start and up to the end of the shard's range. A seam that does not lie inside a
    /// plain file is zero. Its last bit is flipped if the shards divide a row group.
    pub seams: [u128; 2],
    /// Every input's name, and the records taken from it.
    pub files: Vec<(String, u64)>,
}

/// Makes the [`Identity`] while the inputs are read.
pub(super) struct IdentityHasher {
    identity: Identity,
    /// Hashes the column names and then the hash of each input, which gives the fingerprint.
    inputs: Xxh3,
    /// The state of `inputs` before the first input: the column names alone.
    column: Xxh3,
    /// The thread that hashes the open input, unless that is a stream of text.
    background: Option<JoinHandle<io::Result<FileHashes>>>,
    /// Shards that divide a row group must not fit together with stored ones that took it whole.
    pub divides_groups: bool,
    pub result: Arc<OnceLock<Identity>>,
}

impl IdentityHasher {
    pub(super) fn new(ReadOptions { shard, column, answer, .. }: &ReadOptions) -> Self {
        let mut inputs = Xxh3::new();
        column.iter().chain(answer).for_each(|column| inputs.update(column.as_bytes()));
        let identity = Identity { shard: *shard, ..Identity::default() };
        Self {
            identity,
            column: inputs.clone(),
            inputs,
            background: None,
            divides_groups: false,
            result: Arc::default(),
        }
    }

    /// Starts to hash the open input, which is this file.
    pub(super) fn hash_aside(&mut self, file: File, share: &Share) -> io::Result<()> {
        let cuts = if let Share::Range { range, .. } = share { [range.start, range.end] } else { [0; 2] };
        let result = Arc::downgrade(&self.result);
        let hash = move || hash_file(&file, cuts, &result);
        self.background = Some(thread::Builder::new().name("hash".into()).spawn(hash)?);
        Ok(())
    }

    /// Hashes the open input, which is no text, by its samples.
    pub(super) fn hash_stored(file: &File) -> io::Result<u128> {
        hash_samples(file, file.metadata()?.len())
    }

    /// Ends the open input. `hash` is used unless it was hashed aside.
    pub(super) fn close(
        &mut self,
        mut hash: u128,
        format: InputFormat,
        file: (String, u64),
    ) -> io::Result<()> {
        if let Some(background) = self.background.take() {
            let FileHashes { samples, seams } =
                background.join().map_err(|_| io::Error::other("hashing broke off"))??;
            hash = samples;
            // Lines and documents are shared out differently, so shards that were read as each must not fit together.
            let is_document = matches!(format, InputFormat::Json | InputFormat::JsonLines | InputFormat::Xml);
            let salt = if is_document { format as u128 } else { 0 };
            for (seam, hash) in self.identity.seams.iter_mut().zip(seams) {
                *seam = hash.map_or(*seam, |hash| hash ^ salt);
            }
        }
        let mut alone = self.column.clone();
        alone.update(&hash.to_le_bytes());
        self.inputs.update(&hash.to_le_bytes());
        self.identity.each.push(alone.digest128());
        self.identity.files.push(file);
        Ok(())
    }

    pub(super) fn finish(self) {
        let seams = self.identity.seams.map(|seam| seam ^ u128::from(self.divides_groups));
        self.result.get_or_init(|| Identity { fingerprint: self.inputs.digest128(), seams, ..self.identity });
    }
}

/// The file and its size, if it is an ordinary one whose bytes are its text.
pub(super) fn plain_file(input: &Input, options: &ReadOptions) -> io::Result<Option<(File, u64)>> {
    let Input::File(path) = input else { return Ok(None) };
    let metadata = path.metadata()?;
    if !metadata.is_file() {
        return Ok(None);
    }
    let file = File::open(path)?;
    Ok(source::is_plain(&file, options)?.then_some((file, metadata.len())))
}

struct FileHashes {
    samples: u128,
    /// The hash up to each end of the shard's range, if that end lies inside the file.
    seams: [Option<u128>; 2],
}

/// Hashes the samples of a file, and the file up to each of the two `cuts`. It stops early if `result` is dropped,
/// since nobody can ask for the hashes then.
fn hash_file(mut file: &File, cuts: [u64; 2], result: &Weak<OnceLock<Identity>>) -> io::Result<FileHashes> {
    let size = file.metadata()?.len();
    let mut hashes = FileHashes { samples: hash_samples(file, size)?, seams: [None; 2] };
    let mut text = Xxh3::new();
    let mut buffer = vec![0; SAMPLE_BYTES as usize];
    let mut offset = 0;
    file.rewind()?;
    for (seam, cut) in hashes.seams.iter_mut().zip(cuts).filter(|(_, cut)| (1..size).contains(cut)) {
        while offset < cut && result.strong_count() > 0 {
            let piece = &mut buffer[..(cut - offset).min(SAMPLE_BYTES) as usize];
            file.read_exact(piece)?;
            text.update(piece);
            offset += piece.len() as u64;
        }
        *seam = Some(text.digest128());
    }
    Ok(hashes)
}

/// Hashes the size and evenly spaced samples, which cover all of a small file. The size is the seed, so a file and a
/// stream of the same text get different hashes. They must, since they are divided among shards differently.
fn hash_samples(mut file: &File, size: u64) -> io::Result<u128> {
    let mut hash = Xxh3::with_seed(size);
    let mut sample = Vec::with_capacity(SAMPLE_BYTES as usize);
    let count = size.div_ceil(SAMPLE_BYTES).min(SAMPLES);
    let last = u128::from(size.saturating_sub(SAMPLE_BYTES));
    for place in 0..count {
        file.seek(SeekFrom::Start((last * u128::from(place) / u128::from(count.max(2) - 1)) as u64))?;
        sample.clear();
        file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut sample)?;
        hash.update(&sample);
    }
    Ok(hash.digest128())
}
