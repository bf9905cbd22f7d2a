//! Counts outcomes as cheaply as possible, in sums that `reports` turns into a report.

mod reports;

use std::ops::AddAssign;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::bins::Bins;
use super::groups::for_each_in_its_group;
use crate::classifier::Classifier;
use crate::input::{Identity, Malformed};
use crate::pipeline::Records;
use crate::schema::fields::{BySlot, Facts};
use crate::schema::{Distribution, Field, Grouped, Options, ScoreTotals, StoredScale};
use crate::solver::{Outcomes, Settings, Status, TechniqueSet};

/// How many runs ended in each way.
#[derive(Clone, Copy, Default)]
struct Ends {
    solved: u64,
    stuck: u64,
}

impl AddAssign for Ends {
    fn add_assign(&mut self, other: Self) {
        self.solved += other.solved;
        self.stuck += other.stuck;
    }
}

/// The totals that can be worked out from the sets of used techniques.
#[derive(Clone, Default)]
struct SetTotals {
    ends: Ends,
    grade: Bins,
    hardest: Bins,
    used: Bins,
}

/// The counts behind a report. They are all sums, so tallies can be merged in any order.
#[derive(Default)]
pub(crate) struct Tally {
    settings: Settings,
    /// The fingerprints of the input, once all of it has been read.
    pub(crate) identity: Option<Identity>,
    sets: FxHashMap<TechniqueSet, Ends>,
    /// The totals of puzzles that are not in `sets`, because their report was made with `no_sets`.
    without_sets: SetTotals,
    no_solution: u64,
    multiple_solutions: u64,
    malformed: u64,
    timed_out: u64,
    clues: Bins,
    clues_by_hardest: Vec<Bins>,
    open_when_stuck: Bins,
    candidates_when_stuck: Bins,
    essential: Bins,
    sweeps: Bins,
    sweeps_per_puzzle: Bins,
    /// The further histograms by name, and the options that they depend on.
    fields: IndexMap<String, Distribution>,
    options: IndexMap<String, serde_json::Value>,
    scale: Option<StoredScale>,
    by: Grouped<Tally>,
    pub(crate) score: Option<ScoreTotals>,
}

impl Tally {
    pub(crate) fn new(settings: &Settings) -> Self {
        let clues_by_hardest = vec![Bins::default(); settings.ordering.techniques().len()];
        let rules = settings.ordering.techniques().iter().filter(|technique| technique.is_rule());
        let grades =
            serde_json::Map::from_iter(rules.map(|rule| (rule.to_string(), rule.grade().name().into())));
        let options =
            IndexMap::from_iter((!grades.is_empty()).then(|| (Options::RULES.into(), grades.into())));
        Self { settings: settings.clone(), clues_by_hardest, options, ..Self::default() }
    }

    /// One with no counts yet, for a group of this one's records.
    fn for_a_group(&self) -> Self {
        let fields = self.fields.keys().map(|name| (name.clone(), Distribution::default())).collect();
        Self { fields, ..Self::new(&self.settings) }
    }

    /// A tally that also has a histogram for each number or boolean that the classifier was asked for.
    pub(crate) fn of(classifier: &Classifier) -> Self {
        let fields = Vec::from_iter(classifier.asked().into_iter().filter(Field::has_distribution));
        let limit = |field: &Field| Some((field.limit_option(), classifier.limit_of(field)?.into()));
        let plain = Self::new(&classifier.settings);
        Self {
            fields: fields.iter().map(|field| (field.to_string(), Distribution::default())).collect(),
            options: plain.options.into_iter().chain(fields.iter().filter_map(limit)).collect(),
            scale: classifier.scale.as_ref().map(|scale| StoredScale::new(scale, classifier.ordering())),
            ..plain
        }
    }

    pub(crate) fn by(self, fields: &[Field]) -> Self {
        Self { by: Grouped::by(fields), ..self }
    }

    pub(crate) fn scoring(self, score: Option<ScoreTotals>) -> Self {
        Self { score, ..self }
    }

    pub(crate) fn add(&mut self, outcomes: &Outcomes, others: &[Malformed]) {
        others.iter().for_each(|other| self.add_other(other));
        (0..outcomes.len()).for_each(|slot| self.add_outcome(outcomes, slot));
    }

    fn add_other(&mut self, other: &Malformed) {
        *if other.timed_out().is_some() { &mut self.timed_out } else { &mut self.malformed } += 1;
    }

    #[inline(always)]
    fn add_outcome(&mut self, outcomes: &Outcomes, slot: usize) {
        let outcome = outcomes.get(slot);
        self.clues.add(outcome.clues.into(), 1);
        match outcome.status {
            Status::Solved => {
                self.sets.entry(outcome.used).or_default().solved += 1;
                if let Some(hardest) = outcome.used.last() {
                    self.clues_by_hardest[hardest].add(outcome.clues.into(), 1);
                }
                if self.settings.essential {
                    outcomes.essential(slot).iter().for_each(|place| self.essential.add(place, 1));
                }
            }
            Status::Stuck => {
                self.sets.entry(outcome.used).or_default().stuck += 1;
                self.open_when_stuck.add(outcome.open.into(), 1);
                self.candidates_when_stuck.add(outcome.candidates.into(), 1);
            }
            Status::NoSolution => self.no_solution += 1,
            Status::MultipleSolutions => self.multiple_solutions += 1,
        }
        if self.settings.counts && outcome.status.has_run() {
            self.add_sweeps(outcome.used, outcomes.sweeps(slot));
        }
    }

    pub(crate) fn add_fields(&mut self, facts: Facts) {
        for (name, counts) in &mut self.fields {
            let values = values_of(name, facts);
            (0..facts.puzzles.len()).for_each(|slot| counts.add(values(slot)));
        }
    }

    /// Counts a batch's records in their groups. `fields` are those that it goes [by](Self::by).
    pub(crate) fn add_to_groups(
        &mut self,
        fields: &[Field],
        records: &Records,
        facts: Facts,
        others: &[Malformed],
    ) {
        /// A group's sets only serve to count quickly, so they are summed up before they take much memory.
        const MOST_SETS: usize = 1 << 10;
        let outcomes = facts.runs.expect("the standard fields run the ordering").outcomes;
        let columns = Vec::from_iter(self.fields.keys().map(|name| values_of(name, facts)));
        let mut by = std::mem::take(&mut self.by);
        for (field, groups) in fields.iter().zip(by.0.values_mut()) {
            let mut others = others.iter();
            for_each_in_its_group(
                field,
                records,
                groups,
                || self.for_a_group(),
                |group, slot| match slot {
                    Some(slot) => {
                        group.add_outcome(outcomes, slot);
                        group
                            .fields
                            .values_mut()
                            .zip(&columns)
                            .for_each(|(counts, values)| counts.add(values(slot)));
                    }
                    None => others.next().into_iter().for_each(|other| group.add_other(other)),
                },
            );
            let crowded = groups.iter_mut().flatten().filter(|(_, group)| group.sets.len() > MOST_SETS);
            crowded.for_each(|(_, group)| group.leave_out_sets());
        }
        self.by = by;
    }

    fn add_sweeps(&mut self, used: TechniqueSet, sweeps: &[u16]) {
        let mut total = 0;
        for place in used.iter() {
            self.sweeps.add(place, sweeps[place].into());
            total += usize::from(sweeps[place]);
        }
        self.sweeps_per_puzzle.add(total, 1);
    }

    /// Adds a tally that was made with the same settings.
    pub(crate) fn merged(mut self, other: &Self) -> Self {
        for (&used, &theirs) in &other.sets {
            *self.sets.entry(used).or_default() += theirs;
        }
        let ours = &mut self.without_sets;
        let theirs = &other.without_sets;
        ours.ends += theirs.ends;
        ours.grade.merge(&theirs.grade);
        ours.hardest.merge(&theirs.hardest);
        ours.used.merge(&theirs.used);
        self.no_solution += other.no_solution;
        self.multiple_solutions += other.multiple_solutions;
        self.malformed += other.malformed;
        self.timed_out += other.timed_out;
        self.clues.merge(&other.clues);
        for (ours, theirs) in self.clues_by_hardest.iter_mut().zip(&other.clues_by_hardest) {
            ours.merge(theirs);
        }
        self.open_when_stuck.merge(&other.open_when_stuck);
        self.candidates_when_stuck.merge(&other.candidates_when_stuck);
        self.essential.merge(&other.essential);
        self.sweeps.merge(&other.sweeps);
        self.sweeps_per_puzzle.merge(&other.sweeps_per_puzzle);
        other
            .fields
            .iter()
            .for_each(|(name, theirs)| self.fields.entry(name.clone()).or_default().merge(theirs));
        let mut by = std::mem::take(&mut self.by);
        by.merge(
            &other.by,
            || self.for_a_group(),
            |ours, theirs| *ours = std::mem::take(ours).merged(theirs),
        );
        self.by = by;
        if let Some(theirs) = &other.score {
            self.score.get_or_insert_default().merge(theirs);
        }
        self
    }

    pub(crate) fn leave_out_sets(&mut self) {
        (self.without_sets, self.sets) = (self.set_totals(), FxHashMap::default());
        self.options.insert(Options::NO_SETS.into(), true.into());
    }

    fn set_totals(&self) -> SetTotals {
        let mut totals = self.without_sets.clone();
        for (&set, &Ends { solved, stuck }) in &self.sets {
            totals.ends += Ends { solved, stuck };
            totals.grade.add(self.settings.ordering.grade(set) as usize, solved);
            if let Some(hardest) = set.last() {
                totals.hardest.add(hardest, solved);
            }
            set.iter().for_each(|place| totals.used.add(place, solved + stuck));
        }
        totals
    }
}

fn values_of<'a>(field: &str, facts: Facts<'a>) -> BySlot<'a> {
    Field::named(field).values(facts).expect("the job analyses the fields that it counts")
}
