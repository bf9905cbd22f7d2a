//! Results as self-contained web pages. All markup comes from `maud`, which escapes whatever is spliced in.

mod classify;
mod comparison;
mod curve;
mod grids;
pub(crate) mod markup;
mod overview;
pub(crate) mod page;
mod ratings;
mod score;
mod steps;
mod steps_board;
pub(crate) mod tables;

pub(crate) use classify::report_page;
pub(crate) use comparison::comparison_page;
pub(crate) use steps::{explanation_page, rated_path_page};
