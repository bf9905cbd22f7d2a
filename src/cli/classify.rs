//! `ninefold classify`

use std::iter;
use std::time::Instant;

use super::common::{Exit, Failure, InputArgs, MachineArgs, OrderArgs, stop_if};
use super::conditions::one_of;
use super::results::{ResultArgs, end_run};
use crate::input::{Batch, ReadOptions, Reader, Shard};
use crate::jobs::{self, Classified, Derived, Deriver, Flow, InputLog};
use crate::output::{Progress, RecordWriter, html, summary};
use crate::schema::Run;
use crate::solver::Outcomes;

const GRIDS: [(&str, Derived); 2] = [("solution", Derived::Solution), ("canon", Derived::Canon)];

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    results: ResultArgs,

    /// Add each puzzle's solution or canonical form to the records, comma-separated
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', requires = "records", value_parser = one_of(GRIDS))]
    with: Vec<Derived>,

    /// Take only share I of N of the input, I from 1. `ninefold merge` adds the reports up
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let start = Instant::now();
    let settings = args.results.settings(args.ordering.order, args.machine.backend);
    let inputs = args.input.inputs()?;
    let pipeline = args.machine.pipeline()?;
    let (format, kept) = (args.results.record_format(), args.results.kept());
    let options = ReadOptions { keep: kept.clone(), shard: args.shard, ..args.input.options() };
    let batch_limit = args.results.batch_limit(&inputs, iter::once(("", &settings)));
    let (names, grids): (Vec<_>, Vec<_>) = GRIDS.into_iter().filter(|(_, it)| args.with.contains(it)).unzip();
    // A further grid, held and then written, takes about half the memory of a record.
    let batch_limit = (2 * batch_limit).div_ceil(2 + grids.len());
    let reader = Reader::new(&inputs, options, batch_limit, pipeline.threads())?;
    let mut outputs = args.results.open(&inputs)?;
    outputs.write_records(
        format.map(|format| format.header(&settings, &names, &kept)).unwrap_or_default().as_slice(),
    )?;

    let mut log = InputLog::default();
    let mut progress = Progress::new(reader.bytes_waiting(), args.results.prints_records());
    let new_formatter = || {
        let mut writer = format.map(|format| RecordWriter::new(format, &settings, &kept));
        if let Some(writer) = &mut writer {
            writer.grids.extend(names.iter().map(|&name| (name, Vec::new())));
        }
        let (mut deriver, grids) = (Deriver::new(settings.backend), &grids);
        move |batch: &Batch, outcomes: &Outcomes, text: &mut Vec<u8>| {
            let Some(writer) = &mut writer else { return };
            for (&what, (_, column)) in grids.iter().zip(&mut writer.grids) {
                deriver.derive(what, batch.puzzles(), column);
            }
            writer.write(batch, outcomes, text);
        }
    };
    let rated = if args.results.has_report() { &kept[..] } else { &[] };
    let Classified { tally, examples, ratings } =
        jobs::classify(&pipeline, reader, &settings, rated, new_formatter, |batch, text| -> Flow<Failure> {
            log.note(batch);
            progress.update(batch.bytes_read, log.records);
            outputs.write_records(text)?;
            Ok(stop_if(outputs.are_unwanted()))
        })?;
    drop(progress);
    end_run(outputs, &log, |outputs| {
        let run = log.run(settings.backend, pipeline.threads(), start);
        let report = tally.report(Run { examples, ratings, ..run });
        outputs.finish(&report, || html::report_page(&report), || summary(&report))
    })
}
