//! Output arguments: where each goes, and in which format.

use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use ninefold::Error;
use ninefold::output::{Destination, RecordFormat, ReportFormat};

use super::failure::usage;

/// Parses an argument into its destination, and the format that `of_path` finds. `-` is standard output in the default
/// format. Pipes and devices get that format too, unless their names say otherwise.
pub(super) fn target<F: Copy + Default + Send + Sync + 'static>(
    of_path: fn(&Path) -> Result<F, Error>,
) -> impl TypedValueParser<Value = (Destination, F)> {
    PathBufValueParser::new().try_map(move |path: PathBuf| {
        if path == Path::new("-") {
            return Ok((Destination::Stdout, F::default()));
        }
        // Such as /dev/null, or what a shell makes of >(gzip).
        let is_device = path.metadata().is_ok_and(|it| !it.is_file() && !it.is_dir());
        match of_path(&path) {
            Ok(format) => Ok((Destination::File(path), format)),
            Err(_) if is_device => Ok((Destination::File(path), F::default())),
            Err(unknown) => Err(usage(format!("{unknown}, or - for standard output"))),
        }
    })
}

pub(super) fn record_target() -> impl TypedValueParser<Value = (Destination, RecordFormat)> {
    target(RecordFormat::of_path)
}

pub(super) fn report_target() -> impl TypedValueParser<Value = (Destination, ReportFormat)> {
    target(ReportFormat::of_path)
}
