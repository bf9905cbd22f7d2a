//! Runs a program on a list: timed, within limits, and never through a shell.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use wait4::Wait4;

use super::children::{self, InstructionCounter};
use crate::bench::stored::{FailureKind, SolverFailure, Usage};
use crate::program::Program;

const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// A program that prints more than this in one run is taken to be in a loop, before it fills the disk.
const OUTPUT_LIMIT: u64 = 1 << 30;

/// The temporary folder and the running program, which must be removed and stopped if the benchmark is interrupted.
struct Leftovers {
    folder: Option<PathBuf>,
    child: Option<u32>,
}

fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers { folder: None, child: None });
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Stops the running program and removes the temporary files. No other program starts after this.
pub fn clear_away() {
    let leftovers = leftovers();
    if let Some(child) = leftovers.child {
        children::kill_all(child);
    }
    if let Some(folder) = &leftovers.folder {
        let _ = fs::remove_dir_all(folder);
    }
    // The lock stays held, which keeps any other program from starting.
    std::mem::forget(leftovers);
}

/// The temporary folder for lists and outputs.
pub(crate) struct Workspace(TempDir);

/// A run that ended in time, with exit status 0.
pub(crate) struct Completed {
    pub usage: Usage,
    /// Its standard output, from the start, if that was captured.
    pub printed: File,
}

impl Workspace {
    pub(super) fn new() -> io::Result<Self> {
        let folder = TempDir::with_prefix("ninefold-bench-")?;
        leftovers().folder = Some(folder.path().into());
        children::adopt_orphans();
        Ok(Self(folder))
    }

    pub(super) fn folder(&self) -> &Path {
        self.0.path()
    }

    /// Runs `program` on the file `list`, for at most `limit`. With `capture`, its standard output is kept. A crash
    /// or a hang is the inner error, and a program that cannot be started is the outer one.
    pub(crate) fn run(
        &self,
        program: &Program,
        list: &Path,
        limit: Duration,
        capture: bool,
    ) -> io::Result<Result<Completed, SolverFailure>> {
        // The outputs go to files, since a full pipe would make the program wait for this process.
        let [mut stdout, mut stderr] = [tempfile::tempfile_in(&self.0)?, tempfile::tempfile_in(&self.0)?];
        let mut command = program.command(list)?;
        command.stdout(if capture { stdout.try_clone()?.into() } else { Stdio::null() });
        command.stderr(stderr.try_clone()?);
        let (status, usage, stopped) = thread::scope(|scope| {
            let (finished, watch) = mpsc::channel::<()>();
            let outputs = [&stdout, &stderr];
            let watchdog = scope.spawn(move || watch_over(&watch, limit, outputs));
            let mut known = leftovers();
            let counter = InstructionCounter::of_the_next_child();
            let start = Instant::now();
            let mut child = command.spawn().map_err(|cause| {
                io::Error::other(format!("cannot run {}: {cause}", program.executable().display()))
            })?;
            known.child = Some(child.id());
            drop(known);
            let ended = child.wait4()?;
            let seconds = start.elapsed().as_secs_f64();
            // What it left running in the background would slow the next run.
            let mut known = leftovers();
            if let Some(child) = known.child.take() {
                children::kill_all(child);
            }
            drop((known, finished));
            let cpu_seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
            let usage = Usage { seconds, cpu_seconds, instructions: counter.read(), pace: None };
            io::Result::Ok((ended.status, usage, watchdog.join().ok().flatten()))
        })?;
        if let Some(detail) = stopped {
            return Ok(Err(SolverFailure { kind: FailureKind::Hang, detail }));
        }
        if !status.success() {
            let detail = format!("it ended with {status}{}", complaint(&mut stderr)?);
            return Ok(Err(SolverFailure { kind: FailureKind::Crash, detail }));
        }
        stdout.rewind()?;
        Ok(Ok(Completed { usage, printed: stdout }))
    }
}

/// Watches the running child until the sender of `finished` is dropped. If the child passes the limit on time or on
/// output, this stops it and returns the reason.
fn watch_over(finished: &mpsc::Receiver<()>, limit: Duration, outputs: [&File; 2]) -> Option<String> {
    // Time is measured by counting intervals, since the clock would also run while the benchmark is suspended.
    let interval = WATCH_INTERVAL.min(limit);
    let mut waited = Duration::ZERO;
    while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
        waited += interval;
        let floods = |file: &&File| file.metadata().is_ok_and(|metadata| metadata.len() > OUTPUT_LIMIT);
        let reason = if waited >= limit {
            format!("it was stopped after {} s (see --time-limit)", limit.as_secs_f64())
        } else if outputs.iter().any(floods) {
            "it was stopped after printing a gigabyte".into()
        } else {
            continue;
        };
        if let Some(child) = leftovers().child {
            super::group::kill_group(child);
            return Some(reason);
        }
    }
    None
}

/// A colon and the line of standard error that most likely says what went wrong. It is empty if there is no such
/// line.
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
