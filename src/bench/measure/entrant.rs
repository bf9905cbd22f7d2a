//! One program on one list, and the times that it has taken.

use std::io;
use std::rc::Rc;
use std::time::Duration;

use super::Bench;
use super::slices::{Slice, Slices};
use super::solutions::{check_grids, printed_grids};
use super::stats;
use crate::bench::process::Program;
use crate::bench::stored::{Fault, FaultKind, Timing};
use crate::bench::work::{Task, easy_puzzle};

const STARTUP_RUNS: usize = 3;
/// A sample should last this many times the start-up, or that would hide a change in the work.
const STARTUPS_IN_A_SAMPLE: f64 = 8.0;
pub(crate) const LARGEST_SAMPLE: usize = 1 << 19;

/// What is asked of a program's output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    /// Right solutions, if it prints any.
    IfPrinted,
    Always,
}

pub(crate) struct Entrant {
    program: Program,
    slices: Rc<Slices>,
    limit: Duration,
    /// Whether its output goes to a file. Programs whose times are compared must be alike in this.
    capture: bool,
    /// Turns from `IfPrinted` to `Always` with the first solution.
    pub check: Check,
    /// The puzzles in a sample.
    pub size: usize,
    startup: f64,
    pub samples: Vec<f64>,
    /// After a fault it runs no more.
    pub fault: Option<Fault>,
}

impl Entrant {
    /// A ninefold executable, this one if `other` is `None`.
    pub(crate) fn ninefold(
        bench: &Bench,
        (task, slices): (&Task, &Rc<Slices>),
        other: Option<&std::path::Path>,
        threads: usize,
    ) -> Self {
        let program = task.work.timed(other.unwrap_or(&bench.own_executable), bench.plan.backend, threads);
        let limit = other.map_or(Duration::MAX, |_| bench.plan.time_limit);
        Self { limit, capture: false, ..Self::outside(bench, &program, slices, Check::Nothing) }
    }

    pub(crate) fn outside(bench: &Bench, program: &Program, slices: &Rc<Slices>, check: Check) -> Self {
        Self {
            program: program.clone(),
            slices: slices.clone(),
            limit: bench.plan.time_limit,
            capture: true,
            check,
            size: 1,
            startup: 0.0,
            samples: Vec::new(),
            fault: None,
        }
    }

    /// Measures the start-up of entrants that will run on the same slices, and warms them up.
    ///
    /// Their samples get `size` puzzles, or else as many as the slowest needs about `seconds` for.
    pub(crate) fn prepare(
        bench: &Bench,
        entrants: &mut [Self],
        size: Option<usize>,
        seconds: f64,
    ) -> io::Result<()> {
        let easy = Slice::new(&bench.workspace, vec![easy_puzzle()])?;
        for entrant in entrants.iter_mut() {
            let mut times = Vec::new();
            for _ in 0..STARTUP_RUNS {
                times.extend(entrant.run(bench, &easy, &|_| "an easy puzzle".into())?);
            }
            entrant.startup = times.into_iter().reduce(f64::min).unwrap_or(0.0);
        }
        let startup = entrants.iter().map(|entrant| entrant.startup).fold(f64::MAX, f64::min);
        let wanted =
            seconds.max(STARTUPS_IN_A_SAMPLE * startup).min(bench.plan.time_limit.as_secs_f64() / 8.0);
        let mut trying = size.unwrap_or(1);
        loop {
            let mut longest = 0.0_f64;
            for entrant in entrants.iter_mut() {
                entrant.size = trying;
                longest = longest.max(entrant.time(bench, 0)?.map_or(0.0, |time| time - entrant.startup));
            }
            let all_failed = entrants.iter().all(|entrant| entrant.fault.is_some());
            if size.is_some() || all_failed || longest >= wanted * 0.7 || trying >= LARGEST_SAMPLE {
                return Ok(());
            }
            trying = LARGEST_SAMPLE.min(trying * if longest * 8.0 < wanted { 4 } else { 2 });
        }
    }

    pub(crate) fn sample(&mut self, bench: &Bench) -> io::Result<()> {
        let time = self.time(bench, self.samples.len())?;
        self.samples.extend(time);
        Ok(())
    }

    /// Runs it on every puzzle as that is written, since samples are isomorphs and may not cover the list.
    pub(crate) fn check_whole_list(&mut self, bench: &Bench) -> io::Result<()> {
        let list = self.slices.list.clone();
        for places in list.chunks(self.size) {
            let slice = Slice::new(&bench.workspace, list.puzzles[places.clone()].to_vec())?;
            if self.run(bench, &slice, &|place| list.locate(places.start + place))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn timing(&self) -> Option<Timing> {
        let mut timing = Timing {
            puzzles_per_sample: self.size as u64,
            samples: self.samples.clone(),
            startup_seconds: self.startup,
            puzzles_per_second: None,
        };
        // A program that does no more for half a million puzzles than for one has not read them.
        let is_idle = self.size >= LARGEST_SAMPLE && stats::median(&self.samples) < 1.5 * self.startup;
        timing.puzzles_per_second = stats::rate(&timing.seconds_per_puzzle()).filter(|_| !is_idle);
        (self.fault.is_none() && !self.samples.is_empty()).then_some(timing)
    }

    fn time(&mut self, bench: &Bench, round: usize) -> io::Result<Option<f64>> {
        let (first, slice) = self.slices.get(&bench.workspace, self.size, round)?;
        let list = self.slices.list.clone();
        self.run(bench, &slice, &|place| list.locate(list.place_of(first + place)))
    }

    fn run(
        &mut self,
        bench: &Bench,
        slice: &Slice,
        locate: &dyn Fn(usize) -> String,
    ) -> io::Result<Option<f64>> {
        if self.fault.is_some() {
            return Ok(None);
        }
        let ran = bench.workspace.run(&self.program, slice.path(), self.limit, self.capture)?;
        let checked =
            ran.and_then(|(seconds, printed)| self.check(slice, &printed, locate).map(|()| seconds));
        Ok(checked.map_err(|fault| self.fault = Some(fault)).ok())
    }

    fn check(
        &mut self,
        slice: &Slice,
        printed: &[u8],
        locate: &dyn Fn(usize) -> String,
    ) -> Result<(), Fault> {
        let grids = if self.check == Check::Nothing { Vec::new() } else { printed_grids(printed) };
        if !grids.is_empty() {
            self.check = Check::Always;
        }
        if self.check != Check::Always {
            return Ok(());
        }
        check_grids(&slice.puzzles, slice.solutions(), &grids, locate).map_err(|mut fault| {
            if grids.is_empty() && fault.kind == FaultKind::MissingAnswer {
                fault.detail += " (if it prints none by design, use --no-check)";
            }
            fault
        })
    }
}
