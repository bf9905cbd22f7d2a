//! A ninefold executable's answers on a list: their signature, and the checks that they must pass.

use std::borrow::Cow;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Deserialize;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use super::matching::completes;
use super::session::Session;
use super::slices::Slice;
use super::workspace::Completed;
use crate::bench::list::{hex, seeded_isomorph};
use crate::bench::stored::{Case, FailureKind, SolverFailure};
use crate::bench::work::{Task, Work};
use crate::program::Program;
use crate::schema::Counts;
use crate::solver::Puzzle;

/// Bounds the text of records that is held at once.
const PUZZLES_IN_A_RUN: usize = 1 << 16;
/// A bound on the bytes of one printed record, far above any real one.
const LONGEST_RECORD: u64 = 1 << 14;
/// The slow reference back end confirms one puzzle in this many, and at most this many puzzles.
const CONFIRMED: (usize, usize) = (64, 256);

#[derive(Default)]
pub(crate) struct Answers {
    /// A hash of the answer to each puzzle.
    pub hashes: Vec<u64>,
    sweeps: Counts,
    /// How long the executable took to give them.
    pub seconds: f64,
}

/// The fields of a record that go into the signature, and its sweeps. Stored baselines depend on this list, and on
/// [`SignedRecord::hash`].
#[derive(Deserialize)]
struct SignedRecord<'a> {
    clues: u8,
    status: &'a str,
    grade: Option<&'a str>,
    hardest: Option<&'a str>,
    used: Option<Vec<&'a str>>,
    open: Option<u8>,
    candidates: Option<u16>,
    #[serde(borrow, default)]
    sweeps: Option<IndexMap<Cow<'a, str>, u64>>,
}

impl SignedRecord<'_> {
    fn hash(&self) -> u64 {
        let fields =
            (self.clues, self.status, self.grade, self.hardest, &self.used, self.open, self.candidates);
        xxh3_64(&serde_json::to_vec(&fields).expect("plain values serialise"))
    }
}

impl Answers {
    /// Runs `executable` on the task's puzzles as they are written, and collects its answers. The inner error is a
    /// failure of that program.
    pub(crate) fn of(
        session: &Session,
        task: &Task,
        executable: &Path,
        limit: Duration,
    ) -> io::Result<Result<Self, SolverFailure>> {
        let program = task.work.answering(session.plan, executable, session.plan.backend, true);
        let mut answers = Self::default();
        for places in task.list.chunks(PUZZLES_IN_A_RUN) {
            if let Err(fault) =
                answers.add(session, task, &program, task.list.puzzles[places].to_vec(), limit)?
            {
                return Ok(Err(fault));
            }
        }
        Ok(Ok(answers))
    }

    /// The answers of the executable under test, after checking that the reference back end agrees on a sample, and
    /// that an isomorph of each puzzle gets the same record.
    pub(crate) fn checked(session: &Session, task: &Task) -> io::Result<Result<Self, SolverFailure>> {
        let own = &session.plan.executable;
        let list = &task.list;
        (session.announce)(&format!("checking the answers on {}", list.id.name));
        let answers = match Self::of(session, task, own, Duration::MAX)? {
            Ok(answers) => answers,
            fault => return Ok(fault),
        };
        let sample = &list.shuffled[..list.len().div_ceil(CONFIRMED.0).min(CONFIRMED.1)];
        let reference = "reference".parse().expect("the reference back end runs everywhere");
        let mut checks = vec![(sample, reference, false, "the reference back end")];
        // Only records can be checked on isomorphs, since solutions and some ratings differ between them. This run
        // has no --counts, so it also checks the code path that is timed.
        if matches!(task.work, Work::Classify { .. }) {
            let chunks = list.shuffled.chunks(PUZZLES_IN_A_RUN);
            checks.extend(chunks.map(|places| (places, session.plan.backend, true, "an isomorph")));
        }
        for (places, backend, as_isomorph, checker) in checks {
            let spelled = |&place: &usize| match &list.puzzles[place] {
                puzzle if as_isomorph => seeded_isomorph(puzzle, session.plan.seed, place),
                puzzle => puzzle.clone(),
            };
            let mut again = Self::default();
            let program = task.work.answering(session.plan, own, backend, false);
            if let Err(fault) =
                again.add(session, task, &program, places.iter().map(spelled).collect(), Duration::MAX)?
            {
                return Ok(Err(fault));
            }
            if let Some((&place, _)) =
                places.iter().zip(again.hashes).find(|&(&at, hash)| answers.hashes[at] != hash)
            {
                return Ok(Err(wrong(format!("{checker} gives another answer for {}", list.locate(place)))));
            }
        }
        Ok(Ok(answers))
    }

    fn add(
        &mut self,
        session: &Session,
        task: &Task,
        program: &Program,
        puzzles: Vec<Puzzle>,
        limit: Duration,
    ) -> io::Result<Result<(), SolverFailure>> {
        let slice = Slice::new(&session.workspace, puzzles)?;
        let Completed { usage, printed } = match session.workspace.run(program, slice.path(), limit, true)? {
            Ok(completed) => completed,
            Err(fault) => return Ok(Err(fault)),
        };
        self.seconds += usage.seconds;
        let mut bytes = Vec::new();
        printed.take(LONGEST_RECORD * slice.puzzles.len() as u64).read_to_end(&mut bytes)?;
        let printed = String::from_utf8_lossy(&bytes);
        let lines = printed.lines().count();
        let puzzles = slice.puzzles.len();
        if lines != puzzles {
            let detail = format!("it printed {lines} lines for {puzzles} puzzles");
            return Ok(Err(SolverFailure { kind: FailureKind::MissingAnswer, detail }));
        }
        Ok(printed.lines().zip(&slice.puzzles).try_for_each(|(line, puzzle)| match &task.work {
            Work::Classify { .. } => self.add_record(line),
            Work::Solve | Work::Subject(_) => self.add_solution(line, puzzle),
            Work::Field(field, _) => {
                let record: serde_json::Value = serde_json::from_str(line).map_err(unreadable)?;
                self.hashes.push(xxh3_64(record[field.name()].to_string().as_bytes()));
                Ok(())
            }
            Work::Rate => {
                self.hashes.push(xxh3_64(line.as_bytes()));
                Ok(())
            }
        }))
    }

    fn add_record(&mut self, line: &str) -> Result<(), SolverFailure> {
        let record: SignedRecord = serde_json::from_str(line).map_err(unreadable)?;
        self.hashes.push(record.hash());
        for (technique, fired) in record.sweeps.into_iter().flatten() {
            match self.sweeps.get_mut(&*technique) {
                Some(total) => *total = total.saturating_add(fired),
                None => drop(self.sweeps.insert(technique.into(), fired)),
            }
        }
        Ok(())
    }

    fn add_solution(&mut self, line: &str, puzzle: &Puzzle) -> Result<(), SolverFailure> {
        self.hashes.push(xxh3_64(line.as_bytes()));
        match line.parse() {
            Ok(grid) if !completes(&grid, puzzle) => Err(wrong(format!("{grid} does not solve {puzzle}"))),
            _ => Ok(()),
        }
    }

    /// Gives the case its signature and its sweeps.
    pub(crate) fn sign(&self, case: &mut Case) {
        let mut hasher = Xxh3::new();
        self.hashes.iter().for_each(|hash| hasher.update(&hash.to_le_bytes()));
        case.signature = Some(hex(hasher.digest()));
        let fired = |name: &String| (name.clone(), self.sweeps.get(name).copied().unwrap_or(0));
        case.sweeps = case.ordering.as_ref().map(|ordering| ordering.iter().map(fired).collect());
    }
}

fn unreadable(error: serde_json::Error) -> SolverFailure {
    wrong(format!("a record cannot be read: {error}"))
}

fn wrong(detail: String) -> SolverFailure {
    SolverFailure { kind: FailureKind::WrongAnswer, detail }
}
