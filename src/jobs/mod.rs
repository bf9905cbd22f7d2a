//! The jobs behind the command and the Python package: a typed request in, and a typed result or error out. Each
//! runs on a [`Pipeline`], and hands its results over in input order while it works.

mod answer;
mod classify;
#[cfg(feature = "cli")]
pub(crate) mod compare;
mod conditions;
mod dedupe;
mod examples;
#[cfg(feature = "cli")]
mod explain;
mod filter;
mod generate;
mod impossible;
mod input_log;
mod merge;
#[cfg(feature = "cli")]
mod minimize;
mod passing;
mod pick;
mod pipeline;
mod print;
mod ranking;
#[cfg(feature = "cli")]
mod rate;
mod ratings;
mod records;
mod resume;
mod sample;
mod sieve;
mod tally;

pub use answer::{Answer, Question};
pub use classify::Classify;
pub use conditions::Conditions;
pub(crate) use dedupe::DedupeCounts;
pub use dedupe::{Dedupe, Deduped, Fate, Likeness, Match, Sifted};
#[cfg(feature = "cli")]
pub(crate) use explain::{PathKind, explain_all};
pub(crate) use filter::{Filter, Take};
pub(crate) use generate::PATIENCE;
pub use generate::{Generate, Generated, Method, Quota};
pub use input_log::InputLog;
pub use merge::Merge;
#[cfg(feature = "cli")]
pub(crate) use minimize::Minimize;
pub(crate) use passing::Header;
pub(crate) use pick::pick_puzzle;
pub use pipeline::{Flow, Pipeline, Progress, SlowPuzzle};
pub(crate) use print::{Printable, Printables};
pub(crate) use ranking::Sort;
#[cfg(feature = "cli")]
pub(crate) use rate::{LineFormat, Rate};
pub use records::{Column, Records, Sink};
pub(crate) use records::{RecordPlace, Summary, written_batch_limit};
pub(crate) use sample::{Sample, lot};

pub use crate::schema::Report;
pub use crate::schema::fields::Test;
