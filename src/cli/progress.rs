//! A progress bar on standard error, for long runs on a terminal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ninefold::jobs::Progress;
use ninefold::output::text::{counted, printable};

use super::messages::tell;

/// Shorter runs show no bar.
const DELAY: Duration = Duration::from_millis(500);

/// Clears its line when dropped.
pub(super) struct Meter {
    bar: ProgressBar,
    yet_to_appear: bool,
}

impl Meter {
    /// Results that stream to a terminal get no bar, which would be drawn through them.
    pub(super) fn new(streams_to_stdout: bool) -> Self {
        Self {
            bar: ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()),
            yet_to_appear: io::stderr().is_terminal() && !(streams_to_stdout && io::stdout().is_terminal()),
        }
    }

    pub(super) fn show(&mut self, Progress { done, total, records, .. }: Progress) {
        self.bar.set_position(done);
        self.bar.set_message(counted(records, "puzzle"));
        if self.yet_to_appear && self.bar.elapsed() > DELAY {
            let template = match total {
                Some(_) => "{wide_bar} {percent:>3}%  {msg}, {eta} left",
                None => "{msg} in {elapsed}",
            };
            self.yet_to_appear = false;
            if let Some(total) = total {
                self.bar.set_length(total);
            }
            self.bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
            self.bar.enable_steady_tick(DELAY);
        }
    }

    /// Writes a line to standard error, above the bar.
    pub(super) fn tell(&self, message: &str) {
        self.bar.suspend(|| tell(message));
    }

    /// Takes the bar away, so that messages can follow.
    pub(super) fn clear(&mut self) {
        *self = Self { bar: ProgressBar::hidden(), yet_to_appear: false };
    }

    /// Results are about to go to standard output. If that is the terminal, the bar goes.
    pub(super) fn make_way(&mut self) {
        if (self.yet_to_appear || !self.bar.is_hidden()) && io::stdout().is_terminal() {
            self.clear();
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A line on a terminal that says what a run is busy with. It has no ticking thread to disturb a measurement.
pub(super) struct Activity(ProgressBar);

impl Activity {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{elapsed:>4} {wide_msg}").expect("the template is valid");
        Self(ProgressBar::no_length().with_style(style).with_finish(indicatif::ProgressFinish::AndClear))
    }

    pub(super) fn show(&self, text: &str) {
        self.0.set_message(printable(text));
    }
}
