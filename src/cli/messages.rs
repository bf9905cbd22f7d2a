//! Notes, warnings and errors, which go to standard error.

use std::io::{self, Write};

use ninefold::Message;
use ninefold::input::spoken_name;
use ninefold::jobs::InputLog;
use ninefold::output::text::{counted, printable};

use super::failure::Exit;

/// Writes a line to standard error, with any control characters from file names or files spelled out.
pub(super) fn tell(message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(message));
}

/// The message with its options as flags.
pub(super) fn with_flags(message: &Message) -> String {
    message.spelled(|name, value| {
        let flag = format!("--{}", name.replace('_', "-"));
        value.map(|value| format!("{flag} {value}")).unwrap_or(flag)
    })
}

/// Mentions text that was passed over and answers that could not be read, for runs that print no summary.
pub(super) fn note_skipped(log: &InputLog) {
    if let Some((count, file, line, text)) = log.many_unreadable() {
        tell(&format!(
            "note: {} could not be read, first in {}, line {line}: {text}",
            counted(count, "answer"),
            spoken_name(file)
        ));
    }
    if let Some((file, line, text)) = log.first_skipped().next() {
        let lines = counted(log.skipped(), "line");
        tell(&format!(
            "note: skipped {lines} of other text, first in {}, line {line}: {text}",
            spoken_name(file)
        ));
    }
}

/// Warns of the first lines that are malformed or timed out, and gives the exit status of a run that read all its input.
pub(super) fn conclude(log: &InputLog) -> Exit {
    for (file, line, cause) in log.first_malformed() {
        tell(&format!("warning: {}, line {line}: {cause}", spoken_name(file)));
    }
    let faults = log.malformed() + log.timed_out();
    let unnamed = faults - log.first_malformed().count() as u64;
    if unnamed > 0 {
        let kind =
            if log.timed_out() > 0 { "more malformed or timed-out line" } else { "more malformed line" };
        tell(&format!("warning: and {}; classify --records lists all", counted(unnamed, kind)));
    }
    if faults > 0 { Exit::NeedsAttention } else { Exit::Done }
}
