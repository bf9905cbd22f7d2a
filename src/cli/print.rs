//! `ninefold print`

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, conclude, note_skipped, one_of};
use super::failure::{Exit, Failure, usage};
use super::targets::target;
use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind};
use crate::input::{Input, spoken_name};
use crate::jobs::{Classify, InputLog, Printable, Printables};
use crate::output::pdf::{Arrangement, Booklet, Cuts, Entry, Fonts, Paper, PdfText, grid_svg, length};
use crate::output::progress::Meter;
use crate::output::targets::check_apart;
use crate::output::{Destination, Output, counted, tell};
use crate::schema::{Field, FieldType};

const ARRANGEMENTS: [(&str, Arrangement); 6] = [
    ("1", Arrangement { columns: 1, rows: 1 }),
    ("2", Arrangement { columns: 1, rows: 2 }),
    ("4", Arrangement { columns: 2, rows: 2 }),
    ("6", Arrangement { columns: 2, rows: 3 }),
    ("9", Arrangement { columns: 3, rows: 3 }),
    ("12", Arrangement { columns: 3, rows: 4 }),
];
/// In points: about two centimetres.
const SMALLEST_GRID: f32 = 56.0;
const LARGEST_FONT: u64 = 1 << 27;
/// In the name of single grids.
const NUMBER: &str = "%n";
const UNGRADED: &str = "Ungraded";
const NAMED_REFUSALS: u64 = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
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
    #[arg(long, short, value_name = "FILE", value_parser = target(&[("pdf", Format::Pdf), ("svg", Format::Svg)]))]
    output: (Destination, Format),

    /// The size of the pages: a4, a5, letter, or any such as 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// Further margin on the side of the binding, such as 0.25in or 6mm
    #[arg(long, value_name = "LENGTH", default_value = "0", value_parser = length)]
    gutter: f32,

    /// Grids on each page
    #[arg(long, value_name = "N", default_value = "4", value_parser = one_of(ARRANGEMENTS))]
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

    /// Take the book's levels from this field or kept.NAME, in the order in which they first come [default: the grades]
    #[arg(long, value_name = "FIELD", requires = "book", value_parser = printable_field)]
    level: Option<Field>,

    /// Print these fields under each grid, comma-separated; a column is kept.NAME [default: grade]
    #[arg(long, value_name = "FIELD,...", value_delimiter = ',', value_parser = printable_field)]
    label: Vec<Field>,

    /// Print this column or JSON key under each grid, in place of the grade
    #[arg(long, value_name = "NAME|NUMBER")]
    keep: Option<String>,

    /// A TrueType or OpenType font for titles and labels, where the built-in one lacks a script
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,

    /// The order of the puzzles; within a grade they go by hardest technique
    #[arg(long, value_name = "KEY", default_value = "input")]
    sort: Sort,

    /// Add pages with the solutions after the puzzles
    #[arg(long)]
    solutions: bool,

    /// Add them, so many on each page [default: as --per-page]
    #[arg(long, value_name = "N", value_parser = one_of(ARRANGEMENTS))]
    solutions_per_page: Option<Arrangement>,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

fn printable_field(name: &str) -> Result<Field, Error> {
    let field: Field = name.parse()?;
    field.require("print", |field| !matches!(field.kind(), FieldType::Grid | FieldType::Sweeps))?;
    Ok(field)
}

impl Args {
    /// Those of the labels, and last that of the level.
    fn fields(&self) -> Result<Vec<Field>, Error> {
        let mut fields =
            Vec::from_iter(self.keep.iter().map(|name| Field::kept(name)).chain(self.label.clone()));
        let grade: Field = "grade".parse()?;
        fields.extend(fields.is_empty().then(|| grade.clone()));
        fields.push(self.level.clone().unwrap_or(grade));
        Ok(fields)
    }

    fn booklet(&self, fonts: &Fonts) -> Result<Booklet, Error> {
        let text =
            |text: &String| PdfText::new(text, fonts).map_err(|cause| usage(format!("in {text:?}: {cause}")));
        let booklet = Booklet {
            paper: self.paper,
            gutter: self.gutter,
            arrangement: self.per_page,
            solutions: self.solutions_per_page.or(self.solutions.then_some(self.per_page)),
            title: self.title.as_ref().map(text).transpose()?.unwrap_or_default(),
            front: self.book.then(|| self.subtitle.iter().map(text).collect()).transpose()?,
        };
        if booklet.smallest_grid() < SMALLEST_GRID {
            return Err(usage(
                "the grids would be under 2 cm wide: take fewer on a page, larger paper or a narrower gutter",
            ));
        }
        Ok(booklet)
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let (list, pipeline, (output, format)) =
        (args.input.list()?, args.slow.pipeline(&args.machine)?, &args.output);
    let inputs = Vec::from_iter(list.inputs().iter().cloned().chain(args.font.clone().map(Input::File)));
    check_apart(&inputs, &[output])?;
    if *output == Destination::Stdout && io::stdout().is_terminal() {
        return Err(usage("standard output is a terminal: give --output the name of a PDF file").into());
    }
    let own_font = args.font.as_deref().map(read_font).transpose()?;
    let damaged = || {
        usage(format!(
            "{} is no TrueType or OpenType font that can be embedded",
            args.font.clone().unwrap_or_default().display()
        ))
    };
    let mut fonts = Fonts::new(own_font.as_deref()).ok_or_else(damaged)?;
    let (booklet, fields) = (args.booklet(&fonts)?, args.fields()?);
    let output = match (format, output) {
        (Format::Svg, Destination::File(path))
            if path.file_name().is_some_and(|it| it.to_string_lossy().contains(NUMBER)) =>
        {
            None
        }
        (Format::Svg, _) => {
            return Err(usage(format!(
                "each grid gets a file of its own: put {NUMBER} in the name, as in grids/{NUMBER}.svg"
            ))
            .into());
        }
        (Format::Pdf, _) => Some(Output::open(output)?),
    };

    let classifier = args.machine.classifier(args.ordering.order.clone()).with("solution".parse()?);
    let job = Classify {
        ratings: false,
        no_sets: true,
        ..Classify::new(fields.iter().cloned().fold(classifier, Classifier::with))
    };
    let mut meter = Meter::new(false);
    let mut sink =
        Printables { labels: fields.clone(), on_progress: |it| meter.show(it), gathered: Vec::new() };
    let log = InputLog::of_report(&job.run(&pipeline, list, &mut sink)?);
    let mut puzzles = sink.gathered;
    drop(meter);
    note_skipped(&log);
    let exit = conclude(&log);

    arrange(&mut puzzles, &args);
    let entries = entries(&puzzles, &fields, args.book, &fonts)?;
    if let Some(mut output) = output {
        let (pdf, cuts) = booklet.render(&entries, &mut fonts).ok_or_else(damaged)?;
        output.write(&pdf)?;
        Output::finish_all([output])?;
        tell_of_labels(&puzzles, &fields[..fields.len() - 1], &cuts);
    } else if let Destination::File(pattern) = output {
        write_grids(pattern, &entries, booklet.solutions.is_some(), &fonts, &inputs)?;
    }
    Ok(exit)
}

fn read_font(path: &Path) -> Result<Vec<u8>, Error> {
    let mut data = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_FONT).read_to_end(&mut data));
    read.map_err(|cause| ErrorKind::Input.because(format!("cannot read {}: {cause}", path.display())))?;
    Ok(data)
}

/// Sorts them if asked, and for a book brings each level together.
fn arrange(puzzles: &mut [Printable], args: &Args) {
    if matches!(args.sort, Sort::Grade) {
        puzzles.sort_by_key(Printable::difficulty);
    }
    if args.book && args.level.is_none() {
        puzzles.sort_by_key(|item| (item.grade.is_none(), item.grade));
    } else if args.book {
        let levels =
            indexmap::IndexSet::<_>::from_iter(puzzles.iter().map(|item| item.labels.last().cloned()));
        puzzles.sort_by_cached_key(|item| levels.get_index_of(&item.labels.last().cloned()));
    }
}

/// Refuses all if any cannot be printed.
fn entries<'a>(
    puzzles: &'a [Printable],
    fields: &[Field],
    has_levels: bool,
    fonts: &Fonts,
) -> Result<Vec<Entry<'a>>, Error> {
    let worded = |(field, value): (&Field, &Option<String>)| match (field.name(), value) {
        ("grade", None) => Some(UNGRADED.into()),
        ("grade", Some(name)) => Some(name[..1].to_uppercase() + &name[1..]),
        (_, None) => None,
        (name @ ("er" | "ep" | "ed"), Some(value)) => Some(format!("{} {value}", name.to_uppercase())),
        (_, Some(value))
            if matches!(field.kind(), FieldType::Name | FieldType::Text | FieldType::Techniques) =>
        {
            Some(value.clone())
        }
        (name, Some(value)) => Some(format!("{name} {value}")),
    };
    let entry = |item: &'a Printable| {
        let mut words = Vec::from_iter(fields.iter().zip(&item.labels).map(worded));
        let level = words.pop().flatten().unwrap_or("Other".into());
        let level = if has_levels { level } else { String::new() };
        let [label, level] = [Vec::from_iter(words.into_iter().flatten()).join(" · "), level]
            .map(|it| PdfText::new(&it, fonts).map_err(|cause| cause.to_string()));
        Ok::<_, String>(Entry {
            puzzle: &item.puzzle,
            solution: item.solution.as_ref()?,
            label: label?,
            level: level?,
        })
    };
    let mut refusals = Refusals::default();
    let entries = puzzles
        .iter()
        .filter_map(|item| entry(item).map_err(|cause| refusals.add(&item.file, item.line, &cause)).ok());
    let entries = Vec::from_iter(entries);
    refusals.check()?;
    if entries.is_empty() {
        Err(ErrorKind::Input.because("there is no puzzle to print"))
    } else {
        Ok(entries)
    }
}

fn write_grids(
    pattern: &Path,
    entries: &[Entry],
    has_solutions: bool,
    fonts: &Fonts,
    inputs: &[Input],
) -> Result<(), Error> {
    let (folder, name) = (
        pattern.parent().unwrap_or(Path::new("")),
        pattern.file_name().unwrap_or_default().to_string_lossy(),
    );
    std::fs::create_dir_all(folder)
        .map_err(|cause| ErrorKind::Output.because(format!("cannot make {}: {cause}", folder.display())))?;
    for (number, entry) in (1..).zip(entries) {
        for (suffix, solution) in
            [("", None), ("-solution", Some(entry.solution))].into_iter().take(1 + usize::from(has_solutions))
        {
            let file = Destination::File(folder.join(name.replace(NUMBER, &format!("{number}{suffix}"))));
            check_apart(inputs, &[&file])?;
            let mut output = Output::open(&file)?;
            output.write(grid_svg(fonts, entry.puzzle, solution).as_bytes())?;
            Output::finish_all([output])?;
        }
    }
    Ok(())
}

/// Points out what a reader of the proofs might miss.
fn tell_of_labels(puzzles: &[Printable], fields: &[Field], cuts: &Cuts) {
    let mention = |numbers: &[usize], fault: &str| {
        let Some(&first) = numbers.first() else { return };
        let (item, count) = (&puzzles[first - 1], counted(numbers.len() as u64, "puzzle"));
        let file = spoken_name(&item.file);
        tell(&format!("note: {count} {fault}, first No. {first} ({file}, line {})", item.line));
    };
    for (place, field) in fields.iter().enumerate() {
        let lacking = Vec::from_iter(
            (1..).zip(puzzles).filter(|(_, item)| item.labels[place].is_none()).map(|it| it.0),
        );
        match field.kept_column().unwrap_or(field.name()) {
            _ if field.name() == "grade" => {
                mention(&lacking, &format!("beyond --order and labelled {UNGRADED}"))
            }
            name => mention(&lacking, &format!("with no value for {name}")),
        }
    }
    mention(&cuts.labels, "with a label cut to fit");
    if cuts.title {
        tell("note: the title was cut to fit");
    }
}

/// The puzzles that cannot be printed, the first few by name.
#[derive(Default)]
struct Refusals {
    count: u64,
    named: Vec<String>,
}

impl Refusals {
    fn add(&mut self, file: &str, line: u64, cause: &str) {
        self.count += 1;
        if self.count <= NAMED_REFUSALS {
            self.named.push(format!("error: {}, line {line}: {cause}", spoken_name(file)));
        }
    }

    fn check(&self) -> Result<(), Error> {
        self.named.iter().for_each(|message| tell(message));
        match self.count {
            0 => Ok(()),
            count => Err(ErrorKind::Input
                .because(format!("{} cannot be printed, so nothing was written", counted(count, "puzzle")))),
        }
    }
}
