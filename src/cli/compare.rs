//! `ninefold compare`

pub(super) mod order;

use std::time::{Duration, Instant};

use super::common::{InputArgs, MachineArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::results::{ResultArgs, end_run};
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::{Batch, Input};
use crate::jobs::compare::{Contender, Contest, SEARCH_SAMPLE, compare, search};
use crate::jobs::{InputLog, Records, Sample, Sink, lot, written_batch_limit};
use crate::output::comparison::comparison_summary;
use crate::output::{RecordLayout, RecordText, html};
use crate::schema::fields::Facts;
use crate::solver::Outcomes;
use crate::solver::analysis::techniques::Runs;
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
    slow: TimeLimitArgs,

    #[command(flatten)]
    machine: MachineArgs,
}

fn seconds(text: &str) -> Result<Duration, Error> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or_else(|| usage("give a number of seconds from 0 to 1000000"))
}

impl Args {
    fn contest(&self) -> Result<Contest, Error> {
        let ablate = self.ablate;
        let mut orderings = self.order.clone();
        match (orderings.len(), ablate || self.search) {
            (0, true) => orderings.push(named_ordering("human")?),
            (2.., _) if ablate => return Err(usage("--ablate takes one --order")),
            (1, true) | (2..=MAX_ORDERINGS, _) => {}
            (0 | 1, false) => {
                return Err(usage(
                    "give --order twice, as in --order basic --order human, or use --ablate or --search",
                ));
            }
            _ => return Err(usage(format!("at most {MAX_ORDERINGS} orderings can be compared at once"))),
        }
        name_apart(&mut orderings);
        let contender = |NamedOrdering { name, ordering, .. }| Contender {
            name,
            settings: self.results.apply(self.machine.classifier(ordering)).settings,
        };
        Ok(Contest { contenders: orderings.into_iter().map(contender).collect(), ablate })
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let (start, list) = (Instant::now(), args.results.keeping(args.input.list()?));
    let (contest, pipeline, kept) =
        (args.contest()?, args.slow.pipeline(&args.machine)?, list.options.keep.clone());
    let contenders = &contest.contenders;
    let order_files = args.order.iter().filter_map(|order| order.file.clone()).map(Input::File);
    let mut outputs = args.results.open(&Vec::from_iter(list.inputs().iter().cloned().chain(order_files)))?;
    let fields = args.results.apply(Classifier::default()).fields_keeping(&kept);
    let layout = outputs.records.as_ref().map(|file| RecordLayout::new(file.format, &fields));
    let batch_limit = |Contender { name, settings }: &Contender| {
        let written = written_batch_limit(&fields, list.longest_name() + name.len()) / contenders.len();
        settings.batch_limit().min(if layout.is_some() { written } else { usize::MAX })
    };
    let batch_limit = contenders.iter().map(batch_limit).min().unwrap_or(1);
    let supply = list.open(batch_limit, pipeline.threads())?;
    if let Some((file, layout)) = outputs.records.as_mut().zip(layout.as_ref()) {
        file.outlet.write(&layout.header(true))?;
    }

    let (mut log, mut sample) = (InputLog::new(supply.bytes()), Sample::new(SEARCH_SAMPLE));
    let encode = |batch: &Batch, outcomes: &[&Outcomes], text: &mut RecordText| {
        let Some(layout) = &layout else { return };
        let records = Vec::from_iter(contenders.iter().zip(outcomes).map(|(contender, outcomes)| {
            let runs = Some(Runs { ordering: &contender.settings.ordering, outcomes });
            Records::new(batch, Facts { puzzles: batch.puzzles(), runs, analyses: None }, &kept)
        }));
        layout.write(&Vec::from_iter(contenders.iter().map(|it| Some(it.name.as_str())).zip(&records)), text);
    };
    let findings = compare(&pipeline, supply, &contest, encode, |batch, text| {
        for (slot, puzzle) in batch.puzzles().iter().enumerate().filter(|_| args.search) {
            sample.offer(lot(0, batch, slot), || puzzle.clone());
        }
        outputs.accept(text, log.note(batch))
    })?;
    end_run(outputs, &log, |outputs| {
        let mut comparison = findings.report(log.run(args.machine.backend.choice, pipeline.threads(), start));
        if args.search {
            let found = search(&contenders[0].settings, sample.into_stream_order(), args.budget);
            let too_few = || usage("--search needs two puzzles or more, to check on what it has not seen");
            comparison.run.search = Some(found.ok_or_else(too_few)?);
        }
        outputs.finish(
            |format, to| format.write(&comparison, html::comparison_page, to),
            || comparison_summary(&comparison),
        )
    })
}
