//! Every minimal puzzle within a puzzle's clues.
//!
//! Another solution of some of the clues differs from the true one in some of the others. Those are an *unavoidable
//! set*: every puzzle must keep one of them. So the search picks a set that the chosen clues miss, and branches on its
//! first clue to keep. It ends where no other solution is left, or where one chosen clue follows from the others.
//! Sets that it has met before answer most such questions without solving.

use super::clues::{clues_of, without};
use crate::solver::allowance::{Stopped, Timer};
use crate::solver::grid::{Cell, Cells, Position, Puzzle};
use crate::solver::search::exact;

/// Every step reads all known sets, so more would cost more than they save.
const MOST_SETS: usize = 2048;

/// Shows each once, for as long as the visitor `wants_more`. The puzzle must have just this solution.
pub(crate) fn visit_minimals(
    puzzle: &Puzzle,
    solution: &Position,
    wants_more: &mut dyn FnMut(Puzzle) -> bool,
) -> Result<(), Stopped> {
    let clues = clues_of(puzzle);
    let mut search =
        Search { puzzle, solution, clues, sets: Vec::new(), timer: Timer::default(), wants_more };
    let mut needed = Cells::NONE;
    for clue in clues {
        needed |= search.set_with(clue, clues)?.unwrap_or_default();
    }
    search.extend(needed, clues - needed).map(drop)
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    solution: &'a Position,
    clues: Cells,
    sets: Vec<Cells>,
    timer: Timer,
    wants_more: &'a mut dyn FnMut(Puzzle) -> bool,
}

impl Search<'_> {
    /// Visits the minimal puzzles that have all `chosen` clues, and otherwise only `free` ones. False if no more are wanted.
    fn extend(&mut self, chosen: Cells, mut free: Cells) -> Result<bool, Stopped> {
        self.timer.check()?;
        let mut needed = Cells::NONE;
        for &set in &self.sets {
            if !(set & chosen).has_several() {
                needed |= set & chosen;
            }
        }
        for clue in chosen - needed {
            if self.set_with(clue, chosen)?.is_none() {
                return Ok(true);
            }
        }
        let known = self.sets.iter().filter(|set| !set.meets(chosen)).min_by_key(|&&set| (set & free).len());
        let missed = match known {
            Some(&set) => Some(set),
            None => self.small_set_beside(chosen)?,
        };
        let Some(missed) = missed else {
            return Ok((self.wants_more)(without(self.puzzle, self.clues - chosen)));
        };
        for clue in missed & free {
            free -= clue.alone();
            if !self.extend(chosen | clue.alone(), free)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// An unavoidable set that has this clue, and no other of the `chosen` ones.
    fn set_with(&mut self, clue: Cell, chosen: Cells) -> Result<Option<Cells>, Stopped> {
        let mut position = self.start(chosen - clue.alone());
        self.solution.digits(clue).into_iter().for_each(|digit| position.remove(digit, clue.alone()));
        let set = self.set_in(&position)?;
        Ok(set.inspect(|&set| self.remember(set)))
    }

    /// One that has none of the `chosen` clues, and no smaller one within it.
    fn small_set_beside(&mut self, chosen: Cells) -> Result<Option<Cells>, Stopped> {
        let Some(mut set) = self.set_in(&self.start(chosen))? else { return Ok(None) };
        for clue in set {
            if set.contains(clue) {
                set = self.set_in(&self.start((self.clues - set) | clue.alone()))?.unwrap_or(set);
            }
        }
        self.remember(set);
        Ok(Some(set))
    }

    fn start(&self, chosen: Cells) -> Position {
        Position::new(&without(self.puzzle, self.clues - chosen))
    }

    /// The clues that some other solution of this position contradicts.
    fn set_in(&self, position: &Position) -> Result<Option<Cells>, Stopped> {
        let mut set = Cells::NONE;
        exact::visit_solutions(position, |other| {
            let shared = other.common(self.solution).boards;
            set = shared.into_iter().fold(self.clues, |set, board| set - board);
            set.is_empty()
        })?;
        Ok((!set.is_empty()).then_some(set))
    }

    fn remember(&mut self, set: Cells) {
        if self.sets.len() == MOST_SETS {
            self.sets.sort_by_key(|set| set.len());
            self.sets.truncate(MOST_SETS / 2);
        }
        self.sets.push(set);
    }
}
