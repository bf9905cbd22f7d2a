//! Runs several orderings over the inputs in one pass.

mod ablation;
mod findings;
mod pairs;
mod race;
mod search;
mod timing;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pipeline::{Flow, Pipeline};
use crate::error::Error;
use crate::input::{Batch, Supply};
use crate::solver::allowance::Allowance;
use crate::solver::{Outcomes, Settings};
use findings::{Findings, Sample, Sums};
use race::{GrowingBatches, Race};
pub(crate) use search::{SEARCH_SAMPLE, search};

/// An ordering to compare, with the options that its report is to have.
pub(crate) struct Contender {
    pub name: String,
    pub settings: Settings,
}

pub(crate) struct Contest {
    /// At least one.
    pub contenders: Vec<Contender>,
    /// Also run the first contender without each of its techniques.
    pub ablate: bool,
}

impl Contest {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.contenders.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
    }

    /// How many techniques are left out in turn.
    fn omissions(&self) -> usize {
        if self.ablate { self.contenders[0].settings.ordering.techniques().len() } else { 0 }
    }

    /// What the engines run: the contenders, then each omission, then perhaps a [`Self::baseline`].
    pub(crate) fn entrants(&self) -> Vec<Settings> {
        let mut entrants: Vec<_> =
            self.contenders.iter().map(|it| Settings { counts: true, ..it.settings.clone() }).collect();
        let plain = Settings { essential: false, ..entrants[0].clone() };
        let without = |place| Settings { ordering: plain.ordering.without(place), ..plain.clone() };
        entrants.extend((0..self.omissions()).map(without));
        entrants.extend((self.baseline() > 0).then_some(plain));
        entrants
    }

    /// The entrant that omissions are timed against. It must not spend time on finding essential techniques.
    fn baseline(&self) -> usize {
        let needs_its_own = self.ablate && self.contenders[0].settings.essential;
        if needs_its_own { self.contenders.len() + self.omissions() } else { 0 }
    }
}

/// Compares the contenders on all that `supply` holds.
///
/// Workers `encode` each batch with each contender's outcomes, and `consume` sees the results in input order.
pub(crate) fn compare<'a, T: Default + Send>(
    pipeline: &Pipeline,
    supply: Supply,
    contest: &'a Contest,
    encode: impl Fn(&Batch, &[&Outcomes], &mut T) + Sync,
    mut consume: impl FnMut(&Batch, &T) -> Flow,
) -> Result<Findings<'a>, Error> {
    let (entrants, turn) = (contest.entrants(), AtomicUsize::new(0));
    let mut findings = Findings::new(contest);
    let workers = pipeline.run(
        GrowingBatches::new(supply),
        || (Race::new(&entrants), Sums::new(contest)),
        |(race, sums), batch, (sample, encoded): &mut (Sample, T)| {
            let (outcomes, microseconds) = race.run(batch.puzzles(), turn.fetch_add(1, Relaxed));
            if Allowance::is_spent() {
                return;
            }
            *sample = Sample { microseconds, candidates: sums.add(contest, batch, &outcomes) };
            encode(batch, &outcomes[..contest.contenders.len()], encoded);
        },
        |batch, (sample, encoded)| {
            findings.note(batch, sample);
            consume(batch, encoded)
        },
    )?;
    workers.iter().for_each(|(_, sums)| findings.merge(sums));
    Ok(findings)
}
