//! Techniques that rule out whatever would give the puzzle a second solution.

mod bug;
mod rectangle;
pub(crate) mod types;

pub(crate) use bug::plus_one as bug_plus_one;
pub(super) use rectangle::Rectangle;
