//! Saved results, regrouped as one series for each case.

use super::words::{case_name, change, machine, or_unknown, speed};
use super::{TextRow, TextTable};
use crate::bench::stored::{Benchmark, Case, Context};
use crate::schema::Estimate;
use crate::text::counted;

pub(super) const HISTORY_NOTE: &str = "Oldest first. Intervals cover the noise within a run, not \
    the drift between runs. Speeds on different machines are not compared.";

pub(super) struct Series<'a> {
    /// Never empty.
    pub entries: Vec<SeriesEntry<'a>>,
    /// Whether another series has the same name.
    is_ambiguous: bool,
}

/// One case in one result.
pub(super) struct SeriesEntry<'a> {
    /// Among all the results.
    pub place: usize,
    pub name: &'a str,
    pub new_machine: bool,
    pub new_signature: bool,
    pub new_sweeps: bool,
    context: &'a Context,
    case: &'a Case,
}

pub(super) fn title(results: &[(String, Benchmark)]) -> String {
    format!("History of {}", counted(results.len() as u64, "result"))
}

pub(super) fn result_name((file, benchmark): &(String, Benchmark)) -> &str {
    benchmark.context.label.as_deref().unwrap_or(file)
}

pub(super) fn series(results: &[(String, Benchmark)]) -> Vec<Series<'_>> {
    let mut all: Vec<Series> = Vec::new();
    for (place, result) in results.iter().enumerate() {
        let (name, context) = (result_name(result), &result.1.context);
        for case in &result.1.cases {
            let is_alike = |it: &Series| it.case().list.hash == case.list.hash && it.case().works_like(case);
            let index = all.iter().position(is_alike).unwrap_or_else(|| {
                all.push(Series { entries: Vec::new(), is_ambiguous: false });
                all.len() - 1
            });
            let entries = &mut all[index].entries;
            let earlier = || entries.iter().rev().map(|it| it.case);
            let new_signature =
                differ(earlier().find_map(|it| it.signature.as_ref()), case.signature.as_ref());
            let new_sweeps = differ(earlier().find_map(|it| it.sweeps.as_ref()), case.sweeps.as_ref());
            let new_machine = entries.last().is_some_and(|last| machine(last.context) != machine(context));
            entries.push(SeriesEntry { place, name, new_machine, new_signature, new_sweeps, context, case });
        }
    }
    let names: Vec<_> = all.iter().map(Series::name).collect();
    for (series, name) in all.iter_mut().zip(&names) {
        series.is_ambiguous = names.iter().filter(|&other| other == name).count() > 1;
    }
    all
}

fn differ<T: PartialEq>(old: Option<T>, new: Option<T>) -> bool {
    old.zip(new).is_some_and(|(old, new)| old != new)
}

impl Series<'_> {
    fn case(&self) -> &Case {
        self.entries[0].case
    }

    pub(super) fn name(&self) -> String {
        let case = self.case();
        if !self.is_ambiguous {
            return case_name(case);
        }
        let techniques =
            case.ordering.as_ref().map(|it| format!(", {}", counted(it.len() as u64, "technique")));
        format!("{} (list {}{})", case_name(case), case.list.hash, techniques.unwrap_or_default())
    }

    pub(super) fn table(&self) -> TextTable {
        let mut previous: Option<Estimate> = None;
        let rows = self.entries.iter().map(|entry| {
            previous = previous.filter(|_| !entry.new_machine);
            let step = previous.zip(entry.speed()).map(|(old, new)| change(new.value / old.value));
            previous = entry.speed().or(previous);
            let day = entry.context.date.chars().take("2000-01-01".len()).collect();
            TextRow::new([entry.name.into(), day, speed(entry.case.timing.as_ref()), or_unknown(step)])
                .noting(entry.notes())
        });
        TextTable::new(&["result", "date", "puzzles a second", "speed change"], rows)
    }
}

impl SeriesEntry<'_> {
    pub(super) fn speed(&self) -> Option<Estimate> {
        self.case.timing.as_ref()?.puzzles_per_second
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let notes = [
            self.new_signature.then(|| "signature changed".into()),
            self.new_sweeps.then(|| "sweeps changed".into()),
            self.new_machine.then(|| format!("machine changed to {}", machine(self.context))),
            (!self.context.optimised).then(|| "debug build".into()),
            self.case.fault.as_ref().map(super::words::fault),
        ];
        notes.into_iter().flatten().collect()
    }
}
