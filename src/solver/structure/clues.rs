//! Which clues a puzzle can do without. In pencil marks, a clue is a cell with one candidate, and gets all nine if dropped.

use crate::solver::allowance::Stopped;
use crate::solver::grid::{Cell, Cells, Digits, Puzzle};
use crate::solver::search::Counter;

/// So many puzzles are counted at once.
const COUNTED_TOGETHER: usize = 8192;

pub(crate) fn clues_of(puzzle: &Puzzle) -> Cells {
    Cell::all().filter(|&cell| puzzle.named(cell).len() == 1).collect()
}

pub(crate) fn without(puzzle: &Puzzle, clues: Cells) -> Puzzle {
    if let Some(&(mut cells)) = puzzle.cells() {
        clues.for_each(|cell| cells[cell.index()] = 0);
        return Puzzle::from_cells(cells);
    }
    let marks = |cell| if clues.contains(cell) { Digits::ALL } else { puzzle.named(cell) };
    Puzzle::from_marks(std::array::from_fn(|cell| marks(Cell::new(cell))))
}

/// For each case, a puzzle with one solution and some of its clues: whether it still has only one without those
/// clues.
fn can_go(counter: &mut Counter, cases: &[(&Puzzle, Cells)]) -> Result<Vec<bool>, Stopped> {
    let mut answers = Vec::with_capacity(cases.len());
    for cases in cases.chunks(COUNTED_TOGETHER) {
        let doubt = |&(puzzle, clues): &(&Puzzle, Cells)| {
            let cell = clues.first().filter(|_| !clues.has_several())?;
            Some((cell, puzzle.named(cell).first()?))
        };
        let fewer = Vec::from_iter(cases.iter().map(|&(puzzle, clues)| without(puzzle, clues)));
        let several = counter.have_several(&fewer, &Vec::from_iter(cases.iter().map(doubt)))?;
        answers.extend(several.into_iter().map(|has_several| !has_several));
    }
    Ok(answers)
}

/// For each puzzle, given with its only solution: how many of its clues could be dropped, one at a time.
pub(crate) fn redundant(counter: &mut Counter, puzzles: &[(&Puzzle, &Puzzle)]) -> Result<Vec<u8>, Stopped> {
    let mut cases = Vec::new();
    let mut owners = Vec::new();
    for (owner, &(puzzle, solution)) in puzzles.iter().enumerate() {
        let clues = clues_of(puzzle);
        // Pencil marks may forbid the other way to fill a set of cells.
        let needed = if puzzle.cells().is_some() { plainly_needed(clues, solution) } else { Cells::NONE };
        cases.extend((clues - needed).into_iter().map(|cell| (puzzle, cell.alone())));
        owners.resize(cases.len(), owner);
    }
    let mut counts = vec![0; puzzles.len()];
    for (owner, can_go) in owners.into_iter().zip(can_go(counter, &cases)?) {
        counts[owner] += u8::from(can_go);
    }
    Ok(counts)
}

/// Clues that are needed, found without a search. Two digits of the solution can swap within a connected set of
/// their cells, so if such a set has only one clue, that clue is needed.
fn plainly_needed(clues: Cells, solution: &Puzzle) -> Cells {
    let mut boards = [Cells::NONE; 9];
    Cell::all()
        .for_each(|cell| solution.given(cell).into_iter().for_each(|it| boards[it.index()] |= cell.alone()));
    let mut needed = Cells::NONE;
    for both in (0..9).flat_map(|high| (0..high).map(move |low| boards[low] | boards[high])) {
        let mut open = (both & clues) - needed;
        while let Some(clue) = open.first() {
            let mut linked = clue.alone();
            let mut fresh = clue.alone();
            while !fresh.is_empty() && linked & clues == clue.alone() {
                fresh = (fresh.seen_by_any() & both) - linked;
                linked |= fresh;
            }
            needed |= if linked & clues == clue.alone() { clue.alone() } else { Cells::NONE };
            open -= linked;
        }
    }
    needed
}

/// Tries to drop each group of cells from its puzzle, in order, and keeps a group only if the solution would not
/// stay unique. Each puzzle must have exactly one solution. If the time runs out, the puzzles and groups are left
/// half done.
#[cfg(feature = "jobs")]
pub(crate) fn minimize(counter: &mut Counter, puzzles: &mut [(Puzzle, Vec<Cells>)]) -> Result<(), Stopped> {
    for (puzzle, groups) in &mut *puzzles {
        let clues = clues_of(puzzle);
        *groups = groups.iter().rev().map(|&group| group & clues).filter(|group| !group.is_empty()).collect();
    }
    // All take a step together, so that the counter sees a whole batch.
    loop {
        let next = |(puzzle, groups): &'_ mut (Puzzle, Vec<Cells>)| Some((puzzle.clone(), groups.pop()?));
        let steps =
            Vec::from_iter(puzzles.iter_mut().map(next).enumerate().filter_map(|(at, it)| Some((at, it?))));
        if steps.is_empty() {
            return Ok(());
        }
        let cases = Vec::from_iter(steps.iter().map(|(_, (puzzle, group))| (puzzle, *group)));
        for ((place, (puzzle, group)), _) in
            steps.iter().zip(can_go(counter, &cases)?).filter(|(_, can_go)| *can_go)
        {
            puzzles[*place].0 = without(puzzle, *group);
        }
    }
}
