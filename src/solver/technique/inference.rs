//! The one routine behind alternating, grouped and forcing chains and almost locked sets.
//!
//! The plain algorithm supposes one candidate to be true. Whatever is weakly linked to a true node is false, and
//! whatever is strongly linked to a false node is true. If some node becomes both, the candidate is a *victim*, and
//! can go.
//!
//! A technique says what its nodes and links are, in a [`Network`]. [`Consequences`] follows them, with two
//! savings:
//!
//! 1. It supposes 256 candidates at once, one in each bit, so one pass over the links serves them all.
//! 2. The many weak links between candidates are not listed. They are followed through the cells and houses that
//!    the candidates share, which takes at most four steps for each candidate.
//!
//! [`Rounds`] supposes 256 candidates in the same way, but follows singles, which also use the links that arise on the way.

mod candidates;
mod consequences;
mod depths;
mod network;
mod rounds;

pub(super) use candidates::{Candidates, UNITS, unit_of};
pub(super) use consequences::Consequences;
pub(crate) use depths::Depths;
pub(super) use network::{HOUSES, HOUSES_AND_CELLS, Network, cells_and_sight};
pub(crate) use rounds::Rounds;
