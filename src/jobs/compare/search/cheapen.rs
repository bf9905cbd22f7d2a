//! The search for the ordering of least cost.

use web_time::Instant;

use super::runs::{Places, Searcher};
use crate::error::Error;
use crate::jobs::compare::costs::SolvedForm;
use crate::jobs::compare::plan::Compared;
use crate::solver::allowance::Stopped;
use crate::solver::{Counter, Puzzle, TechniqueSet};

/// The sample is as large as allows this many runs on all of it. Most tries need only a small part.
const WHOLE_RUNS: u32 = 60;

/// The moves that solve one puzzle.
#[derive(Clone, Copy)]
struct Costed {
    cost: u64,
    /// The techniques with a move, by their places in the given ordering.
    taken: TechniqueSet,
}

impl Searcher<'_> {
    pub(super) fn cheapen(&mut self, puzzles: &[Puzzle], deadline: Instant) -> Result<Places, Error> {
        let unchanged = self.unchanged();
        let mut counter = Counter::new(self.given.settings.backend);
        let mut sample = Vec::new();
        let now = Instant::now();
        self.in_pieces(
            puzzles.len(),
            now + deadline.saturating_duration_since(now) / WHOLE_RUNS,
            false,
            |range| {
                for form in SolvedForm::of(&mut counter, &puzzles[range])?.into_iter().flatten() {
                    sample.extend(costed(&form, self.given, &unchanged)?.map(|it| (form, it)));
                }
                Ok(())
            },
        )?;
        let mut by_weight = unchanged;
        by_weight.sort_by_key(|&place| self.given.weights[place]);
        self.climb(Some(by_weight), deadline, |searcher, [best, new], deadline| {
            let compared = searcher.given.rearranged(new.iter().copied());
            let overtaken = overtaken(best, new);
            let mut changes = Vec::new();
            for (slot, (form, before)) in
                sample.iter().enumerate().filter(|(_, (_, it))| it.taken.0 & overtaken.0 != 0)
            {
                let Some(Some(after)) = searcher.before(deadline, || costed(form, &compared, new))? else {
                    return Ok(false);
                };
                changes.push((slot, after, after.cost as i64 - before.cost as i64));
            }
            let is_cheaper = changes.iter().map(|&(.., change)| change).sum::<i64>() < 0;
            if is_cheaper {
                changes.into_iter().for_each(|(slot, after, _)| sample[slot].1 = after);
            }
            Ok(is_cheaper)
        })
    }
}

/// `None` if the moves get stuck.
fn costed(form: &SolvedForm, under: &Compared, places: &Places) -> Result<Option<Costed>, Stopped> {
    let counted = form.moves(under)?;
    let taken =
        places.iter().zip(&counted.by_place).filter(|&(_, &moves)| moves > 0).map(|(&place, _)| place);
    Ok(counted.cost(&under.weights).map(|cost| Costed { cost, taken: taken.collect() }))
}

/// The techniques that have one before them in `new` that was not before them in `old`. A puzzle that takes none of
/// these keeps its moves.
fn overtaken(old: &Places, new: &Places) -> TechniqueSet {
    let before = |places: &Places, technique| {
        TechniqueSet::from_iter(places.iter().copied().take_while(|&it| it != technique))
    };
    old.iter()
        .copied()
        .filter(|&technique| before(new, technique).0 & !before(old, technique).0 != 0)
        .collect()
}

#[test]
fn only_techniques_that_fall_behind_another_are_overtaken() {
    let after = |new: [usize; 4]| Vec::from_iter(overtaken(&vec![0, 1, 2, 3], &new.into()).iter());
    assert_eq!(
        [after([0, 3, 1, 2]), after([0, 2, 3, 1]), after([0, 1, 2, 3])],
        [vec![1, 2], vec![1], vec![]]
    );
}
