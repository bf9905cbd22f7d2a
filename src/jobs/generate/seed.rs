//! The seed of the tries.

use std::fmt::Display;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::input::CluePattern;
use crate::schema::fields::Test;
use crate::selection::Criteria;
use crate::solver::{Ordering, Symmetry, TechniqueSet};

/// The user's seed with the conditions mixed in. Otherwise two runs with one seed would work through the same solution
/// grids, and a book's easy puzzle could give away its medium one. Without any condition, the seed stays as it is.
pub(super) fn mixed(
    seed: u64,
    (criteria, ordering): (&Criteria, &Ordering),
    (tests, quotas): (&[Test], impl Iterator<Item = String>),
    pattern: Option<CluePattern>,
) -> u64 {
    fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
        let mut texts = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
        texts.sort();
        texts.dedup();
        texts.join(",")
    }
    let named = |set: TechniqueSet| listed(set.iter().map(|place| &ordering.techniques()[place]));
    // The criteria say all that these tests do, so `grade=easy` gives the puzzles that `--grade easy` gives.
    let is_covered = |test: &&Test| {
        ["clues", "grade", "hardest", "used"].contains(&test.field().name())
            && !test.to_string().contains("!=")
            && !test.to_string().contains(',')
    };
    let Criteria { clues, symmetry, grades, hardest, uses, needs, without, .. } = criteria;
    let parts = [
        listed(grades),
        named(*hardest),
        named(*uses),
        named(*needs),
        named(*without),
        listed((*symmetry != Symmetry::None).then(|| symmetry.name())),
        listed((*clues != (0..=81)).then(|| format!("{}..{}", clues.start(), clues.end()))),
        listed(tests.iter().filter(|test| !is_covered(test))),
        listed(quotas),
        listed(pattern.into_iter().flat_map(CluePattern::cells)),
    ];
    if parts.iter().all(String::is_empty) {
        seed
    } else {
        xxh3_64_with_seed(format!("{};{}", parts.join(";"), listed(ordering.techniques())).as_bytes(), seed)
    }
}
