//! Answers every record of a list with a line of JSON that holds its steps.

use super::input_log::InputLog;
use super::pipeline::{Flow, Pipeline, Progress};
use crate::classifier::{Classifier, rated_path};
use crate::error::Error;
use crate::input::{Batch, Entry, List};
use crate::schema::{Explanation, MALFORMED, Provenance, RatedPath, TIMED_OUT, Unexplained};
use crate::solver::allowance::Allowance;

/// A puzzle's steps take tens of kilobytes.
const BATCH: usize = 128;

/// Which steps.
#[derive(Clone, Copy)]
pub(crate) enum PathKind {
    Full,
    Short,
    Explainer,
}

/// The job of `ninefold explain --all`. It gives `consume` the lines of each batch.
pub(crate) fn explain_all(
    pipeline: &Pipeline,
    list: List,
    (classifier, kind): (&Classifier, PathKind),
    consume: impl FnMut(&[u8], Progress) -> Flow,
) -> Result<InputLog, Error> {
    let work = |classifier: &mut Classifier, batch: &Batch, text: &mut Vec<u8>| {
        text.clear();
        for (index, entry) in
            (batch.first_index..).zip(batch.entries()).take_while(|_| !Allowance::is_spent())
        {
            let written = match entry {
                Entry::Puzzle { line, slot } => {
                    let (puzzle, origin) = (
                        &batch.puzzles()[slot],
                        Some(Provenance { file: batch.file.to_string(), line, index }),
                    );
                    match kind {
                        PathKind::Full => serde_json::to_writer(
                            &mut *text,
                            &Explanation { origin, ..classifier.explain(puzzle) },
                        ),
                        PathKind::Short => serde_json::to_writer(
                            &mut *text,
                            &Explanation { origin, ..classifier.explain_short(puzzle) },
                        ),
                        PathKind::Explainer => {
                            serde_json::to_writer(&mut *text, &RatedPath { origin, ..rated_path(puzzle) })
                        }
                    }
                }
                Entry::Malformed(bad) => {
                    let status = if bad.timed_out().is_some() { TIMED_OUT } else { MALFORMED };
                    let origin = Provenance { file: batch.file.to_string(), line: bad.line, index };
                    serde_json::to_writer(
                        &mut *text,
                        &Unexplained::new(origin, bad.timed_out(), status, bad.cause.to_string()),
                    )
                }
            };
            written.expect("steps have only text as keys");
            text.push(b'\n');
        }
    };
    pipeline.stream((list, BATCH), || classifier.clone(), work, consume)
}
