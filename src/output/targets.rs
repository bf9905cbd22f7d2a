//! The names of outputs: the format that one stands for, and those that must not be used together.

use std::path::Path;

use same_file::Handle;

use super::destination::Destination;
use super::records::TextFormat;
use crate::error::{Error, ErrorKind};
use crate::input::{Container, Input, spoken_name};

/// Extensions, each with its format.
pub(crate) type Formats<T> = &'static [(&'static str, T)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    Text(TextFormat),
    #[cfg(feature = "arrow")]
    Table(Container),
}

pub(crate) const RECORD_FORMATS: Formats<RecordFormat> = &[
    ("jsonl", RecordFormat::Text(TextFormat::JsonLines)),
    ("csv", RecordFormat::Text(TextFormat::Csv)),
    ("tsv", RecordFormat::Text(TextFormat::Tsv)),
    #[cfg(feature = "arrow")]
    ("parquet", RecordFormat::Table(Container::Parquet)),
    #[cfg(feature = "arrow")]
    ("arrow", RecordFormat::Table(Container::ArrowFile)),
    #[cfg(feature = "arrow")]
    ("feather", RecordFormat::Table(Container::ArrowFile)),
];

pub(crate) fn format_of<T: Copy>(path: &Path, formats: Formats<T>) -> Result<T, Error> {
    let extension = path.extension().unwrap_or_default();
    let found = formats.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    found.map(|&(_, format)| format).ok_or_else(|| {
        let known: Vec<_> = formats.iter().map(|(known, _)| format!(".{known}")).collect();
        ErrorKind::Request.because(format!("the extension sets the format: use {}", known.join(", ")))
    })
}

/// Refuses outputs that would overwrite an input or each other. Standard output always counts as one.
pub(crate) fn check_apart(inputs: &[Input], outputs: &[&Destination]) -> Result<(), Error> {
    let refuse = |cause: String| Err(ErrorKind::Request.because(cause));
    let paths: Vec<_> = outputs.iter().map(|output| output.real_path()).collect();
    let twice = |path: &Path| format!("two outputs would be written to {}", path.display());
    if let Some((_, path)) = paths.iter().enumerate().find(|&(place, path)| paths[..place].contains(path)) {
        return refuse(path.as_deref().map_or("only one output can go to standard output".into(), twice));
    }
    let mut written = Vec::from_iter(redirected(Handle::stdout()).map(|file| (file, None)));
    for path in paths.iter().flatten() {
        let Some(file) = ordinary_file(path) else { continue };
        if written.iter().any(|(other, _)| *other == file) {
            return refuse(twice(path));
        }
        written.push((file, Some(path)));
    }
    for input in inputs {
        let read = match input {
            Input::File(path) => ordinary_file(path),
            Input::Stdin => redirected(Handle::stdin()),
        };
        if let Some((_, path)) = written.iter().find(|(file, _)| Some(file) == read.as_ref()) {
            let output = path.map_or("standard output".into(), |path| path.display().to_string());
            return refuse(format!(
                "{output} is an input too ({}): choose another name for the output",
                spoken_name(&input.name())
            ));
        }
    }
    Ok(())
}

/// A file's identity, which its links share. Pipes get none, since opening one would disturb it.
fn ordinary_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// The ordinary file that the shell put behind a standard stream.
fn redirected(stream: std::io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|metadata| metadata.is_file()))
}
