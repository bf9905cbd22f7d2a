//! The library's jobs, with their results as frames and JSON.

pub mod calibrate;
pub mod explore;
pub mod learning;
pub mod print;
pub mod puzzles;
pub mod reports;
pub mod selection;
pub mod teaching;
