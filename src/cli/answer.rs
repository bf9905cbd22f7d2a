//! `ninefold solve`, `canon`, `rate` and `minimize`, which answer each record with one line.

use ninefold::Symmetry;
use ninefold::input::List;
use ninefold::jobs::{Answer, LineFormat, Minimize, Pipeline, Question, Rate};

use super::common::{InputArgs, MachineArgs, TimeLimitArgs, one_of, seed_or_chosen};
use super::failure::{Exit, Failure};
use super::stream::Stream;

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
    let SolveArgs { shared, slow } = solving;
    let (list, mut stream) = shared.open()?;
    let mut job = Minimize::new(seed_or_chosen(seed));
    job.symmetry = symmetry;
    job.backend = shared.machine.backend.choice;
    let log =
        job.run(&slow.pipeline(&shared.machine)?, list, |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
}

pub(super) fn rate(RateArgs { solving, format }: RateArgs) -> Result<Exit, Failure> {
    let SolveArgs { shared, slow } = solving;
    let (list, mut stream) = shared.open()?;
    let mut job = Rate::default();
    job.format = format;
    job.backend = shared.machine.backend.choice;
    let log = job.run(&slow.pipeline(&shared.machine)?, list, |batch, progress| {
        let mut text = Vec::new();
        batch.iter().for_each(|rated| job.format.write(rated, &mut text));
        stream.write(&text, progress)
    })?;
    Ok(stream.end(&log, None))
}

pub(super) fn solve(args: &SolveArgs) -> Result<Exit, Failure> {
    ask(Question::Solution, &args.shared, &args.slow.pipeline(&args.shared.machine)?)
}

pub(super) fn canon(args: &Args) -> Result<Exit, Failure> {
    ask(Question::CanonicalForm, args, &args.machine.pipeline()?)
}

fn ask(question: Question, args: &Args, pipeline: &Pipeline) -> Result<Exit, Failure> {
    let (list, mut stream) = args.open()?;
    let mut job = Answer::new(question);
    job.backend = args.machine.backend.choice;
    let log = job.run(pipeline, list, |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
}

impl Args {
    fn open(&self) -> Result<(List<'static>, Stream), Failure> {
        let list = self.input.list()?;
        let stream = Stream::beside(list.inputs())?;
        Ok((list, stream))
    }
}
