//! `ninefold techniques`

use super::failure::{Exit, Failure};
use crate::output::{Output, technique_list};

pub(super) fn run() -> Result<Exit, Failure> {
    Output::stdout().write(technique_list().as_bytes())?;
    Ok(Exit::Done)
}
