//! Instruction sets, and which of them this CPU has.

mod backend;

pub(crate) use backend::Kind;
pub use backend::{Backend, BackendError};
