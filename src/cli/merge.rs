//! `ninefold merge`

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::common::{Exit, Failure};
use super::outputs::Outputs;
use super::targets::{ReportFormat, report_target};
use crate::input::{Input, spoken_name};
use crate::jobs;
use crate::output::{Destination, html, summary};
use crate::schema::Report;

/// A larger file is more likely a list or its records, and would fill the memory.
const MAX_REPORT_MIB: u64 = 1024;

#[derive(clap::Args)]
pub(super) struct Args {
    /// JSON reports of classify or merge; - is standard input
    #[arg(value_name = "REPORT.json", required = true)]
    reports: Vec<PathBuf>,

    /// Write the totals to a .json file or an .html page, or with - as JSON to standard output. May be repeated
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(report_target))]
    report: Vec<(Destination, ReportFormat)>,

    /// Allow missing shards. The result can be merged with them later
    #[arg(long)]
    partial: bool,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let inputs: Vec<_> = args.reports.into_iter().map(Input::from).collect();
    let outputs = Outputs::open(&inputs, None, &args.report)?;
    let reports = inputs.iter().map(load).collect::<Result<_, _>>()?;
    let report = if args.partial { jobs::merge_partial(reports) } else { jobs::merge(reports) }?;
    outputs.finish(&report, || html::report_page(&report), || summary(&report))?;
    Ok(Exit::Done)
}

pub(crate) fn load(input: &Input) -> Result<(String, Report), String> {
    let (name, mut bytes) = (spoken_name(&input.name()).to_owned(), Vec::new());
    let limit = MAX_REPORT_MIB << 20;
    let length = match input {
        Input::Stdin => io::stdin().take(limit).read_to_end(&mut bytes),
        Input::File(path) => File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)),
    };
    if length.map_err(|cause| format!("cannot read {name}: {cause}"))? as u64 == limit {
        return Err(format!("{name} is too large for a report: it has {MAX_REPORT_MIB} MiB or more"));
    }
    Report::from_json(&name, &bytes).map(|report| (name, report))
}
