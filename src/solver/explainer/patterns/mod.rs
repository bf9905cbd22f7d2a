//! The techniques that are no chains.

pub(super) mod aligned;
pub(super) mod bug;
pub(super) mod locked;
pub(super) mod loops;
pub(super) mod sets;
pub(super) mod singles;
pub(super) mod wings;

use super::board::{Board, Changes};
use super::hint::Hint;

/// Adds a technique's hints, or at least the one that comes first. It may skip what has not changed.
pub(super) type Finder = fn(&Board, Changes, &mut Vec<Hint>);

/// The ways to take `size` of some items, ascending as bit masks.
fn subsets<T: Copy>(items: &[T], size: usize) -> impl Iterator<Item = impl Iterator<Item = T>> {
    use crate::solver::technique::matrix;

    let masks = (0..1 << items.len()).filter(move |&mask| matrix::size(mask) == size);
    masks.map(|mask| matrix::members(mask).map(|index| items[index]))
}
