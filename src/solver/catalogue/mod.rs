//! The techniques by name, their grades, and orderings of them.

#[cfg(feature = "jobs")]
mod covers;
mod error;
#[cfg(feature = "jobs")]
mod family;
mod grade;
mod ordering;
mod rows;
mod set;
mod tactics;
mod technique;
#[cfg(test)]
mod tests;

pub use error::ParseOrderingError;
pub use grade::Grade;
pub use ordering::Ordering;
pub(crate) use rows::Shape;
pub(crate) use set::TechniqueSet;
pub(crate) use tactics::{CountFirst, Frequency, Kernel, Matrices, Method, Tactics, Turbot};
pub use technique::Technique;
