//! The seed of the tries.

use std::fmt::Display;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::quota::Quota;
use crate::input::CluePattern;
use crate::selection::Conditions;
use crate::solver::Symmetry;

/// The user's seed with the conditions mixed in. Otherwise two runs with one seed would work through the same solution
/// grids, and a book's easy puzzle could give away its medium one. Without any condition, the seed stays as it is.
pub(super) fn mixed(
    seed: u64,
    conditions: &Conditions,
    quotas: &[Quota],
    pattern: Option<CluePattern>,
) -> u64 {
    fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
        let mut texts = Vec::from_iter(items.into_iter().map(|item| item.to_string()));
        texts.sort();
        texts.dedup();
        texts.join(",")
    }
    let Conditions { grades, hardest, uses, needs, without, statuses, symmetry, clues, tests } = conditions;
    let parts = [
        listed(grades),
        listed(hardest),
        listed(uses),
        listed(needs),
        listed(without),
        listed(statuses.iter().map(|status| status.name())),
        listed(symmetry.filter(|&it| it != Symmetry::None).map(Symmetry::name)),
        listed(clues.iter().filter(|it| **it != (0..=81)).map(|it| format!("{}..{}", it.start(), it.end()))),
        listed(tests),
        listed(quotas.iter().map(|quota| &quota.test)),
        listed(pattern.into_iter().flat_map(CluePattern::cells)),
    ];
    if parts.iter().all(String::is_empty) {
        seed
    } else {
        xxh3_64_with_seed(parts.join(";").as_bytes(), seed)
    }
}
