//! Records in any format, as the workers encode them.

#[cfg(feature = "arrow")]
use std::sync::Mutex;

use super::records::{Lines, TextLayout};
#[cfg(feature = "arrow")]
use super::table::{ColumnLayout, EncodedRows, TableEncoder};
use crate::pipeline::Records;

/// How the records of a job are written.
pub struct RecordLayout(Layout);

enum Layout {
    Text(TextLayout),
    #[cfg(feature = "arrow")]
    Columns(ColumnLayout, Option<TableEncoder>),
}

/// A batch of records, encoded for a file.
#[derive(Default)]
pub struct RecordText {
    pub(super) lines: Lines,
    /// Behind a lock, because the file takes them out through a shared reference.
    #[cfg(feature = "arrow")]
    pub(super) rows: Mutex<Option<EncodedRows>>,
}

impl RecordLayout {
    pub(super) fn of_text(layout: TextLayout) -> Self {
        Self(Layout::Text(layout))
    }

    #[cfg(feature = "arrow")]
    pub(super) fn of_columns(layout: ColumnLayout, encoder: Option<TableEncoder>) -> Self {
        Self(Layout::Columns(layout, encoder))
    }

    #[cfg(feature = "arrow")]
    pub(super) fn columns(&self) -> Option<&ColumnLayout> {
        if let Layout::Columns(layout, _) = &self.0 { Some(layout) } else { None }
    }

    /// Overwrites `out`. Each record gets a row from each of the `runs`, which may name their orderings.
    pub(crate) fn write(&self, runs: &[(Option<&str>, &Records)], out: &mut RecordText) {
        match &self.0 {
            Layout::Text(layout) => layout.write(runs, &mut out.lines),
            #[cfg(feature = "arrow")]
            Layout::Columns(layout, encoder) => {
                out.rows = encoder.as_ref().map(|it| it.encode(layout, runs)).into()
            }
        }
    }
}
