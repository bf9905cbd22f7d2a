//! Climbs on all threads until the time is up.
//!
//! Each worker makes one climb after another, and they share only their finds. The first climbs start from the list.
//! Later ones start some random moves away from a good find, or afresh on a pattern, so that no one family takes all
//! the time.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use fastrand::Rng;
use web_time::Instant;

use super::finds::{Consumer, Explored, Finds};
use super::origins::Search;
use super::podium::Podium;
use crate::climb::Climber;
use crate::error::Error;
use crate::pipeline::Progress;
use crate::selection::Rank;
use crate::solver::allowance::{Allowance, Stopped, Timer};
use crate::solver::generate::{puzzle_on, rng_for};
use crate::solver::structure::clues::clues_of;
use crate::solver::structure::neighbours::proper_puzzles;
use crate::solver::{Puzzle, Solutions};

/// The most grids of the list that one climb starts from.
const MOST_STARTS: usize = 1024;
/// The most random moves before a later climb, and the most stubs from which each is chosen.
const LONGEST_WALK: usize = 8;
const MOST_STUBS: usize = 1000;

pub(super) fn climb(
    search: Search,
    (budget, limit, seed): (Duration, usize, u64),
    explored: &mut Explored,
    consume: &mut Consumer,
) -> Result<(), Error> {
    let start = Instant::now();
    let is_over = Arc::new(AtomicBool::new(false));
    let shared = Mutex::new(Shared { podium: Podium::new(limit), explored, failure: None });
    let ascent = Ascent { search, shared: &shared, shares_taken: AtomicUsize::new(0) };
    let work = |worker: usize| {
        let allowance = Allowance::Until(is_over.clone(), start.checked_add(budget));
        if let Err(failure @ Stopped::RuleFailed(_)) =
            allowance.run(|| ascent.work(&mut rng_for(seed, worker as u64)))
        {
            ascent.shared().failure.get_or_insert(failure.into());
            is_over.store(true, Relaxed);
        }
    };
    let mut shown = Rank::Null;
    let mut progress = Progress { total: u64::try_from(budget.as_millis()).ok(), ..Progress::default() };
    let mut flow = Ok(ControlFlow::Continue(()));
    let mut watch = || {
        let shared = ascent.shared();
        (progress.done, progress.records) = (start.elapsed().as_millis() as u64, shared.podium.len() as u64);
        let best = shared
            .podium
            .iter()
            .next()
            .filter(|(rank, _)| **rank < shown)
            .map(|(rank, puzzle)| (rank.clone(), puzzle.clone()));
        drop(shared);
        let value = best
            .as_ref()
            .zip(search.goal.sort)
            .and_then(|((rank, _), (keys, _))| Some(keys.spelled(rank.key()?)));
        if matches!(flow, Ok(ControlFlow::Continue(()))) {
            flow = consume(
                &Finds { puzzles: &[], best: best.as_ref().map(|it| &it.1).zip(value.as_deref()) },
                progress,
            );
        }
        if let Some((rank, _)) = best {
            shown = rank;
        }
        if !matches!(flow, Ok(ControlFlow::Continue(()))) || search.pipeline.check_cancelled().is_err() {
            is_over.store(true, Relaxed);
        }
    };
    search.pipeline.on_each_worker(&work, &mut watch);
    watch();
    let Shared { podium, explored, failure } = shared.into_inner().expect("no worker has panicked");
    match failure.map_or(flow, Err)? {
        ControlFlow::Continue(()) => explored.release(&podium.into_sorted(), progress, consume),
        ControlFlow::Break(()) => Ok(()),
    }
}

struct Shared<'a> {
    podium: Podium,
    explored: &'a mut Explored,
    failure: Option<Error>,
}

struct Ascent<'a, 'b> {
    search: Search<'a>,
    shared: &'a Mutex<Shared<'b>>,
    shares_taken: AtomicUsize,
}

impl<'b> Ascent<'_, 'b> {
    fn shared(&self) -> MutexGuard<'_, Shared<'b>> {
        self.shared.lock().expect("nothing panics under this lock")
    }

    /// It ends only when it is stopped.
    fn work(&self, rng: &mut Rng) -> Result<(), Stopped> {
        let Search { pipeline, origins, goal, exchange } = self.search;
        let mut climber = Climber::new(goal, exchange, !exchange.same_pattern);
        climber.time_limit = pipeline.limit_for_a_puzzle();
        loop {
            Timer::default().check()?;
            let starts = self.starts(&mut climber, rng)?;
            climber.start(starts, rng)?;
            while !climber.has_stalled() {
                Timer::default().check()?;
                let mut finds = climber.judge(rng)?;
                finds.retain(|find| !origins.classes.contains(&find.puzzle.canonical()));
                let mut shared = self.shared();
                finds.into_iter().for_each(|find| shared.podium.offer(find.rank, &find.puzzle));
                shared.explored.give_up(&std::mem::take(&mut climber.given_up));
                drop(shared);
                climber.advance(rng)?;
            }
        }
    }

    fn starts(&self, climber: &mut Climber, rng: &mut Rng) -> Result<Vec<Puzzle>, Stopped> {
        let Search { pipeline, origins, exchange, .. } = self.search;
        let grids = &origins.grids;
        let size = grids.len().div_ceil(pipeline.threads()).min(MOST_STARTS);
        if let Some(share) = grids.chunks(size).nth(self.shares_taken.fetch_add(1, Relaxed)) {
            let solutions = climber.counter.solve(share)?;
            let mut starts = Vec::new();
            for (grid, solutions) in share.iter().zip(solutions) {
                match solutions {
                    Solutions::One(_) => starts.push(grid.clone()),
                    _ => starts.extend(self.step(climber, grid, rng)?),
                }
            }
            return Ok(starts);
        }
        let grid = &grids[rng.usize(..grids.len())];
        if exchange.same_pattern && grid.cells().is_some() && rng.bool() {
            return Ok(Vec::from_iter(puzzle_on(clues_of(grid), rng, &|| {
                Timer::default().check().is_err()
            })?));
        }
        let shared = self.shared();
        // Two draws favour the better finds. One past the last stands for the list.
        let place = rng.usize(..=shared.podium.len());
        let mut grid =
            shared.podium.iter().nth(rng.usize(..=place)).map_or(grid, |(_, puzzle)| puzzle).clone();
        drop(shared);
        let mut end = None;
        for _ in 0..rng.usize(1..=LONGEST_WALK) {
            let Some(next) = self.step(climber, &grid, rng)? else { break };
            grid = end.insert(next).clone();
        }
        Ok(Vec::from_iter(end))
    }

    /// A random neighbour.
    fn step(&self, climber: &mut Climber, grid: &Puzzle, rng: &mut Rng) -> Result<Option<Puzzle>, Stopped> {
        let stubs = self.search.exchange.some_stubs(grid, MOST_STUBS, rng);
        let mut found = proper_puzzles(&mut climber.counter, &stubs)?;
        found.retain(|puzzle| puzzle != grid);
        Ok(rng.choice(found))
    }
}
