//! Records as JSON Lines, CSV or TSV.
//!
//! They are written by hand, because serde would cost as much as classifying. Two things make it fast. The text
//! between two values (names, quotes, separators) is put together once for each batch. And the text of `status`,
//! `grade`, `hardest` and `used` is cached, since many records share it.

use std::mem::take;

use rustc_hash::FxHashMap;

use super::syntax::{Delimited, Json, Syntax, put, write_value};
use crate::pipeline::{Column, RecordPlace, Records, Summary};
use crate::schema::fields::Origin;
use crate::schema::{Field, Value};

/// A cache of summaries starts afresh at this size, so that its memory is bounded.
const CACHED_SUMMARIES: usize = 1 << 14;
/// The field by which `compare` tells its orderings apart. It is the second in a record.
pub(super) const ORDERING: &str = "ordering";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextFormat {
    JsonLines,
    Csv,
    Tsv,
}

/// Calls a function that is generic over the [`Syntax`] with that of a format.
macro_rules! in_format {
    ($format:expr, $function:ident($($argument:expr),*)) => {
        match $format {
            TextFormat::JsonLines => $function::<Json>($($argument),*),
            TextFormat::Csv => $function::<Delimited<false>>($($argument),*),
            TextFormat::Tsv => $function::<Delimited<true>>($($argument),*),
        }
    };
}

impl TextFormat {
    /// What comes before the first line.
    pub(crate) fn header<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Vec<u8> {
        let mut header = Vec::new();
        if self != Self::JsonLines {
            self.write_line(names.into_iter().map(|name| (name, Value::Text(name))), &mut header);
        }
        header
    }

    /// Appends one line of any fields.
    pub(crate) fn write_line<'a>(
        self,
        values: impl Iterator<Item = (&'a str, Value<'a>)>,
        out: &mut Vec<u8>,
    ) {
        fn write<'a, S: Syntax>(values: impl Iterator<Item = (&'a str, Value<'a>)>, out: &mut Vec<u8>) {
            for (place, (name, value)) in values.enumerate() {
                S::field(out, place == 0, name);
                write_value::<S>(out, value);
            }
            put(out, S::END);
        }
        in_format!(self, write(values, out));
    }
}

pub(super) struct TextLayout {
    pub format: TextFormat,
    pub fields: Vec<Field>,
}

/// A batch of records as text.
#[derive(Default)]
pub(super) struct Lines {
    pub text: Vec<u8>,
    /// One for each ordering.
    caches: Vec<Summaries>,
}

/// The cached text of the fields that sum up a run.
type Summaries = FxHashMap<Summary, Snippet>;

impl TextLayout {
    pub(super) fn header(&self, names_orderings: bool) -> Vec<u8> {
        let mut names = Vec::from_iter(self.fields.iter().map(Field::name));
        names.splice(1..1, names_orderings.then_some(ORDERING));
        self.format.header(names)
    }

    /// Overwrites `out`. Each record gets a line from each of the `runs`, which may name their orderings.
    pub(super) fn write(&self, runs: &[(Option<&str>, &Records)], out: &mut Lines) {
        out.text.clear();
        out.caches.resize_with(runs.len(), Default::default);
        out.caches.iter_mut().filter(|cache| cache.len() > CACHED_SUMMARIES).for_each(FxHashMap::clear);
        in_format!(self.format, write_records(&self.fields, runs, out));
    }
}

fn write_records<S: Syntax>(fields: &[Field], runs: &[(Option<&str>, &Records)], out: &mut Lines) {
    let templates =
        Vec::from_iter(runs.iter().map(|&(name, records)| Template::new::<S>(fields, name, records)));
    let Lines { text, caches } = out;
    for &place in runs.first().map_or(&[][..], |(_, records)| records.places()) {
        for (template, cache) in templates.iter().zip(&mut *caches) {
            for (before, gap) in &template.gaps {
                before.write(text);
                match gap {
                    Gap::Value(column) => write_value::<S>(text, column.get(place)),
                    Gap::Summary(values) => {
                        let summary = template.records.summary(place);
                        // Nearly all are known, and `entry` is not inlined.
                        match cache.get(&summary) {
                            Some(known) => known.write(text),
                            None => {
                                cache.entry(summary).or_insert(Snippet::of::<S>(values, place)).write(text)
                            }
                        }
                    }
                }
            }
            match template.fault.as_ref().map(|(before, column)| (before, column.get(place))) {
                None | Some((_, Value::Null)) => template.end.write(text),
                Some((before, fault)) => {
                    before.write(text);
                    write_value::<S>(text, fault);
                    put(text, S::END);
                }
            }
        }
    }
}

/// A line with gaps for the values that differ within a batch, each after the text that leads up to it.
struct Template<'a> {
    records: &'a Records<'a>,
    gaps: Vec<(Snippet, Gap<'a>)>,
    /// The last field, which JSON leaves out where it is null.
    fault: Option<(Snippet, Column<'a>)>,
    /// What follows the values if there is no fault.
    end: Snippet,
}

enum Gap<'a> {
    Value(Column<'a>),
    /// The first stretch of summary fields, each after the text that parts it from the one before.
    Summary(Vec<(Vec<u8>, Column<'a>)>),
}

impl<'a> Template<'a> {
    fn new<S: Syntax>(fields: &[Field], ordering: Option<&str>, records: &'a Records) -> Self {
        let mut gaps = Vec::new();
        let mut fault = None;
        let mut pending = Vec::new();
        let mut is_among_kept = false;
        for (place, field) in fields.iter().enumerate() {
            let column = records.column(field);
            let was_among_kept = is_among_kept;
            is_among_kept = field.kept_column().is_some();
            if was_among_kept && !is_among_kept {
                put(&mut pending, S::MAP[1]);
            }
            if matches!(field.origin(), Origin::Error) {
                let mut before = pending.clone();
                S::field(&mut before, false, field.name());
                fault = Some((Snippet::new(before), column));
                put(&mut pending, S::WITHOUT_FAULT);
                break;
            }
            match field.kept_column() {
                Some(name) => S::kept(&mut pending, !was_among_kept, name),
                None => S::field(&mut pending, place == 0, field.name()),
            }
            let is_summary = field.definition().is_summary;
            let has_summary = gaps.iter().any(|(_, gap)| matches!(gap, Gap::Summary(_)));
            match (column.shared(), gaps.last_mut()) {
                (Some(value), _) => write_value::<S>(&mut pending, value),
                (None, Some((_, Gap::Summary(values)))) if is_summary => {
                    values.push((take(&mut pending), column))
                }
                (None, _) if is_summary && !has_summary => {
                    gaps.push((Snippet::new(take(&mut pending)), Gap::Summary(vec![(Vec::new(), column)])));
                }
                (None, _) => gaps.push((Snippet::new(take(&mut pending)), Gap::Value(column))),
            }
            if let Some(name) = ordering.filter(|_| place == 0) {
                S::field(&mut pending, false, ORDERING);
                S::text(&mut pending, name);
            }
        }
        put(&mut pending, S::END);
        Self { records, gaps, fault, end: Snippet::new(pending) }
    }
}

/// Text that is copied in blocks of a fixed size, which is far quicker than a call to copy a few bytes.
struct Snippet {
    blocks: Vec<[u8; Self::BLOCK]>,
    padding: usize,
}

impl Snippet {
    const BLOCK: usize = 32;

    fn new(mut text: Vec<u8>) -> Self {
        let padding = text.len().next_multiple_of(Self::BLOCK) - text.len();
        text.resize(text.len() + padding, 0);
        Self { blocks: text.as_chunks().0.to_vec(), padding }
    }

    fn of<S: Syntax>(values: &[(Vec<u8>, Column)], place: RecordPlace) -> Self {
        let mut text = Vec::new();
        for (before, column) in values {
            text.extend_from_slice(before);
            write_value::<S>(&mut text, column.get(place));
        }
        Self::new(text)
    }

    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        self.blocks.iter().for_each(|block| out.extend_from_slice(block));
        out.truncate(out.len() - self.padding);
    }
}
