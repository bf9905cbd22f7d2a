//! `--order` and `--rule`. An ordering may name rules, so it is read only once all arguments are known.

use std::path::Path;
use std::time::Duration;

use ninefold::input::Input;
use ninefold::rules::OutsideRule;
use ninefold::{Error, Message, Ordering, Technique};

use super::failure::usage;

#[derive(clap::Args)]
pub(super) struct RuleArgs {
    /// A technique of your own for --order: a program that answers each position with removals. May be repeated
    #[arg(long, value_name = "NAME[:GRADE]=COMMAND")]
    rule: Vec<OutsideRule>,

    /// The longest that a rule's program may take for one answer [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "rule", value_parser = seconds)]
    rule_timeout: Option<Duration>,
}

impl RuleArgs {
    pub(super) fn rules(&self) -> Vec<OutsideRule> {
        let mut rules = self.rule.clone();
        rules.iter_mut().for_each(|rule| rule.timeout = self.rule_timeout.unwrap_or(rule.timeout));
        rules
    }

    pub(super) fn techniques(&self) -> Result<Vec<Technique>, Error> {
        OutsideRule::techniques(&self.rules())
    }
}

pub(super) fn seconds(text: &str) -> Result<Duration, Error> {
    let duration = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|it| !it.is_zero()).ok_or_else(|| usage("give a number of seconds above 0"))
}

/// `LIST` or `@FILE`.
pub(super) fn ordering(argument: &str, rules: &[Technique]) -> Result<Ordering, Error> {
    match argument.trim().strip_prefix('@') {
        Some(path) => Ordering::read_with(path, rules),
        None => Ordering::parse_with(argument, rules).map_err(|cause| invalid("order", cause)),
    }
}

/// The values of an option that names techniques, which may be rules of the ordering.
pub(super) fn techniques(
    option: &str,
    names: &[String],
    ordering: &Ordering,
) -> Result<Vec<Technique>, Error> {
    names
        .iter()
        .map(|name| {
            Technique::parse_with(name, ordering.techniques()).map_err(|cause| invalid(option, cause))
        })
        .collect()
}

fn invalid(option: &str, cause: impl ToString) -> Error {
    usage(Message::from("in ").option(option).and(": ").and(cause.to_string()))
}

/// One of several orderings, perhaps after `NAME=`.
#[derive(Clone)]
pub(super) struct NamedOrdering {
    name: String,
    list: String,
}

pub(super) fn named_ordering(argument: &str) -> Result<NamedOrdering, Error> {
    let (name, list) = match argument.split_once('=').filter(|_| !argument.starts_with('@')) {
        Some((name, _)) if name.trim().is_empty() => return Err(usage("the name before = is missing")),
        Some((name, list)) => (Some(name.trim()), list.trim()),
        None => (None, argument.trim()),
    };
    let name = name.or_else(|| Path::new(list.strip_prefix('@')?).file_stem()?.to_str()).unwrap_or(list);
    Ok(NamedOrdering { name: name.into(), list: list.into() })
}

/// The orderings as jobs take them.
pub(super) fn with_names(
    orderings: &[NamedOrdering],
    rules: &[Technique],
) -> Result<Vec<(String, Ordering)>, Error> {
    orderings.iter().map(|it| Ok((it.name.clone(), ordering(&it.list, rules)?))).collect()
}

/// The files that they are read from, which no output may replace.
pub(super) fn files_of(orderings: &[NamedOrdering]) -> impl Iterator<Item = Input> {
    orderings.iter().filter_map(|it| Some(Input::File(it.list.strip_prefix('@')?.into())))
}
