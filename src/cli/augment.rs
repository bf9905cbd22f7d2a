//! `ninefold augment`

use std::ops::RangeInclusive;

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, seed_or_chosen};
use super::conditions::clue_range;
use super::failure::{Exit, Failure};
use super::fields::LimitArgs;
use super::outputs::Outputs;
use super::results::end_run;
use super::stream::Stream;
use super::targets::target;
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::List;
use crate::jobs::{Augment, Augmented, Flow, Progress, Records, Sink, Summary};
use crate::output::targets::RECORD_FORMATS;
use crate::output::{Destination, RecordFormat, counted, tell};
use crate::schema::{Field, MALFORMED, TIMED_OUT, Value};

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
    #[arg(long, value_name = "FILE", value_parser = target(RECORD_FORMATS))]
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
    let classifier = args.limits.apply(args.machine.classifier(args.ordering.order))?;
    let job = Augment {
        add_clues: args.add_clues,
        classifier: args.with.into_iter().fold(classifier, Classifier::with),
        ..Augment::new(args.copies, seed_or_chosen(args.seed))
    };
    let pipeline = args.slow.pipeline(&args.machine)?;
    let note = |improper| {
        (improper > 0).then(|| {
            format!(
                "{} without exactly one solution: the copies have none, and no added clues",
                counted(improper, "puzzle")
            )
        })
    };
    if args.records.is_none() {
        let mut lines = PuzzleLines(Stream::beside(list.inputs(), true)?);
        let Augmented { log, improper } = job.run(&pipeline, list, &mut lines)?;
        return Ok(lines.0.end(&log, note(improper).filter(|_| job.add_clues.is_some())));
    }
    let mut outputs = Outputs::open(list.inputs(), args.records.as_ref(), &[])?.without_summary();
    let Augmented { log, improper } = job.run(&pipeline, list, &mut outputs)?;
    end_run(outputs, &log, |outputs| {
        note(improper).iter().for_each(|note| tell(&format!("note: {note}")));
        outputs.finish(|_, _| Ok(()), String::new)
    })
}

/// Each record's puzzle on a line, or else why it has none.
struct PuzzleLines(Stream);

impl Sink for PuzzleLines {
    type Format = Field;
    type Encoded = Vec<u8>;

    fn begin(&mut self, _: &[Field]) -> Result<Option<Field>, Error> {
        Ok(Some(Field::named("puzzle")))
    }

    fn encode(puzzle: &Field, records: &Records, text: &mut Vec<u8>) {
        text.clear();
        for (value, &row) in records.column(puzzle).values().zip(records.places()) {
            match value {
                _ if row.slot.is_none() && records.summary(row) == Summary::TimedOut => {
                    text.extend(TIMED_OUT.as_bytes())
                }
                Value::Grid(puzzle) => puzzle.write_to(text),
                _ => text.extend(MALFORMED.as_bytes()),
            }
            text.push(b'\n');
        }
    }

    fn accept(&mut self, text: &Vec<u8>, progress: Progress) -> Flow {
        self.0.write(text, progress)
    }
}
