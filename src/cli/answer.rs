//! `ninefold solve`, `canon` and `rate`, which answer each record with one line.

use super::common::{InputArgs, MachineArgs, TimeLimitArgs};
use super::failure::{Exit, Failure};
use super::stream::Stream;
use crate::jobs::{Answer, LineFormat, Pipeline, Question, Rate};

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

#[derive(clap::Args)]
pub(super) struct RateArgs {
    #[command(flatten)]
    solving: SolveArgs,

    /// Each line, with %g for the puzzle, %r %p %d for ER, EP and ED, %n for the record's number, %e for the seconds taken and %% for %
    #[arg(long, value_name = "TEXT", default_value = "%g ED=%r/%p/%d", allow_hyphen_values = true)]
    format: LineFormat,
}

pub(super) fn rate(
    RateArgs { solving: SolveArgs { shared, slow }, format }: RateArgs,
) -> Result<Exit, Failure> {
    let (pipeline, list) = (slow.pipeline(&shared.machine)?, shared.input.list()?);
    let mut stream = Stream::beside(list.inputs(), true)?;
    let job = Rate { format, backend: shared.machine.backend.choice };
    let log = job.run(&pipeline, list, |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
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
