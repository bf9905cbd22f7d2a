//! `ninefold drills`

use ninefold::jobs::{DrillFile, Drills, Exercises};
use ninefold::output::{Destination, Output, RecordFormat, check_apart};

use super::common::{InputArgs, LanguageArgs, MachineArgs, OrderArgs, TimeLimitArgs, order_help, stop_if};
use super::failure::{Exit, Failure};
use super::messages::{conclude, note_skipped, tell};
use super::order::techniques;
use super::pages::{Format, PageArgs, Target, note_removed, pdf_or_svg};
use super::progress::Meter;
use super::targets::{record_target, target};

#[derive(clap::Args)]
#[command(mut_arg("order", |it| it.help(order_help("graded"))))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// The techniques to practise, comma-separated
    #[arg(long, value_name = "T,...", value_delimiter = ',', required = true)]
    technique: Vec<String>,

    /// Stop after so many drills in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    count: Option<u64>,

    /// Write a record for each: .jsonl, .csv or .tsv [default: standard output, unless there is --output]
    #[arg(long, value_name = "FILE", value_parser = record_target())]
    records: Option<(Destination, RecordFormat)>,

    /// Carry this column or JSON key into the records. May be repeated
    #[arg(long, value_name = "NAME|NUMBER")]
    keep: Vec<String>,

    /// Draw the exercises and their answers in a .pdf, or as DIR/%n.svg
    #[arg(long, short, value_name = "FILE", value_parser = target(pdf_or_svg))]
    output: Option<(Destination, Format)>,

    /// The heading of the PDF
    #[arg(long, value_name = "TEXT", requires = "output")]
    title: Option<String>,

    #[command(flatten)]
    pages: PageArgs,

    #[command(flatten)]
    language: LanguageArgs,

    #[command(flatten)]
    ordering: OrderArgs,

    #[command(flatten)]
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let classifier = args.machine.classifier(&args.ordering)?;
    let wanted = techniques("technique", &args.technique, classifier.ordering())?;
    let mut job = Drills::new(classifier, wanted);
    job.count = args.count;
    job.language = args.language.open()?;
    let list = args.keep.iter().fold(args.input.list()?, |list, column| list.keep(column));
    let records =
        args.records.or(args.output.is_none().then(|| (Destination::Stdout, RecordFormat::default())));
    let inputs =
        Vec::from_iter(list.inputs().iter().cloned().chain(args.pages.input()).chain(args.language.input()));
    check_apart(
        &inputs,
        &Vec::from_iter(records.iter().map(|it| &it.0).chain(args.output.iter().map(|it| &it.0))),
    )?;
    let target = args.output.as_ref().map(|(to, format)| Target::open(to, *format)).transpose()?;
    let mut file = records.as_ref().map(|(to, format)| DrillFile::open(to, *format, &list)).transpose()?;

    let mut meter = Meter::new(matches!(records, Some((Destination::Stdout, _))));
    let mut drills = Vec::new();
    let drilled = job.run(&args.slow.pipeline(&args.machine)?, list, |found, progress| {
        meter.show(progress);
        file.iter_mut().try_for_each(|file| file.write(found))?;
        drills.extend(found.iter().filter(|_| target.is_some()).map(|it| it.drill.clone()));
        Ok(stop_if(target.is_none() && file.iter().all(DrillFile::is_closed)))
    })?;
    meter.clear();
    if target.is_none() && file.iter().all(DrillFile::is_closed) {
        return Ok(Exit::Done);
    }
    note_skipped(&drilled.log);
    let exit = conclude(&drilled.log);
    let mut outputs = Vec::from_iter(file.map(DrillFile::into_output));
    match target {
        Some(Target::File(mut output)) => {
            output.write(
                &Exercises::new(drills, &job.language)?.to_pdf(&args.pages.pages(), args.title.as_deref())?,
            )?;
            outputs.push(output);
        }
        Some(Target::Pictures(pattern)) => {
            note_removed(Exercises::new(drills, &job.language)?.write_pictures(pattern, &inputs)?)
        }
        None => {}
    }
    Output::finish_all(outputs)?;
    let Some(shortfall) = drilled.shortfall else { return Ok(exit) };
    tell(&format!("warning: {shortfall}"));
    Ok(if args.count.is_some() { Exit::NeedsAttention } else { exit })
}
