//! One climb, on one thread. Unless it has a time limit, it follows from its starts and its random numbers alone.
//!
//! ```text
//!  starts ─▶ scout ─▶ waiting ─▶ the most promising ─▶ sieve ─▶ judged ─▶ the best ─▶ neighbours
//!              ▲                                         └─▶ finds                        │
//!              └────────────────────────── those not seen before ◀────────────────────────┘
//! ```
//!
//! Most neighbours differ from their parent in nothing that matters, and would fill both pools with copies of one idea.
//! So a climb takes only one neighbour from each [niche](Niche).

use std::cmp::Reverse;
use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashSet;
use xxhash_rust::xxh3::xxh3_64;

use super::goal::{Goal, Guide};
use super::pool::Pool;
use super::scout::{Lack, Look, Niche, Promise, Scout};
use crate::selection::{Miss, Rank, Sieve};
use crate::solver::allowance::{Stopped, each_within};
use crate::solver::structure::clues::minimize;
use crate::solver::structure::neighbours::{Exchange, proper_puzzles};
use crate::solver::{Counter, Puzzle};

/// A round goes on from so many puzzles, and from so many stubs of each.
const PARENTS: usize = 3;
const MOST_STUBS: usize = 2000;
/// It tests so many. Where no guide tells which are worth it, it tests more.
const FEW_TESTED: usize = 4;
const MANY_TESTED: usize = 256;
/// A climb stalls after so many rounds without a better puzzle, plus as many as it took to reach its best.
const PATIENCE: usize = 50;
/// When no puzzle is left to go on from, the best come again with up to so many more clues exchanged.
const WIDENINGS: u8 = 2;
/// This bounds the memory.
const MOST_SEEN: usize = 1 << 20;

/// A puzzle that meets the criteria.
pub(crate) struct Find {
    pub puzzle: Puzzle,
    pub rank: Rank,
    /// Whether the climb has also taken up a smaller puzzle within its clues.
    pub has_shrunk: bool,
}

/// Less is better.
type Standing = (Lack, Miss, Rank, Reverse<u32>);

pub(crate) struct Climber<'a> {
    goal: Goal<'a>,
    exchange: Exchange,
    /// Whether puzzles also lose the clues that they do not need.
    shrinks: bool,
    pub counter: Counter,
    scout: Scout<'a>,
    sieve: Sieve<'a>,
    /// For the tests on one puzzle, and the puzzles that have taken longer.
    pub time_limit: Option<Duration>,
    pub given_up: Vec<Puzzle>,
    climb: Climb,
}

#[derive(Default)]
struct Climb {
    waiting: Pool<Promise>,
    judged: Pool<Standing>,
    /// Those that it has gone on from, by how many more clues to exchange the next time.
    spent: Pool<(u8, Standing)>,
    /// Hashes of the puzzles that it has looked at, and of the canonical forms of those that it has judged.
    seen: FxHashSet<u64>,
    classes: FxHashSet<u64>,
    niches: FxHashSet<(Niche, u8)>,
    best: Option<Standing>,
    /// Of the parents that the guide has picked.
    highest: Option<u32>,
    rounds_to_best: usize,
    rounds_since_best: usize,
}

impl Climb {
    /// Notes any progress that a puzzle makes.
    fn note(&mut self, standing: &Standing, picked_height: Option<u32>) {
        let is_best = self.best.as_ref().is_none_or(|best| standing < best);
        if is_best {
            self.best = Some(standing.clone());
        }
        if is_best || picked_height > self.highest {
            self.highest = self.highest.max(picked_height);
            self.rounds_to_best += std::mem::take(&mut self.rounds_since_best);
        }
    }
}

impl<'a> Climber<'a> {
    pub(crate) fn new(goal: Goal<'a>, exchange: Exchange, shrinks: bool) -> Self {
        let mut sieve = goal.sieve();
        sieve.measures_misses = true;
        Self {
            goal,
            exchange,
            shrinks,
            counter: Counter::new(goal.classifier.settings.backend),
            scout: Scout::new(goal),
            sieve,
            time_limit: None,
            given_up: Vec::new(),
            climb: Climb::default(),
        }
    }

    /// Forgets the last climb. Each start has exactly one solution.
    pub(crate) fn start(&mut self, starts: Vec<Puzzle>, rng: &mut Rng) -> Result<(), Stopped> {
        self.climb = Climb::default();
        self.admit(starts, false, rng)
    }

    /// Whether it is better to start afresh.
    pub(crate) fn has_stalled(&self) -> bool {
        let Climb { waiting, judged, spent, seen, rounds_to_best, rounds_since_best, .. } = &self.climb;
        let is_dry = waiting.first().is_none() && judged.first().is_none() && spent.first().is_none();
        is_dry || *rounds_since_best > PATIENCE + rounds_to_best || seen.len() > MOST_SEEN
    }

    /// The first half of a round: tests the most promising puzzles, and returns those that pass.
    pub(crate) fn judge(&mut self, rng: &mut Rng) -> Result<Vec<Find>, Stopped> {
        let Climb { waiting, classes, .. } = &mut self.climb;
        let mut taken = waiting.take(FEW_TESTED, |_| true);
        if matches!(self.scout.guide, None | Some(Guide::FewClues)) {
            taken.extend(waiting.take(MANY_TESTED, |(lack, _)| lack.is_worth_a_test()));
        }
        taken.retain(|(_, puzzle)| classes.insert(fingerprint(&puzzle.canonical())));
        let (promises, puzzles): (Vec<Promise>, Vec<_>) = taken.into_iter().unzip();
        let has_shrunk = self.shrink(&puzzles, |slot| promises[slot].0.is_worth_a_test(), rng)?;

        let due = Vec::from_iter((0..puzzles.len()).filter(|&slot| promises[slot].0 == Lack::default()));
        let mut results = vec![None; puzzles.len()];
        let slow = each_within(self.time_limit, &due, &mut |slots| {
            let mut passed = slots.to_vec();
            self.sieve.retain((&puzzles, None), &mut passed, || false)?;
            slots.iter().for_each(|&slot| results[slot] = Some(Err(self.sieve.misses[slot])));
            passed.into_iter().for_each(|slot| results[slot] = Some(Ok(self.goal.rank(&self.sieve, slot))));
            Ok(())
        })?;

        let mut finds = Vec::new();
        for (slot, (puzzle, (lack, height))) in puzzles.into_iter().zip(promises).enumerate() {
            let (miss, rank) = match results[slot].take() {
                Some(Ok(rank)) => {
                    finds.push(Find {
                        puzzle: puzzle.clone(),
                        rank: rank.clone(),
                        has_shrunk: has_shrunk[slot],
                    });
                    (Miss::default(), rank)
                }
                Some(Err(miss)) => (miss, Rank::Null),
                None if slow.contains(&&slot) => {
                    self.given_up.push(puzzle);
                    continue;
                }
                None => (Miss::default(), Rank::Null),
            };
            let standing = (lack, miss, rank, height);
            // An easy puzzle passes `er=ed` too, and would hold up the climb. So the guide picks one parent by itself.
            let is_picked = slot == 0 && self.scout.guide.is_some_and(Guide::shuns_singles);
            self.climb.note(&standing, is_picked.then_some(height.0));
            let key = if is_picked { (lack, Miss::default(), Rank::First, height) } else { standing };
            self.climb.judged.put(key, puzzle, rng);
        }
        Ok(finds)
    }

    /// The second half: looks at the neighbours of the best puzzles that have been judged.
    pub(crate) fn advance(&mut self, rng: &mut Rng) -> Result<(), Stopped> {
        let Climb { waiting, judged, spent, rounds_since_best, .. } = &mut self.climb;
        let parents = match (judged.first().map(|(lack, ..)| *lack), waiting.first()) {
            // A better puzzle has yet to be judged.
            (None, Some(_)) => return Ok(()),
            (Some(best), Some((lack, _))) if *lack < best => return Ok(()),
            (Some(best), _) => {
                let level = judged.take(PARENTS, |(lack, ..)| lack.is_level_with(best));
                level.into_iter().map(|(standing, puzzle)| ((0, standing), puzzle)).collect()
            }
            (None, None) => spent.take(PARENTS, |_| true),
        };
        *rounds_since_best += 1;
        let mut stubs = Vec::new();
        for ((more, standing), puzzle) in parents {
            for exchange in exchanges(&self.goal, self.exchange, more, &puzzle) {
                stubs.extend(exchange.some_stubs(&puzzle, MOST_STUBS, rng));
            }
            if more < WIDENINGS {
                spent.put((more + 1, standing), puzzle, rng);
            }
        }
        let neighbours = proper_puzzles(&mut self.counter, &stubs)?;
        self.admit(neighbours, true, rng)
    }

    /// Lets the puzzles that are new wait.
    fn admit(
        &mut self,
        mut puzzles: Vec<Puzzle>,
        needs_own_niche: bool,
        rng: &mut Rng,
    ) -> Result<(), Stopped> {
        let Climb { waiting, seen, niches, .. } = &mut self.climb;
        puzzles.retain(|puzzle| seen.insert(fingerprint(puzzle)));
        for (Look { promise, niche }, puzzle) in self.scout.look_at(&puzzles)?.into_iter().zip(puzzles) {
            if !needs_own_niche || niche.is_none_or(|niche| niches.insert((niche, promise.0.clues))) {
                waiting.put(promise, puzzle, rng);
            }
        }
        Ok(())
    }

    /// Admits a minimal puzzle within each of these that `is_due`. Tells for each whether that is a smaller one.
    fn shrink(
        &mut self,
        puzzles: &[Puzzle],
        is_due: impl Fn(usize) -> bool,
        rng: &mut Rng,
    ) -> Result<Vec<bool>, Stopped> {
        let draft = |(slot, puzzle): (usize, &Puzzle)| match self.shrinks && is_due(slot) {
            true => (puzzle.clone(), self.goal.criteria.symmetry.orbits_in(puzzle).shuffled(rng)),
            false => (puzzle.clone(), Vec::new()),
        };
        let mut drafts = Vec::from_iter(puzzles.iter().enumerate().map(draft));
        minimize(&mut self.counter, &mut drafts)?;
        let has_shrunk =
            Vec::from_iter(drafts.iter().zip(puzzles).map(|((draft, _), puzzle)| draft != puzzle));
        self.admit(drafts.into_iter().map(|(draft, _)| draft).collect(), false, rng)?;
        Ok(has_shrunk)
    }
}

/// The usual exchange with so many `more` clues, and those without which the number of clues could not go where it must.
fn exchanges(goal: &Goal, usual: Exchange, more: u8, parent: &Puzzle) -> Vec<Exchange> {
    let Exchange { drop, add, same_pattern } = usual;
    let mut sizes = vec![(drop + more, add + more)];
    if drop != add {
        sizes.push((1, 1));
    }
    if !same_pattern && add <= drop && goal.wants_more_clues(parent) {
        // A clue that is merely added is redundant.
        sizes.push(if goal.criteria.test_redundancy() { (1, 2) } else { (0, 1) });
    }
    sizes.into_iter().map(|(drop, add)| Exchange { drop, add, same_pattern }).collect()
}

fn fingerprint(puzzle: &Puzzle) -> u64 {
    puzzle.cells().map_or_else(|| xxh3_64(puzzle.to_string().as_bytes()), |cells| xxh3_64(cells))
}
