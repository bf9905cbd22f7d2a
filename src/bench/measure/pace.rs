//! How fast the machine is while a program runs, so that the run can be compared with one of another day.
//!
//! A core's clock wanders by a quarter, and the core is a third slower while its other thread is in use, perhaps by
//! another virtual machine. Both change within a second and differ from core to core. So the program is held on one
//! core, where two fixed pieces of work interrupt it every millisecond.
//!
//! Saved baselines depend on those two pieces of work, so they share no code with the solver and must not change.
//! They use only registers and hardly branch, since otherwise their times would change with their address in the
//! executable.

use std::hint::black_box;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use cpu_time::ThreadTime;

use super::cores::Confinement;
use super::workspace::Completed;
use crate::bench::stored::{Pace, SolverFailure};

const INTERVAL: Duration = Duration::from_millis(1);
/// How long the check for crowding keeps a core busy. It is longer than the time slice that a system gives each of
/// several busy threads.
const SPIN: Duration = Duration::from_millis(30);

/// Calls `run`, measures the pace meanwhile, and stores it in the run's usage. A run on one thread is held on the
/// least shared of a few cores. The probes then take their time from that run, so it is subtracted from the run's
/// waiting.
pub(super) fn during(
    threads: usize,
    run: impl FnOnce() -> io::Result<Result<Completed, SolverFailure>>,
) -> io::Result<Result<Completed, SolverFailure>> {
    let sharing = || mean(&[probe(), probe(), probe()]).sharing;
    let confinement = if threads == 1 { Confinement::to_the_least(sharing) } else { None };
    thread::scope(|scope| {
        let (finished, watch) = mpsc::channel();
        let follower = scope.spawn(move || follow(&watch));
        let mut completed = run();
        drop(finished);
        if let (Ok(Ok(Completed { usage, .. })), Ok((pace, probing))) = (&mut completed, follower.join()) {
            usage.pace = Some(pace);
            if confinement.is_some() {
                usage.seconds -= usage.waiting().min(probing);
            }
        }
        completed
    })
}

/// Probes the core until the sender of `finished` is dropped. Returns the mean pace, and the CPU seconds that probing
/// took.
fn follow(finished: &Receiver<()>) -> (Pace, f64) {
    let start = ThreadTime::now();
    let mut probes = vec![probe()];
    while finished.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
        probes.push(probe());
    }
    (mean(&probes), start.elapsed().as_secs_f64())
}

/// Whether other programs keep a busy thread waiting for a core.
pub(super) fn is_crowded() -> bool {
    let clock = Instant::now();
    let cpu = ThreadTime::now();
    while cpu.elapsed() < SPIN {}
    clock.elapsed() > cpu.elapsed().mul_f64(1.1)
}

/// The mean pace of some probes. It averages speeds and not times, since speeds add up to the work that is done. So a
/// probe that was interrupted counts for little.
fn mean(probes: &[[f64; 2]]) -> Pace {
    let [wide, narrow] = [0, 1].map(|kind| probes.iter().map(|it| it[kind].recip()).sum::<f64>());
    Pace { seconds: probes.len() as f64 / wide, sharing: narrow / wide }
}

/// The seconds for [`wide`] and for [`narrow`].
fn probe() -> [f64; 2] {
    [wide, narrow].map(|work| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64().max(1e-9)
    })
}

/// Work that keeps a core's execution units busy, as a solver does. So it slows down when the core's other hardware
/// thread is in use.
#[inline(never)]
fn wide() {
    let mut words = black_box([1_u64, 2, 3, 4, 5, 6, 7, 8]);
    for _ in 0..if cfg!(debug_assertions) { 50 } else { 2000 } {
        for _ in 0..8 {
            for place in 0..8 {
                words[place] =
                    words[place].rotate_left(place as u32 + 3).wrapping_add(words[(place + 4) % 8]);
            }
        }
    }
    black_box(words);
}

/// Work in which each step waits for the one before. So its time depends on little but the clock speed.
#[inline(never)]
fn narrow() {
    let mut word = black_box(3_u64);
    for _ in 0..10_000 {
        word = word.wrapping_mul(word) ^ 1;
    }
    black_box(word);
}
