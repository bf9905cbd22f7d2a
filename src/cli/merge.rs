//! `ninefold merge`

use std::path::PathBuf;

use ninefold::input::Input;
use ninefold::jobs::{Merge, Report};

use super::failure::{Exit, Failure};
use super::outputs::Outputs;
use super::results::ReportArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// JSON reports of classify, score or merge; - is standard input
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,

    #[command(flatten)]
    totals: ReportArgs,

    /// Allow missing shards. The result can be merged with them later
    #[arg(long)]
    partial: bool,

    /// Count whole lists with the same content each, and do not take them for a mistake
    #[arg(long)]
    count_repeats: bool,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let inputs: Vec<_> = args.reports.into_iter().map(Input::from).collect();
    let outputs = Outputs::open(&inputs, None, &args.totals.report)?;
    let read = |input: &Input| Report::read_input(input).map(|report| (input.to_string(), report));
    let mut job = Merge::default();
    job.partial = args.partial;
    job.count_repeats = args.count_repeats;
    outputs.finish(&job.run(inputs.iter().map(read).collect::<Result<_, _>>()?)?)?;
    Ok(Exit::Done)
}
