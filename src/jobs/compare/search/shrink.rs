//! The search for the smallest subset of the techniques that solves the same puzzles.

use web_time::Instant;

use super::runs::{Places, Searcher, Trial};
use crate::error::Error;
use crate::solver::{Puzzle, TechniqueSet};

const BATCH: usize = 256;

impl Searcher<'_> {
    /// A greedy search: tries to drop each technique in turn, and drops it if the same puzzles are still solved. The
    /// first pass tries the least used first, which is quick, and later passes go in random order. Also returns whether
    /// the deadline cut the first pass short.
    pub(super) fn shrink(
        &mut self,
        puzzles: &[Puzzle],
        base: &Trial,
        deadline: Instant,
    ) -> Result<(Places, bool), Error> {
        let solved = puzzles.iter().zip(base.used.iter().copied()).zip(&base.solved);
        let solved = Vec::from_iter(solved.filter(|it| *it.1).map(|it| it.0));
        // An ordering cannot be empty.
        let used = TechniqueSet(solved.iter().fold(0, |all, (_, used)| all | used.0).max(1));
        let mut best = used;
        let mut places = Vec::from_iter(used.iter());
        let mut is_cut_short = true;
        places.sort_by_cached_key(|&place| solved.iter().filter(|(_, used)| used.contains(place)).count());
        while Instant::now() < deadline && (is_cut_short || places.len() > 1) {
            let mut kept = used;
            let mut solved = solved.clone();
            for &place in &places {
                let fewer = TechniqueSet(kept.0 & !(1 << place));
                self.tried += 1;
                if fewer.0 != 0 && self.still_solves(fewer, &mut solved, deadline)? {
                    kept = fewer;
                }
            }
            is_cut_short &= Instant::now() >= deadline;
            best = std::cmp::min_by_key(best, kept, |set| set.0.count_ones());
            self.rng.shuffle(&mut places);
        }
        Ok((best.iter().collect(), is_cut_short))
    }

    /// Whether the `kept` techniques solve all of `solved`. Only puzzles that used another technique are run again,
    /// and their sets are updated. Past the deadline the answer is no.
    fn still_solves(
        &self,
        kept: TechniqueSet,
        solved: &mut [(&Puzzle, TechniqueSet)],
        deadline: Instant,
    ) -> Result<bool, Error> {
        let places = Vec::from_iter(kept.iter());
        let mut affected = Vec::from_iter(solved.iter_mut().filter(|(_, used)| used.0 & !kept.0 != 0));
        // The hardest puzzles go first, since they are the likeliest to fail.
        affected.sort_by_key(|(_, used)| std::cmp::Reverse(*used));
        for batch in affected.chunks_mut(BATCH) {
            let puzzles = Vec::from_iter(batch.iter().map(|(puzzle, _)| (*puzzle).clone()));
            let trial = self.run(&places, &puzzles, deadline)?;
            let Some(trial) = trial.filter(|trial| !trial.solved.contains(&false)) else { return Ok(false) };
            for ((_, used), now) in batch.iter_mut().zip(trial.used) {
                *used = now.iter().map(|place| places[place]).collect();
            }
        }
        Ok(true)
    }
}
