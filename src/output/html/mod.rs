//! The frame of every web page, and the pages of `explain`.
//!
//! All markup comes from `maud`, which escapes whatever is spliced in.

pub(super) mod page;
mod steps;

pub(crate) use steps::steps_page;
