//! The result of `bench`, and a history of several, as documents.
//!
//! It reads `stored` alone, so a saved result looks as it did when it was measured.

mod checks;
mod history;
mod samples;
mod scale;
mod sections;
#[cfg(test)]
mod tests;
mod verdict;
mod words;

pub(crate) use history::history_document;

use super::stored::Benchmark;
use crate::output::document::Document;

impl From<&Benchmark> for Document {
    fn from(result: &Benchmark) -> Self {
        let mut sections = sections::all(result);
        sections.extend(result.cases.iter().map(|case| samples::section(result, case)));
        let mut findings =
            result.gate.as_ref().map(|gate| verdict::sections(&result.cases, gate)).unwrap_or_default();
        findings.extend(checks::sections(&result.cases));
        Self { title: "Benchmark".into(), subject: String::new(), findings, sections }
    }
}
