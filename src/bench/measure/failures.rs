//! Finds every puzzle on which a program fails.
//!
//! Wrong answers all show in one run. A run that crashes or hangs is halved again and again, until the puzzles that cause
//! it are left alone.

use std::io::{self, BufReader};
use std::ops::Range;
use std::time::{Duration, Instant};

use super::printed;
use super::session::Session;
use super::slices::Slice;
use super::solutions::{Habits, Mistake, expected, mistakes};
use super::workspace::Completed;
use crate::bench::stored::{FailureKind, SolverFailure};
use crate::bench::work::easy_puzzles;
use crate::program::Program;
use crate::solver::{Puzzle, solve};
use crate::text::counted;

const LARGEST_RUN: usize = 1 << 18;
/// The parts of a run that hung get one part in this many of the time limit. Only a single puzzle gets all of it.
const SHORT_LIMIT_SHARE: u32 = 10;
/// A list is given up once runs that crashed or hung have taken this many time limits, and at least `LEAST_PATIENCE`.
const PATIENCE_IN_LIMITS: u32 = 6;
const LEAST_PATIENCE: Duration = Duration::from_secs(60);
const PROBED_PUZZLES: usize = 8;

/// A program, and what is asked of it.
#[derive(Clone)]
pub(crate) struct Examinee {
    pub program: Program,
    pub limit: Duration,
    /// `None` if its output is ignored.
    pub habits: Option<Habits>,
}

impl Examinee {
    /// Learns from a few easy puzzles whether it prints counts.
    pub(super) fn probe(&mut self, session: &Session) -> io::Result<()> {
        let Some(habits) = &mut self.habits else { return Ok(()) };
        let slice = Slice::new(&session.workspace, easy_puzzles().take(PROBED_PUZZLES).collect())?;
        if let Ok(Completed { printed, .. }) =
            session.workspace.run(&self.program, slice.path(), self.limit, true)?
        {
            *habits = Habits::of(
                &printed::read(BufReader::new(printed), PROBED_PUZZLES)?,
                PROBED_PUZZLES,
                session.plan.check_counts,
            );
        }
        Ok(())
    }

    /// The mistakes of one run. A crash or a hang is the inner error.
    pub(super) fn run(
        &mut self,
        session: &Session,
        puzzles: &[Puzzle],
        limit: Duration,
    ) -> io::Result<Result<Vec<Mistake>, SolverFailure>> {
        let slice = Slice::new(&session.workspace, puzzles.into())?;
        Ok(
            match (
                session.workspace.run(&self.program, slice.path(), limit, self.habits.is_some())?,
                &mut self.habits,
            ) {
                (Ok(completed), Some(habits)) => {
                    let printed = printed::read(BufReader::new(completed.printed), puzzles.len())?;
                    Ok(mistakes(puzzles, slice.solutions(), &printed, habits))
                }
                (end, _) => end.map(|_| Vec::new()),
            },
        )
    }

    /// Whether it fails in this way on a puzzle alone.
    pub(super) fn fails_on(
        &mut self,
        session: &Session,
        puzzle: &Puzzle,
        kind: FailureKind,
        limit: Duration,
    ) -> io::Result<bool> {
        let end = self.run(session, std::slice::from_ref(puzzle), limit)?;
        Ok(end.map_or_else(|fault| fault.kind == kind, |mistakes| mistakes.iter().any(|it| it.kind == kind)))
    }

    /// Long enough for a run that is about as long as `usual`.
    pub(super) fn short_limit(&self, usual: Duration) -> Duration {
        (self.limit / SHORT_LIMIT_SHARE).saturating_add(4 * usual).min(self.limit)
    }
}

pub(super) struct Examination<'a> {
    session: &'a Session<'a>,
    examinee: &'a mut Examinee,
    puzzles: &'a [Puzzle],
    pub mistakes: Vec<Mistake>,
    /// The puzzles from the first on that have a verdict.
    pub checked: usize,
    /// The length of the latest run that ended well.
    pub usual: Duration,
    /// In runs that crashed or hung.
    wasted: Duration,
    stops_at_the_first: bool,
}

impl<'a> Examination<'a> {
    fn new(session: &'a Session, examinee: &'a mut Examinee, puzzles: &'a [Puzzle]) -> Self {
        let [usual, wasted] = [Duration::ZERO; 2];
        Self {
            session,
            examinee,
            puzzles,
            mistakes: Vec::new(),
            checked: 0,
            usual,
            wasted,
            stops_at_the_first: false,
        }
    }

    /// Runs all puzzles in their order, and in one run if that is expected to stay well below the time limit.
    pub(super) fn of_all(
        session: &'a Session,
        examinee: &'a mut Examinee,
        puzzles: &'a [Puzzle],
    ) -> io::Result<Self> {
        let limit = examinee.limit;
        let resized = |size: usize, time: Duration| match time {
            _ if time < limit / 16 => LARGEST_RUN.min(4 * size),
            _ if time < limit / 4 => size,
            _ => size.div_ceil(2),
        };
        // Runs on ever more of the first puzzles tell how many fit. Their answers are not looked at.
        let mut size = 1;
        while size < puzzles.len() {
            let slice = Slice::new(&session.workspace, puzzles[..size].into())?;
            let start = Instant::now();
            let _ = session.workspace.run(&examinee.program, slice.path(), limit / 4, false)?;
            if resized(size, start.elapsed()) <= size {
                break;
            }
            size = resized(size, start.elapsed());
        }
        let mut examination = Self::new(session, examinee, puzzles);
        while examination.checked < puzzles.len() && !examination.is_over() {
            let start = Instant::now();
            examination.check(examination.checked..puzzles.len().min(examination.checked + size), limit)?;
            size = resized(size, start.elapsed());
        }
        Ok(examination)
    }

    /// The first puzzle that causes the crash or hang of a run on all of them, if one does.
    pub(super) fn first_cause(
        session: &'a Session,
        examinee: &'a mut Examinee,
        puzzles: &'a [Puzzle],
        fault: &SolverFailure,
        startup: Duration,
    ) -> io::Result<Option<Mistake>> {
        let limit = examinee.limit;
        let mut examination =
            Self { stops_at_the_first: true, usual: startup, ..Self::new(session, examinee, puzzles) };
        examination.track_down(0..puzzles.len(), fault, limit)?;
        Ok(examination.mistakes.into_iter().next())
    }

    fn is_over(&self) -> bool {
        let patience = self.examinee.limit.saturating_mul(PATIENCE_IN_LIMITS).max(LEAST_PATIENCE);
        self.wasted >= patience || self.stops_at_the_first && !self.mistakes.is_empty()
    }

    /// Returns whether the run on all of `places` ended well.
    fn check(&mut self, places: Range<usize>, limit: Duration) -> io::Result<bool> {
        let start = Instant::now();
        match self.examinee.run(self.session, &self.puzzles[places.clone()], limit)? {
            Ok(mistakes) => {
                self.usual = start.elapsed();
                self.mistakes
                    .extend(mistakes.into_iter().map(|it| Mistake { place: places.start + it.place, ..it }));
                self.checked = places.end;
                Ok(true)
            }
            Err(fault) => {
                self.wasted += start.elapsed();
                self.track_down(places, &fault, limit).map(|()| false)
            }
        }
    }

    /// `fault` ended a run on `places` that had this `limit`.
    fn track_down(&mut self, places: Range<usize>, fault: &SolverFailure, limit: Duration) -> io::Result<()> {
        if places.len() == 1 {
            self.checked = places.end;
            self.blame(places.start, fault, "on {}".into());
            return Ok(());
        }
        let middle = places.start + places.len() / 2;
        let start = Instant::now();
        let mut both_end_well = true;
        for half in [places.start..middle, middle..places.end] {
            let is_hasty = fault.kind == FailureKind::Hang && half.len() > 1;
            let limit = if is_hasty { self.examinee.short_limit(self.usual) } else { self.examinee.limit };
            both_end_well &= !self.is_over() && self.check(half, limit)?;
        }
        // Halves that take about as long as the whole was allowed are merely slow.
        if !both_end_well || fault.kind == FailureKind::Hang && start.elapsed() >= limit / 4 {
            return Ok(());
        }
        // It takes puzzles of both halves, so look for the shortest run that fails.
        let mut ends = middle..places.end;
        while ends.len() > 1 && fault.kind == FailureKind::Crash {
            let end = ends.start + ends.len() / 2;
            let fails = self.examinee.run(self.session, &self.puzzles[places.start..end], limit)?.is_err();
            ends = if fails { ends.start..end } else { end..ends.end };
        }
        let earlier = counted((ends.end - 1 - places.start) as u64, "puzzle");
        let whom = if ends.len() > 1 { "somewhere up to" } else { "on" };
        self.blame(ends.end - 1, fault, format!("{whom} {{}}, but only after the {earlier} before it"));
        Ok(())
    }

    fn blame(&mut self, place: usize, SolverFailure { kind, detail }: &SolverFailure, whom: String) {
        self.mistakes.retain(|it| it.place != place);
        let expected = expected(&solve(&self.puzzles[place]));
        self.mistakes.push(Mistake {
            place,
            kind: *kind,
            words: format!("{detail}, {whom}"),
            expected,
            output: detail.clone(),
        });
        self.mistakes.sort_by_key(|it| it.place);
    }
}
