//! The jobs behind the command and the Python package: a typed request in, and a typed result or error out. Each
//! runs on a [`Pipeline`], and hands its results over in input order while it works.

mod answer;
mod augment;
mod classify;
#[cfg(feature = "cli")]
pub(crate) mod compare;
mod conditions;
mod dedupe;
mod examples;
#[cfg(feature = "cli")]
mod explain;
#[cfg(feature = "cli")]
mod filter;
mod generate;
mod grid_table;
mod impossible;
mod input_log;
mod merge;
#[cfg(feature = "cli")]
mod minimize;
#[cfg(feature = "cli")]
mod passing;
mod pick;
mod pipeline;
mod print;
#[cfg(feature = "cli")]
mod ranking;
#[cfg(feature = "cli")]
mod rate;
mod ratings;
mod records;
mod resume;
mod sample;
mod score;
mod sieve;
mod split;
mod tally;
mod traces;

pub use answer::{Answer, Question};
pub use augment::{Augment, Augmented};
pub use classify::Classify;
pub use conditions::Conditions;
pub(crate) use dedupe::DedupeCounts;
pub use dedupe::{Dedupe, Deduped, Fate, Likeness, Match, Sifted};
#[cfg(feature = "cli")]
pub(crate) use explain::{PathKind, explain_all};
#[cfg(feature = "cli")]
pub(crate) use filter::{Filter, Take};
pub(crate) use generate::PATIENCE;
pub use generate::{Generate, Generated, Method, Quota};
pub use input_log::InputLog;
pub use merge::Merge;
#[cfg(feature = "cli")]
pub(crate) use minimize::Minimize;
#[cfg(feature = "cli")]
pub(crate) use passing::{Heading, Passed};
pub(crate) use pick::pick_puzzle;
#[cfg(feature = "cli")]
pub(crate) use pipeline::watched;
pub use pipeline::{Flow, Pipeline, Progress, SlowPuzzle};
pub(crate) use print::{Printable, Printables};
#[cfg(feature = "cli")]
pub(crate) use ranking::Sort;
#[cfg(feature = "cli")]
pub(crate) use rate::{LineFormat, Rate};
pub use records::{Column, Records, Sink};
pub(crate) use records::{RecordPlace, Summary, written_batch_limit};
pub(crate) use sample::{Sample, lot};
pub use split::{Dealt, Split};
pub use traces::Traces;

pub use crate::schema::Report;
pub use crate::schema::fields::Test;
