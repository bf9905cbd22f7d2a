//! `ninefold explain`

use std::path::{Path, PathBuf};

use ninefold::input::{List, parse_if_puzzle};
use ninefold::jobs::{Explain, PathKind};
use ninefold::output::{Destination, ReportFormat};
use ninefold::{Error, Puzzle};

use super::common::{ColumnArgs, MachineArgs, OrderArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::outputs::Outputs;
use super::stream::Stream;
use super::targets::target;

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
    #[arg(long, conflicts_with_all = ["order", "scale"])]
    explainer: bool,

    /// Show one deduction at a time, in words too, and only those that the solution needs
    #[arg(long, conflicts_with = "explainer")]
    short: bool,

    /// Show the moves behind the fields moves and cost: one instance of the earliest technique at a time
    #[arg(long, conflicts_with_all = ["explainer", "short"])]
    moves: bool,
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
    #[arg(long, value_name = "FILE", value_parser = target(json_or_html))]
    report: Option<(Destination, ReportFormat)>,
}

fn json_or_html(path: &Path) -> Result<ReportFormat, Error> {
    let format =
        ReportFormat::of_path(path).ok().filter(|it| matches!(it, ReportFormat::Json | ReportFormat::Html));
    format.ok_or_else(|| usage("the extension sets the format: use .json, .html"))
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let paths =
        [(args.explainer, PathKind::Explainer), (args.short, PathKind::Short), (args.moves, PathKind::Moves)];
    let path =
        paths.into_iter().find_map(|(is_asked, path)| is_asked.then_some(path)).unwrap_or(PathKind::Full);
    let job = Explain::new(args.machine.classifier(&args.ordering)?, path);
    let puzzle = written_out(&args.puzzle)?;
    if args.all { explain_all(&job, puzzle.as_slice(), args) } else { explain_one(&job, puzzle, args) }
}

fn explain_all(job: &Explain, written_out: &[Puzzle], args: Args) -> Result<Exit, Failure> {
    let list = match written_out {
        [] => args.column.list_of(vec![args.puzzle])?,
        puzzles => List::from_puzzles(puzzles),
    };
    let mut stream = Stream::beside(list.inputs())?;
    let log =
        job.run(&args.slow.pipeline(&args.machine)?, list, |text, progress| stream.write(text, progress))?;
    Ok(stream.end(&log, None))
}

fn explain_one(job: &Explain, written_out: Option<Puzzle>, args: Args) -> Result<Exit, Failure> {
    let pipeline = args.slow.pipeline_for_one()?;
    let open = |inputs: &_| Outputs::open(inputs, None, args.report.as_slice());
    let (outputs, steps) = if let Some(puzzle) = written_out {
        if args.line.is_some() || args.column.column.is_some() {
            return Err(usage("--line and --column choose from a file, but PUZZLE is a puzzle itself").into());
        }
        (open(&[])?, job.puzzle(&pipeline, &puzzle)?)
    } else {
        let list = args.column.list_of(vec![args.puzzle])?;
        (open(list.inputs())?, job.record(&pipeline, list, args.line)?)
    };
    let json = || serde_json::to_string(&steps).expect("steps have only text as keys") + "\n";
    outputs.finish_with(
        &|format, to| {
            to.write(if format == ReportFormat::Html { steps.to_html() } else { json() }.as_bytes())
        },
        &|| if args.json { json() } else { steps.to_text() },
    )?;
    Ok(Exit::Done)
}

/// The puzzle that the argument spells out, or `None` if it is meant as a file's name.
fn written_out(argument: &Path) -> Result<Option<Puzzle>, Error> {
    let Some(text) = argument.to_str().filter(|_| !argument.exists()) else { return Ok(None) };
    match parse_if_puzzle(text) {
        None if text.starts_with('-') && text != "-" => {
            Err(usage(format!("{text} is no flag, file or puzzle")))
        }
        reading => {
            reading.transpose().map_err(|cause| usage(format!("PUZZLE is no file and no puzzle: {cause}")))
        }
    }
}
