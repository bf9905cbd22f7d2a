//! `ninefold compare`

use std::time::{Duration, Instant};

use super::common::{InputArgs, MachineArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::order::{NamedOrdering, name_apart, named_ordering};
use super::results::{ResultArgs, end_run};
use crate::classifier::Classifier;
use crate::error::Error;
use crate::input::{Batch, Input, List};
use crate::jobs::compare::{Contender, Contest, SEARCH_SAMPLE, compare, omissions, search};
use crate::jobs::{InputLog, Records, Sample, Sink, lot, written_batch_limit};
use crate::output::{Document, RecordText};
use crate::schema::fields::{Facts, Origin};
use crate::schema::{Field, FieldType};
use crate::solver::Outcomes;
use crate::solver::analysis::techniques::Runs;

/// Pairs, and their memory, grow with the square of this.
const MAX_ORDERINGS: usize = 32;

#[derive(clap::Args)]
#[command(mut_arg("report", |arg| arg.help("Write the comparison to a .json file or an .html page, or with - as JSON to standard output. May be repeated")))]
#[command(mut_arg("records", |arg| arg.help("Write each ordering's record for each puzzle to a .jsonl, .csv, .tsv, .parquet or .arrow file, or with - to standard output")))]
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

    /// Leave out whole families, such as fish or chains, in place of single techniques
    #[arg(long, requires = "ablate")]
    families: bool,

    /// Tell how well each ordering tracks a number: a field such as er, or a column of the list as kept.NAME
    #[arg(long, value_name = "FIELD")]
    against_rating: Option<String>,

    /// Look for a faster ordering of the first one's techniques, one with fewer sweeps, a smallest subset, and one that tracks the rating better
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
    /// A column that is kept anyway needs no `kept.` before its name.
    fn rating(&self, kept: &[String]) -> Result<Option<Field>, Error> {
        let Some(name) = &self.against_rating else { return Ok(None) };
        let field: Field =
            name.parse().or_else(|error| kept.contains(name).then(|| Field::kept(name)).ok_or(error))?;
        field.require("compare against", |field| match field.origin() {
            Origin::Puzzle(_) | Origin::Analysis(_) => {
                matches!(field.kind(), FieldType::Integer | FieldType::Decimal)
            }
            origin => matches!(origin, Origin::Kept),
        })?;
        Ok(Some(field))
    }

    fn contest(&self, rating: Option<Field>, kept: Vec<String>) -> Result<Contest, Error> {
        let ablate = self.ablate;
        let mut orderings = self.order.clone();
        match (orderings.len(), ablate || self.search || rating.is_some()) {
            (0, true) => orderings.push(named_ordering("human")?),
            (2.., _) if ablate => return Err(usage("--ablate takes one --order")),
            (1, true) | (2..=MAX_ORDERINGS, _) => {}
            (0 | 1, false) => {
                return Err(usage(
                    "give --order twice, as in --order basic --order human, or use --ablate, --search or --against-rating",
                ));
            }
            _ => return Err(usage(format!("at most {MAX_ORDERINGS} orderings can be compared at once"))),
        }
        name_apart(&mut orderings);
        let contender = |NamedOrdering { name, ordering, .. }| Contender {
            name,
            settings: self.results.apply(self.machine.classifier(ordering)).settings,
        };
        let first = orderings[0].ordering.clone();
        Ok(Contest {
            omissions: ablate.then(|| omissions(&first, self.families)),
            rating: rating.map(|field| (field, self.machine.classifier(first))),
            contenders: orderings.into_iter().map(contender).collect(),
            kept,
        })
    }
}

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let (start, list) = (Instant::now(), args.results.keeping(args.input.list()?));
    let rating = args.rating(&list.options.keep)?;
    let list = rating.iter().filter_map(Field::kept_column).fold(list, List::keep);
    let (contest, pipeline) =
        (args.contest(rating, list.options.keep.clone())?, args.slow.pipeline(&args.machine)?);
    let Contest { contenders, kept, .. } = &contest;
    let order_files = args.order.iter().filter_map(|order| order.file.clone()).map(Input::File);
    let mut outputs = args.results.open(&Vec::from_iter(list.inputs().iter().cloned().chain(order_files)))?;
    let fields = args.results.apply(Classifier::default()).fields_keeping(kept);
    let batch_limit = |Contender { name, settings }: &Contender| {
        let written = written_batch_limit(&fields, list.longest_name() + name.len()) / contenders.len();
        settings.batch_limit().min(if outputs.records.is_some() { written } else { usize::MAX })
    };
    let batch_limit = contenders.iter().map(batch_limit).min().unwrap_or(1);
    let batch_limit =
        contest.rating.iter().fold(batch_limit, |limit, (field, it)| limit.min(it.batch_limit([field])));
    let open_list = list.open(batch_limit, pipeline.threads())?;
    contenders.iter().for_each(|contender| outputs.ordering(&contender.settings.ordering));
    let layout = outputs.records.as_mut().map(|file| file.start(&fields, true)).transpose()?;

    let (mut log, mut sample) = (InputLog::new(open_list.bytes()), Sample::new(SEARCH_SAMPLE));
    let encode = |batch: &Batch, outcomes: &[&Outcomes], text: &mut RecordText| {
        let Some(layout) = &layout else { return };
        let records = Vec::from_iter(contenders.iter().zip(outcomes).map(|(contender, outcomes)| {
            let runs = Some(Runs { ordering: &contender.settings.ordering, outcomes });
            Records::new(batch, Facts { puzzles: batch.puzzles(), runs, analyses: None }, kept)
        }));
        layout.write(&Vec::from_iter(contenders.iter().map(|it| Some(it.name.as_str())).zip(&records)), text);
    };
    let findings = compare(&pipeline, open_list, &contest, encode, |batch, text, ratings| {
        for (slot, puzzle) in batch.puzzles().iter().enumerate().filter(|_| args.search) {
            sample.offer(lot(0, batch, slot), || (puzzle.clone(), ratings.get(slot).copied().flatten()));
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
        let document = Document::from(&comparison);
        outputs.finish(|format, to| format.write(&comparison, &document, to), || document.to_text())
    })
}
