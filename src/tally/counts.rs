//! Counts outcomes as cheaply as possible, and derives the report from the counts at the end.

use std::cmp::Reverse;
use std::ops::AddAssign;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::classifier::Classifier;
use crate::input::{Identity, Malformed};
use crate::pipeline::identified;
use crate::schema::fields::Facts;
use crate::schema::{
    Counts, Damage, Distribution, Field, Histogram, Histograms, MALFORMED, Options, Report, RunInfo,
    SCHEMA_VERSION, ScoreTotals, SetCount, Sets, StoredScale, TIMED_OUT,
};
use crate::solver::{Grade, Outcomes, Settings, Status, TechniqueSet};

/// Counts by a small number, such as a value or a place in the ordering. Grows as needed.
#[derive(Clone, Default)]
struct Bins(Vec<u64>);

impl Bins {
    #[inline]
    fn add(&mut self, bin: usize, count: u64) {
        if bin >= self.0.len() {
            self.0.resize(bin + 1, 0);
        }
        self.0[bin] += count;
    }

    fn from_histogram(Histogram(counts): &Histogram) -> Self {
        let mut bins = Self::default();
        counts.iter().for_each(|(&value, &count)| bins.add(value as usize, count));
        bins
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().enumerate().for_each(|(bin, &count)| self.add(bin, count));
    }

    fn get(&self, bin: usize) -> u64 {
        self.0.get(bin).copied().unwrap_or(0)
    }

    fn histogram(&self) -> Histogram {
        Histogram::from_counts(&self.0)
    }
}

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
    pub(crate) score: Option<ScoreTotals>,
}

impl Tally {
    pub(crate) fn new(settings: &Settings) -> Self {
        let clues_by_hardest = vec![Bins::default(); settings.ordering.techniques().len()];
        Self { settings: settings.clone(), clues_by_hardest, ..Self::default() }
    }

    /// A tally that also has a histogram for each number or boolean that the classifier was asked for.
    pub(crate) fn of(classifier: &Classifier) -> Self {
        let fields = Vec::from_iter(classifier.asked().into_iter().filter(Field::has_distribution));
        let limit = |field: &Field| Some((field.limit_option(), classifier.limit_of(field)?.into()));
        Self {
            fields: fields.iter().map(|field| (field.to_string(), Distribution::default())).collect(),
            options: fields.iter().filter_map(limit).collect(),
            scale: classifier.scale.as_ref().map(|scale| StoredScale::new(scale, classifier.ordering())),
            ..Self::new(&classifier.settings)
        }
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
        Ok(Self {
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
        for other in others {
            *if other.timed_out().is_some() { &mut self.timed_out } else { &mut self.malformed } += 1;
        }
        for slot in 0..outcomes.len() {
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
    }

    pub(crate) fn add_fields(&mut self, facts: Facts) {
        for (name, counts) in &mut self.fields {
            let values = name.parse().ok().and_then(|field: Field| field.values(facts));
            let values = values.expect("the job analyses the fields that it counts");
            (0..facts.puzzles.len()).for_each(|slot| counts.add(values(slot)));
        }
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
        let Settings { ref ordering, counts, essential, assume_unique, .. } = self.settings;
        let names: Vec<String> = ordering.techniques().iter().map(|it| it.name().to_owned()).collect();
        let by_name = |bins: &Bins| -> Counts {
            names.iter().enumerate().map(|(place, name)| (name.clone(), bins.get(place))).collect()
        };
        let SetTotals { ends, grade, hardest, used } = self.set_totals();
        let grade = Grade::ALL.iter().map(|&it| (it.name().to_owned(), grade.get(it as usize))).collect();
        let status = self.status(ends);
        let histograms = self.histograms(&names);
        Report {
            schema_version: SCHEMA_VERSION,
            options: Options { counts, essential, assume_unique, others: self.options.clone() },
            scale: self.scale.clone(),
            records: status.values().sum(),
            status,
            grade,
            hardest: by_name(&hardest),
            used: by_name(&used),
            essential: essential.then(|| by_name(&self.essential)),
            sweeps: counts.then(|| by_name(&self.sweeps)),
            sets: self.sets(&names),
            percentiles: histograms.percentiles(),
            histograms,
            score: self.score.clone().map(|score| score.finished(&names, self.scale.as_ref())),
            ordering: names,
            run: match &self.identity {
                Some(identity) => identified(run, identity),
                None => run,
            },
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
