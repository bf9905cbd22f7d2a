//! `ninefold generate`

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use ninefold::input::CluePattern;
use ninefold::jobs::{Archive, Generate, Method, Quota};
use ninefold::output::{Destination, RecordFormat};
use ninefold::{Classifier, Field, Puzzle};

use super::common::{ColumnArgs, MachineArgs, OrderArgs, one_of, seed_or_chosen};
use super::conditions::ConditionArgs;
use super::failure::{Exit, Failure, usage};
use super::fields::LimitArgs;
use super::messages::{conclude, note_skipped, tell, with_flags};
use super::order::seconds;
use super::outputs::Outputs;
use super::stream::Stream;
use super::targets::record_target;

#[derive(clap::Args)]
#[command(mut_arg("column", |arg| arg.help("The column or JSON key that holds the puzzles of --against; numbers count from 1")))]
pub(super) struct Args {
    /// How many puzzles to print
    #[arg(long, value_name = "N", required_unless_present = "quota")]
    count: Option<u64>,

    /// In place of --count: so many that pass some tests, as in level=Easy:50 or 'grade=hard and moves=1:20'. Each puzzle goes to the first that it meets and that is not full. May be repeated
    #[arg(long, value_name = "TEST:N", conflicts_with = "count")]
    quota: Vec<Quota>,

    /// Make no puzzle that is in this list, or an isomorph of one. May be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,
    #[command(flatten)]
    reading: ColumnArgs,
    /// Also write a record for each puzzle to a .jsonl, .csv, .tsv, .parquet or .arrow file, or with - only those, to standard output
    #[arg(long, value_name = "FILE", value_parser = record_target())]
    records: Option<(Destination, RecordFormat)>,

    /// Add fields to the records, comma-separated (see `ninefold fields`)
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', requires = "records")]
    with: Vec<Field>,

    /// The same seed and options give the same puzzles [default: random, and printed on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// minimal: no clue can go (the default). random-add: digits are added until one solution is left. crafted: a
    /// symmetric pattern, with digits chosen for a pleasant solve. padded: clues are added to a minimal puzzle (the
    /// default for --clues from 30 up). climb: clues are exchanged until the conditions are met (the default for rare
    /// requests; no random sample)
    #[arg(long, value_name = "M", value_parser = one_of(Method::NAMED))]
    method: Option<Method>,

    /// Make puzzles on the pattern in this file: 81 cells, with x or a digit for a clue and . for a blank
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
    let mut job = Generate::new(args.count.unwrap_or(0), 0);
    job.method = args.method;
    job.pattern = args.pattern.map(CluePattern::read).transpose()?;
    job.classifier = args.limits.apply(args.machine.classifier(&args.order)?)?;
    job.conditions = args.conditions.under(job.classifier.ordering())?;
    job.timeout = args.timeout;
    job.quotas = args.quota;
    if let Some(field) = args.with.iter().find(|field| field.kept_column().is_some()) {
        return Err(usage(format!("cannot give new puzzles {field}: they come from no list")).into());
    }
    if let Some(doubt) = job.check()? {
        tell(&format!("note: {}", with_flags(&doubt)));
    }
    job.seed = seed_or_chosen(args.seed);

    let pipeline = args.machine.pipeline()?;
    let archive = (!args.against.is_empty()).then(|| args.reading.list_of(args.against)).transpose()?;
    let inputs = archive.as_ref().map_or(&[][..], |list| list.inputs());
    let mut stream = Stream::beside(inputs)?;
    let outputs = Outputs::open(inputs, args.records.as_ref(), &[])?;
    let mut exit = Exit::Done;
    if let Some(list) = archive {
        let (archive, log) = Archive::read(&pipeline, list)?;
        job.against = Some(archive);
        note_skipped(&log);
        exit = conclude(&log);
    }
    let prints_puzzles = outputs.has_summary();
    let mut outputs = outputs.without_summary();
    let mut print = |puzzles: &[Puzzle], progress| {
        let mut text = Vec::new();
        for puzzle in puzzles {
            puzzle.write_to(&mut text);
            if args.measures {
                text.extend(format!(" {}", job.measures(puzzle)?).bytes());
            }
            text.push(b'\n');
        }
        stream.write(&text, progress)
    };
    let generated = if args.records.is_some() {
        let classifier = args.with.into_iter().fold(job.classifier.clone(), Classifier::with);
        // A file of records is finished even if the reader of the puzzles has gone.
        let generated =
            job.run_with_records(&pipeline, (classifier, &mut outputs), |puzzles, progress| {
                match prints_puzzles {
                    true => print(puzzles, progress).map(|_| ControlFlow::Continue(())),
                    false => Ok(ControlFlow::Continue(())),
                }
            })?;
        outputs.finish_records().map(|()| generated)?
    } else {
        job.run(&pipeline, print)?
    };
    let is_read = stream.close();
    let Some(shortfall) = job.shortfall(&generated).filter(|_| is_read) else { return Ok(exit) };
    tell(&format!("warning: {}", with_flags(&shortfall)));
    Ok(Exit::NeedsAttention)
}
