//! `ninefold dedupe`

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use ninefold::Error;
use ninefold::input::{Input, List, spoken_name};
use ninefold::jobs::{Dedupe, DedupeCounts, Likeness, MatchFile};
use ninefold::output::text::{counted, grouped};
use ninefold::output::{Destination, RecordFormat, RowFile, check_apart};

use super::common::{InputArgs, MachineArgs, RowArgs, TimeLimitArgs, one_of, stop_if};
use super::failure::{Exit, Failure, usage};
use super::messages::{conclude, note_skipped, tell};
use super::progress::Meter;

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
    matches: Option<(Destination, RecordFormat)>,

    #[command(flatten)]
    rows: RowArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

fn matches_target(path: PathBuf) -> Result<(Destination, RecordFormat), Error> {
    let Ok(format @ (RecordFormat::JsonLines | RecordFormat::Csv | RecordFormat::Tsv)) =
        RecordFormat::of_path(&path)
    else {
        return Err(usage(
            "name a .jsonl, .csv or .tsv file; standard output takes the puzzles that are kept",
        ));
    };
    Ok((Destination::File(path), format))
}

impl Args {
    /// The lists to check against, and the input.
    fn lists(&self) -> Result<(Vec<List<'static>>, List<'static>), Failure> {
        let list = self.input.list()?.whole_rows(self.rows.whole_rows);
        let against = Vec::from_iter(self.against.iter().cloned().map(Input::from));
        let all = [&against, list.inputs()].concat();
        if against.contains(&Input::Stdin) && all.iter().filter(|&input| *input == Input::Stdin).count() > 1 {
            return Err(usage(
                "standard input can be read only once: with --against -, name the other lists",
            )
            .into());
        }
        let against_list = |path: &PathBuf| self.input.other_list(path.clone(), self.against_column.as_ref());
        let against = self.against.iter().map(against_list).collect::<Result<_, Failure>>()?;
        check_apart(&all, self.matches.as_ref().map(|(to, _)| to).as_slice())?;
        Ok((against, list))
    }
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let mut job = Dedupe::default();
    job.by = args.by;
    job.keep_repeats = args.keep_repeats;
    job.backend = args.machine.backend.choice;
    let (against, list) = args.lists()?;

    let mut matches = args.matches.as_ref().map(|(to, format)| MatchFile::open(to, *format)).transpose()?;
    let mut stdout = RowFile::open(&Destination::Stdout)?;
    let mut meter = Meter::new(false);
    let mut is_unwanted = false;
    let deduped = job.run(&args.slow.pipeline(&args.machine)?, against, list, |sifted| {
        let kept = sifted.kept_rows()?;
        if !kept.lines().is_empty() {
            meter.make_way();
        }
        meter.show(sifted.progress());
        stdout.write(&kept)?;
        if let Some(file) = &mut matches {
            file.write(sifted)?;
        }
        is_unwanted = stdout.is_closed() && matches.as_ref().is_none_or(MatchFile::is_closed);
        Ok(stop_if(is_unwanted))
    })?;
    meter.clear();
    if is_unwanted {
        return Ok(Exit::Done);
    }
    stdout.finish()?;
    matches.map(MatchFile::finish).transpose()?;
    summary(&deduped.counts, args.keep_repeats).iter().for_each(|line| tell(line));
    note_skipped(&deduped.log);
    Ok(conclude(&deduped.log))
}

/// The lines of the summary.
fn summary(counts: &DedupeCounts, keep_repeats: bool) -> Vec<String> {
    let kept = grouped(counts.read - counts.repeats - counts.overlap);
    let repeats = (!keep_repeats).then(|| counted(counts.repeats, "repeat"));
    let overlap =
        (!counts.against.is_empty()).then(|| format!("{} found in --against", grouped(counts.overlap)));
    let dropped = Vec::from_iter(repeats.into_iter().chain(overlap)).join(" and ");
    let mut lines = vec![format!("read {}, kept {kept}, dropped {dropped}", counted(counts.read, "puzzle"))];
    lines.extend(counts.against.iter().map(|list| {
        let name = spoken_name(&list.name);
        let size = counted(list.read, "puzzle");
        format!("overlap with {name} ({size}): {}", grouped(list.overlap))
    }));
    let improper = |count| format!("{} without exactly one solution", counted(count, "puzzle"));
    if counts.uncompared > 0 {
        lines.push(format!("note: kept {}, uncompared", improper(counts.uncompared)));
    }
    for list in counts.against.iter().filter(|list| list.uncompared > 0) {
        lines.push(format!(
            "note: {} has {}, uncompared",
            spoken_name(&list.name),
            improper(list.uncompared)
        ));
    }
    lines
}
