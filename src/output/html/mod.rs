//! Results as self-contained web pages.

mod classify;
mod page;
mod steps;
mod steps_board;

pub(crate) use classify::report_page;
pub(crate) use steps::explanation_page;
