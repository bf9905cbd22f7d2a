//! Runs programs on lists, checks their answers and takes their times. It knows nothing of `judge` or `show`.

pub(super) mod answers;
mod children;
pub(super) mod context;
mod cores;
mod failures;
mod group;
mod inside;
mod matching;
mod outside;
mod pace;
mod printed;
pub(super) mod runner;
mod serial;
mod session;
mod shrink;
pub(super) mod slices;
mod solutions;
pub(super) mod stats;
pub(super) mod survey;
mod workspace;

pub use outside::peak_memory;
pub(super) use session::Session;
pub use workspace::clear_away;
