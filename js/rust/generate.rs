//! New puzzles.

use std::ops::RangeInclusive;

use js_sys::Function;
use ninefold::jobs::{Archive, Conditions, Generate, Pipeline};
use ninefold::{Error, ErrorKind};
use serde_json::Value;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::errors::{Result, refusal};
use crate::options::{Options, invalid, parsed, text_of, whole};
use crate::results::calling;
use crate::rows::list;

/// They are all held in an array.
const MOST_PUZZLES: u64 = 10_000_000;

/// Hands lines to `consume`. If time runs out, it throws after the last of them.
#[wasm_bindgen]
pub fn generate(count: &str, against: Option<Vec<u8>>, options: &str, consume: &Function) -> Result<()> {
    let mut options = Options::new(options)?;
    let seed = options.whole("seed", 0, u64::MAX)?.unwrap_or_default();
    let mut job = Generate::new(whole("count", count, 0, MOST_PUZZLES)?, seed);
    job.classifier = options.limited_classifier()?;
    job.conditions = conditions(&mut options)?;
    job.method = options.parsed("method")?;
    job.pattern = options.parsed("pattern")?;
    job.timeout = options.seconds("timeout")?;
    // Its puzzles come apart from the JSON. This only makes it known.
    options.take("against");
    options.finish()?;
    let pipeline = Pipeline::new(None)?;
    job.against = against.map(|rows| archive(&pipeline, &rows)).transpose()?;
    let generated = calling(consume, |consume| {
        job.run(&pipeline, |puzzles, _| {
            consume(String::from_iter(puzzles.iter().map(|it| format!("{it}\n"))).as_bytes())
        })
    })?;
    job.shortfall(&generated).map_or(Ok(()), |message| Err(Error::new(ErrorKind::TimedOut, message).into()))
}

/// A damaged puzzle is refused, since its original could otherwise come again.
fn archive(pipeline: &Pipeline, rows: &[u8]) -> Result<Archive> {
    let (archive, log) = Archive::read(pipeline, list(rows))?;
    let unreadable =
        |(_, line, cause): (&str, u64, &str)| format!("`against[{}]` cannot be read: {cause}", line - 1);
    let fault = log.first_malformed().next().map(unreadable);
    fault.map_or(Ok(archive), |fault| Err(Error::new(ErrorKind::Input, fault).into()))
}

/// The names of a scale's levels.
#[wasm_bindgen]
pub fn levels(options: &str) -> Result<Vec<String>> {
    let scale = Options::new(options)?.scale()?.ok_or_else(|| refusal("name a scale"))?;
    Ok(scale.levels().into_iter().map(String::from).collect())
}

fn conditions(options: &mut Options) -> Result<Conditions> {
    let mut conditions = Conditions::default();
    conditions.symmetry = options.parsed("symmetry")?;
    conditions.clues = options.take("clues").as_ref().map(clue_range).transpose()?;
    conditions.grades = options.names("grade")?;
    conditions.hardest = options.names("hardest")?;
    conditions.uses = options.names("uses")?;
    conditions.needs = options.names("needs")?;
    conditions.without = options.names("without")?;
    let levels = options.texts("level");
    let level = (!levels.is_empty()).then(|| parsed("level", &format!("level={}", levels.join(","))));
    let tests = options.texts("where").into_iter().map(|test| parsed("where", &test));
    conditions.tests = tests.chain(level).collect::<Result<_>>()?;
    Ok(conditions)
}

/// From a number or `[least, most]`, either of which may be null.
fn clue_range(clues: &Value) -> Result<RangeInclusive<u8>> {
    let end = |value: &Value, open| match value {
        Value::Null => Ok(open),
        _ => whole("clues", &text_of(value), 0, 81).map(|number| number as u8),
    };
    let range = match clues.as_array().map(Vec::as_slice) {
        Some([least, most]) => end(least, 0)?..=end(most, 81)?,
        _ => end(clues, 0)?..=end(clues, 81)?,
    };
    Some(range)
        .filter(|it| !it.is_empty())
        .ok_or_else(|| invalid("clues", &text_of(clues), &"the least comes first"))
}
