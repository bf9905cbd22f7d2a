//! The jobs behind the subcommands, each a use of the one parallel [`Pipeline`].

mod answer;
mod classify;
mod compare;
mod conditions;
mod dedupe;
mod derived;
mod examples;
mod explain;
mod filter;
pub(crate) mod generate;
mod input_log;
mod merge;
mod pipeline;
mod print;
mod ratings;
mod sample;
mod sieve;
mod tally;

pub(crate) use answer::{Question, answer};
pub(crate) use classify::{Classified, Identified, classify};
pub(crate) use compare::{Contender, Contest, SEARCH_SAMPLE, compare, search};
pub(crate) use conditions::Conditions;
pub(crate) use dedupe::{Classes, DedupeCounts, KEY_BATCH, Match, keys};
pub(crate) use derived::{Derived, Deriver};
pub(crate) use explain::{explain, pick_puzzle};
pub(crate) use filter::filter;
pub(crate) use input_log::InputLog;
pub(crate) use merge::{merge, merge_partial};
pub(crate) use pipeline::{Feed, Flow, Pipeline};
pub(crate) use print::{Printable, printables};
pub(crate) use sample::{Sample, lot};
