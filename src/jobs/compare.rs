//! Runs several orderings over the inputs in one pass.

mod ablation;
mod agreement;
mod findings;
mod pairs;
mod race;
mod search;
mod timing;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::pipeline::{Flow, Pipeline};
use indexmap::IndexMap;

use super::examples::Classes;
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::{Batch, OpenList};
use crate::schema::Field;
use crate::solver::allowance::Allowance;
use crate::solver::{Ordering, Outcomes, Settings, TechniqueSet};
pub(crate) use agreement::Rating;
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
    /// What the first contender is also run without, each with its name.
    pub omissions: Option<Vec<(String, TechniqueSet)>>,
    /// A number that the orderings are to track, and what works it out unless it is a kept column.
    pub rating: Option<(Field, Classifier)>,
    /// The names of the list's kept columns.
    pub kept: Vec<String>,
}

/// Each technique of an ordering, or each family with its members.
pub(crate) fn omissions(ordering: &Ordering, by_family: bool) -> Vec<(String, TechniqueSet)> {
    let mut groups = IndexMap::<&str, TechniqueSet>::new();
    for (place, technique) in ordering.techniques().iter().enumerate() {
        groups
            .entry(if by_family { technique.family() } else { technique.name() })
            .or_default()
            .insert(place);
    }
    groups.into_iter().map(|(name, places)| (name.into(), places)).collect()
}

impl Contest {
    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        let count = self.contenders.len();
        (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
    }

    fn omissions(&self) -> &[(String, TechniqueSet)] {
        self.omissions.as_deref().unwrap_or_default()
    }

    /// What the engines run: the contenders, then each omission, then perhaps a [`Self::baseline`].
    pub(crate) fn entrants(&self) -> Vec<Settings> {
        let mut entrants: Vec<_> =
            self.contenders.iter().map(|it| Settings { counts: true, ..it.settings.clone() }).collect();
        let plain = Settings { essential: false, ..entrants[0].clone() };
        let without = |(_, places): &(_, TechniqueSet)| Settings {
            ordering: plain.ordering.only(TechniqueSet(!places.0)),
            ..plain.clone()
        };
        entrants.extend(self.omissions().iter().map(without));
        entrants.extend((self.baseline() > 0).then_some(plain));
        entrants
    }

    /// The entrant that omissions are timed against. It must not spend time on finding essential techniques.
    fn baseline(&self) -> usize {
        let needs_its_own = self.omissions.is_some() && self.contenders[0].settings.essential;
        if needs_its_own { self.contenders.len() + self.omissions().len() } else { 0 }
    }
}

/// Compares the contenders on all that `supply` holds.
///
/// Workers `encode` each batch with each contender's outcomes, and `consume` sees the results in input order,
/// with each puzzle's rating if there is one to track.
pub(crate) fn compare<'a, T: Default + Send>(
    pipeline: &Pipeline,
    open_list: OpenList,
    contest: &'a Contest,
    encode: impl Fn(&Batch, &[&Outcomes], &mut T) + Sync,
    mut consume: impl FnMut(&Batch, &T, &[Option<Rating>]) -> Flow,
) -> Result<Findings<'a>, Error> {
    let (entrants, turn) = (contest.entrants(), AtomicUsize::new(0));
    let mut findings = Findings::new(contest);
    let workers = pipeline.run(
        GrowingBatches::new(open_list),
        || {
            let rater =
                contest.rating.as_ref().map(|(field, it)| (field, it.analyses(std::slice::from_ref(field))));
            (Race::new(&entrants), rater, Sums::new(contest))
        },
        |(race, rater, sums), batch, (sample, encoded): &mut (Sample, T)| {
            let ratings =
                rater.as_mut().map(|(field, it)| agreement::ratings_of(field, batch, &contest.kept, it));
            let (outcomes, microseconds) = race.run(batch.puzzles(), turn.fetch_add(1, Relaxed));
            if Allowance::is_spent() {
                return;
            }
            let ratings = ratings.unwrap_or_default();
            let classes = contest.contenders.iter().zip(&outcomes).map(|(contender, outcomes)| {
                (0..ratings.len())
                    .map(|slot| Classes(&contender.settings.ordering).of(outcomes, slot))
                    .collect()
            });
            let (classes, candidates) = (classes.collect(), sums.add(contest, batch, &outcomes));
            *sample = Sample { microseconds, candidates, ratings, classes };
            encode(batch, &outcomes[..contest.contenders.len()], encoded);
        },
        |batch, (sample, encoded)| {
            findings.note(batch, sample);
            consume(batch, encoded, &sample.ratings)
        },
    )?;
    workers.iter().for_each(|(.., sums)| findings.merge(sums));
    Ok(findings)
}
