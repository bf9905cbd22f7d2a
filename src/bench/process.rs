//! Command lines, and the process that each starts on a list.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::str::FromStr;
use std::{fmt, io};

/// A command in which `{}` stands for the list. Without one, the list comes on standard input.
#[derive(Clone, Debug)]
pub struct Program {
    executable: OsString,
    arguments: Vec<String>,
}

impl Program {
    pub(super) fn new(executable: OsString, arguments: Vec<String>) -> Self {
        Self { executable, arguments }
    }

    pub(super) fn executable(&self) -> &OsStr {
        &self.executable
    }

    /// The command `executable first… self`, in which another program runs this one.
    pub(super) fn run_by(&self, executable: &Path, first: &[&str]) -> Self {
        let own =
            [self.executable.to_string_lossy().into()].into_iter().chain(self.arguments.iter().cloned());
        Self::new(executable.into(), first.iter().map(|&word| word.into()).chain(own).collect())
    }

    pub(super) fn command(&self, list: &Path) -> io::Result<Command> {
        let mut command = Command::new(&self.executable);
        for argument in &self.arguments {
            command.arg(argument.split("{}").map(OsString::from).collect::<Vec<_>>().join(list.as_os_str()));
        }
        let names_list = self.arguments.iter().any(|argument| argument.contains("{}"));
        command.stdin(if names_list { Stdio::null() } else { File::open(list)?.into() });
        command.envs([mark()]);
        // In a group of its own, a wrapper script can be stopped with all that it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }
}

/// The variable that marks the programs which this process runs, and all that they start.
pub(super) fn mark() -> (&'static str, String) {
    ("NINEFOLD_BENCH", std::process::id().to_string())
}

/// Why a text is not a valid [`Program`].
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ParseProgramError(#[from] Unparsable);

#[derive(Debug, thiserror::Error)]
enum Unparsable {
    #[error("{0} in the command")]
    Quoting(#[from] shell_words::ParseError),
    #[error(
        "no shell runs the command, so {0} would be an argument; without {{}}, the list comes on standard input"
    )]
    ShellOperator(String),
    #[error("the command is empty")]
    Empty,
}

impl FromStr for Program {
    type Err = ParseProgramError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shell_words::split(text).map_err(Unparsable::Quoting)?;
        let operators = ["|", "<", ">", ">>", "2>", "2>&1", "&&", "||", ";", "&", "<{}", ">/dev/null"];
        if let Some(word) = words.iter().find(|word| operators.contains(&word.as_str())) {
            return Err(Unparsable::ShellOperator(word.clone()).into());
        }
        if words.is_empty() {
            return Err(Unparsable::Empty.into());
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
