//! `ninefold filter`

use super::common::{CountArgs, InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, one_of, seed_or_chosen};
use super::conditions::ConditionArgs;
use super::failure::{Exit, Failure, with_flags};
use super::fields::LimitArgs;
use super::stream::Stream;
use crate::jobs::{Conditions, Filter, Sort, Take};
use crate::output::{Destination, RowWriter, counted, tell};
use crate::schema::fields::STATUSES;
use crate::solver::Status;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    /// Sort by a field, ascending unless :desc follows. Ties keep their order, and nulls come last
    #[arg(long, value_name = "FIELD[:desc]")]
    sort: Option<Sort>,

    /// Pass on the first N that meet the conditions, or with --sort the top N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,

    /// Pass on a random N of those that meet the conditions, in input order unless sorted
    #[arg(long, value_name = "N", conflicts_with = "limit", value_parser = clap::value_parser!(u32).range(1..))]
    sample: Option<u32>,

    /// The same seed gives the same sample [default: random, and printed on standard error]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,

    /// Pass on the rows of JSON Lines whole, with ids and answers, in place of their puzzles alone
    #[arg(long)]
    whole_rows: bool,

    #[command(flatten)]
    count: CountArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,

    #[command(flatten)]
    conditions: ConditionArgs,

    /// One of these statuses
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(STATUSES.map(|it| (it.name(), it))))]
    status: Vec<Status>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let classifier = args.machine.classifier(args.ordering.order).assume_unique(args.count.assume_unique);
    let classifier = args.limits.apply(classifier)?;
    let conditions = Conditions { statuses: args.status, ..args.conditions.into() };
    let impossibility = conditions.under(&classifier)?.impossibility(classifier.ordering());
    impossibility.iter().for_each(|cause| tell(&format!("warning: nothing can pass: {}", with_flags(cause))));
    let mut list = args.input.list()?;
    list.options.whole_rows = args.whole_rows;
    let mut stream = Stream::beside(list.inputs(), args.sample.is_none() && args.sort.is_none())?;
    let take = match args.sample {
        Some(size) => Take::Sample { size: size as usize, seed: seed_or_chosen(args.seed) },
        None => Take::First(args.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX)),
    };
    let job = Filter { classifier, conditions, sort: args.sort, take };
    let (pipeline, mut rows) = (args.slow.pipeline(&args.machine)?, RowWriter::to(Destination::Stdout));
    let filtered =
        job.run(&pipeline, list, |passed, progress| stream.write(&rows.write(passed)?, progress))?;
    let _ = stream.write(&rows.finish()?, filtered.log.progress())?;
    let is_short = args.sample.is_some_and(|size| filtered.passed < size as usize);
    let note =
        is_short.then(|| format!("only {} met the conditions", counted(filtered.passed as u64, "puzzle")));
    Ok(stream.end(&filtered.log, note))
}
