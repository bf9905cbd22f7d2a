//! Makes a puzzle by one climb from nothing. Climbs share no puzzle, so their ends are unrelated.

use fastrand::Rng;

use super::feasibility::{fewest_usual_clues, most_usual_clues};
use super::layout::random_layout;
use super::request::Request;
use crate::climb::Climber;
use crate::solver::allowance::Stopped;
use crate::solver::generate::{minimal_puzzles, padded_puzzles, puzzle_on};
use crate::solver::structure::neighbours::Exchange;
use crate::solver::{Puzzle, Symmetry};

/// The random puzzles that a climb starts from. Their neighbours cost far less than more of them would.
const STARTS: u64 = 32;

pub(super) struct Hunter<'a> {
    request: &'a Request<'a>,
    climber: Climber<'a>,
}

impl<'a> Hunter<'a> {
    pub(super) fn new(request: &'a Request) -> Self {
        let symmetry = request.conditions.symmetry;
        // Moving one clue would break a symmetry.
        let same_pattern = request.pattern.is_some() || symmetry != Symmetry::None;
        // On a sparse pattern, changing one digit leaves too few neighbours.
        let count = if starts_from_pattern(request) { 2 } else { 1 };
        let exchange = Exchange { drop: count, add: count, same_pattern };
        let shrinks = request.pattern.is_none() && !is_padded(request);
        Self { request, climber: Climber::new(request.goal(), exchange, shrinks) }
    }

    /// One try, which may find nothing. It is out of time once it `is_late`.
    pub(super) fn hunt(
        &mut self,
        rng: &mut Rng,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Option<Puzzle>, Stopped> {
        let starts = self.starts(rng, is_late)?;
        self.climber.start(starts, rng)?;
        let may_have_spare_clues = self.request.conditions.test_redundancy();
        while !is_late() {
            if let Some(find) =
                self.climber.judge(rng)?.into_iter().find(|find| may_have_spare_clues || !find.has_shrunk)
            {
                return Ok(Some(find.puzzle));
            }
            if self.climber.has_stalled() {
                return Ok(None);
            }
            self.climber.advance(rng)?;
        }
        Err(Stopped::OutOfTime)
    }

    fn starts(&mut self, rng: &mut Rng, is_late: &dyn Fn() -> bool) -> Result<Vec<Puzzle>, Stopped> {
        let Request { pattern, conditions, .. } = self.request;
        let (symmetry, clues) = (conditions.symmetry, &conditions.clues);
        if starts_from_pattern(self.request) {
            let pattern = pattern.or_else(|| random_layout(symmetry, clues, rng));
            let puzzle = pattern.map(|pattern| puzzle_on(pattern, rng, is_late)).transpose()?;
            return Ok(Vec::from_iter(puzzle.flatten()));
        }
        let (counter, seed, numbers) = (&mut self.climber.counter, rng.u64(..), 0..STARTS);
        match is_padded(self.request) {
            true => padded_puzzles(counter, (symmetry, clues), seed, numbers, is_late),
            false => minimal_puzzles(counter, symmetry, seed, numbers, is_late),
        }
    }
}

/// Whether it has a pattern, or asks for symmetric clues that are fewer than random puzzles have.
fn starts_from_pattern(Request { pattern, conditions, .. }: &Request) -> bool {
    let symmetry = conditions.symmetry;
    pattern.is_some() || symmetry != Symmetry::None && *conditions.clues.end() < fewest_usual_clues(symmetry)
}

/// Whether it asks for more clues than minimal puzzles tend to have.
fn is_padded(request: &Request) -> bool {
    *request.conditions.clues.start() + 2 > most_usual_clues(request.conditions.symmetry)
}
