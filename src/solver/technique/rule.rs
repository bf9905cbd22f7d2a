//! A finder that the user supplies, and the check on what it removes.

use std::time::Duration;

use super::{Findings, Pattern, View};
use crate::error::{Error, ErrorKind};
use crate::solver::allowance::{RuleFailure, Stopped};
use crate::solver::grid::{Cell, Cells, Digit, Position, drawing};

/// A solving technique of your own. [`Technique::from_rule`](crate::Technique::from_rule) gives it a name and a grade.
pub trait Rule: Send + Sync + 'static {
    /// Reports every instance of the rule in a position, whose puzzle has exactly one solution. It must find the same
    /// whenever it gets the same position, and is called from several threads at once.
    ///
    /// # Errors
    ///
    /// Any error ends the job.
    fn find(&self, position: &Position, removals: &mut Removals) -> Result<(), Error>;

    /// Roughly how long `find` takes. A slow rule gets small batches, which threads share more evenly.
    fn cost(&self) -> Duration {
        Duration::ZERO
    }
}

/// Takes what a [`Rule`] finds. Each call is one instance, and so one step and one move. Candidates that are gone already
/// do not count.
pub struct Removals<'a> {
    position: &'a Position,
    solution: &'a Position,
    findings: &'a mut Findings,
    /// The first removal of a digit of the solution.
    unsound: Option<(Cell, Digit)>,
}

impl Removals<'_> {
    /// None of these cells can hold the digit.
    #[inline]
    pub fn remove(&mut self, digit: Digit, cells: Cells) {
        let spots = self.checked(digit, cells);
        self.findings.remove(digit, spots, || Pattern::new(spots, digit.alone()));
    }

    /// The same for an instance that removes several digits.
    pub fn remove_together(&mut self, removals: impl IntoIterator<Item = (Digit, Cells)>) {
        let mut boards = [Cells::NONE; 9];
        for (digit, cells) in removals {
            boards[digit.index()] |= self.checked(digit, cells);
        }
        self.findings.remove_boards(boards, || {
            let digits = Digit::all().filter(|digit| !boards[digit.index()].is_empty());
            Pattern::new(boards.into_iter().flatten().collect(), digits.collect())
        });
    }

    /// Those of the cells that still have the digit as a candidate.
    #[inline]
    fn checked(&mut self, digit: Digit, cells: Cells) -> Cells {
        if let Some(cell) = (cells & self.solution.boards[digit.index()]).first() {
            self.unsound.get_or_insert((cell, digit));
        }
        cells & self.position.spots(digit)
    }
}

/// Adds one sweep of the rule with this name to the findings.
pub(crate) fn sweep(
    name: &str,
    rule: &dyn Rule,
    view: &View,
    findings: &mut Findings,
) -> Result<(), Stopped> {
    let solution = view.solution().expect("the count comes before a rule");
    let mut removals = Removals { position: view, solution, findings, unsound: None };
    let error = match (rule.find(view, &mut removals), removals.unsound) {
        (Ok(()), None) => return Ok(()),
        (Err(error), _) => {
            ErrorKind::Rule.because(error.message().clone()).after(format!("the rule {name} failed: "))
        }
        (Ok(()), Some((cell, digit))) => {
            let holder = if view.open.contains(cell) { "the solution" } else { "the grid already" };
            let fault = format!("it removes {cell}<>{digit}, but {holder} has {digit} in {cell}");
            ErrorKind::Rule.because(format!("the rule {name} is unsound: {fault}"))
        }
    };
    let grid = drawing::draw(|cell| view.digits(cell));
    let shown = format!("The position:\n{grid}As 81 cells and 729 marks:\n{}", line_of(view));
    let start = view.unique_start().map(Position::bits);
    Err(Stopped::RuleFailed(Box::new(RuleFailure { error: error.with_details(&shown), start, slot: None })))
}

/// A position as an outside rule reads it, without the line's end.
pub(crate) fn line_of(position: &Position) -> String {
    format!("{} {}", position.to_puzzle(), position.to_pencil_marks())
}
