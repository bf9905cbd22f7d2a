//! Runs one program on samples of one list, and collects the times that it takes.

mod whole_list;

use std::fs::File;
use std::io::{self, BufReader};
use std::rc::Rc;
use std::time::Duration;

use super::failures::{Examination, Examinee};
use super::session::Session;
use super::slices::{Slice, Slices};
use super::solutions::{Habits, Mistake, mistakes};
use super::{pace, printed, stats};
use crate::bench::failed::FailedPuzzle;
use crate::bench::stored::{FailureKind, Runs, SolverFailure, Timing, Usage};
use crate::bench::work::{Task, Work, easy_puzzles};
use crate::program::Program;
use crate::solver::Puzzle;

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
    habits: Habits,
    is_subject: bool,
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
            let check = if session.plan.check { Check::Always } else { Check::Nothing };
            return Self {
                is_subject: true,
                habits: session.habits.get(),
                ..Self::outside(session, program, slices, check)
            };
        }
        let program = task.work.timed(session.plan, other.unwrap_or(&session.plan.executable), threads);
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
            habits: Habits::ONLY_GRIDS,
            is_subject: false,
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

    fn examinee(&self) -> Examinee {
        Examinee {
            program: self.program.clone(),
            limit: self.limit,
            habits: (self.check == Check::Always).then_some(self.habits),
        }
    }

    /// `puzzle` is the one at `place` in the list, as the program was given it. Without a place it is an easy one.
    fn note(
        &mut self,
        session: &Session,
        place: Option<usize>,
        puzzle: &Puzzle,
        mistake: Mistake,
        simplest: Option<Puzzle>,
    ) {
        let Mistake { kind, words, expected, output, .. } = mistake;
        let list = &self.slices.list;
        let asked = format!(
            "{}, given as {puzzle}",
            place.map_or("an easy puzzle".into(), |place| list.locate(place))
        );
        let (before, after) = words.rsplit_once("{}").unwrap_or((&words, ""));
        let aside = match kind {
            FailureKind::MissingAnswer if output.is_empty() => {
                " (if it prints none by design, use --no-check)".into()
            }
            FailureKind::MissingAnswer => format!(" (it printed {output:?})"),
            FailureKind::WrongCount if self.habits.prints_counts => {
                format!(" (if the number in {output:?} is no count, use --no-counts)")
            }
            FailureKind::WrongCount => format!(" (it printed {output:?})"),
            _ => String::new(),
        };
        self.fault.get_or_insert(SolverFailure { kind, detail: format!("{before}{asked}{after}{aside}") });
        if self.is_subject {
            let (list, line) =
                place.map_or(("easy-v1".into(), 1), |place| (list.id.name.clone(), list.lines[place]));
            let failed = FailedPuzzle {
                puzzle: puzzle.clone(),
                list,
                line,
                failure: kind.name(),
                expected,
                actual: output,
                simplest,
            };
            session.failures.borrow_mut().push(failed);
        }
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
        let easy = Slice::new(&session.workspace, easy_puzzles().take(1).collect())?;
        let usage = self.run(session, &easy, &|_| None)?;
        if let Some(usage) = usage {
            self.runs.startups.push(usage);
        }
        Ok(())
    }

    fn time(&mut self, session: &Session, size: usize, round: usize) -> io::Result<Option<Usage>> {
        let (first, slice) = self.slices.get(&session.workspace, size, round)?;
        let list = self.slices.list.clone();
        self.run(session, &slice, &|place| Some(list.place_of(first + place)))
    }

    /// Runs the program on `slice` and checks its output. Returns `None` if it fails or has failed before, and
    /// records the failure in `fault`. `place_of` gives a puzzle's place in the list from its index in the slice.
    pub(super) fn run(
        &mut self,
        session: &Session,
        slice: &Slice,
        place_of: &dyn Fn(usize) -> Option<usize>,
    ) -> io::Result<Option<Usage>> {
        if self.fault.is_some() {
            return Ok(None);
        }
        let run = || session.workspace.run(&self.program, slice.path(), self.limit, self.capture);
        let mistake = match if self.is_paced { pace::during(session.plan.threads, run)? } else { run()? } {
            Ok(completed) => match self.first_mistake(slice, completed.printed)? {
                Some(mistake) => mistake,
                None => return Ok(Some(completed.usage)),
            },
            Err(fault) => {
                let mut examinee = Examinee { habits: None, ..self.examinee() };
                let startup = Duration::from_secs_f64(self.startup());
                let Some(cause) =
                    Examination::first_cause(session, &mut examinee, &slice.puzzles, &fault, startup)?
                else {
                    self.fault = Some(fault);
                    return Ok(None);
                };
                cause
            }
        };
        self.note(session, place_of(mistake.place), &slice.puzzles[mistake.place], mistake, None);
        Ok(None)
    }

    fn first_mistake(&mut self, slice: &Slice, output: File) -> io::Result<Option<Mistake>> {
        if self.check == Check::Nothing {
            return Ok(None);
        }
        let printed = printed::read(BufReader::new(output), slice.puzzles.len())?;
        if self.check == Check::IfPrinted && printed.iter().all(|it| it.grid().is_none()) {
            return Ok(None);
        }
        self.check = Check::Always;
        Ok(mistakes(&slice.puzzles, slice.solutions(), &printed, &mut self.habits).into_iter().next())
    }
}
