//! Compares two programs' passes over a whole list: by wall-clock time, CPU time, instructions and start-up.
//!
//! The list is cut into *stretches*. A *run* is one program on one stretch, and a *pass* runs every stretch once. For
//! each measure:
//!
//! 1. Subtract the program's median start-up from each run.
//! 2. Take a robust mean of each stretch's runs. If the programs ran in pairs, take it of the ratios within the
//!    pairs.
//! 3. Add up the stretches, and put a confidence interval around the ratio of the two sums.
//!
//! So a stall in one run is discounted, while a slowdown that comes back on the same stretch always counts in full.

use crate::bench::measure::stats::{LogEstimate, median, noise};
use crate::bench::stored::{Runs, Usage};
use crate::schema::Estimate;

/// The fewest passes for a verdict. With fewer, the median of a stretch's runs could be a stall.
pub(super) const FEWEST_PASSES: usize = 3;
/// If the baseline's CPU time is a smaller share of its wall-clock time than this, it mostly waits, and the ratios of
/// CPU time and instructions are left out.
const TELLING_SHARE: f64 = 0.2;
/// A program whose CPU time exceeds its wall-clock time by this factor is working on several threads.
const ONE_THREAD: f64 = 1.2;

type Measure = fn(&Usage) -> Option<f64>;
const CLOCK: Measure = |usage| Some(usage.seconds);
const CPU: Measure = |usage| Some(usage.cpu_seconds);
const INSTRUCTIONS: Measure = |usage| Some(usage.instructions? as f64);

/// The subject's figures divided by the baseline's. Only the last two fields include the start-up.
#[derive(Clone, Copy, Default)]
pub(super) struct Ratios {
    /// The ratio of wall-clock times. Only runs that were taken in pairs have it.
    pub clock: Option<Estimate>,
    pub cpu: Option<Estimate>,
    pub instructions: Option<Estimate>,
    /// The ratio of CPU time plus the waiting that every run had. It estimates the wall-clock ratio on a machine with
    /// nothing else to do.
    pub undisturbed: Option<Estimate>,
    /// Like `undisturbed`, with the ratio of instructions in the place of the ratio of CPU times.
    pub undisturbed_by_instructions: Option<Estimate>,
    pub startup: Option<Estimate>,
    /// The seconds by which the start-up grew.
    pub longer_startup: f64,
}

/// Compares the subject's runs, `both[0]`, with the baseline's, `both[1]`. Returns `None` unless both have made
/// enough passes.
///
/// `drift` is `None` for runs that were taken in pairs. Otherwise it is a margin for the change in the machine's
/// speed between them, as a logarithm. `risk` is the chance that an interval misses the truth.
pub(super) fn compare(both: [&Runs; 2], drift: Option<f64>, risk: f64) -> Option<Ratios> {
    let stretches = both[0].stretches;
    let is_enough =
        |runs: &Runs| runs.stretches == stretches && runs.samples.len() >= FEWEST_PASSES * stretches;
    if stretches == 0 || !both.into_iter().all(is_enough) {
        return None;
    }
    let ratio = |measure: Measure, drift: f64, is_paired: bool| {
        let [ours, theirs] = both.map(|runs| NetCosts::of(runs, measure));
        // All cases share the drift, so it does not grow with their number as the rest of the margin does.
        ours?.divided_by(&theirs?, is_paired)?.interval_with_drift(risk, drift)
    };
    let [clock, cpu] =
        [CLOCK, CPU].map(|measure| both.map(|runs| NetCosts::of(runs, measure).map_or(0.0, |it| it.total())));
    let [(our_waiting, our_doubt), (their_waiting, their_doubt)] = both.map(waiting);
    let is_serial = (0..2).all(|side| cpu[side] < ONE_THREAD * clock[side]);
    let with_waiting = |ratio: Estimate| {
        let whole =
            |ratio: f64, doubt: f64| (ratio * cpu[1] + our_waiting + doubt) / (cpu[1] + their_waiting);
        let doubt = our_doubt.hypot(their_doubt);
        Estimate {
            value: whole(ratio.value, 0.0),
            low: whole(ratio.low, -doubt).max(0.0),
            high: whole(ratio.high, doubt),
        }
    };
    let is_telling = cpu[1] > TELLING_SHARE * clock[1];
    let by_cpu = ratio(CPU, drift.unwrap_or(0.0), drift.is_none());
    let by_instructions = ratio(INSTRUCTIONS, 0.0, drift.is_none());
    let startups = both.map(|runs| Vec::from_iter(runs.startups.iter().map(|usage| usage.seconds)));
    let least = startups.each_ref().map(|times| times.iter().copied().fold(f64::MAX, f64::min));
    let [longer, shorter] =
        [0, 1].map(|side| drift.map_or(1.0, f64::exp) * median(&startups[side]) / least[1 - side]);
    Some(Ratios {
        clock: if drift.is_none() { ratio(CLOCK, 0.0, true) } else { None },
        cpu: by_cpu.filter(|_| is_telling),
        instructions: by_instructions.filter(|_| is_telling),
        undisturbed: by_cpu.filter(|_| is_serial || drift.is_some()).map(with_waiting),
        undisturbed_by_instructions: by_instructions.filter(|_| is_serial).map(with_waiting),
        // The estimate compares the best start-ups. Each end of the interval compares the median of one program with
        // the best of the other.
        startup: Some(Estimate { value: least[0] / least[1], low: shorter.recip(), high: longer })
            .filter(|it| it.value.is_finite()),
        longer_startup: least[0] - least[1],
    })
}

/// Sorts what was measured pass after pass into one list for each stretch.
pub(super) fn by_stretch<T: Copy>(values: &[T], stretches: usize) -> Vec<Vec<T>> {
    (0..stretches).map(|first| values.iter().copied().skip(first).step_by(stretches).collect()).collect()
}

/// What each run took beyond the start-up, in one measure.
struct NetCosts {
    by_stretch: Vec<Vec<f64>>,
    /// The standard error of the start-up, as a share of a usual run's work.
    startup_error: f64,
}

impl NetCosts {
    fn of(runs: &Runs, measure: Measure) -> Option<Self> {
        let all = |usages: &[Usage]| usages.iter().map(measure).collect::<Option<Vec<_>>>();
        let samples = all(&runs.samples)?;
        let startups = all(&runs.startups).filter(|it| !it.is_empty())?;
        // Noise can make a run look shorter than its start-up.
        let net = Vec::from_iter(samples.iter().map(|it| f64::max(it - median(&startups), it / 1000.0)));
        // The standard error of a median is about 1.25 times that of a mean.
        let startup_error =
            1.25 * noise(std::slice::from_ref(&startups)) / (startups.len() as f64).sqrt() / median(&net);
        Some(Self { by_stretch: by_stretch(&net, runs.stretches), startup_error })
    }

    /// The cost of one pass: the sum of the stretches' medians.
    fn total(&self) -> f64 {
        self.by_stretch.iter().map(|runs| median(runs)).sum()
    }

    fn divided_by(&self, other: &Self, is_paired: bool) -> Option<LogEstimate> {
        let logs = |work: &Self| {
            Vec::from_iter(work.by_stretch.iter().map(|runs| runs.iter().map(|it| it.ln()).collect()))
        };
        let ratio = if is_paired {
            let pairs = self.by_stretch.iter().zip(&other.by_stretch);
            let logs = pairs.map(|(ours, theirs)| {
                ours.iter().zip(theirs).map(|(one, other)| (one / other).ln()).collect()
            });
            let shares = other.by_stretch.iter().map(|runs| median(runs) / other.total());
            LogEstimate::of_sum(&Vec::from_iter(logs), shares)?
        } else {
            let [ours, theirs] =
                [self, other].map(|work| LogEstimate::of_sum(&logs(work), std::iter::repeat(1.0)));
            ours?.minus(theirs?)
        };
        Some(ratio.widened(self.startup_error.hypot(other.startup_error)))
    }
}

/// The seconds of one pass in which the program slept or waited, and the uncertainty of that figure. Other programs
/// can only lengthen a wait, so each stretch counts with its shortest. The gap to its second shortest is its
/// uncertainty.
fn waiting(runs: &Runs) -> (f64, f64) {
    let least_two = |usages: &[Usage]| {
        let mut waits = Vec::from_iter(usages.iter().map(Usage::waiting));
        waits.sort_by(f64::total_cmp);
        waits.first().zip(waits.get(1)).map_or((0.0, 0.0), |(least, next)| (*least, next - least))
    };
    let (at_start, start_doubt) = least_two(&runs.startups);
    let stretches = by_stretch(&runs.samples, runs.stretches).into_iter().map(|usages| least_two(&usages));
    let (sum, squares) = stretches
        .fold((0.0, 0.0), |(sum, squares), (least, gap)| (sum + least - at_start, squares + gap * gap));
    (f64::max(sum, 0.0), f64::sqrt(squares).hypot(start_doubt * runs.stretches as f64))
}
