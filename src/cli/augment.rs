//! `ninefold augment`

use std::ops::RangeInclusive;

use ninefold::input::List;
use ninefold::jobs::{Augment, Augmented};
use ninefold::output::text::counted;
use ninefold::output::{Destination, RecordFormat};
use ninefold::{Classifier, Field};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, seed_or_chosen};
use super::conditions::clue_range;
use super::failure::{Exit, Failure};
use super::fields::LimitArgs;
use super::messages::tell;
use super::outputs::Outputs;
use super::stream::Stream;
use super::targets::record_target;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// How many isomorphs follow each puzzle
    #[arg(long, value_name = "N")]
    copies: u32,

    /// The same seed and list give the same copies [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give each copy so many more clues from its solution: A..B (inclusive) or A
    #[arg(long, value_name = "A..B", value_parser = clue_range)]
    add_clues: Option<RangeInclusive<u8>>,

    /// In place of the puzzles, write records with group, copy, puzzle and solution to a .jsonl, .csv, .tsv, .parquet or .arrow file, or with - to standard output
    #[arg(long, value_name = "FILE", value_parser = record_target())]
    records: Option<(Destination, RecordFormat)>,

    /// Columns or keys of the input to carry into the records, comma-separated; numbers count from 1
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', requires = "records")]
    keep: Vec<String>,

    /// Add fields of each copy to the records, such as grade (see `ninefold fields`)
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', requires = "records")]
    with: Vec<Field>,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let list = args.keep.iter().fold(args.input.list()?, List::keep);
    let classifier = args.limits.apply(args.machine.classifier(&args.ordering)?)?;
    let mut job = Augment::new(args.copies, seed_or_chosen(args.seed));
    job.add_clues = args.add_clues;
    job.classifier = args.with.into_iter().fold(classifier, Classifier::with);
    let pipeline = args.slow.pipeline(&args.machine)?;
    if args.records.is_none() {
        let mut stream = Stream::beside(list.inputs())?;
        let augmented = job.lines(&pipeline, list, |text, progress| stream.write(text, progress))?;
        return Ok(stream.end(&augmented.log, note(&augmented).filter(|_| job.add_clues.is_some())));
    }
    let mut outputs = Outputs::open(list.inputs(), args.records.as_ref(), &[])?.without_summary();
    let augmented = job.run(&pipeline, list, &mut outputs)?;
    outputs.end_run(&augmented.log, |outputs| {
        if let Some(note) = note(&augmented) {
            tell(&format!("note: {note}"));
        }
        outputs.finish_records()
    })
}

fn note(augmented: &Augmented) -> Option<String> {
    let puzzles = counted(augmented.improper, "puzzle");
    (augmented.improper > 0)
        .then(|| format!("{puzzles} without exactly one solution: the copies have none, and no added clues"))
}
