//! The fields of a record: one [`table`], and what reads it.

mod definition;
mod field;
#[cfg(feature = "jobs")]
mod key;
mod table;
#[cfg(feature = "jobs")]
mod test;
mod value;

#[cfg(feature = "jobs")]
pub(crate) use definition::BySlot;

pub(crate) use definition::{Facts, Origin, Presence};
#[cfg(feature = "jobs")]
pub(crate) use key::{Key, Keys, is_ambiguous};

pub use field::Field;
#[cfg(feature = "jobs")]
pub(crate) use test::Check;
#[cfg(feature = "jobs")]
pub use test::Test;
pub use value::{FieldType, SweepCounts, TechniqueList, Value};
