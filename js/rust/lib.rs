//! The WebAssembly of the npm package. Each function reads its options from JSON, calls one job of the library, and
//! hands over its results. `src/` has their types and their documentation.
//!
//! It is built twice: for `ninefold`, and with the feature `files` for `ninefold/files`. So an app does not download the
//! readers of formats and the drawing of reports.
#![cfg_attr(feature = "files", allow(dead_code, reason = "it takes only some of the options"))]

mod errors;
#[cfg(feature = "files")]
mod files;
#[cfg(not(feature = "files"))]
mod generate;
#[cfg(not(feature = "files"))]
mod lists;
mod options;
#[cfg(not(feature = "files"))]
mod packed;
mod results;
#[cfg(not(feature = "files"))]
mod rows;
#[cfg(not(feature = "files"))]
mod teaching;
