//! `ninefold generate`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use super::common::{MachineArgs, OrderArgs, one_of, seconds, seed_or_chosen};
use super::conditions::ConditionArgs;
use super::failure::{Exit, Failure, with_flags};
use super::fields::LimitArgs;
use super::outputs::Outputs;
use super::stream::Stream;
use super::targets::target;
use crate::classifier::Classifier;
use crate::input::{CluePattern, List};
use crate::jobs::{Classify, Generate, Method, Quota};
use crate::output::targets::RECORD_FORMATS;
use crate::output::{Destination, RecordFormat, tell};
use crate::schema::Field;
use crate::solver::engine::path::Path;

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N", required_unless_present = "quota")]
    count: Option<u64>,

    /// In place of --count: so many that pass a test, as in grade=easy:50. Each puzzle goes to the first that it meets and that is not full. May be repeated
    #[arg(long, value_name = "TEST:N", conflicts_with = "count")]
    quota: Vec<Quota>,

    /// Also write a record for each puzzle to a .jsonl, .csv, .tsv, .parquet or .arrow file, or with - only those, to standard output
    #[arg(long, value_name = "FILE", value_parser = target(RECORD_FORMATS))]
    records: Option<(Destination, RecordFormat)>,

    /// Add fields to the records, comma-separated (see `ninefold fields`)
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', requires = "records")]
    with: Vec<Field>,

    /// The same seed and options give the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// minimal: no clue can go (the default). random-add: digits are added until one solution is left. crafted: a
    /// symmetric pattern, with digits chosen for a pleasant solve. padded: clues are added to a minimal puzzle (the
    /// default for --clues from 30 up)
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
        quotas: args.quota,
        ..Generate::new(args.count.unwrap_or(0), 0)
    };
    args.with
        .iter()
        .try_for_each(|field| field.require("give new puzzles", |it| it.kept_column().is_none()))?;
    job.check()?.iter().for_each(|doubt| tell(&format!("note: {}", with_flags(doubt))));
    job.seed = seed_or_chosen(args.seed);
    let (conditions, mut stream) = (job.request()?.conditions, Stream::beside(&[], true)?);
    let (pipeline, mut all) = (args.machine.pipeline()?, Vec::new());
    let mut outputs = Outputs::<()>::open(&[], args.records.as_ref(), &[])?;
    let generated = job.run(&pipeline, |puzzles, progress| {
        let mut text = Vec::new();
        all.extend(puzzles.iter().filter(|_| args.records.is_some()).cloned());
        for puzzle in puzzles.iter().filter(|_| outputs.has_summary()) {
            puzzle.write_to(&mut text);
            if args.measures {
                text.extend(
                    format!(" {}", Path::new(puzzle, job.classifier.ordering(), conditions.named())).bytes(),
                );
            }
            text.push(b'\n');
        }
        // A file of records is finished even if the reader of the puzzles has gone.
        stream
            .write(&text, progress)
            .map(|flow| if args.records.is_some() { ControlFlow::Continue(()) } else { flow })
    })?;
    let is_read = stream.close();
    if args.records.is_some() {
        let classifier = args.with.into_iter().fold(job.classifier.clone(), Classifier::with);
        Classify::new(classifier).run(&pipeline, List::from_puzzles(&all), &mut outputs)?;
        outputs.finish(|(), _| Ok(()), String::new)?;
    }
    let Some(shortfall) = job.shortfall(&generated).filter(|_| is_read) else { return Ok(Exit::Done) };
    tell(&format!("warning: {}", with_flags(&shortfall)));
    Ok(Exit::NeedsAttention)
}
