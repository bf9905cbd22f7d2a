//! Finds out by a small trial run how many clues a request's puzzles need.
//!
//! The easy levels of a scale, and low efforts, are met only by puzzles with more clues than minimal ones have. No
//! rule tells how many from the tests, so a few puzzles of each kind are tried.

use std::ops::RangeInclusive;

use super::request::Request;
use crate::error::Error;
use crate::schema::fields::Check;
use crate::solver::Counter;
use crate::solver::allowance::try_without_limit;
use crate::solver::generate::{minimal_puzzles, padded_puzzles};

const TRIES: u64 = 128;
/// With so many passes, more clues are not tried.
const ENOUGH: usize = 16;
const PADDINGS: [RangeInclusive<u8>; 8] =
    [27..=30, 30..=34, 34..=38, 38..=42, 42..=46, 46..=52, 52..=60, 60..=72];

/// The clues to pad puzzles to, unless minimal ones will do. It does not depend on the user's seed.
pub(super) fn padding(request: &Request) -> Result<Option<RangeInclusive<u8>>, Error> {
    let mut fields = request.conditions.checks.iter().flat_map(Check::fields);
    if !fields.any(|field| ["level", "effort", "cost"].contains(&field.name())) {
        return Ok(None);
    }
    let mut counter = Counter::new(request.settings().backend);
    let mut sieve = request.sieve();
    let symmetry = request.conditions.symmetry;
    let mut best = (0, None);
    for padding in [None].into_iter().chain(PADDINGS.map(Some)) {
        let passes = try_without_limit(|| {
            let puzzles = match &padding {
                Some(clues) => padded_puzzles(&mut counter, (symmetry, clues), 0, 0..TRIES, &|| false)?,
                None => minimal_puzzles(&mut counter, symmetry, 0, 0..TRIES, &|| false)?,
            };
            let mut slots = Vec::from_iter(0..puzzles.len());
            sieve.retain((&puzzles, None), &mut slots, || false).map(|()| slots.len())
        })?;
        // Fewer clues make a better puzzle, so more must do clearly better than chance would.
        if passes > 2 * best.0 + 2 {
            best = (passes, padding);
        } else if best.1.is_none() {
            best.0 = best.0.max(passes);
        }
        if best.0 >= ENOUGH {
            break;
        }
    }
    Ok(best.1)
}
