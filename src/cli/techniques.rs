//! `ninefold techniques`

use super::common::{Exit, Failure};
use crate::output::{Sink, technique_list};

pub(super) fn run() -> Result<Exit, Failure> {
    Sink::stdout().write(technique_list().as_bytes())?;
    Ok(Exit::Done)
}
