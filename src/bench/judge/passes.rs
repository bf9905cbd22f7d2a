//! Compares two programs' passes over a whole list: their work by the clock, the CPU and instructions, and their start-up.
//!
//! The list is cut into stretches, and each pass runs all of them. A stretch's time is the robust middle of its own
//! runs, and the list's is the sum of those. So a stall is set aside, and a slowdown that comes back never is.

use crate::bench::measure::stats::{LogEstimate, median, noise};
use crate::bench::stored::{Runs, Usage};
use crate::schema::Estimate;

/// With fewer, the middle of a stretch's runs could be a stall.
pub(super) const FEWEST_PASSES: usize = 3;
/// A measure that is a smaller part of the time than this says too little about it.
const TELLING_SHARE: f64 = 0.2;
/// A program that uses more CPU time than this times the clock's works on several threads.
const ONE_THREAD: f64 = 1.2;

type Measure = fn(&Usage) -> Option<f64>;
const CLOCK: Measure = |usage| Some(usage.seconds);
const CPU: Measure = |usage| Some(usage.cpu_seconds);
const INSTRUCTIONS: Measure = |usage| Some(usage.instructions? as f64);

/// The subject's figures divided by the baseline's. All but the last are of the work alone.
#[derive(Clone, Copy, Default)]
pub(super) struct Ratios {
    pub clock: Option<Estimate>,
    pub cpu: Option<Estimate>,
    pub instructions: Option<Estimate>,
    /// CPU time, or instructions, with the waiting that every run had: the clock's time on a machine with nothing else to do.
    pub undisturbed: Option<Estimate>,
    pub undisturbed_by_instructions: Option<Estimate>,
    pub startup: Option<Estimate>,
    /// The seconds by which the start-up grew.
    pub longer_startup: f64,
}

/// `drift` is for runs that were not taken in pairs. `None` unless both have made enough passes.
pub(super) fn compare(both: [&Runs; 2], drift: Option<f64>, risk: f64) -> Option<Ratios> {
    let stretches = both[0].stretches;
    let is_enough =
        |runs: &Runs| runs.stretches == stretches && runs.samples.len() >= FEWEST_PASSES * stretches;
    (stretches > 0 && both.into_iter().all(is_enough)).then_some(())?;
    let ratio = |measure: Measure, drift: f64, is_paired: bool| {
        let [ours, theirs] = both.map(|runs| NetCosts::of(runs, measure));
        // All cases share the drift, so it does not grow with their number as the rest of the margin does.
        ours?.divided_by(&theirs?, is_paired)?.interval_with_drift(risk, drift)
    };
    let [clock, cpu] =
        [CLOCK, CPU].map(|measure| both.map(|runs| NetCosts::of(runs, measure).map_or(0.0, |it| it.total())));
    let ([ours, theirs], is_serial) =
        (both.map(waiting), (0..2).all(|side| cpu[side] < ONE_THREAD * clock[side]));
    let with_waiting = |ratio: Estimate| {
        let whole = |ratio: f64, doubt: f64| (ratio * cpu[1] + ours.0 + doubt) / (cpu[1] + theirs.0);
        let doubt = ours.1.hypot(theirs.1);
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
        // From the best of one against the middle of the other, and the other way round.
        startup: Some(Estimate { value: least[0] / least[1], low: shorter.recip(), high: longer })
            .filter(|it| it.value.is_finite()),
        longer_startup: least[0] - least[1],
    })
}

/// Sorts what was measured pass after pass into one list for each stretch.
pub(super) fn by_stretch<T: Copy>(values: &[T], stretches: usize) -> Vec<Vec<T>> {
    (0..stretches).map(|first| values.iter().copied().skip(first).step_by(stretches).collect()).collect()
}

/// What each run took beyond the start-up.
struct NetCosts {
    by_stretch: Vec<Vec<f64>>,
    /// The standard error of the start-up, as a share of a usual run's work.
    startup_error: f64,
}

impl NetCosts {
    fn of(runs: &Runs, measure: Measure) -> Option<Self> {
        let all = |usages: &[Usage]| usages.iter().map(measure).collect::<Option<Vec<_>>>();
        let (samples, startups) = (all(&runs.samples)?, all(&runs.startups).filter(|it| !it.is_empty())?);
        // Noise can make a run look shorter than its start-up.
        let net = Vec::from_iter(samples.iter().map(|it| f64::max(it - median(&startups), it / 1000.0)));
        let startup_error =
            1.25 * noise(std::slice::from_ref(&startups)) / (startups.len() as f64).sqrt() / median(&net);
        Some(Self { by_stretch: by_stretch(&net, runs.stretches), startup_error })
    }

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

/// The seconds of a pass in which the program slept or waited, and how far that is in doubt. Other programs only add to
/// it, so each stretch counts with its least.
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
