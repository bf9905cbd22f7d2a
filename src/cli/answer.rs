//! `ninefold solve`, `canon`, `rate` and `minimize`, which answer each record with one line.

use super::common::{InputArgs, MachineArgs, TimeLimitArgs, one_of, seed_or_chosen};
use super::failure::{Exit, Failure};
use super::stream::Stream;
use crate::error::Error;
use crate::input::List;
use crate::jobs::{Answer, Flow, InputLog, LineFormat, Minimize, Pipeline, Progress, Question, Rate};
use crate::solver::{Backend, Symmetry};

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

#[derive(clap::Args)]
pub(super) struct MinimizeArgs {
    #[command(flatten)]
    solving: SolveArgs,

    /// The same seed and list give the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Drop clues only together with their images under this symmetry
    #[arg(long, value_name = "S", default_value = "none", value_parser = one_of(Symmetry::NAMED))]
    symmetry: Symmetry,
}

pub(super) fn minimize(MinimizeArgs { solving, seed, symmetry }: MinimizeArgs) -> Result<Exit, Failure> {
    answer(
        &solving.shared,
        &solving.slow.pipeline(&solving.shared.machine)?,
        |pipeline, list, backend, write| {
            Minimize { seed: seed_or_chosen(seed), symmetry, backend }.run(pipeline, list, write)
        },
    )
}

pub(super) fn rate(RateArgs { solving, format }: RateArgs) -> Result<Exit, Failure> {
    answer(
        &solving.shared,
        &solving.slow.pipeline(&solving.shared.machine)?,
        |pipeline, list, backend, write| Rate { format, backend }.run(pipeline, list, write),
    )
}

pub(super) fn solve(args: &SolveArgs) -> Result<Exit, Failure> {
    ask(Question::Solution, &args.shared, &args.slow.pipeline(&args.shared.machine)?)
}

pub(super) fn canon(args: &Args) -> Result<Exit, Failure> {
    ask(Question::CanonicalForm, args, &args.machine.pipeline()?)
}

fn ask(question: Question, args: &Args, pipeline: &Pipeline) -> Result<Exit, Failure> {
    answer(args, pipeline, |pipeline, list, backend, write| {
        Answer { question, backend }.run(pipeline, list, write)
    })
}

/// Streams the lines of a job.
fn answer(
    args: &Args,
    pipeline: &Pipeline,
    job: impl FnOnce(&Pipeline, List, Backend, &mut dyn FnMut(&[u8], Progress) -> Flow) -> Result<InputLog, Error>,
) -> Result<Exit, Failure> {
    let list = args.input.list()?;
    let mut stream = Stream::beside(list.inputs(), true)?;
    let log =
        job(pipeline, list, args.machine.backend.choice, &mut |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
}
