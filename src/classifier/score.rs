//! How right an answer is.

use super::Classifier;
use crate::error::Error;
use crate::schema::Score;
use crate::solver::allowance::{Stopped, try_without_limit, without_limit};
use crate::solver::grid::{Cell, Cells, House, Puzzle};
use crate::solver::{Solutions, TechniqueSet, Trace};

impl Classifier {
    /// Judges an answer, which is `None` if it is missing or unreadable.
    ///
    /// ```
    /// use ninefold::{Classifier, Puzzle, Solutions, solve};
    ///
    /// let (classifier, puzzle) = (Classifier::default(), Puzzle::random_minimal(1));
    /// let Solutions::One(solution) = solve(&puzzle) else { unreachable!() };
    /// assert!(classifier.score(&puzzle, Some(&solution)).correct);
    /// assert_eq!(classifier.score(&puzzle, Some(&puzzle)).blanks_right, 0);
    /// ```
    ///
    /// # Panics
    ///
    /// A [rule](crate::rules) of the ordering fails.
    pub fn score(&self, puzzle: &Puzzle, answer: Option<&Puzzle>) -> Score<'_> {
        self.try_score(puzzle, answer).unwrap_or_else(|error| panic!("{error}"))
    }

    /// [`score`](Self::score) for an ordering with rules.
    ///
    /// # Errors
    ///
    /// A [rule](crate::rules) fails or is unsound.
    pub fn try_score(&self, puzzle: &Puzzle, answer: Option<&Puzzle>) -> Result<Score<'_>, Error> {
        // A right answer can be checked without solving the puzzle.
        let is_open = answer.is_some_and(|answer| !solves(answer, puzzle));
        let solutions = if is_open { without_limit(|| self.try_solve(puzzle)) } else { Solutions::None };
        let solution = if let Solutions::One(solution) = &solutions { Some(solution) } else { None };
        try_without_limit(|| self.try_score_knowing(puzzle, answer, solution, None))
    }

    /// [`Self::score`] within this thread's allowance, for a caller that knows the only `solution`, if there is
    /// one. If it also knows which techniques are `used` on the way there, the others are not tried.
    pub(crate) fn try_score_knowing(
        &self,
        puzzle: &Puzzle,
        answer: Option<&Puzzle>,
        solution: Option<&Puzzle>,
        used: Option<TechniqueSet>,
    ) -> Result<Score<'_>, Stopped> {
        let blanks = 81 - puzzle.clues();
        let nothing = Score {
            correct: false,
            cells_right: 0,
            blanks,
            blanks_right: 0,
            first_wrong: None,
            first_wrong_technique: None,
        };
        let Some(answer) = answer else { return Ok(nothing) };
        if Some(answer) == solution || solves(answer, puzzle) {
            return Ok(Score { correct: true, cells_right: 81, blanks_right: blanks, ..nothing });
        }
        // Without one solution, only the givens are known.
        let truth = solution.unwrap_or(puzzle);
        let cells = |test: &dyn Fn(Cell) -> bool| Cell::all().filter(|&cell| test(cell)).collect::<Cells>();
        let givens = cells(&|cell| puzzle.named(cell).len() == 1);
        let known = cells(&|cell| truth.named(cell).len() == 1);
        let right = known & cells(&|cell| answer.named(cell) == truth.named(cell));
        let wrong = known - right;
        let trace = (solution.is_some() && !wrong.meets(givens))
            .then(|| Trace::until(&self.settings, puzzle, used, wrong))
            .transpose()?;
        let placed = trace.as_ref().and_then(|it| it.placements().iter().find(|it| wrong.contains(it.cell)));
        Ok(Score {
            cells_right: right.len() as u8,
            blanks_right: (right - givens).len() as u8,
            first_wrong: (wrong & givens).first().or(placed.map(|it| it.cell)).or(wrong.first()),
            first_wrong_technique: placed.map(|it| &self.ordering().techniques()[usize::from(it.technique)]),
            ..nothing
        })
    }
}

/// Whether it is a full grid that obeys the rules and keeps the givens.
fn solves(answer: &Puzzle, puzzle: &Puzzle) -> bool {
    let fits = |cell| {
        answer.given(cell).is_some_and(|it| {
            puzzle.named(cell).is_empty() && puzzle.cells().is_some() || puzzle.named(cell).contains(it)
        })
    };
    let is_whole = |house: House| {
        house.cells().into_iter().fold(0, |digits, cell| digits | answer.named(cell).0) == 0x1ff
    };
    Cell::all().all(fits) && House::all().all(is_whole)
}
