//! Counts the kept values that a test or a sort cannot be sure of, so that no row is dropped or misplaced in silence.

use crate::error::Message;
use crate::input::{Batch, spoken_name};
use crate::pipeline::Records;
use crate::schema::Value;
use crate::schema::fields::{Check, Keys, is_ambiguous};
use crate::text::counted;

/// A row whose value is in doubt.
pub(super) struct Doubt {
    pub line: u64,
    pub slot: usize,
    /// The place of the test, or for the sort the number of tests.
    pub subject: usize,
    value: String,
}

/// The doubts in a batch, in the order of their subjects.
pub(super) fn find(checks: &[Check], sort: Option<&Keys>, batch: &Batch, kept: &[String]) -> Vec<Doubt> {
    let tested =
        checks.iter().enumerate().flat_map(|(subject, it)| it.fields().map(move |field| (subject, field)));
    let fields = tested.chain(sort.map(|keys| (checks.len(), &keys.field)));
    let mut doubts = Vec::new();
    // Where semicolons part the fields, a comma is a decimal one.
    let may_group = batch.form.separator != Some(';');
    for (subject, field) in fields.filter(|(_, field)| field.kept_column().is_some()) {
        let records = Records::as_read(batch, kept);
        let column = records.column(field);
        for &row in records.places() {
            let (Some(slot), Value::Text(text)) = (row.slot, column.get(row)) else { continue };
            let has_two_readings = may_group && is_ambiguous(text);
            let is_in_doubt =
                checks.get(subject).map_or(has_two_readings, |check| !check.decides(text, has_two_readings));
            doubts.extend(is_in_doubt.then(|| Doubt {
                line: row.line,
                slot,
                subject,
                value: format!("{text:.40}"),
            }));
        }
    }
    doubts
}

/// For each test and for the sort: how many values were in doubt, and where the first was.
pub(super) struct Doubts(Vec<(u64, String)>);

impl Doubts {
    pub(super) fn new(checks: &[Check]) -> Self {
        Self(vec![(0, String::new()); checks.len() + 1])
    }

    pub(super) fn add(&mut self, file: &str, Doubt { line, subject, value, .. }: &Doubt) {
        let (count, first) = &mut self.0[*subject];
        if *count == 0 {
            *first = format!("first {value:?} in {}, line {line}", spoken_name(file));
        }
        *count += 1;
    }

    pub(super) fn warnings(self, checks: &[Check]) -> Vec<Message> {
        let warning = |(subject, (count, first)): (usize, (u64, String))| {
            let rows = counted(count, "row");
            (count > 0).then(|| match checks.get(subject) {
                Some(check) => format!(
                    "left out {rows} whose {} cannot be compared as the test asks, {first}",
                    check.fields().find(|field| field.kept_column().is_some()).unwrap_or(check.field())
                ),
                None => {
                    format!("sorted {rows} with a decimal comma that may as well part thousands, {first}")
                }
            })
        };
        self.0.into_iter().enumerate().filter_map(warning).map(Message::from).collect()
    }
}
