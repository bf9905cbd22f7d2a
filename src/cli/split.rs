//! `ninefold split`

use std::path::PathBuf;

use ninefold::jobs::{Likeness, Split};
use ninefold::output::text::{counted, percent};
use ninefold::output::{Destination, Output, RowFile, check_apart};
use ninefold::{Error, Field};

use super::common::{
    InputArgs, MachineArgs, OrderArgs, RowArgs, TimeLimitArgs, one_of, seed_or_chosen, stop_if,
};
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
    into: Vec<(Destination, Share)>,

    /// The same seed and list give the same parts [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Keep to the shares within each value of this field, such as grade or kept.source
    #[arg(long, value_name = "FIELD")]
    stratify: Option<Field>,

    /// Keep on one side all puzzles whose solutions are isomorphs, or only the isomorphs of a puzzle
    #[arg(long, value_name = "WHAT", default_value = "solution", value_parser = one_of(Likeness::NAMED))]
    by: Likeness,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

#[derive(Clone, Copy)]
struct Share {
    number: f64,
    is_percent: bool,
}

/// Plain whole numbers are a ratio, but percentages must make up the whole.
fn shares(into: &[(Destination, Share)]) -> Result<Vec<f64>, Error> {
    let numbers = Vec::from_iter(into.iter().map(|(_, share)| share.number));
    let sum: f64 = numbers.iter().sum();
    // The tolerance lets 33%, 33% and 33% pass.
    if into.iter().any(|(_, share)| share.is_percent) && (sum - 100.0).abs() > 1.1 {
        return Err(usage(format!("the shares add up to {}%, and must add up to 100%", sum as f32)));
    }
    Ok(numbers)
}

fn part(text: &str) -> Result<(Destination, Share), Error> {
    let (path, share) = text.rsplit_once('=').filter(|(path, _)| !path.is_empty()).unzip();
    let share = share.map(str::trim).and_then(|share| {
        Some(Share {
            number: share.trim_end_matches('%').trim_end().parse().ok()?,
            is_percent: share.ends_with('%'),
        })
    });
    let path = path.map(|path| PathBuf::from(path).into());
    path.zip(share).ok_or_else(|| usage("write a file and its share, such as train.csv=0.8"))
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let destinations = Vec::from_iter(args.into.iter().map(|(to, _)| to));
    let list = args.input.list()?.whole_rows(args.rows.whole_rows);
    check_apart(list.inputs(), &destinations)?;
    let classifier = args.limits.apply(args.machine.classifier(&args.ordering)?)?;
    let mut job = Split::new(shares(&args.into)?, seed_or_chosen(args.seed));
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
    for (destination, &count) in destinations.iter().zip(&counts) {
        tell(&format!("{destination}: {} ({}%)", counted(count, "puzzle"), percent(count, total)));
    }
    let expected = job.shares.iter().map(|share| share / job.shares.iter().sum::<f64>() * total as f64);
    if counts.iter().zip(expected).any(|(&count, expected)| (count as f64) < expected / 2.0 - 2.0) {
        let remedy =
            if job.by == Likeness::Solution { "; if they may be parted, use --by puzzle" } else { "" };
        tell(&format!("warning: the parts are far from their shares, as many puzzles are related{remedy}"));
    }
    note_skipped(&log);
    Ok(conclude(&log))
}
