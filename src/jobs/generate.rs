//! Makes puzzles that meet some conditions, on all threads and in an order that only the seed decides.
//!
//! Tries are numbered. Each gives at most one puzzle, which depends on the seed and that number alone.

mod archive;
mod climbed;
mod crafted;
mod feasibility;
mod layout;
mod maker;
mod method;
mod pilot;
mod quota;
mod recorder;
mod request;
mod seed;
mod tries;

use std::collections::HashSet;
use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub use archive::Archive;
use maker::{Deadline, Find, Maker};
pub use method::Method;
pub use quota::Quota;
use recorder::Recorder;
use request::Request;
use tries::Tries;

use crate::classifier::Classifier;
use crate::error::{Error, ErrorKind, Message};
use crate::input::CluePattern;
use crate::pipeline::{Flow, Pipeline, Progress, Sink};
use crate::selection::Conditions;
use crate::solver::allowance::{Stopped, try_without_limit};
use crate::solver::engine::path::Path;
use crate::solver::{Puzzle, Symmetry};
use crate::text::counted;

/// Without a timeout, a run ends after this long without a find.
const PATIENCE: Duration = Duration::from_secs(60);

/// The job of `ninefold generate`: puzzles that meet some conditions, each with exactly one solution.
///
/// ```
/// use ninefold::jobs::{Generate, Pipeline};
/// use ninefold::{Grade, Symmetry};
///
/// let mut job = Generate::new(3, 1);
/// job.conditions.grades.push(Grade::Hard);
/// job.conditions.symmetry = Some(Symmetry::Rotate180);
/// job.conditions.tests.push("clues<=28".parse()?);
/// for puzzle in job.collect(&Pipeline::new(None)?)? {
///     assert!(puzzle.clues() <= 28 && job.classifier.classify(&puzzle).grade() == Some(Grade::Hard));
/// }
/// # Ok::<(), ninefold::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generate {
    /// How many puzzles to make, unless there are quotas.
    pub count: u64,
    /// In place of `count`. Each puzzle goes to the first quota that it meets and that is not full.
    pub quotas: Vec<Quota>,
    /// The same seed and options give the same puzzles, on any machine. Other conditions give unrelated ones.
    pub seed: u64,
    /// By default [`Method::Minimal`], with a pattern [`Method::Crafted`], and for more clues than minimal puzzles
    /// tend to have [`Method::Padded`]. That is also taken for a `level`, `effort` or `cost` that minimal puzzles seldom have.
    /// Where that method would hardly meet the conditions, the default is [`Method::Climb`].
    pub method: Option<Method>,
    /// The cells of the clues.
    pub pattern: Option<CluePattern>,
    /// What the puzzles must be like.
    pub conditions: Conditions,
    /// Puzzles that must not be made, nor any isomorph of them.
    pub against: Option<Archive>,
    /// The ordering and the scale that the conditions refer to, the back end and any limits.
    pub classifier: Classifier,
    /// When to stop with what has been found. By default, after a minute without a find.
    pub timeout: Option<Duration>,
}

/// How a run of [`Generate`] went.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzles that met the conditions.
    pub made: u64,
    /// The attempts that this took.
    pub tried: u64,
    /// Whether time ran out before all were made.
    pub timed_out: bool,
    /// The place of the first quota that is not full.
    pub unfilled: Option<usize>,
    /// Whether what is missing would come sooner by [`Method::Climb`].
    should_climb: bool,
}

impl Generate {
    /// The job for so many random minimal puzzles.
    pub fn new(count: u64, seed: u64) -> Self {
        let (conditions, classifier) = Default::default();
        Self {
            count,
            quotas: Vec::new(),
            seed,
            method: None,
            pattern: None,
            conditions,
            against: None,
            classifier,
            timeout: None,
        }
    }

    /// Tells at once what [`run`](Self::run) would refuse. It returns a warning if the conditions may be possible,
    /// but the method will hardly meet them.
    ///
    /// # Errors
    ///
    /// The options are at odds, or no puzzle can meet the conditions.
    pub fn check(&self) -> Result<Option<Message>, Error> {
        Ok(self.requests()?.iter().find_map(|(request, _)| request.doubt()))
    }

    /// All the puzzles, which are fewer than were asked for if time runs out.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run).
    pub fn collect(&self, pipeline: &Pipeline) -> Result<Vec<Puzzle>, Error> {
        let mut all = Vec::new();
        self.run(pipeline, |puzzles, _| {
            all.extend_from_slice(puzzles);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(all)
    }

    /// Gives `consume` the puzzles as they are found, and now and then none.
    ///
    /// # Errors
    ///
    /// [`check`](Self::check) or `consume` fails, or the pipeline is cancelled.
    pub fn run(
        &self,
        pipeline: &Pipeline,
        mut consume: impl FnMut(&[Puzzle], Progress) -> Flow,
    ) -> Result<Generated, Error> {
        self.run_for_quotas(pipeline, |puzzles, _, progress| consume(puzzles, progress))
    }

    /// The same, with the place of the quota that each puzzle fills.
    fn run_for_quotas(
        &self,
        pipeline: &Pipeline,
        mut consume: impl FnMut(&[Puzzle], &[usize], Progress) -> Flow,
    ) -> Result<Generated, Error> {
        let (mut requests, counts): (Vec<_>, Vec<_>) = self.requests()?.into_iter().unzip();
        let deadline = Deadline::after(self.timeout.unwrap_or(PATIENCE));
        let is_late = || deadline.has_passed() || pipeline.check_cancelled().is_err();
        if self.method.is_none() {
            pilot::climb_where_rare(&mut requests, &is_late)?;
        }
        let mut so_far = Generated::default();
        let total = self.total();
        let criteria = self.conditions.under(&self.classifier)?;
        let tests = (&self.conditions.tests[..], self.quotas.iter().map(Quota::name));
        let seed = seed::mixed(self.seed, (&criteria, self.classifier.ordering()), tests, self.pattern);
        // How many puzzles each request still wants. Workers skip a request that is full. Their timing cannot change
        // a result, since a full request stays full.
        let wanted = Vec::from_iter(counts.iter().copied().map(AtomicU64::new));
        let is_open = |place: usize| wanted[place].load(Relaxed) > 0;
        let work = |maker: &mut Maker, numbers: &Range<u64>, found: &mut Option<Vec<Find>>| {
            // The deadline ends the job, so the pipeline must not try these numbers again.
            *found = match maker.make((seed, numbers.clone()), &is_open, &is_late) {
                Err(Stopped::OutOfTime) => None,
                made => Some(made?),
            };
            if let Some((finds, archive)) = found.as_mut().zip(self.against.as_ref()) {
                finds.retain(|(puzzle, _)| !archive.contains(puzzle));
            }
            Ok(())
        };
        let mut classes = HashSet::new();
        let may_drop_any = !self.quotas.is_empty() || self.against.is_some();
        let tries = Tries::new(&requests, total, may_drop_any, pipeline.threads());
        pipeline.run(
            tries,
            || Maker::new(&requests),
            work,
            |numbers, found| {
                pipeline.check_cancelled()?;
                let taken = |(puzzle, met): &Find| {
                    let &place = met.iter().find(|&&place| is_open(place))?;
                    if requests[place].method.class_of(puzzle).is_some_and(|class| !classes.insert(class)) {
                        return None;
                    }
                    wanted[place].fetch_sub(1, Relaxed);
                    Some((puzzle.clone(), place))
                };
                let (puzzles, quotas): (Vec<_>, Vec<_>) = found.iter().flatten().filter_map(taken).unzip();
                (so_far.made, so_far.tried) = (so_far.made + puzzles.len() as u64, numbers.end);
                let renews = self.timeout.is_none() && !puzzles.is_empty();
                if renews {
                    // Stop the clock while the consumer works, so that a slow reader does not cause a timeout.
                    deadline.set(Duration::MAX);
                }
                let flow = consume(
                    &puzzles,
                    &quotas,
                    Progress { done: so_far.made, total: Some(total), records: so_far.made },
                );
                if renews {
                    deadline.set(PATIENCE);
                }
                so_far.timed_out = so_far.made < total && (found.is_none() || deadline.has_passed());
                if so_far.made < total && !so_far.timed_out && matches!(flow, Ok(ControlFlow::Continue(()))) {
                    return flow;
                }
                deadline.set(Duration::ZERO);
                flow.map(|_| ControlFlow::Break(()))
            },
        )?;
        let unfilled = (0..requests.len()).find(|&place| is_open(place));
        let made = |place: usize| counts[place] - wanted[place].load(Relaxed);
        let should_climb =
            unfilled.is_some_and(|place| pilot::is_too_rare(&requests[place], made(place), so_far.tried));
        Ok(Generated { unfilled: unfilled.filter(|_| !self.quotas.is_empty()), should_climb, ..so_far })
    }

    /// Like [`run`](Self::run), and also gives `sink` the record that `classifier` has for each puzzle. With quotas, it
    /// has the field `quota` too. The run ends early if either of them breaks off.
    ///
    /// # Errors
    ///
    /// As for [`run`](Self::run), or the sink fails.
    pub fn run_with_records(
        &self,
        pipeline: &Pipeline,
        (classifier, sink): (Classifier, &mut impl Sink),
        mut consume: impl FnMut(&[Puzzle], Progress) -> Flow,
    ) -> Result<Generated, Error> {
        let mut recorder = Recorder::new(classifier, &self.quotas, pipeline.threads(), sink)?;
        let generated = self.run_for_quotas(pipeline, |puzzles, quotas, progress| {
            let flow = consume(puzzles, progress)?;
            recorder
                .add(puzzles, quotas, progress)
                .map(|of_sink| if flow.is_break() { flow } else { of_sink })
        })?;
        let made = generated.made;
        recorder.flush(Progress { done: made, total: Some(self.total()), records: made }).map(|_| generated)
    }

    /// If a run timed out: how far it came, and what may help.
    pub fn shortfall(&self, generated: &Generated) -> Option<Message> {
        let when = match self.timeout {
            Some(timeout) => format!("the timeout of {} s", timeout.as_secs_f64()),
            None => format!("{} s without a find", PATIENCE.as_secs()),
        };
        let asked = counted(self.total(), "puzzle");
        let tried = counted(generated.tried, "attempt");
        let mut result = format!("stopped after {when}, with {} of {asked} from {tried}", generated.made);
        if let Some(quota) = generated.unfilled.and_then(|place| self.quotas.get(place)) {
            result += &format!(", and the first quota that is not full is {}", quota.name());
        }
        let advice =
            Message::from(result).and("; give a longer ").option("timeout").and(", or loosen the conditions");
        generated.timed_out.then(|| match generated.should_climb {
            true => advice.and(", or use ").choice("method", "climb").and(", which aims at them"),
            false => advice,
        })
    }

    /// The opening, turn and hunt of a puzzle's solving path, as `generate --measures` prints them.
    ///
    /// # Errors
    ///
    /// A condition names a technique that the ordering lacks.
    pub fn measures(&self, puzzle: &Puzzle) -> Result<String, Error> {
        let named = self.conditions.under(&self.classifier)?.named();
        Ok(try_without_limit(|| Path::new(puzzle, &self.classifier.settings, named))?.to_string())
    }

    /// The method that is named, or that the rest implies.
    fn chosen_method(&self) -> Method {
        let Conditions { clues, symmetry, tests, .. } = &self.conditions;
        let may_want_minimal =
            tests.iter().any(|test| matches!(test.field().name(), "minimal" | "redundant"));
        let most = feasibility::most_usual_clues(symmetry.unwrap_or(Symmetry::None));
        self.method.unwrap_or(match clues {
            _ if self.pattern.is_some() => Method::Crafted,
            Some(clues) if *clues.start() > most && !may_want_minimal => Method::Padded,
            _ => Method::Minimal,
        })
    }

    /// How many puzzles are asked for in all.
    fn total(&self) -> u64 {
        self.quotas.iter().map(|quota| quota.count).reduce(u64::saturating_add).unwrap_or(self.count)
    }

    /// The requests with their counts: one for each quota, or without quotas a single one.
    fn requests(&self) -> Result<Vec<(Request<'_>, u64)>, Error> {
        if self.quotas.is_empty() {
            return Ok(vec![(self.request()?, self.count)]);
        }
        let request = |Quota { tests, count }: &Quota| {
            let tests = [&self.conditions.tests[..], tests].concat();
            Ok((self.request_for(&Conditions { tests, ..self.conditions.clone() })?, *count))
        };
        self.quotas.iter().map(request).collect()
    }

    /// The request for the job's own conditions, if they can be met.
    fn request(&self) -> Result<Request<'_>, Error> {
        self.request_for(&self.conditions)
    }

    fn request_for(&self, conditions: &Conditions) -> Result<Request<'_>, Error> {
        let method = self.chosen_method();
        let pattern = self.pattern.map(|pattern| pattern.0);
        let mut conditions = conditions.under(&self.classifier)?;
        conditions.suit_new_puzzles()?;
        if pattern.is_some() && !method.steers() {
            return Err(ErrorKind::Request.because("only the methods crafted and climb take a pattern"));
        }
        if self.conditions.symmetry.is_none() && method == Method::Crafted && pattern.is_none() {
            conditions.symmetry = Symmetry::Rotate180;
        }
        let mut request = Request {
            classifier: &self.classifier,
            method,
            pattern,
            drawn_clues: self.conditions.clues.clone().unwrap_or(0..=81),
            conditions,
        };
        let is_crafted = method == Method::Crafted;
        let is_free =
            if is_crafted { pattern.is_none() } else { self.method.is_none() && method == Method::Minimal };
        if is_free && let Some(clues) = pilot::padding(&request)? {
            request.method = if is_crafted { method } else { Method::Padded };
            request.drawn_clues = clues;
        }
        if self.method.is_none() && request.wants_a_climb() {
            request.method = Method::Climb;
        }
        request.check().map_err(|cause| ErrorKind::Impossible.because(cause))?;
        Ok(request)
    }
}
