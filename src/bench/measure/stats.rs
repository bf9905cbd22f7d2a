//! Estimates and confidence intervals that are robust against outliers and drift.
//!
//! Noise multiplies a time, so all work is done on logarithms. An estimate is a robust mean of logarithms with a
//! standard error. Its interval is that mean plus and minus Student's t times the error, turned back with `exp`.
//! Throughout, `risk` is the chance that an interval misses the truth.

use distrs::StudentsT;

use crate::schema::Estimate;

/// The share of the values that a trimmed mean drops at each end.
const TRIMMED: f64 = 0.2;
/// The median distance between two values of a normal distribution, in standard deviations.
const MEDIAN_STEP: f64 = 0.954;
/// A value is clipped to at most this many standard deviations from the middle of its group.
const CLIPPED: f64 = 2.0;
/// Clipped values vary less than the true ones, so the variance of their mean is multiplied by this.
const CLIPPING_COST: f64 = 1.25;
/// Neighbouring samples drift together, so they are not independent. A rate's interval therefore comes from the means
/// of this many consecutive blocks of samples.
const BLOCKS: usize = 5;

pub(crate) fn median(values: &[f64]) -> f64 {
    sorted(values).get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

/// The ratio of `times` to `others`, where each time was taken right beside the other one at the same index.
///
/// It is the trimmed mean of the logarithms of the pairs' ratios. Drift that is slower than one pair cancels in each
/// ratio.
pub(crate) fn paired_ratio(times: &[f64], others: &[f64], risk: f64) -> Option<Estimate> {
    let logs: Vec<_> = times.iter().zip(others).map(|(time, other)| (time / other).ln()).collect();
    LogEstimate::of(&logs, TRIMMED)?.interval(risk)
}

/// One over the typical time, with a 95% interval that includes the drift during the samples.
pub(crate) fn rate(times: &[f64]) -> Option<Estimate> {
    let time = LogEstimate::over_time(times)?.interval(0.05)?;
    Some(Estimate { value: time.value.recip(), low: time.high.recip(), high: time.low.recip() })
}

/// The ratio of `times` to `others` that were taken in another run. The interval does not include the drift between
/// the two runs.
pub(crate) fn unpaired_ratio(times: &[f64], others: &[f64], risk: f64) -> Option<Estimate> {
    LogEstimate::over_time(times)?.minus(LogEstimate::over_time(others)?).interval(risk)
}

/// Estimates the standard deviation within the groups from the median difference between neighbouring values. Neither
/// outliers nor slow drift change that much.
pub(crate) fn noise(groups: &[Vec<f64>]) -> f64 {
    let steps = Vec::from_iter(
        groups.iter().flat_map(|group| group.windows(2).map(|pair| (pair[1] - pair[0]).abs())),
    );
    if steps.is_empty() { 0.0 } else { median(&steps) / MEDIAN_STEP }
}

/// The logarithm of an estimate, with its uncertainty.
#[derive(Clone, Copy)]
pub(crate) struct LogEstimate {
    mean: f64,
    /// The standard error of the mean.
    error: f64,
    /// The degrees of freedom of that error.
    degrees: f64,
}

impl LogEstimate {
    /// The mean of `values` without the share `trimmed` at each end. Its error is Tukey and McLaughlin's: it comes
    /// from the variance after winsorising, which replaces each dropped value by the nearest kept one.
    fn of(values: &[f64], trimmed: f64) -> Option<Self> {
        if values.len() < 3 {
            return None;
        }
        let values = sorted(values);
        let kept = middle(&values, trimmed);
        let winsorised: Vec<_> =
            values.iter().map(|value| value.max(kept[0]).min(kept[kept.len() - 1])).collect();
        let centre = mean(&winsorised);
        let squares: f64 = winsorised.iter().map(|value| (value - centre).powi(2)).sum();
        let count = kept.len() as f64;
        Some(Self { mean: mean(kept), error: (squares / count / (count - 1.0)).sqrt(), degrees: count - 1.0 })
    }

    /// The typical value of `times`, which are in the order in which they were taken. They are cut into [`BLOCKS`]
    /// blocks, and the means of the blocks' middle thirds are treated as independent values.
    fn over_time(times: &[f64]) -> Option<Self> {
        let logs: Vec<_> = times.iter().map(|time| time.ln()).collect();
        let blocks = BLOCKS.min(logs.len());
        let block = |block: usize| &logs[block * logs.len() / blocks..(block + 1) * logs.len() / blocks];
        let centres: Vec<_> = (0..blocks).map(|at| mean(middle(&sorted(block(at)), 1.0 / 3.0))).collect();
        Self::of(&centres, 0.0)
    }

    /// Estimates a weighted sum of quantities that were each measured several times. Each group holds the logarithms
    /// of one quantity's measurements.
    ///
    /// 1. Estimate the noise, which all groups share.
    /// 2. Clip each group's values to within [`CLIPPED`] standard deviations of the group's middle, and take their
    ///    mean.
    /// 3. Add up `weight * exp(mean)` over the groups.
    /// 4. Take the error from the pooled variance of the clipped values. A group adds to it by the square of its
    ///    share of the sum, divided by its number of values.
    pub(crate) fn of_sum(groups: &[Vec<f64>], weights: impl Iterator<Item = f64>) -> Option<Self> {
        let reach = CLIPPED * noise(groups);
        let mut squares = 0.0;
        let mut degrees = 0.0;
        let usual = median(&groups.concat());
        let mut terms = Vec::new();
        for (group, weight) in groups.iter().zip(weights) {
            // The group's own median could be a stall, since two stalls in three runs do happen. So the middle is the
            // median of all groups, moved just far enough to lie within the range of this group's three central
            // values.
            let ordered = sorted(group);
            let outer = group.len().saturating_sub(3) / 2;
            let middle = usual.max(*ordered.get(outer)?).min(ordered[group.len() - 1 - outer]);
            let clipped =
                Vec::from_iter(group.iter().map(|value| value.max(middle - reach).min(middle + reach)));
            let centre = mean(&clipped);
            squares += clipped.iter().map(|value| (value - centre).powi(2)).sum::<f64>();
            degrees += group.len() as f64 - 1.0;
            terms.push((weight * centre.exp(), group.len() as f64));
        }
        let sum: f64 = terms.iter().map(|(term, _)| term).sum();
        let spread: f64 = terms.iter().map(|(term, count)| (term / sum).powi(2) / count).sum();
        (degrees >= 2.0).then(|| Self {
            mean: sum.ln(),
            error: (CLIPPING_COST * squares / degrees * spread).sqrt(),
            degrees,
        })
    }

    /// The difference of two independent estimates, which is the logarithm of their ratio.
    pub(crate) fn minus(self, other: Self) -> Self {
        Self {
            mean: self.mean - other.mean,
            degrees: self.degrees.min(other.degrees),
            ..self.widened(other.error)
        }
    }

    /// The same estimate with a further, independent error added.
    pub(crate) fn widened(self, error: f64) -> Self {
        Self { error: self.error.hypot(error), ..self }
    }

    pub(crate) fn interval(&self, risk: f64) -> Option<Estimate> {
        self.interval_with_drift(risk, 0.0)
    }

    /// The estimate and its confidence interval, no longer as logarithms. `drift` is a further margin, independent of
    /// the error. Returns `None` if the interval is not finite.
    pub(crate) fn interval_with_drift(&self, risk: f64, drift: f64) -> Option<Estimate> {
        let margin = drift.hypot(StudentsT::ppf(1.0 - risk / 2.0, self.degrees) * self.error);
        let [value, low, high] = [0.0, -margin, margin].map(|shift| (self.mean + shift).exp());
        (low > 0.0 && high.is_finite()).then_some(Estimate { value, low, high })
    }
}

fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_by(f64::total_cmp);
    values
}

/// The sorted values without the share `trimmed` at each end.
fn middle(sorted: &[f64], trimmed: f64) -> &[f64] {
    let cut = (sorted.len() as f64 * trimmed) as usize;
    &sorted[cut..sorted.len() - cut]
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[cfg(test)]
pub(crate) mod tests {
    use fastrand::Rng;

    use super::*;

    /// A machine whose speed wanders by far more than 10%, and which sometimes stalls.
    pub(crate) struct Machine {
        pub rng: Rng,
        slowness: f64,
        noise: f64,
    }

    impl Machine {
        pub(crate) fn new(seed: u64, noise: f64) -> Self {
            Self { rng: Rng::with_seed(seed), slowness: 0.0, noise }
        }

        pub(crate) fn time(&mut self, work: f64) -> f64 {
            let mut normal = || (0..12).map(|_| self.rng.f64()).sum::<f64>() - 6.0;
            let step = normal();
            let jitter = normal();
            self.slowness = 0.995 * self.slowness + 0.02 * step;
            let stall = if self.rng.f64() < 0.05 { 1.5 + 3.0 * self.rng.f64() } else { 1.0 };
            work * (self.slowness + self.noise * jitter).exp() * stall
        }
    }

    #[test]
    fn paired_intervals_hold_the_truth_as_often_as_they_claim() {
        let holds = |&seed: &u64| {
            let mut machine = Machine::new(seed, 0.03);
            let (times, others): (Vec<_>, Vec<_>) =
                (0..40).map(|_| (machine.time(1.1), machine.time(1.0))).unzip();
            let ratio = paired_ratio(&times, &others, 0.05).unwrap();
            assert!(ratio.high / ratio.low < 1.2, "stalls must not widen it much: {ratio:?}");
            ratio.spans(1.1)
        };
        let held = (0..1000).filter(holds).count();
        assert!((930..=975).contains(&held), "{held}");
    }

    #[test]
    fn a_rate_ignores_a_stall_and_widens_with_drift() {
        let steady = (0..20).map(|at| if at == 7 { 9.0 } else { 0.5 + 0.001 * f64::from(at % 3) });
        let steady = rate(&steady.collect::<Vec<_>>()).unwrap();
        assert!(steady.low > 1.98 && steady.high < 2.01, "{steady:?}");
        let drifting = rate(&(0..200).map(|at| 0.4 + 0.001 * f64::from(at)).collect::<Vec<_>>()).unwrap();
        assert!(drifting.spans(1.8) && drifting.spans(2.2), "{drifting:?}");
    }

    #[test]
    fn too_few_or_senseless_samples_give_no_estimate() {
        assert_eq!(rate(&[]), None);
        assert_eq!(paired_ratio(&[1.0, 1.1], &[1.0, 1.0], 0.05), None);
        assert_eq!(unpaired_ratio(&[1.0; 5], &[0.0, -1.0, 0.0, f64::NAN, 0.0], 0.05), None);
    }
}
