//! `ninefold print`

use std::path::PathBuf;

use ninefold::input::{Input, spoken_name};
use ninefold::jobs::{Arrangement, Print};
use ninefold::output::{Destination, Output, check_apart};
use ninefold::{Error, Field};

use super::common::{InputArgs, LanguageArgs, MachineArgs, OrderArgs, TimeLimitArgs, one_of};
use super::failure::{Exit, Failure};
use super::messages::{conclude, note_skipped, tell, with_flags};
use super::pages::{Format, PageArgs, Target, note_removed, pdf_or_svg};
use super::progress::Meter;
use super::targets::target;

/// So many of the puzzles that cannot be printed are named.
const NAMED_REFUSALS: usize = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    Input,
    Grade,
}

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The PDF to write, or - for standard output; or DIR/%n.svg for a picture of each grid, by its number
    #[arg(long, short, value_name = "FILE", value_parser = target(pdf_or_svg))]
    output: (Destination, Format),

    #[command(flatten)]
    pages: PageArgs,

    /// Grids on each page [default: 4, or for large print as many up to that as fit]
    #[arg(long, value_name = "N", value_parser = one_of(Arrangement::NAMED))]
    per_page: Option<Arrangement>,

    /// Markdown with pages of text, worked figures and the places of the puzzles. May be repeated
    #[arg(long, value_name = "FILE")]
    text: Vec<PathBuf>,

    #[command(flatten)]
    language: LanguageArgs,

    /// A heading for every page, or the title of a book
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Make a book: a title page, contents, and a section for each level
    #[arg(long, requires = "title")]
    book: bool,

    /// A line under the book's title, such as its author. May be repeated
    #[arg(long, value_name = "TEXT", requires = "book")]
    subtitle: Vec<String>,

    /// Take the book's levels from this field or kept.NAME, in the order in which they first come [default: the scale's levels, or the grades]
    #[arg(long, value_name = "FIELD", requires = "book")]
    level: Option<Field>,

    /// Print these fields under each grid, comma-separated; a column is kept.NAME [default: the scale's level, or the grade]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',')]
    label: Vec<Field>,

    /// Print this column or JSON key under each grid, in place of the grade
    #[arg(long, value_name = "NAME|NUMBER")]
    keep: Option<String>,

    /// The order of the puzzles; grade goes by the level on any scale, then by grade, then by hardest technique
    #[arg(long, value_name = "KEY", default_value = "input")]
    sort: Sort,

    /// Add pages with the solutions after the puzzles
    #[arg(long)]
    solutions: bool,

    /// Add them, so many on each page [default: as --per-page]
    #[arg(long, value_name = "N", value_parser = one_of(Arrangement::NAMED))]
    solutions_per_page: Option<Arrangement>,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    fn job(&self) -> Result<Print, Error> {
        let mut job = Print::default();
        job.classifier = self.machine.classifier(&self.ordering)?;
        job.pages = self.pages.pages();
        job.language = self.language.open()?;
        job.texts = self.text.clone();
        job.per_page = self.per_page;
        job.solutions = self.solutions;
        job.solutions_per_page = self.solutions_per_page;
        job.title = self.title.clone();
        job.book = self.book;
        job.subtitles = self.subtitle.clone();
        job.level = self.level.clone();
        job.labels = self.keep.iter().map(|name| Field::kept(name)).chain(self.label.clone()).collect();
        job.sort_by_grade = matches!(self.sort, Sort::Grade);
        Ok(job)
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let list = args.input.list()?;
    let others =
        args.text.iter().cloned().map(Input::File).chain(args.pages.input()).chain(args.language.input());
    let inputs = Vec::from_iter(list.inputs().iter().cloned().chain(others));
    check_apart(&inputs, &[&args.output.0])?;
    let target = Target::open(&args.output.0, args.output.1)?;

    let mut meter = Meter::new(false);
    let proofs =
        args.job()?.run(&args.slow.pipeline(&args.machine)?, list, |progress| meter.show(progress))?;
    meter.clear();
    note_skipped(proofs.log());
    let exit = conclude(proofs.log());
    for (file, line, cause) in proofs.unprintable().take(NAMED_REFUSALS) {
        tell(&format!("error: {}, line {line}: {cause}", spoken_name(file)));
    }
    match target {
        Target::File(mut output) => {
            let pdf = proofs.pdf()?;
            output.write(&pdf.bytes)?;
            Output::finish_all([output])?;
            pdf.notes.iter().for_each(|note| tell(&format!("note: {}", with_flags(note))));
        }
        Target::Pictures(pattern) => note_removed(proofs.write_pictures(pattern, &inputs)?),
    }
    Ok(exit)
}
