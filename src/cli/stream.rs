//! Results that go to standard output while the work goes on.

use super::common::{conclude, note_skipped, stop_if};
use super::failure::Exit;
use crate::error::Error;
use crate::input::Input;
use crate::jobs::{Flow, InputLog, Progress};
use crate::output::progress::Meter;
use crate::output::targets::check_apart;
use crate::output::{Output, tell};

pub(super) struct Stream {
    stdout: Output,
    meter: Meter,
}

impl Stream {
    /// Refuses a standard output that is one of `inputs`. Results that are held back leave room for a progress bar.
    pub(super) fn beside(inputs: &[Input], flows: bool) -> Result<Self, Error> {
        check_apart(inputs, &[])?;
        Ok(Self { stdout: Output::stdout(), meter: Meter::new(flows) })
    }

    pub(super) fn write(&mut self, text: &[u8], progress: Progress) -> Flow {
        if !text.is_empty() {
            self.meter.make_way();
        }
        self.meter.show(progress);
        self.stdout.write(text)?;
        Ok(stop_if(self.stdout.is_closed()))
    }

    /// Clears the progress bar, and tells whether the reader has stayed to the end.
    pub(super) fn close(self) -> bool {
        !self.stdout.is_closed()
    }

    /// Adds a note and the warnings about the input, unless the reader has gone.
    pub(super) fn end(self, log: &InputLog, note: Option<String>) -> Exit {
        if !self.close() {
            return Exit::Done;
        }
        note.iter().for_each(|note| tell(&format!("note: {note}")));
        note_skipped(log);
        conclude(log)
    }
}
