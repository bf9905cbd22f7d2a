//! `ninefold split`

use std::path::PathBuf;

use super::common::{
    InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, conclude, note_skipped, one_of, seed_or_chosen, stop_if,
};
use super::failure::{Exit, Failure, usage};
use super::fields::LimitArgs;
use crate::error::Error;
use crate::jobs::{Likeness, Passed, Split};
use crate::output::progress::Meter;
use crate::output::targets::check_apart;
use crate::output::{Destination, Output, RowWriter, counted, tell};
use crate::schema::Field;
use crate::text::percent;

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

struct Part {
    name: String,
    output: Output,
    rows: RowWriter,
    count: u64,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let (mut list, destinations) = (args.input.list()?, Vec::from_iter(args.into.iter().map(|(to, _)| to)));
    let names = Vec::from_iter(destinations.iter().map(|to| match to {
        Destination::File(path) => path.display().to_string(),
        Destination::Stdout => "standard output".into(),
    }));
    list.options.whole_rows = args.whole_rows
        || names.iter().any(|name| [".jsonl", ".ndjson", ".json"].iter().any(|it| name.ends_with(it)));
    check_apart(list.inputs(), &destinations)?;
    let job = Split {
        stratify: args.stratify,
        by: args.by,
        classifier: args.limits.apply(args.machine.classifier(args.ordering.order))?,
        ..Split::new(args.into.iter().map(|&(_, share)| share).collect(), seed_or_chosen(args.seed))
    };
    let open = |(&to, name): (&&Destination, String)| {
        Output::open(to).map(|output| Part { name, output, rows: RowWriter::to(to.clone()), count: 0 })
    };
    let mut parts = destinations.iter().zip(names).map(open).collect::<Result<Vec<_>, _>>()?;
    let mut meter = Meter::new(destinations.contains(&&Destination::Stdout));
    let log = job.run(&args.slow.pipeline(&args.machine)?, list, |dealt| {
        for (place, part) in parts.iter_mut().enumerate() {
            let slots = Vec::from_iter(
                (0..dealt.parts.len()).filter(|&slot| usize::from(dealt.parts[slot]) == place),
            );
            part.count += slots.len() as u64;
            part.output.write(&part.rows.write(&Passed::of(dealt.batch, &slots)?)?)?;
        }
        meter.show(dealt.progress());
        Ok(stop_if(parts.iter().all(|part| part.output.is_closed())))
    })?;
    drop(meter);
    let total = parts.iter().map(|part| part.count).sum::<u64>().max(1);
    let line =
        |it: &Part| format!("{}: {} ({}%)", it.name, counted(it.count, "puzzle"), percent(it.count, total));
    let summary = Vec::from_iter(parts.iter().map(line));
    let end = |Part { mut output, rows, .. }| output.write(&rows.finish()?).map(|()| output);
    Output::finish_all(parts.into_iter().map(end).collect::<Result<Vec<_>, Error>>()?)?;
    summary.iter().for_each(|line| tell(line));
    note_skipped(&log);
    Ok(conclude(&log))
}
