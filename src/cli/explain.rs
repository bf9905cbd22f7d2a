//! `ninefold explain`

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::Serialize;

use super::common::{ColumnArgs, MachineArgs, OrderArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::outputs::Outputs;
use super::stream::Stream;
use super::targets::{REPORT_FORMATS, ReportFormat, target};
use crate::classifier::rated_path;
use crate::error::Error;
use crate::input::{List, read_argument};
use crate::jobs::{PathKind, explain_all, pick_puzzle};
use crate::output::{Destination, explanation_text, html, rated_path_text};
use crate::schema::{Explanation, RatedPath};
use crate::solver::Puzzle;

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

    /// Show the steps of Sudoku Explainer, from which the ratings er, ep and ed come
    #[arg(long, conflicts_with = "order")]
    explainer: bool,

    /// Show one deduction at a time, in words too, and only those that the solution needs
    #[arg(long, conflicts_with = "explainer")]
    short: bool,

    /// Print the JSON of every record of the file, one on each line
    #[arg(long, conflicts_with_all = ["line", "report"])]
    all: bool,

    #[command(flatten)]
    machine: MachineArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    /// Print the record and the steps as JSON
    #[arg(long)]
    json: bool,

    /// Also draw the steps on an .html page, or store them as .json
    #[arg(long, value_name = "FILE", value_parser = target(&REPORT_FORMATS[..2]))]
    report: Option<(Destination, ReportFormat)>,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let classifier = args.machine.classifier(args.ordering.order.clone());
    let kind = match (args.explainer, args.short) {
        (true, _) => PathKind::Explainer,
        (_, true) => PathKind::Short,
        _ => PathKind::Full,
    };
    if args.all {
        let written = Vec::from_iter(written_out(&args.puzzle)?);
        let list = if written.is_empty() {
            args.column.list_of(vec![args.puzzle])?
        } else {
            List::from_puzzles(&written)
        };
        let (pipeline, mut stream) =
            (args.slow.pipeline(&args.machine)?, Stream::beside(list.inputs(), true)?);
        let log =
            explain_all(&pipeline, list, (&classifier, kind), |text, progress| stream.write(text, progress))?;
        return Ok(stream.end(&log, None));
    }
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
    let forms = args.slow.watch(|| {
        let explanation = match kind {
            PathKind::Full => classifier.explain(&puzzle),
            PathKind::Short => classifier.explain_short(&puzzle),
            PathKind::Explainer => {
                let path = RatedPath { origin, ..rated_path(&puzzle) };
                return Forms::of(path, rated_path_text, html::rated_path_page);
            }
        };
        Forms::of(Explanation { origin, ..explanation }, explanation_text, html::explanation_page)
    });
    let Some(Forms { text, page, json }) = forms else { return Ok(Exit::NeedsAttention) };
    outputs.finish(
        |format, to| match format {
            ReportFormat::Html => to.write(page().as_bytes()),
            _ => to.write(json().as_bytes()),
        },
        || if args.json { json() } else { text() },
    )?;
    Ok(Exit::Done)
}

/// The ways to write some steps. Only those that are asked for are made.
struct Forms {
    text: Box<dyn Fn() -> String>,
    page: Box<dyn Fn() -> String>,
    json: Box<dyn Fn() -> String>,
}

impl Forms {
    fn of<T: Serialize + 'static>(steps: T, text: fn(&T) -> String, page: fn(&T) -> String) -> Self {
        let json = |steps: &T| serde_json::to_string(steps).expect("steps have only text as keys") + "\n";
        let steps = Rc::new(steps);
        let [text, page, json] = [text, page, json].map(|form| -> Box<dyn Fn() -> String> {
            let steps = steps.clone();
            Box::new(move || form(&steps))
        });
        Self { text, page, json }
    }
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
