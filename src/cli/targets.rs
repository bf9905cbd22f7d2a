//! Output arguments: the format that a name stands for, and names that must not be used together.

use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::input::{Input, spoken_name};
use crate::output::{Destination, RecordFormat};

/// The destination and the format of an argument. `-` is standard output in the first of `formats`.
fn target<T: Copy>(path: PathBuf, formats: &[(&str, T)]) -> Result<(Destination, T), String> {
    if path == Path::new("-") {
        return Ok((Destination::Stdout, formats[0].1));
    }
    let extension = path.extension().unwrap_or_default();
    match formats.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known)) {
        Some(&(_, format)) => Ok((Destination::File(path), format)),
        None => {
            let known: Vec<_> = formats.iter().map(|(known, _)| format!(".{known}")).collect();
            Err(format!("the extension sets the format: use {}, or - for standard output", known.join(", ")))
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ReportFormat {
    Json,
    Html,
}

pub(super) fn report_target(path: PathBuf) -> Result<(Destination, ReportFormat), String> {
    target(path, &[("json", ReportFormat::Json), ("html", ReportFormat::Html)])
}

#[derive(Clone, Copy)]
pub(super) enum BenchFormat {
    Json,
    Markdown,
    Html,
}

pub(super) fn bench_target(path: PathBuf) -> Result<(Destination, BenchFormat), String> {
    target(path, &[("json", BenchFormat::Json), ("md", BenchFormat::Markdown), ("html", BenchFormat::Html)])
}

pub(super) fn records_target(path: PathBuf) -> Result<(Destination, RecordFormat), String> {
    target(
        path,
        &[("jsonl", RecordFormat::JsonLines), ("csv", RecordFormat::Csv), ("tsv", RecordFormat::Tsv)],
    )
}

pub(super) fn pdf_target(path: PathBuf) -> Result<Destination, String> {
    target(path, &[("pdf", ())]).map(|(destination, ())| destination)
}

/// Refuses outputs that would overwrite an input or each other. Standard output always counts as one.
pub(super) fn check_apart(inputs: &[Input], outputs: &[&Destination]) -> Result<(), String> {
    let paths: Vec<_> = outputs.iter().map(|output| output.real_path()).collect();
    let twice = |path: &Path| format!("two outputs would be written to {}", path.display());
    if let Some((_, path)) = paths.iter().enumerate().find(|&(place, path)| paths[..place].contains(path)) {
        return Err(path.as_deref().map_or("only one output can go to standard output".into(), twice));
    }
    let mut written = Vec::from_iter(redirected(Handle::stdout()).map(|file| (file, None)));
    for path in paths.iter().flatten() {
        let Some(file) = ordinary_file(path) else { continue };
        if written.iter().any(|(other, _)| *other == file) {
            return Err(twice(path));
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
            return Err(format!(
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
