//! The one routine behind alternating, grouped and forcing chains and almost locked sets.
//!
//! A technique says what its nodes and links are, in a [`Network`]. [`Consequences`] then supposes every candidate
//! to be true, each in a bit of its own, and follows the links from all of them at once.

mod candidates;
mod consequences;
mod network;

pub(super) use candidates::{Candidates, UNITS, unit_of};
pub(super) use consequences::Consequences;
pub(super) use network::{HOUSES, HOUSES_AND_CELLS, Network, cells_and_sight};
