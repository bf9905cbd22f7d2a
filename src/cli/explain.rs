//! `ninefold explain`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::common::{Exit, Failure, NoInput, OrderArgs};
use super::targets::{ReportFormat, check_apart, report_target};
use crate::input::{Input, ReadOptions, read_argument};
use crate::jobs;
use crate::output::{Destination, Sink, explanation_page, explanation_text};
use crate::solver::Puzzle;

#[derive(clap::Args)]
pub(super) struct Args {
    /// 81 cells, or 729 of pencil marks; or a file, with - for standard input
    #[arg(value_name = "PUZZLE", allow_hyphen_values = true)]
    puzzle: PathBuf,

    /// Take the file's puzzle that is at this line. Needed if it holds several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    line: Option<u64>,

    /// The file's column or JSON key that holds the puzzles; numbers count from 1
    #[arg(long, value_name = "NAME|NUMBER")]
    column: Option<String>,

    #[command(flatten)]
    ordering: OrderArgs,

    /// Print the record and the steps as JSON
    #[arg(long)]
    json: bool,

    /// Also draw the steps on an .html page, or store them as .json
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(report_target))]
    report: Option<(Destination, ReportFormat)>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let outputs: Vec<_> = args.report.iter().map(|(destination, _)| destination).collect();
    let (origin, puzzle) = if let Some(puzzle) = written_out(&args.puzzle)? {
        if args.line.is_some() || args.column.is_some() {
            return Err("--line and --column choose from a file, but PUZZLE is a puzzle itself".into());
        }
        check_apart(&[], &outputs)?;
        (None, puzzle)
    } else {
        let input = Input::from(args.puzzle);
        if input == Input::Stdin && io::stdin().is_terminal() {
            return Err(NoInput.into());
        }
        check_apart(std::slice::from_ref(&input), &outputs)?;
        let options = ReadOptions { column: args.column, mmap: true, ..ReadOptions::default() };
        let (origin, puzzle) = jobs::pick_puzzle(&input, options, args.line)?;
        (Some(origin), puzzle)
    };
    let explanation = jobs::explain(origin, puzzle, args.ordering.order);
    let json = || format!("{}\n", explanation.to_json());
    if let Some((destination, format)) = &args.report {
        let mut sink = Sink::open(destination)?;
        let text = if *format == ReportFormat::Html { explanation_page(&explanation) } else { json() };
        sink.write(text.as_bytes())?;
        Sink::finish_all([sink])?;
    }
    if !outputs.contains(&&Destination::Stdout) {
        Sink::stdout().write(if args.json { json() } else { explanation_text(&explanation) }.as_bytes())?;
    }
    Ok(Exit::Done)
}

/// The puzzle that the argument spells out, or `None` if it is meant as a file's name.
fn written_out(argument: &Path) -> Result<Option<Puzzle>, String> {
    let Some(text) = argument.to_str().filter(|_| !argument.exists()) else { return Ok(None) };
    match read_argument(text) {
        None if text.starts_with('-') && text != "-" => Err(format!("{text} is no flag, file or puzzle")),
        reading => reading.transpose().map_err(|cause| format!("PUZZLE is no file and no puzzle: {cause}")),
    }
}
