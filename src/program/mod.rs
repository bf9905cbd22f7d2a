//! Other programs: their command lines, and those that serve as rules.

mod command_line;
#[cfg(target_os = "linux")]
pub(crate) mod descendants;
mod exchange;
mod rule;

pub use command_line::Program;
pub use rule::OutsideRule;
