//! One thread's share of the tries.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use web_time::Instant;

use super::climbed::Hunter;
use super::crafted::Setter;
use super::method::Method;
use super::request::Request;
use crate::selection::Sieve;
use crate::solver::allowance::Stopped;
use crate::solver::generate::{minimal_puzzles, padded_puzzles, random_add_puzzles, rng_for};
use crate::solver::{Counter, Puzzle};

/// A puzzle, and the places of the requests that it meets.
pub(super) type Find = (Puzzle, Vec<usize>);

/// Beside blind tries, only one in so many steers. It takes about as long as the others together.
const STRIDE: u64 = 1024;

/// One thread's means to make puzzles.
pub(super) struct Maker<'a> {
    requests: &'a [Request<'a>],
    counter: Counter,
    /// Each with the place of its request. Blind requests with the same source share their puzzles.
    sieves: Vec<(usize, Sieve<'a>)>,
    /// These take turns.
    steerers: Vec<(usize, Steerer<'a>)>,
}

enum Steerer<'a> {
    Setter(Box<Setter<'a>>),
    Hunter(Box<Hunter<'a>>),
}

impl<'a> Maker<'a> {
    pub(super) fn new(requests: &'a [Request]) -> Self {
        let mut sieves = Vec::new();
        let mut steerers = Vec::new();
        for (place, request) in requests.iter().enumerate() {
            match request.method {
                Method::Crafted => steerers.push((place, Steerer::Setter(Setter::new(request).into()))),
                Method::Climb => steerers.push((place, Steerer::Hunter(Hunter::new(request).into()))),
                Method::Minimal | Method::RandomAdd | Method::Padded => sieves.push((place, request.sieve())),
            }
        }
        Self { requests, counter: Counter::new(requests[0].settings().backend), sieves, steerers }
    }

    /// The puzzles of these tries that meet a request that `is_open`. If it `is_late` before the work is done, later
    /// tries must be dropped too, or the output would depend on timing.
    pub(super) fn make(
        &mut self,
        (seed, numbers): (u64, Range<u64>),
        is_open: &dyn Fn(usize) -> bool,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Vec<Find>, Stopped> {
        let mut finds = self.sift((seed, numbers.clone()), is_open, is_late)?;
        let stride = if self.sieves.is_empty() { 1 } else { STRIDE };
        for number in numbers.filter(|number| number % stride == 0) {
            let Some(turn) = (number / stride).checked_rem(self.steerers.len() as u64) else { break };
            let (place, steerer) = &mut self.steerers[turn as usize];
            let rng = &mut rng_for(seed, number);
            let puzzle = match steerer {
                _ if !is_open(*place) => None,
                Steerer::Setter(setter) => setter.craft(rng, is_late)?,
                Steerer::Hunter(hunter) => hunter.hunt(rng, is_late)?,
            };
            finds.extend(puzzle.map(|puzzle| (number, (puzzle, vec![*place]))));
        }
        if is_late() {
            return Err(Stopped::OutOfTime);
        }
        finds.sort_by_key(|&(number, _)| number);
        Ok(finds.into_iter().map(|(_, find)| find).collect())
    }

    /// The finds of the blind requests, each with the number of its try.
    fn sift(
        &mut self,
        (seed, numbers): (u64, Range<u64>),
        is_open: &dyn Fn(usize) -> bool,
        is_late: &dyn Fn() -> bool,
    ) -> Result<Vec<(u64, Find)>, Stopped> {
        let mut finds = Vec::new();
        for (first, request) in self.requests.iter().enumerate() {
            let has_source =
                |(place, _): &&mut (usize, _)| self.requests[*place].source() == request.source();
            let mut served = Vec::from_iter(self.sieves.iter_mut().filter(has_source));
            let is_first = served.first().is_some_and(|(place, _)| *place == first);
            served.retain(|(place, _)| is_open(*place));
            if !is_first || served.is_empty() {
                continue;
            }
            // Each source has solution grids of its own, so that no puzzle gives another away.
            let seed = if first == 0 { seed } else { rng_for(seed, u64::MAX - first as u64).u64(..) };
            let puzzles = blindly(&mut self.counter, request, (seed, numbers.clone()), is_late)?;
            let mut met = vec![Vec::new(); puzzles.len()];
            for (place, sieve) in served {
                let mut slots = Vec::from_iter(0..puzzles.len());
                sieve.retain((&puzzles, None), &mut slots, is_late)?;
                slots.into_iter().for_each(|slot| met[slot].push(*place));
            }
            finds.extend(
                numbers.clone().zip(puzzles.into_iter().zip(met)).filter(|(_, (_, met))| !met.is_empty()),
            );
        }
        Ok(finds)
    }
}

/// One puzzle for each of these tries, by the request's method and without regard to its tests.
fn blindly(
    counter: &mut Counter,
    request: &Request,
    (seed, numbers): (u64, Range<u64>),
    is_late: &dyn Fn() -> bool,
) -> Result<Vec<Puzzle>, Stopped> {
    let symmetry = request.conditions.symmetry;
    let puzzles = match request.method {
        Method::RandomAdd => random_add_puzzles(counter, symmetry, seed, numbers, is_late),
        Method::Padded => padded_puzzles(counter, (symmetry, &request.drawn_clues), seed, numbers, is_late),
        Method::Minimal | Method::Crafted | Method::Climb => {
            minimal_puzzles(counter, symmetry, seed, numbers, is_late)
        }
    };
    Some(puzzles?).filter(|puzzles| !puzzles.is_empty()).ok_or(Stopped::OutOfTime)
}

/// When to give up: a start, the time allowed, and whether it has been seen to pass. After that it stays passed, even
/// if it is set again, so that a try that was cut short is always noticed.
pub(super) struct Deadline(Mutex<(Instant, Duration, bool)>);

impl Deadline {
    pub(super) fn after(time: Duration) -> Self {
        Self(Mutex::new((Instant::now(), time, false)))
    }

    pub(super) fn set(&self, time: Duration) {
        let (start, allowed, _) = &mut *self.0.lock().expect("nothing panics under this lock");
        (*start, *allowed) = (Instant::now(), time);
    }

    pub(super) fn has_passed(&self) -> bool {
        let (start, allowed, passed) = &mut *self.0.lock().expect("nothing panics under this lock");
        *passed |= start.elapsed() >= *allowed;
        *passed
    }
}
