//! `ninefold bench`

mod args;

use std::path::PathBuf;

pub(super) use args::Args;

use super::common::{conclude, note_skipped};
use super::failure::{Exit, Failure};
use super::outputs::Outputs;
use super::targets::ReportFormat;
use crate::bench::stored::{Benchmark, Verdict};
use crate::bench::{self, show};
use crate::error::ErrorKind;
use crate::input::Input;
use crate::jobs::InputLog;
use crate::output::Output;
use crate::output::progress::Activity;
use crate::output::{Destination, Document};

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if !args.history.is_empty() {
        return history(args);
    }
    let list = args.input.names_files().then(|| args.input.list()).transpose()?;
    let mut targets = args.report.clone();
    targets.extend(args.save.clone().map(|path| (Destination::from(path), ReportFormat::Json)));
    let inputs = args.other_inputs().chain(list.iter().flat_map(|list| list.inputs().to_vec()));
    let (outputs, mut log) = (Outputs::open(&Vec::from_iter(inputs), None, &targets)?, InputLog::default());
    let plan = args.plan(list, &mut log)?;
    let activity = Activity::new();
    on_interrupt(bench::clear_away);
    let result = bench::bench(&plan, &|text| activity.show(text));
    let result = result.map_err(|cause| ErrorKind::System.because(cause.to_string()).caused_by(cause))?;
    drop(activity);
    let document = Document::from(&result);
    outputs.finish(|format, to| format.write(&result, &document, to), || document.to_text())?;
    note_skipped(&log);
    Ok(exit_status(&result, conclude(&log)))
}

/// Has `clear_away` run before a signal ends the process.
fn on_interrupt(clear_away: fn()) {
    #[cfg(unix)]
    let ignored = super::system::ignored_signals();
    // Without the handler, an interrupt merely leaves the temporary folder behind.
    let _ = ctrlc::set_handler(move || {
        clear_away();
        std::process::exit(130);
    });
    #[cfg(unix)]
    super::system::ignore(&ignored);
}

#[derive(clap::Args)]
pub(super) struct PeakMemoryArgs {
    #[arg(required = true)]
    command: Vec<std::ffi::OsString>,
}

pub(super) fn peak_memory(args: &PeakMemoryArgs) -> Result<Exit, Failure> {
    let bytes =
        bench::peak_memory(&args.command).map_err(|cause| ErrorKind::System.because(cause.to_string()))?;
    Output::stdout().write(format!("{bytes}\n").as_bytes())?;
    Ok(Exit::Done)
}

fn history(args: &Args) -> Result<Exit, Failure> {
    let outputs =
        Outputs::open(&Vec::from_iter(args.history.iter().cloned().map(Input::File)), None, &args.report)?;
    let load =
        |path: &PathBuf| bench::load_benchmark(path).map(|result| (path.display().to_string(), result));
    let mut results = args.history.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    results.sort_by(|(_, a), (_, b)| a.context.date.cmp(&b.context.date));
    let (document, stored) =
        (show::history_document(&results), Vec::from_iter(results.iter().map(|(_, it)| it)));
    outputs.finish(|format, to| format.write(&stored, &document, to), || document.to_text())?;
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
