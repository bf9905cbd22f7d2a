//! The process that a command starts on a list. `{}` stands for the list, which otherwise comes on standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::program::Program;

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
