//! `ninefold print`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use ninefold::input::{Input, spoken_name};
use ninefold::jobs::{Arrangement, Length, Paper, Print};
use ninefold::output::text::counted;
use ninefold::output::{Destination, Output, check_apart};
use ninefold::{Error, Field};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, one_of};
use super::failure::{Exit, Failure, usage};
use super::messages::{conclude, note_skipped, tell, with_flags};
use super::progress::Meter;
use super::targets::target;

/// In the name of a picture, this stands for the grid's number.
const NUMBER: &str = "%n";
/// So many of the puzzles that cannot be printed are named.
const NAMED_REFUSALS: usize = 10;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Format {
    #[default]
    Pdf,
    Svg,
}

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

    /// The size of the pages: a4, a5, letter, or any such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// Further margin on the side of the binding, such as 0.25in or 6mm
    #[arg(long, value_name = "LENGTH", default_value = "0")]
    gutter: Length,

    /// Grids on each page
    #[arg(long, value_name = "N", default_value = "4", value_parser = one_of(Arrangement::NAMED))]
    per_page: Arrangement,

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

    /// A TrueType or OpenType font for titles and labels, where the built-in one lacks a script
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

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

fn pdf_or_svg(path: &Path) -> Result<Format, Error> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("pdf") => Ok(Format::Pdf),
        Some("svg") => Ok(Format::Svg),
        _ => Err(usage("the extension sets the format: use .pdf, .svg")),
    }
}

impl Args {
    fn job(&self) -> Result<Print, Error> {
        let mut job = Print::default();
        job.classifier = self.machine.classifier(&self.ordering)?;
        job.paper = self.paper;
        job.gutter = self.gutter;
        job.per_page = self.per_page;
        job.solutions = self.solutions_per_page.or(self.solutions.then_some(self.per_page));
        job.title = self.title.clone();
        job.book = self.book;
        job.subtitles = self.subtitle.clone();
        job.level = self.level.clone();
        job.labels = self.keep.iter().map(|name| Field::kept(name)).chain(self.label.clone()).collect();
        job.font = self.font.clone();
        job.sort_by_grade = matches!(self.sort, Sort::Grade);
        Ok(job)
    }
}

enum Target<'a> {
    Pdf(Output),
    /// A path with [`NUMBER`] in its name.
    Pictures(&'a Path),
}

impl<'a> Target<'a> {
    fn open((destination, format): &'a (Destination, Format)) -> Result<Self, Error> {
        let has_number =
            |path: &Path| path.file_name().is_some_and(|it| it.to_string_lossy().contains(NUMBER));
        match (format, destination) {
            (_, Destination::Stdout) if io::stdout().is_terminal() => {
                Err(usage("standard output is a terminal: give --output the name of a PDF file"))
            }
            (Format::Pdf, Destination::File(path)) if has_number(path) => Err(usage(format!(
                "a PDF holds all grids, so {NUMBER} means nothing in its name: leave it out, or use .svg"
            ))),
            (Format::Pdf, _) => Output::open(destination).map(Self::Pdf),
            (Format::Svg, Destination::File(path)) if has_number(path) => Ok(Self::Pictures(path)),
            (Format::Svg, _) => Err(usage(format!(
                "each grid gets a file of its own: put {NUMBER} in the name, as in grids/{NUMBER}.svg"
            ))),
        }
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let list = args.input.list()?;
    let inputs = Vec::from_iter(list.inputs().iter().cloned().chain(args.font.clone().map(Input::File)));
    check_apart(&inputs, &[&args.output.0])?;
    let target = Target::open(&args.output)?;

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
        Target::Pdf(mut output) => {
            let pdf = proofs.pdf()?;
            output.write(&pdf.bytes)?;
            Output::finish_all([output])?;
            pdf.notes.iter().for_each(|note| tell(&format!("note: {}", with_flags(note))));
        }
        Target::Pictures(pattern) => match proofs.write_pictures(pattern, &inputs)? {
            0 => {}
            count => tell(&format!("note: removed {} of an earlier set", counted(count as u64, "picture"))),
        },
    }
    Ok(exit)
}
