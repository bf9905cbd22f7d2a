//! `ninefold techniques`

use ninefold::output::Output;
use ninefold::output::text::hanging;
use ninefold::{Ordering, Technique};

use super::failure::{Exit, Failure};

pub(super) fn run() -> Result<Exit, Failure> {
    Output::stdout().write(technique_list().as_bytes())?;
    Ok(Exit::Done)
}

fn technique_list() -> String {
    let mut text = String::from("Techniques\n");
    for technique in Technique::all() {
        let name = format!("{}{}", technique.name(), if technique.takes_limit() { "[:N]" } else { "" });
        text += &hanging(&format!("  {name:<22}{:<10}", technique.grade().name()), technique.summary());
    }
    text += "\nN is the most cells in a chain, strong links in an aic, sets in an als-chain or\nplacements in a braid. It is 6 unless given.\n\nPresets\n";
    for (name, definition) in Ordering::presets() {
        text += &hanging(&format!("  {name:<22}"), &definition.replace(',', ", "));
    }
    text + "\nMix them in any order, as in --order human,xy-chain:10,trial-1\nThe default is human.\n"
}
