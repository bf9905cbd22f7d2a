//! Runs one program on samples of one list, and collects the times that it takes.

use std::fs::File;
use std::io::{self, BufReader};
use std::rc::Rc;
use std::time::Duration;

use super::session::Session;
use super::slices::{Slice, Slices};
use super::solutions::{check_grids, printed_grids};
use super::{pace, stats};
use crate::bench::process::Program;
use crate::bench::stored::{FailureKind, Runs, SolverFailure, Timing, Usage};
use crate::bench::work::{Task, Work, easy_puzzle};

/// The length of a run on one stretch of a pass. Short runs leave the machine's speed little time to change within a
/// pair.
pub(crate) const STRETCH_SECONDS: f64 = 0.03;
/// A stretch of a built-in list is one part in this many of the suite's usual sample.
pub(crate) const SHARE_OF_SUITE_SAMPLE: usize = 4;
/// How often the start-up is measured before the first sample.
const FIRST_STARTUPS: usize = 3;
/// Further start-ups are measured for this share of the samples' time. The start-up is subtracted from every sample,
/// so its error must shrink as theirs does.
const STARTUP_SHARE: f64 = 0.125;
/// A sample should last this many times the start-up, or the noise of that would hide a change in the work.
const STARTUPS_IN_A_SAMPLE: f64 = 8.0;
/// To make a sample that long, a short list is repeated only until the sample takes one part in this many of the
/// budget.
const SAMPLES_IN_A_BUDGET: f64 = 32.0;
/// A trial run that is shorter than this many seconds may owe its length to a stall, and is repeated.
const LONGEST_STALL: f64 = 0.5;
pub(crate) const LARGEST_SAMPLE: usize = 1 << 19;
/// While a hang is narrowed down to its puzzle, each run gets one part in this many of the time limit.
const SEARCH_LIMIT_SHARE: u32 = 10;

/// What is asked of a program's output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Check {
    Nothing,
    /// If the program prints any solutions, they must be right.
    IfPrinted,
    Always,
}

/// One program on one list, with its runs so far.
pub(crate) struct Runner {
    pub(super) program: Program,
    pub(super) slices: Rc<Slices>,
    pub(super) limit: Duration,
    /// Whether its output goes to a file. Programs whose times are compared must be alike in this.
    pub(super) capture: bool,
    /// Whether the machine's pace is measured during its runs, so that they can be compared with those of another
    /// day.
    pub(super) is_paced: bool,
    /// What is asked of its output. `IfPrinted` turns into `Always` once the program has printed a solution.
    pub check: Check,
    /// The puzzles in a sample.
    pub size: usize,
    pub runs: Runs,
    /// How the program failed, if it did. It is not run again after that.
    pub fault: Option<SolverFailure>,
}

impl Runner {
    /// The runner of a task: its outside solver if it has one, and else a ninefold executable. That is `other` if
    /// given, and else the one under test.
    pub(crate) fn of_task(
        session: &Session,
        (task, slices): (&Task, &Rc<Slices>),
        other: Option<&std::path::Path>,
        threads: usize,
    ) -> Self {
        if let Work::Subject(program) = &task.work {
            return Self::outside(
                session,
                program,
                slices,
                if session.plan.check { Check::Always } else { Check::Nothing },
            );
        }
        let program =
            task.work.timed(other.unwrap_or(&session.plan.executable), session.plan.backend, threads);
        let limit = other.map_or(Duration::MAX, |_| session.plan.time_limit);
        Self { limit, capture: false, ..Self::outside(session, &program, slices, Check::Nothing) }
    }

    pub(crate) fn outside(session: &Session, program: &Program, slices: &Rc<Slices>, check: Check) -> Self {
        Self {
            program: program.clone(),
            slices: slices.clone(),
            limit: session.plan.time_limit,
            capture: true,
            is_paced: false,
            check,
            size: 1,
            runs: Runs::default(),
            fault: None,
        }
    }

    /// Measures the start-up of runners that will run on the same slices, warms them up, and sets their common sample
    /// size.
    ///
    /// That size is about `size`, if one is given. Otherwise trial runs grow from one puzzle until the slowest runner
    /// takes long enough to measure, and the size is scaled from there so that this runner needs about `seconds`. A
    /// long start-up makes the samples longer.
    pub(crate) fn prepare(
        session: &Session,
        runners: &mut [Self],
        size: Option<usize>,
        seconds: f64,
    ) -> io::Result<()> {
        for _ in 0..FIRST_STARTUPS {
            runners.iter_mut().try_for_each(|runner| runner.start_up(session))?;
        }
        let plan = session.plan;
        let slices = runners[0].slices.clone();
        let startup = runners.iter().map(|runner| runner.startup()).fold(f64::MAX, f64::min);
        let wanted = seconds.max(STARTUPS_IN_A_SAMPLE * startup).min(plan.time_limit.as_secs_f64() / 4.0);
        let affordable =
            wanted.min(seconds.max(plan.budget.unwrap_or_default().as_secs_f64() / SAMPLES_IN_A_BUDGET));
        let mut trying = size.unwrap_or(1);
        let size = loop {
            let mut longest = f64::MIN_POSITIVE;
            for runner in runners.iter_mut() {
                let mut work = || {
                    let time = runner.time(session, trying, 0)?.map_or(0.0, |usage| usage.seconds);
                    io::Result::Ok(time - runner.startup())
                };
                let first = work()?;
                // A stall here would leave samples that are mostly start-up.
                let may_be_a_stall = size.is_none() && (affordable / 3.0..LONGEST_STALL).contains(&first);
                longest = longest.max(if may_be_a_stall { first.min(work()?) } else { first });
            }
            let fitting =
                |seconds: f64| ((trying as f64 * seconds / longest) as usize).clamp(1, LARGEST_SAMPLE);
            if size.is_some()
                || runners.iter().all(|runner| runner.fault.is_some())
                || trying >= LARGEST_SAMPLE
            {
                break trying;
            } else if longest >= affordable / 3.0 {
                break fitting(wanted).min(slices.list.len()).max(fitting(affordable));
            }
            trying = fitting(affordable).clamp(2 * trying, 16 * trying).min(LARGEST_SAMPLE);
        };
        for runner in runners {
            (runner.size, runner.runs.stretches) = slices.cut(size);
        }
        Ok(())
    }

    /// Times the next sample, and measures the start-up again if that is due.
    pub(crate) fn sample(&mut self, session: &Session) -> io::Result<()> {
        let usage = self.time(session, self.size, self.runs.samples.len())?;
        if let Some(usage) = usage {
            self.runs.samples.push(usage);
        }
        let [starting, working] = [&self.runs.startups, &self.runs.samples]
            .map(|usages| usages.iter().map(|usage| usage.seconds).sum::<f64>());
        if starting < STARTUP_SHARE * working {
            self.start_up(session)?;
        }
        Ok(())
    }

    /// Checks the program's answers to every puzzle, in the order of the list. The samples alone may not reach every
    /// puzzle before the budget ends.
    pub(crate) fn check_whole_list(&mut self, session: &Session) -> io::Result<()> {
        let list = self.slices.list.clone();
        for places in list.chunks(self.size) {
            let slice = Slice::new(&session.workspace, list.puzzles[places.clone()].to_vec())?;
            if self.run(session, &slice, &|place| list.locate(places.start + place))?.is_none() {
                break;
            }
        }
        Ok(())
    }

    pub(crate) fn timing(&self) -> Option<Timing> {
        let mut timing = Timing {
            puzzles_per_sample: self.size as u64,
            samples: self.runs.samples.iter().map(|usage| usage.seconds).collect(),
            startup_seconds: self.startup(),
            puzzles_per_second: None,
            runs: Some(self.runs.clone()),
        };
        // A program that takes hardly longer for over a quarter of a million puzzles than for one has not read them.
        let is_idle = 2 * self.size > LARGEST_SAMPLE && stats::median(&timing.samples) < 1.5 * self.startup();
        timing.puzzles_per_second = stats::rate(&timing.seconds_per_puzzle()).filter(|_| !is_idle);
        (self.fault.is_none() && !timing.samples.is_empty()).then_some(timing)
    }

    /// The least time for one easy puzzle.
    pub(super) fn startup(&self) -> f64 {
        self.runs.startups.iter().map(|usage| usage.seconds).reduce(f64::min).unwrap_or(0.0)
    }

    fn start_up(&mut self, session: &Session) -> io::Result<()> {
        let easy = Slice::new(&session.workspace, vec![easy_puzzle()])?;
        let usage = self.run(session, &easy, &|_| "an easy puzzle".into())?;
        if let Some(usage) = usage {
            self.runs.startups.push(usage);
        }
        Ok(())
    }

    fn time(&mut self, session: &Session, size: usize, round: usize) -> io::Result<Option<Usage>> {
        let (first, slice) = self.slices.get(&session.workspace, size, round)?;
        let list = self.slices.list.clone();
        self.run(session, &slice, &|place| list.locate(list.place_of(first + place)))
    }

    /// Runs the program on `slice` and checks its output. Returns `None` if it fails or has failed before, and
    /// records the failure in `fault`. `locate` names a puzzle by its index in the slice.
    pub(super) fn run(
        &mut self,
        session: &Session,
        slice: &Slice,
        locate: &dyn Fn(usize) -> String,
    ) -> io::Result<Option<Usage>> {
        if self.fault.is_some() {
            return Ok(None);
        }
        let run = || session.workspace.run(&self.program, slice.path(), self.limit, self.capture);
        let outcome = if self.is_paced { pace::during(session.plan.threads, run)? } else { run()? };
        let checked = match outcome {
            Ok(completed) => self.check(slice, completed.printed, locate)?.map(|()| completed.usage),
            Err(SolverFailure { kind, detail }) => {
                let culprit = self.culprit(session, slice, kind)?;
                let named =
                    culprit.map(|place| format!(", on {}, given as {}", locate(place), slice.puzzles[place]));
                Err(SolverFailure { kind, detail: detail + &named.unwrap_or_default() })
            }
        };
        Ok(checked.map_err(|fault| self.fault = Some(fault)).ok())
    }

    /// Halves the slice again and again, to find one puzzle on which the program fails in the same way. Returns that
    /// puzzle's index, or `None` if the puzzle that is left does not fail on its own.
    fn culprit(&self, session: &Session, slice: &Slice, kind: FailureKind) -> io::Result<Option<usize>> {
        let fails = |places: std::ops::Range<usize>, limit| {
            let part = Slice::new(&session.workspace, slice.puzzles[places].to_vec())?;
            let completed = session.workspace.run(&self.program, part.path(), limit, self.capture)?;
            io::Result::Ok(completed.is_err_and(|fault| fault.kind == kind))
        };
        let short =
            (self.limit / SEARCH_LIMIT_SHARE).saturating_add(Duration::from_secs_f64(2.0 * self.startup()));
        let mut places = 0..slice.puzzles.len();
        let limit = if kind == FailureKind::Hang { short } else { self.limit };
        while places.len() > 1 {
            let middle = places.start + places.len() / 2;
            places =
                if fails(places.start..middle, limit)? { places.start..middle } else { middle..places.end };
        }
        Ok((slice.puzzles.len() == 1 || fails(places.clone(), self.limit)?).then_some(places.start))
    }

    fn check(
        &mut self,
        slice: &Slice,
        printed: File,
        locate: &dyn Fn(usize) -> String,
    ) -> io::Result<Result<(), SolverFailure>> {
        // One more than there are puzzles shows that there are too many.
        let most = if self.check == Check::Nothing { 0 } else { slice.puzzles.len() + 1 };
        let grids = printed_grids(BufReader::new(printed), most)?;
        if !grids.is_empty() {
            self.check = Check::Always;
        }
        if self.check != Check::Always {
            return Ok(Ok(()));
        }
        Ok(check_grids(&slice.puzzles, slice.solutions(), &grids, locate).map_err(|mut fault| {
            if grids.is_empty() && fault.kind == FailureKind::MissingAnswer {
                fault.detail += " (if it prints none by design, use --no-check)";
            }
            fault
        }))
    }
}
