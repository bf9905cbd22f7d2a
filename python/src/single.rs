//! One puzzle at a time, on the caller's own thread. Each call gives text or JSON.

use ninefold::input::MalformedPuzzle;
use ninefold::steps::Game;
use ninefold::{Error, ErrorKind, Puzzle, Solutions, Status};
use pyo3::prelude::*;
use serde_json::{Map, Value};

use crate::chunk::item;
use crate::options::{Classifier, Language, raised};
use crate::results::{json, told};

/// A row's mark and its bytes.
type Row<'a> = (u8, &'a [u8]);

const MALFORMED: &str = "malformed";

/// The puzzle in a row, or why it is malformed. A missing offset is an error, as it is in a list.
fn read((mark, bytes): Row, offset: u8) -> PyResult<Result<Puzzle, MalformedPuzzle>> {
    match item(mark, bytes, &mut Vec::new()).to_puzzle(offset) {
        Err(cause) if cause.lacks_offset() => Err(raised(Error::new(ErrorKind::Input, cause.message()))),
        reading => Ok(reading),
    }
}

fn required(name: &str, row: Row, offset: u8) -> PyResult<Puzzle> {
    read(row, offset)?
        .map_err(|cause| raised(Error::new(ErrorKind::Input, format!("{name} cannot be read: {cause}"))))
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

    fn classify(&self, py: Python, row: Row) -> PyResult<String> {
        let reading = read(row, self.1)?;
        py.detach(|| match reading {
            Ok(puzzle) => self.0.try_classify(&puzzle).map(|record| json(&record)),
            Err(cause) => {
                // Any record has the names.
                let names = self.0.classify(&Puzzle::from_pencil_marks(|_, _| false));
                let mut record = Map::from_iter(names.fields().map(|(name, _)| (name.into(), Value::Null)));
                record.extend([
                    ("status".into(), MALFORMED.into()),
                    ("error".into(), cause.to_string().into()),
                ]);
                Ok(json(&record))
            }
        })
        .map_err(raised)
    }

    fn solve(&self, py: Python, row: Row) -> PyResult<String> {
        let reading = read(row, self.1)?;
        Ok(py.detach(|| match reading.map(|puzzle| ninefold::solve(&puzzle)) {
            Ok(Solutions::One(grid)) => grid.to_string(),
            Ok(Solutions::None) => Status::NoSolution.name().into(),
            Ok(Solutions::Several) => Status::MultipleSolutions.name().into(),
            Err(_) => MALFORMED.into(),
        }))
    }

    fn score(&self, py: Python, row: Row, answer: Row) -> PyResult<String> {
        let puzzle = required("the puzzle", row, self.1)?;
        let answer = item(answer.0, answer.1, &mut Vec::new()).to_answer(self.1);
        py.detach(|| self.0.try_score(&puzzle, answer.as_ref()).map(|score| json(&score))).map_err(raised)
    }

    /// `grids` are the entries, the marks and the notes.
    fn hint(
        &self,
        py: Python,
        row: Row,
        grids: (Option<Row>, Option<Row>, Option<Row>),
        strength: usize,
        language: &Language,
    ) -> PyResult<String> {
        let mut game = Game::new(required("the puzzle", row, self.1)?);
        let optional = |name, row: Option<Row>| row.map(|row| required(name, row, self.1)).transpose();
        game.entries = optional("the entries", grids.0)?;
        game.marks = optional("the marks", grids.1)?;
        game.notes = optional("the notes", grids.2)?;
        py.detach(|| told(&self.0, &game, strength, &language.0)).map_err(raised)
    }
}
