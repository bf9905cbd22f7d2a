//! Output arguments: the format that a name stands for, and names that must not be used together.

use std::path::{Path, PathBuf};

use crate::input::Input;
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

pub(super) fn report_target(path: PathBuf) -> Result<Destination, String> {
    target(path, &[("json", ())]).map(|(destination, ())| destination)
}

pub(super) fn records_target(path: PathBuf) -> Result<(Destination, RecordFormat), String> {
    target(
        path,
        &[("jsonl", RecordFormat::JsonLines), ("csv", RecordFormat::Csv), ("tsv", RecordFormat::Tsv)],
    )
}

/// Refuses outputs that would overwrite an input or each other.
pub(super) fn check_apart(inputs: &[Input], outputs: &[&Destination]) -> Result<(), String> {
    let real_path = |input: &Input| match input {
        Input::File(path) => path.canonicalize().ok(),
        // Where the system has this link, it leads to a file that the shell redirected.
        Input::Stdin => Path::new("/dev/stdin").canonicalize().ok(),
    };
    let paths: Vec<_> = outputs.iter().map(|output| output.real_path()).collect();
    for (place, path) in paths.iter().enumerate() {
        match (path, paths[..place].contains(path)) {
            (None, true) => return Err("only one output can go to standard output".into()),
            (Some(path), true) => return Err(format!("two outputs would be written to {}", path.display())),
            (Some(path), false) if inputs.iter().filter_map(real_path).any(|input| input == *path) => {
                return Err(format!(
                    "{} is an input too: choose another name for the output",
                    path.display()
                ));
            }
            _ => {}
        }
    }
    Ok(())
}
