//! Every neighbour, in an order that only the list decides.
//!
//! The batches are stubs and not puzzles, since the neighbours of one puzzle can be hours of work.

use std::ops::ControlFlow;

use rustc_hash::FxHashSet;

use super::finds::{Consumer, Explored, Finds};
use super::origins::Search;
use super::podium::Podium;
use crate::error::Error;
use crate::input::Fill;
use crate::pipeline::{Feed, Progress};
use crate::schema::fields::Check;
use crate::selection::{GridTable, Rank, Sieve};
use crate::solver::allowance::{Stopped, each_within};
use crate::solver::search::Stub;
use crate::solver::structure::neighbours::{Stubs, proper_puzzles};
use crate::solver::{Counter, Puzzle};

/// Enough to keep the lanes full until the last probes.
const MOST_STUBS: usize = 2048;

pub(super) fn list(
    search: Search,
    limit: usize,
    explored: &mut Explored,
    consume: &mut Consumer,
) -> Result<(), Error> {
    let Search { pipeline, origins, goal, .. } = search;
    let new_worker = || (Counter::new(goal.classifier.settings.backend), goal.sieve());
    let work = |worker: &mut _, batch: &StubBatch, passed: &mut Passed| {
        *passed = Passed::default();
        match pipeline.until_cancelled().run(|| sift(search, worker, &batch.stubs, passed)) {
            // The pipeline is cancelled, which the consumer will see.
            Err(Stopped::OutOfTime) => Ok(()),
            end => end,
        }
    };
    let fields =
        goal.criteria.checks.iter().flat_map(Check::fields).chain(goal.sort.map(|(keys, _)| &keys.field));
    let most = (goal.classifier.batch_limit(fields) / 4).clamp(1, MOST_STUBS);
    let feed = StubFeed { search, begun: 0, stubs: Box::new(std::iter::empty()), size: most.min(32), most };

    let mut classes = GridTable::default();
    let mut podium = goal.sort.map(|_| Podium::new(limit));
    let mut progress = Progress { done: 0, total: Some(origins.grids.len() as u64), records: 0 };
    let mut is_wanted = true;
    pipeline.run(feed, new_worker, work, |batch, passed| {
        pipeline.check_cancelled()?;
        explored.give_up(&passed.given_up);
        let mut puzzles = Vec::new();
        for (puzzle, class, rank) in &passed.puzzles {
            if classes.contains(class) || explored.found + puzzles.len() as u64 == limit as u64 {
                continue;
            }
            classes.insert(class, ())?;
            progress.records += 1;
            match &mut podium {
                Some(podium) => podium.offer(rank.clone(), puzzle),
                None => puzzles.push(puzzle.clone()),
            }
        }
        explored.found += puzzles.len() as u64;
        progress.done = batch.origins_done;
        is_wanted = consume(&Finds { puzzles: &puzzles, best: None }, progress)?.is_continue();
        Ok(if is_wanted && explored.found < limit as u64 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    })?;
    podium
        .filter(|_| is_wanted)
        .map_or(Ok(()), |podium| explored.release(&podium.into_sorted(), progress, consume))
}

#[derive(Default)]
struct Passed {
    /// Each with its canonical form.
    puzzles: Vec<(Puzzle, Puzzle, Rank)>,
    given_up: Vec<Puzzle>,
}

/// Finds the puzzles of some stubs that are not in the list and meet the conditions.
fn sift(
    Search { pipeline, origins, goal, .. }: Search,
    (counter, sieve): &mut (Counter, Sieve),
    stubs: &[Stub],
    passed: &mut Passed,
) -> Result<(), Stopped> {
    let time_limit = pipeline.limit_for_a_puzzle();
    let mut found = Vec::new();
    let slow = each_within(time_limit, stubs, &mut |stubs| {
        proper_puzzles(counter, stubs).map(|more| found.extend(more))
    })?;
    passed.given_up.extend(slow.into_iter().map(|stub| stub.grid.clone()));

    // Only a copy is passed over here. An isomorph may fare otherwise in a test, as ratings can differ between them.
    let mut met = FxHashSet::default();
    let allowed = found.iter().filter(|&it| goal.criteria.allow_clues(it) && met.insert(it));
    let with_class = allowed.map(|puzzle| (puzzle.clone(), puzzle.canonical()));
    let (puzzles, classes): (Vec<_>, Vec<_>) =
        with_class.filter(|(_, class)| !origins.classes.contains(class)).unzip();

    let all = Vec::from_iter(0..puzzles.len());
    let slow = each_within(time_limit, &all, &mut |slots| {
        let mut slots = slots.to_vec();
        sieve.retain((&puzzles, None), &mut slots, || false)?;
        let rank = |slot| goal.rank(sieve, slot);
        passed
            .puzzles
            .extend(slots.into_iter().map(|slot| (puzzles[slot].clone(), classes[slot].clone(), rank(slot))));
        Ok(())
    })?;
    passed.given_up.extend(slow.into_iter().map(|&slot| puzzles[slot].clone()));
    Ok(())
}

#[derive(Default)]
struct StubBatch {
    stubs: Vec<Stub>,
    origins_done: u64,
}

/// Its batches double in size up to `most`, so that a short list still serves all threads.
struct StubFeed<'a> {
    search: Search<'a>,
    /// How many origins it has begun, and the rest of the last one's stubs.
    begun: usize,
    stubs: Stubs,
    size: usize,
    most: usize,
}

impl Feed for StubFeed<'_> {
    type Batch = StubBatch;

    fn fill(&mut self, batch: &mut StubBatch) -> Result<Fill, Error> {
        batch.stubs.clear();
        loop {
            batch.stubs.extend(self.stubs.by_ref().take(self.size - batch.stubs.len()));
            let next = self.search.origins.grids.get(self.begun).filter(|_| batch.stubs.len() < self.size);
            let Some(grid) = next else { break };
            self.stubs = self.search.exchange.stubs(grid);
            self.begun += 1;
        }
        batch.origins_done = self.begun.saturating_sub(1) as u64;
        self.size = self.most.min(2 * self.size);
        Ok(if batch.stubs.is_empty() { Fill::End } else { Fill::Ready })
    }
}
