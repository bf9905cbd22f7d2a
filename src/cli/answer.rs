//! `ninefold solve` and `ninefold canon`, which answer each record with one line.

use super::common::{InputArgs, MachineArgs};
use super::failure::{Exit, Failure};
use super::stream::Stream;
use crate::jobs::{Answer, Question};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(question: Question, args: &Args) -> Result<Exit, Failure> {
    let (job, list) = (Answer { question, backend: args.machine.backend.choice }, args.input.list()?);
    let mut stream = Stream::beside(list.inputs(), true)?;
    let log = job.run(&args.machine.pipeline()?, list, |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
}
