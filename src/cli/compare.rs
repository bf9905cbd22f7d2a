//! `ninefold compare`

use std::time::Duration;

use ninefold::jobs::{Ablation, Compare, InputLog};
use ninefold::rules::OutsideRule;
use ninefold::{Error, Scale};

use super::common::{InputArgs, MachineArgs, ScaleArgs, TimeLimitArgs};
use super::failure::{Exit, Failure, usage};
use super::order::{NamedOrdering, RuleArgs, files_of, named_ordering, with_names};
use super::results::ResultArgs;

#[derive(clap::Args)]
#[command(mut_arg("report", |arg| arg.help("Write the comparison to a .json, .html, .md or .csv file, or with - as JSON to standard output. An .svg gets the charts, and DIR/%n.svg each alone. May be repeated")))]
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

    #[command(flatten)]
    scale: ScaleArgs,

    #[command(flatten)]
    rules: RuleArgs,

    /// Leave out each technique of one ordering in turn, and tell what is lost [default ordering: human]
    #[arg(long)]
    ablate: bool,

    /// Leave out whole families, such as fish or chains, in place of single techniques
    #[arg(long, requires = "ablate")]
    families: bool,

    /// Tell how well each ordering tracks a number: a field such as er, or a column of the list as kept.NAME
    #[arg(long, value_name = "FIELD")]
    against_rating: Option<String>,

    /// Look for a faster ordering of the first one's techniques, one with fewer sweeps, a smallest subset, with --scale that of least cost, and one that tracks the rating better
    #[arg(long)]
    search: bool,

    /// How long the search may take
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

pub(super) fn run(args: Args) -> Result<Exit, Failure> {
    let rules = args.rules.techniques()?;
    let mut job = Compare::new(with_names(&args.order, &rules)?);
    job.scale = args.scale.open(&rules)?;
    let of_scale = job.scale.as_ref().filter(|_| job.orderings.is_empty()).map(Scale::ordering);
    OutsideRule::check_used(&rules, job.orderings.iter().map(|(_, ordering)| ordering).chain(&of_scale))?;
    job.classifier = args.results.apply(job.classifier.backend(args.machine.backend.choice));
    job.ablate = args.ablate.then_some(if args.families { Ablation::Families } else { Ablation::Techniques });
    job.against_rating = args.against_rating.as_ref().map(|name| args.results.field(name)).transpose()?;
    job.search = args.search.then_some(args.budget);

    let list = args.results.keeping(args.input.list()?);
    let inputs = Vec::from_iter(list.inputs().iter().cloned().chain(files_of(&args.order)));
    let mut outputs = args.results.open(&inputs)?;
    let comparison = job.run(&args.slow.pipeline(&args.machine)?, list, &mut outputs)?;
    outputs.end_run(&InputLog::from(&comparison), |outputs| outputs.finish(&comparison))
}
