//! `ninefold classify`

use std::iter;
use std::time::Instant;

use super::common::{Exit, Failure, InputArgs, MachineArgs, OrderArgs, stop_if};
use super::results::{ResultArgs, end_run};
use crate::input::{Batch, ReadOptions, Reader};
use crate::jobs::{self, Classified, Flow, InputLog};
use crate::output::{Progress, RecordWriter, html, summary};
use crate::schema::Run;
use crate::solver::Outcomes;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    results: ResultArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let start = Instant::now();
    let settings = args.results.settings(args.ordering.order, args.machine.backend);
    let inputs = args.input.inputs()?;
    let pipeline = args.machine.pipeline()?;
    let (format, kept) = (args.results.record_format(), args.results.kept());
    let options = ReadOptions { keep: kept.clone(), ..args.input.options() };
    let batch_limit = args.results.batch_limit(&inputs, iter::once(("", &settings)));
    let reader = Reader::new(&inputs, options, batch_limit, pipeline.threads())?;
    let mut outputs = args.results.open(&inputs)?;
    outputs
        .write_records(format.map(|format| format.header(&settings, &kept)).unwrap_or_default().as_slice())?;

    let mut log = InputLog::default();
    let mut progress = Progress::new(reader.bytes_waiting(), args.results.prints_records());
    let new_formatter = || {
        let mut writer = format.map(|format| RecordWriter::new(format, &settings, &kept));
        move |batch: &Batch, outcomes: &Outcomes, text: &mut Vec<u8>| {
            writer.iter_mut().for_each(|writer| writer.write(batch, outcomes, text));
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
