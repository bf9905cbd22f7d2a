//! `ninefold bench`

mod args;

use ninefold::bench::{self, FailedPuzzle, History, Outcome};
use ninefold::input::Input;
use ninefold::output::{Destination, Output, ReportFormat, check_apart};
use ninefold::{Error, ErrorKind};

use super::failure::{Exit, Failure};
use super::interrupt::on_interrupt;
use super::messages::{conclude, note_skipped};
use super::outputs::Outputs;
use super::progress::Activity;

pub(super) use args::Args;

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    if !args.history.is_empty() {
        return history(args);
    }
    let list = args.input.names_files().then(|| args.input.list()).transpose()?;
    let mut targets = args.report.clone();
    targets.extend(args.save.clone().map(|path| (Destination::from(path), ReportFormat::Json)));
    let inputs = args.other_inputs().chain(list.iter().flat_map(|list| list.inputs().to_vec()));
    let inputs = Vec::from_iter(inputs);
    let failures = args.failures.clone().map(Destination::from);
    check_apart(&inputs, &Vec::from_iter(targets.iter().map(|(to, _)| to).chain(&failures)))?;
    let mut outputs = Outputs::open(&inputs, None, &targets)?;
    if failures == Some(Destination::Stdout) {
        outputs = outputs.without_summary();
    }
    let mut failures = failures.as_ref().map(Output::open).transpose()?;
    let job = args.job()?;
    let activity = Activity::new();
    on_interrupt(|| {
        bench::clear_away();
        std::process::exit(Exit::Interrupted as i32);
    });
    let run = job.run(list, &|text| activity.show(text))?;
    drop(activity);
    if let Some((output, path)) = failures.as_mut().zip(args.failures.as_ref()) {
        output.write(&FailedPuzzle::list(&run.failures, path))?;
    }
    outputs.finish_beside(&run.benchmark, failures)?;
    note_skipped(&run.log);
    let after_reading = conclude(&run.log);
    Ok(match run.benchmark.outcome() {
        Outcome::Passed => after_reading,
        Outcome::Failed => Exit::NeedsAttention,
        Outcome::Inconclusive => Exit::NoVerdict,
    })
}

#[derive(clap::Args)]
pub(super) struct PeakMemoryArgs {
    #[arg(required = true)]
    command: Vec<std::ffi::OsString>,
}

pub(super) fn peak_memory(args: &PeakMemoryArgs) -> Result<Exit, Failure> {
    let bytes = bench::peak_memory(&args.command)
        .map_err(|cause| Error::new(ErrorKind::System, cause.to_string()))?;
    Output::stdout().write(format!("{bytes}\n").as_bytes())?;
    Ok(Exit::Done)
}

fn history(args: &Args) -> Result<Exit, Failure> {
    let outputs =
        Outputs::open(&Vec::from_iter(args.history.iter().cloned().map(Input::File)), None, &args.report)?;
    outputs.finish(&History::read(&args.history)?)?;
    Ok(Exit::Done)
}
