//! `ninefold merge`

use std::path::PathBuf;

use super::failure::{Exit, Failure};
use super::outputs::Outputs;
use super::results::ReportArgs;
use crate::input::Input;
use crate::jobs::{Merge, Report};
use crate::output::Document;

#[derive(clap::Args)]
pub(super) struct Args {
    /// JSON reports of classify or merge; - is standard input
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
    let reports = inputs.iter().map(Report::load).collect::<Result<_, _>>()?;
    let report = Merge { partial: args.partial, count_repeats: args.count_repeats }.run(reports)?;
    let document = Document::from(&report);
    outputs.finish(|format, to| format.write(&report, &document, to), || document.to_text())?;
    Ok(Exit::Done)
}
