//! The jobs as the Python package runs them. Not part of the library's API.
//!
//! A [`Job`] takes the command's own arguments and works on threads of its own. Its caller only waits for
//! [`Event`]s, so it stays free to answer Ctrl-C, and no worker ever enters the interpreter.

mod classify;
mod dedupe;
mod frame;
mod job;
mod records;
mod tasks;

pub use job::{Event, Job};

pub use crate::input::Chunk;
