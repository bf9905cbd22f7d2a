//! The request for a benchmark.

use std::path::PathBuf;
use std::time::Duration;

use super::stored::Benchmark;
use crate::program::{OutsideRule, Program};
use crate::schema::Field;
use crate::solver::{Backend, Ordering};

/// The job of `ninefold bench`. It starts other programs and ends whatever they leave running, so give it a process of
/// its own.
///
/// If no work is named, it times the built-in suite, or on lists the ordering `human`.
///
/// ```no_run
/// use ninefold::bench::{Baseline, Bench, Outcome};
///
/// let mut job = Bench::new("target/release/ninefold");
/// job.baseline = Some(Baseline::Executable("released/ninefold".into()));
/// let run = job.run(None, &|activity| eprintln!("{activity}"))?;
/// assert_eq!(run.benchmark.outcome(), Outcome::Passed);
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bench {
    /// The ninefold command to time.
    pub executable: PathBuf,
    /// Times `classify` under each of these named orderings.
    pub orderings: Vec<(String, Ordering)>,
    /// The rules that the orderings and the scale name.
    pub rules: Vec<OutsideRule>,
    /// Times `solve`.
    pub solve: bool,
    /// Times `rate`.
    pub rate: bool,
    /// Times each of these fields alone.
    pub fields: Vec<Field>,
    /// The scale to time the fields under: a built-in name or a file. Its ordering stands unless there are
    /// [`orderings`](Self::orderings), of which the first is then taken. Without fields, its own are timed.
    pub scale: Option<String>,
    /// Runs the orderings without counting solutions.
    pub assume_unique: bool,
    /// An outside solver to time in place of ninefold. `{}` stands for the list, which otherwise comes on standard input.
    pub subject: Option<Program>,
    /// Named outside solvers to time beside it.
    pub peers: Vec<(String, Program)>,
    /// What to judge the result against.
    pub baseline: Option<Baseline>,
    /// The back end that ninefold is timed on.
    pub backend: Backend,
    /// The worker threads behind the main figures, from 1 to 1,024.
    pub threads: usize,
    /// Chooses the isomorphs and the order of the runs.
    pub seed: u64,
    /// A name for the result in a history.
    pub label: Option<String>,
    /// The time for all samples together. With `None`, only the answers are checked.
    pub budget: Option<Duration>,
    /// The longest that one run of another program may take.
    pub time_limit: Duration,
    /// The least slowdown that is a regression, as a share: 0.05 is 5%.
    pub threshold: f64,
    /// Accepts records that differ from the baseline's.
    pub allow_changed_records: bool,
    /// Checks the solutions of outside solvers.
    pub check: bool,
    /// Also checks the numbers in a subject's output that seem to be counts of solutions.
    pub check_counts: bool,
    /// Looks for simpler puzzles on which the subject's first few failures recur.
    pub shrink: bool,
    /// Also times the passes over whole lists that a later run needs to use this result as its baseline.
    pub as_baseline: bool,
}

impl Bench {
    /// The job for this ninefold command, on one thread and for 12 seconds.
    pub fn new(executable: impl Into<PathBuf>) -> Self {
        Self {
            executable: executable.into(),
            orderings: Vec::new(),
            rules: Vec::new(),
            solve: false,
            rate: false,
            fields: Vec::new(),
            scale: None,
            assume_unique: false,
            subject: None,
            peers: Vec::new(),
            baseline: None,
            backend: Backend::default(),
            threads: 1,
            seed: 1,
            label: None,
            budget: Some(Duration::from_secs(12)),
            time_limit: Duration::from_secs(10),
            threshold: 0.05,
            allow_changed_records: false,
            check: true,
            check_counts: true,
            shrink: false,
            as_baseline: false,
        }
    }
}

/// What a benchmark is judged against.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Baseline {
    /// An earlier result. Records are compared exactly, and times as far as the machine's drift allows.
    Saved {
        /// What reports call it.
        name: String,
        /// The result.
        benchmark: Box<Benchmark>,
    },
    /// Another ninefold command, which runs in turns with this one.
    Executable(PathBuf),
    /// An earlier build of the [subject](Bench::subject).
    Command(Program),
}
