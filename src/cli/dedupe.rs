//! `ninefold dedupe`

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::common::{InputArgs, MachineArgs, TimeLimitArgs, conclude, note_skipped, one_of, stop_if};
use super::failure::{Exit, Failure, usage};
use crate::error::Error;
use crate::input::{Input, List};
use crate::jobs::{Dedupe, Likeness, Passed};
use crate::output::progress::Meter;
use crate::output::targets::{RECORD_FORMATS, RecordFormat, check_apart, format_of};
use crate::output::{
    Destination, Output, RowWriter, TextFormat, dedupe_summary, matches_header, tell, write_matches,
};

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
    #[arg(long, value_name = "WHAT", default_value = "puzzle", value_parser = one_of(Likeness::NAMED))]
    by: Likeness,

    /// List each dropped puzzle with its match in a .jsonl, .csv or .tsv file
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(matches_target))]
    matches: Option<(Destination, TextFormat)>,

    /// Pass on the rows of JSON Lines whole, with ids and answers, in place of their puzzles alone
    #[arg(long)]
    whole_rows: bool,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

fn matches_target(path: PathBuf) -> Result<(Destination, TextFormat), Error> {
    let Ok(RecordFormat::Text(format)) = format_of(&path, RECORD_FORMATS) else {
        return Err(usage(
            "name a .jsonl, .csv or .tsv file; standard output takes the puzzles that are kept",
        ));
    };
    Ok((Destination::File(path), format))
}

impl Args {
    /// The lists to check against, and the input.
    fn lists(&self) -> Result<(Vec<List<'static>>, List<'static>), Failure> {
        let mut list = self.input.list()?;
        (list.options.originals, list.options.whole_rows) = (true, self.whole_rows);
        let against = Vec::from_iter(self.against.iter().cloned().map(Input::from));
        let all = [&against, list.inputs()].concat();
        if against.contains(&Input::Stdin) && all.iter().filter(|&input| *input == Input::Stdin).count() > 1 {
            return Err(usage(
                "standard input can be read only once: with --against -, name the other lists",
            )
            .into());
        }
        let against_list = |path: &PathBuf| {
            let mut list =
                self.against_column.iter().fold(self.input.list_of(vec![path.clone()])?, List::column);
            list.options.column_may_lack = self.against_column.is_none();
            Ok(list)
        };
        let against = self.against.iter().map(against_list).collect::<Result<_, Failure>>()?;
        check_apart(&all, self.matches.as_ref().map(|(to, _)| to).as_slice())?;
        Ok((against, list))
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let job = Dedupe { by: args.by, keep_repeats: args.keep_repeats, backend: args.machine.backend.choice };
    let (against, list) = args.lists()?;
    let open = |&(ref to, format): &_| Output::open(to).map(|output| (output, format));
    let mut matches = args.matches.as_ref().map(open).transpose()?;
    matches.iter_mut().try_for_each(|(output, format)| output.write(&matches_header(*format)))?;

    let (mut stdout, mut rows, mut meter) =
        (Output::stdout(), RowWriter::to(Destination::Stdout), Meter::new(false));
    let mut is_unwanted = false;
    let deduped = job.run(&args.slow.pipeline(&args.machine)?, against, list, |sifted| {
        let kept = rows.write(&Passed::of(sifted.batch, &Vec::from_iter(sifted.kept_slots()))?)?;
        if !kept.is_empty() {
            meter.make_way();
        }
        meter.show(sifted.progress());
        stdout.write(&kept)?;
        matches.iter_mut().try_for_each(|(output, format)| output.write(&write_matches(*format, sifted)))?;
        is_unwanted = stdout.is_closed() && matches.iter().all(|(output, _)| output.is_closed());
        Ok(stop_if(is_unwanted))
    })?;
    drop(meter);
    if is_unwanted {
        return Ok(Exit::Done);
    }
    stdout.write(&rows.finish()?)?;
    Output::finish_all(matches.map(|(output, _)| output))?;
    dedupe_summary(&deduped.counts, args.keep_repeats).iter().for_each(|line| tell(line));
    note_skipped(&deduped.log);
    Ok(conclude(&deduped.log))
}
