//! `ninefold split`

use std::path::PathBuf;

use ninefold::jobs::{Likeness, Split};
use ninefold::output::text::{counted, percent};
use ninefold::output::{Destination, Output, RowFile, check_apart};
use ninefold::{Error, Field};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, one_of, seed_or_chosen, stop_if};
use super::failure::{Exit, Failure, usage};
use super::fields::LimitArgs;
use super::messages::{conclude, note_skipped, tell};
use super::progress::Meter;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// A part and its share, as in train.csv=0.8. Repeat it for each part. Rows keep the format of the input
    #[arg(long, value_name = "FILE=SHARE", required = true, value_parser = part)]
    into: Vec<(Destination, f64)>,

    /// The same seed and list give the same parts [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep to the shares within each value of this field, such as grade or kept.source
    #[arg(long, value_name = "FIELD")]
    stratify: Option<Field>,

    /// Keep on one side the isomorphs of a puzzle, or all puzzles whose solutions are isomorphs
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = one_of(Likeness::NAMED))]
    by: Likeness,

    /// Pass on the rows of JSON Lines whole, with ids and answers [default: if a part's name ends in .jsonl, .ndjson or .json]
    #[arg(long)]
    whole_rows: bool,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

fn part(text: &str) -> Result<(Destination, f64), Error> {
    let (path, share) = text.rsplit_once('=').filter(|(path, _)| !path.is_empty()).unzip();
    let share = share.and_then(|share| share.trim().trim_end_matches('%').parse().ok());
    let path = path.map(|path| PathBuf::from(path).into());
    path.zip(share).ok_or_else(|| usage("write a file and its share, such as train.csv=0.8"))
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let destinations = Vec::from_iter(args.into.iter().map(|(to, _)| to));
    let is_json =
        |to: &&Destination| [".jsonl", ".ndjson", ".json"].iter().any(|it| to.to_string().ends_with(it));
    let list = args.input.list()?.whole_rows(args.whole_rows || destinations.iter().any(is_json));
    check_apart(list.inputs(), &destinations)?;
    let classifier = args.limits.apply(args.machine.classifier(args.ordering.order))?;
    let mut job = Split::new(args.into.iter().map(|&(_, share)| share).collect(), seed_or_chosen(args.seed));
    job.stratify = args.stratify;
    job.by = args.by;
    job.classifier = classifier;

    let mut files = destinations.iter().map(|to| RowFile::open(to)).collect::<Result<Vec<_>, _>>()?;
    let mut counts = vec![0; files.len()];
    let mut meter = Meter::new(destinations.contains(&&Destination::Stdout));
    let log = job.run(&args.slow.pipeline(&args.machine)?, list, |dealt| {
        for (part, file) in files.iter_mut().enumerate() {
            let rows = dealt.rows(part)?;
            counts[part] += rows.lines().len() as u64;
            file.write(&rows)?;
        }
        meter.show(dealt.progress());
        Ok(stop_if(files.iter().all(RowFile::is_closed)))
    })?;
    meter.clear();
    Output::finish_all(files.into_iter().map(RowFile::into_output).collect::<Result<Vec<_>, _>>()?)?;

    let total = counts.iter().sum::<u64>().max(1);
    for (destination, count) in destinations.iter().zip(counts) {
        tell(&format!("{destination}: {} ({}%)", counted(count, "puzzle"), percent(count, total)));
    }
    note_skipped(&log);
    Ok(conclude(&log))
}
