//! Classifies rows or files, and hands the records over as columns or writes them to a file.

use std::time::Instant;

use super::job::{Caller, Event, Supply};
use super::records::ColumnWriter;
use crate::cli::classify::Args;
use crate::cli::common::Failure;
use crate::input::Batch;
use crate::jobs::{self, Classified, InputLog};
use crate::schema::Run;
use crate::solver::Outcomes;

/// Reads the caller's `rows`, if any, in place of files. Records meant for standard output become columns.
pub(super) fn run(args: &Args, rows: Option<usize>, caller: &Caller) -> Result<String, Failure> {
    let (start, plan, pipeline) = (Instant::now(), args.plan(), args.machine.pipeline()?);
    let (settings, threads, as_columns) = (&plan.settings, pipeline.threads(), args.prints_records());
    let (supply, mut outputs) = match rows {
        Some(count) => (caller.rows("<rows>", count, settings.batch_limit(), threads), None),
        None => {
            let (inputs, reader) = args.reader(&plan, threads)?;
            let is_written = plan.format.is_some() && !as_columns;
            let outputs = is_written.then(|| args.outputs(&plan, &inputs)).transpose()?;
            (Supply::Files(caller, reader.into()), outputs)
        }
    };
    let new_formatter = || {
        let mut columns = as_columns.then(|| ColumnWriter::new(&plan, rows.is_none()));
        let mut write_text = plan.formatter();
        move |batch: &Batch, outcomes: &Outcomes, out: &mut Vec<u8>| match &mut columns {
            Some(columns) => columns.write(batch, outcomes, out),
            None => write_text(batch, outcomes, out),
        }
    };
    let mut log = InputLog::default();
    let Classified { tally, examples, ratings } =
        jobs::classify(&pipeline, supply, settings, &plan.kept, new_formatter, |batch, records| {
            log.note(batch);
            if as_columns && batch.records() > 0 {
                return caller.tell(Event::Frame(records.into()));
            }
            outputs.iter_mut().try_for_each(|outputs| outputs.write_records(records))?;
            caller.is_there()
        })?;
    let report = tally.report(Run { examples, ratings, ..log.run(settings.backend, threads, start) });
    let report = serde_json::to_string(&report)?;
    let _ = caller.is_there()?;
    outputs.map(|outputs| outputs.finish_records()).transpose()?;
    Ok(report)
}
