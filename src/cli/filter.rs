//! `ninefold filter`

use ninefold::Status;
use ninefold::jobs::{Filter, Sort, Take};
use ninefold::output::text::counted;
use ninefold::output::{Destination, RowFile, check_apart};

use super::common::{
    CountArgs, InputArgs, MachineArgs, OrderArgs, RowArgs, TimeLimitArgs, one_of, seed_or_chosen, stop_if,
};
use super::conditions::ConditionArgs;
use super::failure::{Exit, Failure};
use super::fields::LimitArgs;
use super::messages::{conclude, note_skipped, tell, with_flags};
use super::progress::Meter;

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

    #[command(flatten)]
    rows: RowArgs,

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
    #[arg(long, value_name = "S", value_delimiter = ',', value_parser = one_of(&Status::ALL.map(|it| (it.name(), it))))]
    status: Vec<Status>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let classifier = args.machine.classifier(&args.ordering)?.assume_unique(args.count.assume_unique);
    let mut job = Filter::default();
    job.classifier = args.limits.apply(classifier)?;
    job.conditions = args.conditions.under(job.classifier.ordering())?;
    job.conditions.statuses = args.status;
    job.sort = args.sort;
    if let Some(warning) = job.check()? {
        tell(&format!("warning: {}", with_flags(&warning)));
    }
    let list = args.input.list()?.whole_rows(args.rows.whole_rows);
    check_apart(list.inputs(), &[])?;
    job.take = match (args.sample, args.limit) {
        (Some(size), _) => Take::Sample { size: size as usize, seed: seed_or_chosen(args.seed) },
        (None, Some(limit)) => Take::First(limit.try_into().unwrap_or(usize::MAX)),
        (None, None) => Take::All,
    };

    let mut stdout = RowFile::open(&Destination::Stdout)?;
    // Rows that are held back until the end leave room for a progress bar.
    let mut meter = Meter::new(args.sample.is_none() && job.sort.is_none());
    let filtered = job.run(&args.slow.pipeline(&args.machine)?, list, |rows, progress| {
        if !rows.lines().is_empty() {
            meter.make_way();
        }
        meter.show(progress);
        stdout.write(rows)?;
        Ok(stop_if(stdout.is_closed()))
    })?;
    meter.clear();
    if stdout.into_output()?.is_closed() {
        return Ok(Exit::Done);
    }
    if args.sample.is_some_and(|size| filtered.passed < size as usize) {
        tell(&format!("note: only {} met the conditions", counted(filtered.passed as u64, "puzzle")));
    }
    note_skipped(&filtered.log);
    filtered.doubts.iter().for_each(|doubt| tell(&format!("warning: {}", with_flags(doubt))));
    let exit = conclude(&filtered.log);
    Ok(if filtered.doubts.is_empty() { exit } else { Exit::NeedsAttention })
}
