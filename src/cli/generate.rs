//! `ninefold generate`

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::common::{Exit, Failure, MachineArgs, OrderArgs, seconds, seed_or_chosen, stop_if};
use super::conditions::{ConditionArgs, one_of};
use crate::input::read_pattern;
use crate::jobs::Flow;
use crate::jobs::generate::{Generated, Method, PATIENCE, Path, Request, generate};
use crate::output::{Progress, Sink, counted, tell};
use crate::solver::grid::Cells;
use crate::solver::{Puzzle, Settings};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N")]
    count: u64,

    /// The same seed and options give the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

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
    pub machine: MachineArgs,

    #[command(flatten)]
    conditions: ConditionArgs,
}

impl Args {
    /// What is asked for, once it is known to be possible. `drawn` is a pattern that comes from no file.
    pub(crate) fn request(&self, drawn: Option<Cells>) -> Result<Request, Failure> {
        let ordering = self.order.order.clone();
        let mut request = Request {
            count: self.count,
            method: Method::Minimal,
            pattern: self.pattern.as_deref().map(read_pattern).transpose()?.or(drawn),
            conditions: self.conditions.under(&ordering, Vec::new())?,
            settings: Settings { ordering, backend: self.machine.backend, ..Settings::default() },
            timeout: self.timeout,
        };
        request.choose(self.method, self.conditions.symmetry)?;
        request.check()?;
        Ok(request)
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let request = args.request(None)?;
    request.doubt().into_iter().for_each(|doubt| tell(&format!("note: {doubt}")));
    let seed = seed_or_chosen(args.seed);
    let (mut stdout, mut progress) = (Sink::stdout(), Progress::new(Some(args.count), true));
    let mut text = Vec::new();
    let consume = |puzzles: &[Puzzle], so_far: &Generated| -> Flow<Failure> {
        progress.update(so_far.made, so_far.made);
        text.clear();
        for puzzle in puzzles {
            puzzle.write_to(&mut text);
            if args.measures {
                write!(text, " {}", Path::of(puzzle, &request.settings.ordering, &request.conditions))?;
            }
            text.push(b'\n');
        }
        stdout.write(&text)?;
        Ok(stop_if(stdout.is_closed()))
    };
    let generated = generate(&args.machine.pipeline()?, &request, seed, consume)?;
    drop(progress);
    if !generated.timed_out || stdout.is_closed() {
        return Ok(Exit::Done);
    }
    tell(&format!("warning: {}", shortfall(&request, &generated)));
    Ok(Exit::NeedsAttention)
}

pub(crate) fn shortfall(request: &Request, generated: &Generated) -> String {
    let when = match request.timeout {
        Some(timeout) => format!("the timeout of {} s", timeout.as_secs_f64()),
        None => format!("{} s without a find", PATIENCE.as_secs()),
    };
    let other_method = match request.method {
        Method::Crafted => "",
        _ => ", or use --method crafted, which steers towards them",
    };
    format!(
        "stopped after {when}, with {} of {} from {}; give a longer --timeout, or loosen the conditions{other_method}",
        generated.made,
        counted(request.count, "puzzle"),
        counted(generated.tried, "attempt"),
    )
}
