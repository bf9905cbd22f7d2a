//! `ninefold compare`

pub(super) mod order;

use std::time::{Duration, Instant};

use super::common::{Exit, Failure, InputArgs, MachineArgs, stop_if};
use super::results::{ResultArgs, end_run};
use crate::input::{Batch, Input, ReadOptions, Reader};
use crate::jobs::{self, Contender, Contest, Flow, InputLog, SEARCH_SAMPLE, Sample, lot};
use crate::output::{Progress, RecordWriter, comparison_summary, html};
use crate::solver::Outcomes;
use order::{NamedOrdering, name_apart, named_ordering};

/// Pairs, and their memory, grow with the square of this.
const MAX_ORDERINGS: usize = 32;

#[derive(clap::Args)]
#[command(mut_arg("report", |arg| arg.help("Write the comparison to a .json file or an .html page, or with - as JSON to standard output. May be repeated")))]
#[command(mut_arg("records", |arg| arg.help("Write each ordering's record for each puzzle to a .jsonl, .csv or .tsv file, or with - to standard output")))]
#[command(mut_arg("keep", |arg| arg.help("Columns or keys of the input to carry into the records, comma-separated; numbers count from 1")))]
#[command(mut_arg("counts", |arg| arg.help("Add to reports and records how often each technique fired")))]
#[command(mut_arg("essential", |arg| arg.help("Find the techniques without which each solved puzzle gets stuck. The times then include that work")))]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// An ordering to compare: techniques and presets, comma-separated, or @FILE to read them. Repeat it
    #[arg(long, value_name = "[NAME=]LIST", value_parser = named_ordering)]
    order: Vec<NamedOrdering>,

    /// Leave out each technique of one ordering in turn, and tell what is lost [default ordering: human]
    #[arg(long)]
    ablate: bool,

    /// Look for a faster ordering of the first one's techniques, one with fewer sweeps, and a smallest subset
    #[arg(long)]
    search: bool,

    /// About how long the search may take
    #[arg(long, value_name = "SECONDS", default_value = "15", requires = "search", value_parser = seconds)]
    budget: Duration,

    #[command(flatten)]
    results: ResultArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0 to 1000000")
}

impl Args {
    fn contest(&self) -> Result<Contest, Failure> {
        let ablate = self.ablate;
        let mut orderings = self.order.clone();
        match (orderings.len(), ablate || self.search) {
            (0, true) => orderings.push(named_ordering("human")?),
            (2.., _) if ablate => return Err("--ablate takes one --order".into()),
            (1, true) | (2..=MAX_ORDERINGS, _) => {}
            (0 | 1, false) => {
                return Err(
                    "give --order twice, as in --order basic --order human, or use --ablate or --search"
                        .into(),
                );
            }
            _ => return Err(format!("at most {MAX_ORDERINGS} orderings can be compared at once").into()),
        }
        name_apart(&mut orderings);
        let contender = |NamedOrdering { name, ordering, .. }| Contender {
            name,
            settings: self.results.settings(ordering, self.machine.backend),
        };
        Ok(Contest { contenders: orderings.into_iter().map(contender).collect(), ablate })
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let start = Instant::now();
    let inputs = args.input.inputs()?;
    let contest = args.contest()?;
    let pipeline = args.machine.pipeline()?;
    let (format, kept) = (args.results.record_format(), args.results.kept());
    let options = ReadOptions { keep: kept.clone(), ..args.input.options() };
    let named = contest.contenders.iter().map(|it| (it.name.as_str(), &it.settings));
    let reader = Reader::new(&inputs, options, args.results.batch_limit(&inputs, named), pipeline.threads())?;
    let order_files = args.order.into_iter().filter_map(|order| order.file).map(Input::File);
    let all_read: Vec<_> = inputs.into_iter().chain(order_files).collect();
    let mut outputs = args.results.open(&all_read)?;
    if let Some(format) = format {
        outputs.write_records(&format.comparison_header(&contest.contenders[0].settings, &kept))?;
    }

    let (mut log, mut sample) = (InputLog::default(), Sample::new(SEARCH_SAMPLE));
    let mut progress = Progress::new(reader.bytes_waiting(), args.results.prints_records());
    let new_formatter = || {
        let mut writers: Vec<_> = (contest.contenders.iter())
            .filter_map(|it| Some(RecordWriter::new(format?, &it.settings, &kept).named(&it.name)))
            .collect();
        move |batch: &Batch, outcomes: &[&Outcomes], text: &mut Vec<u8>| {
            RecordWriter::write_adjacent(&mut writers, batch, outcomes, text);
        }
    };
    let findings =
        jobs::compare(&pipeline, reader, &contest, new_formatter, |batch, text| -> Flow<Failure> {
            log.note(batch);
            for (slot, puzzle) in batch.puzzles().iter().enumerate().filter(|_| args.search) {
                sample.offer(lot(0, batch, slot), || puzzle.clone());
            }
            progress.update(batch.bytes_read, log.records);
            outputs.write_records(text)?;
            Ok(stop_if(outputs.are_unwanted()))
        })?;
    drop(progress);
    end_run(outputs, &log, |outputs| {
        let mut comparison = findings.report(log.run(args.machine.backend, pipeline.threads(), start));
        if args.search {
            let found =
                jobs::search(&contest.contenders[0].settings, sample.into_stream_order(), args.budget);
            comparison.run.search =
                Some(found.ok_or("--search needs two puzzles or more, to check on what it has not seen")?);
        }
        outputs.finish(&comparison, || html::comparison_page(&comparison), || comparison_summary(&comparison))
    })
}
