//! `ninefold completions` and `ninefold man`

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;
use ninefold::output::Output;

use super::failure::{Exit, Failure};

#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell that is to complete the command's arguments
    shell: Shell,
}

pub(super) fn completions(args: &CompletionsArgs, mut command: Command) -> Result<Exit, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ninefold", &mut script);
    Output::stdout().write(&script)?;
    Ok(Exit::Done)
}

/// One page, with a section for each subcommand.
pub(super) fn man(command: Command) -> Result<Exit, Failure> {
    Output::stdout().write(&roff(command).expect("writing to memory cannot fail"))?;
    Ok(Exit::Done)
}

fn roff(command: Command) -> std::io::Result<Vec<u8>> {
    let mut command = command.disable_help_subcommand(true);
    let mut page = Vec::new();
    command.build();
    let top = Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        let mut section = Vec::new();
        man.render_synopsis_section(&mut section)?;
        man.render_description_section(&mut section)?;
        man.render_options_section(&mut section)?;
        let section = String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
        page.extend(format!(".SH \"NINEFOLD {}\"\n{section}", subcommand.get_name().to_uppercase()).bytes());
    }
    top.render_extra_section(&mut page)?;
    Ok(page)
}
