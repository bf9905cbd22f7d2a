//! `ninefold explain`

use std::path::{Path, PathBuf};

use super::common::{ColumnArgs, OrderArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::outputs::Outputs;
use super::targets::{REPORT_FORMATS, ReportFormat, target};
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::read_argument;
use crate::jobs::pick_puzzle;
use crate::output::{Destination, explanation_text, html, tell};
use crate::schema::{Explanation, TIMED_OUT};
use crate::solver::Puzzle;
use crate::solver::search::Allowance;

#[derive(clap::Args)]
pub(super) struct Args {
    /// 81 cells, or 729 of pencil marks; or a file, with - for standard input
    #[arg(value_name = "PUZZLE", allow_hyphen_values = true)]
    puzzle: PathBuf,

    /// Take the file's puzzle that is at this line. Needed if it holds several
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    line: Option<u64>,

    #[command(flatten)]
    column: ColumnArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    /// Print the record and the steps as JSON
    #[arg(long)]
    json: bool,

    /// Also draw the steps on an .html page, or store them as .json
    #[arg(long, value_name = "FILE", value_parser = target(REPORT_FORMATS))]
    report: Option<(Destination, ReportFormat)>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let open = |inputs: &_| Outputs::open(inputs, None, args.report.as_slice());
    let (outputs, origin, puzzle) = if let Some(puzzle) = written_out(&args.puzzle)? {
        if args.line.is_some() || args.column.column.is_some() {
            return Err(usage("--line and --column choose from a file, but PUZZLE is a puzzle itself").into());
        }
        (open(&[])?, None, puzzle)
    } else {
        let list = args.column.list_of(vec![args.puzzle])?;
        let outputs = open(list.inputs())?;
        let (origin, puzzle) = pick_puzzle(list, args.line)?;
        (outputs, Some(origin), puzzle)
    };
    let allowance = args.slow.time_limit.map(Allowance::ForEachSearch).unwrap_or_default();
    let Some(explanation) = allowance.run(|| Classifier::new(args.ordering.order).explain(&puzzle)) else {
        tell(&format!("warning: {TIMED_OUT}: the puzzle was not solved within the time limit"));
        return Ok(Exit::NeedsAttention);
    };
    let explanation = Explanation { origin, ..explanation };
    let json = || serde_json::to_string(&explanation).expect("an explanation has only text as keys") + "\n";
    outputs.finish(
        |format, to| match format {
            ReportFormat::Html => to.write(html::explanation_page(&explanation).as_bytes()),
            ReportFormat::Json => to.write(json().as_bytes()),
        },
        || if args.json { json() } else { explanation_text(&explanation) },
    )?;
    Ok(Exit::Done)
}

/// The puzzle that the argument spells out, or `None` if it is meant as a file's name.
fn written_out(argument: &Path) -> Result<Option<Puzzle>, Error> {
    let Some(text) = argument.to_str().filter(|_| !argument.exists()) else { return Ok(None) };
    match read_argument(text) {
        None if text.starts_with('-') && text != "-" => {
            Err(usage(format!("{text} is no flag, file or puzzle")))
        }
        reading => {
            reading.transpose().map_err(|cause| usage(format!("PUZZLE is no file and no puzzle: {cause}")))
        }
    }
}
