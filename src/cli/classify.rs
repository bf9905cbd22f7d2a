//! `ninefold classify`

use std::time::Instant;

use clap::builder::{PathBufValueParser, TypedValueParser};
use indexmap::IndexSet;

use super::common::{Exit, Failure, InputArgs, MachineArgs, conclude, note_skipped, stop_if};
use super::outputs::Outputs;
use super::targets::{ReportFormat, records_target, report_target};
use crate::input::{Batch, Input, ReadOptions, Reader};
use crate::jobs::{self, Classified, Flow, InputLog};
use crate::output::{Destination, Progress, RecordFormat, RecordWriter, html, summary};
use crate::schema::Run;
use crate::solver::{Ordering, Outcomes, Settings};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Techniques and presets in the order to try them, comma-separated (see `ninefold techniques`)
    #[arg(long, value_name = "LIST", default_value = "human")]
    order: Ordering,

    /// Write the totals to a .json file or an .html page, or with - as JSON to standard output. May be repeated
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(report_target))]
    report: Vec<(Destination, ReportFormat)>,

    /// Write a record for each puzzle to a .jsonl, .csv or .tsv file, or with - as JSON Lines to standard output
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(records_target))]
    records: Option<(Destination, RecordFormat)>,

    /// Columns or keys of the input to carry into the records, comma-separated; numbers count from 1. Reports set ratings among them against the hardest technique
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    keep: Vec<String>,

    /// Count how often each technique fired
    #[arg(long)]
    counts: bool,

    /// Find the techniques without which each solved puzzle gets stuck
    #[arg(long)]
    essential: bool,

    /// Skip the solution count: an unsolved puzzle without a contradiction is stuck
    #[arg(long)]
    assume_unique: bool,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let start = Instant::now();
    let Args { order: ordering, counts, essential, assume_unique, .. } = args;
    let settings = Settings { ordering, backend: args.machine.backend, counts, essential, assume_unique };
    let (records_to, format) = args.records.unzip();
    let inputs = args.input.inputs()?;
    let pipeline = args.machine.pipeline()?;
    let kept: Vec<_> = args.keep.into_iter().collect::<IndexSet<_>>().into_iter().collect();
    let options = ReadOptions { keep: kept.clone(), ..args.input.options() };
    let reader = Reader::new(&inputs, options, batch_limit(&settings, format, &inputs), pipeline.threads())?;
    let mut outputs = Outputs::open(&inputs, records_to.as_ref(), &args.report)?;
    outputs
        .write_records(format.map(|format| format.header(&settings, &kept)).unwrap_or_default().as_slice())?;

    let mut log = InputLog::default();
    let mut progress = Progress::new(reader.bytes_waiting(), records_to == Some(Destination::Stdout));
    let new_formatter = || {
        let mut writer = format.map(|format| RecordWriter::new(format, &settings, &kept));
        move |batch: &Batch, outcomes: &Outcomes, text: &mut Vec<u8>| {
            writer.iter_mut().for_each(|writer| writer.write(batch, outcomes, text));
        }
    };
    let rated = if args.report.is_empty() { &[][..] } else { &kept };
    let Classified { tally, examples, ratings } =
        jobs::classify(&pipeline, reader, &settings, rated, new_formatter, |batch, text| -> Flow<Failure> {
            log.note(batch);
            progress.update(batch.bytes_read, log.records);
            outputs.write_records(text)?;
            Ok(stop_if(outputs.are_unwanted()))
        })?;
    drop(progress);
    if outputs.are_unwanted() {
        return Ok(Exit::Done);
    }
    if !outputs.has_summary() {
        note_skipped(&log);
    }
    let report =
        tally.report(Run { examples, ratings, ..log.run(settings.backend, pipeline.threads(), start) });
    outputs.finish(&report, || html::report_page(&report), || summary(&report))?;
    Ok(conclude(&log))
}

fn batch_limit(settings: &Settings, format: Option<RecordFormat>, inputs: &[Input]) -> usize {
    let longest_name = inputs.iter().map(|input| input.name().len()).max().unwrap_or(0);
    let for_records = format.map_or(usize::MAX, |_| RecordWriter::batch_limit(settings, longest_name));
    settings.batch_limit().min(for_records)
}
