//! The jobs behind the subcommands, each a use of the one parallel [`Pipeline`].

mod classify;
mod generate;
mod input_log;
mod pipeline;
mod solve;
mod tally;

pub(crate) use classify::classify;
pub(crate) use generate::generate;
pub(crate) use input_log::InputLog;
pub(crate) use pipeline::{Flow, Pipeline};
pub(crate) use solve::solve;
