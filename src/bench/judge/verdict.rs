//! From ratios and signatures to verdicts.

use super::passes::{self, FEWEST_PASSES, Ratios};
use crate::bench::stored::{Against, Case, Gate, Runs, Verdict};
use crate::schema::Estimate;

/// The numbers of pairs at which a case is judged early, each rounded up to the end of a pass. Such a check is a
/// *look*. Looking after every pair would give noise too many chances to look significant.
const LOOKS: [usize; 10] = [12, 18, 27, 40, 60, 90, 135, 200, 300, 450];
/// The chance that any interval of a benchmark misses the truth is 5%. It is split between all early looks together
/// and the final verdicts, and then evenly among the cases.
const EARLY_RISK: f64 = 0.02;
pub(super) const FINAL_RISK: f64 = 0.03;
/// A slower start-up counts only if it also grew by this many seconds, since the operating system's part of it varies
/// that much.
const LEAST_LONGER_STARTUP: f64 = 0.01;

/// Judges the times of one case. `cases` is the number of cases in the benchmark, which share the risk of a wrong
/// verdict.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    pub threshold: f64,
    pub cases: usize,
}

/// The verdict on the times of one case, with the figures behind it.
#[derive(Clone)]
pub(super) struct Finding {
    pub verdict: Verdict,
    /// The ratio of times without start-up, by the measure that decided.
    pub time: Option<Estimate>,
    pub ratios: Ratios,
    pub notes: Vec<String>,
}

impl Finding {
    pub(super) fn new(verdict: Verdict, time: Option<Estimate>) -> Self {
        Self { verdict, time, ratios: Ratios::default(), notes: Vec::new() }
    }

    pub(super) fn of_too_few_passes(both: [&Runs; 2]) -> Self {
        let passes = both.map(|runs| runs.samples.len() as f64 / runs.stretches.max(1) as f64);
        let note = format!(
            "The budget does not cover the list: a verdict takes {FEWEST_PASSES} passes over all puzzles, and it \
             was enough for {:.1}. Raise --budget, or use a shorter list.",
            (10.0 * passes[0].min(passes[1])).floor() / 10.0
        );
        Self { notes: vec![note], ..Self::new(Verdict::Inconclusive, None) }
    }
}

impl Judge {
    /// An early verdict, if the number of pairs is due for a look and the intervals are already clear of the
    /// threshold.
    pub(super) fn early(self, both: [&Runs; 2]) -> Option<Finding> {
        let pairs = both[0].samples.len();
        let stretches = both[0].stretches;
        let is_due = |&look: &usize| pairs == look.max(FEWEST_PASSES * stretches).next_multiple_of(stretches);
        if !LOOKS.iter().any(is_due) {
            return None;
        }
        let finding =
            self.weigh(passes::compare(both, None, EARLY_RISK / (LOOKS.len() * self.cases) as f64)?);
        let is_clear = |ratio: Option<Estimate>| ratio.is_none_or(|ratio| !ratio.spans(self.bounds().0));
        (self.is_clear(finding.time?) && is_clear(finding.ratios.cpu)).then_some(finding)
    }

    /// The verdict once the budget has ended. `drift` is for runs that were not taken in pairs.
    pub(super) fn last(self, both: [&Runs; 2], drift: Option<f64>) -> Finding {
        let ratios = passes::compare(both, drift, FINAL_RISK / self.cases as f64);
        ratios.map_or_else(|| Finding::of_too_few_passes(both), |ratios| self.weigh(ratios))
    }

    /// Combines the ratios of all measures into one verdict:
    ///
    /// 1. The wall clock decides if its interval lies wholly past the threshold. Otherwise the narrower of the
    ///    wall-clock and the undisturbed interval does.
    /// 2. If that is inconclusive, the count of instructions may decide.
    /// 3. CPU time or start-up that lies wholly past the threshold makes the verdict `Slower` in any case.
    fn weigh(self, ratios: Ratios) -> Finding {
        let verdict =
            |ratio: Option<Estimate>| ratio.map_or(Verdict::Inconclusive, |ratio| self.verdict(ratio));
        let is_past = |ratio: &Estimate| ratio.low > self.bounds().0;
        let width = |ratio: &Estimate| ratio.high - ratio.low;
        let surest =
            ratios.clock.into_iter().chain(ratios.undisturbed).min_by(|a, b| width(a).total_cmp(&width(b)));
        let time = ratios.clock.filter(is_past).or(surest);
        let mut finding = Finding { ratios, ..Finding::new(verdict(time), time) };
        if finding.verdict == Verdict::Inconclusive
            && verdict(ratios.undisturbed_by_instructions) != finding.verdict
        {
            finding.verdict = verdict(ratios.undisturbed_by_instructions);
            finding.time = ratios.undisturbed_by_instructions;
            finding.notes.push("The times left it open, and the count of instructions decided.".into());
        }
        if finding.verdict != Verdict::Slower && ratios.cpu.as_ref().is_some_and(is_past) {
            finding.verdict = Verdict::Slower;
            finding.notes.push("It takes more CPU time, though no longer by the clock.".into());
        }
        if ratios.startup.as_ref().is_some_and(is_past) && ratios.longer_startup > LEAST_LONGER_STARTUP {
            finding.verdict = Verdict::Slower;
            finding.notes.push(format!("Its start-up takes {:.0} ms longer.", 1e3 * ratios.longer_startup));
        }
        finding
    }

    /// A change counts if it is significant and its estimate passes the threshold.
    pub(super) fn verdict(self, ratio: Estimate) -> Verdict {
        let (slower, faster) = self.bounds();
        match ratio {
            Estimate { value, low, .. } if low > 1.0 && value > slower => Verdict::Slower,
            Estimate { value, high, .. } if high < 1.0 && value < faster => Verdict::Faster,
            Estimate { high, .. } if high > slower => Verdict::Inconclusive,
            Estimate { low, .. } if low < faster => Verdict::NotSlower,
            _ => Verdict::NoChange,
        }
    }

    /// Whether the whole interval lies on one side of each bound.
    pub(super) fn is_clear(self, ratio: Estimate) -> bool {
        let (slower, faster) = self.bounds();
        !ratio.spans(slower) && !ratio.spans(faster)
    }

    /// The ratios beyond which a change counts as slower, and as faster.
    fn bounds(self) -> (f64, f64) {
        (1.0 + self.threshold, (1.0 + self.threshold).recip())
    }
}

impl Against {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self {
            verdict,
            same_records: None,
            time_ratio: None,
            cpu_ratio: None,
            instruction_ratio: None,
            startup_ratio: None,
            timing: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Compares the signatures and the sweeps. Adding the times later can only make the verdict worse.
    pub(super) fn of_records(case: &Case, baseline: &Case, allow_changes: bool) -> Self {
        let mut against = Self::new(Verdict::NotTimed);
        if case.signature != baseline.signature {
            against.notes.push("The signature differs from the baseline's.".into());
        }
        let fired = |case: &Case, name: &str| case.sweeps.as_ref()?.get(name).copied();
        let changed = case.sweeps.iter().flatten().filter(|&(name, &now)| fired(baseline, name) != Some(now));
        let changes: Vec<_> = changed
            .map(|(name, now)| format!("{name} from {} to {now}", fired(baseline, name).unwrap_or(0)))
            .collect();
        if !changes.is_empty() {
            against.notes.push(format!("The sweeps differ: {}.", changes.join(", ")));
        }
        against.same_records = Some(against.notes.is_empty());
        if !against.notes.is_empty() && !allow_changes {
            against.verdict = Verdict::RecordsChanged;
        }
        against
    }

    pub(super) fn add_times(&mut self, Finding { verdict, time, ratios, notes }: Finding) {
        self.verdict = self.verdict.max(verdict);
        self.time_ratio = time;
        self.cpu_ratio = ratios.cpu;
        self.instruction_ratio = ratios.instructions;
        self.startup_ratio = ratios.startup;
        self.notes.extend(notes);
    }
}

impl Gate {
    pub(super) fn over(cases: &[Case], baseline: String, interleaved: bool, threshold: f64) -> Self {
        let verdicts = cases.iter().filter_map(|case| Some(case.against.as_ref()?.verdict));
        let verdict = verdicts.clone().max().unwrap_or(Verdict::Inconclusive);
        let mut notes = Vec::new();
        if verdicts.clone().any(|verdict| verdict == Verdict::RecordsChanged) {
            notes.push("If the new records are a correction, --allow-changed-records accepts them.".into());
        }
        Self { baseline, interleaved, threshold, verdict, notes }
    }
}

#[cfg(test)]
mod tests;
