//! Solves, grades and labels the puzzles that are to be printed.

use std::ops::ControlFlow;

use crate::error::Error;
use crate::pipeline::{Flow, Progress};
use crate::pipeline::{Records, Sink};
use crate::schema::{Field, Value};
use crate::solver::{Grade, Puzzle, Status};

#[derive(Clone)]
pub(super) struct Printable {
    pub file: String,
    pub line: u64,
    pub puzzle: Puzzle,
    /// The solution, or why the puzzle has not exactly one.
    pub solution: Result<Puzzle, String>,
    /// `None` if the ordering does not solve it.
    pub grade: Option<Grade>,
    /// The place of its hardest technique in the ordering.
    hardest: Option<usize>,
    /// The value of each of the labels' fields, unless that is null or blank.
    pub labels: Vec<Option<String>>,
}

impl Printable {
    /// Sorts easy puzzles first, and those without a grade last.
    pub(super) fn difficulty(&self) -> impl Ord + use<> {
        (self.grade.is_none(), self.grade, self.hardest)
    }
}

/// A sink that gathers the puzzles. Its job must have the field `solution` and the fields of the labels.
pub(super) struct Printables<P> {
    pub labels: Vec<Field>,
    pub on_progress: P,
    pub gathered: Vec<Printable>,
}

impl<P: FnMut(Progress)> Sink for Printables<P> {
    type Format = Vec<Field>;
    type Encoded = Vec<Printable>;

    fn begin(&mut self, _: &[Field]) -> Result<Option<Vec<Field>>, Error> {
        let own =
            ["file", "line", "puzzle", "solution", "status", "grade", "used"].into_iter().map(str::parse);
        own.chain(self.labels.iter().cloned().map(Ok)).collect::<Result<_, _>>().map(Some)
    }

    fn encode(fields: &Vec<Field>, records: &Records, printables: &mut Vec<Printable>) {
        let columns = Vec::from_iter(fields.iter().map(|field| records.column(field)));
        printables.clear();
        for &row in records.places().iter().filter(|row| row.slot.is_some()) {
            let values = Vec::from_iter(columns.iter().map(|column| column.get(row)));
            let [
                Value::Text(file),
                Value::Integer(line),
                Value::Grid(puzzle),
                solution,
                status,
                grade,
                used,
                ref labels @ ..,
            ] = values[..]
            else {
                continue;
            };
            let solution = match (solution, puzzle.clash()) {
                (Value::Grid(solution), _) => Ok(solution.clone()),
                _ if status == Value::Name(Status::MultipleSolutions.name()) => {
                    Err("the puzzle has more than one solution".into())
                }
                (_, clash) => Err(format!(
                    "the puzzle has no solution{}",
                    clash.map(|it| format!(": {it}")).unwrap_or_default()
                )),
            };
            let grade = if let Value::Name(name) = grade { name.parse().ok() } else { None };
            let hardest = if let Value::Techniques(used) = used {
                used.places.last().filter(|_| grade.is_some())
            } else {
                None
            };
            let labels = labels.iter().map(|&value| label(value)).collect();
            printables.push(Printable {
                file: file.into(),
                line,
                puzzle: puzzle.clone(),
                solution,
                grade,
                hardest,
                labels,
            });
        }
    }

    fn accept(&mut self, printables: &Vec<Printable>, progress: Progress) -> Flow {
        (self.on_progress)(progress);
        self.gathered.extend_from_slice(printables);
        Ok(ControlFlow::Continue(()))
    }
}

fn label(value: Value) -> Option<String> {
    let text = match value {
        Value::Boolean(is_so) => if is_so { "yes" } else { "no" }.into(),
        Value::Integer(number) => number.to_string(),
        Value::Decimal(number) => format!("{number:.1}"),
        Value::Name(text) | Value::Text(text) => text.into(),
        Value::Techniques(list) => Vec::from_iter(list.iter().map(|it| it.name())).join(", "),
        Value::Null | Value::Grid(_) | Value::Sweeps(_) => return None,
    };
    Some(text).filter(|text: &String| !text.trim().is_empty())
}
