//! `ninefold classify`

use std::iter;
use std::time::Instant;

use super::common::{Exit, Failure, InputArgs, MachineArgs, OrderArgs, stop_if};
use super::conditions::one_of;
use super::outputs::Outputs;
use super::results::{ResultArgs, end_run};
use crate::input::{Batch, Input, ReadOptions, Reader, Shard};
use crate::jobs::{self, Classified, Derived, Deriver, Flow, InputLog};
use crate::output::{Progress, RecordFormat, RecordWriter, html, summary};
use crate::schema::Run;
use crate::solver::{Outcomes, Settings};

const GRIDS: [(&str, Derived); 2] = [("solution", Derived::Solution), ("canon", Derived::Canon)];

#[derive(clap::Args)]
pub(crate) struct Args {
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
    pub machine: MachineArgs,
}

/// What a run finds out, and what its records hold.
pub(crate) struct Plan {
    pub settings: Settings,
    pub format: Option<RecordFormat>,
    pub kept: Vec<String>,
    pub grids: Vec<(&'static str, Derived)>,
}

impl Plan {
    /// One worker's means to append a batch's records as text.
    pub(crate) fn formatter(&self) -> impl FnMut(&Batch, &Outcomes, &mut Vec<u8>) + Send {
        let mut writer = self.format.map(|format| RecordWriter::new(format, &self.settings, &self.kept));
        if let Some(writer) = &mut writer {
            writer.grids.extend(self.grids.iter().map(|&(name, _)| (name, Vec::new())));
        }
        let mut deriver = Deriver::new(self.settings.backend);
        move |batch: &Batch, outcomes: &Outcomes, text: &mut Vec<u8>| {
            let Some(writer) = &mut writer else { return };
            for (&(_, what), (_, column)) in self.grids.iter().zip(&mut writer.grids) {
                deriver.derive(what, batch.puzzles(), column);
            }
            writer.write(batch, outcomes, text);
        }
    }
}

impl Args {
    pub(crate) fn plan(&self) -> Plan {
        Plan {
            settings: self.results.settings(self.ordering.order.clone(), self.machine.backend),
            format: self.results.record_format(),
            kept: self.results.kept(),
            grids: GRIDS.into_iter().filter(|(_, it)| self.with.contains(it)).collect(),
        }
    }

    pub(crate) fn prints_records(&self) -> bool {
        self.results.prints_records()
    }

    pub(crate) fn reader(&self, plan: &Plan, threads: usize) -> Result<(Vec<Input>, Reader), Failure> {
        let inputs = self.input.inputs()?;
        let options = ReadOptions { keep: plan.kept.clone(), shard: self.shard, ..self.input.options() };
        let batch_limit = self.results.batch_limit(&inputs, iter::once(("", &plan.settings)));
        // A further grid, held and then written, takes about half the memory of a record.
        let batch_limit = (2 * batch_limit).div_ceil(2 + plan.grids.len());
        let reader = Reader::new(&inputs, options, batch_limit, threads)?;
        Ok((inputs, reader))
    }

    /// The open outputs, with the records' header written.
    pub(crate) fn outputs(&self, plan: &Plan, inputs: &[Input]) -> Result<Outputs, Failure> {
        let mut outputs = self.results.open(inputs)?;
        let names = Vec::from_iter(plan.grids.iter().map(|&(name, _)| name));
        let header = plan.format.map(|format| format.header(&plan.settings, &names, &plan.kept));
        outputs.write_records(&header.unwrap_or_default())?;
        Ok(outputs)
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let (start, plan, pipeline) = (Instant::now(), args.plan(), args.machine.pipeline()?);
    let Plan { settings, kept, .. } = &plan;
    let (inputs, reader) = args.reader(&plan, pipeline.threads())?;
    let mut outputs = args.outputs(&plan, &inputs)?;

    let mut log = InputLog::default();
    let mut progress = Progress::new(reader.bytes_waiting(), args.prints_records());
    let new_formatter = || plan.formatter();
    let rated = if args.results.has_report() { &kept[..] } else { &[] };
    let Classified { tally, examples, ratings } =
        jobs::classify(&pipeline, reader, settings, rated, new_formatter, |batch, text| -> Flow<Failure> {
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
