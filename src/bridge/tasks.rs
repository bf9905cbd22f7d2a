//! What a job can be asked to do. Options are read by the command's own parsers, so they mean the same.

use std::ffi::OsString;

use clap::Parser;

use super::frame::Frame;
use super::job::{Caller, Event};
use super::{classify, dedupe};
use crate::cli;
use crate::cli::common::{Failure, MachineArgs, OrderArgs};
use crate::input::{Batch, Input, pattern_from_text};
use crate::jobs::generate::generate;
use crate::jobs::{self, Feed, Question};
use crate::schema::Report;
use crate::solver::Ordering;

#[derive(Parser)]
#[command(no_binary_name = true)]
enum Task {
    Classify {
        #[arg(long)]
        rows: Option<usize>,
        #[command(flatten)]
        args: cli::classify::Args,
    },
    Solve(AnswerArgs),
    Canon(AnswerArgs),
    Dedupe(dedupe::Args),
    Explain(OrderArgs),
    Generate {
        /// A pattern as text.
        #[arg(long)]
        drawn: Option<String>,
        #[command(flatten)]
        args: cli::generate::Args,
    },
    Merge {
        #[arg(long)]
        partial: bool,
        /// Pairs of a name and a report in JSON. Where that is empty, the name is the report's file.
        #[arg(required = true)]
        reports: Vec<OsString>,
    },
    /// The names of an ordering's techniques.
    Techniques(OrderArgs),
}

#[derive(clap::Args)]
struct AnswerArgs {
    #[arg(long)]
    rows: usize,
    #[command(flatten)]
    machine: MachineArgs,
}

/// Returns the task's result in JSON.
pub(super) fn run(arguments: Vec<OsString>, caller: &Caller) -> Result<String, Failure> {
    let nothing = |()| "null".into();
    match Task::try_parse_from(arguments).map_err(refusal)? {
        Task::Classify { rows, args } => classify::run(&args, rows, caller),
        Task::Solve(args) => answer(Question::Solution, &args, caller).map(nothing),
        Task::Canon(args) => answer(Question::CanonicalForm, &args, caller).map(nothing),
        Task::Dedupe(args) => dedupe::run(&args, caller).map(nothing),
        Task::Explain(args) => explain(args.order, caller),
        Task::Generate { drawn, args } => make(&args, drawn.as_deref(), caller).map(nothing),
        Task::Merge { partial, reports } => merge(&reports, partial),
        Task::Techniques(args) => {
            Ok(serde_json::to_string(&Vec::from_iter(args.order.techniques().iter().map(|it| it.name())))?)
        }
    }
}

/// Clap's message without its advice on usage.
fn refusal(error: clap::Error) -> String {
    let message = error.render().to_string();
    let lines =
        message.lines().take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
    Vec::from_iter(lines.map(str::trim)).join(" ").trim_start_matches("error: ").trim_end().into()
}

fn answer(question: Question, args: &AnswerArgs, caller: &Caller) -> Result<(), Failure> {
    let pipeline = args.machine.pipeline()?;
    let rows = caller.rows("puzzles", args.rows, question.batch_limit(), pipeline.threads());
    jobs::answer(question, &pipeline, rows, args.machine.backend, |batch, text| {
        let (lines, mut out) = (Vec::from_iter(str::from_utf8(text)?.lines().map(Some)), Vec::new());
        Frame::new(&mut out, batch.records()).texts(lines.iter().copied());
        caller.tell(Event::Frame(out))
    })
}

fn explain(ordering: Ordering, caller: &Caller) -> Result<String, Failure> {
    let mut batch = Batch::default();
    caller.rows("puzzle", 1, 1, 1).fill(&mut batch)?;
    if let Some(malformed) = batch.malformed().first() {
        return Err(format!("this is no puzzle: {}", malformed.cause).into());
    }
    Ok(jobs::explain(None, batch.puzzles()[0].clone(), ordering).to_json().to_string())
}

fn merge(reports: &[OsString], partial: bool) -> Result<String, Failure> {
    let load = |[name, json]: &[OsString; 2]| {
        if json.is_empty() {
            return cli::merge::load(&Input::File(name.into()));
        }
        let name = name.to_string_lossy().into_owned();
        Report::from_json(&name, json.as_encoded_bytes()).map(|report| (name, report))
    };
    let reports = reports.as_chunks().0.iter().map(load).collect::<Result<_, _>>()?;
    let merged = if partial { jobs::merge_partial(reports) } else { jobs::merge(reports) }?;
    Ok(serde_json::to_string(&merged)?)
}

fn make(args: &cli::generate::Args, drawn: Option<&str>, caller: &Caller) -> Result<(), Failure> {
    let request = args.request(drawn.map(pattern_from_text).transpose()?)?;
    let warn = |text: String| caller.tell(Event::Warning(text)).map(drop);
    request.doubt().into_iter().try_for_each(|doubt| warn(doubt.to_string()))?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let generated = generate(&args.machine.pipeline()?, &request, seed, |puzzles, _| {
        if puzzles.is_empty() {
            return caller.is_there();
        }
        let mut out = Vec::new();
        Frame::new(&mut out, puzzles.len()).grids(puzzles.iter().map(Some));
        caller.tell(Event::Frame(out))
    })?;
    if generated.timed_out { warn(cli::generate::shortfall(&request, &generated)) } else { Ok(()) }
}
