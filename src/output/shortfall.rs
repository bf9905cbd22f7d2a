//! What to say when a generator runs out of time.

use crate::error::Message;
use crate::jobs::{Generate, Generated, Method, PATIENCE};
use crate::text::counted;

impl Generate {
    /// If a run timed out: how far it came, and what may help.
    pub fn shortfall(&self, generated: &Generated) -> Option<Message> {
        let when = match self.timeout {
            Some(timeout) => format!("the timeout of {} s", timeout.as_secs_f64()),
            None => format!("{} s without a find", PATIENCE.as_secs()),
        };
        let (asked, tried) = (counted(self.total(), "puzzle"), counted(generated.tried, "attempt"));
        let result = format!("stopped after {when}, with {} of {asked} from {tried}", generated.made);
        let advice =
            Message::from(result).and("; give a longer ").option("timeout").and(", or loosen the conditions");
        generated.timed_out.then(|| match self.chosen_method() {
            Method::Crafted => advice,
            _ => advice.and(", or use ").choice("method", "crafted").and(", which steers towards them"),
        })
    }
}
