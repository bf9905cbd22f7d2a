//! A command line that no shell runs.

use std::ffi::OsString;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, ErrorKind};

/// A command. Its text is split into words as by a shell, but no shell runs it.
#[derive(Clone, Debug)]
pub struct Program {
    pub(crate) executable: OsString,
    pub(crate) arguments: Vec<String>,
}

impl FromStr for Program {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = |cause: String| ErrorKind::Request.because(cause);
        let mut words =
            shell_words::split(text).map_err(|cause| refusal(format!("{cause} in the command")))?;
        let operators = ["|", "<", ">", ">>", "&&", "||", ";", "&", "<{}", ">/dev/null"];
        if let Some(word) =
            words.iter().find(|word| operators.contains(&word.as_str()) || word.starts_with("2>"))
        {
            let remedy = "leave it out, since the input comes on standard input, or use sh -c";
            return Err(refusal(format!(
                "no shell runs the command, so {word} would be an argument; {remedy}"
            )));
        }
        if words.is_empty() {
            return Err(refusal("the command is empty".into()));
        }
        Ok(Self { executable: words.remove(0).into(), arguments: words })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", shell_words::quote(&self.executable.to_string_lossy()))?;
        self.arguments.iter().try_for_each(|word| match word.as_str() {
            "{}" => write!(out, " {{}}"),
            _ => write!(out, " {}", shell_words::quote(word)),
        })
    }
}
