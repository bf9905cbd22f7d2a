//! The fields of a record, and the stored formats. `docs/results.md` explains them.

mod drill;
mod explanation;
pub(crate) mod fields;
mod hint;
#[cfg(all(test, feature = "jobs"))]
pub(crate) mod json_schemas;
pub(crate) mod notation;
mod rated_path;
mod record;
#[cfg(feature = "jobs")]
mod report;
mod scale;
mod score;
mod statuses;
mod step;

pub use drill::Drill;
pub use explanation::Explanation;
pub(crate) use explanation::{Pace, Sweep};
#[cfg(feature = "jobs")]
pub(crate) use explanation::{Provenance, Unexplained};
pub use fields::{Field, FieldType, SweepCounts, TechniqueList, Test, Value};
#[cfg(feature = "jobs")]
pub(crate) use hint::ToldHint;
pub use hint::{Game, Hint, Strength};
pub use rated_path::RatedPath;
#[cfg(feature = "jobs")]
pub(crate) use rated_path::decimal;
pub use record::Record;
pub(crate) use record::RecordLayout;
#[cfg(feature = "jobs")]
pub use report::*;
pub(crate) use scale::AppliedScale;
pub use scale::Scale;
pub use score::Score;
#[cfg(feature = "jobs")]
pub(crate) use statuses::{MALFORMED, TIMED_OUT};
pub use step::{Candidate, Link, Node, Part, Pattern, Step};
