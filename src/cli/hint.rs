//! `ninefold hint`

use std::path::PathBuf;

use ninefold::input::parse_if_puzzle;
use ninefold::jobs::Hints;
use ninefold::output::Output;
use ninefold::output::text::counted;
use ninefold::steps::{Game, Strength};
use ninefold::{Error, ParsePuzzleError, Puzzle};

use super::common::{
    ColumnArgs, LanguageArgs, MachineArgs, OrderArgs, TimeLimitArgs, one_of, order_help, written_out,
};
use super::failure::{Exit, Failure, usage};
use super::messages::tell;
use super::stream::Stream;

const STRENGTHS: [(&str, Strength); 3] =
    [("1", Strength::Technique), ("2", Strength::Place), ("3", Strength::Step)];

#[derive(clap::Args)]
#[command(mut_arg("order", |it| it.help(order_help("hints, which has all that a puzzle may need"))))]
pub(super) struct Args {
    /// 81 cells, or 729 of pencil marks; or a file, with - for standard input, for one line in answer to each record
    #[arg(value_name = "PUZZLE", allow_hyphen_values = true, default_value = "-")]
    puzzle: PathBuf,

    /// The player's digits, in 81 cells
    #[arg(long, value_name = "GRID", allow_hyphen_values = true, value_parser = grid)]
    entries: Option<Puzzle>,

    /// The player's full pencil marks, in 729 characters: a missing digit is ruled out. A cell without any counts as not yet marked
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, value_parser = grid)]
    marks: Option<Puzzle>,

    /// The player's partial notes, in 729 characters: a missing digit is no mistake
    #[arg(long, value_name = "MARKS", allow_hyphen_values = true, value_parser = grid)]
    notes: Option<Puzzle>,

    /// 1 names the technique, 2 also where to look, and 3 gives the whole step
    #[arg(long, value_name = "N", default_value = "3", value_parser = one_of(&STRENGTHS))]
    strength: Strength,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    language: LanguageArgs,

    #[command(flatten)]
    column: ColumnArgs,

    #[command(flatten)]
    machine: MachineArgs,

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
    let mut job = Hints::new(args.machine.classifier(&args.ordering)?);
    job.strength = args.strength;
    job.language = args.language.open()?;
    job.json = args.json;
    if let Some(puzzle) = written_out(&args.puzzle)? {
        let mut game = Game::new(puzzle);
        game.entries = args.entries;
        game.marks = args.marks;
        game.notes = args.notes;
        let hint = job.game(&args.slow.pipeline_for_one()?, &game)?;
        Output::stdout().write(job.line(&hint).as_bytes())?;
        return Ok(Exit::Done);
    }
    if args.entries.is_some() || args.marks.is_some() || args.notes.is_some() {
        let remedy = "in a file, give each record its own under the key or column entries, marks or notes";
        return Err(usage(format!(
            "--entries, --marks and --notes need PUZZLE to be a puzzle itself; {remedy}"
        ))
        .into());
    }
    let list = args.column.list_of(vec![args.puzzle])?;
    let mut stream = Stream::beside(list.inputs())?;
    let hinted =
        job.run(&args.slow.pipeline(&args.machine)?, list, |text, progress| stream.write(text, progress))?;
    let exit = stream.end(&hinted.log, None);
    let Some(first) = hinted.first_refusal else { return Ok(exit) };
    tell(&format!("warning: no hint for {}, first {first}", counted(hinted.refused, "puzzle")));
    Ok(Exit::NeedsAttention)
}
