//! What `dedupe` dropped: each puzzle with its match, and the totals.

use super::records::{RecordFormat, grid, number, position, word};
use super::syntax::{Json, Syntax, Table, put};
use super::text::{counted, grouped};
use crate::input::{Batch, spoken_name};
use crate::jobs::{DedupeCounts, Match};

const FIELDS: [&str; 8] = ["file", "line", "index", "puzzle", "reason", "match_file", "match_line", "canon"];

pub(crate) fn matches_header(format: RecordFormat) -> String {
    match format {
        RecordFormat::JsonLines => String::new(),
        RecordFormat::Csv => FIELDS.join(",") + "\n",
        RecordFormat::Tsv => FIELDS.join("\t") + "\n",
    }
}

pub(crate) fn write_match(format: RecordFormat, batch: &Batch, found: &Match, out: &mut Vec<u8>) {
    match format {
        RecordFormat::JsonLines => write_as::<Json>(batch, found, out),
        RecordFormat::Csv => write_as::<Table<false>>(batch, found, out),
        RecordFormat::Tsv => write_as::<Table<true>>(batch, found, out),
    }
}

fn write_as<S: Syntax>(batch: &Batch, found: &Match, out: &mut Vec<u8>) {
    put(out, S::START);
    S::text(out, &batch.file);
    position::<S>(out, batch.line(found.slot), found.index);
    grid::<S>(out, "puzzle", Some(&batch.puzzles()[found.slot]));
    word::<S>(out, "reason", Some(if found.is_against { "against" } else { "repeat" }));
    S::field(out, "match_file");
    S::text(out, found.file);
    S::field(out, "match_line");
    number(out, found.line);
    grid::<S>(out, "canon", Some(found.key));
    put(out, S::END);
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
