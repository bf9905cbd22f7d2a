//! The path through one puzzle, and its JSON form. `docs/explain.md` describes the fields.

use serde_json::{Value, json};

use crate::solver::catalogue::Shape;
use crate::solver::grid::{Cell, Cells, Digit, Digits, House, Position};
use crate::solver::technique::{Deduction, Link, Node, Part, candidates_of};
use crate::solver::{Grade, Ordering, Puzzle, Record, Technique};

const VERSION: u32 = 1;

/// A puzzle's record, with the deductions behind it.
pub(crate) struct Explanation {
    /// `None` for a puzzle from the command line.
    pub origin: Option<Origin>,
    pub puzzle: Puzzle,
    pub ordering: Ordering,
    pub record: Record,
    /// Empty unless the puzzle has exactly one solution.
    pub sweeps: Vec<Sweep>,
    pub end: Position,
}

/// A record's place in its input.
#[derive(Debug)]
pub(crate) struct Origin {
    pub file: String,
    pub line: u64,
    pub index: u64,
}

/// What one technique finds in one position.
pub(crate) struct Sweep {
    /// From 1.
    pub number: usize,
    pub technique: Technique,
    pub before: Position,
    /// Each holds only the changes that no earlier one has made, and at least one.
    pub steps: Vec<Deduction>,
}

impl Sweep {
    pub(crate) fn is_singles(&self) -> bool {
        matches!(self.technique.shape(), Shape::NakedSingle | Shape::HiddenSingle)
    }
}

impl Explanation {
    pub(crate) fn to_json(&self) -> Value {
        let (record, origin) = (&self.record, self.origin.as_ref());
        let steps = self.sweeps.iter().flat_map(|sweep| sweep.steps.iter().map(move |it| step(sweep, it)));
        let mut document = json!({
            "schema_version": VERSION,
            "ordering": names(self.ordering.techniques()),
            "file": origin.map(|origin| &origin.file),
            "line": origin.map(|origin| origin.line),
            "index": origin.map(|origin| origin.index),
            "puzzle": self.puzzle.to_string(),
            "clues": record.clues(),
            "status": record.status().name(),
            "grade": record.grade().map(Grade::name),
            "hardest": record.hardest().map(Technique::name),
            "used": record.used().map(names),
            "open": record.open(),
            "candidates": record.candidates(),
            "steps": Value::from_iter(steps),
        });
        if let Some(clash) = self.puzzle.clash() {
            document["error"] = clash.into();
        }
        document
    }
}

fn names<'a>(techniques: impl IntoIterator<Item = &'a Technique>) -> Value {
    techniques.into_iter().map(Technique::name).collect()
}

fn step(sweep: &Sweep, Deduction { pattern, removals, placements }: &Deduction) -> Value {
    let change = |(cell, digit): (Cell, Digit)| json!({"row": cell.row() + 1, "column": cell.column() + 1, "digit": digit.value()});
    let node = |node: Node| json!({"cells": cells(node.cells), "digit": node.digit.value()});
    let link = |link: &Link| json!({"from": node(link.from), "to": node(link.to), "strong": link.strong});
    let digits = |digits: Digits| Value::from_iter(digits.into_iter().map(Digit::value));
    let part =
        |part: &Part| json!({"role": part.role, "cells": cells(part.cells), "digits": digits(part.digits)});
    json!({
        "sweep": sweep.number,
        "technique": sweep.technique.name(),
        "removes": Value::from_iter(candidates_of(*removals).map(change)),
        "places": Value::from_iter(candidates_of(*placements).map(change)),
        "pattern": {
            "cells": cells(pattern.cells),
            "digits": digits(pattern.digits),
            "houses": houses(&pattern.houses),
            "covers": houses(&pattern.covers),
            "links": Value::from_iter(pattern.links.iter().map(link)),
            "parts": Value::from_iter(pattern.parts.iter().map(part)),
        },
    })
}

fn cells(cells: Cells) -> Value {
    cells.into_iter().map(|cell| json!({"row": cell.row() + 1, "column": cell.column() + 1})).collect()
}

fn houses(houses: &[House]) -> Value {
    let kind = |house: &House| ["row", "column", "box"][house.index() / 9];
    houses.iter().map(|house| json!({"kind": kind(house), "number": house.index() % 9 + 1})).collect()
}
