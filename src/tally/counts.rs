//! Counts outcomes as cheaply as possible, and derives the report from the counts at the end.

use std::cmp::Reverse;
use std::ops::AddAssign;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::bins::Bins;
use super::groups::for_each_in_its_group;
use crate::classifier::Classifier;
use crate::input::{Identity, Malformed};
use crate::pipeline::{Records, identified};
use crate::schema::fields::{BySlot, Facts};
use crate::schema::{
    Counts, Damage, Distribution, Field, Group, Grouped, Groups, Histogram, Histograms, MALFORMED, Options,
    Report, RunInfo, ScoreTotals, SetCount, Sets, StoredScale, TIMED_OUT,
};
use crate::solver::{Grade, Outcomes, Settings, Status, TechniqueSet};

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

    /// The counts of a report that has passed [`Report::check_sums`].
    pub(crate) fn from_report(settings: &Settings, report: &Report) -> Result<Self, Damage> {
        let names = || settings.ordering.techniques().iter().map(|technique| technique.name());
        let mut sets = FxHashMap::<_, Ends>::default();
        let has_sets = !report.options.others.contains_key(Options::NO_SETS);
        for set in report.sets.iter().filter(|_| has_sets) {
            let mut used = TechniqueSet::default();
            for name in set.used {
                let place = names().position(|known| known == name);
                used.insert(place.ok_or_else(|| Damage::Stray(name.into()))?);
            }
            *sets.entry(used).or_default() += Ends { solved: set.solved, stuck: set.stuck };
        }
        let count = |counts: &Counts, name: &str| counts.get(name).copied().unwrap_or(0);
        let by_place = |counts: &Counts| Bins(names().map(|name| count(counts, name)).collect());
        let bins = |histogram: Option<&Histogram>| histogram.map(Bins::from_histogram).unwrap_or_default();
        let histograms = &report.histograms;
        let [solved, stuck] = [Status::Solved, Status::Stuck].map(|it| report.with_status(it.name()));
        let totals = SetTotals {
            ends: Ends { solved, stuck },
            grade: Bins(Grade::ALL.map(|grade| count(&report.grade, grade.name())).into()),
            hardest: by_place(&report.hardest),
            used: by_place(&report.used),
        };
        // Only sets can be stray, and a group has none.
        let by =
            report.by.map(|group| Self::from_report(settings, &report.of_group(group)).unwrap_or_default());
        Ok(Self {
            by,
            settings: settings.clone(),
            identity: None,
            sets,
            without_sets: if has_sets { SetTotals::default() } else { totals },
            no_solution: report.with_status(Status::NoSolution.name()),
            multiple_solutions: report.with_status(Status::MultipleSolutions.name()),
            malformed: report.with_status(MALFORMED),
            timed_out: report.with_status(TIMED_OUT),
            clues: Bins::from_histogram(&histograms.clues),
            clues_by_hardest: names().map(|name| bins(histograms.clues_by_hardest.get(name))).collect(),
            open_when_stuck: Bins::from_histogram(&histograms.open_when_stuck),
            candidates_when_stuck: Bins::from_histogram(&histograms.candidates_when_stuck),
            essential: report.essential.as_ref().map(by_place).unwrap_or_default(),
            sweeps: report.sweeps.as_ref().map(by_place).unwrap_or_default(),
            sweeps_per_puzzle: bins(histograms.sweeps_per_puzzle.as_ref()),
            fields: histograms.fields.clone(),
            options: report.options.others.clone(),
            scale: report.scale.clone(),
            score: report.score.clone(),
        })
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

    /// Whether the groups of each field add up to the whole.
    pub(crate) fn agrees_with_its_groups(&self) -> bool {
        let sum = |groups: &Groups<Self>| groups.values().fold(self.for_a_group(), Self::merged);
        self.by.fields().all(|(_, groups)| sum(groups).totals() == self.totals())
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

    pub(crate) fn report(&self, run: RunInfo) -> Report {
        let Settings { counts, essential, assume_unique, .. } = self.settings;
        let names = self.names();
        let options = Options { counts, essential, assume_unique, others: self.options.clone() };
        Report {
            sets: self.sets(&names),
            by: self.by.map(Self::totals).sorted(&names, self.scale.as_ref()),
            score: self.score.clone().map(|score| score.finished(&names, self.scale.as_ref())),
            run: match &self.identity {
                Some(identity) => identified(run, identity),
                None => run,
            },
            ..Report::of_totals(names, options, self.scale.clone(), self.totals())
        }
    }

    fn names(&self) -> Vec<String> {
        self.settings.ordering.techniques().iter().map(ToString::to_string).collect()
    }

    fn totals(&self) -> Group {
        let names = self.names();
        let by_name = |bins: &Bins| -> Counts {
            names.iter().enumerate().map(|(place, name)| (name.clone(), bins.get(place))).collect()
        };
        let SetTotals { ends, grade, hardest, used } = self.set_totals();
        let status = self.status(ends);
        Group {
            records: status.values().sum(),
            status,
            grade: Grade::ALL.iter().map(|&it| (it.name().to_owned(), grade.get(it as usize))).collect(),
            hardest: by_name(&hardest),
            used: by_name(&used),
            essential: self.settings.essential.then(|| by_name(&self.essential)),
            sweeps: self.settings.counts.then(|| by_name(&self.sweeps)),
            histograms: self.histograms(&names),
        }
    }

    fn status(&self, ends: Ends) -> Counts {
        let counts = [
            (Status::Solved.name(), ends.solved),
            (Status::Stuck.name(), ends.stuck),
            (Status::NoSolution.name(), self.no_solution),
            (Status::MultipleSolutions.name(), self.multiple_solutions),
            (MALFORMED, self.malformed),
        ];
        counts
            .into_iter()
            .chain((self.timed_out > 0).then_some((TIMED_OUT, self.timed_out)))
            .map(|(name, count)| (name.to_owned(), count))
            .collect()
    }

    fn sets(&self, names: &[String]) -> Sets {
        let mut sets: Vec<_> = self.sets.iter().collect();
        sets.sort_unstable_by_key(|&(&set, ends)| (Reverse(ends.solved + ends.stuck), set));
        let mut named = Sets::default();
        for (set, &Ends { solved, stuck }) in sets {
            let used = set.iter().map(|place| &names[place]).collect();
            named.push(SetCount { used, solved, stuck }).expect("they are the names of an ordering");
        }
        named
    }

    fn histograms(&self, names: &[String]) -> Histograms {
        Histograms {
            clues: self.clues.histogram(),
            clues_by_hardest: names
                .iter()
                .cloned()
                .zip(self.clues_by_hardest.iter().map(Bins::histogram))
                .collect(),
            open_when_stuck: self.open_when_stuck.histogram(),
            candidates_when_stuck: self.candidates_when_stuck.histogram(),
            sweeps_per_puzzle: self.settings.counts.then(|| self.sweeps_per_puzzle.histogram()),
            fields: self.fields.clone(),
        }
    }
}

fn values_of<'a>(field: &str, facts: Facts<'a>) -> BySlot<'a> {
    Field::named(field).values(facts).expect("the job analyses the fields that it counts")
}
