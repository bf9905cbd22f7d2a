//! Tells for each row whether its class has been seen before, and where.

use super::frame::Frame;
use super::job::{Caller, Event};
use super::records::{each, slots, write_errors};
use crate::cli::common::{Failure, MachineArgs};
use crate::cli::conditions::one_of;
use crate::cli::dedupe::KEYS;
use crate::jobs::{self, Classes, Derived, InputLog, KEY_BATCH, Match};
use crate::schema::MALFORMED;

#[derive(clap::Args)]
pub(super) struct Args {
    #[arg(long)]
    rows: usize,
    /// So many rows to check against come first.
    #[arg(long)]
    against: Option<usize>,
    #[arg(long, requires = "against")]
    keep_repeats: bool,
    #[arg(long, value_parser = one_of(KEYS))]
    by: Derived,
    #[command(flatten)]
    machine: MachineArgs,
}

/// The columns are `reason`, `match`, `canon` and `error`.
pub(super) fn run(args: &Args, caller: &Caller) -> Result<(), Failure> {
    let (pipeline, key) = (args.machine.pipeline()?, (args.by, args.machine.backend));
    let rows = |name, count| caller.rows(name, count, KEY_BATCH, pipeline.threads());
    let (mut classes, mut log) = (Classes::new(args.keep_repeats), InputLog::default());
    if let Some(count) = args.against {
        classes.begin_against("against".into());
        jobs::keys(&pipeline, rows("against", count), key, |batch, keys| {
            log.note(batch);
            classes.note_against(batch, keys)?;
            caller.is_there()
        })?;
    }
    if let Some(first) = log.malformed_examples.first() {
        let (count, row, error) = (log.malformed, first.line - 1, &first.error);
        let warning = format!("malformed rows in `against`: {count}. The first is row {row}: {error}");
        let _ = caller.tell(Event::Warning(warning))?;
    }
    jobs::keys(&pipeline, rows("puzzles", args.rows), key, |batch, keys| {
        let (slots, mut matches, mut out) = (slots(batch), vec![None; keys.len()], Vec::new());
        let note = |found: &Match| {
            matches[found.slot] = Some((if found.is_against { "against" } else { "repeat" }, found.line - 1));
        };
        classes.sift(batch, keys, |_| {}, note)?;
        let (frame, found) = (&mut Frame::new(&mut out, slots.len()), each(&slots, |slot| matches[slot]));
        frame.texts(found.clone().map(|it| it.map_or(Some(MALFORMED), |it| it.map(|(reason, _)| reason))));
        frame.numbers(found.map(|it| it.flatten().map(|(_, row)| row.to_ne_bytes())));
        frame.grids(each(&slots, |slot| keys[slot].as_ref()).map(Option::flatten));
        write_errors(frame, batch, |_| None);
        caller.tell(Event::Frame(out))
    })
}
