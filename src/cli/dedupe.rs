//! `ninefold dedupe`

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::slice;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::common::{Exit, Failure, InputArgs, MachineArgs, NoInput, conclude, note_skipped, stop_if};
use super::conditions::one_of;
use super::passing::{Header, with_originals};
use super::targets::{check_apart, records_target};
use crate::input::{Input, ReadOptions, Reader};
use crate::jobs::{self, Classes, Derived, Flow, InputLog, KEY_BATCH};
use crate::output::{
    Destination, Progress, RecordFormat, Sink, dedupe_summary, matches_header, tell, write_match,
};

pub(crate) const KEYS: [(&str, Derived); 2] =
    [("puzzle", Derived::Canon), ("solution", Derived::CanonicalSolution)];

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Also drop the puzzles that have an isomorph in this list. May be repeated
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// The column or key of the puzzles in the --against lists [default: that of --column, in lists that have it]
    #[arg(long, value_name = "NAME|NUMBER", requires = "against")]
    against_column: Option<String>,

    /// Drop only what is in the --against lists, and keep repeats within the input
    #[arg(long, requires = "against")]
    keep_repeats: bool,

    /// Compare the puzzles, or their solution grids
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = one_of(KEYS))]
    by: Derived,

    /// List each dropped puzzle with its match in a .jsonl, .csv or .tsv file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(matches_target))]
    matches: Option<(Destination, RecordFormat)>,

    #[command(flatten)]
    machine: MachineArgs,
}

fn matches_target(path: PathBuf) -> Result<(Destination, RecordFormat), &'static str> {
    let target = records_target(path).ok().filter(|(to, _)| *to != Destination::Stdout);
    target.ok_or("name a .jsonl, .csv or .tsv file; standard output takes the puzzles that are kept")
}

impl Args {
    /// The lists to check against, and the inputs.
    fn lists(&self) -> Result<(Vec<Input>, Vec<Input>), Failure> {
        let against: Vec<_> = self.against.iter().cloned().map(Input::from).collect();
        let inputs = self.input.inputs()?;
        let all = [&against[..], &inputs].concat();
        if against.contains(&Input::Stdin) {
            if all.iter().filter(|&input| *input == Input::Stdin).count() > 1 {
                return Err(
                    "standard input can be read only once: with --against -, name the other lists".into()
                );
            }
            if io::stdin().is_terminal() {
                return Err(NoInput.into());
            }
        }
        check_apart(&all, self.matches.as_ref().map(|(to, _)| to).as_slice())?;
        Ok((against, inputs))
    }

    fn against_options(&self) -> ReadOptions {
        match &self.against_column {
            Some(column) => ReadOptions { column: Some(column.clone()), ..self.input.options() },
            None => ReadOptions { column_may_lack: true, ..self.input.options() },
        }
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let ((against, inputs), pipeline) = (args.lists()?, args.machine.pipeline()?);
    let open = |inputs: &[Input], options| Reader::new(inputs, options, KEY_BATCH, pipeline.threads());
    let reader = open(&inputs, with_originals(&args.input))?;
    let against_readers = against.iter().map(|list| open(slice::from_ref(list), args.against_options()));
    let against_readers = against_readers.collect::<Result<Vec<_>, _>>()?;
    let mut matches = args.matches.as_ref().map(|(to, _)| Sink::open(to)).transpose()?;
    let format = args.matches.as_ref().map(|&(_, format)| format);
    if let Some((sink, format)) = matches.as_mut().zip(format) {
        sink.write(matches_header(format).as_bytes())?;
    }

    let key = (args.by, args.machine.backend);
    let (mut classes, mut log) = (Classes::new(args.keep_repeats), InputLog::default());
    for (list, reader) in against.iter().zip(against_readers) {
        let mut progress = Progress::new(reader.bytes_waiting(), false);
        classes.begin_against(list.name());
        jobs::keys(&pipeline, reader, key, |batch, keys| -> Flow<Failure> {
            log.note(batch);
            progress.update(batch.bytes_read, log.records);
            classes.note_against(batch, keys)?;
            Ok(ControlFlow::Continue(()))
        })?;
    }

    let mut progress = Progress::new(reader.bytes_waiting(), true);
    let (mut stdout, mut header) = (Sink::stdout(), Header::default());
    jobs::keys(&pipeline, reader, key, |batch, keys| -> Flow<Failure> {
        log.note(batch);
        let (mut kept, mut dropped) = (header.due_before(batch)?, Vec::new());
        classes.sift(
            batch,
            keys,
            |slot| kept.extend_from_slice(&batch.original(slot)),
            |found| format.into_iter().for_each(|format| write_match(format, batch, found, &mut dropped)),
        )?;
        progress.update(batch.bytes_read, classes.counts.read);
        stdout.write(&kept)?;
        matches.iter_mut().try_for_each(|sink| sink.write(&dropped))?;
        Ok(stop_if(stdout.is_closed() && matches.iter().all(Sink::is_closed)))
    })?;
    drop(progress);
    if stdout.is_closed() && matches.iter().all(Sink::is_closed) {
        return Ok(Exit::Done);
    }
    Sink::finish_all(matches)?;
    dedupe_summary(&classes.counts, args.keep_repeats).iter().for_each(|line| tell(line));
    note_skipped(&log);
    Ok(conclude(&log))
}
