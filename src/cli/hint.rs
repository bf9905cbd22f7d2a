//! `ninefold hint`

use ninefold::input::parse_if_puzzle;
use ninefold::jobs::{Explain, PathKind};
use ninefold::output::Output;
use ninefold::steps::Strength;
use ninefold::{Error, ParsePuzzleError, Puzzle};

use super::common::{OrderArgs, TimeLimitArgs, one_of};
use super::failure::{Exit, Failure, usage};

const STRENGTHS: [(&str, Strength); 3] =
    [("1", Strength::Technique), ("2", Strength::Place), ("3", Strength::Step)];

#[derive(clap::Args)]
pub(super) struct Args {
    /// 81 cells, or 729 of pencil marks
    #[arg(value_name = "PUZZLE", allow_hyphen_values = true, value_parser = grid)]
    puzzle: Puzzle,

    /// The player's digits, in 81 cells
    #[arg(long, value_name = "GRID", allow_hyphen_values = true, value_parser = grid)]
    entries: Option<Puzzle>,

    /// The player's pencil marks, in 729 characters. A cell without any counts as not yet marked
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, value_parser = grid)]
    marks: Option<Puzzle>,

    /// 1 names the technique, 2 also where to look, and 3 gives the whole step
    #[arg(long, value_name = "N", default_value = "3", value_parser = one_of(&STRENGTHS))]
    strength: Strength,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    /// Print the hint as JSON
    #[arg(long)]
    json: bool,
}

fn grid(text: &str) -> Result<Puzzle, Error> {
    text.parse().or_else(|cause: ParsePuzzleError| {
        parse_if_puzzle(text).and_then(Result::ok).ok_or_else(|| usage(cause.to_string()))
    })
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let job = Explain::new(args.ordering.classifier()?, PathKind::Short);
    let hint =
        job.hint(&args.slow.pipeline_for_one()?, &args.puzzle, args.entries.as_ref(), args.marks.as_ref())?;
    let text = match args.json {
        true => serde_json::to_string(&hint.told(args.strength)).expect("a hint has only text as keys"),
        false => hint.text(args.strength),
    };
    Output::stdout().write(format!("{text}\n").as_bytes())?;
    Ok(Exit::Done)
}
