//! The command as users run it.

mod bench;
mod books;
mod calibrate;
mod canon;
mod climb;
mod compare;
mod dedupe;
mod drills;
mod encodings;
mod exit_status;
mod explain;
mod explore;
mod fields;
mod filter;
mod generate;
mod groups;
#[cfg(unix)]
mod guides;
mod hint;
mod languages;
mod learning;
mod merge;
mod moves;
mod pages;
mod pdf;
mod pipes;
mod print;
mod rate;
mod records;
mod replay;
mod report;
mod resume;
#[cfg(unix)]
mod rules;
mod safe_output;
mod scales;
mod selection;
mod shards;
mod slow_puzzles;
mod snapshots;
mod solution_count;
mod stored;
mod structure;
#[cfg(unix)]
mod subjects;
mod support;
mod tables;
mod text_output;
