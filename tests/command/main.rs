//! The command as users run it.

mod bench;
mod canon;
mod compare;
mod dedupe;
mod encodings;
mod exit_status;
mod explain;
mod fields;
mod filter;
mod generate;
mod merge;
mod pages;
mod pipes;
mod print;
mod records;
mod report;
mod resume;
mod safe_output;
mod selection;
mod shards;
mod slow_puzzles;
mod snapshots;
mod solution_count;
mod stored;
mod support;
mod text_output;
