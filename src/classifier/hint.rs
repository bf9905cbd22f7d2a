//! The next thing to tell a player.

use super::Classifier;
use crate::error::{Error, ErrorKind};
use crate::schema::{Hint, Step};
use crate::solver::allowance::{OutOfTime, without_limit};
use crate::solver::engine::short_path::ShortPath;
use crate::solver::grid::{Cell, Digits, Position};
use crate::solver::{Puzzle, Solutions};

impl Classifier {
    /// A player's first mistake, or else the next step of a [short path](Self::explain_short) from where they are.
    ///
    /// `entries` has their digits, with or without the givens, and `marks` their pencil marks. A cell without any
    /// mark counts as not yet marked. A step that only removes candidates comes again until the marks show that.
    ///
    /// ```
    /// use ninefold::steps::{Hint, Strength};
    /// use ninefold::{Classifier, Puzzle};
    ///
    /// let hint = Classifier::default().hint(&Puzzle::random_minimal(1), None, None)?;
    /// assert!(matches!(hint, Hint::Step(_)));
    /// println!("{}", hint.text(Strength::Place));
    /// # Ok::<(), ninefold::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The puzzle has not exactly one solution, `entries` are pencil marks, or `marks` are none.
    pub fn hint(
        &self,
        puzzle: &Puzzle,
        entries: Option<&Puzzle>,
        marks: Option<&Puzzle>,
    ) -> Result<Hint, Error> {
        without_limit(|| self.try_hint(puzzle, entries, marks))
    }

    /// [`Self::hint`] within this thread's allowance.
    pub(crate) fn try_hint(
        &self,
        puzzle: &Puzzle,
        entries: Option<&Puzzle>,
        marks: Option<&Puzzle>,
    ) -> Result<Result<Hint, Error>, OutOfTime> {
        if entries.is_some_and(|it| it.cells().is_none()) || marks.is_some_and(|it| it.cells().is_some()) {
            let reason = "the entries must have 81 cells, and the pencil marks 729";
            return Ok(Err(ErrorKind::Request.because(reason)));
        }
        let reason = match self.try_solve(puzzle)? {
            Solutions::One(solution) => return self.hint_towards(&solution, puzzle, entries, marks).map(Ok),
            Solutions::None => "the puzzle has no solution, so there is no hint",
            Solutions::Several => "the puzzle has several solutions, so there is no hint",
        };
        Ok(Err(ErrorKind::Input.because(reason)))
    }

    /// The hint for a puzzle whose only solution is known.
    fn hint_towards(
        &self,
        solution: &Puzzle,
        puzzle: &Puzzle,
        entries: Option<&Puzzle>,
        marks: Option<&Puzzle>,
    ) -> Result<Hint, OutOfTime> {
        let named =
            |grid: Option<&Puzzle>, cell| grid.map(|it| it.named(cell)).filter(|digits| !digits.is_empty());
        let is_wrong =
            |grid, cell| named(grid, cell).is_some_and(|digits| (digits & solution.named(cell)).is_empty());
        if let Some(cell) = Cell::all().find(|&cell| is_wrong(entries, cell)) {
            return Ok(Hint::WrongDigit(cell));
        }
        let start = Position::new(puzzle);
        let mut position = start;
        for cell in start.open {
            if let Some(digit) = named(entries, cell).and_then(Digits::first) {
                position.place(cell, digit);
            } else if is_wrong(marks, cell) {
                return Ok(Hint::StruckOut(cell));
            } else if let Some(kept) = named(marks, cell) {
                (Digits::ALL - kept).into_iter().for_each(|digit| position.remove(digit, cell.alone()));
            }
        }
        let _selected = self.settings.backend.select();
        let techniques = self.ordering().techniques();
        Ok(match ShortPath::new(techniques, &start, position).next_step()? {
            Some((place, before, step)) => {
                Hint::Step(Step::new(1, &techniques[place], &before, &step).into())
            }
            None if position.open.is_empty() => Hint::Solved,
            None => Hint::Stuck,
        })
    }
}
