//! One puzzle at a time, on the caller's own thread. Each call gives text or JSON.

use ninefold::input::Item;

use ninefold::{Error, ErrorKind, Puzzle, Solutions, Status};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::options::{Classifier, raised};
use crate::results::{json, told};

/// Whether it holds numbers, and its bytes unless it is missing.
type Row<'a> = (bool, Option<&'a [u8]>);

const MALFORMED: &str = "malformed";

fn item((holds_numbers, bytes): Row<'_>) -> Item<'_> {
    bytes.map_or(Item::Missing, if holds_numbers { Item::Numbers } else { Item::Text })
}

fn required(name: &str, row: Row, offset: u8) -> PyResult<Puzzle> {
    let refusal = |cause| raised(Error::new(ErrorKind::Input, format!("{name} cannot be read: {cause}")));
    item(row).to_puzzle(offset).map_err(refusal)
}

/// An ordering, and the offset of rows of numbers.
#[pyclass(frozen, module = "ninefold._native")]
pub struct Single(ninefold::Classifier, u8);

#[pymethods]
impl Single {
    #[new]
    fn new(classifier: &Classifier, offset: u8) -> Self {
        Self(classifier.0.clone(), offset)
    }

    fn classify(&self, py: Python, row: Row) -> String {
        py.detach(|| match item(row).to_puzzle(self.1) {
            Ok(puzzle) => json(&self.0.classify(&puzzle)),
            Err(cause) => {
                // Any record has the names.
                let names = self.0.classify(&Puzzle::from_pencil_marks(|_, _| false));
                let mut record = Map::from_iter(names.fields().map(|(name, _)| (name.into(), Value::Null)));
                record.extend([
                    ("status".into(), MALFORMED.into()),
                    ("error".into(), cause.to_string().into()),
                ]);
                json(&record)
            }
        })
    }

    fn solve(&self, py: Python, row: Row) -> String {
        py.detach(|| match item(row).to_puzzle(self.1).map(|puzzle| ninefold::solve(&puzzle)) {
            Ok(Solutions::One(grid)) => grid.to_string(),
            Ok(Solutions::None) => Status::NoSolution.name().into(),
            Ok(Solutions::Several) => Status::MultipleSolutions.name().into(),
            Err(_) => MALFORMED.into(),
        })
    }

    fn score(&self, py: Python, row: Row, answer: Row) -> PyResult<String> {
        let puzzle = required("the puzzle", row, self.1)?;
        Ok(py.detach(|| json(&self.0.score(&puzzle, item(answer).to_answer(self.1).as_ref()))))
    }

    fn hint(
        &self,
        py: Python,
        row: Row,
        entries: Option<Row>,
        marks: Option<Row>,
        strength: usize,
    ) -> PyResult<String> {
        let puzzle = required("the puzzle", row, self.1)?;
        let entries = entries.map(|row| required("the entries", row, self.1)).transpose()?;
        let marks = marks.map(|row| required("the marks", row, self.1)).transpose()?;
        py.detach(|| told(&self.0, &puzzle, [entries, marks], strength)).map_err(raised)
    }
}
