//! Several kinds of puzzle from one run.

use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::schema::fields::Test;

/// So many puzzles that pass a test. Its text is `TEST:N`, as in `grade=easy:50`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quota {
    /// What they must pass, besides the job's conditions.
    pub test: Test,
    /// How many.
    pub count: u64,
}

impl FromStr for Quota {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text.rsplit_once(':').and_then(|(test, count)| Some((test, count.trim().parse().ok()?)));
        let (test, count) = parts.ok_or_else(|| {
            ErrorKind::Request.because("a quota is a test, a colon and a number, as in grade=easy:50")
        })?;
        Ok(Self { test: test.parse()?, count })
    }
}
