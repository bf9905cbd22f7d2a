//! `ninefold print`

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;

use clap::builder::TypedValueParser;

use super::common::{InputArgs, MachineArgs, OrderArgs, TimeLimitArgs, conclude, note_skipped, one_of};
use super::failure::{Exit, Failure, usage};
use super::targets::target;
use crate::error::{Error, ErrorKind};
use crate::input::{List, spoken_name};
use crate::jobs::{self, InputLog, Printable};
use crate::output::pdf::{Arrangement, Booklet, Cuts, Paper, PdfText};
use crate::output::progress::Meter;
use crate::output::targets::check_apart;
use crate::output::{Destination, Outlet, counted, tell};

const ARRANGEMENTS: [(&str, Arrangement); 4] = [
    ("1", Arrangement { columns: 1, rows: 1 }),
    ("2", Arrangement { columns: 1, rows: 2 }),
    ("4", Arrangement { columns: 2, rows: 2 }),
    ("6", Arrangement { columns: 2, rows: 3 }),
];
const UNGRADED: &str = "Ungraded";
const NAMED_REFUSALS: u64 = 10;

#[derive(Clone, Copy, clap::ValueEnum)]
enum PaperName {
    A4,
    Letter,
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

    /// The PDF to write, or - for standard output
    #[arg(long, short, value_name = "FILE.pdf", value_parser = target(&[("pdf", ())]).map(|(to, ())| to))]
    output: Destination,

    /// The size of the pages
    #[arg(long, value_name = "SIZE", default_value = "a4", ignore_case = true)]
    paper: PaperName,

    /// Grids on each page
    #[arg(long, value_name = "N", default_value = "4", value_parser = one_of(ARRANGEMENTS))]
    per_page: Arrangement,

    /// A heading for every page
    #[arg(long, value_name = "TEXT", value_parser = PdfText::new)]
    title: Option<PdfText>,

    /// Print this column or JSON key under each grid, in place of the grade
    #[arg(long, value_name = "NAME|NUMBER")]
    keep: Option<String>,

    /// The order of the puzzles; within a grade they go by hardest technique
    #[arg(long, value_name = "KEY", default_value = "input")]
    sort: Sort,

    /// Add pages with the solutions after the puzzles
    #[arg(long)]
    solutions: bool,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let (list, pipeline) =
        (args.keep.iter().fold(args.input.list()?, List::keep), args.slow.pipeline(&args.machine)?);
    check_apart(list.inputs(), &[&args.output])?;
    if args.output == Destination::Stdout && io::stdout().is_terminal() {
        return Err(usage("standard output is a terminal: give --output the name of a PDF file").into());
    }
    let settings = args.machine.classifier(args.ordering.order).settings;
    let supply = list.open(settings.batch_limit(), pipeline.threads())?;
    let mut outlet = Outlet::open(&args.output)?;

    let (mut meter, mut log) = (Meter::new(false), InputLog::new(supply.bytes()));
    let (mut puzzles, mut refusals) = (Vec::new(), Refusals::default());
    jobs::printables(&pipeline, supply, &settings, |batch, verdicts| {
        meter.show(log.note(batch));
        for verdict in verdicts {
            match verdict {
                Err(unprintable) => refusals.add(&batch.file, unprintable.line, &unprintable.cause),
                Ok(item) => match PdfText::new(&label(item, args.keep.is_some())) {
                    Ok(label) => puzzles.push((item.clone(), label)),
                    Err(missing) => refusals.add(&item.file, item.line, &missing.to_string()),
                },
            }
        }
        Ok(ControlFlow::Continue(()))
    })?;
    drop(meter);
    note_skipped(&log);
    let exit = conclude(&log);
    refusals.check()?;
    if puzzles.is_empty() {
        return Err(ErrorKind::Input.because("there is no puzzle to print").into());
    }

    if matches!(args.sort, Sort::Grade) {
        puzzles.sort_by_key(|(item, _)| item.difficulty());
    }
    let paper = match args.paper {
        PaperName::A4 => Paper::A4,
        PaperName::Letter => Paper::Letter,
    };
    let title = args.title.unwrap_or_default();
    let booklet = Booklet { paper, arrangement: args.per_page, title, solutions: args.solutions };
    let (pdf, cuts) = booklet.render(&puzzles);
    outlet.write(&pdf)?;
    Outlet::finish_all([outlet])?;
    tell_of_labels(&puzzles, args.keep.as_deref(), &cuts);
    Ok(exit)
}

fn label(item: &Printable, shows_kept: bool) -> String {
    match item.grade.map(|grade| grade.name()) {
        _ if shows_kept => item.kept.clone().unwrap_or_default(),
        Some(name) => name[..1].to_uppercase() + &name[1..],
        None => UNGRADED.into(),
    }
}

/// Points out what a reader of the proofs might miss.
fn tell_of_labels(puzzles: &[(Printable, PdfText)], column: Option<&str>, cuts: &Cuts) {
    let mention = |numbers: &[usize], fault: &str| {
        let Some(&first) = numbers.first() else { return };
        let (item, count) = (&puzzles[first - 1].0, counted(numbers.len() as u64, "puzzle"));
        let file = spoken_name(&item.file);
        tell(&format!("note: {count} {fault}, first No. {first} ({file}, line {})", item.line));
    };
    let numbers = |test: fn(&Printable) -> bool| -> Vec<usize> {
        puzzles.iter().zip(1..).filter(|((item, _), _)| test(item)).map(|(_, number)| number).collect()
    };
    match column {
        Some(name) => mention(&numbers(|item| item.kept.is_none()), &format!("with no value for {name}")),
        None => {
            mention(&numbers(|item| item.grade.is_none()), &format!("beyond --order and labelled {UNGRADED}"))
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
                .because(format!("{} cannot be printed, so no PDF was written", counted(count, "puzzle")))),
        }
    }
}
