//! What `dedupe` dropped: each puzzle with its match, and the totals.

use super::records::TextFormat;
use crate::input::{Entry, spoken_name};
use crate::jobs::{DedupeCounts, Fate, Sifted};
use crate::schema::Value;
use crate::text::{counted, grouped};

const FIELDS: [&str; 8] = ["file", "line", "index", "puzzle", "reason", "match_file", "match_line", "canon"];

pub(crate) fn matches_header(format: TextFormat) -> Vec<u8> {
    format.header(FIELDS)
}

/// A line for each puzzle that is dropped.
pub(crate) fn write_matches(format: TextFormat, sifted: &Sifted) -> Vec<u8> {
    let (batch, mut out) = (sifted.batch, Vec::new());
    for ((entry, fate), index) in batch.entries().zip(sifted.fates()).zip(batch.first_index..) {
        let (Entry::Puzzle { line, slot }, Fate::Dropped(key, found)) = (entry, fate) else { continue };
        let values = [
            Value::Text(&batch.file),
            Value::Integer(line),
            Value::Integer(index),
            Value::Grid(&batch.puzzles()[slot]),
            Value::Name(if found.is_against { "against" } else { "repeat" }),
            Value::Text(&found.file),
            Value::Integer(found.line),
            Value::Grid(key),
        ];
        format.write_line(FIELDS.into_iter().zip(values), &mut out);
    }
    out
}

/// The lines of the summary.
pub(crate) fn dedupe_summary(counts: &DedupeCounts, keep_repeats: bool) -> Vec<String> {
    let kept = grouped(counts.read - counts.repeats - counts.overlap);
    let repeats = (!keep_repeats).then(|| counted(counts.repeats, "repeat"));
    let overlap =
        (!counts.against.is_empty()).then(|| format!("{} found in --against", grouped(counts.overlap)));
    let dropped = Vec::from_iter(repeats.into_iter().chain(overlap)).join(" and ");
    let mut lines = vec![format!("read {}, kept {kept}, dropped {dropped}", counted(counts.read, "puzzle"))];
    lines.extend(counts.against.iter().map(|list| {
        let (name, size) = (spoken_name(&list.name), counted(list.read, "puzzle"));
        format!("overlap with {name} ({size}): {}", grouped(list.overlap))
    }));
    let keyless = |count| format!("{} without exactly one solution", counted(count, "puzzle"));
    if counts.keyless > 0 {
        lines.push(format!("note: kept {}, uncompared", keyless(counts.keyless)));
    }
    for list in counts.against.iter().filter(|list| list.keyless > 0) {
        lines.push(format!("note: {} has {}, uncompared", spoken_name(&list.name), keyless(list.keyless)));
    }
    lines
}
