//! `ninefold fields`, and the flags that follow from the table of fields.

use clap::{Arg, ArgMatches, Command, FromArgMatches};
use ninefold::output::Output;
use ninefold::output::text::{grouped, hanging};
use ninefold::{Classifier, Error, Field};

use super::failure::{Exit, Failure};

pub(super) fn run() -> Result<Exit, Failure> {
    Output::stdout().write(field_list().as_bytes())?;
    Ok(Exit::Done)
}

fn field_list() -> String {
    let width = Field::all().map(|field| field.name().len() + 2).max().unwrap_or(0);
    let line = |field: Field| {
        let limit = field
            .default_limit()
            .map(|limit| format!(", up to --max-{field} (default {})", grouped(limit.into())));
        let description = format!("{}{}", field.description(), limit.unwrap_or_default());
        hanging(&format!("  {field:<width$}{:<12}", field.kind().name()), &description)
    };
    let (standard, further): (Vec<_>, Vec<_>) =
        Field::all().chain(Field::patterns()).partition(Field::is_standard);
    let [standard, further] =
        [standard, further].map(|fields| String::from_iter(fields.into_iter().map(line)));
    format!(
        "In every record\n{standard}\nOn request, as in classify --with solution,canon\n{further}\n\
         Select by them with filter or generate, as in --where 'clues<=24',\nand sort with filter, as in --sort open:desc.\n"
    )
}

/// `--max-NAME` for each field that is counted up to a limit.
pub(super) struct LimitArgs(Vec<(Field, u32)>);

impl LimitArgs {
    pub(super) fn apply(self, classifier: Classifier) -> Result<Classifier, Error> {
        self.0.into_iter().try_fold(classifier, |classifier, (field, limit)| classifier.limit(field, limit))
    }
}

fn limited() -> impl Iterator<Item = (Field, u32)> {
    Field::all().filter_map(|field| Some((field.clone(), field.default_limit()?)))
}

impl clap::Args for LimitArgs {
    fn augment_args(command: Command) -> Command {
        command.args(limited().map(|(field, default)| {
            Arg::new(field.limit_option())
                .long(field.limit_option().replace('_', "-"))
                .value_name("N")
                .value_parser(clap::value_parser!(u32))
                .default_value(default.to_string())
                .help(format!("Count the field {field} up to this, which then stands for that many or more"))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for LimitArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen =
            |(field, _): (Field, u32)| Some((field.clone(), *matches.get_one(&field.limit_option())?));
        Ok(Self(limited().filter_map(chosen).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|updated| *self = updated)
    }
}
