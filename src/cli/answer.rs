//! `ninefold solve` and `ninefold canon`, which answer each record with one line.

use super::common::{InputArgs, MachineArgs, TimeLimitArgs};
use super::failure::{Exit, Failure};
use super::stream::Stream;
use crate::jobs::{Answer, Pipeline, Question};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(clap::Args)]
pub(super) struct SolveArgs {
    #[command(flatten)]
    shared: Args,

    #[command(flatten)]
    slow: TimeLimitArgs,
}

pub(super) fn solve(args: &SolveArgs) -> Result<Exit, Failure> {
    run(Question::Solution, &args.shared, &args.slow.pipeline(&args.shared.machine)?)
}

pub(super) fn canon(args: &Args) -> Result<Exit, Failure> {
    run(Question::CanonicalForm, args, &args.machine.pipeline()?)
}

fn run(question: Question, args: &Args, pipeline: &Pipeline) -> Result<Exit, Failure> {
    let (job, list) = (Answer { question, backend: args.machine.backend.choice }, args.input.list()?);
    let mut stream = Stream::beside(list.inputs(), true)?;
    let log = job.run(pipeline, list, |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
}
