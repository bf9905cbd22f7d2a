//! Two orderings' verdicts on the same puzzles.

use crate::input::{Batch, Entry};
use crate::schema::{Example, Pair};
use crate::solver::{Ordering, Outcome, Outcomes, Status};

const EXAMPLES_OF_A_KIND: usize = 3;

/// A number for what an ordering did with a puzzle: the place of the hardest technique, or the number of techniques
/// plus a place in [`Status::ALL`]. `Solved` is left for a full grid, which needs no technique.
pub(super) fn verdict(ordering: &Ordering, outcome: Outcome) -> u8 {
    let techniques = ordering.techniques().len();
    (match outcome.status {
        Status::Solved => outcome.used.last().unwrap_or(techniques),
        Status::Stuck => techniques + 1,
        Status::NoSolution => techniques + 2,
        Status::MultipleSolutions => techniques + 3,
    }) as u8
}

fn verdict_name(ordering: &Ordering, verdict: usize) -> String {
    let techniques = ordering.techniques();
    techniques
        .get(verdict)
        .map_or_else(|| Status::ALL[verdict - techniques.len()].name(), |it| it.name())
        .into()
}

#[derive(Clone, Copy)]
enum Agreement {
    OnlyA,
    OnlyB,
    OtherHardest,
    SameHardest,
    Neither,
}

/// So many kinds of [`Agreement`], from the first, get examples.
const KINDS_SHOWN: usize = 3;

/// The slots of a batch's first puzzles of each kind, with their cells in the matrix.
pub(super) type Candidates = [Vec<(usize, usize)>; KINDS_SHOWN];
pub(super) type Examples = [Vec<Example>; KINDS_SHOWN];

/// Counts of puzzles by both verdicts. Rows are the first ordering's verdicts, and columns the second's.
#[derive(Clone)]
pub(super) struct Matrix<'a> {
    orderings: [&'a Ordering; 2],
    width: usize,
    cells: Vec<(Agreement, u64)>,
    same_grade: u64,
}

impl<'a> Matrix<'a> {
    pub(super) fn new(orderings: [&'a Ordering; 2]) -> Self {
        let [a, b] = orderings.map(Ordering::techniques);
        let height = a.len() + Status::ALL.len();
        let width = b.len() + Status::ALL.len();
        let agreement = |row: usize, column: usize| match (row <= a.len(), column <= b.len()) {
            (true, true) if a.get(row) == b.get(column) => Agreement::SameHardest,
            (true, true) => Agreement::OtherHardest,
            (true, false) => Agreement::OnlyA,
            (false, true) => Agreement::OnlyB,
            (false, false) => Agreement::Neither,
        };
        let cells = (0..height * width).map(|cell| (agreement(cell / width, cell % width), 0)).collect();
        Self { orderings, width, cells, same_grade: 0 }
    }

    pub(super) fn add_grades(&mut self, both: [&Outcomes; 2]) {
        let grade = |side: usize, slot| {
            let outcome = both[side].get(slot);
            (outcome.status == Status::Solved).then(|| self.orderings[side].grade(outcome.used))
        };
        let are_alike = |&slot: &usize| grade(0, slot).is_some_and(|first| Some(first) == grade(1, slot));
        self.same_grade += (0..both[0].len()).filter(are_alike).count() as u64;
    }

    pub(super) fn add(&mut self, a: &[u8], b: &[u8]) -> Candidates {
        let mut candidates = Candidates::default();
        for (slot, (&row, &column)) in a.iter().zip(b).enumerate() {
            let cell = usize::from(row) * self.width + usize::from(column);
            let (agreement, count) = &mut self.cells[cell];
            *count += 1;
            // Each worker takes its batches in input order, so the first few puzzles of a cell overall are among some
            // worker's first few.
            if *count <= EXAMPLES_OF_A_KIND as u64
                && let Some(of_this_kind) = candidates.get_mut(*agreement as usize)
            {
                of_this_kind.push((slot, cell));
            }
        }
        candidates
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.same_grade += other.same_grade;
        self.cells.iter_mut().zip(&other.cells).for_each(|(ours, theirs)| ours.1 += theirs.1);
    }

    fn names(&self, cell: usize) -> (String, String) {
        let [a, b] = self.orderings;
        (verdict_name(a, cell / self.width), verdict_name(b, cell % self.width))
    }

    /// Adds examples until each kind has enough. Batches must come in input order.
    pub(super) fn note_examples(&self, batch: &Batch, candidates: &Candidates, examples: &mut Examples) {
        for (candidates, examples) in candidates.iter().zip(examples) {
            for &(wanted, cell) in candidates.iter().take(EXAMPLES_OF_A_KIND - examples.len()) {
                let line = batch.entries().find_map(|entry| match entry {
                    Entry::Puzzle { line, slot } if slot == wanted => Some(line),
                    _ => None,
                });
                let file = batch.file.to_string();
                let puzzle = batch.puzzles()[wanted].to_string();
                let (a, b) = self.names(cell);
                examples.extend(line.map(|line| Example { file, line, puzzle, a, b }));
            }
        }
    }

    pub(super) fn report(&self, a: &str, b: &str) -> Pair {
        let a = a.into();
        let b = b.into();
        let hardest = Default::default();
        let mut pair =
            Pair { a, b, both: 0, only_a: 0, only_b: 0, neither: 0, same_grade: self.same_grade, hardest };
        for (cell, &(agreement, count)) in self.cells.iter().enumerate().filter(|(_, it)| it.1 > 0) {
            *match agreement {
                Agreement::OnlyA => &mut pair.only_a,
                Agreement::OnlyB => &mut pair.only_b,
                Agreement::OtherHardest | Agreement::SameHardest => &mut pair.both,
                Agreement::Neither => &mut pair.neither,
            } += count;
            let (row, column) = self.names(cell);
            pair.hardest.entry(row).or_default().insert(column, count);
        }
        pair
    }
}
