//! `ninefold techniques`

use super::failure::{Exit, Failure};
use crate::output::{Outlet, technique_list};

pub(super) fn run() -> Result<Exit, Failure> {
    Outlet::stdout().write(technique_list().as_bytes())?;
    Ok(Exit::Done)
}
