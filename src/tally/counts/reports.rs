//! A report from a tally, and the tally behind a stored report.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::{Ends, SetTotals, Tally};
use crate::pipeline::identified;
use crate::schema::{
    Counts, Damage, Group, Groups, Histogram, Histograms, MALFORMED, Options, Report, RunInfo, SetCount,
    Sets, TIMED_OUT,
};
use crate::solver::{Grade, Settings, Status, TechniqueSet};
use crate::tally::bins::Bins;

impl Tally {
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

    /// Whether the groups of each field add up to the whole.
    pub(crate) fn agrees_with_its_groups(&self) -> bool {
        let sum = |groups: &Groups<Self>| groups.values().fold(self.for_a_group(), Self::merged);
        self.by.fields().all(|(_, groups)| sum(groups).totals() == self.totals())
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
