//! `ninefold generate`

use std::path::PathBuf;
use std::time::Duration;

use super::common::{MachineArgs, OrderArgs, one_of, seconds, seed_or_chosen};
use super::conditions::ConditionArgs;
use super::failure::{Exit, Failure, with_flags};
use super::fields::LimitArgs;
use super::stream::Stream;
use crate::input::CluePattern;
use crate::jobs::{Generate, Method};
use crate::output::tell;
use crate::solver::engine::path::Path;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N")]
    count: u64,

    /// The same seed and options give the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// minimal: no clue can go (the default). random-add: digits are added until one solution is left. crafted: a
    /// symmetric pattern, with digits chosen for a pleasant solve
    #[arg(long, value_name = "M", value_parser = one_of(Method::NAMED))]
    method: Option<Method>,

    /// Craft puzzles on the pattern in this file: 81 cells, with x or a digit for a clue and . for a blank
    #[arg(long, value_name = "FILE")]
    pattern: Option<PathBuf>,

    /// Stop after this long, and keep what was found [default: stop after a minute without a find]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,

    /// After each puzzle, print the opening, turn and hunt of its solving path
    #[arg(long)]
    measures: bool,

    #[command(flatten)]
    order: OrderArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    machine: MachineArgs,

    #[command(flatten)]
    conditions: ConditionArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let mut job = Generate {
        method: args.method,
        pattern: args.pattern.map(CluePattern::read).transpose()?,
        conditions: args.conditions.into(),
        classifier: args.limits.apply(args.machine.classifier(args.order.order))?,
        timeout: args.timeout,
        ..Generate::new(args.count, 0)
    };
    job.check()?.iter().for_each(|doubt| tell(&format!("note: {}", with_flags(doubt))));
    job.seed = seed_or_chosen(args.seed);
    let (conditions, mut stream) = (job.request()?.conditions, Stream::beside(&[], true)?);
    let generated = job.run(&args.machine.pipeline()?, |puzzles, progress| {
        let mut text = Vec::new();
        for puzzle in puzzles {
            puzzle.write_to(&mut text);
            if args.measures {
                text.extend(
                    format!(" {}", Path::new(puzzle, job.classifier.ordering(), conditions.named())).bytes(),
                );
            }
            text.push(b'\n');
        }
        stream.write(&text, progress)
    })?;
    let is_read = stream.close();
    let Some(shortfall) = job.shortfall(&generated).filter(|_| is_read) else { return Ok(Exit::Done) };
    tell(&format!("warning: {}", with_flags(&shortfall)));
    Ok(Exit::NeedsAttention)
}
