//! From ratios and signatures to verdicts.

use crate::bench::measure::stats::paired_ratio;
use crate::bench::stored::{Against, Case, Gate, Verdict};
use crate::schema::Estimate;

/// The numbers of pairs at which a case may stop early. Looking after every pair would give chance too many tries.
const LOOKS: [usize; 10] = [12, 18, 27, 40, 60, 90, 135, 200, 300, 450];
/// The chance that any interval of a run misses the truth: at all early looks together, and at the end.
const EARLY_RISK: f64 = 0.02;
pub(super) const FINAL_RISK: f64 = 0.03;
/// The trimmed mean's interval cannot be trusted with fewer.
const FEWEST_PAIRS: usize = 6;

/// Judges the times of one of `cases` cases.
#[derive(Clone, Copy)]
pub(super) struct Judge {
    pub threshold: f64,
    pub cases: usize,
}

impl Judge {
    /// The verdict, if this is a look and more pairs would not change it.
    pub(super) fn early(self, times: &[f64], baseline: &[f64]) -> Option<(Verdict, Option<Estimate>)> {
        LOOKS.contains(&times.len()).then_some(())?;
        let ratio = paired_ratio(times, baseline, EARLY_RISK / (LOOKS.len() * self.cases) as f64)?;
        self.is_clear(ratio).then(|| (self.verdict(ratio), Some(ratio)))
    }

    /// The verdict when the budget has ended.
    pub(super) fn last(self, times: &[f64], baseline: &[f64]) -> (Verdict, Option<Estimate>) {
        let ratio = paired_ratio(times, baseline, FINAL_RISK / self.cases as f64);
        let trusted = ratio.filter(|_| times.len() >= FEWEST_PAIRS);
        (trusted.map_or(Verdict::Inconclusive, |ratio| self.verdict(ratio)), ratio)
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

    fn bounds(self) -> (f64, f64) {
        (1.0 + self.threshold, (1.0 + self.threshold).recip())
    }
}

impl Against {
    pub(super) fn new(verdict: Verdict) -> Self {
        Self { verdict, same_records: None, time_ratio: None, timing: None, notes: Vec::new() }
    }

    pub(super) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    /// Compares signatures and sweeps. Times can only make the verdict graver.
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

    pub(super) fn add_times(&mut self, (verdict, ratio): (Verdict, Option<Estimate>)) {
        (self.verdict, self.time_ratio) = (self.verdict.max(verdict), ratio);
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
mod tests {
    use super::*;
    use crate::bench::measure::stats::tests::Machine;

    /// The gravest verdict of five cases, of which the first takes `change` times as long as its baseline.
    fn gate(seed: u64, noise: f64, change: f64) -> Verdict {
        let (judge, mut machine) = (Judge { threshold: 0.05, cases: 5 }, Machine::new(seed, noise));
        let case = |work: f64| {
            let (mut times, mut baseline) = (Vec::new(), Vec::new());
            for _ in 0..100 {
                let mut turns = [(&mut times, work), (&mut baseline, 1.0)];
                machine.rng.shuffle(&mut turns);
                turns.into_iter().for_each(|(samples, work)| samples.push(machine.time(work)));
                if let Some((verdict, _)) = judge.early(&times, &baseline) {
                    return verdict;
                }
            }
            judge.last(&times, &baseline).0
        };
        [change, 1.0, 1.0, 1.0, 1.0].map(case).into_iter().max().unwrap()
    }

    fn count(noise: f64, change: f64, verdict: Verdict) -> usize {
        (0..200).filter(|&seed| gate(seed, noise, change) == verdict).count()
    }

    #[test]
    fn drift_and_stalls_raise_no_false_alarm() {
        assert!(count(0.04, 1.0, Verdict::NoChange) >= 195);
        for noise in [0.1, 0.3, 1.0] {
            assert!(count(noise, 1.0, Verdict::Slower) <= 8, "{noise}");
        }
    }

    #[test]
    fn a_change_of_a_tenth_in_one_case_is_caught() {
        assert!(count(0.04, 1.1, Verdict::Slower) >= 198);
        assert!(count(0.04, 0.9, Verdict::Faster) >= 195);
    }

    #[test]
    fn a_change_under_the_threshold_is_no_regression() {
        assert!(count(0.02, 1.025, Verdict::Slower) <= 2);
    }

    #[test]
    fn too_much_noise_is_inconclusive_and_never_no_change() {
        assert!(count(0.5, 1.0, Verdict::Inconclusive) >= 190);
        for noise in [0.05, 0.1, 0.2, 0.5] {
            assert!((0..200).all(|seed| gate(seed, noise, 1.1) >= Verdict::Inconclusive), "{noise}");
        }
    }
}
