//! The fields of a record: one [`table`], and what reads it.

mod check;
mod definition;
mod field;
mod key;
mod scaled;
mod table;
mod test;
mod value;

pub(crate) use check::Check;
pub(crate) use definition::{BySlot, Facts, Grading, Origin, Presence, Reading, Terms};
pub use field::Field;
#[cfg(feature = "jobs")]
pub(crate) use key::{Key, Keys, is_ambiguous};
pub use test::Test;
pub use value::{FieldType, SweepCounts, TechniqueList, Value};
