//! `ninefold calibrate`

use std::path::{Path, PathBuf};

use ninefold::input::Input;
use ninefold::jobs::Calibrate;
use ninefold::output::{Destination, Output, check_apart};
use ninefold::{Error, Field};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::messages::{conclude, note_skipped, tell, with_flags};
use super::progress::Meter;
use super::targets::target;

#[derive(clap::Args)]
#[command(mut_arg("order", |arg| arg.help("The ordering of the new scale [default: that of --scale, or whichever of a few fits best]")))]
#[command(mut_arg("scale", |arg| arg.help("Take the ordering and the weights from this scale")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The column or JSON key that holds each puzzle's level; numbers count from 1
    #[arg(long, value_name = "COLUMN")]
    label: String,
    /// The labels from the easiest to the hardest, comma-separated
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', required = true)]
    levels: Vec<String>,
    /// The .toml file to write the scale to, or - for standard output
    #[arg(long, short, value_name = "FILE", value_parser = target(toml))]
    output: (Destination, ()),
    /// Further numbers that the levels may test, comma-separated (see `ninefold fields`)
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    with: Vec<Field>,
    #[command(flatten)]
    ordering: OrderArgs,
    #[command(flatten)]
    slow: TimeLimitArgs,
    #[command(flatten)]
    machine: MachineArgs,
}

fn toml(path: &Path) -> Result<(), Error> {
    let is_toml = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    if is_toml { Ok(()) } else { Err(usage("name a .toml file")) }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let mut job = Calibrate::new(Some(args.label), args.levels);
    job.classifier = args.ordering.is_given().then(|| args.ordering.classifier()).transpose()?;
    job.fields = args.with;
    job.backend = args.machine.backend.choice;
    let list = args.input.list()?;
    let scale_file =
        args.ordering.scale.scale.clone().filter(|path: &PathBuf| path.is_file()).map(Input::File);
    let (destination, ()) = &args.output;
    check_apart(&Vec::from_iter(list.inputs().iter().cloned().chain(scale_file)), &[destination])?;
    let mut output = Output::open(destination)?;
    let mut meter = Meter::new(false);
    let calibrated = job.run(&args.slow.pipeline(&args.machine)?, list, |progress| meter.show(progress))?;
    meter.clear();
    output.write(calibrated.scale.to_toml().as_bytes())?;
    Output::finish_all([output])?;
    let summary = calibrated.to_document().to_text();
    match destination {
        Destination::Stdout => summary.lines().for_each(tell),
        Destination::File(_) => Output::stdout().write(summary.as_bytes())?,
    }
    note_skipped(&calibrated.log);
    calibrated.warnings.iter().for_each(|warning| tell(&format!("warning: {}", with_flags(warning))));
    let exit = conclude(&calibrated.log);
    Ok(if calibrated.warnings.is_empty() { exit } else { Exit::NeedsAttention })
}
