//! Small trial runs, which tell what no rule can: how many clues a request's puzzles need, and whether they are rare.
//! They do not depend on the user's seed.

use std::ops::RangeInclusive;
use std::slice;

use super::feasibility::fewest_usual_clues;
use super::maker::Maker;
use super::method::Method;
use super::request::Request;
use crate::climb::Guide;
use crate::error::Error;
use crate::schema::fields::Check;
use crate::solver::Counter;
use crate::solver::allowance::{Stopped, try_without_limit};
use crate::solver::generate::{minimal_puzzles, padded_puzzles};

const TRIES: u64 = 128;
/// With so many passes, more clues are not tried.
const ENOUGH: usize = 16;
const PADDINGS: [RangeInclusive<u8>; 8] =
    [27..=30, 30..=34, 34..=38, 38..=42, 42..=46, 46..=52, 52..=60, 60..=72];

/// The clues to pad puzzles to, unless minimal ones will do. The easy levels of a scale, and low efforts, are met only by
/// puzzles with more clues than those have.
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

/// A climb does better than a method that takes more tries than this for a puzzle.
fn bearable_tries(method: Method) -> u64 {
    if method == Method::Crafted { 4 } else { 1536 }
}

/// Whether a climb has something to go by that the request's own method lacks.
fn can_climb(request: &Request) -> bool {
    let conditions = &request.conditions;
    let has_slope = request.pattern.is_some()
        || request.goal().guide().is_some()
        || conditions.named().last().is_some()
        || *conditions.clues.end() <= fewest_usual_clues(conditions.symmetry);
    has_slope && request.method != Method::Climb
}

/// Whether a climb would have done better than a run that `made` so many puzzles.
pub(super) fn is_too_rare(request: &Request, made: u64, tried: u64) -> bool {
    can_climb(request) && (made + 1).saturating_mul(bearable_tries(request.method)) <= tried
}

/// Turns to a climb for each request that its method would take too long to meet.
pub(super) fn climb_where_rare(requests: &mut [Request], is_late: &dyn Fn() -> bool) -> Result<(), Error> {
    for request in requests {
        match prefers_climbing(request, is_late) {
            Ok(true) => request.method = Method::Climb,
            // Once it is late, no try gives a puzzle.
            Ok(false) | Err(Stopped::OutOfTime) => {}
            Err(failure) => return Err(failure.into()),
        }
    }
    Ok(())
}

fn prefers_climbing(request: &Request, is_late: &dyn Fn() -> bool) -> Result<bool, Stopped> {
    // Crafting asks for an easy opening.
    let is_at_odds =
        request.method == Method::Crafted && request.goal().guide().is_some_and(Guide::shuns_singles);
    if is_at_odds || !can_climb(request) {
        return Ok(is_at_odds);
    }
    let mut maker = Maker::new(slice::from_ref(request));
    let end = 2 * bearable_tries(request.method);
    // The steps grow, so that a common request costs little.
    let mut numbers = 0..(end / 64).max(1);
    let mut found = 0;
    while found < 2 && !numbers.is_empty() {
        found += maker.make((0, numbers.clone()), &|_| true, is_late)?.len();
        numbers = numbers.end..end.min(2 * numbers.end);
    }
    Ok(found < 2)
}
