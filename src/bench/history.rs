//! Saved results over time.

use std::path::Path;

use serde::{Serialize, Serializer};

use super::show::history_document;
use super::stored::Benchmark;
use crate::error::Error;
use crate::output::Document;

/// Saved results in the order of their dates. It serialises as a list of the results.
#[derive(Clone, Debug)]
pub struct History(Vec<(String, Benchmark)>);

impl History {
    /// The results in these files.
    ///
    /// # Errors
    ///
    /// As for [`Benchmark::read`].
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let mut results = Vec::new();
        for path in paths {
            results.push((path.as_ref().display().to_string(), Benchmark::read(path)?));
        }
        results.sort_by(|(_, one), (_, other)| one.context.date.cmp(&other.context.date));
        Ok(Self(results))
    }
}

impl Serialize for History {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|(_, result)| result))
    }
}

impl From<&History> for Document {
    fn from(history: &History) -> Self {
        history_document(&history.0)
    }
}
