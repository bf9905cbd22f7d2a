//! What a classifier keeps from one puzzle to the next. Making it costs more than most puzzles do.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

use crate::schema::{Field, RecordLayout};
use crate::solver::analysis::Analyses;

pub(super) struct Prepared {
    pub fields: Vec<Field>,
    pub layout: Arc<RecordLayout>,
    /// For whichever thread finds them free. No thread waits for them.
    pub analyses: Mutex<Analyses>,
}

/// Empty until it is first needed. A copy starts empty again, so copies share nothing.
#[derive(Default)]
pub(super) struct Cache(pub OnceLock<Prepared>);

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad("..")
    }
}
