//! `ninefold explore`

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use ninefold::Status;
use ninefold::jobs::{Explore, Sort};
use ninefold::output::text::counted;
use ninefold::output::{Output, check_apart};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, one_of, seed_or_chosen, stop_if};
use super::conditions::ConditionArgs;
use super::failure::{Exit, Failure};
use super::fields::LimitArgs;
use super::interrupt::on_interrupt;
use super::messages::{conclude, note_skipped, tell, with_flags};
use super::order::seconds;
use super::progress::Meter;

#[derive(clap::Args)]
#[command(mut_arg("time_limit", |arg| arg.help("Give up any one new grid after this long: the run goes on without it, and exits with 1. The whole of a climb has --budget")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How many clues to take away [default: 1]
    #[arg(long, value_name = "N")]
    drop: Option<u8>,

    /// How many to put in after that [default: 1]
    #[arg(long, value_name = "N")]
    add: Option<u8>,

    /// Change only the digits of the clues. --drop and --add are then equal, and in a climb 2 by default
    #[arg(long)]
    same_pattern: bool,

    /// Sort by a field, ascending unless :desc follows
    #[arg(long, value_name = "FIELD[:desc]")]
    sort: Option<Sort>,

    /// Climb: go on from the best puzzles by --sort for this long, or until Ctrl-C, and then print the best first
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    budget: Option<Duration>,

    /// Print only the first N [default: all, or 1000 in a climb]
    #[arg(long, alias = "count", value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// For the choices of a climb. Without --budget there are none [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,

    #[command(flatten)]
    conditions: ConditionArgs,

    /// One of these statuses
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(&[Status::Solved, Status::Stuck].map(|it| (it.name(), it))))]
    status: Vec<Status>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let mut job = Explore::default();
    (job.drop, job.add, job.same_pattern) = (args.drop, args.add, args.same_pattern);
    job.classifier = args.limits.apply(args.machine.classifier(&args.ordering)?)?;
    job.conditions = args.conditions.under(job.classifier.ordering())?;
    job.conditions.statuses = args.status;
    job.sort = args.sort;
    job.limit = args.limit.map(|limit| limit.try_into().unwrap_or(usize::MAX));
    job.budget = args.budget;
    job.check()?;
    let list = args.input.list()?;
    check_apart(list.inputs(), &[])?;

    let interrupted = Arc::new(AtomicBool::new(false));
    let pipeline = args.slow.pipeline(&args.machine)?.cancelled_by(interrupted.clone());
    job.seed = job.budget.map_or(0, |_| seed_or_chosen(args.seed));
    // Until the climb has begun there is nothing to keep, and a signal ends the process as usual.
    let mut unarmed = job.budget.map(|_| interrupted.clone());
    let mut stdout = Output::stdout();
    // Puzzles that are held back until the end leave room for a progress bar.
    let mut meter = Meter::new(job.sort.is_none());
    let start = Instant::now();
    let explored = job.run(&pipeline, list, |finds, progress| {
        if let Some(flag) = unarmed.take() {
            on_interrupt(move || flag.store(true, Relaxed));
        }
        if let Some(((puzzle, value), sort)) = finds.best.zip(job.sort.as_ref()) {
            meter.tell(&format!(
                "best after {:.1} s: {puzzle} {}={value}",
                start.elapsed().as_secs_f64(),
                sort.field
            ));
        }
        if !finds.puzzles.is_empty() {
            meter.make_way();
        }
        meter.show(progress);
        let mut text = Vec::new();
        for puzzle in finds.puzzles {
            puzzle.write_to(&mut text);
            text.push(b'\n');
        }
        stdout.write(&text)?;
        Ok(stop_if(stdout.is_closed()))
    })?;
    meter.clear();
    if stdout.is_closed() {
        return Ok(Exit::Done);
    }
    let was_interrupted = interrupted.load(Relaxed);
    if was_interrupted {
        tell(&format!("note: the climb was interrupted, with {}", counted(explored.found, "puzzle")));
    } else if let Some(cause) = &explored.why_none {
        tell(&format!("note: {}", with_flags(cause)));
    }
    note_skipped(&explored.log);
    let exit = conclude(&explored.log);
    let warning = explored.warning().inspect(|warning| tell(&format!("warning: {}", with_flags(warning))));
    Ok(match warning {
        _ if was_interrupted => Exit::Interrupted,
        Some(_) => Exit::NeedsAttention,
        None => exit,
    })
}
