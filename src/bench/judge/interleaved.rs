//! The gate against another program that can be run now.
//!
//! 1. Check the answers of each case, and compare them with the baseline's.
//! 2. In each round, take the undecided cases in random order. For each, run the subject and the baseline on the same
//!    stretch of the list, one right after the other and in random order. The machine's speed hardly changes within
//!    such a pair, so its drift cancels in their ratio.
//! 3. After certain numbers of pairs, stop a case if its interval is clear of the threshold.
//! 4. When the budget ends, judge the remaining cases by the pairs that they have.

use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::verdict::{Finding, Judge};
use crate::bench::measure::answers::Answers;
use crate::bench::measure::runner::{Check, Runner, SHARE_OF_SUITE_SAMPLE, STRETCH_SECONDS};
use crate::bench::measure::slices::{Slice, Slices};
use crate::bench::measure::{Session, context};
use crate::bench::stored::{Against, Benchmark, Case, Gate, SolverFailure, Verdict};
use crate::bench::work::Task;
use crate::program::Program;

/// To give its answers, a baseline may take the time limit plus this many times as long as the subject took.
const BASELINE_SLOWNESS: f64 = 20.0;

/// One case while it is being compared with its baseline.
struct Comparison {
    case: Case,
    against: Against,
    /// The subject and its baseline, unless there is nothing to time.
    pair: Option<[Runner; 2]>,
    /// The verdict on the times, if an early look has settled it.
    decided: Option<Finding>,
}

pub(crate) fn against_executable(
    session: &Session,
    baseline: &Path,
    result: &mut Benchmark,
) -> io::Result<()> {
    require_ninefold(session, baseline)?;
    let comparisons = session.tasks.iter().map(|task| Comparison::of_executables(session, task, baseline));
    run_pairs(session, comparisons.collect::<io::Result<_>>()?, baseline.display().to_string(), result)
}

pub(crate) fn against_command(
    session: &Session,
    baseline: &Program,
    result: &mut Benchmark,
) -> io::Result<()> {
    let mut comparisons = Vec::new();
    for task in session.tasks {
        let slices = Slices::as_written(&task.list);
        let subject = Runner::of_task(session, (task, &slices), None, session.plan.threads);
        let mut pair = [subject, Runner::outside(session, baseline, &slices, Check::Nothing)];
        let mut against = Against::new(Verdict::NotTimed);
        let mut case = task.case();
        if session.plan.check {
            case.checked = Some(pair[0].check_whole_list(session)?);
            against.same_records = pair[0].fault.is_none().then_some(true);
        }
        if session.plan.budget.is_some() || !session.plan.check {
            Runner::prepare(session, &mut pair, None, STRETCH_SECONDS)?;
        }
        comparisons.push(Comparison { case, against, pair: Some(pair), decided: None });
    }
    run_pairs(session, comparisons, baseline.to_string(), result)
}

fn require_ninefold(session: &Session, executable: &Path) -> io::Result<()> {
    let asking = Program::new(executable.into(), vec!["--version".into()]);
    let nothing = Slice::new(&session.workspace, Vec::new())?;
    let answer = session.workspace.run(&asking, nothing.path(), session.plan.time_limit, true)?;
    let mut start = [0; 9];
    match answer.map(|mut completed| completed.printed.read_exact(&mut start)) {
        Ok(Ok(())) if start == *b"ninefold " => Ok(()),
        _ => Err(io::Error::other(format!(
            "{} does not answer --version as ninefold does; for other solvers use --subject and --baseline-command",
            executable.display()
        ))),
    }
}

/// Times all comparisons in pairs, and writes their cases and the gate's verdict into `result`.
fn run_pairs(
    session: &Session,
    mut comparisons: Vec<Comparison>,
    baseline: String,
    result: &mut Benchmark,
) -> io::Result<()> {
    let plan = session.plan;
    let judge = Judge { threshold: plan.threshold, cases: comparisons.len() };
    let start = Instant::now();
    let mut rng = Rng::with_seed(plan.seed);
    let has_time = || plan.budget.is_some_and(|budget| start.elapsed() < budget);
    while has_time() {
        let mut open: Vec<_> = comparisons.iter_mut().filter(|comparison| comparison.is_open()).collect();
        if open.is_empty() {
            break;
        }
        (session.announce)(&format!(
            "timing in pairs: {} of {} cases are not yet clear",
            open.len(),
            judge.cases
        ));
        result.context.pace.push(context::pace());
        rng.shuffle(&mut open);
        open.into_iter()
            .take_while(|_| has_time())
            .try_for_each(|comparison| comparison.add_pair(session, judge, rng.bool()))?;
    }
    let is_noisy = comparisons.iter().any(|comparison| {
        comparison.is_open() && {
            let it = comparison.times(judge);
            it.verdict == Verdict::Inconclusive && it.notes.is_empty()
        }
    });
    result.cases = comparisons.into_iter().map(|comparison| comparison.finish(session, judge)).collect();
    let mut gate = Gate::over(&result.cases, baseline, true, plan.threshold);
    if let Some(budget) = plan.budget.filter(|_| is_noisy && gate.verdict == Verdict::Inconclusive) {
        gate.notes.push(format!(
            "After {} s a slowdown over the threshold is neither shown nor ruled out. \
             Raise --budget (four times as much halves the intervals) or --threshold, or use a quieter machine.",
            budget.as_secs_f64()
        ));
    }
    result.gate = Some(gate);
    Ok(())
}

impl Comparison {
    fn of_executables(session: &Session, task: &Task, baseline: &Path) -> io::Result<Self> {
        let mut comparison =
            Self { case: task.case(), against: Against::new(Verdict::Failed), pair: None, decided: None };
        let ours = match Answers::checked(session, task)? {
            Ok(ours) => ours,
            Err(fault) => {
                comparison.case.fault = Some(fault);
                return Ok(comparison);
            }
        };
        ours.sign(&mut comparison.case);
        let limit =
            session.plan.time_limit.saturating_add(Duration::from_secs_f64(BASELINE_SLOWNESS * ours.seconds));
        let theirs = match Answers::of(session, task, baseline, limit)? {
            Ok(theirs) => theirs,
            Err(fault) => {
                return Ok(Self {
                    against: baseline_failed(Against::new(Verdict::NotTimed), &fault),
                    ..comparison
                });
            }
        };
        let mut their_case = task.case();
        theirs.sign(&mut their_case);
        comparison.against =
            Against::of_records(&comparison.case, &their_case, session.plan.allow_changed_records);
        let mut differing = (0..task.list.len()).filter(|&place| ours.hashes[place] != theirs.hashes[place]);
        if let Some(first) = differing.next() {
            let count = 1 + differing.count();
            let first = task.list.locate(first);
            comparison.against.notes.push(format!("Answers that differ: {count}, the first at {first}."));
        }
        if session.plan.budget.is_some() {
            let slices = Slices::as_written(&task.list);
            let mut pair = [None, Some(baseline)]
                .map(|it| Runner::of_task(session, (task, &slices), it, session.plan.threads));
            let size = task.size.map(|size| size / SHARE_OF_SUITE_SAMPLE);
            Runner::prepare(session, &mut pair, size, STRETCH_SECONDS)?;
            comparison.pair = Some(pair);
        }
        Ok(comparison)
    }

    /// Whether it needs more pairs: it is undecided, and neither program has failed.
    fn is_open(&self) -> bool {
        self.decided.is_none()
            && self.pair.as_ref().is_some_and(|pair| pair.iter().all(|it| it.fault.is_none()))
    }

    fn add_pair(&mut self, session: &Session, judge: Judge, baseline_first: bool) -> io::Result<()> {
        let Some(pair) = &mut self.pair else { return Ok(()) };
        for turn in [baseline_first, !baseline_first] {
            pair[usize::from(turn)].sample(session)?;
        }
        self.decided = judge.early(pair.each_ref().map(|it| &it.runs));
        Ok(())
    }

    fn times(&self, judge: Judge) -> Finding {
        let at_the_end =
            || self.pair.as_ref().map(|pair| judge.last(pair.each_ref().map(|it| &it.runs), None));
        self.decided.clone().or_else(at_the_end).unwrap_or(Finding::new(Verdict::NotTimed, None))
    }

    fn finish(self, session: &Session, judge: Judge) -> Case {
        let times = self.times(judge);
        let Self { mut case, mut against, pair, .. } = self;
        if let Some([subject, baseline]) = pair {
            case.timing = subject.timing();
            against.timing = baseline.timing();
            if subject.fault.is_some() {
                // If an outside solver's answers are not checked, its crash is not a regression. But the time of a
                // run that broke off means nothing, so the case is inconclusive.
                let is_excused = case.signature.is_none() && !session.plan.check;
                let verdict = if is_excused { Verdict::Inconclusive } else { Verdict::Failed };
                case.fault = subject.fault;
                against = Against::new(verdict);
            } else if let Some(fault) = &baseline.fault {
                against = baseline_failed(against, fault);
            } else if session.plan.budget.is_some() {
                against.add_times(times);
            }
        }
        Case { against: Some(against), ..case }
    }
}

fn baseline_failed(mut against: Against, fault: &SolverFailure) -> Against {
    against.add_times(Finding::new(Verdict::Inconclusive, None));
    against.noting(format!("The baseline failed: {}. Choose one that can run this case.", fault.detail))
}
