//! Runs a program on a list: timed, within limits, and never through a shell.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use tempfile::TempDir;

use crate::bench::stored::{Fault, FaultKind};

const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// A program that prints more than this in one run is taken to be in a loop, before it fills the disk.
const OUTPUT_LIMIT: u64 = 1 << 30;

/// A command in which `{}` stands for the list. Without one, the list comes on standard input.
#[derive(Clone)]
pub(crate) struct Program {
    executable: OsString,
    arguments: Vec<String>,
}

impl Program {
    pub(super) fn new(executable: OsString, arguments: Vec<String>) -> Self {
        Self { executable, arguments }
    }

    fn command(&self, list: &Path) -> io::Result<Command> {
        let mut command = Command::new(&self.executable);
        for argument in &self.arguments {
            command.arg(argument.split("{}").map(OsString::from).collect::<Vec<_>>().join(list.as_os_str()));
        }
        let names_list = self.arguments.iter().any(|argument| argument.contains("{}"));
        command.stdin(if names_list { Stdio::null() } else { File::open(list)?.into() });
        // In a group of its own, a wrapper script can be stopped with all that it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        Ok(command)
    }
}

impl FromStr for Program {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = shell_words::split(text).map_err(|error| format!("{error} in the command"))?;
        let operators = ["|", "<", ">", ">>", "2>", "2>&1", "&&", "||", ";", "&", "<{}", ">/dev/null"];
        if let Some(word) = words.iter().find(|word| operators.contains(&word.as_str())) {
            return Err(format!(
                "no shell runs the command, so {word} would be an argument; without {{}}, the list comes on standard input"
            ));
        }
        if words.is_empty() {
            return Err("the command is empty".into());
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

/// What an interrupt must clear away.
struct Leftovers {
    folder: Option<PathBuf>,
    child: Option<u32>,
}

fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { folder: None, child: None });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The temporary folder for lists and outputs.
pub(super) struct Workspace(TempDir);

impl Workspace {
    pub(super) fn new() -> io::Result<Self> {
        let folder = TempDir::with_prefix("ninefold-bench-")?;
        leftovers().folder = Some(folder.path().into());
        // Without the handler, an interrupt merely leaves the folder behind.
        let _ = ctrlc::set_handler(|| {
            let leftovers = leftovers();
            leftovers.child.into_iter().for_each(kill_group);
            leftovers.folder.iter().for_each(|folder| drop(fs::remove_dir_all(folder)));
            process::exit(130);
        });
        Ok(Self(folder))
    }

    pub(super) fn folder(&self) -> &Path {
        self.0.path()
    }

    /// The seconds that a run took and, if `capture`, what it printed. A program that cannot start is an error.
    pub(super) fn run(
        &self,
        program: &Program,
        list: &Path,
        limit: Duration,
        capture: bool,
    ) -> io::Result<Result<(f64, Vec<u8>), Fault>> {
        // Files, since a pipe would make the program wait for us.
        let [mut stdout, mut stderr] = [tempfile::tempfile_in(&self.0)?, tempfile::tempfile_in(&self.0)?];
        let mut command = program.command(list)?;
        command.stdout(if capture { stdout.try_clone()?.into() } else { Stdio::null() });
        command.stderr(stderr.try_clone()?);
        let (status, seconds, stopped) = thread::scope(|scope| {
            let (finished, watch) = mpsc::channel::<()>();
            let outputs = [&stdout, &stderr];
            let watchdog = scope.spawn(move || watch_over(&watch, limit, outputs));
            let mut known = leftovers();
            let start = Instant::now();
            let mut child = command.spawn().map_err(|cause| {
                io::Error::other(format!("cannot run {}: {cause}", program.executable.to_string_lossy()))
            })?;
            known.child = Some(child.id());
            drop(known);
            let (status, seconds) = (child.wait()?, start.elapsed().as_secs_f64());
            // What it left running in the background would slow the next run.
            #[cfg(unix)]
            kill_group(child.id());
            leftovers().child = None;
            drop(finished);
            io::Result::Ok((status, seconds, watchdog.join().ok().flatten()))
        })?;
        if let Some(detail) = stopped {
            return Ok(Err(Fault { kind: FaultKind::Hang, detail }));
        }
        if !status.success() {
            let detail = format!("it ended with {status}{}", complaint(&mut stderr)?);
            return Ok(Err(Fault { kind: FaultKind::Crash, detail }));
        }
        let mut printed = Vec::new();
        stdout.rewind()?;
        stdout.read_to_end(&mut printed)?;
        Ok(Ok((seconds, printed)))
    }
}

/// Stops the running child if it passes a limit, and says which.
fn watch_over(finished: &mpsc::Receiver<()>, limit: Duration, outputs: [&File; 2]) -> Option<String> {
    let start = Instant::now();
    while finished.recv_timeout(WATCH_INTERVAL.min(limit)) == Err(RecvTimeoutError::Timeout) {
        let floods = |file: &&File| file.metadata().is_ok_and(|metadata| metadata.len() > OUTPUT_LIMIT);
        let reason = if start.elapsed() >= limit {
            format!("it was stopped after {} s (see --time-limit)", limit.as_secs_f64())
        } else if outputs.iter().any(floods) {
            "it was stopped after printing a gigabyte".into()
        } else {
            continue;
        };
        if let Some(child) = leftovers().child {
            kill_group(child);
            return Some(reason);
        }
    }
    None
}

/// The line of standard error that most likely says what went wrong, after a colon.
fn complaint(stderr: &mut File) -> io::Result<String> {
    let mut tail = Vec::new();
    let length = stderr.metadata()?.len();
    stderr.seek(SeekFrom::Start(length.saturating_sub(4096)))?;
    stderr.read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    let mut lines = tail.lines().map(str::trim).filter(|line| !line.is_empty());
    let line = lines.clone().find(|line| line.starts_with("error")).or_else(|| lines.next_back());
    Ok(line.map(|line| format!(": {line:.200}")).unwrap_or_default())
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(leader) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        // It fails if the whole group has ended already.
        let _ = kill_process_group(leader, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}
