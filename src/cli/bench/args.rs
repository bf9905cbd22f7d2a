//! The arguments of `bench`, and the job that they come to.

use std::path::PathBuf;
use std::time::Duration;

use ninefold::bench::{Baseline, Bench, Benchmark, Program};
use ninefold::input::Input;
use ninefold::output::{Destination, ReportFormat};
use ninefold::{Error, ErrorKind, Field};

use crate::cli::common::{BackendArgs, CountArgs, InputArgs};
use crate::cli::failure::usage;
use crate::cli::order::{NamedOrdering, RuleArgs, files_of, named_ordering, seconds, with_names};
use crate::cli::targets::report_target;

/// A verdict needs more samples than a plain measurement.
const GATE_BUDGET: Duration = Duration::from_secs(20);
const GATE: &str = "Gate";
const OUTSIDE: &str = "Other solvers";

#[derive(clap::Args)]
#[command(mut_arg("files", |files| files.help("Lists of puzzles; - is standard input [default: a built-in suite]")))]
#[command(group = clap::ArgGroup::new("any_baseline").args(["baseline", "baseline_exe", "baseline_command"]))]
pub(in crate::cli) struct Args {
    #[command(flatten)]
    pub(super) input: InputArgs,

    /// An ordering to time on each list: LIST, NAME=LIST or @FILE. May be repeated [default: human]
    #[arg(long, value_name = "LIST", value_parser = named_ordering)]
    order: Vec<NamedOrdering>,

    #[command(flatten)]
    rules: RuleArgs,

    /// Time `ninefold solve` on each list
    #[arg(long)]
    solve: bool,

    /// Time `ninefold rate` on each list
    #[arg(long)]
    rate: bool,

    /// Time these fields on each list, each alone
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    with: Vec<Field>,

    /// Time the fields under this scale: a built-in one or a TOML file [default fields: its level and cost]
    #[arg(long, value_name = "NAME|FILE")]
    scale: Option<String>,
    #[command(flatten)]
    count: CountArgs,

    /// Worker threads for the main figures. Scaling is measured up to all cores
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,

    #[command(flatten)]
    backend: BackendArgs,

    /// The time for all samples together [default: 20 with --save or a baseline, else 12]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// Take no times: only check the answers, and compare signatures and sweeps. Without a list, a subject gets puzzles of every kind, improper ones too
    #[arg(long, conflicts_with_all = ["budget", "peer"])]
    no_times: bool,

    /// Chooses the isomorphs and the order of the runs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// Store the result as JSON, for --baseline and --history
    #[arg(long, value_name = "FILE")]
    pub(super) save: Option<PathBuf>,

    /// A name for this result in a history, such as a revision
    #[arg(long, value_name = "TEXT")]
    label: Option<String>,

    /// Write the result to a .json, .html, .md or .csv file, or with - as JSON to standard output. An .svg gets the charts, and DIR/%n.svg each alone. May be repeated
    #[arg(long, value_name = "FILE", value_parser = report_target())]
    pub(super) report: Vec<(Destination, ReportFormat)>,

    /// Measure nothing, and show these saved results in the order of their dates
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["files", "order", "solve", "rate", "with", "scale", "save", "any_baseline", "peer", "subject", "budget", "no_times"])]
    pub(super) history: Vec<PathBuf>,

    /// Compare with a saved result: records exactly, and times as far as drift allows
    #[arg(long, value_name = "FILE", help_heading = GATE)]
    baseline: Option<PathBuf>,

    /// Compare with another ninefold executable, in interleaved pairs
    #[arg(long, value_name = "PATH", help_heading = GATE)]
    baseline_exe: Option<PathBuf>,

    /// The least slowdown that is a regression, in percent
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = percentage, help_heading = GATE)]
    threshold: f64,

    /// Accept records that differ from the baseline's
    #[arg(long, requires = "any_baseline", help_heading = GATE)]
    allow_changed_records: bool,

    /// Time an outside solver too. {} stands for the list; without it, that comes on standard input. May be repeated
    #[arg(long, value_name = "NAME=COMMAND", value_parser = named_program, help_heading = OUTSIDE)]
    #[arg(conflicts_with_all = ["baseline_exe", "baseline_command"])]
    peer: Vec<(String, Program)>,

    /// Time or gate this outside solver, in place of ninefold
    #[arg(long, value_name = "COMMAND", help_heading = OUTSIDE)]
    #[arg(conflicts_with_all = ["order", "rule", "solve", "rate", "with", "scale", "assume_unique", "baseline_exe"])]
    subject: Option<Program>,

    /// The subject's earlier build
    #[arg(long, value_name = "COMMAND", requires = "subject", help_heading = OUTSIDE)]
    baseline_command: Option<Program>,

    /// Write every puzzle that the subject fails on to a list, or a .csv, .tsv or .jsonl file, and shrink the first few
    #[arg(long, value_name = "FILE", requires = "subject", help_heading = OUTSIDE)]
    pub(super) failures: Option<PathBuf>,

    /// The longest that one run of another program may take
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds, help_heading = OUTSIDE)]
    time_limit: Duration,

    /// Do not check the solutions of outside solvers
    #[arg(long, help_heading = OUTSIDE)]
    no_check: bool,

    /// Do not take a number in the subject's output for its count of solutions
    #[arg(long, requires = "subject", help_heading = OUTSIDE)]
    no_counts: bool,
}

impl Args {
    pub(super) fn job(&self) -> Result<Bench, Error> {
        let executable =
            std::env::current_exe().map_err(|cause| Error::new(ErrorKind::System, cause.to_string()))?;
        let mut job = Bench::new(executable);
        job.orderings = with_names(&self.order, &self.rules.techniques()?)?;
        job.rules = self.rules.rules();
        job.shrink = self.failures.is_some();
        job.solve = self.solve;
        job.rate = self.rate;
        job.fields = self.with.clone();
        job.scale = self.scale.clone();
        job.assume_unique = self.count.assume_unique;
        job.subject = self.subject.clone();
        job.peers = self.peer.clone();
        job.baseline = self.baseline()?;
        job.backend = self.backend.choice;
        job.threads = self.threads.into();
        job.seed = self.seed;
        job.label = self.label.clone();
        job.time_limit = self.time_limit;
        job.threshold = self.threshold;
        job.allow_changed_records = self.allow_changed_records;
        job.check = !self.no_check;
        job.check_counts = !self.no_counts;
        job.as_baseline = self.save.is_some();
        let is_for_a_gate = job.baseline.is_some() || job.as_baseline;
        let usual_budget = if is_for_a_gate { Some(GATE_BUDGET) } else { job.budget };
        job.budget = self.budget.or(usual_budget).filter(|_| !self.no_times);
        Ok(job)
    }

    /// The files besides the lists that no output may replace.
    pub(super) fn other_inputs(&self) -> impl Iterator<Item = Input> {
        files_of(&self.order).chain(self.baseline_exe.iter().chain(&self.baseline).cloned().map(Input::File))
    }

    fn baseline(&self) -> Result<Option<Baseline>, Error> {
        if let Some(path) = &self.baseline {
            let benchmark = Box::new(Benchmark::read(path)?);
            return Ok(Some(Baseline::Saved { name: path.display().to_string(), benchmark }));
        }
        // A bare name means the file here if there is one, and else a program on the search path.
        let located =
            |path: &PathBuf| if path.is_file() { PathBuf::from(".").join(path) } else { path.clone() };
        let command = self.baseline_command.clone().map(Baseline::Command);
        Ok(self.baseline_exe.as_ref().map(located).map(Baseline::Executable).or(command))
    }
}

fn percentage(text: &str) -> Result<f64, Error> {
    match text.trim().trim_end_matches('%').parse::<f64>() {
        Ok(percent) if percent > 0.0 && percent.is_finite() => Ok(percent / 100.0),
        _ => Err(usage("give a percentage above 0, such as 5 or 2.5%")),
    }
}

fn named_program(text: &str) -> Result<(String, Program), Error> {
    match text.split_once('=') {
        Some((name, command)) if !name.trim().is_empty() && !name.contains("{}") => {
            Ok((name.trim().into(), command.parse()?))
        }
        _ => Err(usage("give a name, = and a command, such as mine='./solver {}'")),
    }
}
