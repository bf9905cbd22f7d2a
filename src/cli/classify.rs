//! `ninefold classify` and `score`, which is the same for a list with answers.

use std::path::PathBuf;

use ninefold::input::Shard;
use ninefold::jobs::{Classify, InputLog};
use ninefold::{Classifier, Field};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs};
use super::failure::{Exit, Failure};
use super::fields::LimitArgs;
use super::messages::tell;
use super::results::ResultArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    results: ResultArgs,

    /// Add fields to the records, comma-separated (see `ninefold fields`). A number or a boolean also gets a histogram
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    with: Vec<Field>,

    /// Also give the totals for each value of these fields, comma-separated, such as clues, file or kept.NAME
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    by: Vec<String>,

    #[command(flatten)]
    limits: LimitArgs,

    /// Take only share I of N of the input, I from 1. `ninefold merge` adds the reports up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Leave the sets of used techniques out of the report, of which they are most under expert
    #[arg(long)]
    no_sets: bool,

    /// Keep the finished work in this folder, so that the same command takes up a run that was killed
    #[arg(long, value_name = "FOLDER")]
    resume: Option<PathBuf>,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(clap::Args)]
#[command(mut_arg("with", |arg| arg.help("Add fields to the records, comma-separated (see `ninefold fields`), and give the accuracy by each")))]
#[command(mut_arg("keep", |arg| arg.help("Columns or keys of the input to carry into the records, comma-separated. The accuracy is given by each too")))]
pub(super) struct ScoreArgs {
    /// The column or JSON key that holds the answers: grids, or replies that end in one
    #[arg(long, value_name = "COLUMN")]
    answer: String,

    #[command(flatten)]
    shared: Args,
}

pub(super) fn score(ScoreArgs { answer, shared }: ScoreArgs) -> Result<Exit, Failure> {
    run(shared, Some(answer))
}

pub(super) fn run(args: Args, answer: Option<String>) -> Result<Exit, Failure> {
    let classifier = args.limits.apply(args.results.apply(args.machine.classifier(&args.ordering)?))?;
    let mut job = Classify::new(args.with.into_iter().fold(classifier, Classifier::with));
    job.ratings = args.results.has_report() && answer.is_none();
    job.by = args.by.iter().map(|name| args.results.field(name)).collect::<Result<_, _>>()?;
    job.no_sets = args.no_sets;
    job.resume = args.resume;
    let mut list = args.results.keeping(args.input.list()?);
    if let Some(shard) = args.shard {
        list = list.shard(shard);
    }
    if let Some(column) = answer {
        list = list.answer(column);
    }
    let mut outputs = args.results.open(list.inputs())?;
    let report = job.run(&args.slow.pipeline(&args.machine)?, list, &mut outputs)?;
    let mut exit = outputs.end_run(&InputLog::from(&report), |outputs| outputs.finish(&report))?;
    for field in job.by.iter().filter(|field| report.groups(field.name()).is_none()) {
        tell(&format!("warning: {field} has over 1,000 values, so the report has no groups for it"));
        exit = Exit::NeedsAttention;
    }
    Ok(exit)
}
