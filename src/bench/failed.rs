//! The puzzles on which a subject has failed, as a list.

use std::fmt::Write;
use std::path::Path;

use crate::output::RecordFormat;
use crate::schema::Value;
use crate::solver::Puzzle;
use crate::text::printable;

/// A puzzle on which the [subject](super::Bench::subject) has failed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FailedPuzzle {
    /// As the subject was given it.
    pub puzzle: Puzzle,
    /// The name of its list.
    pub list: String,
    /// Its line there.
    pub line: u64,
    /// `wrong-answer`, `missing-answer`, `wrong-count`, `crash` or `hang`.
    pub failure: &'static str,
    /// Its solution, `no-solution` or `multiple-solutions`.
    pub expected: String,
    /// What the subject printed for it, or how the subject ended.
    pub actual: String,
    /// For the first few that also fail on their own: the simplest puzzle found that fails in the same way.
    pub simplest: Option<Puzzle>,
}

impl FailedPuzzle {
    /// The content of a file for some of them: a table or JSON Lines if its name ends in `.csv`, `.tsv` or `.jsonl`. Any other
    /// has a puzzle on each line, and the rest as comments above it.
    pub fn list(all: &[Self], path: &Path) -> Vec<u8> {
        const NAMES: [&str; 7] = ["puzzle", "list", "line", "failure", "expected", "actual", "simplest"];
        let Some(format) = RecordFormat::of_path(path).ok().and_then(RecordFormat::text) else {
            return String::from_iter(all.iter().map(Self::with_comments)).into();
        };
        let mut text = format.header(NAMES);
        for Self { puzzle, list, line, failure, expected, actual, simplest } in all {
            let values = [
                Value::Grid(puzzle),
                Value::Text(list),
                Value::Integer(*line),
                Value::Name(failure),
                Value::Text(expected),
                Value::Text(actual),
                simplest.as_ref().map_or(Value::Null, Value::Grid),
            ];
            format.write_line(NAMES.into_iter().zip(values), &mut text);
        }
        text
    }

    fn with_comments(&self) -> String {
        let Self { puzzle, list, line, failure, expected, actual, simplest } = self;
        let actual = if actual.is_empty() { "nothing".into() } else { printable(actual) };
        let mut text = format!(
            "# {}, line {line}: {failure}\n# expected: {expected}\n# actual:   {actual}\n",
            printable(list)
        );
        if let Some(simplest) = simplest {
            let _ = writeln!(text, "# simplest: {simplest}");
        }
        format!("{text}{puzzle}\n")
    }
}
