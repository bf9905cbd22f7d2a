//! Several kinds of puzzle from one run.

use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::schema::Test;

const AND: &str = " and ";

/// So many puzzles that pass some tests. Its text is `TEST:N` or `TEST and TEST:N`, as in `grade=easy:50`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quota {
    /// What they must pass, besides the job's conditions.
    pub tests: Vec<Test>,
    /// How many.
    pub count: u64,
}

impl Quota {
    /// Its text without the count, which is the field `quota` of its puzzles.
    pub fn name(&self) -> String {
        Vec::from_iter(self.tests.iter().map(ToString::to_string)).join(AND)
    }
}

impl FromStr for Quota {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts =
            text.rsplit_once(':').and_then(|(tests, count)| Some((tests, count.trim().parse().ok()?)));
        let (text, count) = parts.ok_or_else(|| {
            ErrorKind::Request.because("a quota is a test, a colon and a number, as in grade=easy:50")
        })?;
        let mut tests: Vec<String> = Vec::new();
        for part in text.split(AND) {
            match tests.last_mut() {
                // The word may be part of a level's name.
                Some(test) if !part.contains(['=', '<', '>']) => *test += &format!("{AND}{part}"),
                _ => tests.push(part.into()),
            }
        }
        Ok(Self { tests: tests.iter().map(|test| test.parse()).collect::<Result<_, _>>()?, count })
    }
}
