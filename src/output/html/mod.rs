//! Results as self-contained web pages.

mod bench;
mod bench_axis;
mod bench_history;
mod bench_samples;
mod classify;
mod comparison;
mod curve;
mod grids;
mod overview;
mod page;
mod ratings;
mod steps;
mod steps_board;
mod tables;

pub(crate) use bench::benchmark_page;
pub(crate) use bench_history::history_page;
pub(crate) use classify::report_page;
pub(crate) use comparison::comparison_page;
pub(crate) use steps::explanation_page;
