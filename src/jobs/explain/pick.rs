//! Finds one puzzle in an input.

use crate::error::{Error, ErrorKind, Message};
use crate::input::{Batch, Entry, Fill, List, spoken_name};
use crate::schema::Provenance;
use crate::solver::{Puzzle, Settings};

/// The record that covers line `wanted`, or else the input's only record.
pub(super) fn pick_puzzle(list: List, wanted: Option<u64>) -> Result<(Provenance, Puzzle), Error> {
    let file = list.name();
    let mut batch = Batch::default();
    let mut reader = list.open(Settings::default().batch_limit(), 1)?;
    let about_file = |fault: String| Message::from(format!("{}{fault}", spoken_name(&file)));
    let refuse = |fault: String| Err(ErrorKind::Input.because(about_file(fault)));
    let (mut picked, mut nearest): (Option<(Provenance, _)>, Option<u64>) = (None, None);
    'reading: while !matches!(reader.read(&mut batch)?, Fill::End) {
        for (entry, index) in batch.entries().zip(batch.first_index..) {
            let (line, reading) = match entry {
                Entry::Puzzle { line, slot } => (line, Ok(&batch.puzzles()[slot])),
                Entry::Malformed(malformed) => (malformed.line, Err(&malformed.cause)),
            };
            if let Some(wanted) = wanted {
                nearest = nearest.into_iter().chain([line]).min_by_key(|line| line.abs_diff(wanted));
                if line > wanted {
                    break 'reading;
                } else if batch.last_line(line) < wanted {
                    continue;
                }
            }
            match picked {
                Some((first, _)) if first.line == line => {
                    return refuse(format!(" has several records on line {line}: give the puzzle itself"));
                }
                Some((first, _)) => {
                    let fault = format!(
                        " holds more than one record, at lines {} and {line} for a start",
                        first.line
                    );
                    return Err(
                        ErrorKind::Input.because(about_file(fault).and(": choose with ").choice("line", "N"))
                    );
                }
                None => {}
            }
            let origin = Provenance { file: file.clone(), line, index };
            picked = Some((origin, reading.cloned().map_err(ToString::to_string)));
        }
    }
    match (picked, wanted.zip(nearest)) {
        (Some((origin, Ok(puzzle))), _) => Ok((origin, puzzle)),
        (Some((origin, Err(cause))), _) => refuse(format!(", line {}: {cause}", origin.line)),
        (None, Some((line, nearest))) => {
            refuse(format!(" has no puzzle at line {line}; the nearest record starts at line {nearest}"))
        }
        (None, None) => refuse(" holds no puzzle".into()),
    }
}
