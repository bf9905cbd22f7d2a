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
    /// One case for each list and kind of work.
    pub(crate) cases: Vec<Case>,
    /// One entry for each outside solver and list.
    pub(crate) peers: Vec<Peer>,
    /// The verdict on the whole run. Null without a baseline.
    pub(crate) gate: Option<Gate>,
}

impl Benchmark {
    /// This result's case that did the same work on the same puzzles as `other`.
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
    /// When the benchmark began: RFC 3339, in UTC.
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
    /// The number of worker threads with which each case's `timing` was taken.
    pub threads: usize,
    /// The seed that chose the isomorphs and the order of the runs.
    pub seed: u64,
    /// The seconds that a fixed loop took in each round of timing, which show how fast the machine was running.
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
    /// For an outside solver: how it did on the whole list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checked: Option<Checked>,
    /// What went wrong first, if anything did.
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
    /// The timing of its passes over the whole list as it is written. A comparison with a saved result uses these.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub whole_list: Option<Timing>,
    /// How it compares with the baseline. Null without one.
    pub against: Option<Against>,
}

/// How an outside solver did on a list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Checked {
    /// Those with a verdict. They are fewer than the list has if crashes and hangs took too long.
    pub puzzles: u64,
    /// Those that failed, by the kind of failure.
    pub failed: Counts,
    /// Whether it prints solutions, which were then checked.
    pub solutions: bool,
    /// The same for counts of solutions.
    pub counts: bool,
    /// The simplest puzzles found on which the first few failures recur.
    pub simplest: Vec<Simplest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Simplest {
    /// That of the puzzle that it was made from.
    pub line: u64,
    pub puzzle: String,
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
    /// The wall-clock seconds of each run, start-up included, in the order in which they were taken.
    pub samples: Vec<f64>,
    /// The seconds for a run on one easy puzzle.
    pub startup_seconds: f64,
    /// The speed without start-up. Null if the samples give no estimate.
    pub puzzles_per_second: Option<Estimate>,
    /// The CPU time and other details of each run. Results of the first release lack them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runs: Option<Runs>,
}

/// All runs of one program on one list, in the order in which they were taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Runs {
    /// The number of stretches into which the list is cut: this many consecutive samples make one pass over the list
    /// as it is written. 0 if the samples are isomorphs instead.
    pub stretches: usize,
    /// What each timed run took, start-up included.
    pub samples: Vec<Usage>,
    /// What each run on one easy puzzle took, which measures the start-up.
    pub startups: Vec<Usage>,
    /// Whether other programs kept every core busy, so that time spent waiting says nothing about this program. It is
    /// checked only for runs that have a `pace`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub crowded: bool,
}

/// What one run took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Usage {
    /// The wall-clock seconds.
    pub seconds: f64,
    /// The CPU seconds of all its threads, and of the child processes that it waited for.
    pub cpu_seconds: f64,
    /// The instructions that it executed outside the kernel, if the system counts them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub instructions: Option<u64>,
    /// How fast the core was meanwhile. It is measured only for runs that are to be compared with a saved result, or
    /// saved as one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
}

impl Usage {
    /// The seconds in which the program slept or waited: the wall-clock time less the CPU time.
    pub(crate) fn waiting(&self) -> f64 {
        (self.seconds - self.cpu_seconds).max(0.0)
    }
}

/// How fast the core was during a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Pace {
    /// The seconds for a fixed piece of work that keeps the core's execution units busy.
    pub seconds: f64,
    /// `seconds` divided by the time for another piece of work that leaves most execution units idle. It rises while
    /// the core's other hardware thread is in use.
    pub sharing: f64,
}

/// What whole runs show besides the speed. It plays no part in a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Profile {
    /// The most resident memory of any one of its processes, in a run on one sample.
    pub peak_memory_bytes: Option<u64>,
    /// The time for the puzzles of each grade that the list has under `human`, and for the rest as `unsolved`.
    pub by_grade: Vec<GradeCost>,
    /// For an outside solver: its slowest puzzles, as found by timing ever smaller parts of the list.
    pub slowest: Vec<SlowPuzzle>,
}

/// The time for the puzzles of one grade.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct GradeCost {
    /// The grade's name, or `unsolved`.
    pub grade: String,
    /// The number of puzzles of this grade in the list.
    pub puzzles: u64,
    /// The time for one such puzzle, without start-up.
    pub microseconds: f64,
}

impl Timing {
    /// The median CPU seconds for one puzzle, without start-up.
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
    /// The throughput on that many threads.
    pub timing: Timing,
    /// Its speed divided by that of the case's `timing`.
    pub speedup: Option<Estimate>,
}

/// The part of the work that only one thread can do at a time: reading the input, and taking the results in order. It
/// plays no part in a verdict.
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

/// The cost of a technique, or of another part of the engine's work, in one batch on one thread. It plays no part in
/// a verdict.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct PartCost {
    /// A technique, or a part such as `singles`, `count` or `other`.
    pub name: String,
    /// Its time, divided by the number of puzzles in the batch.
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
    /// The shortest of a few measurements of its time.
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
    /// How each timed case on the same list compares with this peer.
    pub speedups: Vec<Speedup>,
    /// How each later peer on the same list compares with this one. `work` holds the later peer's name, and a ratio
    /// above 1 means that the later peer is faster.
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

/// How a program failed. A program that failed has no timing.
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
    /// A puzzle's answer is missing from its place in the output.
    MissingAnswer,
    /// It gave a wrong number of solutions.
    WrongCount,
}

impl FailureKind {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::Hang => "hang",
            Self::WrongAnswer => "wrong-answer",
            Self::MissingAnswer => "missing-answer",
            Self::WrongCount => "wrong-count",
        }
    }
}

/// A case against its baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Against {
    /// The worse of the verdicts on its records and on its time.
    pub verdict: Verdict,
    /// Whether signature and sweeps are the baseline's, if they could be compared.
    pub same_records: Option<bool>,
    /// The case's time divided by the baseline's, without start-up. The interval allows for the number of cases, and for drift.
    pub time_ratio: Option<Estimate>,
    /// The case's CPU time divided by the baseline's. Null if the baseline spends most of its time waiting.
    #[serde(default)]
    pub cpu_ratio: Option<Estimate>,
    /// The case's count of instructions divided by the baseline's, if the system counts them.
    #[serde(default)]
    pub instruction_ratio: Option<Estimate>,
    /// The case's start-up time divided by the baseline's, from runs on one easy puzzle.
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
    /// Whether the subject and the baseline ran in alternating pairs. False against a saved result.
    pub interleaved: bool,
    /// The least change in time that matters, as a share: 0.05 is 5%.
    pub threshold: f64,
    /// The worst of the cases' verdicts.
    pub verdict: Verdict,
    /// Whole sentences: what differs between the runs, and the remedy for an inconclusive one.
    pub notes: Vec<String>,
}

/// What the gate finds, from the mildest verdict to the worst.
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
