//! Makes puzzles that meet some conditions, on all threads and in an order that only the seed decides.
//!
//! Tries are numbered. Each gives at most one puzzle, which depends on the seed and that number alone.

mod crafted;
mod feasibility;
mod layout;
mod path;

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub(crate) use path::Path;

use super::conditions::Conditions;
use super::pipeline::{Feed, Flow, Pipeline};
use super::sieve::Sieve;
use crate::input::{Fill, InputError};
use crate::solver::generate::{minimal_puzzles, random_add_puzzles, rng_for};
use crate::solver::grid::Cells;
use crate::solver::{Counter, Puzzle, Settings, Symmetry};
use crafted::Setter;

/// Enough puzzles to keep the counter's lanes full.
const BATCH_LIMIT: usize = 2048;
/// Without a timeout, so long without a find ends the run.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Minimal,
    RandomAdd,
    Crafted,
}

impl Method {
    pub(crate) const NAMED: [(&'static str, Self); 3] =
        [("minimal", Self::Minimal), ("random-add", Self::RandomAdd), ("crafted", Self::Crafted)];
}

pub(crate) struct Request {
    pub count: u64,
    pub method: Method,
    /// The cells of the clues, for [`Method::Crafted`].
    pub pattern: Option<Cells>,
    pub settings: Settings,
    pub conditions: Conditions,
    pub timeout: Option<Duration>,
}

impl Request {
    /// Sets the method and the symmetry that the user named, or those that the rest implies.
    pub(crate) fn choose(
        &mut self,
        method: Option<Method>,
        symmetry: Option<Symmetry>,
    ) -> Result<(), &'static str> {
        self.method = match (method, self.pattern) {
            (None | Some(Method::Crafted), Some(_)) => Method::Crafted,
            (Some(_), Some(_)) => return Err("only the method crafted takes a pattern"),
            (method, None) => method.unwrap_or(Method::Minimal),
        };
        let lays_out = self.method == Method::Crafted && self.pattern.is_none();
        self.conditions.symmetry =
            symmetry.unwrap_or(if lays_out { Symmetry::Rotate180 } else { Symmetry::None });
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Generated {
    pub made: u64,
    pub tried: u64,
    pub timed_out: bool,
}

/// Gives `consume` the puzzles as they are found, and now and then none, with the figures so far.
///
/// The request must have passed [`Request::check`].
pub(crate) fn generate<E: From<InputError>>(
    pipeline: &Pipeline,
    request: &Request,
    seed: u64,
    mut consume: impl FnMut(&[Puzzle], &Generated) -> Flow<E>,
) -> Result<Generated, E> {
    let (deadline, mut so_far) = (Deadline::after(request.timeout.unwrap_or(PATIENCE)), Generated::default());
    let work = |maker: &mut Maker, numbers: &Range<u64>, found: &mut Option<Vec<Puzzle>>| {
        *found = maker.make(request, seed, numbers.clone(), &deadline);
    };
    let mut classes = HashSet::new();
    let tries = Tries::new(request, pipeline.threads());
    pipeline.run(
        tries,
        || Maker::new(request),
        work,
        |numbers, found| {
            let wanted = usize::try_from(request.count - so_far.made).unwrap_or(usize::MAX);
            // A tight pattern can lead two searches to the same puzzle. Chance alone never does.
            let is_new =
                |puzzle: &&Puzzle| request.method != Method::Crafted || classes.insert(puzzle.canonical());
            let puzzles: Vec<_> = found.iter().flatten().filter(is_new).take(wanted).cloned().collect();
            (so_far.made, so_far.tried) = (so_far.made + puzzles.len() as u64, numbers.end);
            let renews = request.timeout.is_none() && !puzzles.is_empty();
            if renews {
                // A slow reader of the output must not use up the patience.
                deadline.set(Duration::MAX);
            }
            let flow = consume(&puzzles, &so_far);
            if renews {
                deadline.set(PATIENCE);
            }
            so_far.timed_out = so_far.made < request.count && (found.is_none() || deadline.has_passed());
            if so_far.made < request.count
                && !so_far.timed_out
                && matches!(flow, Ok(ControlFlow::Continue(())))
            {
                return flow;
            }
            deadline.set(Duration::ZERO);
            flow.map(|_| ControlFlow::Break(()))
        },
    )?;
    Ok(so_far)
}

/// The numbers of the tries, in ranges of `step`.
struct Tries {
    left: Range<u64>,
    step: u64,
}

impl Tries {
    fn new(request: &Request, threads: usize) -> Self {
        let Request { count, conditions, .. } = request;
        let all_pass = !conditions.need_a_run() && conditions.clues == (0..=81);
        let (end, step) = match request.method {
            _ if *count == 0 => (0, 1),
            Method::Crafted => (u64::MAX, 1),
            _ if all_pass => (*count, count.div_ceil(threads as u64).min(BATCH_LIMIT as u64)),
            _ => (u64::MAX, request.settings.batch_limit().min(BATCH_LIMIT) as u64),
        };
        Self { left: 0..end, step }
    }
}

impl Feed for Tries {
    type Batch = Range<u64>;

    fn fill(&mut self, batch: &mut Range<u64>) -> Result<Fill, InputError> {
        *batch = self.left.start..self.left.start.saturating_add(self.step).min(self.left.end);
        self.left.start = batch.end;
        Ok(if batch.is_empty() { Fill::End } else { Fill::Ready })
    }
}

/// One thread's tools.
enum Maker<'a> {
    Sifting(Counter, Box<Sieve<'a>>),
    Crafting(Box<Setter<'a>>),
}

impl<'a> Maker<'a> {
    fn new(request: &'a Request) -> Self {
        match request.method {
            Method::Crafted => Self::Crafting(Setter::new(request).into()),
            _ => Self::Sifting(
                Counter::new(request.settings.backend),
                Sieve::new(&request.settings, &request.conditions).into(),
            ),
        }
    }

    /// `None` if the deadline cut the work short. What follows it must then be dropped, as it would leave a gap.
    fn make(
        &mut self,
        request: &Request,
        seed: u64,
        numbers: Range<u64>,
        deadline: &Deadline,
    ) -> Option<Vec<Puzzle>> {
        match self {
            _ if deadline.has_passed() => None,
            Self::Crafting(setter) => {
                let crafted = setter.craft(&mut rng_for(seed, numbers.start), || deadline.has_passed());
                (crafted.is_some() || !deadline.has_passed()).then(|| Vec::from_iter(crafted))
            }
            Self::Sifting(counter, sieve) => {
                let make =
                    if request.method == Method::Minimal { minimal_puzzles } else { random_add_puzzles };
                let puzzles = make(counter, request.conditions.symmetry, seed, numbers);
                let mut slots = Vec::from_iter(0..puzzles.len());
                sieve.retain(&puzzles, &mut slots);
                Some(slots.into_iter().map(|slot| puzzles[slot].clone()).collect())
            }
        }
    }
}

/// When to give up. Once it has been seen to pass it stays passed, so that no try is cut short unnoticed.
struct Deadline(Mutex<(Instant, Duration, bool)>);

impl Deadline {
    fn after(time: Duration) -> Self {
        Self(Mutex::new((Instant::now(), time, false)))
    }

    fn set(&self, time: Duration) {
        let (start, allowed, _) = &mut *self.0.lock().expect("nothing panics under this lock");
        (*start, *allowed) = (Instant::now(), time);
    }

    fn has_passed(&self) -> bool {
        let (start, allowed, passed) = &mut *self.0.lock().expect("nothing panics under this lock");
        *passed |= start.elapsed() >= *allowed;
        *passed
    }
}
