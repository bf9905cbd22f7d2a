//! Results as self-contained web pages.

mod classify;
mod comparison;
mod curve;
mod grids;
mod overview;
pub(crate) mod page;
mod ratings;
mod steps;
mod steps_board;
pub(crate) mod tables;

pub(crate) use classify::report_page;
pub(crate) use comparison::comparison_page;
pub(crate) use steps::explanation_page;
