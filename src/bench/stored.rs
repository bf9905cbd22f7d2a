//! The result of `bench`, which is also a saved baseline. `docs/bench.md` explains it.

use serde::{Deserialize, Serialize};

use crate::schema::Counts;
use crate::schema::Estimate;

pub(crate) const BENCHMARK_FORMAT: &str = "ninefold-bench";
pub(crate) const BENCHMARK_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Benchmark {
    pub format: String,
    pub schema_version: u32,
    pub context: Context,
    pub cases: Vec<Case>,
    /// One for each peer and list.
    pub peers: Vec<Peer>,
    /// With any kind of baseline.
    pub gate: Option<Gate>,
}

impl Benchmark {
    /// The case with the same work on the same puzzles.
    pub(crate) fn case_like(&self, other: &Case) -> Option<&Case> {
        self.cases.iter().find(|case| case.list.hash == other.list.hash && case.works_like(other))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Context {
    /// The user's name for this result, such as a revision.
    pub label: Option<String>,
    /// RFC 3339, in UTC.
    pub date: String,
    pub version: String,
    pub compiler: String,
    /// False for a build with debug assertions, whose times mean little.
    pub optimised: bool,
    /// Architecture and operating system.
    pub system: String,
    pub cpu: String,
    pub cores: usize,
    pub backend: String,
    pub threads: usize,
    /// Of the isomorphs and the order of runs.
    pub seed: u64,
    /// Seconds for a fixed loop, once in each round: how fast the machine was running.
    pub pace: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ListId {
    /// A file's name as given, or that of a built-in list.
    pub name: String,
    pub puzzles: u64,
    /// Of the puzzles alone, whatever form the file has.
    pub hash: String,
}

/// One kind of work on one list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub list: ListId,
    /// An ordering as the user spelled it, `solve`, or `subject` for an outside solver under the gate.
    pub work: String,
    /// The ordering's techniques.
    pub ordering: Option<Vec<String>>,
    pub assume_unique: bool,
    /// A hash of the answers. An outside solver has none.
    pub signature: Option<String>,
    /// How often each technique fired on the whole list.
    pub sweeps: Option<Counts>,
    pub fault: Option<Fault>,
    pub timing: Option<Timing>,
    /// On other numbers of threads than `context.threads`.
    pub scaling: Vec<Scaling>,
    /// In the order of the work, with `other` last.
    pub parts: Vec<PartCost>,
    pub latency: Option<Latency>,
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
pub(crate) struct Timing {
    pub puzzles_per_sample: u64,
    /// Wall-clock seconds of each run in the order of time, start-up included.
    pub samples: Vec<f64>,
    /// A run on one easy puzzle.
    pub startup_seconds: f64,
    /// Without start-up.
    pub puzzles_per_second: Option<Estimate>,
}

impl Timing {
    /// Seconds for one puzzle in each sample, without start-up.
    pub(crate) fn seconds_per_puzzle(&self) -> Vec<f64> {
        // Noise can make a run look shorter than its start-up.
        let net = |&seconds: &f64| f64::max(seconds - self.startup_seconds, seconds / 100.0);
        self.samples.iter().map(|seconds| net(seconds) / self.puzzles_per_sample as f64).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Scaling {
    pub threads: usize,
    pub timing: Timing,
    /// Its speed divided by that of the case's `timing`.
    pub speedup: Option<Estimate>,
}

/// A technique, or another part of the engine's work, in one batch on one thread. It only informs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PartCost {
    pub name: String,
    pub nanoseconds_per_puzzle: f64,
    /// Fruitless sweeps included.
    pub sweeps_per_puzzle: Option<f64>,
    /// The share of lanes that held a puzzle, from 0 to 1, if it ran in shared lanes.
    pub lane_occupancy: Option<f64>,
}

/// The time for one puzzle on its own, in a warm engine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Latency {
    /// How many of the list's puzzles were timed.
    pub puzzles: u64,
    pub p50_microseconds: f64,
    pub p99_microseconds: f64,
    pub max_microseconds: f64,
    /// The slowest first.
    pub slowest: Vec<SlowPuzzle>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SlowPuzzle {
    pub line: u64,
    pub puzzle: String,
    pub microseconds: f64,
}

/// An outside solver on one list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Peer {
    pub name: String,
    pub command: String,
    pub list: ListId,
    /// Whether it printed solutions, and they were checked.
    pub checked: bool,
    pub fault: Option<Fault>,
    pub timing: Option<Timing>,
    /// One for each timed case on the list.
    pub speedups: Vec<Speedup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Speedup {
    /// The case's `work`.
    pub work: String,
    /// The case's speed divided by the peer's: above 1, ninefold is faster.
    pub ratio: Option<Estimate>,
}

/// Why a program has no time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub kind: FaultKind,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum FaultKind {
    Crash,
    Hang,
    WrongAnswer,
    MissingAnswer,
}

/// A case against its baseline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Against {
    pub verdict: Verdict,
    /// Whether signature and sweeps are the baseline's, if they could be compared.
    pub same_records: Option<bool>,
    /// The case's time divided by the baseline's. The interval allows for the number of cases, and for drift.
    pub time_ratio: Option<Estimate>,
    /// The baseline's. After interleaved runs its samples pair up with those of the case.
    pub timing: Option<Timing>,
    /// Whole sentences: what differs, or why there is no verdict.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Gate {
    /// The executable, command or file, as given.
    pub baseline: String,
    /// False against a saved result.
    pub interleaved: bool,
    /// As a share: 0.05 is 5%.
    pub threshold: f64,
    /// The gravest of the cases' verdicts.
    pub verdict: Verdict,
    /// Whole sentences: what differs between the runs, and the remedy for an inconclusive one.
    pub notes: Vec<String>,
}

/// From the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    /// Only the records were to be compared, and they pass.
    NotTimed,
    /// The whole interval lies within the threshold.
    NoChange,
    /// A slowdown over the threshold is ruled out, but a gain over it is not.
    NotSlower,
    Faster,
    Inconclusive,
    Slower,
    RecordsChanged,
    /// The case has a fault.
    Failed,
}

impl Verdict {
    pub(crate) fn is_regression(self) -> bool {
        self >= Self::Slower
    }
}
