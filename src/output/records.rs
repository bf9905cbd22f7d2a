//! Records as JSON Lines, CSV or TSV.
//!
//! They are written by hand because serde would cost as much as classifying. Most of a record follows from
//! its status and its set of techniques, so that text is built once and copied.

use std::slice;

use rustc_hash::FxHashMap;

use super::syntax::{Json, Syntax, Table, put};
use crate::input::{Batch, Entry};
use crate::schema::MALFORMED;
use crate::solver::{Outcomes, Puzzle, Settings, Status, TechniqueSet};

/// The cache of verdicts starts afresh at this size, so that its memory is bounded.
const CACHED_VERDICTS: usize = 1 << 14;
/// About how much text one batch should come to, since several are in flight.
const BATCH_TEXT_BYTES: usize = 11 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordFormat {
    JsonLines,
    Csv,
    Tsv,
}

impl RecordFormat {
    /// What comes before the first record. `grids` names the writers' [further grids](RecordWriter::grids).
    pub(crate) fn header(self, settings: &Settings, grids: &[&str], kept: &[String]) -> Vec<u8> {
        self.header_with(None, settings, grids, kept)
    }

    /// The header for writers that are [named](RecordWriter::named).
    pub(crate) fn comparison_header(self, settings: &Settings, kept: &[String]) -> Vec<u8> {
        self.header_with(Some("ordering"), settings, &[], kept)
    }

    fn header_with(
        self,
        second: Option<&str>,
        settings: &Settings,
        grids: &[&str],
        kept: &[String],
    ) -> Vec<u8> {
        match self {
            Self::JsonLines => Vec::new(),
            Self::Csv => header::<Table<false>>(second, settings, grids, kept),
            Self::Tsv => header::<Table<true>>(second, settings, grids, kept),
        }
    }
}

fn header<S: Syntax>(second: Option<&str>, settings: &Settings, grids: &[&str], kept: &[String]) -> Vec<u8> {
    let always = "line index puzzle clues status grade hardest used open candidates".split(' ');
    let asked =
        settings.counts.then_some("sweeps").into_iter().chain(settings.essential.then_some("essential"));
    let asked = asked.chain(grids.iter().copied());
    let kept = kept.iter().map(|name| format!("kept.{name}"));
    let mut out = b"file".to_vec();
    for name in
        second.into_iter().chain(always).chain(asked).map(String::from).chain(kept).chain(["error".into()])
    {
        S::field(&mut out, &name);
        S::text(&mut out, &name);
    }
    put(&mut out, S::END);
    out
}

pub(crate) struct RecordWriter<'a> {
    format: RecordFormat,
    settings: &'a Settings,
    /// The names of the columns that are carried over from the input.
    kept: &'a [String],
    ordering: Option<&'a str>,
    /// Further fields by name, with a grid or none for each puzzle of the batch to be written.
    pub grids: Vec<(&'a str, Vec<Option<Puzzle>>)>,
    /// The fields from `status` to `used`.
    verdicts: FxHashMap<(u8, TechniqueSet), Vec<u8>>,
}

impl<'a> RecordWriter<'a> {
    pub(crate) fn new(format: RecordFormat, settings: &'a Settings, kept: &'a [String]) -> Self {
        Self { format, settings, kept, ordering: None, grids: Vec::new(), verdicts: FxHashMap::default() }
    }

    /// The most records that a batch should have, given the length of the longest file name.
    pub(crate) fn batch_limit(settings: &Settings, name_bytes: usize) -> usize {
        let extras = 160 * usize::from(settings.counts) + 60 * usize::from(settings.essential);
        BATCH_TEXT_BYTES / (320 + name_bytes + extras)
    }

    /// Gives its records an `ordering` field.
    pub(crate) fn named(self, ordering: &'a str) -> Self {
        Self { ordering: Some(ordering), ..self }
    }

    /// Appends a line for each record of the batch.
    pub(crate) fn write(&mut self, batch: &Batch, outcomes: &Outcomes, out: &mut Vec<u8>) {
        Self::write_adjacent(slice::from_mut(self), batch, &[outcomes], out);
    }

    /// Appends a line from each writer for each record. The writers share their format and kept columns.
    pub(crate) fn write_adjacent(
        writers: &mut [Self],
        batch: &Batch,
        outcomes: &[&Outcomes],
        out: &mut Vec<u8>,
    ) {
        for writer in writers.iter_mut().filter(|writer| writer.verdicts.len() > CACHED_VERDICTS) {
            writer.verdicts.clear();
        }
        match writers.first().map(|writer| writer.format) {
            Some(RecordFormat::JsonLines) => Self::write_as::<Json>(writers, batch, outcomes, out),
            Some(RecordFormat::Csv) => Self::write_as::<Table<false>>(writers, batch, outcomes, out),
            Some(RecordFormat::Tsv) => Self::write_as::<Table<true>>(writers, batch, outcomes, out),
            None => {}
        }
    }

    /// The fields that all its records of one input share.
    fn start<S: Syntax>(&self, file: &str) -> Vec<u8> {
        let mut start = S::START.as_bytes().to_vec();
        S::text(&mut start, file);
        if let Some(ordering) = self.ordering {
            S::field(&mut start, "ordering");
            S::text(&mut start, ordering);
        }
        start
    }

    fn write_as<S: Syntax>(writers: &mut [Self], batch: &Batch, outcomes: &[&Outcomes], out: &mut Vec<u8>) {
        let starts: Vec<_> = writers.iter().map(|writer| writer.start::<S>(&batch.file)).collect();
        let kept_keys: Vec<_> =
            writers[0].kept.iter().enumerate().map(|(place, name)| S::kept_key(place, name)).collect();
        for (place, entry) in batch.entries().enumerate() {
            let index = batch.first_index + place as u64;
            for ((writer, start), outcomes) in writers.iter_mut().zip(&starts).zip(outcomes) {
                out.extend_from_slice(start);
                let error = match entry {
                    Entry::Puzzle { line, slot } => {
                        position::<S>(out, line, index);
                        writer.puzzle::<S>(out, batch, outcomes, slot)
                    }
                    Entry::Malformed(malformed) => {
                        position::<S>(out, malformed.line, index);
                        nulls::<S>(out, &["puzzle", "clues"]);
                        writer.no_result::<S>(out, MALFORMED);
                        Some(malformed.cause.to_string())
                    }
                };
                for (name, grids) in &writer.grids {
                    match entry {
                        Entry::Puzzle { slot, .. } => grid::<S>(out, name, grids[slot].as_ref()),
                        Entry::Malformed(_) => grid::<S>(out, name, None),
                    }
                }
                if !kept_keys.is_empty() {
                    kept::<S>(out, &kept_keys, batch.kept(place));
                }
                if let Some(error) = error {
                    S::field(out, "error");
                    S::text(out, &error);
                    put(out, S::END);
                } else {
                    put(out, S::END_WITHOUT_ERROR);
                }
            }
        }
    }

    /// Writes the fields from `puzzle` on, and returns the record's `error`.
    #[inline]
    fn puzzle<S: Syntax>(
        &mut self,
        out: &mut Vec<u8>,
        batch: &Batch,
        outcomes: &Outcomes,
        slot: usize,
    ) -> Option<String> {
        let (settings, puzzle, outcome) = (self.settings, &batch.puzzles()[slot], outcomes.get(slot));
        grid::<S>(out, "puzzle", Some(puzzle));
        S::field(out, "clues");
        number(out, outcome.clues);
        if !outcome.status.has_run() {
            self.no_result::<S>(out, outcome.status.name());
            return if outcome.status == Status::NoSolution { puzzle.clash() } else { None };
        }
        let cached = self.verdicts.entry((outcome.status as u8, outcome.used));
        out.extend_from_slice(cached.or_insert_with(|| verdict::<S>(settings, outcome.status, outcome.used)));
        S::field(out, "open");
        number(out, outcome.open);
        S::field(out, "candidates");
        number(out, outcome.candidates);
        if settings.counts {
            S::field(out, "sweeps");
            techniques::<S>(out, settings, outcome.used, S::MAP, |out, place| {
                put(out, S::AFTER_KEY);
                number(out, outcomes.sweeps(slot)[place]);
            });
        }
        if settings.essential && outcome.status == Status::Solved {
            S::field(out, "essential");
            techniques::<S>(out, settings, outcomes.essential(slot), S::LIST, |_, _| {});
        } else if settings.essential {
            nulls::<S>(out, &["essential"]);
        }
        None
    }

    /// The fields from `status` on, for a record that is neither solved nor stuck.
    fn no_result<S: Syntax>(&self, out: &mut Vec<u8>, status: &str) {
        word::<S>(out, "status", Some(status));
        nulls::<S>(out, &["grade", "hardest", "used", "open", "candidates"]);
        nulls::<S>(out, self.settings.counts.then_some("sweeps").as_slice());
        nulls::<S>(out, self.settings.essential.then_some("essential").as_slice());
    }
}

fn kept<'a, S: Syntax>(
    out: &mut Vec<u8>,
    keys: &[Vec<u8>],
    mut values: impl Iterator<Item = Option<&'a str>>,
) {
    for key in keys {
        out.extend_from_slice(key);
        match values.next().flatten() {
            Some(value) => S::text(out, value),
            None => put(out, S::NULL),
        }
    }
    put(out, S::MAP[1]);
}

fn verdict<S: Syntax>(settings: &Settings, status: Status, used: TechniqueSet) -> Vec<u8> {
    let (ordering, solved, mut out) = (&settings.ordering, status == Status::Solved, Vec::new());
    let hardest = used.last().filter(|_| solved).map(|place| ordering.techniques()[place].name());
    word::<S>(&mut out, "status", Some(status.name()));
    word::<S>(&mut out, "grade", solved.then_some(ordering.grade(used).name()));
    word::<S>(&mut out, "hardest", hardest);
    S::field(&mut out, "used");
    techniques::<S>(&mut out, settings, used, S::LIST, |_, _| {});
    out
}

/// The names of a set between brackets, each followed by what `after_name` writes for its place.
#[inline]
fn techniques<S: Syntax>(
    out: &mut Vec<u8>,
    settings: &Settings,
    set: TechniqueSet,
    [open, close]: [&str; 2],
    after_name: impl Fn(&mut Vec<u8>, usize),
) {
    put(out, open);
    for (position, place) in set.iter().enumerate() {
        if position > 0 {
            put(out, S::BETWEEN_ITEMS);
        }
        quoted::<S>(out, settings.ordering.techniques()[place].name());
        after_name(out, place);
    }
    put(out, close);
}

#[inline(always)]
pub(super) fn grid<S: Syntax>(out: &mut Vec<u8>, field: &str, grid: Option<&Puzzle>) {
    S::field(out, field);
    let Some(grid) = grid else { return put(out, S::NULL) };
    put(out, S::QUOTE);
    grid.write_to(out);
    put(out, S::QUOTE);
}

#[inline(always)]
pub(super) fn position<S: Syntax>(out: &mut Vec<u8>, line: u64, index: u64) {
    S::field(out, "line");
    number(out, line);
    S::field(out, "index");
    number(out, index);
}

#[inline(always)]
pub(super) fn number(out: &mut Vec<u8>, value: impl itoa::Integer) {
    put(out, itoa::Buffer::new().format(value));
}

#[inline(always)]
fn quoted<S: Syntax>(out: &mut Vec<u8>, name: &str) {
    put(out, S::QUOTE);
    put(out, name);
    put(out, S::QUOTE);
}

/// A field that holds one of our own names, or null.
pub(super) fn word<S: Syntax>(out: &mut Vec<u8>, field: &str, name: Option<&str>) {
    S::field(out, field);
    match name {
        Some(name) => quoted::<S>(out, name),
        None => put(out, S::NULL),
    }
}

fn nulls<S: Syntax>(out: &mut Vec<u8>, fields: &[&str]) {
    fields.iter().for_each(|field| word::<S>(out, field, None));
}
