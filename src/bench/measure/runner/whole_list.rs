//! The check of a subject on a whole list.

use std::io;

use super::Runner;
use crate::bench::measure::failures::Examination;
use crate::bench::measure::session::Session;
use crate::bench::measure::shrink;
use crate::bench::stored::{Checked, FailureKind, Simplest};
use crate::schema::Counts;

/// So many failures of a benchmark are shrunk, and after them the first of each list.
const SHRUNK: usize = 3;

impl Runner {
    /// Checks the subject on every puzzle, in the order of the list, and notes all its failures. The samples alone may not
    /// reach every puzzle before the budget ends.
    pub(crate) fn check_whole_list(&mut self, session: &Session) -> io::Result<Checked> {
        let list = self.slices.list.clone();
        (session.announce)(&format!("checking the answers on {}", list.id.name));
        let mut examinee = self.examinee();
        examinee.probe(session)?;
        let Examination { mistakes, checked, usual, .. } =
            Examination::of_all(session, &mut examinee, &list.puzzles)?;
        self.habits = examinee.habits.unwrap_or(self.habits);
        session.habits.set(self.habits);
        let mut failed = Counts::new();
        let mut simplest = Vec::new();
        for (number, mut mistake) in mistakes.into_iter().enumerate() {
            *failed.entry(mistake.kind.name().into()).or_default() += 1;
            let puzzle = &list.puzzles[mistake.place];
            let is_answer = !matches!(mistake.kind, FailureKind::Crash | FailureKind::Hang);
            if number == 0 && is_answer && !examinee.fails_on(session, puzzle, mistake.kind, self.limit)? {
                mistake.words += ". On its own, that puzzle passes, so the fault depends on those before it";
            }
            let mut simpler = None;
            if session.plan.shrink && (number == 0 || session.failures.borrow().len() < SHRUNK) {
                (session.announce)(&format!("shrinking {}", list.locate(mistake.place)));
                simpler = shrink::simplest(session, &mut examinee, puzzle, mistake.kind, usual)?;
                simplest.extend(
                    simpler
                        .as_ref()
                        .map(|it| Simplest { line: list.lines[mistake.place], puzzle: it.to_string() }),
                );
            }
            self.note(session, Some(mistake.place), puzzle, mistake, simpler);
        }
        let [solutions, counts] =
            examinee.habits.map_or([false; 2], |it| [it.prints_grids, it.prints_counts]);
        Ok(Checked { puzzles: checked as u64, failed, solutions, counts, simplest })
    }
}
