//! Parquet, Arrow and NumPy files.
//!
//! Each is read as a sequence of Arrow record batches, here called *pieces* to tell them from ninefold's own batches.
//! A row's line is its number from 1.

mod columns;
mod guard;
mod implied;
mod ipc;
mod npy;
mod number_lists;
mod pages;
mod parquet;
mod pieces;
mod reader;
mod row_groups;
mod rows;
mod table;
mod tasks;
mod texts;

pub(super) use reader::ColumnarReader;
pub(crate) use texts::Texts;
