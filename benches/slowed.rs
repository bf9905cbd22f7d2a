//! The ninefold command, made slower, for `scripts/check-gate.sh`.
//!
//! It spins for a tenth of its time. With `SLOWED_PUZZLES` set to a file, it instead spins `SLOWED_MICROSECONDS` for
//! each line of its last argument that is in that file. A copy named `unslowed` does all but the spinning.

#[path = "../src/cli/mod.rs"]
mod cli;

use std::collections::HashSet;
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use cpu_time::ProcessTime;

fn main() -> ExitCode {
    let start = ProcessTime::now();
    let status = cli::main();
    let delay = for_some_puzzles().unwrap_or(start.elapsed() / 10);
    if !env::current_exe().is_ok_and(|path| path.ends_with("unslowed")) {
        let start = ProcessTime::now();
        while start.elapsed() < delay {}
    }
    status
}

fn for_some_puzzles() -> Option<Duration> {
    let slow = fs::read_to_string(env::var_os("SLOWED_PUZZLES")?).ok()?;
    let (slow, list) =
        (HashSet::<_>::from_iter(slow.lines()), fs::read_to_string(env::args_os().next_back()?).ok()?);
    let microseconds: f64 = env::var("SLOWED_MICROSECONDS").ok()?.parse().ok()?;
    Some(Duration::from_secs_f64(
        microseconds / 1e6 * list.lines().filter(|line| slow.contains(line)).count() as f64,
    ))
}
