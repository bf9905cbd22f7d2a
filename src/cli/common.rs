//! Arguments and endings that subcommands share.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use crate::input::{Input, ReadOptions, spoken_name};
use crate::jobs::{InputLog, Pipeline};
use crate::output::{counted, tell};
use crate::solver::{Backend, Ordering};

/// Why a command could not do its work. The message is complete as it stands.
pub(crate) type Failure = Box<dyn std::error::Error>;

/// The exit statuses.
#[derive(Clone, Copy)]
pub(super) enum Exit {
    Done = 0,
    NeedsAttention = 1,
    NotDone = 2,
    NoVerdict = 3,
}

/// The command would wait for puzzles to be typed. It prints its help instead.
#[derive(Debug, thiserror::Error)]
#[error("standard input is a terminal: name a file of puzzles")]
pub(super) struct NoInput;

#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Lists of puzzles: lines, tables, grids, JSON or XML. None, or -, reads standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The column or JSON key that holds the puzzles; numbers count from 1
    #[arg(long, value_name = "NAME|NUMBER")]
    column: Option<String>,

    /// Read files without mapping them into memory
    #[arg(long)]
    no_mmap: bool,
}

impl InputArgs {
    pub(super) fn options(&self) -> ReadOptions {
        ReadOptions { column: self.column.clone(), mmap: !self.no_mmap, ..ReadOptions::default() }
    }

    pub(super) fn names_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub(super) fn inputs(&self) -> Result<Vec<Input>, NoInput> {
        let mut inputs: Vec<_> = self.files.iter().cloned().map(Input::from).collect();
        if inputs.is_empty() {
            inputs.push(Input::Stdin);
        }
        if inputs.contains(&Input::Stdin) && io::stdin().is_terminal() { Err(NoInput) } else { Ok(inputs) }
    }
}

#[derive(clap::Args)]
pub(crate) struct OrderArgs {
    /// Techniques and presets in the order to try them, comma-separated (see `ninefold techniques`)
    #[arg(long, value_name = "LIST", default_value = "human")]
    pub order: Ordering,
}

#[derive(clap::Args)]
pub(crate) struct MachineArgs {
    /// Worker threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Instruction set: auto, avx512, avx2, neon, portable, or reference for the plain per-puzzle engine
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub backend: Backend,
}

impl MachineArgs {
    pub(crate) fn pipeline(&self) -> Result<Pipeline, Failure> {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);
        Pipeline::new(threads).map_err(|error| format!("cannot start {threads} threads: {error}").into())
    }
}

/// Without a seed from the user, chooses one and tells it, so that the run can be repeated.
pub(super) fn seed_or_chosen(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = fastrand::u64(..);
        tell(&format!("seed: {seed}"));
        seed
    })
}

pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|it| !it.is_zero()).ok_or_else(|| "give a number of seconds above 0".into())
}

pub(super) fn stop_if(stop: bool) -> ControlFlow<()> {
    if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Mentions text that was passed over, for runs that print no summary.
pub(super) fn note_skipped(log: &InputLog) {
    if let Some(first) = log.skipped_examples.first() {
        let (lines, file) = (counted(log.skipped, "line"), spoken_name(&first.file));
        tell(&format!(
            "note: skipped {lines} of other text, first in {file}, line {}: {}",
            first.line, first.text
        ));
    }
}

/// Warns of the first malformed lines, and gives the exit status of a run that read all its input.
pub(super) fn conclude(log: &InputLog) -> Exit {
    for example in &log.malformed_examples {
        tell(&format!("warning: {}, line {}: {}", spoken_name(&example.file), example.line, example.error));
    }
    let unnamed = log.malformed - log.malformed_examples.len() as u64;
    if unnamed > 0 {
        tell(&format!(
            "warning: and {}; classify --records lists all",
            counted(unnamed, "more malformed line")
        ));
    }
    if log.malformed > 0 { Exit::NeedsAttention } else { Exit::Done }
}
