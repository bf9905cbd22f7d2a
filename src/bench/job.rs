//! Runs a benchmark.

use std::io;

use std::rc::Rc;

use super::failed::FailedPuzzle;
use super::list::{LoadedList, read_lists};
use super::measure::{Session, context, survey};
use super::plan::{Baseline, Bench};
use super::{judge, suite};

use super::stored::{BENCHMARK_FORMAT, BENCHMARK_VERSION, Benchmark, Case, Verdict};
use super::work::{Task, Work, built_in_lists, built_in_suite};
use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input;
use crate::jobs::with_distinct_names;
use crate::pipeline::InputLog;
use crate::program::OutsideRule;

use crate::schema::Scale;
use crate::schema::fields::Origin;
use crate::solver::Ordering;

/// How a run of [`Bench`] went.
#[derive(Debug)]
#[non_exhaustive]
pub struct Benchmarked {
    /// The result.
    pub benchmark: Benchmark,
    /// Every puzzle on which the subject has failed.
    pub failures: Vec<FailedPuzzle>,
    /// What was read.
    pub log: InputLog,
}

/// The overall result of a benchmark, which decides the command's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Every program answered rightly, and nothing is worse than the baseline.
    Passed,
    /// A program failed, or there is a regression.
    Failed,
    /// The times are too noisy to tell, or a subject was too slow to be checked on every puzzle.
    Inconclusive,
}

impl Benchmark {
    /// Whether the benchmark passed, failed or was inconclusive.
    pub fn outcome(&self) -> Outcome {
        let is_partly_checked =
            |case: &Case| case.checked.as_ref().is_some_and(|it| it.puzzles < case.list.puzzles);
        let peer_failed = self.peers.iter().any(|peer| peer.fault.is_some());
        match self.gate.as_ref().map(|gate| gate.verdict) {
            Some(verdict) if verdict.is_regression() => Outcome::Failed,
            None if self.cases.iter().any(|case| case.fault.is_some()) => Outcome::Failed,
            _ if peer_failed => Outcome::Failed,
            Some(Verdict::Inconclusive) => Outcome::Inconclusive,
            _ if self.cases.iter().any(is_partly_checked) => Outcome::Inconclusive,
            _ => Outcome::Passed,
        }
    }
}

impl Bench {
    /// Measures on each file of `list`, or else on the built-in lists. It calls `announce` with a few words whenever
    /// it starts a new activity.
    ///
    /// # Errors
    ///
    /// An option is invalid, the list cannot be read, a rule fails, or the system refuses a file or a process. A
    /// solver that fails is not an error: the failure is recorded in the result.
    pub fn run(&self, list: Option<input::List>, announce: &dyn Fn(&str)) -> Result<Benchmarked, Error> {
        self.check_options()?;
        let mut log = InputLog::default();
        let tasks = self.tasks(list, &mut log)?;
        tasks.iter().try_for_each(Task::check_rules)?;
        let refusal = |cause: io::Error| ErrorKind::System.because(cause.to_string()).caused_by(cause);
        let session = Session::new(self, &tasks, announce).map_err(refusal)?;
        let benchmark = measure(&session).map_err(refusal)?;
        Ok(Benchmarked { benchmark, failures: session.failures.take(), log })
    }

    fn check_options(&self) -> Result<(), Error> {
        for field in &self.fields {
            field.require("time", |field| matches!(field.origin(), Origin::Analysis(_)))?;
        }
        let option = |name| Message::default().option(name);
        let cause = if !(1..=1024).contains(&self.threads) {
            option("threads").and(" must be from 1 to 1024")
        } else if !(self.threshold > 0.0 && self.threshold.is_finite()) {
            option("threshold").and(" must be above 0")
        } else if matches!(self.baseline, Some(Baseline::Command(_))) && self.subject.is_none() {
            option("baseline_command").and(" needs ").option("subject")
        } else {
            return Ok(());
        };
        Err(ErrorKind::Request.because(cause))
    }

    /// Each kind of work on each list.
    fn tasks(&self, list: Option<input::List>, log: &mut InputLog) -> Result<Vec<Task>, Error> {
        let mut works = self.named_works()?;
        let lists = match list {
            None if works.is_empty() => return Ok(built_in_suite(self.assume_unique)),
            None if self.only_checks_a_subject() => suite::lists(self.seed),
            None => built_in_lists(),
            Some(list) => read_lists(list, log)?,
        };
        if lists.is_empty() {
            return Err(ErrorKind::Input.because("standard input holds no puzzle to time"));
        }
        if works.is_empty() {
            works.push(self.classifying(("human".into(), Ordering::default())));
            if !self.peers.is_empty() {
                works.push(Work::Solve);
            }
        }
        let tasks_on = |list: &Rc<LoadedList>| {
            Vec::from_iter(works.iter().map(|work| Task {
                list: list.clone(),
                work: work.clone(),
                size: None,
            }))
        };
        Ok(lists.iter().flat_map(tasks_on).collect())
    }

    /// Against a result that was timed, it has to run the lists of that.
    fn only_checks_a_subject(&self) -> bool {
        let was_timed = |saved: &Benchmark| {
            built_in_lists().iter().any(|list| saved.cases.iter().any(|it| it.list == list.id))
        };
        let follows_times =
            matches!(&self.baseline, Some(Baseline::Saved { benchmark, .. }) if was_timed(benchmark));
        self.subject.is_some() && self.budget.is_none() && !follows_times
    }

    fn named_works(&self) -> Result<Vec<Work>, Error> {
        let orderings = with_distinct_names(self.orderings.clone());
        let mut works = Vec::from_iter(orderings.into_iter().map(|named| self.classifying(named)));
        works.extend(self.subject.clone().map(Work::Subject).or(self.solve.then_some(Work::Solve)));
        works.extend(self.rate.then_some(Work::Rate));
        let classifier = self.classifier_of_fields()?;
        let fields = if self.fields.is_empty() { classifier.asked() } else { self.fields.clone() };
        for field in fields {
            field.check(classifier.terms(&field))?;
            works.push(Work::Field(field, classifier.clone().into()));
        }
        Ok(works)
    }

    /// Without a scale it has only the singles as its ordering, so that a field takes nearly all the time.
    fn classifier_of_fields(&self) -> Result<Classifier, Error> {
        let rules = OutsideRule::techniques(&self.rules)?;
        let scale = self.scale.as_ref().map(|scale| Scale::open_with(scale, &rules)).transpose()?;
        let of_scale = scale.as_ref().map(Scale::ordering);
        OutsideRule::check_used(
            &rules,
            self.orderings.iter().map(|(_, ordering)| ordering).chain(&of_scale),
        )?;
        let Some(scale) = scale else {
            return Ok(Classifier::new("singles".parse().expect("presets are valid")));
        };
        let ordering =
            self.orderings.first().map_or_else(|| scale.ordering(), |(_, ordering)| ordering.clone());
        Classifier::new(ordering).scale(&scale)
    }

    fn classifying(&self, (name, ordering): (String, Ordering)) -> Work {
        Work::Classify { name, ordering, assume_unique: self.assume_unique }
    }
}

fn measure(session: &Session) -> io::Result<Benchmark> {
    let plan = session.plan;
    let mut result = Benchmark {
        format: BENCHMARK_FORMAT.into(),
        schema_version: BENCHMARK_VERSION,
        context: context::of_this_run(plan),
        cases: Vec::new(),
        peers: Vec::new(),
        gate: None,
    };
    match &plan.baseline {
        None => survey::run(session, None, &mut result)?,
        Some(Baseline::Saved { name, benchmark }) => {
            survey::run(session, Some(benchmark), &mut result)?;
            judge::against_saved(plan, name, benchmark, &mut result);
        }
        Some(Baseline::Executable(path)) => judge::against_executable(session, path, &mut result)?,
        Some(Baseline::Command(baseline)) => judge::against_command(session, baseline, &mut result)?,
    }
    Ok(result)
}
