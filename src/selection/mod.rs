//! Ways to pick some puzzles out of many: by conditions, by rank, at random, and once for each class of isomorphs.

mod conditions;
mod grid_table;
mod impossible;
mod likeness;
mod ranking;
mod sample;
mod sieve;

pub use conditions::Conditions;
pub(crate) use conditions::Criteria;
pub(crate) use grid_table::{Full, GridTable};
pub use likeness::Likeness;
pub use ranking::Sort;
pub(crate) use ranking::{Rank, Ranking};
pub(crate) use sample::{Sample, random_key};
pub(crate) use sieve::{Miss, Sieve};
