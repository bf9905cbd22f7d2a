//! Results as self-contained web pages.

mod classify;
mod page;

pub(crate) use classify::report_page;
