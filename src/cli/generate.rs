//! `ninefold generate`

use super::common::{Exit, Failure, MachineArgs, seed_or_chosen, stop_if};
use crate::jobs::{self, Flow};
use crate::output::{Progress, Sink};

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N")]
    count: u64,

    /// The same seed gives the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let seed = seed_or_chosen(args.seed);
    let (mut stdout, mut progress) = (Sink::stdout(), Progress::new(Some(args.count), true));
    let consume = |made, text: &[u8]| -> Flow<Failure> {
        progress.update(made, made);
        stdout.write(text)?;
        Ok(stop_if(stdout.is_closed()))
    };
    jobs::generate(&args.machine.pipeline()?, args.machine.backend, seed, args.count, consume)?;
    Ok(Exit::Done)
}
