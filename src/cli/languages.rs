//! `ninefold languages`

use std::path::PathBuf;

use ninefold::Language;
use ninefold::output::Output;
use ninefold::output::text::hanging;

use super::failure::{Exit, Failure};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A built-in language to print as Fluent. A file is checked, and the messages that it lacks are listed
    #[arg(value_name = "CODE|FILE")]
    language: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<Exit, Failure> {
    let text = match &args.language {
        None => format!(
            "Languages: {}. A model translated the French.\n\n\
             Use one as in hint --language fr.\nStart your own with: ninefold languages en > mine.ftl\n",
            Vec::from_iter(Language::built_in()).join(", ")
        ),
        Some(name) => {
            let language = Language::open(name)?;
            match language.untranslated() {
                _ if Language::built_in().any(|code| name.as_os_str() == code) => language.to_fluent().into(),
                [] => "It is sound, and has every message.\n".into(),
                lacking => {
                    hanging("", &format!("It is sound. These stay in English: {}.", lacking.join(", ")))
                }
            }
        }
    };
    Output::stdout().write(text.as_bytes())?;
    Ok(Exit::Done)
}
