//! `ninefold bench`

mod args;

use std::path::PathBuf;

pub(super) use args::Args;

use super::common::{Exit, Failure, conclude, note_skipped};
use super::targets::{BenchFormat, check_apart};
use crate::bench::stored::{Benchmark, Verdict};
use crate::input::Input;
use crate::output::{Activity, Destination, Sink};
use crate::{bench, jobs::InputLog};

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if !args.history.is_empty() {
        return history(args);
    }
    let inputs = if args.input.names_files() { args.input.inputs()? } else { Vec::new() };
    let mut targets = args.report.clone();
    targets.extend(args.save.clone().map(|path| (Destination::from(path), BenchFormat::Json)));
    let outputs = Outputs::open(&args.other_inputs().chain(inputs.clone()).collect::<Vec<_>>(), &targets)?;
    let mut log = InputLog::default();
    let plan = args.plan(&inputs, &mut log)?;
    let activity = Activity::new();
    let result = bench::bench(&plan, &|text| activity.show(text))?;
    drop(activity);
    outputs.finish(|format| match format {
        None => Ok(bench::show::summary(&result)),
        Some(BenchFormat::Json) => serde_json::to_string_pretty(&result).map(|text| text + "\n"),
        Some(BenchFormat::Markdown) => Ok(bench::show::markdown(&result)),
        Some(BenchFormat::Html) => Ok(bench::show::page(&result)),
    })?;
    note_skipped(&log);
    Ok(exit_status(&result, conclude(&log)))
}

fn history(args: &Args) -> Result<Exit, Failure> {
    let outputs =
        Outputs::open(&args.history.iter().cloned().map(Input::File).collect::<Vec<_>>(), &args.report)?;
    let load =
        |path: &PathBuf| bench::load_benchmark(path).map(|result| (path.display().to_string(), result));
    let mut results = args.history.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    results.sort_by(|(_, a), (_, b)| a.context.date.cmp(&b.context.date));
    outputs.finish(|format| match format {
        None => Ok(bench::show::history_summary(&results)),
        Some(BenchFormat::Json) => {
            serde_json::to_string_pretty(&Vec::from_iter(results.iter().map(|(_, it)| it)))
                .map(|text| text + "\n")
        }
        Some(BenchFormat::Markdown) => Ok(bench::show::history_markdown(&results)),
        Some(BenchFormat::Html) => Ok(bench::show::history_page(&results)),
    })?;
    Ok(Exit::Done)
}

fn exit_status(result: &Benchmark, after_reading: Exit) -> Exit {
    let peer_failed = result.peers.iter().any(|peer| peer.fault.is_some());
    match result.gate.as_ref().map(|gate| gate.verdict) {
        Some(verdict) if verdict.is_regression() => Exit::NeedsAttention,
        None if result.cases.iter().any(|case| case.fault.is_some()) => Exit::NeedsAttention,
        _ if peer_failed => Exit::NeedsAttention,
        Some(Verdict::Inconclusive) => Exit::NoVerdict,
        _ => after_reading,
    }
}

/// The files asked for, opened before the work starts, and the summary unless one of them is standard output.
struct Outputs(Vec<(Sink, Option<BenchFormat>)>);

impl Outputs {
    fn open(inputs: &[Input], targets: &[(Destination, BenchFormat)]) -> Result<Self, Failure> {
        let destinations: Vec<_> = targets.iter().map(|(to, _)| to).collect();
        check_apart(inputs, &destinations)?;
        let sinks = targets.iter().map(|(to, format)| Sink::open(to).map(|sink| (sink, Some(*format))));
        let summary = (!destinations.contains(&&Destination::Stdout)).then(|| Ok((Sink::stdout(), None)));
        Ok(Self(sinks.chain(summary).collect::<Result<_, _>>()?))
    }

    fn finish(
        mut self,
        render: impl Fn(Option<BenchFormat>) -> serde_json::Result<String>,
    ) -> Result<(), Failure> {
        for (sink, format) in &mut self.0 {
            sink.write(render(*format)?.as_bytes())?;
        }
        Ok(Sink::finish_all(self.0.into_iter().map(|(sink, _)| sink))?)
    }
}
