//! One thread's share of the tries.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::crafted::Setter;
use super::method::Method;
use super::request::Request;
use crate::selection::Sieve;
use crate::solver::allowance::Stopped;
use crate::solver::generate::{minimal_puzzles, padded_puzzles, random_add_puzzles, rng_for};
use crate::solver::{Counter, Puzzle};

/// A puzzle, and the places of the requests that it meets.
pub(super) type Find = (Puzzle, Vec<usize>);

/// One thread's means to make puzzles, with a sieve or a setter for each request.
pub(super) enum Maker<'a> {
    Sifting(Counter, Vec<Sieve<'a>>),
    /// Each try aims at one request, and they take turns.
    Crafting(Vec<Setter<'a>>),
}

impl<'a> Maker<'a> {
    pub(super) fn new(requests: &'a [Request]) -> Self {
        match requests[0].method {
            Method::Crafted => Self::Crafting(requests.iter().map(Setter::new).collect()),
            _ => Self::Sifting(
                Counter::new(requests[0].settings().backend),
                requests.iter().map(Request::sieve).collect(),
            ),
        }
    }

    /// The puzzles of these tries that meet a request. If the deadline cuts the work short, later tries must be
    /// dropped too, or the output would depend on timing.
    pub(super) fn make(
        &mut self,
        requests: &[Request],
        seed: u64,
        numbers: Range<u64>,
        wanted: &[AtomicU64],
        deadline: &Deadline,
    ) -> Result<Vec<Find>, Stopped> {
        let is_open = |place: usize| wanted[place].load(Relaxed) > 0;
        let is_late = || deadline.has_passed();
        match self {
            _ if is_late() => Err(Stopped::OutOfTime),
            Self::Crafting(setters) => {
                let place = (numbers.start % setters.len() as u64) as usize;
                if !is_open(place) {
                    return Ok(Vec::new());
                }
                let crafted = setters[place].craft(&mut rng_for(seed, numbers.start), is_late)?;
                Ok(Vec::from_iter(crafted.map(|puzzle| (puzzle, vec![place]))))
            }
            Self::Sifting(counter, sieves) => {
                let mut finds = Vec::new();
                for (first, request) in requests.iter().enumerate() {
                    let served = Vec::from_iter(
                        (0..requests.len()).filter(|&it| requests[it].source() == request.source()),
                    );
                    if served[0] != first || !served.iter().any(|&place| is_open(place)) {
                        continue;
                    }
                    // Each source has solution grids of its own, so that no puzzle gives another away.
                    let seed = if first == 0 { seed } else { rng_for(seed, u64::MAX - first as u64).u64(..) };
                    let puzzles = blindly(counter, request, (seed, numbers.clone()), &is_late)?;
                    let mut met = vec![Vec::new(); puzzles.len()];
                    for place in served.into_iter().filter(|&place| is_open(place)) {
                        let mut slots = Vec::from_iter(0..puzzles.len());
                        sieves[place].retain((&puzzles, None), &mut slots, is_late)?;
                        slots.into_iter().for_each(|slot| met[slot].push(place));
                    }
                    finds.extend(
                        puzzles.into_iter().zip(met).enumerate().filter(|(_, (_, met))| !met.is_empty()),
                    );
                }
                finds.sort_by_key(|&(slot, _)| slot);
                Ok(finds.into_iter().map(|(_, find)| find).collect())
            }
        }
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
        Method::Minimal | Method::Crafted => minimal_puzzles(counter, symmetry, seed, numbers, is_late),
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
