//! Reads a saved result, and refuses one that is damaged or too new.

use std::path::Path;

use serde_json::Value;

use super::stored::{BENCHMARK_FORMAT, BENCHMARK_VERSION, Benchmark, Case, Timing};
use crate::error::{Error, ErrorKind};
use crate::input::{Input, read_json_file};

const LARGEST_FILE: u64 = 1 << 28;

impl Benchmark {
    /// The result in a file that `ninefold bench --save` has written.
    ///
    /// # Errors
    ///
    /// The file cannot be read, is damaged, or comes from a later release.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        load_benchmark(path.as_ref())
    }
}

fn load_benchmark(path: &Path) -> Result<Benchmark, Error> {
    let name = path.display();
    let text = read_json_file(&Input::File(path.into()), LARGEST_FILE, "a saved benchmark")?;
    let damaged = |cause: &dyn std::fmt::Display| {
        ErrorKind::Input.because(format!(
            "{name} is damaged or no saved benchmark: {cause}; make one with `ninefold bench --save`"
        ))
    };
    let value: Value = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    if value["format"] != BENCHMARK_FORMAT {
        return Err(damaged(&format!("its \"format\" is not {BENCHMARK_FORMAT:?}")));
    }
    match value["schema_version"].as_u64() {
        Some(version) if version > BENCHMARK_VERSION.into() => {
            return Err(ErrorKind::Input.because(format!(
                "{name} has format version {version}, and this ninefold reads up to {BENCHMARK_VERSION}: use a newer one"
            )));
        }
        Some(1..) => {}
        _ => return Err(damaged(&"it has no valid \"schema_version\"")),
    }
    // Parse the text again, and not `value`, so that an error names its line.
    let benchmark: Benchmark = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    flaw(&benchmark).map_or(Ok(benchmark), |flaw| Err(damaged(&flaw)))
}

/// Describes the first thing in the result that no run of `bench` could have written, if there is one.
fn flaw(benchmark: &Benchmark) -> Option<String> {
    let is_time = |seconds: &f64| *seconds > 0.0;
    let flaw_in = |case: &Case| {
        let is_signed = case.signature.is_some() && case.ordering.is_some() == case.sweeps.is_some();
        if !is_signed && case.fault.is_none() && case.work != "subject" {
            return Some("lacks its signature or its sweeps");
        }
        let is_impossible = |timing: &Timing| {
            let has_too_many_stretches = timing
                .runs
                .as_ref()
                .is_some_and(|runs| runs.stretches as u64 > case.list.puzzles.min(u32::MAX.into()));
            timing.puzzles_per_sample == 0 || !timing.samples.iter().all(is_time) || has_too_many_stretches
        };
        case.timing.iter().chain(&case.whole_list).any(is_impossible).then_some("has impossible samples")
    };
    if benchmark.cases.is_empty() {
        return Some("it has no case".into());
    }
    let flawed = (1..)
        .zip(&benchmark.cases)
        .find_map(|(number, case)| Some(format!("case {number} {}", flaw_in(case)?)));
    flawed.or_else(|| (!benchmark.context.pace.iter().all(is_time)).then(|| "its pace is impossible".into()))
}
