//! The result of `bench`, which is also a saved baseline. `docs/bench.md` explains it.
//!
//! The comments on these types are the descriptions in the JSON Schema.

use serde::{Deserialize, Serialize};

use crate::schema::{Counts, Estimate};

pub(crate) const BENCHMARK_FORMAT: &str = "ninefold-bench";
pub(crate) const BENCHMARK_VERSION: u32 = 1;

/// The result of `ninefold bench`, which also serves as a baseline and as part of a history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Benchmark {
    /// Always `ninefold-bench`.
    pub(crate) format: String,
    /// The version of this format. Later releases read every earlier version.
    #[cfg_attr(test, schemars(extend("const" = 1)))]
    pub(crate) schema_version: u32,
    /// The machine, the build and the settings.
    pub(crate) context: Context,
    /// One for each list and kind of work.
    pub(crate) cases: Vec<Case>,
    /// One for each peer and list.
    pub(crate) peers: Vec<Peer>,
    /// The verdict on the whole run. Null without a baseline.
    pub(crate) gate: Option<Gate>,
}

impl Benchmark {
    /// The case with the same work on the same puzzles.
    pub(crate) fn case_like(&self, other: &Case) -> Option<&Case> {
        self.cases.iter().find(|case| case.list.hash == other.list.hash && case.works_like(other))
    }
}

/// Where, when and how a benchmark ran.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Context {
    /// The user's name for this result, such as a revision.
    pub label: Option<String>,
    /// When it began: RFC 3339, in UTC.
    pub date: String,
    /// The version of ninefold.
    pub version: String,
    /// The compiler that built ninefold.
    pub compiler: String,
    /// False for a build with debug assertions, whose times mean little.
    pub optimised: bool,
    /// Architecture and operating system.
    pub system: String,
    /// The processor's name, or `unknown`.
    pub cpu: String,
    /// The cores that the process could use.
    pub cores: usize,
    /// The instruction set, or `reference`.
    pub backend: String,
    /// The worker threads behind each case's `timing`.
    pub threads: usize,
    /// Chooses the isomorphs and the order of runs.
    pub seed: u64,
    /// Seconds for a fixed loop, once in each round: how fast the machine was running.
    pub pace: Vec<f64>,
}

/// A list of puzzles.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct ListId {
    /// A file's name as given, or that of a built-in list.
    pub name: String,
    /// The number of puzzles in it.
    pub puzzles: u64,
    /// A hash of the puzzles alone, whatever form the file has.
    pub hash: String,
}

/// One kind of work on one list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Case {
    /// The puzzles that it ran on.
    pub list: ListId,
    /// An ordering as the user spelled it, `solve`, `rate`, `--with FIELD`, or `subject` for an outside solver.
    pub work: String,
    /// The ordering's techniques. Null for other work.
    pub ordering: Option<Vec<String>>,
    /// Whether the solution count was skipped.
    pub assume_unique: bool,
    /// A hash of the answers. An outside solver has none.
    pub signature: Option<String>,
    /// How often each technique fired on the whole list.
    pub sweeps: Option<Counts>,
    /// What went wrong, if anything did.
    pub fault: Option<SolverFailure>,
    /// Its throughput. Null if no times were taken, or after a fault.
    pub timing: Option<Timing>,
    /// Its throughput on other numbers of threads than `context.threads`.
    pub scaling: Vec<Scaling>,
    /// The part of its time that more cores cannot shorten, if that was measured.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub serial: Option<Serial>,
    /// Where the time goes, in the order of the work, with `other` last.
    pub parts: Vec<PartCost>,
    /// The time for single puzzles, if that was measured.
    pub latency: Option<Latency>,
    /// Its memory and its time by grade, if those were measured.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
    /// Its passes over the list as written, which a saved result is judged by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole_list: Option<Timing>,
    /// How it compares with the baseline. Null without one.
    pub against: Option<Against>,
}

impl Case {
    /// Whether both did the same work, on whatever list.
    pub(crate) fn works_like(&self, other: &Self) -> bool {
        (&self.ordering, self.assume_unique) == (&other.ordering, other.assume_unique)
            && (self.ordering.is_some() || self.work == other.work)
    }
}

/// Batch throughput: whole runs of a command.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Timing {
    /// The number of puzzles in each run.
    pub puzzles_per_sample: u64,
    /// Wall-clock seconds of each run in the order of time, start-up included.
    pub samples: Vec<f64>,
    /// The seconds for a run on one easy puzzle.
    pub startup_seconds: f64,
    /// The speed without start-up. Null if the samples give no estimate.
    pub puzzles_per_second: Option<Estimate>,
    /// More about each run. Results of the first release lack it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<Runs>,
}

/// All runs of one program on one list, in the order of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Runs {
    /// So many samples in turn cover the list as it is written. 0 if they are isomorphs.
    pub stretches: usize,
    /// Start-up included.
    pub samples: Vec<Usage>,
    /// The runs on one easy puzzle.
    pub startups: Vec<Usage>,
    /// Whether other programs kept every core busy, so that waiting says nothing of this one. Only runs with a pace tell.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub crowded: bool,
}

/// What one run took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Usage {
    /// By the clock.
    pub seconds: f64,
    /// On all its threads, with the programs that it waited for.
    pub cpu_seconds: f64,
    /// Outside the kernel, where the system counts them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions: Option<u64>,
    /// If it is to be compared with runs at other times.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
}

impl Usage {
    /// The seconds in which it slept, or waited for anything.
    pub(crate) fn waiting(&self) -> f64 {
        (self.seconds - self.cpu_seconds).max(0.0)
    }
}

/// How fast the core was during a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Pace {
    /// For a fixed piece of work that keeps the core's units busy.
    pub seconds: f64,
    /// That time over the time for one that leaves most of them idle. It rises while the core's other thread is in use.
    pub sharing: f64,
}

/// What whole runs show besides the speed. It only informs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Profile {
    /// The most resident memory of any one of its processes, in a run on one sample.
    pub peak_memory_bytes: Option<u64>,
    /// For each grade that the list has under `human`, and for the rest as `unsolved`.
    pub by_grade: Vec<GradeCost>,
    /// For an outside solver: the slowest puzzles that cutting the list into ever smaller parts has found.
    pub slowest: Vec<SlowPuzzle>,
}

/// The time for the puzzles of one grade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct GradeCost {
    /// Its name.
    pub grade: String,
    /// How many the list has.
    pub puzzles: u64,
    /// For each, without start-up.
    pub microseconds: f64,
}

impl Timing {
    /// The median for one puzzle, without start-up.
    pub(crate) fn cpu_seconds_per_puzzle(&self) -> Option<f64> {
        let middle = |usages: &[Usage]| {
            let mut seconds = Vec::from_iter(usages.iter().map(|usage| usage.cpu_seconds));
            seconds.sort_by(f64::total_cmp);
            seconds.get(seconds.len() / 2).copied()
        };
        let runs = self.runs.as_ref()?;
        Some((middle(&runs.samples)? - middle(&runs.startups)?).max(0.0) / self.puzzles_per_sample as f64)
    }

    /// Seconds for one puzzle in each sample, without start-up.
    pub(crate) fn seconds_per_puzzle(&self) -> Vec<f64> {
        // Noise can make a run look shorter than its start-up.
        let net = |&seconds: &f64| f64::max(seconds - self.startup_seconds, seconds / 100.0);
        self.samples.iter().map(|seconds| net(seconds) / self.puzzles_per_sample as f64).collect()
    }
}

/// A case on another number of threads.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Scaling {
    /// The number of worker threads.
    pub threads: usize,
    /// The throughput on that many.
    pub timing: Timing,
    /// Its speed divided by that of the case's `timing`.
    pub speedup: Option<Estimate>,
}

/// The time that only one thread can spend: at the reader, and taking results in order. It only informs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Serial {
    /// The puzzles in the file that it was measured on.
    pub puzzles: u64,
    /// Its share of all threads' time, from 0 to 1.
    pub share: f64,
    /// The speed on 64 cores divided by that on one, by Amdahl's law. An estimate, not a measurement.
    pub estimated_speedup_on_64_cores: f64,
}

/// A technique, or another part of the engine's work, in one batch on one thread. It only informs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PartCost {
    /// A technique, or a part such as `singles`, `count` or `other`.
    pub name: String,
    /// Its time, divided by all puzzles of the batch.
    pub nanoseconds_per_puzzle: f64,
    /// How often it ran for a puzzle, fruitless sweeps included. Null for `other`.
    pub sweeps_per_puzzle: Option<f64>,
    /// The share of lanes that held a puzzle, from 0 to 1, if it ran in shared lanes.
    pub lane_occupancy: Option<f64>,
}

/// The time for one puzzle on its own, in a warm engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Latency {
    /// How many of the list's puzzles were timed.
    pub puzzles: u64,
    /// The median time.
    pub p50_microseconds: f64,
    /// The time that 99% of the puzzles stay within.
    pub p99_microseconds: f64,
    /// The longest time.
    pub max_microseconds: f64,
    /// The puzzles that took longest, the slowest first.
    pub slowest: Vec<SlowPuzzle>,
}

/// One of the puzzles that took longest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SlowPuzzle {
    /// Its line in the list, from 1.
    pub line: u64,
    /// Its 81 cells, or 729 of pencil marks.
    pub puzzle: String,
    /// The best of a few times.
    pub microseconds: f64,
}

/// An outside solver on one list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Peer {
    /// The user's name for it.
    pub name: String,
    /// Its command line, in which `{}` stands for the list.
    pub command: String,
    /// The puzzles that it ran on.
    pub list: ListId,
    /// Whether it printed solutions, and they were checked.
    pub checked: bool,
    /// What went wrong, if anything did.
    pub fault: Option<SolverFailure>,
    /// Its throughput. Null after a fault.
    pub timing: Option<Timing>,
    /// One for each timed case on the list.
    pub speedups: Vec<Speedup>,
    /// One for each later peer on the list, whose name stands as `work`. Above 1, that one is faster.
    #[serde(default)]
    pub later_peers: Vec<Speedup>,
    /// Its memory, its time by grade and its slowest puzzles. Null after a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub profile: Option<Profile>,
}

/// A case's speed against a peer's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Speedup {
    /// The case's `work`.
    pub work: String,
    /// The case's speed divided by the peer's: above 1, ninefold is faster.
    pub ratio: Option<Estimate>,
}

/// Why a program has no time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SolverFailure {
    /// How it failed.
    pub kind: FailureKind,
    /// What happened, in words for a person.
    pub detail: String,
}

/// The ways in which a program fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FailureKind {
    /// It ended with another exit status than 0, or by a signal.
    Crash,
    /// It was stopped for running too long or printing too much.
    Hang,
    /// An answer is wrong or cannot be read.
    WrongAnswer,
    /// A puzzle got no answer in its turn.
    MissingAnswer,
}

/// A case against its baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Against {
    /// The graver of the verdicts on its records and on its time.
    pub verdict: Verdict,
    /// Whether signature and sweeps are the baseline's, if they could be compared.
    pub same_records: Option<bool>,
    /// The case's time divided by the baseline's, without start-up. The interval allows for the number of cases, and for drift.
    pub time_ratio: Option<Estimate>,
    /// The same for CPU time, unless the baseline mostly waits.
    #[serde(default)]
    pub cpu_ratio: Option<Estimate>,
    /// The same for instructions, where the system counts them.
    #[serde(default)]
    pub instruction_ratio: Option<Estimate>,
    /// The same for the time of a run on one easy puzzle.
    #[serde(default)]
    pub startup_ratio: Option<Estimate>,
    /// The baseline's throughput. After interleaved runs its samples pair up with those of the case.
    pub timing: Option<Timing>,
    /// Whole sentences: what differs, or why there is no verdict.
    pub notes: Vec<String>,
}

/// A whole run against its baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Gate {
    /// The executable, command or file, as given.
    pub baseline: String,
    /// Whether both ran in pairs. False against a saved result.
    pub interleaved: bool,
    /// The least change in time that matters, as a share: 0.05 is 5%.
    pub threshold: f64,
    /// The gravest of the cases' verdicts.
    pub verdict: Verdict,
    /// Whole sentences: what differs between the runs, and the remedy for an inconclusive one.
    pub notes: Vec<String>,
}

/// What the gate finds, from the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    /// Only the records were to be compared, and they pass.
    NotTimed,
    /// The whole interval lies within the threshold.
    NoChange,
    /// A slowdown over the threshold is ruled out, but a gain over it is not.
    NotSlower,
    /// A significant gain, whose estimate passes the threshold.
    Faster,
    /// A slowdown over the threshold is neither shown nor ruled out, or the baseline cannot be compared.
    Inconclusive,
    /// A significant slowdown, whose estimate passes the threshold.
    Slower,
    /// The signature or the sweeps differ from the baseline's.
    RecordsChanged,
    /// The case has a fault.
    Failed,
}

impl Verdict {
    pub(crate) fn is_regression(self) -> bool {
        self >= Self::Slower
    }
}

#[test]
fn the_schema_in_the_docs_is_current() {
    crate::schema::json_schemas::check::<Benchmark>("benchmark", "The result of ninefold bench");
}
