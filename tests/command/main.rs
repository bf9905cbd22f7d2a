//! The command as users run it.

mod exit_status;
mod json_schema;
mod pipes;
mod records;
mod report;
mod support;
mod text_output;
