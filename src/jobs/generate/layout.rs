//! Patterns of clues for crafted puzzles.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::feasibility::two_empty_lines;
use crate::solver::Symmetry;
use crate::solver::generate::FEWEST_CLUES;
use crate::solver::grid::{Cells, House};

/// The numbers of clues that printed puzzles tend to have.
const USUAL_CLUES: RangeInclusive<u8> = 24..=30;
/// The most even of this many patterns is taken. Evenly spread clues look better, and more often give one solution.
const CANDIDATES: usize = 4;
const ATTEMPTS: usize = 200;

/// A random pattern with this symmetry, and a number of clues as near to the usual as `clues` allows. `None` if no
/// usable one turned up.
pub(super) fn random_layout(symmetry: Symmetry, clues: &RangeInclusive<u8>, rng: &mut Rng) -> Option<Cells> {
    let allowed = clues.clone().filter(|&count| count >= FEWEST_CLUES && symmetry.allows_count(count));
    let oddness = |&count: &u8| count.abs_diff(count.clamp(*USUAL_CLUES.start(), *USUAL_CLUES.end()));
    let least = allowed.clone().map(|count| oddness(&count)).min()?;
    let counts: Vec<_> = allowed.filter(|count| oddness(count) == least).collect();
    let count = usize::from(counts[rng.u32(..counts.len() as u32) as usize]);
    let orbits = symmetry.orbits();
    let add =
        |layout: Cells, orbit| Some(layout | orbit).filter(|more| more.len() <= count).unwrap_or(layout);
    let layouts = (0..ATTEMPTS).map(|_| orbits.shuffled(rng).into_iter().fold(Cells::NONE, add));
    let usable = layouts.filter(|&layout| layout.len() == count && two_empty_lines(layout).is_none());
    usable
        .take(CANDIDATES)
        .min_by_key(|&layout| House::all().map(|it| (it.cells() & layout).len().pow(2)).sum::<usize>())
}
