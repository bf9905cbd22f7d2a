//! The next thing to tell a player.

use std::sync::LazyLock;

use super::Classifier;
use crate::error::{Error, ErrorKind};
use crate::language::Language;
use crate::schema::{Game, Hint, Step};
use crate::solver::allowance::{Stopped, try_without_limit};
use crate::solver::engine::short_path::{PathStep, ShortPath};
use crate::solver::grid::{Bands, Cell, Digits, Position};
use crate::solver::technique::{Deduction, candidates_of};
use crate::solver::{Ordering, Puzzle, Solutions};

/// For a classifier without an ordering of its own.
pub(super) static HINTS: LazyLock<Ordering> = LazyLock::new(|| "hints".parse().expect("presets are valid"));

impl Classifier {
    /// [`Self::hint_in`] a game with these entries and pencil marks.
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
    /// As for [`Self::hint_in`].
    pub fn hint(
        &self,
        puzzle: &Puzzle,
        entries: Option<&Puzzle>,
        marks: Option<&Puzzle>,
    ) -> Result<Hint, Error> {
        self.hint_in(&Game { entries: entries.cloned(), marks: marks.cloned(), ..Game::new(puzzle.clone()) })
    }

    /// A player's first mistake, or else the steps from where they are to the next placement, easiest first and without
    /// a removal that it does not need. The default classifier takes them from the preset `hints`, and any other from
    /// its ordering.
    ///
    /// # Errors
    ///
    /// The puzzle has not exactly one solution, the entries are pencil marks, the marks or notes are none, or a
    /// [rule](crate::rules) fails.
    pub fn hint_in(&self, game: &Game) -> Result<Hint, Error> {
        try_without_limit(|| self.try_hint(game))?
    }

    /// [`Self::hint_in`] within this thread's allowance.
    pub(crate) fn try_hint(&self, game: &Game) -> Result<Result<Hint, Error>, Stopped> {
        let Game { puzzle, entries, marks, notes } = game;
        if entries.iter().any(|it| it.cells().is_none()) {
            return Ok(Err(ErrorKind::Request.because("the entries must have 81 cells")));
        }
        if marks.iter().chain(notes).any(|it| it.cells().is_some()) {
            let reason = "notes and pencil marks must have 729 characters, nine for each cell";
            return Ok(Err(ErrorKind::Request.because(reason)));
        }
        let reason = match self.try_solve(puzzle)? {
            Solutions::One(solution) => return self.hint_towards(&solution, game).map(Ok),
            Solutions::None => "the puzzle has no solution, so there is no hint",
            Solutions::Several => "the puzzle has several solutions, so there is no hint",
        };
        Ok(Err(ErrorKind::Input.because(reason)))
    }

    /// The hint for a puzzle whose only solution is known.
    fn hint_towards(&self, solution: &Puzzle, game: &Game) -> Result<Hint, Stopped> {
        let Game { puzzle, entries, marks, notes } = game;
        let named = |grid: &Option<Puzzle>, cell| {
            Some(grid.as_ref()?.named(cell)).filter(|digits| !digits.is_empty())
        };
        let is_wrong =
            |grid, cell| named(grid, cell).is_some_and(|digits| (digits & solution.named(cell)).is_empty());
        if let Some(cell) = Cell::all().find(|&cell| is_wrong(entries, cell)) {
            return Ok(Hint::WrongDigit(cell));
        }
        let start = with_givens_placed(puzzle);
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
        let techniques = if self.has_own_ordering { self.ordering() } else { &HINTS }.techniques();
        let is_noted = |(cell, digit)| named(notes, cell).is_some_and(|digits| digits.contains(digit));
        let found = ShortPath::new(techniques, [&start, &Bands::start(solution)], position)
            .next_placement(|single| (candidates_of(single.placements).any(is_noted), ease(single)))?;
        let language = Language::default();
        let mut steps = (1..).zip(found).map(|(number, PathStep { place, before, deduction })| {
            Step::new(&language, puzzle, (number, &techniques[place], &before), &deduction)
        });
        Ok(match steps.next() {
            Some(mut first) => {
                first.following.extend(steps);
                Hint::Step(first.into())
            }
            None if position.open.is_empty() => Hint::Solved,
            None => Hint::Stuck,
        })
    }
}

/// A single in a box is easier to see than one in a line.
pub(super) fn ease(single: &Deduction) -> bool {
    single.pattern.houses.last().is_some_and(|house| house.index() >= 18)
}

/// The start of a game. To a player, a cell of pencil marks with one candidate is filled already.
pub(super) fn with_givens_placed(puzzle: &Puzzle) -> Position {
    if puzzle.cells().is_some() {
        return Bands::start(puzzle);
    }
    let mut start = Position::new(puzzle);
    let [_, several] = start.cells_with_more_than();
    start.place_all(&start.boards.map(|board| board - several));
    start
}
