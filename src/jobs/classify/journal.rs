//! The folder of a job that can be resumed: what the job is, and a file of frames that only grows.
//!
//! A frame is its length, its checksum and its bytes. If a run was killed while writing one, the file is cut off
//! there.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::{Error, ErrorKind};

const JOB: &str = "job.json";
const FRAMES: &str = "journal";
/// Raise this with any change to the frames, or to what an analysis stores in them.
const FORMAT: u32 = 1;
const REMEDY: &str = "choose another folder, or delete this one";

pub(super) struct JournalReader {
    folder: PathBuf,
    frames: BufReader<File>,
    /// The end of the last whole frame that was read. `None` once all are read.
    offset: Option<u64>,
}

pub(super) struct JournalWriter {
    folder: PathBuf,
    frames: File,
}

fn unusable(folder: &Path, cause: io::Error) -> Error {
    ErrorKind::Output
        .because(format!("cannot keep the finished work in {}: {cause}", folder.display()))
        .caused_by(cause)
}

fn of_another_job(folder: &Path, what: &str) -> Error {
    ErrorKind::Mismatch
        .because(format!("{} holds a job that differs in its {what}; {REMEDY}", folder.display()))
}

pub(super) fn open(folder: &Path, mut job: Value) -> Result<(JournalReader, JournalWriter), Error> {
    let unusable = |cause| unusable(folder, cause);
    let name = folder.display();
    job["format"] = FORMAT.into();
    fs::create_dir_all(folder).map_err(unusable)?;
    let earlier = match fs::read(folder.join(JOB)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        read => Some(read.map_err(unusable)?),
    };
    if earlier.is_none() && folder.join(FRAMES).metadata().is_ok_and(|it| it.len() > 0) {
        return Err(
            ErrorKind::Mismatch.because(format!("{name} holds a {FRAMES} without its {JOB}; {REMEDY}"))
        );
    }
    let frames =
        File::options().read(true).append(true).create(true).open(folder.join(FRAMES)).map_err(unusable)?;
    // Any other failure means a file system without locks, where the run goes ahead unguarded.
    if let Err(TryLockError::WouldBlock) = frames.try_lock() {
        return Err(ErrorKind::Request.because(format!("another run is at work in {name}")));
    }
    match earlier.map(|text| serde_json::from_slice::<Value>(&text)) {
        Some(Ok(earlier)) => {
            let mut keys =
                job.as_object().into_iter().flatten().filter(|(key, value)| earlier[key] != **value);
            keys.next().map_or(Ok(()), |(key, _)| Err(of_another_job(folder, key)))?;
        }
        Some(Err(error)) => {
            return Err(ErrorKind::Input.because(format!("{JOB} in {name} is damaged ({error}); {REMEDY}")));
        }
        None => {
            let draft = folder.join("job.draft");
            fs::write(&draft, format!("{job:#}\n"))
                .and_then(|()| fs::rename(draft, folder.join(JOB)))
                .map_err(unusable)?;
        }
    }
    let reader = JournalReader {
        folder: folder.into(),
        frames: BufReader::new(frames.try_clone().map_err(unusable)?),
        offset: Some(0),
    };
    Ok((reader, JournalWriter { folder: folder.into(), frames }))
}

impl JournalReader {
    /// The next frame. The writer must not append before this has returned `None`, which cuts off any torn frame.
    pub(super) fn next<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        let Some(offset) = self.offset.take() else { return Ok(None) };
        let frame = self.frame().map_err(|cause| unusable(&self.folder, cause))?;
        if let Some(frame) = frame
            && let Ok(content) = postcard::from_bytes(&frame)
        {
            self.offset = Some(offset + 16 + frame.len() as u64);
            return Ok(Some(content));
        }
        let cut =
            File::options().write(true).open(self.folder.join(FRAMES)).and_then(|file| file.set_len(offset));
        cut.map(|()| None).map_err(|cause| unusable(&self.folder, cause))
    }

    fn frame(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut head = Vec::new();
        let mut frame = Vec::new();
        self.frames.by_ref().take(16).read_to_end(&mut head)?;
        let (&[length, checksum], []) = head.as_chunks() else { return Ok(None) };
        self.frames.by_ref().take(u64::from_le_bytes(length)).read_to_end(&mut frame)?;
        Ok(Some(frame).filter(|frame| xxh3_64(frame).to_le_bytes() == checksum))
    }

    pub(super) fn of_another_job(&self, what: &str) -> Error {
        of_another_job(&self.folder, what)
    }
}

impl JournalWriter {
    pub(super) fn append(&mut self, frame: &[u8]) -> Result<(), Error> {
        if frame.is_empty() {
            return Ok(());
        }
        let whole = [&(frame.len() as u64).to_le_bytes(), &xxh3_64(frame).to_le_bytes(), frame].concat();
        self.frames.write_all(&whole).map_err(|cause| unusable(&self.folder, cause))
    }
}
