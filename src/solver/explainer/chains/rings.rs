//! Tells from which candidates a tree may find a cycle, and how far it has to grow for that.
//!
//! The trees of up to 128 candidates grow at once, one in each bit, and keep no paths. A tree can close a cycle only
//! with a layer from which one more step leads back to its root.

use super::tree::{CANDIDATES, Links, index};
use crate::solver::explainer::board::Candidate;

/// For each of `roots`, the complexity of the longest cycle through it for which `is_wanted` holds, or 0. They must be
/// all candidates that `links` has linked.
#[inline(always)]
pub(super) fn longest_cycles(
    links: &mut Links,
    roots: &[Candidate],
    is_wanted: impl Fn(u16) -> bool,
) -> Vec<u16> {
    let mut places = [0; CANDIDATES];
    for (place, &root) in (0..).zip(roots) {
        places[index(root)] = place;
    }
    let mut steps: Vec<[u16; 2]> = Vec::with_capacity(8 * roots.len());
    for (from, &root) in (0..).zip(roots) {
        steps.extend(links.steps_from(root).iter().map(|&[_, on]| [from, places[index(on)]]));
    }
    let mut longest = vec![0; roots.len()];
    for first in (0..roots.len()).step_by(128) {
        let own = |place: usize| 1u128.checked_shl(place.wrapping_sub(first).min(128) as u32).unwrap_or(0);
        let mut reached = Vec::from_iter((0..roots.len()).map(own));
        let mut layer = reached.clone();
        let mut next = vec![0; roots.len()];
        for complexity in (2..).step_by(2).take_while(|&complexity| is_wanted(complexity)) {
            for &[from, to] in &steps {
                next[usize::from(to)] |= layer[usize::from(from)];
            }
            for (bit, (longest, next)) in
                longest[first..].iter_mut().zip(&next[first..]).take(128).enumerate()
            {
                *longest = if next >> bit & 1 != 0 { complexity } else { *longest };
            }
            let mut any = 0;
            for ((layer, next), reached) in layer.iter_mut().zip(&mut next).zip(&mut reached) {
                *layer = std::mem::take(next) & !*reached;
                *reached |= *layer;
                any |= *layer;
            }
            if any == 0 {
                break;
            }
        }
    }
    longest
}
