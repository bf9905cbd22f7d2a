//! `ninefold scales`

use std::path::PathBuf;

use ninefold::output::Output;
use ninefold::output::text::hanging;
use ninefold::{Classifier, Scale};

use super::failure::{Exit, Failure};
use super::order::RuleArgs;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A built-in scale to print as TOML. A file is checked, and then printed
    #[arg(value_name = "NAME")]
    name: Option<PathBuf>,

    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let rules = args.rules.techniques()?;
    let text = match args.name.as_ref().map(|name| Scale::open_with(name, &rules)).transpose()? {
        Some(scale) => Classifier::new(scale.ordering()).scale(&scale).map(|_| scale.to_toml().into())?,
        None => scale_list(),
    };
    Output::stdout().write(text.as_bytes())?;
    Ok(Exit::Done)
}

fn scale_list() -> String {
    let line = |scale: Scale| hanging(&format!("  {:<12}", scale.name()), &scale.levels().join(", "));
    let scales = String::from_iter(Scale::built_in().map(line));
    format!(
        "Scales, with their levels\n{scales}\nUse one as in classify --scale everyday.\n\
         Start your own with: ninefold scales everyday > mine.toml\n"
    )
}
